// Package freq estimates how often each block runs, for spill weights, layout
// and other choices that should favour hot code.
//
// A block's frequency is the expected number of its runs for each run of the
// function, if every branch goes its ways with fixed probabilities. It solves the
// flow equations: a block runs as often as the edges into it are taken, and the
// entry once more. So the header of a loop that goes round again 9 times in 10
// has 10 times the frequency of its preheader.
//
// The equations are solved for irreducible cycles too, which LLVM's
// BlockFrequencyInfo only approximates, and without its fixed-point rounding.
// Time is near-linear for a reducible graph, however deep its loops nest. An
// irreducible cycle takes at worst cubic time in its own blocks: 100,000 take seconds
// if they are linked at random, but minutes if linked as a grid. The Regions of package
// cycles give their sizes beforehand.
//
// Every frequency is finite. A cycle that is never left counts as though it
// went round 4,096 times for each entry, as an endless loop does in LLVM.
// A frequency above 1e300, which takes some 200 nested loops, is given as 1e300.
package freq

import (
	"math"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/lazy"
)

// Frequencies holds how often the blocks and edges of a graph run. It follows the
// graph: a query after a change recomputes it all, so a pass that edits as it goes
// should copy what it needs first. Any number of goroutines may query it at once.
type Frequencies struct {
	g           *graph.Graph
	probability func(graph.Edge) float64
	guard       lazy.Guard

	odds odds
	runs []number // by node
}

// New computes the frequencies of the graph of a.
//
// probability gives the chance that an edge is taken when its source runs. It is
// asked only about reachable nodes with several out-edges, now and at the first
// query after each change. A node's answers are divided by their sum, so branch
// weights or counts from a profile do as well. A negative answer or NaN counts as
// 0, and if all of a node's answers are 0, its edges are equally likely.
//
// If probability is nil, it is guessed from the graph. A branch that can leave its
// loop does so 1 time in 32, so that a loop with one exit goes round 32 times, as
// in LLVM. All other ways are equally likely. An irreducible cycle counts as one loop.
func New(a *gyre.Analysis, probability func(graph.Edge) float64) *Frequencies {
	return (&Frequencies{g: a.Graph(), probability: probability}).refresh()
}

func (f *Frequencies) refresh() *Frequencies {
	if !f.guard.Current(f.g.Version()) {
		f.guard.Refresh(f.g.Version(), f.compute)
	}
	return f
}

func (f *Frequencies) compute() {
	weigh := f.ask
	if f.probability == nil {
		weigh = guess(f.g)
	}
	f.odds = newOdds(f.g, weigh)
	f.runs = solve(f.odds.possible(f.g))
}

func (f *Frequencies) ask(n graph.Node, weights []float64) {
	for e := range f.g.OutEdges(n) {
		if p := f.probability(e); p > 0 {
			weights[e.Index] = min(p, math.MaxFloat64)
		}
	}
}

// Of returns the runs of n for each run of the function. It is 0 if n is
// unreachable, or is reached only by edges of probability 0.
func (f *Frequencies) Of(n graph.Node) float64 {
	if !f.g.Has(n) {
		return 0
	}
	return f.refresh().runs[n].float()
}

// OfEdge returns how often e is taken for each run of the function. It panics if
// e is not an edge of the graph.
func (f *Frequencies) OfEdge(e graph.Edge) float64 {
	if !f.g.Has(e.From) || uint(e.Index) >= uint(len(f.g.Succs(e.From))) || f.g.Succs(e.From)[e.Index] != e.To {
		panic("freq: the graph has no edge " + e.String() + " at that index")
	}
	return f.refresh().runs[e.From].times(numberOf(f.odds.from(e.From)[e.Index])).float()
}
