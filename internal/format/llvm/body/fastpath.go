package body

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Most instructions matter to a body only for what they define and use. In text
// as LLVM prints it, an instruction is a line, and each %name in it is a value
// or else a type. The fast path takes such lines without parsing them.
//
// A line is taken only if it and the next each start as nothing but an
// instruction can, and it has no string, comment or metadata operand. So it starts
// and ends where instructions do. It could still hold two: the scanner stops at a
// second that has a name or no value, and one with a value but no name takes a
// number, which leaves a gap before the next. After the function's last number no
// gap can show, so the lines there are checked one by one. A gap, a hidden
// instruction, a use that nothing defines or a value with the name of a type makes
// the parse unsure, and it is then done again without the fast path.

// A lineHead is the start of a line, up to the end of its opcode.
type lineHead struct {
	start, end int
	name       syntax.Span
	op         syntax.Opcode
	plain      bool // the fast path may take the line
}

// headAt reports whether an instruction is sure to start on the line at i.
func headAt(src string, i int) (h lineHead, ok bool) {
	for i < len(src) && src[i] == ' ' {
		i++
	}
	h.start = i
	named := i < len(src) && src[i] == '%'
	if named {
		i = syntax.WordEnd(src, i+1)
		if i == h.start+1 || !strings.HasPrefix(src[i:], " = ") {
			return h, false
		}
		h.name = syntax.Span{Start: int32(h.start), End: int32(i)}
		i += len(" = ")
	}
	if strings.HasPrefix(src[i:], "tail call ") {
		i += len("tail ")
	}
	h.end = syntax.WordEnd(src, i)
	word, rest := src[i:h.end], src[h.end:]
	h.op = syntax.OpcodeOf(word)
	switch {
	case !strings.HasPrefix(rest, " "):
		return h, named || strings.HasPrefix(rest, "#dbg_")
	case h.op == syntax.OpStore:
		h.plain = !named
	case h.op == syntax.OpCall:
		h.plain = word == "call" && (named || strings.HasPrefix(rest, " void @"))
	case h.op > syntax.OpPhi && h.op < syntax.OpLandingPad && h.op != syntax.OpFence:
		h.plain = named
	}
	return h, named || h.plain || h.op.IsTerminator()
}

// readPlainLines takes lines of block n from the parser's token on, and moves
// the parser past them.
func (b *Body) readPlainLines(n graph.Node) {
	src, limit, scan := b.Func.Text, int(b.Func.Offsets[n].Branch), syntax.LineScanner()
	head, _ := headAt(src, int(b.parser.Tok.Start))
	for head.plain {
		first := len(b.operands)
		end := scan.Find(src, head.end)
		for end < len(src) && src[end] == '%' {
			name := syntax.Span{Start: int32(end), End: int32(syntax.WordEnd(src, end+1))}
			b.operands = dense.Push(b.operands, Operand{Text: name.From(int32(head.start)), user: Value(len(b.instrs))})
			end = scan.Find(src, int(name.End))
		}
		rest, endsLine := strings.CutPrefix(strings.TrimPrefix(src[end:], "\r"), "\n")
		next, startsInstruction := headAt(src, len(src)-len(rest))
		if !endsLine || !startsInstruction || src[end-1] <= ' ' || end > limit {
			b.operands = b.operands[:first]
			break
		}
		var v Value
		if head.name != (syntax.Span{}) {
			v = b.define(head.name, int32(head.start))
		} else {
			v = b.newInstr(instr{})
		}
		in := &b.instrs[v]
		in.op, in.first, in.count = head.op, int32(first), int32(len(b.operands)-first)
		b.list(v, n, syntax.Span{Start: int32(head.start), End: int32(end)})
		head = next
	}
	if head.start != int(b.parser.Tok.Start) {
		b.parser.Seek(int32(head.start))
	}
}

// hidesInstruction reports whether the text of v holds more than one instruction.
func (b *Body) hidesInstruction(v Value) bool {
	p, span := &b.parser, b.instrs[v].span
	if op := b.instrs[v].op; op == syntax.OpPhi || op.IsTerminator() {
		return false // the fast path takes neither
	}
	p.Seek(span.Start)
	fault := syntax.Catch(p.Instruction)
	return fault == nil && p.PrevEnd < span.End
}
