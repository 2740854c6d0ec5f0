// Package syntax knows how LLVM IR is spelled: its tokens, its names, and where
// the parts of one instruction are. It knows nothing of what a name refers to.
package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Kind is a class of tokens. Punctuation is its own byte.
type Kind byte

const (
	EOF    Kind = iota
	Word        // a keyword, a type or a number
	Label       // a word or a string with its colon
	Local       // %name
	Global      // @name
	Meta        // !name, !0 or a lone !
	Hash        // #0 or #dbg_value
	String
)

// A Span is a range of the text being read.
type Span struct{ Start, End int32 }

// From returns s as it is counted from origin.
func (s Span) From(origin int32) Span { return Span{s.Start - origin, s.End - origin} }

// A Fault is a syntax error. The parser panics with one, and Catch recovers it.
// That must be before it leaves the reader.
type Fault struct {
	At      int32
	Message string
	Short   bool // the text ended too soon, so more of it may fix the fault
}

// Catch runs parse and returns its fault, if any.
func Catch(parse func()) (f *Fault) {
	defer func() {
		if r := recover(); r != nil {
			fault, ok := r.(*Fault)
			if !ok {
				panic(r)
			}
			f = fault
		}
	}()
	parse()
	return nil
}

var isWordByte = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || IsDigit(byte(c)) || strings.IndexByte(`-+$._\`, byte(c)) >= 0
	}
	return table
}()

// isStray reports whether c belongs only in a string or a comment.
func isStray(c byte) bool { return c > '~' || c < ' ' && c != '\t' && c != '\n' && c != '\r' }

// IsDigit reports whether c is a decimal digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// A Lexer reads one token ahead.
type Lexer struct {
	Src     string
	Kind    Kind
	Tok     Span
	PrevEnd int32 // where the token before ends
}

// Lex returns a lexer at the first token of src.
func Lex(src string) Lexer {
	l := Lexer{Src: src}
	l.Next()
	return l
}

// Seek reads the first token at or after pos.
func (l *Lexer) Seek(pos int32) {
	l.Tok.End = pos
	l.Next()
}

// Next reads the token after this one.
func (l *Lexer) Next() {
	src, i := l.Src, int(l.Tok.End)
	l.PrevEnd = l.Tok.End
	if l.Kind == Label {
		i = skipPadding(src, i)
	}
	for ; uint(i) < uint(len(src)); i++ {
		c := src[i]
		if c == ' ' {
			continue
		}
		start, k := i, Kind(c)
		i++
		switch {
		case isWordByte[c]:
			i, k = wordToken(src, start)
		case c == ',':
		case c == '%' || c == '@':
			k = Local
			if c == '@' {
				k = Global
			}
			if i < len(src) && src[i] == '"' {
				i = StringEnd(src, i)
			} else {
				i = nameEnd(src, i)
			}
		case c == '\n' || c == '\t' || c == '\r':
			i--
			continue
		case c == '!':
			i, k = nameEnd(src, i), Meta
		case c == '#':
			i, k = nameEnd(src, i), Hash
		case c == ';' || c == '/' && i < len(src) && src[i] == '*':
			i = CommentEnd(src, start) - 1
			continue
		case c == '"':
			i, k = StringEnd(src, start), String
			if i < len(src) && src[i] == ':' {
				i, k = i+1, Label
			}
		case isStray(c):
			failStray(src, start)
		}
		l.Kind, l.Tok = k, Span{int32(start), int32(i)}
		return
	}
	l.Kind, l.Tok = EOF, Span{int32(len(src)), int32(len(src))}
}

// skipPadding passes over most of the long run of spaces that LLVM prints after a label.
func skipPadding(src string, i int) int {
	for len(src)-i >= 8 && src[i:i+8] == "        " {
		i += 8
	}
	return i
}

// WordEnd returns the end of the run of word bytes that starts at i.
func WordEnd(src string, i int) int {
	for uint(i) < uint(len(src)) && isWordByte[src[i]] {
		i++
	}
	return i
}

// StringEnd returns the end of the string that starts at i. A string has no
// escaped quotes, and may span lines.
func StringEnd(src string, i int) int {
	n := strings.IndexByte(src[i+1:], '"')
	if n < 0 {
		panic(&Fault{int32(i), "this string has no closing quote", true})
	}
	return i + n + 2
}

// CommentEnd returns the end of the comment that starts at i, or i+1 if none does.
func CommentEnd(src string, i int) int {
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
			panic(&Fault{int32(i), "this comment has no closing */", true})
		}
		return i + n + 4
	}
	return i + 1
}

func (l *Lexer) Text() string           { return l.Src[l.Tok.Start:l.Tok.End] }
func (l *Lexer) Slice(s Span) string    { return l.Src[s.Start:s.End] }
func (l *Lexer) Since(start int32) Span { return Span{start, l.PrevEnd} }
func (l *Lexer) Is(word string) bool    { return l.Kind == Word && l.Text() == word }

// Peek returns the kind of the token after this one. A label may pass for a word.
func (l *Lexer) Peek() Kind {
	if rest := l.Src[l.Tok.End:]; len(rest) > 1 && rest[0] == ' ' {
		if isWordByte[rest[1]] {
			return Word
		} else if rest[1] == '!' {
			return Meta
		}
	}
	ahead := *l
	ahead.Next()
	return ahead.Kind
}

// startsLine reports whether this token is the first on its line.
func (l *Lexer) startsLine() bool { return strings.ContainsAny(l.Src[l.PrevEnd:l.Tok.Start], "\r\n") }

// Accept passes over this token if it is of kind k, and reports whether it was.
func (l *Lexer) Accept(k Kind) bool {
	if l.Kind != k {
		return false
	}
	l.Next()
	return true
}

// AcceptWord is Accept for one word.
func (l *Lexer) AcceptWord(word string) bool { return l.Is(word) && l.Accept(Word) }

// Expect is Accept, but any other token is a fault.
func (l *Lexer) Expect(k Kind) {
	if !l.Accept(k) {
		l.Unexpected(fmt.Sprintf("'%c'", k))
	}
}

// ExpectWord is Expect for one word.
func (l *Lexer) ExpectWord(word string) {
	if !l.AcceptWord(word) {
		l.Unexpected("'" + word + "'")
	}
}

// Unexpected fails because this token is not the one wanted.
func (l *Lexer) Unexpected(want string) {
	if l.Kind == EOF {
		panic(&Fault{l.PrevEnd, "expected " + want + ", but the file ends here; it seems to be cut short", true})
	}
	FailAt(l.Tok.Start, "expected "+want+", found '"+Brief(l.Text())+"'")
}

func failStray(src string, i int) {
	r, _ := utf8.DecodeRuneInString(src[i:])
	FailAt(int32(i), fmt.Sprintf("unexpected character %U, which IR allows only in quotes and comments", r))
}

// FailAt abandons the parse with a fault, which Catch returns.
func FailAt(at int32, message string) { panic(&Fault{At: at, Message: message}) }

// Brief shortens text for a message.
func Brief(text string) string {
	if len(text) > 60 {
		return text[:60] + "…"
	}
	return text
}

func (l *Lexer) opensGroup() bool {
	return l.Kind == '(' || l.Kind == '[' || l.Kind == '{' || l.Kind == '<'
}

// Skip passes over one token, or a whole bracketed group if it opens one.
func (l *Lexer) Skip() {
	for depth := 0; ; {
		switch l.Kind {
		case '(', '[', '{', '<':
			depth++
		case ')', ']', '}', '>':
			depth--
			if depth < 0 {
				l.Unexpected("more of the instruction")
			}
		case EOF:
			l.Unexpected("more")
		}
		l.Next()
		if depth == 0 {
			return
		}
	}
}

// LineEnd returns the end of the line at pos if it holds no more code, else pos.
func LineEnd(src string, pos int32) int32 {
	for i := skipPadding(src, int(pos)); i < len(src); i++ {
		switch src[i] {
		case '\n':
			return int32(i + 1)
		case ';':
			i = CommentEnd(src, i) - 1
		case ' ', '\t', '\r':
		default:
			return pos
		}
	}
	return pos
}

// name returns the place of the local name that is being defined. %"" is no
// name: its value takes the next number.
func (l *Lexer) name() Span {
	if l.Text() == `%""` {
		return Span{}
	}
	return l.Tok
}

// Words returns the tokens of text that are words.
func Words(text string) (words []string) {
	for l := Lex(text); l.Kind != EOF; l.Next() {
		if l.Kind == Word {
			words = append(words, l.Text())
		}
	}
	return words
}
