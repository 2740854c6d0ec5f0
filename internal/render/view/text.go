package view

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/symbol"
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

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// abridge returns as much of a block's text as a drawing has room for.
func abridge(text []string) []string {
	const head, tail, limit = 20, 4, 72
	lines := slices.Clone(text)
	if len(text) > head+tail+1 {
		lines = slices.Replace(lines, head, len(text)-tail, "… "+words.Count(len(text)-head-tail, "more line"))
	}
	for i, line := range lines {
		lines[i] = words.Clip(line, limit)
	}
	return lines
}

// readable makes the lines of a block printable, and gives its callees their short names.
func readable(text []string, calls []ir.Call) []string {
	next := 0 // calls are in order, so each is looked for after the one before
	lines := words.PrintableLines(text)
	for _, call := range calls {
		if call.Title == "" || !strings.HasPrefix(call.Name, "_") { // and so is not mangled
			continue
		}
		i := slices.IndexFunc(lines[next:], func(line string) bool { return strings.Contains(line, call.Name) })
		if i >= 0 {
			next += i
			lines[next] = strings.Replace(lines[next], call.Name, words.Printable(symbol.Short(call.Title)), 1)
		}
	}
	return lines
}

const maxCallee = 28 // characters

// gist says in a line what a block is. Where blocks are merely numbered, the
// functions that they call are the landmarks.
func gist(text []string, contents ir.Contents) []string {
	if len(text) == 0 {
		return nil
	}
	for _, call := range contents.Calls {
		if call.Name != "" {
			name := symbol.Fit(symbol.Short(cmp.Or(call.Title, call.Name)), maxCallee)
			return []string{words.Clip(words.Printable(name), maxCallee) + "()"}
		}
	}
	return []string{words.Count(len(text), "line")}
}
