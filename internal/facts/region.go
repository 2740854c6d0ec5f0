package facts

import (
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
)

// Regions returns the irreducible regions. Where the graph has edges for calls, a
// region counts only if a routine has a cycle there that is not a loop.
func (f *Function) Regions() []cycles.Cycle {
	if f.sea != nil || f.IsAcyclic() {
		return nil
	}
	return f.regions.get(f.findRegions)
}

func (f *Function) findRegions() []cycles.Cycle {
	closesNoLoop := func(e graph.Edge) bool { return !f.IsBackEdge(e.From, e.To) }
	if !slices.ContainsFunc(f.Graph().Search().BackEdges(), closesNoLoop) {
		return nil // and the cycles need no search of their own
	}
	regions := slices.Collect(f.Analysis.Cycles().Regions())
	if f.features.CallEdges == nil || len(regions) == 0 {
		return regions
	}
	unexplained := make(map[graph.Node]bool)
	for _, e := range f.features.CallEdges.OwnBackEdges() {
		if closesNoLoop(e) {
			unexplained[e.To] = true
		}
	}
	return slices.DeleteFunc(regions, func(c cycles.Cycle) bool {
		return !slices.ContainsFunc(c.Blocks(), func(n graph.Node) bool { return unexplained[n] })
	})
}

// entriesTried limits CycleLocation, since the entries of all cycles can be quadratic.
const entriesTried = 16

// CycleLocation returns the first source position among some entries of c, or nil.
func (f *Function) CycleLocation(c cycles.Cycle) (first *source.Location) {
	if f.features.Positions == nil {
		return nil
	}
	tried := 0
	for n := range c.Entries() {
		at := f.features.Positions.LocateBlock(n)
		if at != nil && (first == nil || at.File == first.File && at.Line < first.Line) {
			first = at
		}
		tried++
		if tried == entriesTried {
			break
		}
	}
	return first
}
