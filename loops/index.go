package loops

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// An index answers questions about a loop's inclusive blocks without walking
// them. It lists each edge that leaves any loop once, in the forest's preorder.
// An edge counts for the loops around its source that are deeper than its key.
type index struct {
	before []counts // by preorder number of a loop: the totals of earlier loops
	exits  []exit
	leaves dense.RangeMin // the edge leaves the loop
	firsts dense.RangeMin // and is the loop's first to its target
	shared dense.RangeMin // and its target is reached from outside too
}

type counts struct{ blocks, exits int32 }

type exit struct {
	from, to graph.Node
	index    int32
}

// indexed returns the index, or nil while walking is cheaper than building it.
// Most functions never need one, and a transform does not pay for one per edit.
func (f *Forest) indexed() *index {
	if f.walked.Load() <= 4*int64(f.g.Len())+indexAfter || f.guard.Held() {
		return nil
	}
	ix := f.index.Load()
	if ix == nil {
		ix = f.buildIndex()
		f.index.Store(ix)
	}
	return ix
}

const indexAfter = 1024

func (f *Forest) buildIndex() *index {
	t := &f.tree
	t.Span(tree.Root) // number the tree now, for the many queries below
	preorder := make([]int32, t.Len())
	for id := range int32(t.Len()) {
		start, _ := t.Span(id)
		preorder[start] = id
	}
	depthOfBoth := func(a, b int32) int32 {
		if both := t.Common(a, b); both != tree.Detached {
			return int32(t.Depth(both))
		}
		return -1
	}

	ix := &index{before: make([]counts, 1, t.Len()+1)}
	var leaves, firsts, shared []int32
	lastSource := make([]int32, f.g.Len()) // by node: the loop of the last exit edge to it
	allSources := make([]int32, f.g.Len()) // by node: the smallest loop around its predecessors
	for _, id := range preorder {
		f.ownBlocks(id, func(n graph.Node) bool {
			for i, to := range f.g.Succs(n) {
				if f.holds(id, to) {
					continue
				}
				leave := depthOfBoth(id, f.loopOf(to))
				first := leave
				if lastSource[to] == tree.Root {
					allSources[to] = f.around(f.g.Preds(to))
				} else {
					first = max(leave, depthOfBoth(id, lastSource[to]))
				}
				lastSource[to] = id
				ix.exits = append(ix.exits, exit{n, to, int32(i)})
				leaves, firsts = append(leaves, leave), append(firsts, first)
				shared = append(shared, max(first, depthOfBoth(id, allSources[to])))
			}
			return true
		})
		blocks := ix.before[len(ix.before)-1].blocks + f.loops[id].own
		ix.before = append(ix.before, counts{blocks, int32(len(ix.exits))})
	}
	ix.leaves, ix.firsts, ix.shared = dense.NewRangeMin(leaves), dense.NewRangeMin(firsts), dense.NewRangeMin(shared)
	return ix
}

// around returns the smallest loop that holds all of nodes, or the root.
func (f *Forest) around(nodes []graph.Node) int32 {
	id := f.loopOf(nodes[0])
	for _, n := range nodes[1:] {
		id = max(f.tree.Common(id, f.loopOf(n)), tree.Root)
	}
	return id
}

// edges yields the edges that count for l by the given keys.
func (ix *index) edges(l Loop, keys dense.RangeMin, yield func(graph.Edge) bool) {
	start, end := l.f.tree.Span(l.id)
	start, end = ix.before[start].exits, ix.before[end].exits
	depth := int32(l.Depth())
	for i := keys.Next(start, end, depth); i < end; i = keys.Next(i+1, end, depth) {
		if e := ix.exits[i]; !yield(graph.Edge{From: e.from, To: e.to, Index: int(e.index)}) {
			return
		}
	}
}
