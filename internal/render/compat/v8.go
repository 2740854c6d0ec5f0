package compat

import (
	"errors"
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/sea"
)

// maxMarks limits the table of --format v8, which takes two bits a mark to hold.
const maxMarks = 1 << 31

// V8 writes what node --trace-turbo-loop does.
func V8(w *words.Writer, f *facts.Function) error {
	s := f.Sea()
	if s == nil {
		return errors.New("--format v8 is for the sea of nodes of a TurboFan trace")
	}
	if int64(s.Len())*int64(len(s.Nodes)) > maxMarks {
		return fmt.Errorf("--format v8 would be a table of %s by %s, past the limit of 2 GiB; use --format json",
			words.Count(len(s.Nodes), "node"), words.Count(s.Len(), "loop"))
	}
	style := sea.Style{Node: f.BlockName, Opcode: func(n graph.Node) string { return words.Printable(s.Nodes[n].Opcode) }}
	_ = s.PrintMarks(w, style) // Flush reports it
	_ = s.Print(w, style)
	return nil
}
