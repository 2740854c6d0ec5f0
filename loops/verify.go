package loops

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/tree"
)

// Verify checks a forest that has been edited. It returns an error that names
// the first broken invariant or, if there is none, the first difference from a
// fresh result. The order of siblings and of blocks does not count.
func (f *Forest) Verify() error {
	f.Refresh()
	for id := int32(1); int(id) < len(f.loops); id++ {
		if l := f.handle(id); l.Valid() {
			if err := l.verify(); err != nil {
				return fmt.Errorf("loops: %v: %w", l, err)
			}
		}
	}
	return f.compare(New(f.g), f.g.Nodes(), f.All())
}

// Verify is [Forest.Verify] for l and the loops inside it: it ignores mistakes
// that concern only other loops. It too takes time near-linear in the graph.
func (l Loop) Verify() error {
	for inner := range l.Walk(Preorder) {
		if err := inner.verify(); err != nil {
			return fmt.Errorf("loops: %v: %w", inner, err)
		}
	}
	if l.NumOwnBlocks() == 0 {
		return nil // it is detached
	}
	fresh, blocks := New(l.f.g), slices.Collect(l.Blocks())
	if twin, ok := fresh.LoopOf(l.Header()); ok {
		blocks = slices.AppendSeq(blocks, twin.Blocks())
	}
	return l.f.compare(fresh, slices.Values(blocks), l.Walk(Preorder))
}

func (l Loop) verify() error {
	f, search := l.f, l.f.g.Search()
	if !f.tree.Contains(tree.Root, l.id) {
		if l.NumOwnBlocks() == 0 {
			return nil
		}
		return fmt.Errorf("is detached but still has blocks")
	}
	if l.NumOwnBlocks() == 0 {
		return fmt.Errorf("has no header")
	}
	for n := range l.OwnBlocks() {
		if !f.g.Has(n) {
			return fmt.Errorf("block %d is not in the graph", n)
		}
		if search.Index(n) < 0 {
			return fmt.Errorf("block %d is unreachable", n)
		}
		for _, pred := range f.g.Preds(n) {
			if n != l.Header() && !l.Contains(pred) && search.Index(pred) >= 0 {
				return fmt.Errorf("edge %d->%d enters it elsewhere than at its header", pred, n)
			}
		}
	}
	if l.NumBackEdges() == 0 {
		return fmt.Errorf("has no back edge")
	}
	return nil
}

// compare reports the first of the given nodes and loops that fresh has elsewhere.
func (f *Forest) compare(fresh *Forest, nodes iter.Seq[graph.Node], loops iter.Seq[Loop]) error {
	describe := func(l Loop, ok bool) string {
		if !ok {
			return "no loop"
		}
		return "the " + l.String()
	}
	header := func(l Loop, ok bool) graph.Node {
		if !ok {
			return graph.None
		}
		return l.Header()
	}
	for n := range nodes {
		if header(f.LoopOf(n)) != header(fresh.LoopOf(n)) {
			return fmt.Errorf("loops: block %d is in %s, but belongs in %s", n, describe(f.LoopOf(n)), describe(fresh.LoopOf(n)))
		}
	}
	for l := range loops {
		if twin, _ := fresh.LoopOf(l.Header()); header(l.Parent()) != header(twin.Parent()) {
			return fmt.Errorf("loops: %v: its parent is %s, but should be %s", l, describe(l.Parent()), describe(twin.Parent()))
		}
	}
	return nil
}
