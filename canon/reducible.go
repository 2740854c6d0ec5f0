package canon

import (
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
)

// MakeReducible gives every cycle a single entry, as far as the marks allow. If
// there is a cycle to rewrite, it panics unless the IR is a [Dispatcher].
//
// The edges into an irreducible cycle, and those back to its header, are routed
// through one dispatch block, which branches on to where each was going and so
// heads a natural loop. Nested cycles that share an entry share a
// dispatch block. No code is duplicated, and a target costs at most two blocks
// more, or four for a landing pad. A reducible graph is left as it is.
//
// A loop whose back edges now go to a dispatch block has become part of that block's
// loop, and its handle ends.
func (t *Transformer) MakeReducible() Result {
	return t.run(func() {
		plans := t.planDispatches()
		if len(plans) == 0 {
			return
		}
		dispatcher := need[Dispatcher](t, "MakeReducible of an irreducible graph")
		var blocks []graph.Node
		for region := range t.a.Cycles().Regions() {
			blocks = append(blocks, region.Blocks()...)
		}
		t.a.Batch(func() {
			for _, d := range plans {
				t.addDispatch(d, dispatcher)
			}
		})
		t.values.repair(blocks)
		for _, n := range blocks {
			if l, ok := t.a.Loops().LoopOf(n); ok {
				t.touch(l)
			}
		}
	})
}

// A dispatch is the plan for one dispatch block, and then what was made.
type dispatch struct {
	top     cycles.Cycle
	targets []graph.Node
	groups  [][]group // beside targets: the edges from outside top, and those from inside

	node   graph.Node
	routes []graph.Node
	choice []int        // beside routes: the index of its target; it never falls
	edges  []graph.Edge // from the routes to their targets
}

// planDispatches returns a plan for each irreducible cycle. One that shares an
// entry with its parent joins the parent's plan, or a tower of them would have its
// entries routed once for each level. Without the edges back to a plan's headers,
// the cycles that are left there are reducible or have plans of their own.
func (t *Transformer) planDispatches() (plans []*dispatch) {
	forest := t.a.Cycles()
	if forest.IsReducible() {
		return nil
	}
	planOf := make(map[cycles.Cycle]*dispatch)
	place := make([]int32, t.g.Len()) // by node: its index among targets, plus one
	add := func(d *dispatch, target graph.Node, from func(graph.Node) bool) {
		edges := slices.DeleteFunc(slices.Collect(t.g.InEdges(target)), func(e graph.Edge) bool { return !from(e.From) })
		if len(edges) == 0 {
			return
		}
		if place[target] == 0 {
			d.targets, d.groups = append(d.targets, target), append(d.groups, nil)
			place[target] = int32(len(d.targets))
		}
		groups := &d.groups[place[target]-1]
		*groups = append(*groups, group{edges: edges, role: Route, after: graph.None})
	}
	for c := range forest.All() {
		if c.IsReducible() {
			continue
		}
		parent, _ := c.Parent()
		d := planOf[parent]
		if d == nil || !t.sharesEntry(c, parent) {
			d = &dispatch{top: c}
			plans = append(plans, d)
			for entry := range c.Entries() {
				add(d, entry, func(n graph.Node) bool { return !c.Contains(n) && t.a.Dom().Has(n) })
			}
		}
		planOf[c] = d
		add(d, c.Header(), func(n graph.Node) bool { return n != c.Header() && c.Contains(n) })
	}
	return slices.DeleteFunc(plans, t.refuses)
}

// sharesEntry reports whether c can be entered from outside its parent.
func (t *Transformer) sharesEntry(c, parent cycles.Cycle) bool {
	for entry := range c.Entries() {
		if slices.ContainsFunc(t.g.Preds(entry), func(n graph.Node) bool { return !parent.Contains(n) && t.a.Dom().Has(n) }) {
			return true
		}
	}
	return false
}

// refuses reports whether a mark rules d out, and notes why.
func (t *Transformer) refuses(d *dispatch) bool {
	for i, target := range d.targets {
		for _, g := range d.groups[i] {
			if p := problem(Irreducible, d.top.Header(), target).blockedBy(t.g, slices.Values(g.edges)); !p.Fixable() {
				t.result.Left = append(t.result.Left, p)
				return true
			}
		}
	}
	return false
}

func (t *Transformer) addDispatch(d *dispatch, dispatcher Dispatcher) {
	for i, target := range d.targets {
		for _, g := range t.splitLater(target, d.groups[i]) {
			if g.role == Route {
				d.routes, d.choice = append(d.routes, g.node), append(d.choice, i)
				d.edges = append(d.edges, graph.Edge{From: g.node, To: target})
			}
		}
	}
	d.groups = nil
	d.node = t.a.AddNode()
	for _, target := range d.targets {
		t.a.AddEdge(d.node, target)
	}
	t.fillDispatch(d, dispatcher, func(e graph.Edge) { t.a.Redirect(e, d.node) })
	t.result.Dispatches++
}

// fillDispatch gives the IR the block of d, which the graph has already. It calls
// redirect for each of d.edges, just before the IR redirects it.
func (t *Transformer) fillDispatch(d *dispatch, dispatcher Dispatcher, redirect func(graph.Edge)) {
	t.values.readRoutes(d)
	dispatcher.AddDispatch(d.node, d.targets, d.routes, d.choice)
	for _, e := range d.edges {
		redirect(e)
		t.ir.Redirect(e, d.node)
	}
	t.result.BlocksAdded++
	t.added = append(t.added, d.node)
	t.values.dispatchPhis(d)
}
