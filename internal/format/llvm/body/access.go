package body

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Len returns a number above that of every value so far.
func (b *Body) Len() int { return len(b.instrs) }

// NumArguments returns the number of arguments, which are the values from 1 on.
func (b *Body) NumArguments() int { return len(b.params) }

// Param returns the type, attributes and name of the argument v.
func (b *Body) Param(v Value) string {
	param := b.params[v-1]
	return b.Func.Text[param.Start:param.End]
}

// Op returns the opcode of v.
func (b *Body) Op(v Value) syntax.Opcode { return b.parsed(v).op }

// Is reports whether v has any of the given states.
func (b *Body) Is(v Value, states State) bool { return b.instrs[v].state&states != 0 }

// IsConstant is a test of Op that never needs to parse.
func (b *Body) IsConstant(v Value) bool { return b.instrs[v].op == syntax.OpConstant }

// Text returns a constant, or an instruction from its name to its last
// attachment. It may hold comments, so it is for a lexer, not for a search.
func (b *Body) Text(v Value) string {
	b.parsed(v)
	return b.text(v)
}

func (b *Body) text(v Value) string {
	in := &b.instrs[v]
	if in.text != 0 {
		return b.texts[in.text]
	}
	return b.Func.Text[in.span.Start:in.span.End]
}

// Span returns where the input has the instruction v.
func (b *Body) Span(v Value) syntax.Span { return b.parsed(v).span }

// Start returns where the '{' of the function ends.
func (b *Body) Start() int32 { return b.start }

// Block returns the block that defines v, or graph.None for an argument or a constant.
func (b *Body) Block(v Value) graph.Node { return b.parsed(v).block }

// Instructions returns those that the input has in n. The last is its terminator.
func (b *Body) Instructions(n graph.Node) []Value {
	if b.IsNew(n) {
		return nil
	}
	b.read(n, allRead)
	return b.Parsed(n)
}

// Phis returns those that the input has in n.
func (b *Body) Phis(n graph.Node) []Value {
	if b.IsNew(n) {
		return nil
	}
	b.read(n, phisRead)
	if b.Failed() {
		return nil
	}
	phis := b.blocks[n].phis
	return b.Parsed(n)[:phis:phis]
}

// Parsed returns the first of the Instructions of n: those that have been parsed.
// No other can have been edited.
func (b *Body) Parsed(n graph.Node) []Value {
	if b.IsNew(n) || b.Failed() {
		return nil
	}
	block := &b.blocks[n]
	return slices.Clip(b.listed[block.first : block.first+block.count])
}

// IsParsed reports whether all of n, a block of the input, has been parsed.
func (b *Body) IsParsed(n graph.Node) bool { return b.blocks[n].depth == allRead }

// Terminator returns the last instruction of n, or None for a new block.
func (b *Body) Terminator(n graph.Node) Value {
	values := b.Instructions(n)
	if len(values) == 0 {
		return None
	}
	return values[len(values)-1]
}

// PeekTerminator returns the parts of the terminator that the input has in n,
// without parsing the rest of that block. They are valid until the next call of
// any method. The skim has read the same text, so there is no fault in it.
func (b *Body) PeekTerminator(n graph.Node) *syntax.Parser {
	p := &b.parser
	p.Src = b.Func.Text
	p.Seek(b.Func.Offsets[n].Branch)
	p.Instruction()
	return p
}

// Attachment returns the node that is attached to v under a name such as "!dbg", or "".
func (b *Body) Attachment(v Value, name string) string {
	if b.Op(v) != syntax.OpPhi {
		return b.Reparse(v).Attachment(name)
	}
	p := &b.parser
	p.Lexer = syntax.Lex(b.text(v)[b.phi(v).list.End:]) // its entries may be many
	p.ClearParts()
	p.Attachments()
	return p.Attachment(name)
}

// Callee returns the name of the function that v calls, without sigil or
// quotes. It is "" if v is no direct call.
func (b *Body) Callee(v Value) string {
	if op := b.Op(v); !op.IsCall() && op != syntax.OpDebug {
		return ""
	}
	return b.Reparse(v).Callee()
}
