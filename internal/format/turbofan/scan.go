package turbofan

import (
	"encoding/json"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

// A scanner reads JSON piece by piece. One phase of a few dozen is wanted, so
// it skips values far faster than encoding/json would decode them, and does not
// mind the bad escapes that V8 leaves in them. After its first error it stays
// at the end of the text.
type scanner struct {
	file string
	text string
	at   int
	err  error
	quotas

	counted, lines int // text[:counted] has that many line ends
}

func (s *scanner) failAt(at int, format string, args ...any) {
	if s.err == nil {
		s.err = source.ErrorAt(s.file, s.text, at, fmt.Sprintf(format, args...))
	}
	s.at = len(s.text)
}

func (s *scanner) expected(what string) {
	s.peek()
	if s.at == len(s.text) {
		s.failAt(s.at, "the trace is cut short; node must finish compiling the function before it exits")
	} else {
		s.failAt(s.at, "expected %s", what)
	}
}

// line returns the line of an offset. It is quick if offsets rise.
func (s *scanner) line(at int) int {
	if at < s.counted {
		s.counted, s.lines = 0, 0
	}
	s.lines += strings.Count(s.text[s.counted:at], "\n")
	s.counted = at
	return s.lines + 1
}

// peek moves to the next token and returns its first byte, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

func (s *scanner) accept(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.at++
	return true
}

// items yields the offset of each item between two brackets, and skips those
// that the caller does not read.
func (s *scanner) items(open, close byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !s.accept(open) {
			s.expected(strconv.QuoteRune(rune(open)))
		}
		for first := true; s.err == nil && !s.accept(close); first = false {
			if !first && !s.accept(',') {
				s.expected("',' or " + strconv.QuoteRune(rune(close)))
				return
			}
			s.peek()
			start := s.at
			if !yield(start) {
				return
			}
			if s.at == start {
				s.skip()
			}
		}
	}
}

func (s *scanner) array() iter.Seq[int] { return s.items('[', ']') }

// object yields each key, and skips the values that the caller does not read.
func (s *scanner) object() iter.Seq[string] {
	return func(yield func(string) bool) {
		for range s.items('{', '}') {
			key := s.string()
			if !s.accept(':') {
				s.expected("':'")
				return
			}
			s.peek()
			start := s.at
			if !yield(key) {
				return
			}
			if s.at == start {
				s.skip()
			}
		}
	}
}

// quoted returns the next string with its quotes.
func (s *scanner) quoted() string {
	if !s.accept('"') {
		s.expected("a string")
	}
	for start := s.at - 1; s.err == nil; {
		i := strings.IndexByte(s.text[s.at:], '"')
		if i < 0 {
			s.at = len(s.text)
			s.expected(`'"'`)
			break
		}
		s.at += i + 1
		// The quote is escaped if an odd number of backslashes stands before it.
		plain := s.at - 1
		for s.text[plain-1] == '\\' {
			plain--
		}
		if (s.at-1-plain)%2 == 0 {
			return s.text[start:s.at]
		}
	}
	return `""`
}

func (s *scanner) string() (text string) {
	quoted := s.quoted()
	if strings.IndexByte(quoted, '\\') < 0 || json.Unmarshal([]byte(quoted), &text) != nil {
		return quoted[1 : len(quoted)-1]
	}
	return text
}

// word returns the next number, true, false or null.
func (s *scanner) word() string {
	s.peek()
	start := s.at
	for ; s.at < len(s.text); s.at++ {
		if c := s.text[s.at]; (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z') && c != '-' && c != '+' && c != '.' {
			break
		}
	}
	if s.at == start {
		s.expected("a value")
		return ""
	}
	return s.text[start:s.at]
}

func (s *scanner) int() int {
	s.peek()
	start := s.at
	n, err := strconv.ParseInt(s.word(), 10, 32)
	if err != nil {
		s.failAt(start, "expected a 32-bit integer")
	}
	return int(n)
}

func (s *scanner) bool() bool {
	s.peek()
	start, word := s.at, s.word()
	if word != "true" && word != "false" {
		s.failAt(start, "expected true or false")
	}
	return word == "true"
}

// skip passes over a value, checking no more than that its brackets balance.
func (s *scanner) skip() {
	switch s.peek() {
	case '"':
		s.quoted()
		return
	case '[', '{':
	default:
		s.word()
		return
	}
	for depth := 0; s.at < len(s.text); {
		switch s.text[s.at] {
		case '"':
			s.quoted()
			continue
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		s.at++
		if depth == 0 {
			return
		}
	}
	s.expected("a closing bracket")
}
