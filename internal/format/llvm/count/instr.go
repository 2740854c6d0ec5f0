package count

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/symbol"
	"github.com/gyre/gyre/trips"
)

func (c *counter) Instr(v value) instr {
	if in, ok := c.cases[v]; ok {
		return in
	}
	in := instr{Width: c.width(v), Block: graph.None}
	if c.isLiteral(v) {
		c.literal(&in, c.seen[v].Text)
		return in
	}
	in.Block = c.b.Block(body.Value(v))
	switch d := c.b.Decode(body.Value(v)); d.Op {
	case syntax.OpPhi:
		in.Op = trips.Phi
	case syntax.OpArgument:
		in.Bits = c.argumentBits(body.Value(v), in.Width)
	case syntax.OpLoad:
		in.Bits = c.loadedBits(body.Value(v), in.Width)
		in.Why = "the exit depends on " + c.b.Spell(body.Value(v)) + ", which is loaded from memory in the loop"
		if c.keepsLocalsInMemory() {
			in.Why = "variables live in memory, as at -O0; lift them with: " +
				"opt -S -passes='forceattrs,function(mem2reg)' -force-remove-attribute=optnone"
		}
	case syntax.OpCall, syntax.OpInvoke:
		if op, ok := extremum(d.Args[0].Text); ok && len(d.Args) == 3 {
			d.Word, d.Args = op, d.Args[1:]
			c.operation(&in, d)
		} else {
			in.Why = "the exit depends on the result of calling " + calleeTitle(d)
		}
	case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpCast, syntax.OpSelect, syntax.OpGEP:
		c.operation(&in, d)
	case syntax.OpExtractValue:
		c.operation(&in, c.unchecked(d))
	}
	return in
}

func calleeTitle(call body.Decoded) string {
	if title, ok := mangled.Demangle(call.Callee); ok {
		return symbol.Short(title)
	}
	return syntax.Brief(call.Args[0].Text)
}

// unchecked turns the result of a call such as llvm.sadd.with.overflow into
// plain arithmetic, and leaves any other extractvalue as it is.
func (c *counter) unchecked(d body.Decoded) body.Decoded {
	if len(d.Args) == 1 && c.b.Op(d.Args[0].Value) == syntax.OpCall && slices.Equal(d.Indices, []string{"0"}) {
		args := c.b.Decode(d.Args[0].Value).Args
		name, _, checked := strings.Cut(args[0].Text, ".with.overflow.")
		if checked && len(name) == len("@llvm.sadd") && strings.HasPrefix(name, "@llvm.") {
			return body.Decoded{Op: syntax.OpBinary, Word: name[len("@llvm.s"):], Args: args[1:]}
		}
	}
	return d
}

func extremum(callee string) (string, bool) {
	name, ok := strings.CutPrefix(callee, "@llvm.")
	name, _, _ = strings.Cut(name, ".")
	return name, ok && (name == "smin" || name == "smax" || name == "umin" || name == "umax")
}

// literal describes a constant.
func (c *counter) literal(in *instr, text string) {
	in.Op = trips.Pure
	n, isNumber := integer(text)
	switch {
	case text == "undef" || text == "poison":
		in.Op = trips.Undefined
	case in.Width == 0:
	case isNumber:
		in.Op, in.Const = trips.Constant, n
	case strings.HasPrefix(text, "getelementptr") && strings.HasSuffix(text, ")") && len(text) < 1<<10:
		// Without its parentheses, it reads like the instruction.
		var p syntax.Parser
		syntax.Catch(func() {
			p.Lexer = syntax.Lex(strings.Replace(text[:len(text)-1], "(", " ", 1))
			p.Instruction()
			d := body.Decoded{Op: p.Op, Word: p.Slice(p.Word), Flags: strings.Fields(p.Slice(p.Flags))}
			for _, s := range p.Types {
				d.Types = append(d.Types, p.Slice(s))
			}
			for _, a := range p.Args {
				d.Args = append(d.Args, body.Arg{Type: p.Slice(a.Type), Text: p.Slice(a.Text)})
			}
			c.operation(in, d)
		})
	}
}

// integer returns the low bits of an integer constant.
func integer(text string) (int64, bool) {
	switch text {
	case "true":
		return 1, true
	case "false", "null", "zeroinitializer":
		return 0, true
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return n, true
	}
	base := 10
	if digits, ok := strings.CutPrefix(text, "u0x"); ok {
		text, base = digits, 16
	}
	n, err := strconv.ParseUint(text, base, 64)
	return int64(n), err == nil
}

// operation describes an instruction that depends on its operands alone.
func (c *counter) operation(in *instr, d body.Decoded) {
	in.Op = trips.Pure
	for _, a := range d.Args {
		in.Args = append(in.Args, c.operand(a))
	}
	if d.Word == "fcmp" {
		in.Why = "the exit test compares floating-point numbers"
	}
	if in.Width == 0 || slices.ContainsFunc(in.Args, func(v value) bool { return c.width(v) == 0 }) {
		if d.Word == "icmp" {
			in.Why = "the exit test compares values of type " + syntax.Brief(d.Args[0].Type)
			if c.layout.data() == nil {
				in.Why += ", and the module's data layout is missing or not understood"
			}
		}
		return
	}
	for _, flag := range d.Flags {
		in.Flags |= promise(flag)
	}
	word, arity := d.Word, 2
	switch d.Op {
	case syntax.OpGEP:
		c.offset(in, d)
		return
	case syntax.OpCompare:
		if len(d.Flags) > 0 {
			word = d.Flags[len(d.Flags)-1]
		}
	case syntax.OpCast:
		arity = 1
	case syntax.OpSelect:
		arity = 3
	}
	if m, known := meanings[word]; known && len(in.Args) == arity {
		in.Op, in.Flags = m.op, in.Flags|m.flags
		if m.swap {
			slices.Reverse(in.Args)
		}
	}
	if in.Op == trips.Or && d.Has("disjoint") {
		in.Op, in.Flags = trips.Add, trips.NoSignedWrap|trips.NoUnsignedWrap
	}
}

// promise translates a flag that makes poison where it does not hold.
func promise(flag string) trips.Flags {
	switch flag {
	case "nsw":
		return trips.NoSignedWrap
	case "nuw", "inbounds", "nusw":
		return trips.NoUnsignedWrap
	case "nneg", "samesign":
		return trips.SameSign
	case "exact":
		return trips.Exact
	}
	return 0
}

// A meaning is what an opcode or a predicate is to package trips.
type meaning struct {
	op    trips.Op
	flags trips.Flags
	swap  bool // the operands change places
}

var meanings = map[string]meaning{
	"add": {op: trips.Add}, "sub": {op: trips.Sub}, "mul": {op: trips.Mul}, "shl": {op: trips.Shl},
	"and": {op: trips.And}, "or": {op: trips.Or}, "xor": {op: trips.Xor}, "select": {op: trips.Select},
	"eq": {op: trips.Equal}, "ne": {op: trips.NotEqual},
	"trunc": {op: trips.Convert}, "bitcast": {op: trips.Convert}, "ptrtoint": {op: trips.Convert}, "inttoptr": {op: trips.Convert},

	"zext": {op: trips.Convert}, "sext": {op: trips.Convert, flags: trips.Signed},
	"udiv": {op: trips.Div}, "sdiv": {op: trips.Div, flags: trips.Signed},
	"urem": {op: trips.Rem}, "srem": {op: trips.Rem, flags: trips.Signed},
	"lshr": {op: trips.Shr}, "ashr": {op: trips.Shr, flags: trips.Signed},
	"umin": {op: trips.Min}, "smin": {op: trips.Min, flags: trips.Signed},
	"umax": {op: trips.Max}, "smax": {op: trips.Max, flags: trips.Signed},
	"ult": {op: trips.Less}, "slt": {op: trips.Less, flags: trips.Signed},
	"ule": {op: trips.LessEqual}, "sle": {op: trips.LessEqual, flags: trips.Signed},
	"ugt": {op: trips.Less, swap: true}, "sgt": {op: trips.Less, flags: trips.Signed, swap: true},
	"uge": {op: trips.LessEqual, swap: true}, "sge": {op: trips.LessEqual, flags: trips.Signed, swap: true},
}
