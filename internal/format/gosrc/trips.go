package gosrc

import (
	"go/build"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/trips"
	"github.com/gyre/gyre/loops"
)

var _ ir.TripCounter = (*function)(nil)

func (f *function) Trips(a *gyre.Analysis) (map[graph.Node]ir.Trips, error) {
	c := &counter{function: f, a: a, ids: map[quantity]trips.Value{}, wordBits: 64}
	if sizes := types.SizesFor("gc", build.Default.GOARCH); sizes != nil {
		c.wordBits = 8 * int(sizes.Sizeof(types.Typ[types.Int]))
	}
	c.readNames()
	return trips.Count(a, c), nil
}

// A counter shows a function to package trips.
type counter struct {
	*function
	variables
	a          *gyre.Analysis
	wordBits   int
	quantities []quantity // by trips.Value
	ids        map[quantity]trips.Value
	edges      map[[2]graph.Node]int // the index of an edge among the Preds of its target
}

// A quantity is a value, or its length, which no instruction need have computed.
type quantity struct {
	ssa.Value
	length bool
}

func (c *counter) id(q quantity) trips.Value {
	if call, ok := q.Value.(*ssa.Call); ok && builtin(call) == "len" && isSequence(call.Call.Args[0].Type()) {
		q = quantity{call.Call.Args[0], true}
	}
	v, ok := c.ids[q]
	if !ok {
		v = trips.Value(len(c.quantities))
		c.quantities, c.ids[q] = append(c.quantities, q), v
	}
	return v
}

func (c *counter) value(v ssa.Value) trips.Value { return c.id(quantity{Value: v}) }

func (c *counter) constant(n int64, typ types.Type) trips.Value {
	return c.value(ssa.NewConst(constant.MakeInt64(n), typ))
}

func builtin(call *ssa.Call) string {
	if b, ok := call.Call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// isSequence reports whether t is a slice or a string, or constrained to be one.
func isSequence(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return true
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(u.EmbeddedTypes()), isSequence)
	case *types.Union:
		return !slices.ContainsFunc(slices.Collect(u.Terms()), func(term *types.Term) bool { return !isSequence(term.Type()) })
	}
	return has(t, types.IsString)
}

func has(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// width returns the bits of an integer or a bool, else 0.
func (c *counter) width(t types.Type) int {
	if has(t, types.IsBoolean) {
		return 1
	} else if !has(t, types.IsInteger) {
		return 0
	}
	switch t.Underlying().(*types.Basic).Kind() {
	case types.Int8, types.Uint8:
		return 8
	case types.Int16, types.Uint16:
		return 16
	case types.Int32, types.Uint32, types.UntypedRune:
		return 32
	case types.Int64, types.Uint64:
		return 64
	}
	return c.wordBits
}

func (c *counter) blockOf(v ssa.Value) graph.Node {
	if instr, ok := v.(ssa.Instruction); ok {
		return c.node(instr.Block())
	}
	return graph.None
}

func (c *counter) Assumed(graph.Node) []trips.Value         { return nil }
func (c *counter) Case(graph.Node, int) (trips.Value, bool) { return 0, false }
func (c *counter) MustEnd(loops.Loop) bool                  { return false }

func (c *counter) Condition(n graph.Node) (trips.Value, bool) {
	instrs := c.block(n).Instrs
	if branch, ok := instrs[len(instrs)-1].(*ssa.If); ok && c.width(branch.Cond.Type()) == 1 {
		return c.value(branch.Cond), true
	}
	return 0, false
}

func (c *counter) Incoming(v trips.Value, pred graph.Node) trips.Value {
	if c.edges == nil {
		c.edges = map[[2]graph.Node]int{}
		for _, b := range c.fn.Blocks {
			for i, from := range b.Preds {
				c.edges[[2]graph.Node{c.node(from), c.node(b)}] = i
			}
		}
	}
	q := c.quantities[v]
	return c.id(quantity{q.Value.(*ssa.Phi).Edges[c.edges[[2]graph.Node{pred, c.blockOf(q.Value)}]], q.length})
}

func (c *counter) Counters(header graph.Node) (list []trips.Value) {
	for _, instr := range c.block(header).Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			list = append(list, c.id(quantity{rangeIndex(phi), isSequence(phi.Type())}))
		}
	}
	return list
}

// rangeIndex returns the value that the program sees for phi. A range over a
// slice counts from -1, and adds 1 before the index is used.
func rangeIndex(phi *ssa.Phi) ssa.Value {
	for _, next := range phi.Edges {
		if sum, ok := next.(*ssa.BinOp); ok && phi.Comment == "rangeindex" && sum.X == phi {
			return sum
		}
	}
	return phi
}

func (c *counter) Instr(v trips.Value) trips.Instr {
	q := c.quantities[v]
	if q.length {
		return c.length(q.Value)
	}
	in := trips.Instr{Width: c.width(q.Type()), Block: c.blockOf(q.Value)}
	apply := func(op trips.Op, args ...ssa.Value) {
		if in.Op = op; in.Width == 0 || slices.ContainsFunc(args, func(arg ssa.Value) bool { return c.width(arg.Type()) == 0 }) {
			in.Op = trips.Pure
		} else if !has(args[0].Type(), types.IsUnsigned) {
			in.Flags = trips.Signed
		}
		for _, arg := range args {
			in.Args = append(in.Args, c.value(arg))
		}
	}
	switch x := q.Value.(type) {
	case *ssa.Const:
		if in.Width > 0 {
			in.Op, in.Const = trips.Constant, lowBits(x.Value)
		}
	case *ssa.Phi:
		if in.Width > 0 {
			in.Op = trips.Phi
		}
	case *ssa.BinOp:
		c.binary(&in, x, apply)
	case *ssa.UnOp:
		switch {
		case x.Op == token.MUL || x.Op == token.ARROW:
			in.Why = c.changing(x)
		case in.Width > 0 && x.Op == token.SUB:
			in.Op, in.Args = trips.Sub, []trips.Value{c.constant(0, x.Type()), c.value(x.X)}
		case in.Width > 0:
			in.Op, in.Args = trips.Xor, []trips.Value{c.value(x.X), c.constant(-1, x.Type())}
		}
	case *ssa.Convert:
		if !isSequence(x.X.Type()) { // which would read memory
			apply(trips.Convert, x.X)
		}
	case *ssa.ChangeType:
		apply(trips.Convert, x.X)
	case *ssa.Field:
		apply(trips.Pure, x.X)
	case *ssa.Call:
		switch name, args := builtin(x), x.Call.Args; {
		case name == "min" && len(args) == 2:
			apply(trips.Min, args...)
		case name == "max" && len(args) == 2:
			apply(trips.Max, args...)
		case name == "min" || name == "max" || name == "cap" && isSequence(args[0].Type()):
			apply(trips.Pure, args...)
		default:
			in.Why = c.changing(x)
		}
		if builtin(x) == "len" || builtin(x) == "cap" {
			in.Bits = c.wordBits - 1
		}
	case *ssa.Extract:
		in.Why = c.changing(x)
	}
	return in
}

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

func (c *counter) binary(in *trips.Instr, x *ssa.BinOp, apply func(trips.Op, ...ssa.Value)) {
	op := trips.Pure
	switch x.Op {
	case token.ADD:
		op = trips.Add
	case token.SUB:
		op = trips.Sub
	case token.MUL:
		op = trips.Mul
	case token.QUO:
		op = trips.Div
	case token.REM:
		op = trips.Rem
	case token.SHL:
		op = trips.Shl
	case token.SHR:
		op = trips.Shr
	case token.AND:
		op = trips.And
	case token.OR:
		op = trips.Or
	case token.XOR:
		op = trips.Xor
	case token.EQL:
		op = trips.Equal
	case token.NEQ:
		op = trips.NotEqual
	case token.LSS, token.GTR:
		op = trips.Less
	case token.LEQ, token.GEQ:
		op = trips.LessEqual
	}
	switch mask, isConstant := x.Y.(*ssa.Const); {
	case x.Op == token.GTR || x.Op == token.GEQ:
		apply(op, x.Y, x.X)
	case x.Op == token.AND_NOT && isConstant && in.Width > 0:
		apply(trips.And, x.X, ssa.NewConst(constant.MakeInt64(^lowBits(mask.Value)), x.Type()))
	default:
		apply(op, x.X, x.Y)
	}
	if op >= trips.Equal && in.Op == trips.Pure {
		in.Why = "the exit test compares values of type " + types.TypeString(x.X.Type(), (*types.Package).Name)
	}
}

// length describes the length of a slice or a string.
func (c *counter) length(of ssa.Value) trips.Instr {
	in := trips.Instr{Op: trips.Pure, Width: c.wordBits, Bits: c.wordBits - 1, Block: c.blockOf(of), Args: []trips.Value{c.value(of)}}
	if slice, ok := of.Type().Underlying().(*types.Slice); c.wordBits == 64 && (has(of.Type(), types.IsString) || ok && takesRoom(slice.Elem())) {
		in.Bits = 56 // no machine has more addresses
	}
	isWord := func(v ssa.Value) bool { return v == nil || c.width(v.Type()) == c.wordBits }
	switch x := of.(type) {
	case *ssa.Const:
		if in.Op, in.Args = trips.Constant, nil; x.Value != nil {
			in.Const = int64(len(constant.StringVal(x.Value)))
		}
	case *ssa.Phi:
		in.Op, in.Args = trips.Phi, nil
	case *ssa.MakeSlice:
		if isWord(x.Len) {
			in.Op, in.Args = trips.Convert, []trips.Value{c.value(x.Len)}
		}
	case *ssa.Slice:
		low, high := c.constant(0, types.Typ[types.Int]), trips.Value(-1)
		if x.Low != nil {
			low = c.value(x.Low)
		}
		if pointer, ok := x.X.Type().Underlying().(*types.Pointer); x.High != nil {
			high = c.value(x.High)
		} else if isSequence(x.X.Type()) {
			high = c.id(quantity{x.X, true})
		} else if ok {
			if array, ok := pointer.Elem().Underlying().(*types.Array); ok {
				high = c.constant(array.Len(), types.Typ[types.Int])
			}
		}
		if high >= 0 && isWord(x.Low) && isWord(x.High) { // it panics rather than wrap around
			in.Op, in.Flags, in.Args = trips.Sub, trips.NoSignedWrap|trips.NoUnsignedWrap, []trips.Value{high, low}
		}
	default:
		in.Why = c.changing(of)
	}
	return in
}

// takesRoom reports whether values of t are sure to have a size.
func takesRoom(t types.Type) bool {
	for {
		switch u := t.Underlying().(type) {
		case *types.Array:
			if t = u.Elem(); u.Len() == 0 {
				return false
			}
		case *types.Struct:
			if u.NumFields() == 0 {
				return false
			}
			t = u.Field(0).Type()
		default:
			_, isParameter := types.Unalias(t).(*types.TypeParam)
			return !isParameter
		}
	}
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
