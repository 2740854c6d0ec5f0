package canon

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A group is some in-edges of one block that are to get a block of their own.
type group struct {
	edges []graph.Edge
	role  Role
	after graph.Node
	// partial says that the source of edges, which is one block, has more edges to
	// the same target. Otherwise, with phis, edges holds all that its sources have.
	partial bool
	node    graph.Node // once it is split off
}

// split routes edges through a new block, unless a mark forbids it.
func (t *Transformer) split(edges []graph.Edge, role Role, after graph.Node) (n graph.Node, ok bool) {
	if !t.mayBeSplit(edges) {
		t.blocked = true
		return graph.None, false
	}
	t.single[0] = group{edges: edges, role: role, after: after}
	groups := t.splitGroups(edges[0].To, t.single[:])
	for _, g := range groups {
		t.announce(g.node)
	}
	return groups[0].node, true
}

// mayBeSplit reports whether the marks allow a block on edges, which have one target.
func (t *Transformer) mayBeSplit(edges []graph.Edge) bool {
	target := edges[0].To
	isFixed := func(e graph.Edge) bool { return t.g.Marks(e.From)&graph.NoRedirect != 0 }
	if t.g.Marks(target)&(graph.NoSplit|graph.LandingPad) == 0 { // the fast path
		return !slices.ContainsFunc(edges, isFixed)
	}
	return problem(0, graph.None, target).blockedBy(t.g, slices.Values(edges)).Fixable()
}

// splitLater is splitGroups, and announces the new blocks when the call ends.
func (t *Transformer) splitLater(target graph.Node, groups []group) []group {
	groups = t.splitGroups(target, groups)
	for _, g := range groups {
		t.added = append(t.added, g.node)
	}
	return groups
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
	t.values.readEntries(g.edges)
	t.insert(target, g)
	t.values.moveEntries(target, g)
}

// insert gives g its block, and leaves the phis to the caller.
func (t *Transformer) insert(target graph.Node, g *group) {
	if g.after == graph.None && target == t.g.Entry() { // only a new entry goes before the old one
		g.after = g.edges[0].From
	}
	g.node = t.a.SplitPreds(target, g.edges...)
	t.result.BlocksAdded++
	t.ir.AddBlock(Block{Node: g.node, Target: target, Role: g.role, After: g.after})
	for _, e := range g.edges {
		t.ir.Redirect(e, g.node)
	}
}

// splitEntry puts a new entry before the old one, unless a mark forbids it.
func (t *Transformer) splitEntry() (ok bool) {
	old := t.g.Entry()
	if t.g.Marks(old)&graph.NoSplit != 0 {
		t.blocked = true
		return false
	}
	n := t.a.SplitEntry()
	t.result.BlocksAdded++
	t.ir.AddBlock(Block{Node: n, Target: old, Role: Preheader, After: graph.None})
	t.values.enter(old, n)
	t.announce(n)
	return true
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

// runs sorts edges by key, and returns the runs of them that have one key.
func runs(edges []graph.Edge, key func(graph.Edge) graph.Node) (all [][]graph.Edge) {
	slices.SortStableFunc(edges, func(a, b graph.Edge) int { return cmp.Compare(key(a), key(b)) })
	for len(edges) > 0 {
		n := 1
		for n < len(edges) && key(edges[n]) == key(edges[0]) {
			n++
		}
		all, edges = append(all, edges[:n:n]), edges[n:]
	}
	return all
}

func sourceOf(e graph.Edge) graph.Node { return e.From }
func targetOf(e graph.Edge) graph.Node { return e.To }
