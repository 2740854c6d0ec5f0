package cli

import (
	"fmt"

	"github.com/gyre/gyre/internal/input"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// mostRepeats is how often the same note is given in full. A folder of dumps can
// have one for each of thousands of files.
const mostRepeats = 3

// repeats counts the notes of a run by their message.
type repeats struct {
	counts   map[string]int
	withheld []string // the messages that have come too often, in order
}

// omissions lists what a reader has left out, or that there was nothing to read.
func (a *app) omissions(module *input.Module) []*source.Error {
	if module.IsBlank() && !a.strict {
		return []*source.Error{blank(module)}
	}
	return module.Notes
}

func blank(module *input.Module) *source.Error {
	return &source.Error{File: module.Name(), Message: "the input is empty; did the compiler fail?"}
}

// noteOmissions says what a reader has left out.
func (a *app) noteOmissions(notes []*source.Error) {
	if a.repeats.counts == nil {
		a.repeats.counts = make(map[string]int)
	}
	for _, note := range notes {
		a.repeats.counts[note.Message]++
		switch n := a.repeats.counts[note.Message]; {
		case n <= mostRepeats:
			a.note(note)
		case n == mostRepeats+1:
			a.repeats.withheld = append(a.repeats.withheld, note.Message)
		}
	}
}

// noteWithheld counts what noteOmissions has not said.
func (a *app) noteWithheld() {
	for _, message := range a.repeats.withheld {
		more := words.Count(a.repeats.counts[message]-mostRepeats, "more place")
		fmt.Fprintf(a.Err, "gyre: in %s: %s\n", more, words.Printable(message))
	}
}
