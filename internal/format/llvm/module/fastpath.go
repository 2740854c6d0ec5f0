package module

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/scan"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// These read the commonest headers and terminators exactly as LLVM prints them,
// by comparing bytes in place of lexing. Given any other text they report false,
// having changed nothing that matters, and the parser reads it.
//
// The helpers take an offset and return the one after what they have read, or
// failed, which they also pass on. So a sequence needs one test, at its end.

const failed = -1

// after reads the given text.
func after(src string, pos int, text string) int {
	if uint(pos) < uint(len(src)) && strings.HasPrefix(src[pos:], text) {
		return pos + len(text)
	}
	return failed
}

// name reads what follows a sigil: a number of up to nine digits, or a name without
// quotes, for which it gives -1.
func name(src string, pos int) (value int64, end int) {
	for end = pos; uint(end) < uint(len(src)); end++ {
		c := src[end]
		switch {
		case syntax.IsDigit(c):
			value = 10*value + int64(c-'0')
		case !syntax.IsWordByte(c) && uint(end-pos-1) < 9:
			return value, end
		case syntax.IsWordByte(c) && end == pos:
			return -1, syntax.WordEnd(src, end)
		default:
			return -1, failed
		}
	}
	return -1, failed
}

// number is name for digits only.
func number(src string, pos int) (value int64, end int) {
	value, end = name(src, pos)
	if value < 0 {
		return -1, failed
	}
	return value, end
}

// operand reads an integer or a pointer with its type: "i32 -1" or "ptr %p".
func operand(src string, pos int) int {
	_, end := number(src, after(src, pos, "i"))
	pos = after(src, max(end, after(src, pos, "ptr")), " ")
	if local := after(src, pos, "%"); local != failed {
		_, end = name(src, local)
	} else {
		_, end = number(src, max(pos, after(src, pos, "-")))
	}
	return end
}

// target reads " label %name", and adds a successor.
func (s *skimmer) target(pos int) int {
	pos = after(s.Src, pos, " label %")
	value, end := name(s.Src, pos)
	s.succs = append(s.succs, s.labels.use(value, pos-1))
	return end
}

// plainTerminator reads the terminator of the last block, whose opcode ends at pos. It leaves
// the parser and the cursor at the label or the brace that follows.
func (s *skimmer) plainTerminator(op syntax.Opcode, pos int) bool {
	src, edges, lines := s.Src, len(s.succs), 0
	switch op {
	case syntax.OpBr:
		pos = s.plainBranch(pos)
	case syntax.OpSwitch:
		pos, lines = s.plainSwitch(pos)
	case syntax.OpRet:
		pos = max(after(src, pos, " void"), operand(src, after(src, pos, " ")))
	case syntax.OpUnreachable:
	default:
		return false
	}
	var loop, dbg Reference
	if after(src, pos, ",") != failed {
		pos, loop, dbg = plainAttachments(src, pos)
	}

	// What follows shows that the instruction has ended.
	start, blank := lineEnds(src, pos)
	kind, end := syntax.Kind('}'), after(src, start, "}")
	if end == failed {
		_, end = name(src, start)
		kind, end = syntax.Label, after(src, end, ":")
	}
	if end == failed {
		s.succs = s.succs[:edges]
		return false
	}
	s.attach(loop, dbg)
	s.Kind, s.Tok, s.PrevEnd = kind, syntax.Span{Start: int32(start), End: int32(end)}, int32(pos)
	s.cursor.Pos = start
	s.cursor.Lines += lines + blank
	return true
}

// plainSwitch reads a switch from the end of its opcode, and counts its lines.
func (s *skimmer) plainSwitch(pos int) (end, lines int) {
	src := s.Src
	pos = operand(src, after(src, pos, " "))
	pos = after(src, s.target(after(src, pos, ",")), " [")
	for pos != failed {
		pos = max(pos, after(src, pos, "\r"))
		lines++
		if end := after(src, pos, "\n  ]"); end != failed {
			return end, lines
		}
		pos = operand(src, after(src, pos, "\n    "))
		pos = s.target(after(src, pos, ","))
	}
	return failed, 0
}

// plainAttachments reads any number of ", !name !0". As in the parser, the first
// of a name counts.
func plainAttachments(src string, pos int) (end int, loop, dbg Reference) {
	for {
		start := after(src, pos, ", !")
		if start == failed {
			return pos, loop, dbg
		}
		_, end = name(src, start)
		var id int64
		id, pos = number(src, after(src, end, " !"))
		switch {
		case pos == failed:
			return failed, 0, 0
		case src[start:end] == "dbg" && dbg == 0:
			dbg = Reference(id + 1)
		case src[start:end] == "llvm.loop" && loop == 0:
			loop = Reference(id + 1)
		}
	}
}

// headerStops finds all but the bytes that a header may hold before its name and
// between its parentheses, if those are to be found without the lexer. So it stops at
// whatever could start a string, a comment, a label or any kind of bracket.
var headerStops = sync.OnceValue(func() *scan.Matcher {
	return scan.New(func(c byte) bool { return !syntax.IsWordByte(c) && strings.IndexByte(" ,%*", c) < 0 })
})

// passGroups returns the first of the headerStops from pos on that is in no parentheses.
func passGroups(src string, pos int) int {
	if pos == failed {
		return failed
	}
	stops := headerStops()
	for depth := 0; ; pos++ {
		pos, _ = stops.Find(src, pos)
		switch {
		case pos == len(src):
			return failed
		case src[pos] == '(':
			depth++
		case depth == 0:
			return pos
		case src[pos] == ')':
			depth--
		default:
			return failed
		}
	}
}

// plainSignature is signature without a look at each parameter. If the last has
// a number, that is the one before the entry block's.
func (s *skimmer) plainSignature() (function syntax.Span, ok bool) {
	src := s.Src
	sigil := passGroups(src, int(s.origin))
	_, open := name(src, after(src, sigil, "@"))
	closing := passGroups(src, after(src, open, "("))
	if after(src, closing, ")") == failed {
		return function, false
	}
	last := syntax.WordStart(src, closing)
	value, _ := number(src, last)
	switch before := src[:last]; {
	case closing == open+1:
		s.number = 0
	case value >= 0 && strings.HasSuffix(before, " %") && followsType(before[:last-2]):
		s.number = value + 1
	default:
		s.number = uncounted
	}
	if body := plainSignatureEnd(src, closing+1); body != failed {
		s.Seek(int32(body))
	} else {
		s.Seek(int32(closing + 1))
		s.SignatureEnd()
	}
	return syntax.Span{Start: int32(sigil), End: int32(open)}, true
}

// plainSignatureEnd reads from the end of the parameters to the start of the body.
func plainSignatureEnd(src string, pos int) int {
	pos = max(pos, after(src, pos, " local_unnamed_addr"), after(src, pos, " unnamed_addr"))
	_, end := number(src, after(src, pos, " #"))
	return after(src, max(pos, end), " {")
}

// followsType reports whether a name after text would be a parameter's. In
// "(i32, %0)" it is the type of one that has no name.
func followsType(text string) bool {
	c := text[len(text)-1]
	return syntax.IsWordByte(c) || c == ')' || c == '*'
}
