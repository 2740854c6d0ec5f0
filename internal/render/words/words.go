// Package words is what the renderers share: escaping, plurals, clipping, and the
// sentences that more than one of them says.
//
// A function here returns text unescaped, unless it says otherwise.
package words

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable escapes what a terminal would act on rather than show.
func Printable(text string) string {
	if isPlainASCII(text) || !strings.ContainsFunc(text, hidden) {
		return text
	}
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if part := text[:size]; hidden(r) {
			quoted := strconv.QuoteToASCII(part)
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(part)
		}
		text = text[size:]
	}
	return b.String()
}

func hidden(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }

func isPlainASCII[T string | []byte](text T) bool {
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}

// PrintableLines returns lines of code as Printable, with a space for each tab.
func PrintableLines(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = Printable(strings.ReplaceAll(line, "\t", " "))
	}
	return out
}

// Count joins a number and a noun, such as "1 loop" or "9,598 loops".
func Count(n int, noun string) string { return string(AppendCount(make([]byte, 0, 32), n, noun)) }

// AppendCount appends a Count.
func AppendCount(out []byte, n int, noun string) []byte {
	out = append(append(appendGrouped(out, n), ' '), noun...)
	switch {
	case n == 1:
		return out
	case strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "ss"):
		return append(out, "es"...)
	case strings.HasSuffix(noun, "ry"), strings.HasSuffix(noun, "py"):
		return append(out[:len(out)-1], "ies"...)
	}
	return append(out, 's')
}

// Grouped writes a count with commas between its thousands.
func Grouped(n int) string { return string(appendGrouped(make([]byte, 0, 32), n)) }

func appendGrouped(out []byte, n int) []byte {
	var space [20]byte
	digits := strconv.AppendInt(space[:0], int64(n), 10)
	for i, digit := range digits {
		if n >= 1000 && i > 0 && (len(digits)-i)%3 == 0 {
			out = append(out, ',')
		}
		out = append(out, digit)
	}
	return out
}

// Address writes an address of machine code.
func Address(address uint64) string { return "0x" + strconv.FormatUint(address, 16) }

// Cut keeps the first limit characters of text, and marks the loss of any others.
func Cut(text string, limit int) string { return elide(text, limit, limit, 0) }

// Clip shortens text to at most limit characters. It keeps the end too, where a
// compiler's names differ.
func Clip(text string, limit int) string { return elide(text, limit, limit-limit/3-1, limit/3) }

// elide keeps only a head and a tail of a text that has over limit characters. Its
// time does not depend on the length of the text.
func elide(text string, limit, head, tail int) string {
	if len(prefix(text, limit)) == len(text) {
		return text
	}
	end := len(text)
	for range tail {
		_, size := utf8.DecodeLastRuneInString(text[:end])
		end -= size
	}
	return prefix(text, head) + "…" + text[end:]
}

func prefix(text string, characters int) string {
	if len(text) <= characters {
		return text
	}
	for i := range text {
		if characters == 0 {
			return text[:i]
		}
		characters--
	}
	return text
}
