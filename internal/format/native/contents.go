package native

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/arm64"
	"github.com/gyre/gyre/internal/format/native/inspect"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/format/native/x86"
	"github.com/gyre/gyre/internal/ir"
)

// inspected wants f to be loaded.
func (f *function) inspected() *inspect.Code {
	if f.inspector == nil {
		f.inspector = &inspect.Code{Program: f.image.program, Set: x86.Set{}, Function: f.code, Blocks: f.blocks}
		if f.image.program.Image.Arch == object.ARM64 {
			f.inspector.Set = arm64.Set{}
		}
	}
	return f.inspector
}

func (f *function) Contents(n graph.Node) ir.Contents { return f.inspected().Contents(n) }

func (f *function) Examine(a *gyre.Analysis) (map[graph.Node]ir.Treatment, error) {
	return f.inspected().Examine(a, f.positions()), nil
}
