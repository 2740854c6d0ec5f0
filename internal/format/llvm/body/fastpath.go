package body

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// glance reads the line at b.end as an instruction of block n, if it is a plain
// one. It returns the value and its name, or none.
func (b *Body) glance(n graph.Node) (v Value, name syntax.Span) {
	src := b.Func.Text
	start := int(b.End)
	for start < len(src) && src[start] == ' ' {
		start++
	}
	i := start
	if i < len(src) && src[i] == '%' {
		if i = syntax.WordEnd(src, i+1); i == start+1 || !strings.HasPrefix(src[i:], " = ") {
			return None, name
		}
		name, i = syntax.Span{Start: int32(start), End: int32(i)}, i+3
	}
	if strings.HasPrefix(src[i:], "tail call ") {
		i += len("tail ")
	}
	word := src[i:syntax.WordEnd(src, i)]
	op := syntax.OpcodeOf(word)
	switch i += len(word); {
	case op <= syntax.OpPhi || op >= syntax.OpLandingPad || op == syntax.OpFence || op == syntax.OpCall && word != "call":
		return None, name
	case name == (syntax.Span{}) && op != syntax.OpStore && (op != syntax.OpCall || !strings.HasPrefix(src[i:], " void @")):
		return None, name
	case name != (syntax.Span{}) && op == syntax.OpStore:
		return None, name
	}

	v, first, scan := Value(len(b.Instrs)), len(b.Operands), b.lines
	for i = scan.Find(src, i); i < len(src) && src[i] == '%'; i = scan.Find(src, i) {
		at := i
		i = syntax.WordEnd(src, i+1)
		b.Operands = append(b.Operands, Operand{Text: syntax.Span{Start: int32(at - start), End: int32(i - start)}, User: v})
	}
	rest := strings.TrimPrefix(src[i:], "\r")
	if !strings.HasPrefix(rest, "\n") || src[i-1] <= ' ' || op == syntax.OpCall && strings.Contains(src[start:i], "@llvm.dbg.") {
		b.Operands = b.Operands[:first]
		return None, name
	}
	b.End = int32(len(src) - len(rest) + 1)
	b.Instrs = append(b.Instrs, Instr{
		Text: src[start:i], Start: int32(start), End: b.End,
		First: int32(first), Count: int32(len(b.Operands) - first), Number: -1, Block: n, Op: op,
	})
	return v, name
}

// doubt ends a parse by glancing.
func (b *Body) doubt(v Value) {
	if b.glancing {
		b.Refuse(v, "this needs a closer look")
	}
}
