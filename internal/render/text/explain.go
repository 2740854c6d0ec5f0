package text

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

// A row is a source loop in a table. Its cells are not yet escaped.
type row struct {
	lead                  string // goes before the cells as it is
	place, function, text string
	column                int // in the source, or 0
}

func rowOf(w *words.Writer, l *origin.Loop, text string) row {
	if l.Location == nil {
		return row{place: l.Places[0].Copies[0].Where, function: words.Name(l.Function), text: text}
	}
	return row{place: w.Line(*l.Location), function: words.Name(l.Function), text: text, column: l.Location.Column}
}

// addColumns tells apart the rows that are on one line of the source.
func addColumns(rows []row) {
	first, shared := make(map[string]int), make(map[string]bool)
	for _, r := range rows {
		column, seen := first[r.place]
		if !seen {
			first[r.place] = r.column
		} else if column != r.column {
			shared[r.place] = true
		}
	}
	for i, r := range rows {
		if shared[r.place] && r.column > 0 {
			rows[i].place += ":" + strconv.Itoa(r.column)
		}
	}
}

// maxColumn keeps a few long cells from pushing all rows to the right.
const maxColumn = 56

func table(w *words.Writer, rows []row) {
	addColumns(rows)
	width := func(cell string) int { return utf8.RuneCountInString(words.Printable(cell)) }
	places, functions := 0, 0
	for _, r := range rows {
		if n := width(r.place); n <= maxColumn {
			places = max(places, n)
		}
		if n := width(r.function); n <= maxColumn {
			functions = max(functions, n)
		}
	}
	gap := func(cell string, column int) string { return strings.Repeat(" ", max(column-width(cell), 0)+2) }
	for _, r := range rows {
		w.Put(r.lead, w.Heading(r.place), gap(r.place, places), words.Printable(r.function), gap(r.function, functions), words.Printable(r.text), "\n")
	}
}

// Explain writes a row for each source loop.
func Explain(w *words.Writer, loops []*origin.Loop) {
	rows := make([]row, len(loops))
	for i, l := range loops {
		rows[i] = rowOf(w, l, w.Fate(l))
	}
	table(w, rows)
}

// ExplainSummary closes a table of the shown loops, among all.
func ExplainSummary(shown, all []*origin.Loop) string {
	if len(all) == 0 {
		return "No loops."
	}
	var vectorized, partly, gone int
	examined := false
	for _, l := range shown {
		f := l.Fate()
		examined = examined || f.Examined
		switch {
		case f.IsGone():
			gone++
		case f.Vectorized():
			vectorized++
		case f.VectorPlaces > 0:
			partly++
		}
	}
	text := words.Count(len(shown), "loop")
	if examined {
		text += ", " + words.Grouped(vectorized) + " vectorised"
	}
	if partly > 0 {
		text += ", " + words.Grouped(partly) + " only in some places"
	}
	if gone > 0 {
		text += ", " + words.Grouped(gone) + " gone"
	}
	if hidden := len(all) - len(shown); hidden > 0 {
		return text + ". --all shows " + words.Grouped(hidden) + " more, which are not in your own code."
	}
	return text + "."
}

// Diff writes the changes between two builds under headings, losses first.
func Diff(w *words.Writer, changes []origin.Change, before, after int) {
	sections := []struct {
		heading string
		last    origin.Aspect
	}{
		{"Worse", origin.LastLoss}, {"New or gone", origin.Removed}, {"Different", origin.FirstGain - 1}, {"Better", origin.FewerCalls},
	}
	rest := changes
	for _, section := range sections {
		var rows []row
		for len(rest) > 0 && rest[0].Aspects[0] <= section.last {
			rows = append(rows, rowOf(w, rest[0].Loop(), w.Change(rest[0])))
			rest = rest[1:]
		}
		if len(rows) > 0 {
			w.Put(w.Warning(section.heading+" ("+words.Grouped(len(rows))+")"), "\n")
			table(w, rows)
			w.WriteByte('\n')
		}
	}
	if len(changes) > 0 {
		w.Put(words.Count(len(changes), "change"), " between ", words.Grouped(before), " and ", words.Count(after, "source loop"), ".\n")
	}
}

// Failure writes one line on a loop that is not vectorised as required.
func Failure(w *words.Writer, failure origin.Failure) {
	w.Put(words.Printable(w.Line(failure.Position())+": "+w.Options.Failure(failure)), "\n")
}
