package view

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/gyre/gyre/internal/report"
)

// All text in a drawing is monospaced, so its width is known without a font.
const (
	labelSize = 12
	lineSize  = 11
	tagSize   = 10
)

// textWidth allows 0.61 em for a column, which the common fonts keep within.
func textWidth(text string, size int) int {
	total := 0
	for _, r := range text {
		total += columns(r)
	}
	return (total*size*61 + 99) / 100
}

func columns(r rune) int {
	if r < 0x1100 {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// clip shortens text to at most limit characters. It keeps the end too, where
// a compiler's names differ.
func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	tail := limit / 3
	return string(runes[:limit-tail-1]) + "…" + string(runes[len(runes)-tail:])
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func printable(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = report.Printable(strings.ReplaceAll(line, "\t", " "))
	}
	return out
}

// excerpt is as much of a block's text as a drawing has room for.
func excerpt(text []string) []string {
	const head, tail, limit = 20, 4, 72
	lines := slices.Clone(text)
	if len(text) > head+tail+1 {
		lines = slices.Replace(lines, head, len(text)-tail, "… "+report.Count(len(text)-head-tail, "more line"))
	}
	for i, line := range lines {
		lines[i] = clip(line, limit)
	}
	return lines
}

// gist says in a line what a block is. Where blocks are merely numbered, the
// functions that they call are the landmarks.
func gist(text []string) []string {
	if len(text) == 0 {
		return nil
	}
	for _, line := range text {
		before, rest, _ := strings.Cut(line, " @")
		callee, _, isCall := strings.Cut(rest, "(")
		if isCall && (strings.Contains(before, "call ") || strings.Contains(before, "invoke ")) &&
			!strings.HasPrefix(callee, "llvm.") && !strings.Contains(callee, " ") {
			return []string{clip(callee, 24) + "()"}
		}
	}
	return []string{report.Count(len(text), "line")}
}

// endsInTest knows the branches of LLVM and Go, whose first successor is for true.
func endsInTest(text []string) bool {
	return len(text) > 0 && (strings.HasPrefix(text[len(text)-1], "br i1 ") || strings.HasPrefix(text[len(text)-1], "if "))
}
