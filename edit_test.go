package gyre_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// edits makes one random edit of each kind.
var edits = []struct {
	name string
	make func(*rand.Rand, *gyre.Analysis)
}{
	{"AddNode", func(r *rand.Rand, a *gyre.Analysis) {
		for n := a.AddNode(); r.IntN(3) > 0; {
			a.AddEdge(n, gt.Node(r, a.Graph()))
		}
	}},
	{"RemoveNode", func(r *rand.Rand, a *gyre.Analysis) {
		if n := gt.Node(r, a.Graph()); n != a.Graph().Entry() {
			a.RemoveNode(n)
		}
	}},
	{"AddEdge", func(r *rand.Rand, a *gyre.Analysis) { a.AddEdge(gt.Node(r, a.Graph()), gt.Node(r, a.Graph())) }},
	{"RemoveEdge", func(r *rand.Rand, a *gyre.Analysis) {
		if e, ok := gt.Edge(r, a.Graph()); ok {
			a.RemoveEdge(e)
		}
	}},
	{"Redirect", func(r *rand.Rand, a *gyre.Analysis) {
		if e, ok := gt.Edge(r, a.Graph()); ok {
			a.Redirect(e, gt.Node(r, a.Graph()))
		}
	}},
	{"SplitBlock", func(r *rand.Rand, a *gyre.Analysis) { a.SplitBlock(gt.Node(r, a.Graph())) }},
	{"SplitEntry", func(_ *rand.Rand, a *gyre.Analysis) { a.SplitEntry() }},
	{"SplitPreds", func(r *rand.Rand, a *gyre.Analysis) {
		if e, ok := gt.Edge(r, a.Graph()); ok {
			in := slices.Collect(a.Graph().InEdges(e.To))
			a.SplitPreds(e.To, slices.DeleteFunc(in, func(graph.Edge) bool { return r.IntN(3) == 0 })...)
		}
	}},
}

// checkCurrent holds the results of a to fresh ones.
func checkCurrent(t *testing.T, r *rand.Rand, a *gyre.Analysis) {
	g := a.Graph()
	doms, fresh := a.Dom(), dom.New(g)
	for range 3 { // before so many queries that the tree is renumbered
		x, y := gt.Node(r, g), gt.Node(r, g)
		gt.Equal(t, doms.Dominates(x, y), fresh.Dominates(x, y), "Dominates", x, y)
		gt.Equal(t, doms.Depth(x), fresh.Depth(x), "Depth", x)
		gt.Equal(t, gt.Maybe(doms.Common(x, y)), gt.Maybe(fresh.Common(x, y)), "Common", x, y)
	}
	for n := range graph.Node(g.Len()) {
		if doms.Has(n) != fresh.Has(n) || gt.Maybe(doms.Idom(n)) != gt.Maybe(fresh.Idom(n)) {
			t.Fatalf("node %d has dominators %v, want %v", n, slices.Collect(doms.Dominators(n)), slices.Collect(fresh.Dominators(n)))
		}
	}
	if n := gt.Node(r, g); r.IntN(4) == 0 {
		gt.SameList(t, doms.Frontier(n), fresh.Frontier(n), "Frontier", n)
	}
	if err := a.Loops().Verify(); err != nil {
		t.Fatal(err)
	}
}

// checkEdit makes an edit, and checks the results and the old handles.
func checkEdit(t *testing.T, r *rand.Rand, a *gyre.Analysis, edit func()) {
	headers, firstNew := map[loops.Loop]graph.Node{}, graph.Node(a.Graph().Len())
	for l := range a.Loops().All() {
		headers[l] = l.Header()
	}
	edit()
	checkCurrent(t, r, a)
	for l, header := range headers {
		if now, _ := a.Loops().LoopOf(header); a.Loops().IsHeader(header) {
			gt.Equal(t, l, now, "the handle of the loop at", header)
		} else if l.Valid() && (l.Header() < firstNew || !l.Contains(header)) {
			t.Fatalf("the handle of the loop at %d now describes the %v", header, l)
		}
	}
}

func TestEachEditKeepsResultsCurrent(t *testing.T) {
	for _, edit := range edits {
		t.Run(edit.name, func(t *testing.T) {
			gt.ForAll(t, 1500, 14, func(r *rand.Rand, g *graph.Graph) {
				if a := gyre.New(g); g.Len() > 0 {
					checkEdit(t, r, a, func() { edit.make(r, a) })
				}
			})
		})
	}
}

func TestRunsOfEditsKeepResultsCurrent(t *testing.T) {
	run := func(r *rand.Rand, g *graph.Graph) {
		a := gyre.New(g)
		if g.Len() == 0 {
			a.AddNode()
		}
		for range 12 {
			checkEdit(t, r, a, func() { edits[r.IntN(len(edits))].make(r, a) })
		}
	}
	gt.ForAll(t, 1000, 20, run)
	gt.ForAll(t, 50, 200, run)
}

func TestBatchesKeepResultsCurrent(t *testing.T) {
	run := func(r *rand.Rand, g *graph.Graph) {
		a := gyre.New(g)
		for range 4 {
			checkEdit(t, r, a, func() {
				a.Batch(func() {
					if g.Len() == 0 {
						a.AddNode()
					}
					for range 1 + r.IntN(5) {
						edits[r.IntN(len(edits))].make(r, a)
					}
				})
			})
		}
	}
	gt.ForAll(t, 3000, 16, run)
	gt.ForAll(t, 50, 200, run)
}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(1, 1)) }

func TestBareEditInBatchLeavesNothingStale(t *testing.T) {
	gt.ForAll(t, 1500, 14, func(r *rand.Rand, g *graph.Graph) {
		if g.Len() == 0 {
			return
		}
		a := gyre.New(g)
		handles := slices.Collect(a.Loops().All())
		some := func() {
			for range r.IntN(3) {
				edits[r.IntN(len(edits))].make(r, a)
			}
		}
		a.Batch(func() {
			some()
			switch r.IntN(3) {
			case 0:
				g.AddEdge(gt.Node(r, g), gt.Node(r, g))
			case 1:
				g.SetEntry(gt.Node(r, g))
			case 2:
				_ = g.Reset(gt.RandomSuccs(r, 1+r.IntN(14)))
			}
			some()
		})
		gt.Equal(t, slices.ContainsFunc(handles, loops.Loop.Valid), false, "a handle lives")
		checkCurrent(t, r, a)
	})
}
