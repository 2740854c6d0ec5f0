package syntax

import (
	"math"
	"math/bits"
	"strings"
	"sync"
)

// A Scanner races to the next byte that the skim must look at: the start of a
// string or a comment, some punctuation, or the inside of certain keywords.
// It may stop in vain, but never misses one, however the text is laid out.
//
// It is a shift-or matcher (Baeza-Yates and Gonnet, 1992) for eight patterns of
// up to five bytes, which takes four bytes a step. In table[0][c], bit p of byte
// k is clear if c may stand k bytes before the end of pattern p. table[i] is the
// same, shifted by i bytes.
type Scanner struct {
	table [4][256]uint64
	start uint64 // the state after white space
}

// newScanner stops at stray bytes, at each of stops, and at the end of each of parts. A
// part "xy|abc" is abc at the start of a word, or after x or y.
func newScanner(stops string, parts ...string) *Scanner {
	s := new(Scanner)
	for c := range 256 {
		entry := uint64(0xff) &^ (2<<len(parts) - 1) // unused patterns never match
		if strings.IndexByte(stops, byte(c)) < 0 && !isStray(byte(c)) {
			entry |= 1
		}
		for p, part := range parts {
			before, part, anchored := strings.Cut(part, "|")
			if !anchored {
				part = before
			}
			for k := range len(part) {
				if part[len(part)-1-k] != byte(c) {
					entry |= 2 << p << (8 * k)
				}
			}
			inName := isWordByte[c] || c == '%' || c == '@'
			if anchored && inName && strings.IndexByte(before, byte(c)) < 0 {
				entry |= 2 << p << (8 * len(part))
			}
		}
		for i := range s.table {
			s.table[i][c] = entry << (8 * i)
		}
	}
	for range 4 {
		s.start = (s.start | s.table[0][' ']) >> 8
	}
	return s
}

// Find returns the index of the first stop at or after i, or len(src).
func (s *Scanner) Find(src string, i int) int {
	t, state := &s.table, s.start
	for end := len(src) - 16; i <= end; i += 16 {
		// The state comes last in each step, so that the loads need not wait for it.
		w := src[i : i+16]
		a := t[0][w[0]] | t[1][w[1]] | t[2][w[2]] | t[3][w[3]] | state
		b := t[0][w[4]] | t[1][w[5]] | t[2][w[6]] | t[3][w[7]] | a>>32
		if uint32(a&b) != math.MaxUint32 {
			return i + firstHit(a, b)
		}
		a = t[0][w[8]] | t[1][w[9]] | t[2][w[10]] | t[3][w[11]] | b>>32
		b = t[0][w[12]] | t[1][w[13]] | t[2][w[14]] | t[3][w[15]] | a>>32
		if uint32(a&b) != math.MaxUint32 {
			return i + 8 + firstHit(a, b)
		}
		state = b >> 32
	}
	for ; i < len(src); i, state = i+1, state>>8 {
		if state |= t[0][src[i]]; byte(state) != 0xff {
			break
		}
	}
	return i
}

// firstHit returns the first byte with a clear bit in the low halves of two steps.
func firstHit(a, b uint64) int { return bits.TrailingZeros64(^(b<<32 | a&math.MaxUint32)) / 8 }

// Next is find, but steps over strings and comments. If it stops in a word, it
// returns the whole word, and otherwise the one byte. Names are stepped over.
func (s *Scanner) Next(src string, i int) (start, end int) {
	for {
		switch i = s.Find(src, i); {
		case i == len(src):
			return i, i
		case src[i] == ';' || src[i] == '/':
			i = CommentEnd(src, i)
		case src[i] == '"':
			i = StringEnd(src, i)
		case isStray(src[i]):
			failStray(src, i)
		case !isWordByte[src[i]]:
			return i, i + 1
		default:
			start, i = WordStart(src, i), WordEnd(src, i)
			named := start > 0 && strings.IndexByte("%@!#", src[start-1]) >= 0
			if !named && (i == len(src) || src[i] != ':') {
				return start, i
			}
		}
	}
}

func WordStart(src string, i int) int {
	for i > 0 && isWordByte[src[i-1]] {
		i--
	}
	return i
}

// BodyScanner finds terminators, and whatever shows that a block lacks one.
var BodyScanner = sync.OnceValue(func() *Scanner {
	return newScanner(`";/:{}`, "lt|br", "hp|ret", "witch", "nvoke", "esume", "hable", "|defi")
})

// ModuleScanner finds definitions, terminators that stand outside a function, and
// the words that a rewrite must know of.
var ModuleScanner = sync.OnceValue(func() *Scanner {
	return newScanner(`";/={}`, "|br", "|ret", "hable", "|defi", "|decl", "|usel", "|conv")
})

// Most instructions matter to a body only for what they define and use. In text
// as LLVM prints it, that shows at a glance: an instruction is a line, and each
// %name in it is a value or else a type. Whatever could make that untrue is a
// fault, upon which the whole function is parsed again without glancing.

// LineScanner finds names, and signs that a line is more than one plain instruction.
var LineScanner = sync.OnceValue(func() *Scanner {
	return newScanner("%\n\r\";/=", "|stor", "|call", "|fenc", "|meta", "#dbg", "|atom", "|cmpx")
})
