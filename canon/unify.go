package canon

import (
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// UnifyExits makes the exit edges of l lead to one new dispatch block, which
// branches on to where each was going. If l has several exit blocks, it needs a
// [Dispatcher]. It takes time near-linear in l and in the uses of its values.
//
// An edge must be able to tell the dispatch block where it was going. So these
// reach it through an empty block, which remains an exit of l: an edge that cannot
// pass arguments, one to a landing pad, and those of a switch to its second and
// further exits. Inner loops that are left by these edges come to share their exit.
func (t *Transformer) UnifyExits(l loops.Loop) Result {
	return t.run(func() {
		if _, isUnique := l.UniqueExit(); isUnique || l.HasNoExits() {
			return
		}
		dispatcher := need[Dispatcher](t, "UnifyExits")
		if p := t.exitObstacle(SeveralExits, newRegion(l, slices.Collect(l.Blocks()))); !p.Fixable() {
			t.result.Left = []Problem{p}
			return
		}
		if t.KeepLCSSA && t.a.Loops().IsHeader(t.g.Entry()) {
			t.splitEntry() // a placeholder there would be a value of its loop
		}
		r := newRegion(l, slices.Collect(l.Blocks()))
		t.joinBeforeHeaders(&r)
		t.addRoutes(&r)
		t.values.closeRegion(r)
		d := planExit(r.exitEdges(t.g))
		t.dispatchInGraph(r, d)
		t.fillDispatch(d, dispatcher, func(graph.Edge) {})
		t.touch(l)
	})
}

// addRoutes splits exit edges until each block of r has one exit block, and can
// pass a value to it.
func (t *Transformer) addRoutes(r *region) {
	direct := make(map[graph.Node]bool) // the blocks that have such an exit
	for _, edges := range runs(r.exitEdges(t.g), targetOf) {
		isPad := t.g.Marks(edges[0].To)&graph.LandingPad != 0
		var routed []graph.Edge
		for _, parallel := range runs(edges, sourceOf) {
			from := parallel[0].From
			isMute := slices.ContainsFunc(parallel, func(e graph.Edge) bool { return !t.values.canPass(e) })
			if isPad || isMute || direct[from] {
				routed = append(routed, parallel...)
			} else {
				direct[from] = true
			}
		}
		if len(routed) > 0 {
			t.absorb(r, routed, Route)
		}
	}
}

func planExit(exitEdges []graph.Edge) *dispatch {
	d := &dispatch{edges: exitEdges}
	for i, edges := range runs(exitEdges, targetOf) {
		d.targets = append(d.targets, edges[0].To)
		for _, parallel := range runs(edges, sourceOf) {
			d.routes, d.choice = append(d.routes, parallel[0].From), append(d.choice, i)
		}
	}
	return d
}

// dispatchInGraph adds the node of d and redirects its edges. Whatever enters a loop
// could take any of its exits before too, so among the blocks outside r nothing
// changes: neither which dominates which, nor which loop holds them.
func (t *Transformer) dispatchInGraph(r region, d *dispatch) {
	t.a.Edit(func(editor dom.Editor, f loops.Editor) {
		doms, forest := t.a.Dom(), t.a.Loops()
		_, beyond := r.dominatorOrder(doms)
		d.node = t.g.AddNode()
		var around loops.Loop // the innermost that holds both r and a target
		for _, target := range d.targets {
			t.g.AddEdge(d.node, target)
			other, _ := forest.LoopOf(target)
			if both, ok := forest.Common(r.loop, other); ok && (!around.Valid() || around.ContainsLoop(both)) {
				around = both
			}
		}
		for _, e := range d.edges {
			t.g.Redirect(e, d.node)
		}

		idom, _ := doms.Common(d.routes...)
		editor.SetIdom(d.node, idom)
		for _, n := range beyond {
			editor.SetIdom(n, d.node)
		}
		f.MoveBlock(d.node, around)
		for _, route := range d.routes {
			if !r.loop.Contains(route) {
				f.MoveBlock(route, around)
			}
		}
	})
}
