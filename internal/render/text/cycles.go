package text

import (
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// Cycles draws the cycle forest, if there is one.
func Cycles(w *words.Writer, f *facts.Function) error {
	forest := f.Analysis.Cycles()
	if forest.Len() == 0 {
		return nil
	}
	title(w, f)
	unresolved(w, f)
	tree[cycles.Cycle]{
		roots:    forest.TopLevel(),
		children: func(c cycles.Cycle, yield func(cycles.Cycle) bool) { c.Children()(yield) },
		item: func(c cycles.Cycle, lead func() string) {
			w.Put(w.Heading("cycle "+f.BlockLabel(c.Header())), "  ", cyclePosition(w, f, c), "  ", words.Count(len(c.Blocks()), "block"), "\n")
			if !c.IsReducible() {
				w.Put(lead(), w.Warning("irreducible, "+words.List(f, "entry", c.Entries())), "\n")
			}
			w.Put(lead(), words.Printable(words.List(f, "own block", slices.Values(c.OwnBlocks()))), "\n")
		},
	}.draw(w)
	w.WriteByte('\n')
	return nil
}

// cyclePosition is escaped.
func cyclePosition(w *words.Writer, f *facts.Function, c cycles.Cycle) string {
	return words.Printable(w.Position(f, f.CycleLocation(c), c.Header()))
}
