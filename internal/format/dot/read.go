// Package dot reads directed graphs in Graphviz's DOT language as functions, and
// writes them back with the edits of package canon.
//
// It has a parser of its own because blocks need their lines and rewriting needs
// byte offsets, neither of which gonum's syntax tree keeps.
package dot

import (
	"fmt"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A file is one input.
type file struct {
	name, text string
	graphs     []*part
}

// Read reads one input. Each graph is a function, unless it falls apart into several.
func (o *Options) Read(in *source.File, options ir.Options) (*ir.Module, error) {
	text, err := in.ReadText(maxText)
	if err != nil {
		return nil, err
	}
	graphs, err := parse(in.Name, text, options.Instructions)
	if err != nil {
		return nil, err
	}
	f := &file{name: in.Name, text: text}
	var functions []*function
	for _, g := range graphs {
		p := f.divide(g)
		f.graphs, functions = append(f.graphs, p), append(functions, p.functions...)
		if !options.Instructions {
			g.edges = nil // only a rewrite needs them again
		}
	}
	module := &ir.Module{Write: f.write}
	entryFound := false
	for _, fn := range functions {
		fn.entry, fn.entryGiven = fn.find(o.Entry)
		if !fn.entryGiven {
			fn.entry = fn.defaultEntry()
		}
		entryFound = entryFound || fn.entryGiven
		module.Functions = append(module.Functions, fn)
	}
	if o.Entry != "" && !entryFound {
		return nil, &source.Error{File: f.name, Message: fmt.Sprintf("--entry %q: no node has that id or label", o.Entry)}
	}
	module.Notes = f.unreachedCycles(functions)
	return module, nil
}

// unreachedCycles returns a note for each of the first few functions that have a
// cycle which their entry does not reach, and one for all the rest.
func (f *file) unreachedCycles(functions []*function) (notes []*source.Error) {
	const maxNotes = 5
	more := 0
	for _, fn := range functions {
		if len(fn.nodes) == 0 {
			continue
		}
		n, ok := fn.unreachedCycle(fn.entry)
		if !ok {
			continue
		}
		if len(notes) == maxNotes {
			more++
			continue
		}
		message := fmt.Sprintf("the cycle through %.80s is left out, since the entry of %.80s, %.80s, does not reach it",
			fn.BlockLabel(n), fn.name, fn.BlockLabel(fn.entry))
		if _, marked := fn.markedEntry(); !marked && !fn.entryGiven {
			message += "; --entry chooses another"
		}
		notes = append(notes, &source.Error{File: f.name, Line: fn.Line(n), Message: message})
	}
	if more > 0 {
		notes = append(notes, &source.Error{File: f.name, Message: fmt.Sprintf("more functions with a cycle that their entry does not reach: %d", more)})
	}
	return notes
}
