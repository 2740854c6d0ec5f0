package text

import (
	"fmt"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// maxRepeatedName limits a function's name where each of many lines repeats it.
const maxRepeatedName = 1200

func repeatedName(w *words.Writer, f *facts.Function) string {
	if title := f.Title(); len(title) > 4*maxRepeatedName { // and so has no short form to look up
		return words.Clip(title, maxRepeatedName)
	}
	return words.Clip(w.Title(f), maxRepeatedName)
}

// Violation writes one line of the check command.
func Violation(w *words.Writer, f *facts.Function, v facts.Violation) {
	place := fmt.Sprintf("%s:%d", v.At.File, max(v.At.Line, 1))
	if _, ok := f.Address(); ok { // which has no lines
		place = f.File()
	}
	line := fmt.Sprintf("%s: in %s, %s", place, repeatedName(w, f), w.Violation(f, v))
	w.Put(words.Printable(line), "\n")
}

// Unfixed writes a line on a problem that a rewrite has left.
func Unfixed(w *words.Writer, f *facts.Function, p canon.Problem) {
	subject := "loop"
	if p.Kind == canon.Irreducible {
		subject = "cycle"
	}
	line := fmt.Sprintf("%s: in %s, %s %s: %s", f.Where(p.Header), repeatedName(w, f), subject, f.BlockLabel(p.Header), words.Why(f, p))
	w.Put(words.Printable(line), "\n")
}

// Untouched writes a line on a function that could not be rewritten at all.
func Untouched(w *words.Writer, f *facts.Function, why error) {
	w.Put(words.Printable(why.Error()+"; "+f.Title()+" is left as it was"), "\n")
}
