package llvm

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A kind is a class of tokens. Punctuation is its own byte.
type kind byte

const (
	tEnd    kind = iota
	tWord        // a keyword, a type or a number
	tLabel       // a word or a string with its colon
	tLocal       // %name
	tGlobal      // @name
	tMeta        // !name, !0 or a lone !
	tHash        // #0 or #dbg_value
	tString
)

// A span is a range of the text being read.
type span struct{ start, end int32 }

// A fault is a syntax error. The parser panics with one, and catch recovers it.
type fault struct {
	at      int32
	message string
	short   bool // the text ended too soon, so more of it may mend the fault
}

// catch runs parse and returns its fault, if any.
func catch(parse func()) (f *fault) {
	defer func() {
		if r := recover(); r != nil {
			var ok bool
			if f, ok = r.(*fault); !ok {
				panic(r)
			}
		}
	}()
	parse()
	return nil
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(byte(c)) || strings.IndexByte(`-+$._\`, byte(c)) >= 0
	}
	return table
}()

// isStray reports whether c belongs only in a string or a comment.
func isStray(c byte) bool { return c > '~' || c < ' ' && c != '\t' && c != '\n' && c != '\r' }

func isDigit(c byte) bool { return c-'0' <= 9 }

// A lexer reads one token ahead.
type lexer struct {
	src     string
	kind    kind
	tok     span
	prevEnd int32 // where the token before ends
}

func lex(src string) lexer {
	l := lexer{src: src}
	l.next()
	return l
}

// seek reads the first token at or after pos.
func (l *lexer) seek(pos int32) {
	l.tok.end = pos
	l.next()
}

func (l *lexer) next() {
	src, i := l.src, int(l.tok.end)
	l.prevEnd = l.tok.end
	for ; uint(i) < uint(len(src)); i++ {
		c := src[i]
		if c == ' ' {
			continue
		}
		start, k := i, kind(c)
		switch i++; {
		case isWordByte[c]:
			i, k = wordEnd(src, i), tWord
			if i < len(src) && src[i] == ':' {
				i, k = i+1, tLabel
			}
		case c == ',':
		case c == '%' || c == '@':
			if k = tLocal; c == '@' {
				k = tGlobal
			}
			if i < len(src) && src[i] == '"' {
				i = stringEnd(src, i)
			} else {
				i = wordEnd(src, i)
			}
		case c == '\n' || c == '\t' || c == '\r':
			i--
			continue
		case c == '!':
			i, k = wordEnd(src, i), tMeta
		case c == '#':
			i, k = wordEnd(src, i), tHash
		case c == ';' || c == '/' && i < len(src) && src[i] == '*':
			i = commentEnd(src, start) - 1
			continue
		case c == '"':
			i, k = stringEnd(src, start), tString
			if i < len(src) && src[i] == ':' {
				i, k = i+1, tLabel
			}
		case isStray(c):
			failStray(src, start)
		}
		l.kind, l.tok = k, span{int32(start), int32(i)}
		return
	}
	l.kind, l.tok = tEnd, span{int32(len(src)), int32(len(src))}
}

func wordEnd(src string, i int) int {
	for uint(i) < uint(len(src)) && isWordByte[src[i]] {
		i++
	}
	return i
}

// stringEnd returns the end of the string that starts at i. A string has no
// escaped quotes, and may span lines.
func stringEnd(src string, i int) int {
	n := strings.IndexByte(src[i+1:], '"')
	if n < 0 {
		panic(&fault{int32(i), "this string has no closing quote", true})
	}
	return i + n + 2
}

// commentEnd returns the end of the comment that starts at i, or i+1 if none does.
func commentEnd(src string, i int) int {
	switch {
	case src[i] == ';':
		line := src[i:]
		if n := strings.IndexByte(line, '\n'); n >= 0 {
			line = line[:n]
		}
		if n := strings.IndexByte(line, '\r'); n >= 0 {
			line = line[:n]
		}
		return i + len(line)
	case strings.HasPrefix(src[i:], "/*"):
		n := strings.Index(src[i+2:], "*/")
		if n < 0 {
			panic(&fault{int32(i), "this comment has no closing */", true})
		}
		return i + n + 4
	}
	return i + 1
}

func (l *lexer) text() string           { return l.src[l.tok.start:l.tok.end] }
func (l *lexer) slice(s span) string    { return l.src[s.start:s.end] }
func (l *lexer) since(start int32) span { return span{start, l.prevEnd} }
func (l *lexer) is(word string) bool    { return l.kind == tWord && l.text() == word }

// peek returns the kind of the token after this one. A label may pass for a word.
func (l *lexer) peek() kind {
	if rest := l.src[l.tok.end:]; len(rest) > 1 && rest[0] == ' ' {
		if isWordByte[rest[1]] {
			return tWord
		} else if rest[1] == '!' {
			return tMeta
		}
	}
	ahead := *l
	ahead.next()
	return ahead.kind
}

// startsLine reports whether this token is the first on its line.
func (l *lexer) startsLine() bool { return strings.ContainsAny(l.src[l.prevEnd:l.tok.start], "\r\n") }

func (l *lexer) accept(k kind) bool {
	if l.kind != k {
		return false
	}
	l.next()
	return true
}

func (l *lexer) acceptWord(word string) bool { return l.is(word) && l.accept(tWord) }

func (l *lexer) expect(k kind) {
	if !l.accept(k) {
		l.unexpected(fmt.Sprintf("'%c'", k))
	}
}

func (l *lexer) expectWord(word string) {
	if !l.acceptWord(word) {
		l.unexpected("'" + word + "'")
	}
}

func (l *lexer) unexpected(want string) {
	if l.kind == tEnd {
		panic(&fault{l.prevEnd, "expected " + want + ", but the file ends here; it seems to be cut short", true})
	}
	failAt(l.tok.start, "expected "+want+", found '"+brief(l.text())+"'")
}

func failStray(src string, i int) {
	r, _ := utf8.DecodeRuneInString(src[i:])
	failAt(int32(i), fmt.Sprintf("unexpected character %U, which IR allows only in quotes and comments", r))
}

func failAt(at int32, message string) { panic(&fault{at: at, message: message}) }

// brief shortens text for a message.
func brief(text string) string {
	if len(text) > 60 {
		return text[:60] + "…"
	}
	return text
}

func (l *lexer) opensGroup() bool {
	return l.kind == '(' || l.kind == '[' || l.kind == '{' || l.kind == '<'
}

// skip passes over one token, or a whole bracketed group if it opens one.
func (l *lexer) skip() {
	for depth := 0; ; {
		switch l.kind {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			if depth--; depth < 0 {
				l.unexpected("more of the instruction")
			}
		case tEnd:
			l.unexpected("more")
		}
		if l.next(); depth == 0 {
			return
		}
	}
}
