// Package dom computes dominator and post-dominator trees, dominance frontiers
// and control dependence.
//
// Node a dominates b if every path from the entry to b passes through a. It
// post-dominates b if every path from b to an exit does. Both kinds are a
// [Tree]; for post-dominators, read each method's doc with the edges reversed.
//
// An unreachable node is not in the dominator tree: it has no dominators and
// dominates nothing, not even itself. (LLVM has every node dominate it.) The
// post-dominator tree holds every node, reachable or not.
package dom

import (
	"iter"
	"sync/atomic"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/lazy"
	"github.com/gyre/gyre/internal/tree"
)

// A Tree is the dominator or post-dominator tree of a graph. It follows the
// graph: a query after a change recomputes it, in the memory it already has.
// Any number of goroutines may query it at once.
type Tree struct {
	g     *graph.Graph
	post  bool
	guard lazy.Guard
	// Node n is n+1 in tree. The tree's own root, which is graph.None, stands
	// above the entry or the exits.
	tree      tree.Tree
	solver    solver
	frontiers atomic.Pointer[frontiers]
}

func id(n graph.Node) int32   { return int32(n) + 1 }
func node(x int32) graph.Node { return graph.Node(x - 1) }

// New computes the dominator tree of g, in near-linear time.
func New(g *graph.Graph) *Tree { return (&Tree{g: g}).Refresh() }

// NewPost computes the post-dominator tree of g.
//
// Its roots are the nodes without successors and, so that every node reaches a
// root, one node of each endless loop: the one that LLVM picks. A node that
// can end at different roots may have no post-dominator but itself, and then
// is a root too.
//
// LLVM's choice can take quadratic time, given thousands of endless loops in one
// graph. After some 4 million steps, other nodes of the same loops are picked.
func NewPost(g *graph.Graph) *Tree { return (&Tree{g: g, post: true}).Refresh() }

// Refresh recomputes t now if the graph has changed, rather than at the next
// query. It returns t.
func (t *Tree) Refresh() *Tree {
	if !t.guard.Current(t.g.Version()) {
		t.recompute()
	}
	return t
}

func (t *Tree) recompute() {
	t.guard.Refresh(t.g.Version(), func() {
		if t.post || !t.buildReducible() {
			t.build()
		}
		t.dropFrontiers()
	})
}

// build builds either kind of tree, for any graph.
func (t *Tree) build() {
	s := &t.solver
	if t.post {
		s.searchFromExits(t.g)
	} else {
		s.adopt(t.g)
	}
	s.solve(t.g, t.post)
	t.tree.Build(t.g.Len()+1, s.order, s.idom)
}

// Has reports whether n is in the tree: for dominators, whether it is reachable.
func (t *Tree) Has(n graph.Node) bool { return t.Refresh().has(n) }

func (t *Tree) has(n graph.Node) bool {
	return uint(n) < uint(t.tree.Len()-1) && t.tree.Parent(id(n)) != tree.Detached
}

// Idom returns the immediate dominator of n: its parent in the tree. A root
// has none.
func (t *Tree) Idom(n graph.Node) (idom graph.Node, ok bool) {
	if !t.Has(n) {
		return graph.None, false
	}
	idom = node(t.tree.Parent(id(n)))
	return idom, idom != graph.None
}

// Roots yields the nodes of the tree that have no immediate dominator. For
// dominators that is the entry.
func (t *Tree) Roots() iter.Seq[graph.Node] { return t.Children(graph.None) }

// Children yields the nodes whose immediate dominator is n. Before any edit
// they come in the graph's depth-first preorder, as in LLVM; for post-dominators,
// in that of a backward search, which can differ from LLVM's. The sequence is
// fixed when the range starts, and skips the nodes removed from the graph since.
func (t *Tree) Children(n graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if !t.Has(n) && n != graph.None {
			return
		}
		var small [32]graph.Node
		children := small[:0]
		for x := t.tree.First(id(n)); x != tree.Root; x = t.tree.Next(x) {
			children = append(children, node(x))
		}
		version := t.g.Version()
		for _, child := range children {
			gone := t.g.Version() != version && !t.g.Has(child)
			if !gone && !yield(child) {
				return
			}
		}
	}
}

// Depth returns the number of n's dominators other than n: 0 for a root, and
// -1 if n is not in the tree.
func (t *Tree) Depth(n graph.Node) int {
	if !t.Has(n) {
		return -1
	}
	return t.tree.Depth(id(n)) - 1
}

// Dominates reports whether a dominates b. A node in the tree dominates
// itself. It takes constant time, or logarithmic amortised time amid edits.
func (t *Tree) Dominates(a, b graph.Node) bool {
	return t.Has(a) && t.has(b) && t.tree.Contains(id(a), id(b))
}

// Dominators yields all dominators of n, nearest first: n itself, then up to
// its root. After an edit it goes on above the node that it yielded last, and
// passes over the nodes added since it started. It panics if an edit takes that
// node out of the tree.
func (t *Tree) Dominators(n graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		firstNew, yielded := graph.Node(t.g.Len()), graph.Node(0)
		for d, ok := n, t.Has(n); ok; d, ok = t.Idom(d) {
			if d >= firstNew {
				continue
			}
			if !yield(d) {
				return
			}
			yielded++ // more than there were nodes means that edits lead it in a circle
			if !t.Has(d) || yielded > firstNew {
				panic("dom: edges were changed while ranging over a node's dominators; collect them first")
			}
		}
	}
}

// Nearest returns the nearest dominator of n, n included, for which meets is
// true. To search above several nodes, start from their Common.
func (t *Tree) Nearest(n graph.Node, meets func(graph.Node) bool) (nearest graph.Node, ok bool) {
	for d := range t.Dominators(n) {
		if meets(d) {
			return d, true
		}
	}
	return graph.None, false
}

// Common returns the nearest node that dominates all of nodes. There is none
// if nodes is empty, one of them is not in the tree, or their roots differ.
func (t *Tree) Common(nodes ...graph.Node) (common graph.Node, ok bool) {
	common = graph.None
	for i, n := range nodes {
		switch {
		case !t.Has(n):
			return graph.None, false
		case i == 0:
			common = n
		default:
			common = node(t.tree.Common(id(common), id(n)))
		}
	}
	return common, common != graph.None
}
