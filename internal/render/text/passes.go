package text

import (
	"cmp"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/symbol"
)

// Passes writes for each function the passes that have changed its loops.
func Passes(w *words.Writer, histories []origin.History, dumps int) {
	var titles []string
	for _, h := range histories {
		titles = append(titles, h.Title)
	}
	short, steps := symbol.Distinct(titles), 0
	for _, h := range histories {
		w.Put(w.Heading(cmp.Or(short[h.Title], h.Title)), "\n")
		for _, s := range h.Steps {
			for _, c := range s.Changes {
				w.Put("  ", words.Printable(words.Pass(s)+": "+w.Step(c)), "\n")
			}
		}
		steps += len(h.Steps)
		w.WriteByte('\n')
	}
	w.Put("Loops changed in ", words.Grouped(steps), " of ", words.Count(dumps, "dump"), " of a function.\n")
}
