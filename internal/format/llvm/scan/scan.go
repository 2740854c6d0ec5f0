// Package scan races through text to the next of a few bytes or short words, and
// counts the lines that it passes. It knows nothing of LLVM.
//
// On amd64 with AVX2 and BMI2, and on arm64, vector code skips the text that cannot
// match; it uses AVX-512 where that can look up bytes. Elsewhere, and with the build
// tag purego, portable code does all the work. The answers are the same.
package scan

import (
	"math"
	"math/bits"
	"strings"
)

const (
	width    = 4 // of the longest word
	maxWords = 7 // each has one bit of a byte, and the single bytes share bit 0
)

// A Matcher finds certain bytes and words.
//
// Its portable form is a shift-or matcher (Baeza-Yates and Gonnet, 1992) for
// eight patterns at once. Each is padded to four bytes with places that match
// anything. In table[0][c], bit p of byte k is clear if c may stand k bytes before
// the end of pattern p. So if the entries of successive bytes are ORed, each one
// byte further up, a bit stays clear exactly where a pattern ends. table[i] is
// table[0] already moved up by i bytes.
type Matcher struct {
	filter filter
	table  [width][256]uint64
}

// A filter is what the vector code looks up, 16 or 32 bytes at a time, in tables
// of 16 entries: the technique of Hyperscan's Teddy. It lets every match through,
// and a few other places. The assembly depends on the order of the fields.
type filter struct {
	// An ASCII byte is no stop if its entries here share a bit.
	plain nibbles
	// Bit p is set for what word p may have as its first and its second byte.
	first, second nibbles
	// The same for the last two bytes, of which the low halves tell enough.
	third, fourth [16]byte

	wide wideFilter
}

// A wideFilter has the larger tables of AVX-512. In each, bit p is set for what
// pattern p may have as that byte. A byte's low bits are its index; but as a first
// byte, all from 127 on have the last entry.
type wideFilter struct {
	first, second [128]byte
	third, fourth [64]byte
}

func (w *wideFilter) add(c byte, allowed [width]byte) {
	w.first[min(c, 127)] |= allowed[0]
	w.second[c%128] |= allowed[1]
	w.third[c%64] |= allowed[2]
	w.fourth[c%64] |= allowed[3]
}

// nibbles are tables for the low and the high four bits of a byte.
type nibbles struct{ low, high [16]byte }

func (n *nibbles) add(c, bit byte) {
	n.low[c&15] |= bit
	n.high[c>>4] |= bit
}

// New returns a matcher for the bytes that isStop accepts, and for up to seven
// words of one to four ASCII characters, none of them a space.
func New(isStop func(byte) bool, words ...string) *Matcher {
	if len(words) > maxWords {
		panic("scan: too many words")
	}
	m := new(Matcher)
	for i := range 256 {
		c := byte(i)
		// allowed[k] has a bit for each pattern that may have c as its byte k.
		allowed := [width]byte{0, 1, 1, 1}
		if isStop(c) {
			allowed[0] = 1
		} else if c < 0x80 {
			m.filter.plain.add(c, 1<<(c>>4))
		}
		entry := uint64(0)
		for k := range allowed {
			for p, word := range words {
				if k >= len(word) || word[k] == c {
					allowed[k] |= 2 << p
				}
			}
			entry = entry<<8 | uint64(^allowed[k])
		}
		for shift := range m.table {
			m.table[shift][c] = entry << (8 * shift)
		}
		m.filter.first.add(c, allowed[0]&^1)
		m.filter.second.add(c, allowed[1])
		m.filter.third[c&15] |= allowed[2]
		m.filter.fourth[c&15] |= allowed[3]
		m.filter.wide.add(c, allowed)
	}
	return m
}

// Find returns the first index from i on at which a stop or a word starts, or
// len(text) if there is none. lines is the number of '\n' in text[i:at].
func (m *Matcher) Find(text string, i int) (at, lines int) {
	for hasVectors && len(text)-i >= reach {
		skipped, passed := skip(&m.filter, text[i:])
		i += skipped
		lines += passed
		if len(text)-i < width {
			break
		}
		if m.startsMatch(text[i : i+width]) {
			return i, lines
		}
		if text[i] == '\n' {
			lines++
		}
		i++
	}
	at = m.findPortably(text, i)
	return at, lines + strings.Count(text[i:at], "\n")
}

// startsMatch reports whether a pattern matches the four bytes of w.
func (m *Matcher) startsMatch(w string) bool {
	t := &m.table[0]
	return byte(t[w[0]]>>24|t[w[1]]>>16|t[w[2]]>>8|t[w[3]]) != 0xff
}

// findPortably is Find without vectors and without the lines.
func (m *Matcher) findPortably(text string, i int) int {
	const back = width - 1 // from the end of a pattern to its start
	t := &m.table
	state := uint64(1)<<(8*back) - 1 // no pattern starts before i
	for end := len(text) - 16; i <= end; i += 16 {
		// The state comes last in each step, so that the loads need not wait for it.
		w := text[i : i+16]
		a := t[0][w[0]] | t[1][w[1]] | t[2][w[2]] | t[3][w[3]] | state
		b := t[0][w[4]] | t[1][w[5]] | t[2][w[6]] | t[3][w[7]] | a>>32
		if uint32(a&b) != math.MaxUint32 {
			return i + firstHit(a, b) - back
		}
		a = t[0][w[8]] | t[1][w[9]] | t[2][w[10]] | t[3][w[11]] | b>>32
		b = t[0][w[12]] | t[1][w[13]] | t[2][w[14]] | t[3][w[15]] | a>>32
		if uint32(a&b) != math.MaxUint32 {
			return i + 8 + firstHit(a, b) - back
		}
		state = b >> 32
	}
	for ; i < len(text)+back; i++ {
		c := byte(' ') // past the end, where only padding matches
		if i < len(text) {
			c = text[i]
		}
		state |= t[0][c]
		if byte(state) != 0xff {
			break
		}
		state >>= 8
	}
	return i - back
}

// firstHit returns the first byte with a clear bit in the low halves of two steps.
func firstHit(a, b uint64) int { return bits.TrailingZeros64(^(b<<32 | a&math.MaxUint32)) / 8 }
