package dot

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gyre/gyre/internal/source"
)

// A kind is a class of token. Punctuation is its own character.
type kind byte

const (
	endOfFile kind = iota
	word           // a name or number without quotes, or a keyword
	quoted
	markup // <...>
	arrow
	undirected // --
)

// A span is a part of the text, by byte offsets.
type span struct{ start, end int32 }

type token struct {
	kind kind
	span
	line  int32
	value string // of a name, without quotes and with \" and joined lines decoded
}

func (t token) isName() bool { return t.kind == word || t.kind == quoted || t.kind == markup }

func (t token) is(keyword string) bool {
	return t.kind == word && len(t.value) == len(keyword) && strings.EqualFold(t.value, keyword)
}

// A lexer holds one token of lookahead. After an error it yields only endOfFile.
type lexer struct {
	name, text string
	at         int
	line       int32
	token      token
	lastEnd    int32 // of the token before
	tokens     quota
	err        *source.Error
}

// failAt records the first error.
func (l *lexer) failAt(offset int32, format string, args ...any) {
	if l.err == nil {
		l.err = source.ErrorAt(l.name, l.text, int(offset), fmt.Sprintf(format, args...))
	}
	l.at, l.token.kind = len(l.text), endOfFile
}

// next returns the current token and moves on.
func (l *lexer) next() token {
	current := l.token
	l.lastEnd = current.end
	l.spend(&l.tokens, 1, current.start)
	l.skipSpace()
	l.token = token{span: span{start: int32(l.at)}, line: l.line}
	if l.at < len(l.text) {
		l.scan()
	}
	l.token.end = int32(l.at)
	return current
}

func (l *lexer) accept(k kind) bool {
	found := l.token.kind == k
	if found {
		l.next()
	}
	return found
}

// skip moves on by n bytes that may hold line ends.
func (l *lexer) skip(n int) {
	l.line += int32(strings.Count(l.text[l.at:l.at+n], "\n"))
	l.at += n
}

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		switch rest := l.text[l.at:]; {
		case rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\r' || rest[0] == '\f':
			l.at++
		case rest[0] == '\n':
			l.at++
			l.line++
		case rest[0] == '#' || strings.HasPrefix(rest, "//"):
			n := strings.IndexAny(rest, "\r\n")
			if n < 0 {
				n = len(rest)
			}
			l.at += n
		case strings.HasPrefix(rest, "/*"):
			n := strings.Index(rest[2:], "*/")
			if n < 0 {
				l.failAt(int32(l.at), "this comment is never closed")
				return
			}
			l.skip(n + 4)
		default:
			n := wideSpace(rest)
			if n == 0 {
				return
			}
			l.at += n
		}
	}
}

// wideSpace returns the length of the non-ASCII space that starts text, or 0.
// Text pasted from a web page has them. Graphviz takes them for letters, so that
// two names which look alike would be different nodes.
func wideSpace(text string) int {
	if text[0] < utf8.RuneSelf {
		return 0
	}
	if r, n := utf8.DecodeRuneInString(text); unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' {
		return n
	}
	return 0
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 }

// isWordByte reports whether c may be part of a name or number without quotes.
func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' || c == '.' }

func (l *lexer) scan() {
	switch rest := l.text[l.at:]; {
	case strings.HasPrefix(rest, "->"):
		l.token.kind, l.at = arrow, l.at+2
	case strings.HasPrefix(rest, "--"):
		l.token.kind, l.at = undirected, l.at+2
	case isWordByte(rest[0]):
		l.scanWord(rest)
	case rest[0] == '"' || rest[0] == '<':
		l.scanString()
	case strings.IndexByte("{}[]=;,:", rest[0]) >= 0:
		l.token.kind, l.at = kind(rest[0]), l.at+1
	default:
		l.failAt(l.token.start, "unexpected %q; a name that holds it needs double quotes", rest[:1])
	}
}

// scanWord refuses such as 0x1f and bb.1, which Graphviz takes for two names.
func (l *lexer) scanWord(rest string) {
	n := 1
	for n < len(rest) && (isLetter(rest[n]) && wideSpace(rest[n:]) == 0 || isDigit(rest[n]) || rest[n] == '.' ||
		rest[n] == '-' && n+1 < len(rest) && rest[n+1] != '-' && rest[n+1] != '>') {
		n++
	}
	value := rest[:n]
	l.token.kind, l.token.value, l.at = word, value, l.at+n
	if isLetter(value[0]) && !strings.ContainsAny(value, ".-") {
		return
	}
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(value, "-"), ".")
	if digits := whole + fraction; digits == "" || strings.Trim(digits, "0123456789") != "" {
		l.failAt(l.token.start, "%.40s is neither a plain name nor a number; put it in double quotes", value)
	}
}

// scanString reads a string in quotes or angle brackets, or several joined by +.
// As in Graphviz, a joined string is plain text even if its parts are HTML-like.
func (l *lexer) scanString() {
	l.token.kind = quoted
	if l.text[l.at] == '<' {
		l.token.kind = markup
	}
	l.token.value = l.stringPart()
	if !l.acceptPlus() {
		return
	}
	l.token.kind = quoted
	var joined strings.Builder
	joined.WriteString(l.token.value)
	for more := true; more; more = l.acceptPlus() {
		l.spend(&l.tokens, 2, l.token.start)
		l.skipSpace()
		joined.WriteString(l.stringPart())
	}
	l.token.value = joined.String()
}

// acceptPlus moves past the next token if that is a +.
func (l *lexer) acceptPlus() bool {
	at, line := l.at, l.line
	l.skipSpace()
	if strings.HasPrefix(l.text[l.at:], "+") {
		l.at++
		return true
	}
	if l.err == nil {
		l.at, l.line = at, line
	}
	return false
}

func (l *lexer) stringPart() string {
	switch rest := l.text[l.at:]; {
	case strings.HasPrefix(rest, `"`):
		return l.quotedPart()
	case strings.HasPrefix(rest, "<"):
		return l.markupPart()
	}
	l.failAt(int32(l.at), "expected a string in double quotes after +")
	return ""
}

var unquoter = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, "\\\n", "", "\\\r\n", "", "\r\n", "\n")

func (l *lexer) quotedPart() string {
	rest, plain := l.text[l.at:], true
	for n := 1; n < len(rest); n++ {
		switch rest[n] {
		case '\\':
			n++
			plain = plain && n < len(rest) && rest[n] != '"' && rest[n] != '\n' && rest[n] != '\r'
		case '\r':
			plain = false
		case '"':
			l.skip(n + 1)
			if plain {
				return rest[1:n]
			}
			return unquoter.Replace(rest[1:n])
		}
	}
	l.failAt(int32(l.at), "this string is never closed")
	return ""
}

func (l *lexer) markupPart() string {
	rest, open := l.text[l.at:], 0
	for n := range len(rest) {
		switch rest[n] {
		case '<':
			open++
		case '>':
			open--
		}
		if open == 0 {
			l.skip(n + 1)
			return strings.ReplaceAll(rest[1:n], "\r\n", "\n")
		}
	}
	l.failAt(int32(l.at), "this < is never closed")
	return ""
}
