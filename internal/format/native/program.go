package native

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/ir"
)

// A program is an ir.Program.
type program struct {
	image     *image
	functions []ir.Function // in the order of the image's
	segments  []object.Segment
}

// lazyProgram is ir.Module.Program for the functions of an image that was read from data.
func lazyProgram(im *image, functions []ir.Function, data []byte) func() ir.Program {
	return sync.OnceValue(func() ir.Program {
		segments := im.program.Image.Segments(data)
		if len(segments) == 0 {
			return nil
		}
		return &program{im, functions, segments}
	})
}

func (p *program) BuildID() string { return p.image.program.Image.BuildID() }

func (p *program) Address(offset uint64) (address uint64, ok bool) {
	for _, s := range p.segments {
		if offset >= s.Offset && offset-s.Offset < s.Size {
			return s.Address + offset - s.Offset, true
		}
	}
	return 0, false
}

func (p *program) FunctionAt(address uint64) ir.Function {
	code, all := p.image.program.FunctionAt(address), p.image.program.Functions
	if code == nil {
		return nil
	}
	return p.functions[sort.Search(len(all), func(i int) bool { return all[i].Entry() >= code.Entry() })]
}

func (p *program) Calls(f ir.Function) (calls []ir.Range) {
	for _, part := range f.(*function).code.Parts {
		p.image.program.Sweep(flow.Range{Start: part.Start, End: part.End}, func(address uint64, in isa.Inst) {
			if in.Flow.IsCall() {
				calls = append(calls, ir.Range{Start: address, End: address + uint64(in.Len)})
			}
		})
	}
	slices.SortFunc(calls, func(a, b ir.Range) int { return cmp.Compare(a.Start, b.Start) })
	return calls
}

func (p *program) Lines(f ir.Function, addresses []uint64) []int {
	lines := make([]int, len(addresses))
	if u := f.(*function).positions(); u != nil {
		for i, address := range addresses {
			lines[i] = int(u.At(address).Line)
		}
	}
	return lines
}
