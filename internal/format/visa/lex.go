package visa

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
)

// A span is part of a line of the file.
type span struct {
	text         string
	line, offset int
}

// continued replaces the backslash that joins a line to the next. To everything
// but lines it is a space.
const continued = '\v'

// blankComments turns comments into spaces. It returns the offset of one that
// does not end, or -1.
func blankComments(text []byte) (unclosed int) {
	const (
		inCode = iota
		inString
		inEscape
		inLineComment
		inBlockComment
	)
	state := inCode
	for i, c := range text {
		next := byte(0)
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case c == '\n':
			if state != inBlockComment {
				state = inCode
			}
		case state == inBlockComment && c == '*' && next == '/':
			state, text[i], text[i+1] = inCode, ' ', ' '
		case state == inBlockComment || state == inLineComment:
			text[i] = ' '
		case state == inString && c == '\\':
			state = inEscape
		case state == inString && c == '"':
			state = inCode
		case state != inCode || c == '"':
			state = inString
		case c == '/' && next == '/':
			state, text[i] = inLineComment, ' '
		case c == '/' && next == '*':
			state, unclosed, text[i], text[i+1] = inBlockComment, i, ' ', ' '
		case c == '\\' && (next == '\n' || next == '\r'):
			text[i] = continued
		}
	}
	if state != inBlockComment {
		return -1
	}
	return unclosed
}

// lines yields the lines that are not blank, without the spaces around them.
func lines(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		rest := span{text, 1, 0}
		for {
			start := rest.from(0)
			start.line += strings.Count(text[rest.offset:start.offset], "\n")
			if start.text == "" {
				return
			}
			length, ends := 0, 0
			for line := range strings.Lines(start.text) {
				length += len(line)
				ends++
				if !strings.HasSuffix(strings.TrimRight(line, "\r\n"), string(continued)) {
					break
				}
			}
			if !yield(start.upTo(length)) {
				return
			}
			rest = span{start.text[length:], start.line + ends, start.offset + length}
		}
	}
}

// from drops the first n bytes of s, and the spaces after them.
func (s span) from(n int) span {
	rest := strings.TrimLeftFunc(s.text[n:], unicode.IsSpace)
	return span{rest, s.line, s.offset + len(s.text) - len(rest)}
}

// upTo keeps the first n bytes of s, without the spaces at their end.
func (s span) upTo(n int) span {
	return span{strings.TrimRightFunc(s.text[:n], unicode.IsSpace), s.line, s.offset}
}

// word splits s at its first space or byte of stops.
func (s span) word(stops string) (word string, rest span) {
	end := strings.IndexFunc(s.text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(stops, r) })
	if end < 0 {
		end = len(s.text)
	}
	return s.text[:end], s.from(end)
}

// closing returns the index of the parenthesis that closes the one at the start
// of text, or -1.
func closing(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// group splits off a leading "(…)", and returns what is inside.
func (f *file) group(s span) (inside, rest span, err error) {
	if !strings.HasPrefix(s.text, "(") {
		return s.upTo(0), s, nil
	}
	end := closing(s.text)
	if end < 0 {
		return s, s, f.errorAt(s, "this parenthesis is not closed")
	}
	return s.upTo(end).from(1), s.from(end + 1), nil
}

// unquote returns the value of a name, which may be a string with C's escapes.
// IGC refuses an escape that it does not know. Here it stays as it is, since older
// versions print the backslashes of a Windows path bare.
func unquote(name string) string {
	text, quoted := strings.CutPrefix(name, `"`)
	if !quoted {
		return name
	}
	var value []byte
	for text != "" && text[0] != '"' {
		c, length := text[0], 1
		if c == '\\' {
			c, length = escape(text)
		}
		value, text = append(value, c), text[length:]
	}
	return string(value)
}

// escape decodes the escape at the start of text.
func escape(text string) (c byte, length int) {
	const letters, values = `abefnrtv'"?\`, "\a\b\x1b\f\n\r\t\v'\"?\\"
	if len(text) > 1 {
		if i := strings.IndexByte(letters, text[1]); i >= 0 {
			return values[i], 2
		}
	}
	first, base := 1, 8
	if strings.HasPrefix(text, `\x`) {
		first, base = 2, 16
	}
	for end := min(len(text), len(`\377`)); end > first; end-- {
		if n, err := strconv.ParseUint(text[first:end], base, 16); err == nil {
			return byte(n), end
		}
	}
	return '\\', 1
}

func isLetter(c byte) bool   { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isNamePart(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

// names yields the names in text, which are neither numbers nor punctuation.
func names(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); {
			start := i
			i++
			if !isNamePart(text[start]) && text[start] != '%' {
				continue
			}
			for i < len(text) && isNamePart(text[i]) {
				i++
			}
			if !isDigit(text[start]) && text[start:i] != "%" && !yield(text[start:i]) {
				return
			}
		}
	}
}
