package text

import (
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// Dom draws the dominator and post-dominator trees.
func Dom(w *words.Writer, f *facts.Function) error {
	g := f.Graph()
	if g.Len() == 0 {
		return nil
	}
	title(w, f)
	unresolved(w, f)
	f.WhileFindingPostDom(func() { domTree(w, f, f.Analysis.Dom(), "dominators", "frontier:") })
	unreachable := func(yield func(graph.Node) bool) {
		for n := range g.Nodes() {
			if !f.IsReachable(n) && !yield(n) {
				return
			}
		}
	}
	if len(g.Search().Preorder()) < g.Len() {
		w.Put(w.Faint(words.List(f, "unreachable block", unreachable)), "\n")
	}
	domTree(w, f, f.Analysis.PostDom(), "post-dominators", "depends on")
	w.WriteByte('\n')
	return nil
}

func domTree(w *words.Writer, f *facts.Function, t *dom.Tree, name, frontierName string) {
	w.Put(name, "\n")
	item := func(n graph.Node, _ func() string) {
		w.Put(words.Printable(f.BlockLabel(n)))
		if w.Frontiers {
			separator := "  " + w.Faint(frontierName) + " "
			for _, member := range t.Frontier(n) {
				w.Put(separator, words.Printable(f.BlockLabel(member)))
				separator = ", "
			}
		}
		w.WriteByte('\n')
	}
	children := func(n graph.Node, yield func(graph.Node) bool) { t.Children(n)(yield) }
	tree[graph.Node]{roots: t.Roots(), children: children, item: item}.draw(w)
}
