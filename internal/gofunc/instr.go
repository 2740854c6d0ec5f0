package gofunc

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/trips"
)

type instr = trips.Instr[ssa.Value]

func (c *counter) Instr(v ssa.Value) trips.Instr[ssa.Value] {
	in := instr{Width: c.width(v.Type()), Block: blockOf(v)}
	switch x := v.(type) {
	case Len:
		c.length(&in, x.Of)
	case *ssa.Const:
		if in.Width > 0 {
			in.Op, in.Const = trips.Constant, lowBits(x.Value)
		}
	case *ssa.Phi:
		if in.Width > 0 {
			in.Op = trips.Phi
		}
	case *ssa.BinOp:
		c.binary(&in, x)
	case *ssa.UnOp:
		c.unary(&in, x)
	case *ssa.Convert:
		if !IsSequence(x.X.Type()) { // which would read memory
			c.apply(&in, trips.Convert, x.X)
		}
	case *ssa.ChangeType:
		c.apply(&in, trips.Convert, x.X)
	case *ssa.Field:
		c.apply(&in, trips.Pure, x.X)
	case *ssa.Call:
		c.call(&in, x)
	case *ssa.Extract:
		in.Why = c.changing(x)
	}
	return in
}

// apply makes in the operation op, or Pure if that is not on integers alone.
func (c *counter) apply(in *instr, op trips.Op, args ...ssa.Value) {
	in.Op = op
	if in.Width == 0 || slices.ContainsFunc(args, func(arg ssa.Value) bool { return c.width(arg.Type()) == 0 }) {
		in.Op = trips.Pure
	} else if !has(args[0].Type(), types.IsUnsigned) {
		in.Flags = trips.Signed
	}
	for _, arg := range args {
		in.Args = append(in.Args, canonical(arg))
	}
}

func number(n int64, typ types.Type) ssa.Value { return ssa.NewConst(constant.MakeInt64(n), typ) }

func lowBits(v constant.Value) int64 {
	switch {
	case v == nil:
		return 0
	case v.Kind() == constant.Bool && constant.BoolVal(v):
		return 1
	case v.Kind() == constant.Bool:
		return 0
	}
	if n, exact := constant.Int64Val(constant.ToInt(v)); exact {
		return n
	}
	n, _ := constant.Uint64Val(constant.ToInt(v))
	return int64(n)
}

func (c *counter) unary(in *instr, x *ssa.UnOp) {
	switch {
	case x.Op == token.MUL && c.isSteady(x):
		in.Op = trips.Pure
	case x.Op == token.MUL || x.Op == token.ARROW:
		in.Why = c.changing(x)
	case in.Width > 0 && x.Op == token.SUB:
		in.Op, in.Args = trips.Sub, []ssa.Value{number(0, x.Type()), canonical(x.X)}
	case in.Width > 0: // ^x or !x
		in.Op, in.Args = trips.Xor, []ssa.Value{canonical(x.X), number(-1, x.Type())}
	}
}

// isSteady reports whether a load is invariant in every loop around it. That is how
// a variable is read once a closure, or the body of a range over a function, uses it.
func (c *counter) isSteady(load *ssa.UnOp) bool {
	l, ok := c.a.Loops().LoopOf(blockOf(load))
	return ok && c.client.Invariant(load, l.Outermost().Header())
}

var operators = map[token.Token]trips.Op{
	token.ADD: trips.Add, token.SUB: trips.Sub, token.MUL: trips.Mul, token.QUO: trips.Div, token.REM: trips.Rem,
	token.SHL: trips.Shl, token.SHR: trips.Shr, token.AND: trips.And, token.OR: trips.Or, token.XOR: trips.Xor,
	token.EQL: trips.Equal, token.NEQ: trips.NotEqual,
	token.LSS: trips.Less, token.GTR: trips.Less, token.LEQ: trips.LessEqual, token.GEQ: trips.LessEqual,
}

// swallowedPanic reports whether x is go/ssa's test, after a range over a function, that
// the iterator has returned from the middle of the body. The program then panics. The
// body keeps its state in a hidden variable, jump$1 and so on.
func swallowedPanic(x *ssa.BinOp) bool {
	const busy = -1
	load, isLoad := x.X.(*ssa.UnOp)
	state, isConstant := x.Y.(*ssa.Const)
	return isLoad && isConstant && x.Op == token.EQL && strings.HasPrefix(slotName(load.X), "jump$") && state.Int64() == busy
}

func (c *counter) binary(in *instr, x *ssa.BinOp) {
	if swallowedPanic(x) { // every count assumes that nothing panics
		in.Op, in.Const = trips.Constant, 0
		return
	}
	op, known := operators[x.Op]
	switch mask, isConstant := x.Y.(*ssa.Const); {
	case x.Op == token.GTR || x.Op == token.GEQ:
		c.apply(in, op, x.Y, x.X)
	case x.Op == token.AND_NOT && isConstant && in.Width > 0:
		c.apply(in, trips.And, x.X, number(^lowBits(mask.Value), x.Type()))
	case known:
		c.apply(in, op, x.X, x.Y)
	default:
		c.apply(in, trips.Pure, x.X, x.Y)
	}
	if in.Width == 1 && in.Op == trips.Pure {
		in.Why = "the exit test compares values of type " + types.TypeString(x.X.Type(), (*types.Package).Name)
	}
}

func (c *counter) call(in *instr, x *ssa.Call) {
	name, args := Builtin(x), x.Call.Args
	switch {
	case name == "min" && len(args) == 2:
		c.apply(in, trips.Min, args...)
	case name == "max" && len(args) == 2:
		c.apply(in, trips.Max, args...)
	case name == "min" || name == "max" || name == "cap" && IsSequence(args[0].Type()):
		c.apply(in, trips.Pure, args...)
	default:
		in.Why = c.changing(x)
	}
	if name == "len" || name == "cap" {
		in.Bits = c.wordBits - 1
	}
}

// length describes the length of a slice or a string.
func (c *counter) length(in *instr, of ssa.Value) {
	in.Op, in.Args, in.Bits = trips.Pure, []ssa.Value{of}, c.wordBits-1
	slice, isSlice := of.Type().Underlying().(*types.Slice)
	if c.wordBits == 64 && (has(of.Type(), types.IsString) || isSlice && takesRoom(slice.Elem())) {
		in.Bits = 56 // no machine has more addresses
	}
	isWord := func(v ssa.Value) bool { return v != nil && c.width(v.Type()) == c.wordBits }
	switch x := of.(type) {
	case *ssa.Const:
		in.Op, in.Args = trips.Constant, nil
		if x.Value != nil {
			in.Const = int64(len(constant.StringVal(x.Value)))
		}
	case *ssa.Phi:
		in.Op, in.Args = trips.Phi, nil
	case *ssa.MakeSlice:
		if isWord(x.Len) {
			in.Op, in.Args = trips.Convert, []ssa.Value{canonical(x.Len)}
		}
	case *ssa.Slice:
		if low, high := sliceBounds(x); isWord(low) && isWord(high) { // it panics rather than wrap around
			in.Op, in.Flags, in.Args = trips.Sub, trips.NoSignedWrap|trips.NoUnsignedWrap, []ssa.Value{high, low}
		}
	default:
		in.Why = c.changing(of)
	}
}

// sliceBounds returns the bounds of x, written or not. high is nil if it is not known.
func sliceBounds(x *ssa.Slice) (low, high ssa.Value) {
	low = number(0, types.Typ[types.Int])
	if x.Low != nil {
		low = canonical(x.Low)
	}
	switch pointer, isPointer := x.X.Type().Underlying().(*types.Pointer); {
	case x.High != nil:
		high = canonical(x.High)
	case IsSequence(x.X.Type()):
		high = Len{x.X}
	case isPointer:
		if array, ok := pointer.Elem().Underlying().(*types.Array); ok {
			high = number(array.Len(), types.Typ[types.Int])
		}
	}
	return low, high
}

// changing says why an exit that depends on v cannot be counted, or returns "".
func (c *counter) changing(v ssa.Value) string {
	if part, ok := v.(*ssa.Extract); ok {
		v = part.Tuple
	}
	switch x := v.(type) {
	case *ssa.Next:
		if x.IsString {
			return "it ranges over the runes of a string"
		}
		return "it ranges over a map"
	case *ssa.Call:
		return "the exit depends on the result of " + c.spell(x, graph.None, 0)
	case *ssa.UnOp:
		if x.Op == token.ARROW {
			return "the exit depends on what a channel delivers"
		}
		return "the exit depends on " + c.spell(x, graph.None, 0) + ", which is loaded from memory in the loop"
	}
	return ""
}
