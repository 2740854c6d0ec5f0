package body

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Decoded is an instruction taken apart.
type Decoded struct {
	Op      syntax.Opcode
	Word    string   // the opcode as written
	Flags   []string // the words before the first type, such as nsw or slt
	Types   []string // those that stand alone, without a value
	Args    []Arg
	Indices []string
	attrs   string // a call's function attributes
}

// A Arg is an operand. For a name, or a phi's entry, value is the value
// that it has now. Otherwise value is none, and text is a constant.
type Arg struct {
	Type, Text string
	Value      Value
}

func (d Decoded) Has(flag string) bool { return slices.Contains(d.Flags, flag) }

// Reparse leaves the parts of instruction v in b.p.
func (b *Body) Reparse(v Value) *syntax.Parser {
	b.Parser.Lexer = syntax.Lex(b.Instrs[v].Text)
	if syntax.Catch(b.Parser.Instruction) != nil || b.Parser.Kind != syntax.EOF { // it has had only a glance so far
		b.Refuse(v, "this instruction is not understood")
	}
	return &b.Parser
}

// Decode takes v apart. A phi has no args; ask Incoming.
func (b *Body) Decode(v Value) Decoded {
	in := &b.Instrs[v]
	if in.Op == syntax.OpArgument || in.Op == syntax.OpConstant {
		return Decoded{Op: in.Op}
	}
	if in.Op == syntax.OpPhi { // whose entries may be many
		p := &b.Parser
		p.Lexer = syntax.Lex(in.Text[:b.Phi(v).List.Start])
		p.Instruction()
		return Decoded{Op: syntax.OpPhi, Word: "phi", Types: []string{p.Slice(p.Types[0])}}
	}
	p := b.Reparse(v)
	d := Decoded{Op: p.Op, Word: p.Slice(p.Word), Flags: strings.Fields(p.Slice(p.Flags)), attrs: p.Slice(p.Attrs)}
	for _, s := range p.Types {
		d.Types = append(d.Types, p.Slice(s))
	}
	for _, s := range p.Indices {
		d.Indices = append(d.Indices, p.Slice(s))
	}
	d.Args = make([]Arg, len(p.Args))
	next := in.First
	for i, a := range p.Args {
		d.Args[i] = Arg{Type: p.Slice(a.Type), Text: p.Slice(a.Text)}
		for next < in.First+in.Count && b.Operands[next].Text.Start < a.Text.Start { // a type
			next++
		}
		if next < in.First+in.Count && b.Operands[next].Text == a.Text {
			if used := b.Used(next); b.Instrs[used].Op == syntax.OpConstant {
				d.Args[i].Text = b.Instrs[used].Text
			} else {
				d.Args[i].Value = used
			}
			next++
		}
	}
	return d
}

// TypeOf returns the type of the instruction v, as text.
func (b *Body) TypeOf(v Value) string {
	d := b.Decode(v)
	for i := range d.Args {
		d.Args[i].Type = b.Func.Module.Unalias(d.Args[i].Type)
	}
	need := func(types, args int) {
		if len(d.Types) < types || len(d.Args) < args {
			b.Refuse(v, "this "+d.Word+" has too few operands")
		}
	}
	switch d.Op {
	case syntax.OpPhi, syntax.OpLandingPad, syntax.OpLoad, syntax.OpCast, syntax.OpVAArg:
		need(1, 0)
		return d.Types[0]
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr:
		return syntax.ReturnType(b.Func.Module.Unalias(d.Types[0]))
	case syntax.OpCatchSwitch, syntax.OpFuncletPad:
		return "token"
	case syntax.OpBinary, syntax.OpDivide, syntax.OpUnary, syntax.OpInsert:
		need(0, 1)
		return d.Args[0].Type
	case syntax.OpSelect, syntax.OpAtomicRMW:
		need(0, 2)
		return d.Args[1].Type
	case syntax.OpCmpXchg:
		need(0, 2)
		return "{ " + d.Args[1].Type + ", i1 }"
	case syntax.OpCompare:
		return syntax.ShapedLike(d.Args[0].Type, "i1")
	case syntax.OpExtractElement:
		need(0, 1)
		return b.memberType(v, d.Args[0].Type, "0")
	case syntax.OpShuffle:
		need(0, 3)
		return syntax.ShapedLike(d.Args[2].Type, b.memberType(v, d.Args[0].Type, "0"))
	case syntax.OpExtractValue:
		need(0, 1)
		typ := d.Args[0].Type
		for _, index := range d.Indices {
			typ = b.memberType(v, typ, index)
		}
		return typ
	case syntax.OpGEP:
		need(1, 1)
		return b.gepType(v, d)
	case syntax.OpAlloca:
		need(1, 0)
		space := ""
		if len(d.Indices) > 0 {
			space = " addrspace" + d.Indices[0]
		}
		if b.Func.Module.TypedPointers() {
			return d.Types[0] + space + "*"
		}
		return "ptr" + space
	}
	b.Refuse(v, "the type of this "+syntax.Brief(d.Word)+" instruction is not known")
	return ""
}

func (b *Body) gepType(v Value, d Decoded) string {
	pointer := d.Args[0].Type
	if _, element, ok := syntax.VectorType(pointer); ok {
		pointer = b.Func.Module.Unalias(element)
	}
	if typed, ok := strings.CutSuffix(pointer, "*"); ok {
		space := ""
		for l := syntax.Lex(typed); l.Kind != syntax.EOF; l.Skip() {
			if l.Is("addrspace") {
				space = " " + typed[l.Tok.Start:]
			} else if l.Kind != '(' {
				space = ""
			}
		}
		pointee := d.Types[0]
		for _, index := range d.Args[min(2, len(d.Args)):] {
			pointee = b.memberType(v, pointee, index.Text)
		}
		pointer = pointee + space + "*"
	}
	for _, a := range d.Args {
		if _, _, ok := syntax.VectorType(a.Type); ok {
			return syntax.ShapedLike(a.Type, pointer)
		}
	}
	return pointer
}

// memberType returns the type at index within typ, on behalf of v.
func (b *Body) memberType(v Value, typ, index string) string {
	members, count, _ := b.Func.Module.Members(typ)
	if count != "" {
		return members[0]
	}
	if l := syntax.Lex(index); l.AcceptWord("zeroinitializer") {
		index = "0"
	} else if l.Accept('<') || l.AcceptWord("splat") && l.Accept('(') { // all lanes are the same
		l.Type()
		index = l.Text()
	}
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(members) {
		b.Refuse(v, "type "+syntax.Brief(typ)+" has no member "+syntax.Brief(index))
	}
	return members[i]
}
