package dom

import (
	"math"
	"math/bits"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// buildReducible is the fast path for a reducible graph, and reports whether it
// has built the dominator tree.
//
// It finds the dominators of the graph without its search's back edges. If each
// of those leads to a dominator of its source, as in every reducible graph, a path
// that takes one has been there before, so they change nothing.
func (t *Tree) buildReducible() bool {
	s, search := &t.solver, t.g.Search()
	if !s.solveAcyclic(t.g, search) {
		return false
	}
	t.tree.Build(t.g.Len()+1, s.order, s.idom)
	for _, e := range search.BackEdges() {
		if !t.tree.Contains(id(e.To), id(e.From)) {
			return false
		}
	}
	s.rank = s.rank[:0] // this path fills in no ranks, so it leaves an empty search
	s.begin()
	return true
}

// A window holds a node's strict dominators among the 64 nodes that come before it
// in reverse postorder.
type window struct {
	near     uint64 // bit i stands for the node i+1 places before
	position int32  // in postorder
	rank     int32
}

// solveAcyclic finds the dominators in one pass in reverse postorder, which meets
// a node after all its forward predecessors. Each of those has intersected the
// node's window with its own, so the lowest bit left is the immediate dominator.
// Few branches depend on the graph, and mispredicted ones are what the general
// method spends its time on. It fails if the empty windows use up the budget.
func (s *solver) solveAcyclic(g *graph.Graph, search *graph.Search) bool {
	post := search.Postorder()
	s.order, s.idom = dense.Resize(s.order, len(post)+1), dense.Resize(s.idom, len(post)+1)
	s.windows, s.budget = dense.Resize(s.windows, g.Len()), 4*len(post)
	windows, order, idom := s.windows, s.order, s.idom
	order[0], idom[0] = tree.Root, 0
	if len(post) == 0 {
		return true
	}
	for i, n := range post {
		rank := int32(search.Index(n) + 1)
		windows[n], order[rank] = window{math.MaxUint64, int32(i), rank}, id(n)
	}
	windows[g.Entry()].near = 0

	for i := len(post) - 1; i >= 0; i-- {
		n := post[i]
		w := windows[n]
		// A shift of 64 or more gives 0. So a back edge, whose gap wraps around,
		// empties its target's window; but that has been read already.
		withSelf := w.near<<1 | 1
		narrowed := func(next *window) uint64 {
			gap := uint32(w.position - 1 - next.position)
			return next.near & (withSelf << gap)
		}
		if succs := g.Succs(n); dense.OneOrTwo(succs) {
			first, last := &windows[succs[0]], &windows[succs[len(succs)-1]]
			first.near, last.near = narrowed(first), narrowed(last)
		} else {
			for _, to := range succs {
				windows[to].near = narrowed(&windows[to])
			}
		}

		if w.near != 0 {
			idom[w.rank] = windows[post[i+1+bits.TrailingZeros64(w.near)]].rank
			continue
		}
		idom[w.rank] = s.meetPreds(g, search, n)
		if s.budget < 0 {
			return false
		}
	}
	return true
}

// meetPreds returns the rank of the nearest common dominator of the forward
// predecessors of n, by climbing from two at a time (Cooper, Harvey and Kennedy,
// "A Simple, Fast Dominance Algorithm", 2001). That is quadratic when many nodes
// join a long chain, so it charges each step to the budget.
func (s *solver) meetPreds(g *graph.Graph, search *graph.Search, n graph.Node) int32 {
	parent, ok := search.Parent(n)
	if !ok {
		return 0
	}
	const entry = 1
	idom, a := s.idom, int32(search.Index(parent)+1)
	for _, pred := range g.Preds(n) {
		b := int32(search.Index(pred) + 1)
		switch {
		case a == entry || b == entry:
			return entry
		case b == 0 || search.IsAncestor(n, pred) || s.budget < 0:
			continue
		}
		// A dominator has a lower rank, so the higher of the two is never the answer.
		for a != b {
			a, b = min(a, b), idom[max(a, b)]
			s.budget--
		}
	}
	return a
}
