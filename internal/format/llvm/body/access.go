package body

import (
	"iter"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Len returns a number above that of every value.
func (b *Body) Len() int { return len(b.Instrs) }

// Op returns the opcode of v.
func (b *Body) Op(v Value) syntax.Opcode { return b.Instrs[v].Op }

// Text returns a constant, or an instruction from its name to its last
// attachment. It may hold comments, so it is for a lexer, not for a search.
func (b *Body) Text(v Value) string { return b.Instrs[v].Text }

// Block returns the block that defines v, or graph.None for an argument or a constant.
func (b *Body) Block(v Value) graph.Node { return b.Instrs[v].Block }

// Instructions returns those that the text has in n. The last is its terminator.
func (b *Body) Instructions(n graph.Node) []Value { return b.Blocks[n].Values }

// Users yields the instruction of each use of v.
func (b *Body) Users(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for i := b.Instrs[v].Uses; i != 0 && yield(b.Operands[i].User); {
			i = b.Operands[i].Next
		}
	}
}

// Attachment returns the node that is attached to v under a name such as "!dbg", or "".
func (b *Body) Attachment(v Value, name string) string { return b.Reparse(v).Attachment(name) }

// Callee returns the name of the function that v calls, without sigil or
// quotes. It is "" if v is no direct call.
func (b *Body) Callee(v Value) string {
	switch b.Op(v) {
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr, syntax.OpDebug:
		return b.Reparse(v).Callee()
	}
	return ""
}

// IsLifetimeMarker reports whether v calls llvm.lifetime.start or llvm.lifetime.end.
func (b *Body) IsLifetimeMarker(v Value) bool {
	return strings.HasPrefix(b.Callee(v), "llvm.lifetime.")
}
