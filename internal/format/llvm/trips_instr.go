package llvm

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/trips"
)

func (c *counter) Instr(v trips.Value) trips.Instr {
	if in, ok := c.cases[v]; ok {
		return in
	}
	in := trips.Instr{Width: c.width(v), Block: graph.None}
	if c.isLiteral(v) {
		c.literal(&in, c.seen[v].text)
		return in
	}
	in.Block = c.b.values[v].block
	switch d := c.b.decode(value(v)); d.op {
	case opPhi:
		if in.Width > 0 {
			in.Op = trips.Phi
		}
	case opLoad:
		in.Why = "the exit depends on " + c.b.spell(value(v)) + ", which is loaded from memory in the loop"
		if c.keepsLocalsInMemory() {
			in.Why = "variables live in memory, as at -O0; lift them with: " +
				"opt -S -passes='forceattrs,function(mem2reg)' -force-remove-attribute=optnone"
		}
	case opCall, opInvoke:
		if op, ok := extremum(d.args[0].text); ok && len(d.args) == 3 {
			d.word, d.args = op, d.args[1:]
			c.operation(&in, d)
		} else {
			in.Why = "the exit depends on the result of calling " + brief(d.args[0].text)
		}
	case opBinary, opDivide, opCompare, opCast, opSelect, opGEP:
		c.operation(&in, d)
	case opExtractValue:
		c.operation(&in, c.unchecked(d))
	}
	return in
}

// unchecked turns the result of a call such as llvm.sadd.with.overflow into
// plain arithmetic, and leaves any other extractvalue as it is.
func (c *counter) unchecked(d decoded) decoded {
	if len(d.args) == 1 && c.b.values[d.args[0].value].op == opCall && slices.Equal(d.indices, []string{"0"}) {
		args := c.b.decode(d.args[0].value).args
		name, _, checked := strings.Cut(args[0].text, ".with.overflow.")
		if checked && len(name) == len("@llvm.sadd") && strings.HasPrefix(name, "@llvm.") {
			return decoded{op: opBinary, word: name[len("@llvm.s"):], args: args[1:]}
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
func (c *counter) literal(in *trips.Instr, text string) {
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
		var p parser
		catch(func() {
			p.lexer = lex(strings.Replace(text[:len(text)-1], "(", " ", 1))
			p.instruction()
			d := decoded{op: p.op, word: p.slice(p.word), flags: strings.Fields(p.slice(p.flags))}
			for _, s := range p.types {
				d.types = append(d.types, p.slice(s))
			}
			for _, a := range p.args {
				d.args = append(d.args, decodedArg{typ: p.slice(a.typ), text: p.slice(a.text)})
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
func (c *counter) operation(in *trips.Instr, d decoded) {
	in.Op = trips.Pure
	for _, a := range d.args {
		in.Args = append(in.Args, c.operand(a))
	}
	if d.word == "fcmp" {
		in.Why = "the exit test compares floating-point numbers"
	}
	if in.Width == 0 || slices.ContainsFunc(in.Args, func(v trips.Value) bool { return c.width(v) == 0 }) {
		if d.word == "icmp" {
			in.Why = "the exit test compares values of type " + brief(d.args[0].typ)
		}
		return
	}
	for _, flag := range d.flags {
		in.Flags |= promise(flag)
	}
	word, arity := d.word, 2
	switch d.op {
	case opGEP:
		c.offset(in, d)
		return
	case opCompare:
		if len(d.flags) > 0 {
			word = d.flags[len(d.flags)-1]
		}
	case opCast:
		arity = 1
	case opSelect:
		arity = 3
	}
	if op, flags, swap := meaning(word); len(in.Args) == arity {
		if in.Op, in.Flags = op, in.Flags|flags; swap {
			slices.Reverse(in.Args)
		}
	}
	if in.Op == trips.Or && d.has("disjoint") {
		in.Op, in.Flags = trips.Add, trips.NoSignedWrap|trips.NoUnsignedWrap
	}
}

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

// meaning translates an opcode or a predicate. swap exchanges the operands.
func meaning(word string) (op trips.Op, flags trips.Flags, swap bool) {
	switch word {
	case "sdiv", "srem", "ashr", "smin", "smax", "sext", "slt", "sle", "sgt", "sge":
		flags = trips.Signed
	}
	switch word {
	case "add":
		op = trips.Add
	case "sub":
		op = trips.Sub
	case "mul":
		op = trips.Mul
	case "sdiv", "udiv":
		op = trips.Div
	case "srem", "urem":
		op = trips.Rem
	case "shl":
		op = trips.Shl
	case "ashr", "lshr":
		op = trips.Shr
	case "and":
		op = trips.And
	case "or":
		op = trips.Or
	case "xor":
		op = trips.Xor
	case "smin", "umin":
		op = trips.Min
	case "smax", "umax":
		op = trips.Max
	case "sext", "zext", "trunc", "bitcast", "ptrtoint", "inttoptr":
		op = trips.Convert
	case "select":
		op = trips.Select
	case "eq":
		op = trips.Equal
	case "ne":
		op = trips.NotEqual
	case "slt", "ult", "sgt", "ugt":
		op, swap = trips.Less, word[1] == 'g'
	case "sle", "ule", "sge", "uge":
		op, swap = trips.LessEqual, word[1] == 'g'
	default:
		op = trips.Pure
	}
	return op, flags, swap
}

const maxIndices = 16

// offset describes a getelementptr, if the sizes of its types are known.
func (c *counter) offset(in *trips.Instr, d decoded) {
	if len(d.types) != 1 || len(d.args) == 0 || len(d.args) > maxIndices {
		return
	}
	typ, args, sum := d.types[0], in.Args[:1:1], new(big.Int)
	var scales []int64
	for i, index := range in.Args[1:] {
		if i > 0 {
			members, count, packed := c.b.f.module.members(typ)
			if count == "" {
				field, ok := integer(d.args[i+1].text)
				if !ok || field < 0 || field >= int64(len(members)) {
					return
				}
				at, _, ok := c.layout.place(members[:field+1], packed, 0)
				if !ok {
					return
				}
				typ = members[field]
				sum.Add(sum, big.NewInt(at))
				continue
			}
			typ = members[0]
		}
		e := c.layout.extent(typ, 0)
		if e.align == 0 || c.width(index) > in.Width {
			return
		}
		args, scales = append(args, index), append(scales, e.size)
	}
	if !sum.IsInt64() {
		return
	}
	// Alone, nuw reads the indices as unsigned.
	if in.Op, in.Args, in.Scales, in.Const = trips.Offset, args, scales, sum.Int64(); !d.has("inbounds") && !d.has("nusw") {
		in.Flags = 0
		if d.has("nuw") && !slices.ContainsFunc(d.args[1:], func(a decodedArg) bool { return !c.isSmall(a) }) {
			in.Flags = trips.NoUnsignedWrap
		}
	}
}

// isSmall reports whether a is a constant whose sign bit is clear.
func (c *counter) isSmall(a decodedArg) bool {
	n, ok := integer(a.text)
	return ok && n>>(c.layout.width(a.typ)-1) == 0
}
