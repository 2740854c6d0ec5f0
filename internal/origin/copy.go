// Package origin groups compiled loops by the source loop that they come from, says
// what became of each, and matches those of two builds. It knows no format.
package origin

import (
	"cmp"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A Copy is one compiled loop. It outlives its input.
type Copy struct {
	In *Function

	Node          graph.Node // its header
	Header, Label string     // the header's name for programs, and for people
	Where         string     // its place in the input
	Location      *source.Location
	Innermost     bool

	// Examined is set if the format shows what an optimiser has done.
	Examined bool
	ir.Treatment
	facts.Work
	Iterations string // a short formula, if it counts those of the source loop

	// opening has the positions in the header of a scalar loop whose statement is not
	// marked, as in Rust. The vectoriser's remarks put the loop at one of them.
	opening []source.Location

	Share Share // of a profile, if there is one
	sites loopSites

	level  int // its depth in its function
	parent *Copy
	main   *Copy // the copy that this is a remainder or version of, through any others; else itself
}

// A Function is one compiled function that has loops.
type Function struct {
	File, Name, Title string
	Pass              string // that it follows, in a log
}

// A Role says which of a source loop's iterations a copy does, and how.
type Role string

const (
	VectorBody     Role = "vector"
	VectorEpilogue Role = "vector-epilogue"
	Remainder      Role = "remainder"
	Unrolled       Role = "unrolled"
	Scalar         Role = "scalar"
	Unoptimised    Role = "loop" // the format does not show
)

// Role returns the role of c.
func (c *Copy) Role() Role {
	switch {
	case !c.Examined:
		return Unoptimised
	case c.Vectorized && c.Remainder:
		return VectorEpilogue
	case c.Vectorized:
		return VectorBody
	case c.Remainder:
		return Remainder
	case c.Step > 1:
		return Unrolled
	}
	return Scalar
}

func (c *Copy) isMachineCode() bool { return c.Bytes > 0 }

// Collect returns a copy for each loop of f, outer ones first.
func Collect(f *facts.Function) ([]*Copy, error) {
	if f.NumLoops() == 0 {
		return nil, nil
	}
	if err := f.Examine(); err != nil {
		return nil, err
	}
	in := &Function{File: strings.Clone(f.File()), Name: strings.Clone(f.Name()), Title: strings.Clone(f.Title()), Pass: strings.Clone(f.Pass())}
	var copies []*Copy
	byHeader := make(map[graph.Node]*Copy)
	for l := range f.Loops() {
		c := newCopy(f, l)
		c.In, c.parent = in, byHeader[l.Parent()]
		if l.Kind != facts.Call {
			byHeader[l.Header] = c
		}
		copies = append(copies, c)
	}
	for _, c := range copies {
		c.main = c
		const longestRow = 8 // of a vector body, an epilogue, a remainder and theirs
		for range longestRow {
			if next := byHeader[c.main.Main]; next != nil && c.main.Examined {
				c.main = next
			}
		}
	}
	return copies, nil
}

// newCopy clones all strings, since a reader's may point into its input.
func newCopy(f *facts.Function, l facts.Loop) *Copy {
	c := &Copy{
		Node:      l.Header,
		Header:    strings.Clone(f.BlockName(l.Header)),
		Label:     strings.Clone(f.BlockLabel(l.Header)),
		Where:     strings.Clone(f.Where(l.Header)),
		Innermost: l.IsInnermost(),
		Work:      l.Work(),
		level:     l.Level(),
	}
	c.Treatment, c.Examined = l.Treatment()
	if at := cmp.Or(c.Statement, l.Location()); at != nil {
		c.Location, c.Statement = at.Clone(), nil
	}
	c.Vector.Element = strings.Clone(c.Vector.Element)
	c.Straight.Element = strings.Clone(c.Straight.Element)
	for i, call := range c.Calls {
		c.Calls[i] = ir.Call{Name: strings.Clone(call.Name), Title: strings.Clone(call.Title)}
	}
	if c.Examined && c.Innermost && c.Location != nil && !c.Exact && !c.Vectorized {
		c.opening = openingOf(f, l)
	}
	// Counting is the dearest step. Without debug information no formula has the
	// programmer's names, so it pays only for a number.
	worthCounting := c.Role() == Unoptimised || c.Role() == Scalar && (c.Location != nil || c.Fixed)
	if f.HasTrips() && worthCounting {
		// A name such as %5 is the compiler's, and says nothing to a programmer.
		if n := l.Trips().Iterations; !n.Long && !strings.Contains(n.Formula, "%") {
			c.Iterations = strings.Clone(n.Formula)
		}
	}
	return c
}
