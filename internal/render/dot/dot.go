// Package dot draws functions for Graphviz, with their loops as nested clusters.
package dot

import (
	"strings"

	"github.com/gyre/gyre/internal/dotquote"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// A drawing stays within what Graphviz can parse and a reader can take in.
const (
	maxClusterDepth = 100
	maxIndent       = 16
	maxDrawnLines   = 40  // of a block
	maxDrawnWidth   = 120 // in characters
	maxID           = 1000
)

// Loops draws a function as a digraph.
func Loops(w *words.Writer, f *facts.Function) error {
	if f.Sea() != nil {
		(&seaDrawing{Writer: w, f: f}).draw()
	} else {
		newDrawing(w, f).draw()
	}
	return nil
}

// A clusterer draws the parts of nested clusters. A depth counts the clusters around.
type clusterer interface {
	open(l facts.Loop)
	// fill draws what belongs to l and to no deeper loop.
	fill(l facts.Loop, depth int)
	close(depth int)
}

// nest draws a cluster for each loop that has members. Past maxClusterDepth they
// go into the deepest cluster.
func nest(w *words.Writer, f *facts.Function, c clusterer) {
	depth := 0
	closeTo := func(outer int) {
		for depth > outer {
			depth--
			c.close(depth)
		}
	}
	for l := range f.Loops() {
		if l.Kind == facts.Call || w.Failed() {
			continue
		}
		if l.Level() <= maxClusterDepth {
			closeTo(l.Level() - 1)
			c.open(l)
			depth++
		}
		c.fill(l, depth)
	}
	closeTo(0)
}

// quoteID quotes a name. DOT does not decode \\ in one, but needs it before a quote.
func quoteID(name string) string {
	name = words.Printable(strings.ReplaceAll(words.Cut(name, maxID), `\`, `\\`))
	return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
}

func quoteLabel(text string) string { return dotquote.Label(words.Printable(text)) }

func quoteLines(lines ...string) string {
	lines = words.PrintableLines(lines)
	for i, line := range lines {
		lines[i] = words.Cut(line, maxDrawnWidth)
	}
	return dotquote.Lines(lines...)
}
