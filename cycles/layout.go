package cycles

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// A layout lists each node of a cycle once, in the forest's preorder.
type layout struct {
	first   []int32 // by preorder number of a cycle: where its own blocks start
	blocks  []graph.Node
	entered dense.RangeMin // beside blocks
}

func (f *Forest) laidOut() *layout {
	if l := f.layout.Load(); l != nil {
		return l
	}
	l := &layout{first: make([]int32, f.tree.Len()+1)}
	for _, r := range f.nodes {
		if start, _ := f.tree.Span(r.cycle); r.cycle != tree.Root {
			l.first[start+1]++
		}
	}
	for i := 1; i < len(l.first); i++ {
		l.first[i] += l.first[i-1]
	}
	next, total := slices.Clone(l.first), l.first[len(l.first)-1]
	l.blocks = make([]graph.Node, total)
	var keys []int32
	if !f.reducible {
		keys = make([]int32, total)
	}
	for v, r := range f.nodes {
		if start, _ := f.tree.Span(r.cycle); r.cycle != tree.Root {
			l.blocks[next[start]] = r.node
			if !f.reducible {
				keys[next[start]] = higher(f.sides[v].entered, int32(v))
			}
			next[start]++
		}
	}
	if !f.reducible {
		l.entered = dense.NewRangeMin(keys)
	}
	f.layout.Store(l)
	return l
}
