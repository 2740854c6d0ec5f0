package canon

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/graph"
)

// SplitEdge puts an empty block on e, and on no other edge between the same blocks.
// If a mark forbids that, the error is a [Problem].
func (t *Transformer) SplitEdge(e graph.Edge) (between graph.Node, err error) {
	succs := t.g.Succs(e.From)
	if uint(e.Index) >= uint(len(succs)) || succs[e.Index] != e.To {
		panic(fmt.Sprintf("canon: no edge %v at index %d", e, e.Index))
	}
	g := group{edges: []graph.Edge{e}, role: OnEdge, after: e.From}
	if p := problem(UnsplitEdge, graph.None, e.To).blockedBy(t.g, slices.Values(g.edges)); !p.Fixable() {
		return graph.None, p
	}
	g.partial = t.hasParallel(e)
	t.run(func() { between = t.splitLater(e.To, []group{g})[0].node })
	return between, nil
}

// hasParallel reports whether e is one of several edges between its blocks. It
// searches the shorter list, since a switch or a join may be huge.
func (t *Transformer) hasParallel(e graph.Edge) bool {
	list, n := t.g.Succs(e.From), e.To
	if preds := t.g.Preds(e.To); len(preds) < len(list) {
		list, n = preds, e.From
	}
	return slices.Contains(list[slices.Index(list, n)+1:], n)
}

// SplitCriticalEdges puts an empty block on each edge that is one of several out
// of its source and one of several into its target, as far as the marks allow. The
// start of the function counts as an edge into the entry.
func (t *Transformer) SplitCriticalEdges() Result {
	return t.run(func() {
		for n := range t.g.Nodes() {
			if in := len(t.g.Preds(n)); in > 1 || in == 1 && n == t.g.Entry() {
				t.splitCriticalInto(n)
			}
		}
	})
}

func (t *Transformer) splitCriticalInto(n graph.Node) {
	critical := slices.DeleteFunc(slices.Collect(t.g.InEdges(n)), func(e graph.Edge) bool { return len(t.g.Succs(e.From)) == 1 })
	isPad := t.g.Marks(n)&graph.LandingPad != 0
	var groups []group
	var p Problem
	for i, parallel := range runs(critical, sourceOf) {
		if i == 0 || !isPad { // the answer is the same for all edges of a pad
			p = problem(UnsplitEdge, graph.None, n).blockedBy(t.g, slices.Values(parallel))
		}
		if !p.Fixable() {
			t.result.Left = append(t.result.Left, p)
			continue
		}
		for j, e := range parallel {
			groups = append(groups, group{edges: parallel[j : j+1], role: OnEdge, after: e.From, partial: j+1 < len(parallel)})
		}
	}
	if len(groups) > 0 {
		t.splitLater(n, groups)
	}
}

// SplitBlock cuts n in two, and returns the second half. Where to cut is up to cut,
// which is called once the graph has changed. It must create the block tail, move
// to it the terminator of n and any instructions before that, but no phi, and end n
// with a jump to it. For a bare graph it may be nil.
func (t *Transformer) SplitBlock(n graph.Node, cut func(tail graph.Node)) (tail graph.Node) {
	t.run(func() {
		tail = t.a.SplitBlock(n)
		if cut != nil {
			cut(tail)
		}
		t.values.passOn(n, tail)
		t.result.BlocksAdded++
		t.added = append(t.added, tail)
	})
	return tail
}
