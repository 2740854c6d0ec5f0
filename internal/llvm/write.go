package llvm

import (
	"io"

	"github.com/gyre/gyre/graph"
)

type rewritten struct{}

func (r *rewritten) blockName(graph.Node) string { return "" }
func (m *module) write(io.Writer) error          { return nil }

type blockEdit struct{ lostPhi bool }
