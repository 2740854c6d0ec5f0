package module

import (
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// plainBlocks is the skim's inner loop. From the current token on, it reads the
// blocks that have a plain label, end in a plain br or unreachable, and are followed
// by another label, as most do. It leaves the parser at the first other block.
//
// Here calls and checks of bounds would cost more than the work, so it keeps a
// margin to the end of the text, and compares with constants in place.
func (s *skimmer) plainBlocks() {
	const margin = 64
	s.cursor.MoveTo(int(s.Tok.Start))
	src, start, lines := s.Src, s.cursor.Pos, s.cursor.Lines
	value, colon := name(src, start)
	for colon != failed && src[start] != '0' && len(src)-colon > margin && src[colon] == ':' {
		from := skipPadding(src, start, colon+1)
		if src[from:from+len(syntax.PredsComment)] == syntax.PredsComment {
			from += len(syntax.PredsComment) // where the vectors would take "reds" for "ret"
		} else if src[from] == ';' {
			from++
		}
		at, passed := s.inBody.FindPart(src, from)
		if passed == 0 { // it may be in the comment
			break
		}

		edges, op, next := len(s.succs), syntax.OpUnknown, failed
		switch {
		case len(src)-at <= margin:
		case src[at-1:at+3] == " br ":
			op, next = syntax.OpBr, s.plainBranch(at+len("br"))
		case src[at-1:][:len(" unreachable")] == " unreachable":
			op, next = syntax.OpUnreachable, at+len("unreachable")
		}
		if op == syntax.OpUnknown {
			s.ahead = syntax.Cursor{Src: src, Pos: at, Lines: lines + passed}
			break
		}
		var loop, dbg Reference
		if uint(next) < uint(len(src)) && src[next] == ',' {
			next, loop, dbg = plainAttachments(src, next)
		}
		next, blank := lineEnds(src, next)
		nextValue, nextColon := name(src, next)
		if uint(nextColon) >= uint(len(src)) || src[nextColon] != ':' {
			s.succs = s.succs[:edges]
			break
		}

		if !s.labels.define(value) {
			s.failDefinedTwice(syntax.Symbol{Number: value}, int32(start)-s.origin)
		}
		s.names = append(append(s.names, '%'), src[start:colon]...)
		s.blocks = append(s.blocks, Block{})
		b := &s.blocks[len(s.blocks)-1]
		b.Start, b.Branch, b.Line = int32(start)-s.origin, int32(at)-s.origin, int32(lines)-s.function.StartLine
		b.nameEnd, b.succEnd = int32(len(s.names)-s.base.names), int32(len(s.succs)-s.base.succs)
		b.Loop, b.Dbg, b.Terminator, b.Numbered = loop, dbg, op, value >= 0
		start, lines, value, colon = next, lines+passed+blank, nextValue, nextColon
	}
	if start != s.cursor.Pos {
		s.cursor.Pos, s.cursor.Lines = start, lines
		s.Kind, s.Tok = syntax.Label, syntax.Span{Start: int32(start), End: int32(colon + 1)}
	}
}

// plainBranch reads a br from the end of its opcode, and adds its successors.
func (s *skimmer) plainBranch(pos int) int {
	const condition, label, another = " i1 %", " label %", ", label %"
	src := s.Src
	if len(src)-pos < len(label) {
		return failed
	}
	if src[pos:pos+len(label)] == label {
		value, end := name(src, pos+len(label))
		s.succs = append(s.succs, s.labels.use(value, pos+len(label)-1))
		return end
	}
	if src[pos:pos+len(condition)] != condition {
		return failed
	}
	_, pos = name(src, pos+len(condition))
	for range 2 {
		if pos < 0 || len(src)-pos < len(another) || src[pos:pos+len(another)] != another {
			return failed
		}
		value, end := name(src, pos+len(another))
		s.succs = append(s.succs, s.labels.use(value, pos+len(another)-1))
		pos = end
	}
	return pos
}

// lineEnds reads one or more ends of lines, and counts them.
func lineEnds(src string, pos int) (end, lines int) {
	for end = pos; uint(end) < uint(len(src)); end++ {
		if src[end] == '\n' {
			lines++
		} else if src[end] != '\r' {
			break
		}
	}
	if end == pos {
		return failed, 0
	}
	return end, lines
}
