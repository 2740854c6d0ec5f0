package loops

import (
	"fmt"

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
	return f.compare(New(f.g))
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

func (f *Forest) compare(fresh *Forest) error {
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
	for n := range f.g.Nodes() {
		if header(f.LoopOf(n)) != header(fresh.LoopOf(n)) {
			return fmt.Errorf("loops: block %d is in %s, but belongs in %s", n, describe(f.LoopOf(n)), describe(fresh.LoopOf(n)))
		}
	}
	for l := range f.All() {
		if twin, _ := fresh.LoopOf(l.Header()); header(l.Parent()) != header(twin.Parent()) {
			return fmt.Errorf("loops: %v: its parent is %s, but should be %s", l, describe(l.Parent()), describe(twin.Parent()))
		}
	}
	return nil
}
