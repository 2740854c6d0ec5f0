package paste

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

// A Summary says how a text differs from one plain module.
type Summary struct {
	file                      string
	departure                 *source.Error
	skipped                   tally // lines
	fragments, machine, diffs tally // dumps
}

// Departure returns the first line at which the text is not one module of plain
// IR, and why. It is nil if there is none: then the only piece is the whole text.
func (s *Summary) Departure() *source.Error { return s.departure }

func (d *divider) depart(reason string) {
	if d.departure == nil {
		d.departure = &source.Error{File: d.file, Line: d.line, Message: reason}
	}
}

// Notes has one note for each kind of thing that was left out, at the first of them.
func (s *Summary) Notes() (notes []*source.Error) {
	note := func(t tally, one, many, more string) {
		if t.count == 0 {
			return
		}
		if t.count == 1 {
			many = one
		}
		notes = append(notes, &source.Error{File: s.file, Line: t.runs[0].first, Message: fmt.Sprintf("skipped %d %s%s", t.count, many, more)})
	}
	note(s.skipped, "line that is", "lines that are", " not LLVM IR"+s.skipped.list())
	note(s.fragments, "loop fragment", "loop fragments", "; for whole functions add -print-module-scope, or in newer LLVMs -print-loop-func-scope")
	note(s.diffs, "diff", "diffs", "; for whole functions use -print-changed without =diff")
	note(s.machine, "dump", "dumps", " of machine IR")
	return notes
}

// A tally counts lines, and remembers the first few runs of them.
type tally struct {
	count, last int
	runs        []run
}

type run struct{ first, last int }

const maxRuns = 8

func (t *tally) add(line int) {
	switch end := len(t.runs) - 1; {
	case end >= 0 && t.runs[end].last == line-1:
		t.runs[end].last = line
	case len(t.runs) < maxRuns:
		t.runs = append(t.runs, run{line, line})
	}
	t.count++
	t.last = line
}

// list returns the lines as in ": 1-3, 40", unless there is only one.
func (t *tally) list() string {
	if t.count <= 1 {
		return ""
	}
	var items []string
	for _, r := range t.runs {
		item := strconv.Itoa(r.first)
		if r.last != r.first {
			item += "-" + strconv.Itoa(r.last)
		}
		items = append(items, item)
	}
	if t.last != t.runs[len(t.runs)-1].last {
		items = append(items, "and more up to "+strconv.Itoa(t.last))
	}
	return ": " + strings.Join(items, ", ")
}
