package gyre_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

// describe asks for everything that is computed lazily, and writes down the
// answers that do not depend on the history of edits.
func describe(a *gyre.Analysis) string {
	var b strings.Builder
	g := a.Graph()
	for n := range g.Nodes() {
		far := graph.Node(g.Len()-1) - n
		for _, tree := range []*dom.Tree{a.Dom(), a.PostDom()} {
			fmt.Fprintln(&b, gt.Maybe(tree.Common(n, far)), tree.Depth(n), tree.Dominates(n, far), len(tree.Frontier(n)))
		}
		if l, ok := a.Loops().LoopOf(n); ok {
			fmt.Fprintln(&b, l, l.Outermost(), l.Depth(), l.Contains(far), l.NumBlocks(), len(slices.Collect(l.Exits())), l.IsSimplified())
		}
		if c, ok := a.Cycles().CycleOf(n); ok {
			fmt.Fprintln(&b, c.Header(), len(c.Blocks()), len(slices.Collect(c.Entries())))
		}
	}
	fmt.Fprintln(&b, a.Loops().Len(), g.Search().BackEdges())
	return b.String()
}

func TestConcurrentReaders(t *testing.T) {
	run := func(r *rand.Rand, g *graph.Graph) {
		a := gyre.New(g)
		for _, change := range []func(){
			func() {},
			func() { a.AddNode(); edits[r.IntN(len(edits))].make(r, a); a.SplitEntry() },
			func() { g.AddEdge(gt.Node(r, g), gt.Node(r, g)) },
		} {
			change()
			var answers [3]string
			var readers sync.WaitGroup
			for i := range answers {
				readers.Go(func() { answers[i] = describe(a) })
			}
			readers.Wait()
			want := describe(gyre.New(g))
			for _, got := range answers {
				gt.Equal(t, got, want, "a reader's answers")
			}
		}
	}
	gt.ForAll(t, 30, 120, run)
	for _, shape := range gt.Shapes {
		run(newRand(), gt.Build(shape.Succs(120)))
	}
}

func TestNoAllocationOnceWarm(t *testing.T) {
	r, a := newRand(), gyre.New(new(graph.Graph))
	var functions [][][]graph.Node
	for range 300 {
		functions = append(functions, gt.RandomSuccs(r, r.IntN(100)))
	}
	for _, shape := range gt.Shapes {
		functions = append(functions, shape.Succs(200))
	}
	allocations := testing.AllocsPerRun(1, func() {
		for _, succs := range functions {
			if err := a.Graph().Reset(succs); err != nil {
				t.Fatal(err)
			}
			a.Dom()
			a.Loops()
			a.PostDom()
			a.Cycles()
		}
	})
	gt.Equal(t, allocations, 0, "allocations")
}

func TestExitsOfASmallLoopNeedNoAllocation(t *testing.T) {
	a := gyre.New(gt.Build([][]graph.Node{{1, 3}, {2, 3}, {1, 4}, {}, {}}))
	l, _ := a.Loops().LoopOf(1)
	var exits, shared int
	allocations := testing.AllocsPerRun(1, func() {
		exits, shared = 0, 0
		for range l.Exits() {
			exits++
		}
		for range l.SharedExits() {
			shared++
		}
	})
	gt.Equal(t, [2]int{exits, shared}, [2]int{2, 1}, "exits and shared exits")
	gt.Equal(t, allocations, 0, "allocations")
}

func TestResultsAreNeverStale(t *testing.T) {
	for name, change := range map[string]func(*gyre.Analysis){
		"a bare edit": func(a *gyre.Analysis) { a.Graph().AddEdge(0, 2) },
		"Reset":       func(a *gyre.Analysis) { _ = a.Graph().Reset([][]graph.Node{{0, 1}, nil}) },
		"a bad Reset": func(a *gyre.Analysis) { _ = a.Graph().Reset([][]graph.Node{{1}}) },
		"a panic in a Batch": func(a *gyre.Analysis) {
			gt.Panics(t, "no node 9", func() {
				a.Batch(func() {
					a.AddEdge(0, 2)
					a.SplitBlock(3)
					a.AddEdge(0, 9)
				})
			})
		},
	} {
		a := gyre.New(gt.Parse("0>1 1>2 2>1,3"))
		before := describe(a)
		l, _ := a.Loops().LoopOf(1)
		change(a)
		gt.Equal(t, l.Valid(), false, name, "Valid")
		gt.Equal(t, describe(a), describe(gyre.New(a.Graph())), name)
		gt.Equal(t, describe(a) == before || l.Valid(), false, name, "changes nothing, or the handle is back")
	}
}

func TestQueriesWithinABatch(t *testing.T) {
	a := gyre.New(gt.Parse("0>1 1>2 2>1,3"))
	a.Batch(func() {
		n := a.AddNode()
		a.Redirect(graph.Edge{From: 2, To: 1}, n)
		gt.Equal(t, a.Dom().Has(n), false, "Has")
		gt.Equal(t, a.Loops().Depth(2), 1, "Depth")
		gt.SameList(t, a.Dom().Frontier(2), nil, "Frontier")
		gt.SameList(t, a.Dom().IteratedFrontier(2, n), nil, "IteratedFrontier")
	})
	gt.Equal(t, a.Loops().Len(), 0, "Len")
}

func TestWhatSplitsDoToTheGraph(t *testing.T) {
	g := gt.Parse("0>1 1>1,2,1 2>1,3")
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	g.SetMarks(1, graph.NoHoist|graph.NoRedirect|graph.NoSplit|graph.LandingPad)
	tail := a.SplitBlock(1)
	gt.Equal(t, gt.Format(g), "0>1 1>4 2>1,3 3 4>1,2,1")
	gt.SameList(t, []graph.Mark{g.Marks(1), g.Marks(tail)}, []graph.Mark{graph.NoSplit | graph.LandingPad, graph.NoHoist | graph.NoRedirect})

	outer := a.SplitPreds(1, graph.Edge{From: 0, To: 1}, graph.Edge{From: 2, To: 1})
	gt.Equal(t, gt.Format(g), "0>5 1>4 2>5,3 3 4>1,2,1 5>1")
	gt.Equal(t, l.Outermost().Header(), outer, "the header of the new loop")
	header := a.SplitPreds(1, slices.Collect(g.InEdges(1))...)
	gt.Equal(t, l.Header(), header, "the header after all edges have moved")

	a.SplitEntry()
	gt.Equal(t, gt.Format(g), "0>5 1>4 2>5,3 3 4>6,2,6 5>6 6>1 7>0 (entry 7)")
	gt.Panics(t, "does not lead to node 3", func() { a.SplitPreds(3, graph.Edge{From: 0, To: 5}) })
}
