package canontest

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A step applies one transform. One that a mark refuses has changed nothing, which
// is no mistake.
type step func(*trial)

func stepsFor[V comparable](ir canon.IR) []step {
	steps := []step{
		whole("Simplify", (*canon.Transformer).Simplify),
		whole("AddPreheaders", (*canon.Transformer).AddPreheaders),
		whole("SplitCriticalEdges", (*canon.Transformer).SplitCriticalEdges),
		splitEdge,
		whole("CloseLoops", func(t *canon.Transformer) canon.Result {
			t.KeepLCSSA = true
			return t.CloseLoops()
		}),
	}
	if _, ok := ir.(canon.Dispatcher); ok {
		steps = append(steps,
			whole("MakeReducible", func(t *canon.Transformer) canon.Result {
				t.KeepLCSSA = false
				return t.MakeReducible()
			}),
			ofLoop("UnifyExits", func(t *canon.Transformer, l loops.Loop) { t.UnifyExits(l) }))
	}
	if _, ok := ir.(canon.Cloner); ok {
		steps = append(steps,
			ofLoop("Peel", func(t *canon.Transformer, l loops.Loop) { _, _ = t.Peel(l) }),
			ofLoop("Rotate", func(t *canon.Transformer, l loops.Loop) { _, _ = t.Rotate(l) }))
	}
	if _, ok := ir.(canon.Hoister[V]); ok {
		steps = append(steps, ofLoop("Hoist", func(t *canon.Transformer, l loops.Loop) { t.Hoist(l) }))
	}
	return steps
}

// splitEdge splits a random edge. If it can, it takes one that leads where another
// from its block does, since an adapter may confuse those.
func splitEdge(t *trial) {
	g := t.a.Graph()
	var edges, parallel []graph.Edge
	for n := range g.Nodes() {
		for e := range g.OutEdges(n) {
			edges = append(edges, e)
			if count(g.Succs(n), e.To) > 1 {
				parallel = append(parallel, e)
			}
		}
	}
	if len(parallel) > 0 {
		edges = parallel
	}
	if len(edges) > 0 {
		e := edges[t.r.IntN(len(edges))]
		t.done = append(t.done, fmt.Sprintf("SplitEdge(%v, index %d)", e, e.Index))
		_, _ = t.transformer.SplitEdge(e)
	}
}

// whole returns the step that transforms the whole function.
func whole(name string, transform func(*canon.Transformer) canon.Result) step {
	return func(t *trial) {
		t.done = append(t.done, name)
		transform(t.transformer)
	}
}

// ofLoop returns the step that transforms a random loop.
func ofLoop(name string, transform func(*canon.Transformer, loops.Loop)) step {
	return func(t *trial) {
		if all := slices.Collect(t.a.Loops().All()); len(all) > 0 {
			l := all[t.r.IntN(len(all))]
			t.done = append(t.done, fmt.Sprintf("%s(%v)", name, l))
			transform(t.transformer, l)
		}
	}
}
