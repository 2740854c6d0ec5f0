package syntax

import "strings"

// LLVM needs no space after a token that ends with its digits: "i32 2br" is three
// tokens, and so is "%1br i1". No printer writes that, but minifiers and people do.

// IsWordByte reports whether c may be part of a name, a keyword or a number.
func IsWordByte(c byte) bool { return isWordByte[c] }

// RunsInto reports whether a token that ends with last needs a space before next.
// Whoever replaces a token must ask: "i32%x" is two tokens, but "i320" is one.
func RunsInto(last byte, next string) bool {
	return isWordByte[last] && next != "" && isWordByte[next[0]]
}

// AppendApart appends text to out, after a space if it needs one.
func AppendApart(out []byte, text string) []byte {
	if len(out) > 0 && RunsInto(out[len(out)-1], text) {
		out = append(out, ' ')
	}
	return append(out, text...)
}

// DigitsEnd returns the end of the digits from i on.
func DigitsEnd(src string, i int) int {
	for uint(i) < uint(len(src)) && IsDigit(src[i]) {
		i++
	}
	return i
}

func isLetterAt(src string, i int) bool { return i < len(src) && (src[i]|0x20)-'a' < 26 }

// nameEnd returns the end of the name or number that starts at i, after a sigil.
func nameEnd(src string, i int) int {
	end := DigitsEnd(src, i)
	if end > i && isLetterAt(src, end) {
		return end
	}
	return WordEnd(src, end)
}

// wordToken returns the end and the kind of the token that starts with a word byte at start.
func wordToken(src string, start int) (int, Kind) {
	end := start + 1
	if mayBeGlued[src[start]] {
		end = DigitsEnd(src, end)
		if end < len(src) && isWordByte[src[end]] {
			if glued := gluedEnd(src, start); glued > start && !startsLabel(src, start) {
				return glued, Word
			}
		}
	}
	end = WordEnd(src, end)
	if end < len(src) && src[end] == ':' {
		return end + 1, Label
	}
	return end, Word
}

var mayBeGlued = func() (table [256]bool) {
	for _, c := range "0123456789+-i" {
		table[c] = true
	}
	return table
}()

// startsLabel reports whether a label such as 2br: starts at start. That takes a
// whole run of word bytes, so only the first token of a run looks to its end.
func startsLabel(src string, start int) bool {
	if start > 0 && isWordByte[src[start-1]] {
		return false
	}
	end := WordEnd(src, start)
	return end < len(src) && src[end] == ':'
}

// gluedEnd returns the end of the number or integer type at start if another
// token is glued to it, and otherwise start.
func gluedEnd(src string, start int) int {
	if !mayBeGlued[src[start]] {
		return start
	}
	end := DigitsEnd(src, start+1)
	switch {
	case end == start+1 && !IsDigit(src[start]):
		return start
	case src[start] == 'i':
		if end < len(src) && (src[end] == '-' || src[end] == '+') {
			return end
		}
	case strings.HasPrefix(src[start:], "0x") && hexEnd(src, start+2) > start+2:
		end = hexEnd(src, start+2)
	case end < len(src) && src[end] == '.':
		end = exponentEnd(src, DigitsEnd(src, end+1))
	}
	if isLetterAt(src, end) {
		return end
	}
	return start
}

// hexEnd returns the end of a floating-point number's bits, which may start with
// a letter for its format.
func hexEnd(src string, i int) int {
	if i < len(src) && strings.IndexByte("HKLMR", src[i]) >= 0 {
		i++
	}
	for i < len(src) && (IsDigit(src[i]) || (src[i]|0x20)-'a' < 6) {
		i++
	}
	return i
}

// exponentEnd returns the end of an exponent such as e+10 at i, or i.
func exponentEnd(src string, i int) int {
	if i == len(src) || src[i]|0x20 != 'e' {
		return i
	}
	digits := i + 1
	if digits < len(src) && (src[digits] == '+' || src[digits] == '-') {
		digits++
	}
	if end := DigitsEnd(src, digits); end > digits {
		return end
	}
	return i
}
