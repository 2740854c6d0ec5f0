package freq

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// odds holds the probability of each edge of a graph.
type odds struct {
	first []int32 // by node: where its edges start in all
	all   []float64
}

// from returns the probabilities of the edges out of n. Their sum is 1, or 0 if
// n is unreachable.
func (o odds) from(n graph.Node) []float64 { return o.all[o.first[n]:o.first[n+1]] }

// A weigher fills in a finite weight, not negative, for each edge out of n. They
// start as 0, and if all stay so, the edges are equally likely.
type weigher func(n graph.Node, weights []float64)

func newOdds(g *graph.Graph, weigh weigher) odds {
	o := odds{first: make([]int32, g.Len()+1)}
	for n := range graph.Node(g.Len()) {
		o.first[n+1] = o.first[n] + int32(len(g.Succs(n)))
	}
	o.all = make([]float64, o.first[g.Len()])
	for n := range g.Nodes() {
		weights := o.from(n)
		if len(weights) == 0 || g.Search().Index(n) < 0 {
			continue
		}
		if len(weights) > 1 {
			weigh(n, weights)
		}
		normalise(weights)
	}
	return o
}

// normalise scales weights so that their sum is 1.
func normalise(weights []float64) {
	greatest, sum := slices.Max(weights), 0.0
	for i := range weights {
		if greatest == 0 {
			weights[i] = 1
		} else {
			weights[i] /= greatest // so that the sum cannot overflow
		}
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
}

// possible returns g and o without the edges that are never taken. In that
// graph, a cycle is endless exactly if no edge leaves it.
func (o odds) possible(g *graph.Graph) (*graph.Graph, odds) {
	if !slices.Contains(o.all, 0) {
		return g, o
	}
	kept := odds{first: make([]int32, g.Len()+1), all: make([]float64, 0, len(o.all))}
	succs, targets := make([][]graph.Node, g.Len()), make([]graph.Node, 0, len(o.all))
	for n := range graph.Node(g.Len()) {
		for i, p := range o.from(n) {
			if p > 0 {
				targets, kept.all = append(targets, g.Succs(n)[i]), append(kept.all, p)
			}
		}
		succs[n], kept.first[n+1] = targets[kept.first[n]:], int32(len(targets))
	}
	smaller := mustBuild(succs)
	smaller.SetEntry(g.Entry())
	return smaller, kept
}

// mustBuild builds a graph that is derived from a valid one, and is no larger.
func mustBuild(succs [][]graph.Node) *graph.Graph {
	g, err := graph.FromSuccs(succs)
	if err != nil {
		panic(err)
	}
	return g
}
