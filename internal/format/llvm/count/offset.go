package count

import (
	"slices"

	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/trips"
)

const maxIndices = 16

// offset describes a getelementptr, if the sizes of its types are known. in has its operands.
func (c *counter) offset(in *instr, d body.Decoded) {
	if len(d.Types) != 1 || len(d.Args) == 0 || len(d.Args) > maxIndices {
		return
	}
	// The first index steps over whole values, as if they were in an array.
	within := &shape{element: c.layout.shapeOf(d.Types[0])}
	if within.element == nil {
		return
	}
	args := in.Args[:1:1]
	var scales []int64
	var fixed int64 // cannot overflow, as no type exceeds maxTypeSize
	for i, index := range in.Args[1:] {
		if within.element != nil {
			if c.width(index) > in.Width {
				return
			}
			within = within.element
			args = append(args, index)
			scales = append(scales, within.size)
			continue
		}
		n, ok := integer(d.Args[i+1].Text)
		if !ok || n < 0 || n >= int64(len(within.fields)) {
			return
		}
		fixed += within.fields[n].offset
		within = within.fields[n].shape
	}
	in.Op, in.Args, in.Scales, in.Const = trips.Offset, args, scales, fixed

	// An Offset has signed indices, but nuw alone speaks of unsigned ones.
	mayBeNegative := slices.ContainsFunc(d.Args[1:], func(a body.Arg) bool { return !c.isSmall(a) })
	if !d.Has("inbounds") && !d.Has("nusw") && mayBeNegative {
		in.Flags = 0
	}
}

// isSmall reports whether a is a constant whose sign bit is clear.
func (c *counter) isSmall(a body.Arg) bool {
	n, ok := integer(a.Text)
	return ok && n>>(c.layout.width(a.Type)-1) == 0
}
