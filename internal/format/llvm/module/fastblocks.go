package module

import (
	"encoding/binary"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// margin is how much text the code here may look at from a place on.
const margin = 64

// plainBlocks is the skim's inner loop. From the current token on, it reads the
// blocks that have a plain label, end in a plain br or unreachable, and are followed
// by another label, as most do. It leaves the parser at the first other block.
//
// Here calls and checks of bounds would cost more than the work, so it keeps a
// margin to the end of the text, and compares with constants in place.
func (s *skimmer) plainBlocks() {
	s.cursor.MoveTo(int(s.Tok.Start))
	src, start, lines := s.Src, s.cursor.Pos, s.cursor.Lines
	value, colon := name(src, start)
	if after(src, colon, ":") == failed {
		return
	}
	for len(src)-colon > margin && src[start] != '0' {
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
		next, blank, nextValue, nextColon := nextLabel(src, next)
		if nextColon == failed {
			s.succs = s.succs[:edges]
			break
		}

		if !s.labels.define(value) {
			s.failDefinedTwice(syntax.Symbol{Number: value}, int32(start)-s.origin)
		}
		s.names = append(s.names, '%')
		if end := len(s.names) + colon - start; colon-start <= 8 { // one store, in place of a call
			s.names = binary.LittleEndian.AppendUint64(s.names, uint64(octetAt(src, start)))[:end]
		} else {
			s.names = append(s.names, src[start:colon]...)
		}
		s.offsets = append(s.offsets, Offsets{Start: int32(start) - s.origin, Branch: int32(at) - s.origin})
		s.blocks = append(s.blocks, Block{})
		b := &s.blocks[len(s.blocks)-1]
		b.Line, b.Terminator, b.Numbered = int32(lines)-s.function.StartLine, op, value >= 0
		b.nameEnd, b.succEnd = int32(len(s.names))-s.base.names, int32(len(s.succs))-s.base.succs
		if loop != 0 || dbg != 0 { // spares most blocks the call
			s.attach(loop, dbg)
		}
		start, lines, value, colon = next, lines+passed+blank, nextValue, nextColon
	}
	if start != s.cursor.Pos {
		s.cursor.Pos, s.cursor.Lines = start, lines
		s.Kind, s.Tok = syntax.Label, syntax.Span{Start: int32(start), End: int32(colon + 1)}
	}
}

// nextLabel reads from the end of a terminator to the colon of a plain label. It
// returns where that starts, the lines before it, and its value as name does.
func nextLabel(src string, pos int) (start, lines int, value int64, colon int) {
	if pos >= 0 && len(src)-pos > margin && src[pos:pos+2] == "\n\n" {
		start = pos + 2
		text := octetAt(src, start)
		if n := text.digits(); n > 0 && src[start+n] == ':' {
			return start, 2, text.value(n), start + n
		}
	}
	start, lines = lineEnds(src, pos)
	value, colon = name(src, start)
	if after(src, colon, ":") == failed {
		colon = failed
	}
	return start, lines, value, colon
}

// These are the fixed parts of a br.
const (
	condition    = " i1 %"
	label        = " label %"
	anotherLabel = ", label %"
)

// plainBranch reads a br from the end of its opcode, and adds its successors. It
// may stop within the last label, so the caller must check what follows.
func (s *skimmer) plainBranch(pos int) int {
	if len(s.Src)-pos < margin {
		return s.namedBranch(pos)
	}
	text := s.Src[pos:][:margin]
	if text[:len(label)] == label {
		to := octetAt(text, len(label))
		n := to.digits()
		if n == 0 {
			return s.namedBranch(pos)
		}
		s.succs = append(s.succs, s.labels.use(to.value(n), pos+len(label)-1))
		return pos + len(label) + n
	}

	conditionDigits := octetAt(text, len(condition)).digits()
	firstAt := len(condition) + conditionDigits + len(anotherLabel)
	first := octetAt(text, firstAt)
	firstDigits := first.digits()
	secondAt := firstAt + firstDigits + len(anotherLabel)
	second := octetAt(text, secondAt)
	secondDigits := second.digits()
	if conditionDigits == 0 || firstDigits == 0 || secondDigits == 0 || text[:len(condition)] != condition ||
		text[firstAt-len(anotherLabel):][:len(anotherLabel)] != anotherLabel ||
		text[secondAt-len(anotherLabel):][:len(anotherLabel)] != anotherLabel {
		return s.namedBranch(pos)
	}
	s.succs = append(s.succs,
		s.labels.use(first.value(firstDigits), pos+firstAt-1),
		s.labels.use(second.value(secondDigits), pos+secondAt-1))
	return pos + secondAt + secondDigits
}

// namedBranch is plainBranch where not all operands are short numbers.
func (s *skimmer) namedBranch(pos int) int {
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
		if pos < 0 || len(src)-pos < len(anotherLabel) || src[pos:pos+len(anotherLabel)] != anotherLabel {
			return failed
		}
		value, end := name(src, pos+len(anotherLabel))
		s.succs = append(s.succs, s.labels.use(value, pos+len(anotherLabel)-1))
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
