package syntax

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/format/llvm/scan"
)

// A Scanner races to the next token that its user must look at, without lexing
// those before it. It may stop in vain, but never misses one, however the text
// is laid out: a keyword cannot be written without its letters side by side.
type Scanner struct{ matcher *scan.Matcher }

// newScanner stops at stray bytes, at each of stops, and at each of parts, which
// are up to four letters from anywhere in a keyword.
func newScanner(stops string, parts ...string) *Scanner {
	isStop := func(c byte) bool { return isStray(c) || strings.IndexByte(stops, c) >= 0 }
	return &Scanner{scan.New(isStop, parts...)}
}

// BodyScanner finds terminators, and whatever shows that a block lacks one. There
// is room for seven parts, so some serve several keywords, and each is chosen to
// be rare in names: "resu" would stop at every %result.
//
//	" ; /   a string or a comment starts, in which nothing counts
//	:       a label, unless it is in parentheses, as in memory(argmem: read)
//	{ }     the end of the function, unless they are a pair
//	br      br, indirectbr, callbr
//	ret     ret, catchret, cleanupret
//	swit    switch, catchswitch
//	nvok    invoke
//	esum    resume
//	unre    unreachable
//	defi    define: the next function, so this one is cut short
var BodyScanner = sync.OnceValue(func() *Scanner {
	return newScanner(`";/:{}`, "br", "ret", "swit", "nvok", "esum", "unre", "defi")
})

// ModuleScanner finds what matters between functions.
//
//	" ; /           a string or a comment starts
//	=               a type, an attribute group or a metadata node is defined
//	{ }             they must pair up, or the text is cut short
//	defi decl       define, declare
//	usel conv       uselistorder and convergent, which a rewrite must know of
//	br ret unre     a terminator outside any function: a "define" is misspelt
var ModuleScanner = sync.OnceValue(func() *Scanner {
	return newScanner(`";/={}`, moduleParts...)
})

var moduleParts = []string{"defi", "decl", "usel", "conv", "br", "ret", "unre"}

// ConstantScanner is ModuleScanner without the braces, of which a table has thousands.
var ConstantScanner = sync.OnceValue(func() *Scanner { return newScanner(`";/=`, moduleParts...) })

// LineScanner finds the names in an instruction as LLVM prints it, the end of its
// line, and signs that the line is more than one plain instruction.
//
//	%                          a value or a type
//	\n \r                      the end of the line
//	" ; /                      a string or a comment, in which % means nothing
//	=                          a second instruction, with a name
//	stor call fenc atom cmpx   one that needs none: store, call, fence, atomicrmw, cmpxchg
//	meta #dbg                  metadata or a debug record, whose names are no real uses
var LineScanner = sync.OnceValue(func() *Scanner {
	return newScanner("%\n\r\";/=", "stor", "call", "fenc", "meta", "#dbg", "atom", "cmpx")
})

// FindPart returns the index of the first stop or part at or after i, or len(src),
// and the number of lines that it has passed.
func (s *Scanner) FindPart(src string, i int) (at, lines int) { return s.matcher.Find(src, i) }

// Find returns the index of the first stop at or after i, or len(src). It passes
// over parts that do not start a token, such as those of @recall and @call.
func (s *Scanner) Find(src string, i int) int {
	for {
		i, _ = s.matcher.Find(src, i)
		if i == len(src) || !isWordByte[src[i]] {
			return i
		}
		end := WordEnd(src, i)
		start, isKeyword := keywordBefore(src, i, end)
		if isKeyword && start >= i {
			return start
		}
		i = end
	}
}

// A Cursor is a place in a text that only moves forward, and knows its line.
type Cursor struct {
	Src   string
	Pos   int
	Lines int // how many '\n' come before Pos
}

// MoveTo moves c forward to pos.
func (c *Cursor) MoveTo(pos int) {
	if pos > c.Pos {
		c.Lines += strings.Count(c.Src[c.Pos:pos], "\n")
		c.Pos = pos
	}
}

// Next moves c past the next keyword or punctuation at which s stops, and returns
// its place, which is empty at the end of the text. It steps over strings,
// comments, names and the word of a label.
func (c *Cursor) Next(s *Scanner) (start, end int) {
	src := c.Src
	for {
		from := c.Pos
		inComment := from < len(src) && src[from] == ';'
		if inComment {
			from++
		}
		at, lines := s.matcher.Find(src, from)
		if inComment && lines == 0 { // a stop on a later line is past the comment, wherever that ends
			c.Pos = CommentEnd(src, c.Pos)
			continue
		}
		c.Pos = at
		c.Lines += lines
		if at == len(src) {
			return at, at
		}
		switch b := src[at]; {
		case isWordByte[b]:
			c.Pos = WordEnd(src, at)
			start, ok := keywordBefore(src, at, c.Pos)
			if ok {
				return start, c.Pos
			}
		case b == ';':
		case b == '/':
			c.MoveTo(CommentEnd(src, at))
		case b == '"':
			c.MoveTo(StringEnd(src, at))
		case isStray(b):
			failStray(src, at)
		default:
			c.Pos++
			return at, c.Pos
		}
	}
}

// keywordBefore returns the start of the last token in the run of word bytes that
// holds at and ends at end, unless that token is a name or a label.
func keywordBefore(src string, at, end int) (start int, ok bool) {
	if end < len(src) && src[end] == ':' {
		return 0, false
	}
	start = WordStart(src, at)
	if start > 0 && isSigil(src[start-1]) {
		start = nameEnd(src, start)
	}
	for start < end {
		next := gluedEnd(src, start)
		if next == start {
			return start, true
		}
		start = next
	}
	return 0, false
}

func isSigil(c byte) bool { return c == '%' || c == '@' || c == '!' || c == '#' }

// WordStart returns the start of the run of word bytes that ends at i.
func WordStart(src string, i int) int {
	for i > 0 && isWordByte[src[i-1]] {
		i--
	}
	return i
}
