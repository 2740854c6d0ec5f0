package dom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

// updates each change the graph at random, and update the tree in one way.
var updates = map[string]func(*rand.Rand, *graph.Graph, *dom.Tree, dom.Editor){
	"Update": func(r *rand.Rand, g *graph.Graph, _ *dom.Tree, d dom.Editor) {
		var added, removed []graph.Edge
		for range 1 + r.IntN(3) {
			if e, ok := gt.Edge(r, g); ok && r.IntN(2) == 0 {
				g.RemoveEdge(e)
				removed = append(removed, e)
			} else if r.IntN(4) == 0 {
				added = append(added, g.AddEdge(gt.Node(r, g), g.AddNode()))
			} else {
				added = append(added, g.AddEdge(gt.Node(r, g), gt.Node(r, g)))
			}
		}
		d.Update(added, removed)
	},
	"SplitBlock": func(r *rand.Rand, g *graph.Graph, _ *dom.Tree, d dom.Editor) {
		n := gt.Node(r, g)
		tail := g.AddNode()
		for len(g.Succs(n)) > 0 {
			g.RemoveEdge(graph.Edge{From: n, To: g.AddEdge(tail, g.Succs(n)[0]).To})
		}
		g.AddEdge(n, tail)
		d.SplitBlock(n, tail)
	},
	"SplitPreds": func(r *rand.Rand, g *graph.Graph, _ *dom.Tree, d dom.Editor) {
		n := gt.Node(r, g)
		before := g.AddNode()
		for _, e := range slices.Collect(g.InEdges(n)) {
			if r.IntN(3) > 0 {
				g.Redirect(e, before)
			}
		}
		g.AddEdge(before, n)
		if n == g.Entry() && r.IntN(2) == 0 {
			g.SetEntry(before)
		}
		d.SplitPreds(before)
	},
	"Erase": func(r *rand.Rand, g *graph.Graph, _ *dom.Tree, d dom.Editor) {
		// Merge a node into its only predecessor.
		if n := gt.Node(r, g); n != g.Entry() && len(g.Preds(n)) == 1 {
			for _, to := range slices.Clone(g.Succs(n)) {
				g.AddEdge(g.Preds(n)[0], to)
			}
			g.RemoveNode(n)
			d.Erase(n)
		}
	},
	"SetIdom": func(r *rand.Rand, g *graph.Graph, tree *dom.Tree, d dom.Editor) {
		if e, ok := gt.Edge(r, g); ok {
			g.Redirect(e, gt.Node(r, g))
		}
		fresh := dom.New(g)
		for _, n := range g.Search().Preorder() {
			if idom := gt.Maybe(fresh.Idom(n)); !tree.Has(n) || gt.Maybe(tree.Idom(n)) != idom {
				d.SetIdom(n, idom)
			}
		}
		for n := range g.Nodes() {
			if !fresh.Has(n) {
				d.Erase(n)
			}
		}
	},
}

func TestEditorKeepsEveryQueryRight(t *testing.T) {
	for name, update := range updates {
		t.Run(name, func(t *testing.T) {
			run := func(r *rand.Rand, g *graph.Graph) {
				tree := dom.New(g)
				for i := 0; i < 3 && g.Len() > 0; i++ {
					tree.Edit(func(d dom.Editor) { update(r, g, tree, d) })
					domModel(g).check(t, r, tree)
				}
			}
			gt.ForAll(t, 300, 14, run)
			gt.ForAll(t, 5, 90, run)
		})
	}
}

func TestEditorIsTrusted(t *testing.T) {
	tree := dom.New(gt.Parse("0>1 1>2"))
	tree.Edit(func(d dom.Editor) { d.SetIdom(2, 0) })
	gt.Equal(t, gt.Maybe(tree.Idom(2)), 0, "Idom, which a recomputation would have undone")
}

func TestMisuseOfEditorPanics(t *testing.T) {
	g := gt.Parse("0>1 1>2 3")
	tree := dom.New(g)
	var kept dom.Editor
	tree.Edit(func(d dom.Editor) {
		kept = d
		gt.Panics(t, "node 2 cannot be the immediate dominator of 1", func() { d.SetIdom(1, 2) })
		gt.Panics(t, "node 3 cannot be the immediate dominator of 1", func() { d.SetIdom(1, 3) })
	})
	gt.Panics(t, "used after Edit returned", func() { kept.Erase(2) })
	gt.Panics(t, "cannot be edited", func() { dom.NewPost(g).Edit(func(dom.Editor) {}) })
}

// This shape is too large for LLVM's choice of roots, but has only one choice.
func TestPostDominatorsOfManyEndlessLoops(t *testing.T) {
	g := gt.ShapeNamed("traps", 7_500)
	tree := dom.NewPost(g)
	for n := range g.Nodes() {
		want := graph.None
		if succs := g.Succs(n); len(succs) == 1 && succs[0] != n {
			want = succs[0]
		}
		gt.Equal(t, gt.Maybe(tree.Idom(n)), want, "Idom", n)
	}
}
