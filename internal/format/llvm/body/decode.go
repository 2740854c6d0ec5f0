package body

import (
	"slices"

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
	Callee  string // of a direct call, without sigil or quotes
	attrs   string // a call's function attributes
}

// An Arg is an operand. For a local name, Value is the value that it has now.
// Otherwise Value is None, and Text is a constant.
type Arg struct {
	Type, Text string
	Value      Value
}

// Has reports whether flag is among the Flags.
func (d Decoded) Has(flag string) bool { return slices.Contains(d.Flags, flag) }

// Arg returns v as an operand, without a type.
func (b *Body) Arg(v Value) Arg {
	if b.IsConstant(v) {
		return Arg{Text: b.text(v)}
	}
	return Arg{Text: b.Spell(v), Value: v}
}

// Reparse returns the parts of instruction v. They are valid until the next call of any method.
func (b *Body) Reparse(v Value) *syntax.Parser { return b.Parse(v, b.Text(v)) }

// Parse is Reparse for another text of v. The fast path may have taken one that is
// not understood; that refuses the function, and gives an unknown instruction.
func (b *Body) Parse(v Value, text string) *syntax.Parser {
	p := &b.parser
	p.Lexer = syntax.Lex(text)
	if syntax.Catch(p.Instruction) != nil || p.Kind != syntax.EOF {
		b.Refuse(v, "this instruction is not understood")
		p.ClearParts()
	}
	return p
}

// Decode takes v apart. Comments are left out, and aliases of types are resolved.
// A phi has no Args; ask Incoming. An instruction that is not understood is
// unknown, but has one operand, like the call that it may have been taken for.
func (b *Body) Decode(v Value) Decoded {
	var p *syntax.Parser
	switch op := b.Op(v); op {
	case syntax.OpArgument, syntax.OpConstant:
		return Decoded{Op: op}
	case syntax.OpPhi:
		p = b.Parse(v, b.text(v)[:b.phi(v).list.Start]) // its entries may be many
	default:
		p = b.Reparse(v)
	}
	if p.Op == syntax.OpUnknown && b.Failed() {
		return Decoded{Args: []Arg{{Text: "poison"}}}
	}
	d := Decoded{Op: p.Op, Word: p.Slice(p.Word), Flags: syntax.Words(p.Slice(p.Flags)), Callee: p.Callee(), attrs: p.Slice(p.Attrs)}
	for _, s := range p.Types {
		d.Types = append(d.Types, b.tidyType(p.Slice(s)))
	}
	for _, s := range p.Indices {
		d.Indices = append(d.Indices, syntax.Tidy(p.Slice(s)))
	}
	if p.Op != syntax.OpPhi {
		d.Args = b.decodeArgs(p, b.Operands(v))
	}
	return d
}

func (b *Body) decodeArgs(p *syntax.Parser, operands []Operand) []Arg {
	args := make([]Arg, len(p.Args))
	for i, a := range p.Args {
		args[i] = Arg{Type: b.tidyType(p.Slice(a.Type)), Text: syntax.Tidy(p.Slice(a.Text))}
		for len(operands) > 0 && operands[0].Text.Start < a.Text.Start { // the name of a type
			operands = operands[1:]
		}
		if len(operands) == 0 || operands[0].Text != a.Text {
			continue
		}
		if used := operands[0].Value; b.IsConstant(used) {
			args[i].Text = b.text(used)
		} else {
			args[i].Value = used
		}
	}
	return args
}

func (b *Body) tidyType(typ string) string { return b.Func.Module.Unalias(syntax.Tidy(typ)) }
