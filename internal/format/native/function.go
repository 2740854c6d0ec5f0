package native

import (
	"slices"
	"strconv"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/inspect"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/mangled"
)

// A function is an ir.Function.
type function struct {
	image *image
	code  *flow.Function

	// These are known after Load.
	blocks     []flow.Block
	unresolved []uint64
	debug      *debuginfo.Unit // once a position has been asked for
	inspector  *inspect.Code   // once it has been asked what a block holds
}

var builders = sync.Pool{New: func() any { return new(flow.Builder) }}

func (f *function) Load(a *gyre.Analysis) error {
	builder := builders.Get().(*flow.Builder)
	built := builder.Build(f.image.program, f.code)
	f.blocks, f.unresolved = slices.Clone(built.Blocks), slices.Clone(built.Unresolved)
	g := a.Graph()
	err := g.Reset(built.Succs)
	builders.Put(builder)
	if err != nil {
		return err
	}
	for n, block := range f.blocks {
		if block.IsPad {
			g.SetMarks(graph.Node(n), graph.LandingPad)
		}
	}
	return nil
}

func (f *function) File() string { return f.image.name }

func (f *function) Name() string { return partName(&f.code.Parts[0]) }

// partName makes up a name from the address, where there is no symbol.
func partName(part *flow.Part) string {
	if part.Name != "" {
		return part.Name
	}
	return inspect.Unnamed(part.Start)
}

func (f *function) Title() string { return mangled.Readable(f.Name()) }

func (f *function) Features() ir.Features {
	return ir.Features{Unnamed: f.code.Name == "", Machine: f, Positions: f, Contents: f, Treatments: f, Instructions: f}
}

func hex(n uint64) string {
	var buffer [18]byte
	return string(strconv.AppendUint(append(buffer[:0], "0x"...), n, 16))
}

func (f *function) BlockName(n graph.Node) string { return hex(f.blocks[n].Start) }

func (f *function) BlockLabel(n graph.Node) string { return f.BlockName(n) }

func (f *function) Line(graph.Node) int { return 0 }

func (f *function) Explain(graph.Node, graph.Mark) string { return "is a landing pad" }

func (f *function) Address() uint64 { return f.code.Entry() }

func (f *function) Unresolved() []uint64 { return f.unresolved }

func (f *function) Range(n graph.Node) ir.Range { return ir.Range(f.blocks[n].Range()) }

func (f *function) Place(n graph.Node) string {
	address := f.blocks[n].Start
	part := f.code.PartAt(address)
	return mangled.Readable(partName(part)) + "+" + hex(address-part.Start)
}
