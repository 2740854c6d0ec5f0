package loops

import (
	"cmp"
	"slices"
	"sort"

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
	next     int32 // the next exit with this target, or 0
}

// indexed returns the index, or nil while walking is cheaper than building it.
// Most functions never need one, and a transform does not pay for one per edit.
func (f *Forest) indexed() *index {
	if f.walked.Load() <= 8*int64(f.g.Len())+indexAfter || f.guard.Held() {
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
	lastExit := make([]int32, f.g.Len())   // by node: the last exit edge to it, plus one
	allSources := make([]int32, f.g.Len()) // by node: the smallest loop around its predecessors
	for _, id := range preorder {
		f.ownBlocks(id, func(n graph.Node) bool {
			for i, to := range f.g.Succs(n) {
				if f.holds(id, to) {
					continue
				}
				leave := depthOfBoth(id, f.loopOf(to))
				first := leave
				if lastExit[to] == 0 {
					allSources[to] = f.aroundSources(to)
				} else {
					last := &ix.exits[lastExit[to]-1]
					first, last.next = max(leave, depthOfBoth(id, f.loopOf(last.from))), int32(len(ix.exits))
				}
				ix.exits = dense.Push(ix.exits, exit{from: n, to: to, index: int32(i)})
				lastExit[to] = int32(len(ix.exits))
				leaves, firsts = dense.Push(leaves, leave), dense.Push(firsts, first)
				shared = dense.Push(shared, max(first, depthOfBoth(id, allSources[to])))
			}
			return true
		})
		blocks := ix.before[len(ix.before)-1].blocks + f.loops[id].own
		ix.before = append(ix.before, counts{blocks, int32(len(ix.exits))})
	}
	ix.leaves, ix.firsts, ix.shared = dense.NewRangeMin(leaves), dense.NewRangeMin(firsts), dense.NewRangeMin(shared)
	return ix
}

// aroundSources returns the smallest loop that holds all ways into to, or the root.
func (f *Forest) aroundSources(to graph.Node) int32 {
	if to == f.g.Entry() {
		return tree.Root
	}
	nodes := f.g.Preds(to)
	id := f.loopOf(nodes[0])
	for _, n := range nodes[1:] {
		id = max(f.tree.Common(id, f.loopOf(n)), tree.Root)
	}
	return id
}

// span returns the exits that start within l, and the depth of l.
func (ix *index) span(l Loop) (start, end, depth int32) {
	start, end = l.f.tree.Span(l.id)
	return ix.before[start].exits, ix.before[end].exits, int32(l.Depth())
}

// edges yields the edges that count for l by the given keys.
func (ix *index) edges(l Loop, keys dense.RangeMin, yield func(graph.Edge) bool) {
	began := l.f.now()
	start, end, depth := ix.span(l)
	for i := keys.Next(start, end, depth); i < end; i = keys.Next(i+1, end, depth) {
		if e := ix.exits[i]; !yield(graph.Edge{From: e.from, To: e.to, Index: int(e.index)}) {
			return
		}
		l.f.mustBeUnchanged(began)
	}
}

// sources yields the exiting blocks of l, skipping all but one edge of each.
func (ix *index) sources(l Loop, yield func(graph.Node) bool) {
	began := l.f.now()
	start, end, depth := ix.span(l)
	for i := ix.leaves.Next(start, end, depth); i < end; i = ix.leaves.Next(i, end, depth) {
		from := ix.exits[i].from
		if !yield(from) {
			return
		}
		l.f.mustBeUnchanged(began)
		rest := ix.exits[i:end]
		i += int32(sort.Search(min(len(rest), len(l.f.g.Succs(from))), func(j int) bool { return rest[j].from != from }))
	}
}

// targets yields the exit blocks of l as if the skipped nodes had no edges.
func (ix *index) targets(l Loop, skipped func(graph.Node) bool, yield func(graph.Node) bool) {
	var found []int32
	start, end, depth := ix.span(l)
	for i := ix.firsts.Next(start, end, depth); i < end; i = ix.firsts.Next(i+1, end, depth) {
		for j := i; j < end; j = cmp.Or(ix.exits[j].next, end) {
			if !skipped(ix.exits[j].from) {
				found = append(found, j)
				break
			}
		}
	}
	slices.Sort(found)
	began := l.f.now()
	for _, j := range found {
		if !yield(ix.exits[j].to) {
			return
		}
		l.f.mustBeUnchanged(began)
	}
}
