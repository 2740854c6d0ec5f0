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
		lines[i] = words.Clip(printableLine(line), limit)
	}
	return lines
}

func printableLine(line string) string { return words.Printable(strings.ReplaceAll(line, "\t", " ")) }

// withShortCallees returns the lines of a block, with short names in place of mangled ones.
func withShortCallees(text []string, calls []ir.Call) []string {
	isMangled := func(call ir.Call) bool { return call.Title != "" && strings.HasPrefix(call.Name, "_") }
	if !slices.ContainsFunc(calls, isMangled) {
		return text
	}
	lines := slices.Clone(text)
	next := 0 // calls are in order, so each is looked for after the one before
	for _, call := range calls {
		if !isMangled(call) {
			continue
		}
		i := slices.IndexFunc(lines[next:], func(line string) bool { return strings.Contains(line, call.Name) })
		if i >= 0 {
			next += i
			lines[next] = strings.Replace(lines[next], call.Name, symbol.Short(call.Title), 1)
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
	if contents.Instructions > 0 {
		return []string{words.Count(contents.Instructions, "instr")}
	}
	return []string{words.Count(len(text), "line")}
}
