package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

func TestSplitPredsEqualsItsSteps(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		succs := gt.RandomSuccs(r, 1+r.IntN(10))
		fast, slow := gt.Build(succs), gt.Build(succs)
		for range 6 {
			n := gt.Node(r, slow)
			edges := slices.DeleteFunc(slices.Collect(slow.InEdges(n)), func(graph.Edge) bool { return r.IntN(3) == 0 })
			before := slow.AddNode()
			slow.AddEdge(before, n)
			for _, e := range edges {
				slow.Redirect(e, before)
			}
			gt.Equal(t, fast.SplitPreds(n, edges...), before, "the new node")

			from, to := gt.Node(r, slow), gt.Node(r, slow)
			gt.Equal(t, fast.AddEdge(from, to), slow.AddEdge(from, to), "a further edge")
		}
		for n := range slow.Nodes() {
			gt.SameList(t, fast.Succs(n), slow.Succs(n), "successors of", n)
			gt.SameList(t, slices.Collect(fast.InEdges(n)), slices.Collect(slow.InEdges(n)), "in-edges of", n)
		}
	}
}
