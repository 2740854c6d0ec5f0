package freq

import (
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// guessedTrips is how often a loop with one exit is taken to go round.
const guessedTrips = 32

// guess returns the weigher that knows only the loops of g.
func guess(g *graph.Graph) weigher {
	// How irreducible cycles nest depends on the search, and says nothing about
	// what is hot. So each stands for the outermost of its unbroken line of
	// irreducible ancestors.
	forest := cycles.New(g)
	loopAt := make([]cycles.Cycle, g.Len()) // by a cycle's header
	for c := range forest.All() {
		loopAt[c.Header()] = c
		if parent, ok := c.Parent(); ok && !c.IsReducible() && !parent.IsReducible() {
			loopAt[c.Header()] = loopAt[parent.Header()]
		}
	}

	return func(n graph.Node, weights []float64) {
		c, ok := forest.CycleOf(n)
		if !ok {
			return
		}
		loop, staying := loopAt[c.Header()], 0
		for _, to := range g.Succs(n) {
			staying += dense.Count(loop.Contains(to))
		}
		for i, to := range g.Succs(n) {
			if loop.Contains(to) {
				weights[i] = (guessedTrips - 1) / float64(staying)
			} else {
				weights[i] = 1 / float64(len(weights)-staying)
			}
		}
	}
}
