package report

import (
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// Regions returns the irreducible regions of s. Where its graph follows calls,
// a region counts only if a routine has a cycle there that is not a loop.
func (s Subject) Regions() []cycles.Cycle {
	if s.reducible() {
		return nil
	}
	regions := slices.Collect(s.Cycles().Regions())
	f, ok := s.Function.(ir.CallFollower)
	if !ok {
		return regions
	}
	unexplained := make(map[graph.Node]bool)
	for _, e := range f.OwnBackEdges() {
		if l, ok := s.Loops().LoopOf(e.To); !ok || l.Header() != e.To || !l.Contains(e.From) {
			unexplained[e.To] = true
		}
	}
	return slices.DeleteFunc(regions, func(c cycles.Cycle) bool {
		return !slices.ContainsFunc(c.Blocks(), func(n graph.Node) bool { return unexplained[n] })
	})
}
