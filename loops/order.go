package loops

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// ReversePostorder yields all blocks of l, the header first and each block
// after its dominators. Every edge between them leads to a later one, unless it
// closes a cycle. So a pass that hoists or clones code meets a definition before
// its uses, other than those in phis.
//
// This is the graph's reverse postorder without the blocks outside l: the order
// of LLVM's LoopBlocksRPO, and of its getBlocks before any edit. Unlike getBlocks
// it stays so through edits, since each range searches l afresh, in time linear
// in l. The blocks of an inner loop need not be adjacent; see [Forest.Layout].
//
// The order is fixed when the range starts, and skips blocks that have left l since.
func (l Loop) ReversePostorder() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		for _, n := range l.search() {
			if !l.current() {
				panic("loops: the bare graph was changed while ranging over a loop's blocks")
			}
			if l.f.holds(l.id, n) && !yield(n) {
				return
			}
		}
	}
}

// search returns the reverse postorder of l from its header. A path that leaves
// l can come back only through the header, so the graph's own search finishes
// the blocks of l in the same order.
func (l Loop) search() []graph.Node {
	f := l.forest()
	marks := f.marks.Swap(nil) // a concurrent reader makes its own
	if marks == nil {
		marks = new([]bool)
	}
	*marks = dense.Extend(*marks, f.g.Len())
	unseen := *marks

	blocks := slices.Collect(l.Blocks())
	for _, n := range blocks {
		unseen[n] = true
	}
	type frame struct {
		n    graph.Node
		next int32 // index of the successor to take next
	}
	path, order := make([]frame, 0, 32), make([]graph.Node, 0, len(blocks))
	// The header reaches all the rest, except amid an edit that has changed edges
	// and not yet the forest. What it does not reach then comes last.
	for _, root := range blocks {
		if !unseen[root] {
			continue
		}
		start := len(order)
		unseen[root] = false
		path = append(path, frame{n: root})
		for len(path) > 0 {
			top := &path[len(path)-1]
			succs := f.g.Succs(top.n)
			if int(top.next) == len(succs) {
				order = append(order, top.n)
				path = path[:len(path)-1]
				continue
			}
			to := succs[top.next]
			top.next++
			if unseen[to] {
				unseen[to] = false
				path = append(path, frame{n: to})
			}
		}
		slices.Reverse(order[start:])
	}
	f.marks.Store(marks)
	return order
}

// Layout returns the reachable blocks in an order in which to emit them or to
// number their instructions: the entry first, each block after its dominators,
// and each loop in one piece that starts with its header. Every edge leads to a
// later block unless it closes a cycle: unless [graph.Search.BackEdges] lists it.
//
// It is the graph's reverse postorder, with the blocks of each loop moved up to
// its header. An irreducible cycle is no loop, and may be in several pieces.
// LLVM's ReversePostOrderTraversal can put an exit in the middle of a loop, and
// its block placement follows branch probabilities, which Layout ignores.
//
// Each call takes linear time, and returns a new slice that reflects all edits.
func (f *Forest) Layout() []graph.Node {
	search := f.Refresh().g.Search()
	// The order is a list that is linked backwards. Its elements are the nodes
	// and a mark for the end of each loop, where the root is the whole graph.
	end := func(id int32) int32 { return int32(f.g.Len()) + max(id, tree.Root) }
	const start, unlisted = -1, -2
	before := slices.Repeat([]int32{unlisted}, f.g.Len()+len(f.loops))
	before[end(tree.Root)] = start
	appendTo := func(id, element int32) {
		before[element] = before[end(id)]
		before[end(id)] = element
	}

	// A block only moves up to a header, and an edge enters a loop only there. So
	// an edge that leads forward in reverse postorder still does.
	var entered []int32
	for n := range search.ReversePostorder() {
		entered = entered[:0]
		for id := f.loopOf(n); before[end(id)] == unlisted; id = f.tree.Parent(id) {
			entered = append(entered, id)
		}
		for _, id := range slices.Backward(entered) {
			appendTo(f.tree.Parent(id), end(id))
		}
		appendTo(f.loopOf(n), int32(n))
	}

	order := make([]graph.Node, 0, len(search.Postorder()))
	for element := end(tree.Root); element != start; element = before[element] {
		if element < end(tree.Root) {
			order = append(order, graph.Node(element))
		}
	}
	slices.Reverse(order)
	return order
}
