package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A group is some in-edges of one block that are to get a block of their own.
// It holds all the edges that its sources have to that block.
type group struct {
	edges []graph.Edge
	role  Role
	after graph.Node
	node  graph.Node // once it is split off
}

// split routes edges through a new block, unless a mark forbids it.
func (t *Transformer) split(edges []graph.Edge, role Role, after graph.Node) (n graph.Node, ok bool) {
	target := edges[0].To
	if !problem(0, target, target).blockedBy(t.g, slices.Values(edges)).Fixable() {
		t.blocked = true
		return graph.None, false
	}
	groups := t.splitGroups(target, []group{{edges: edges, role: role, after: after}})
	for _, g := range groups {
		t.announce(g.node)
	}
	return groups[0].node, true
}

// splitGroups gives each group its block. A landing pad cannot be reached by
// both jumps and unwinding, so its other edges form further groups.
func (t *Transformer) splitGroups(target graph.Node, groups []group) []group {
	for i := range groups {
		t.splitGroup(target, &groups[i])
	}
	marks := t.g.Marks(target)
	if marks&graph.LandingPad == 0 {
		return groups
	}

	// One block for both a loop's back edges and some of its ways in would give
	// the loop a second entry.
	var entering, back []graph.Edge
	for e := range t.g.InEdges(target) {
		switch {
		case e.From >= groups[0].node:
		case t.a.Loops().IsBackEdge(e.From, target):
			back = append(back, e)
		default:
			entering = append(entering, e)
		}
	}
	for _, edges := range append(t.byLoop(target, entering), back) {
		if len(edges) > 0 {
			groups = append(groups, group{edges: edges, role: OtherPad, after: graph.None})
			t.splitGroup(target, &groups[len(groups)-1])
		}
	}
	copies := make([]graph.Node, len(groups))
	for i, g := range groups {
		copies[i] = g.node
		t.g.SetMarks(g.node, graph.LandingPad)
	}
	t.g.SetMarks(target, marks&^graph.LandingPad)
	t.values.movePad(target, copies)
	return groups
}

// byLoop returns edges as one group, as LLVM would, unless they leave many loops.
// Each of those would then move all the rest again, so they get a group each.
func (t *Transformer) byLoop(target graph.Node, edges []graph.Edge) (groups [][]graph.Edge) {
	const many = 32
	index := make(map[loops.Loop]int)
	for _, e := range edges {
		l, ok := t.a.Loops().LoopOf(e.From)
		if ok && l.Contains(target) {
			l = loops.Loop{}
		}
		if _, ok := index[l]; !ok {
			index[l], groups = len(groups), append(groups, nil)
		}
		groups[index[l]] = append(groups[index[l]], e)
	}
	if len(groups) <= many {
		return [][]graph.Edge{edges}
	}
	return groups
}

func (t *Transformer) splitGroup(target graph.Node, g *group) {
	g.node = t.a.SplitPreds(target, g.edges...)
	b := Block{Node: g.node, Target: target, Role: g.role, After: g.after}
	t.result.BlocksAdded++
	t.ir.AddBlock(b)
	for _, e := range g.edges {
		t.ir.Redirect(e, g.node)
	}
	t.values.moveEntries(b, t.g.Preds(g.node))
}

// place returns where a block for edges into the header of l goes in the layout.
// As in LLVM, that is where some predecessor can fall through to it, and next to
// the loop if possible.
func (t *Transformer) place(l loops.Loop, edges []graph.Edge) (after graph.Node) {
	after, nextToLoop := graph.None, false
	for _, e := range edges {
		if e.From+1 == e.To || e.From >= t.laidOut {
			return graph.None
		}
		if next := e.From+1 < t.laidOut && l.Contains(e.From+1); next && !nextToLoop || next == nextToLoop && e.From > after {
			after, nextToLoop = e.From, next
		}
	}
	return after
}

// distinct appends each of nodes to list once, in rising order.
func distinct(list, nodes []graph.Node) []graph.Node {
	list = append(list, nodes...)
	slices.Sort(list)
	return slices.Compact(list)
}
