package dom

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// An Editor updates a dominator tree after its graph has been changed. It is
// valid during the call of [Tree.Edit] that made it. The edits of a
// gyre.Analysis do all this for you.
type Editor struct{ t *Tree }

// Edit calls change, which may change the graph and must then update the tree to
// match. Meanwhile t does not recompute; afterwards it counts as current, unless
// change panics. Edit panics for a post-dominator tree, which can only be recomputed.
func (t *Tree) Edit(change func(Editor)) {
	if t.post {
		panic("dom: a post-dominator tree cannot be edited")
	}
	t.Refresh().guard.Hold(func() uint64 {
		change(Editor{t})
		t.dropFrontiers()
		return t.g.Version()
	})
}

func (e Editor) open() *Tree {
	t := e.t
	if !t.guard.Held() {
		panic("dom: Editor used after Edit returned")
	}
	t.tree.Grow(t.g.Len() + 1)
	t.dropFrontiers()
	return t
}

// SetIdom makes idom the immediate dominator of n, which keeps its subtree or
// joins the tree. With graph.None for idom, n becomes a root.
func (e Editor) SetIdom(n, idom graph.Node) {
	t := e.open()
	if idom != graph.None && (!t.has(idom) || t.Dominates(n, idom)) {
		panic(fmt.Sprintf("dom: node %d cannot be the immediate dominator of %d", idom, n))
	}
	t.tree.Move(id(n), id(idom))
}

// Erase takes n out of the tree. Its children go to its immediate dominator.
func (e Editor) Erase(n graph.Node) {
	t := e.open()
	if t.has(n) {
		t.tree.Dissolve(id(n))
	}
}

// SplitBlock records that tail is new, has taken all out-edges of n, and is now
// the only successor of n.
func (e Editor) SplitBlock(n, tail graph.Node) {
	t := e.open()
	if !t.has(n) {
		return
	}
	for child := t.tree.First(id(n)); child != tree.Root; child = t.tree.First(id(n)) {
		t.tree.Move(child, id(tail))
	}
	t.tree.Move(id(tail), id(n))
}

// SplitPreds records that n is new and has taken over some in-edges of its only
// successor, or its place as the entry.
func (e Editor) SplitPreds(n graph.Node) {
	t := e.open()
	succ := t.g.Succs(n)[0]
	if n == t.g.Entry() {
		t.tree.Move(id(n), tree.Root)
		t.tree.Move(id(succ), id(n))
		return
	}
	idom := t.meet(graph.None, t.g.Preds(n)...)
	if idom == graph.None {
		return
	}
	// n dominates succ if no other edge is a way in for the first time.
	sole := !t.Dominates(succ, idom)
	for preds := t.g.Preds(succ); sole && len(preds) > 0; preds = preds[1:] {
		sole = !t.has(preds[0]) || t.Dominates(succ, preds[0])
	}
	t.tree.Move(id(n), id(idom))
	if sole {
		t.tree.Move(id(succ), id(n))
	}
}

// meet returns the nearest common dominator of top and the reachable ones
// among nodes. graph.None stands for no node so far.
func (t *Tree) meet(top graph.Node, nodes ...graph.Node) graph.Node {
	for _, n := range nodes {
		switch {
		case !t.has(n):
		case top == graph.None:
			top = n
		default:
			top = node(t.tree.Common(id(top), id(n)))
		}
	}
	return top
}

// Update records that the edges added and removed are all that has changed
// since the tree was last right. Their Index is ignored.
//
// Edges that cannot matter, and new ones to nodes without successors, cost a
// query or two. For the rest, it recomputes the smallest subtree that holds them
// and all that they connect or cut off.
func (e Editor) Update(added, removed []graph.Edge) {
	t := e.open()
	if len(removed) == 0 {
		t.placeDeadEnds(added)
	}
	if t.unaffected(added, removed) {
		return
	}
	top := graph.None
	for _, edges := range [...][]graph.Edge{added, removed} {
		for _, edge := range edges {
			if t.has(edge.From) {
				top = t.meet(top, edge.From, edge.To)
			}
		}
	}
	for top != graph.None {
		top = t.recomputeBelow(top)
	}
}

// placeDeadEnds updates the tree for the new edges to nodes without successors,
// such as a return or a trap. Those change no other node's dominators.
func (t *Tree) placeDeadEnds(added []graph.Edge) {
	for _, e := range added {
		if t.has(e.From) && len(t.g.Succs(e.To)) == 0 {
			old, _ := t.Idom(e.To)
			if idom := t.meet(old, e.From); idom != old {
				t.tree.Move(id(e.To), id(idom))
			}
		}
	}
}

// unaffected reports whether the tree is plainly still right: no new edge
// bypasses a dominator, and each removed one led back to a dominator.
func (t *Tree) unaffected(added, removed []graph.Edge) bool {
	for _, e := range added {
		if t.has(e.From) && !(t.has(e.To) && t.tree.Contains(t.tree.Parent(id(e.To)), id(e.From))) {
			return false
		}
	}
	for _, e := range removed {
		if t.has(e.From) && !t.Dominates(e.To, e.From) {
			return false
		}
	}
	return true
}

// recomputeBelow recomputes the subtree of top and returns graph.None. If the
// change has opened or closed a way out of that subtree, it returns a higher
// node to try instead.
func (t *Tree) recomputeBelow(top graph.Node) graph.Node {
	s := &t.solver
	for _, x := range s.order[1:] {
		s.rank[node(x)] = 0
	}
	s.rank = dense.Extend(s.rank, t.g.Len())
	s.begin()
	s.search(t.g, top, false, func(n graph.Node) bool { return !t.has(n) || t.Dominates(top, n) })

	higher := top
	var lost []int32
	for x := t.tree.First(id(top)); x != tree.Root; x = t.tree.After(x, id(top)) {
		if s.rank[node(x)] == 0 {
			lost = append(lost, x)
			higher = t.meet(higher, t.g.Succs(node(x))...)
		}
	}
	for _, x := range s.order[1:] {
		if !t.has(node(x)) {
			higher = t.meet(higher, t.g.Succs(node(x))...)
		}
	}
	if higher != top {
		return higher
	}

	// In preorder, each new parent already has its final ancestors.
	s.solve(t.g, false)
	for r := 2; r < len(s.order); r++ {
		if x, idom := s.order[r], s.order[s.idom[r]]; t.tree.Parent(x) != idom {
			t.tree.Move(x, idom)
		}
	}
	for _, x := range lost {
		t.tree.Move(x, tree.Detached)
	}
	return graph.None
}
