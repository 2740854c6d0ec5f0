// Package loops finds the natural loops of a graph, as LLVM's LoopInfo does.
//
// A back edge leads to a node that dominates its source. That node is a loop's
// header, the source is a latch, and the loop is the header with all that
// reaches a latch without passing the header. Back edges to one header make one
// loop, so two loops are nested or disjoint, and together they form a [Forest].
//
// A cycle with several entries is not a loop; package cycles finds those.
// Unreachable nodes are in no loop. As in LLVM, their edges still count against
// a preheader or a dedicated exit.
package loops

import (
	"iter"
	"slices"
	"sync/atomic"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/lazy"
	"github.com/gyre/gyre/internal/tree"
)

// A Forest holds the loops of a graph. It follows the graph: a query after a
// change recomputes it, in the memory it already has, and ends all its [Loop]
// handles. Any number of goroutines may query it at once.
//
// Before any edit, siblings and a loop's own blocks come in reverse postorder.
// An edit may put them in any order; [Loop.ReversePostorder] and [Forest.Layout]
// keep theirs.
//
// The forest may be edited while ranging over loops: a sequence of loops is
// fixed when the range starts, and skips those deleted since.
type Forest struct {
	g     *graph.Graph
	guard lazy.Guard
	epoch atomic.Uint64 // counts recomputations
	moves uint64        // counts the edits that take a block or a loop from its place

	tree   tree.Tree // of loop ids, which start at 1
	loops  []record  // by loop id
	blocks []member  // by node; nodes past its end are in no loop
	finder finder

	marks  atomic.Pointer[[]bool] // by node, all false: scratch space that a reader borrows
	index  atomic.Pointer[index]
	walked atomic.Int64 // blocks and edges visited for want of an index, since the last edit
}

type record struct {
	header  graph.Node // the first of its own blocks, or graph.None
	own     int32      // how many own blocks
	deleted bool
}

// A member stores a block once, in the circular list of its innermost loop.
type member struct {
	loop       int32
	next, prev graph.Node
}

// New finds the loops of g, in near-linear time however deep they nest.
func New(g *graph.Graph) *Forest { return (&Forest{g: g}).Refresh() }

// Refresh recomputes f now if the graph has changed, rather than at the next
// query. It returns f.
func (f *Forest) Refresh() *Forest {
	if !f.guard.Current(f.g.Version()) {
		f.recompute()
	}
	return f
}

func (f *Forest) recompute() {
	f.guard.Refresh(f.g.Version(), func() {
		f.epoch.Add(1)
		f.loops = append(f.loops[:0], record{header: graph.None})
		f.discover(nil)
	})
}

// Len returns the number of loops, nested ones included.
func (f *Forest) Len() int {
	start, end := f.Refresh().tree.Span(tree.Root)
	return int(end-start) - 1
}

// TopLevel yields the loops that have no parent, in reverse postorder of their
// headers before any edit. A range over LLVM's LoopInfo gives the opposite order.
func (f *Forest) TopLevel() iter.Seq[Loop] {
	return func(yield func(Loop) bool) { f.Refresh().handle(tree.Root).children(yield) }
}

// An Order is a way to list loops.
type Order uint8

const (
	// Preorder lists each loop before its children, siblings in order, like
	// LLVM's getLoopsInPreorder.
	Preorder Order = iota
	// ReverseSiblings lists each loop before its children, last sibling first,
	// like LLVM's getLoopsInReverseSiblingPreorder.
	ReverseSiblings
	// InnerFirst lists each loop after its children, siblings in order: the
	// order in which LLVM runs a loop pass.
	InnerFirst
)

// All yields every loop, outer loops first. It is Walk(Preorder).
func (f *Forest) All() iter.Seq[Loop] { return f.Walk(Preorder) }

// Walk yields every loop in the given order.
func (f *Forest) Walk(order Order) iter.Seq[Loop] {
	return func(yield func(Loop) bool) { f.Refresh().handle(tree.Root).walk(order, yield) }
}

func (l Loop) walk(order Order, yield func(Loop) bool) {
	var small [32]int32
	t, ids := &l.forest().tree, small[:0]
	if order == Preorder {
		for x := t.After(l.id, l.id); x != tree.Root; x = t.After(x, l.id) {
			ids = append(ids, x)
		}
		l.yieldEach([]int32{l.id}, ids, yield)
		return
	}
	for x, descend := l.id, true; ; {
		for descend && t.First(x) != tree.Root {
			x = t.First(x)
		}
		ids = append(ids, x)
		if x == l.id {
			break
		}
		descend = t.Next(x) != tree.Root
		if descend {
			x = t.Next(x)
		} else {
			x = t.Parent(x)
		}
	}
	if order == ReverseSiblings {
		slices.Reverse(ids)
	}
	l.yieldEach(nil, ids, yield)
}

func (l Loop) children(yield func(Loop) bool) {
	var small [32]int32
	t, ids := &l.forest().tree, small[:0]
	for x := t.First(l.id); x != tree.Root; x = t.Next(x) {
		ids = append(ids, x)
	}
	l.yieldEach(nil, ids, yield)
}

// yieldEach yields the loops of both lists that have not been deleted meanwhile.
func (l Loop) yieldEach(first, rest []int32, yield func(Loop) bool) {
	for _, ids := range [...][]int32{first, rest} {
		for _, l.id = range ids {
			if !l.current() {
				panic("loops: the bare graph was changed while ranging over its loops")
			}
			if l.id != tree.Root && !l.f.loops[l.id].deleted && !yield(l) {
				return
			}
		}
	}
}

// LoopOf returns the innermost loop that holds n.
func (f *Forest) LoopOf(n graph.Node) (l Loop, ok bool) { return f.found(f.Refresh().loopOf(n)) }

func (f *Forest) loopOf(n graph.Node) int32 {
	if uint(n) >= uint(len(f.blocks)) {
		return tree.Root
	}
	return f.blocks[n].loop
}

// Depth returns the number of loops that hold n.
func (f *Forest) Depth(n graph.Node) int {
	if l, ok := f.LoopOf(n); ok {
		return l.Depth()
	}
	return 0
}

// IsHeader reports whether n is the header of a loop.
func (f *Forest) IsHeader(n graph.Node) bool {
	id := f.Refresh().loopOf(n)
	return id != tree.Root && f.loops[id].header == n
}

// IsBackEdge reports whether an edge from one node to the other would be a back
// edge: to is the header of a loop that holds from. It does not look for the
// edge. An edge that closes an irreducible cycle is no back edge, though a
// [graph.Search] lists it as one; nor is an edge out of an unreachable node.
func (f *Forest) IsBackEdge(from, to graph.Node) bool {
	l, ok := f.LoopOf(to)
	return ok && l.Header() == to && l.Contains(from)
}

// Common returns the smallest loop that holds both a and b. The zero Loop, which
// LoopOf gives for a block outside all loops, has none in common with any.
func (f *Forest) Common(a, b Loop) (common Loop, ok bool) {
	return f.found(f.Refresh().tree.Common(f.idOf(a), f.idOf(b)))
}

// idOf returns the id of l, which is the root for the zero Loop.
func (f *Forest) idOf(l Loop) int32 {
	if l != (Loop{}) && l.forest() != f {
		panic("loops: the Loop belongs to another Forest")
	}
	return l.id
}

func (f *Forest) handle(id int32) Loop { return Loop{f, f.epoch.Load(), id} }

func (f *Forest) found(id int32) (Loop, bool) {
	if id == tree.Root || id == tree.Detached {
		return Loop{}, false
	}
	return f.handle(id), true
}

// link makes n the last own block of loop id.
func (f *Forest) link(n graph.Node, id int32) {
	l := &f.loops[id]
	l.own++
	if l.own == 1 {
		l.header, f.blocks[n] = n, member{id, n, n}
		return
	}
	head := &f.blocks[l.header]
	f.blocks[n] = member{id, l.header, head.prev}
	f.blocks[head.prev].next = n
	head.prev = n
}

func (f *Forest) dropIndex() {
	if f.walked.Load() != 0 {
		f.walked.Store(0)
		f.index.Store(nil)
	}
}
