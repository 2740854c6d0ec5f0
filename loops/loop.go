package loops

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// A Loop is a handle to one natural loop. Handles are comparable, and fit for
// map keys. The zero Loop stands for no loop.
//
// A handle lives through edits made with a gyre.Analysis or an [Editor]. It
// ends when its loop is deleted or the bare graph changes, and never comes to
// describe another loop: every method but Valid and String then panics.
//
// Sequences of blocks and edges read the graph as they go. To edit along one,
// collect it first: a range that goes on after an edit panics. Only Blocks and
// OwnBlocks allow edits that leave all blocks and loops in their places, such as
// most splits; the blocks that those add may or may not be yielded.
type Loop struct {
	f     *Forest
	epoch uint64
	id    int32
}

// Valid reports whether l still describes a loop.
func (l Loop) Valid() bool { return l.current() && !l.f.loops[l.id].deleted }

func (l Loop) current() bool {
	return l.f != nil && l.f.guard.Current(l.f.g.Version()) && l.epoch == l.f.epoch.Load()
}

func (l Loop) forest() *Forest {
	if !l.Valid() {
		panic("loops: the Loop is zero or deleted, or its graph has changed")
	}
	return l.f
}

// Header returns the block through which every path enters l.
func (l Loop) Header() graph.Node { return l.forest().loops[l.id].header }

// Parent returns the loop directly around l.
func (l Loop) Parent() (parent Loop, ok bool) { return l.forest().found(l.f.tree.Parent(l.id)) }

// Outermost returns the top-level loop that holds l, which may be l.
func (l Loop) Outermost() Loop {
	l.id = l.forest().tree.Top(l.id)
	return l
}

// Depth returns 1 for a top-level loop, and one more for each level of nesting.
func (l Loop) Depth() int { return l.forest().tree.Depth(l.id) }

// Children yields the loops directly inside l. Before any edit they come in reverse
// postorder of their headers, like LLVM's getSubLoops.
func (l Loop) Children() iter.Seq[Loop] { return l.children }

// Walk yields l and all loops inside it, in the given order.
func (l Loop) Walk(order Order) iter.Seq[Loop] {
	return func(yield func(Loop) bool) { l.walk(order, yield) }
}

// IsInnermost reports whether l has no children.
func (l Loop) IsInnermost() bool { return l.forest().tree.First(l.id) == tree.Root }

// IsOutermost reports whether l has no parent.
func (l Loop) IsOutermost() bool { return l.forest().tree.Parent(l.id) <= tree.Root }

// Contains reports whether n is in l or a loop inside it. It takes constant
// time, or logarithmic amortised time amid edits that change the nesting.
func (l Loop) Contains(n graph.Node) bool { return l.forest().holds(l.id, n) }

func (f *Forest) holds(id int32, n graph.Node) bool {
	inner := f.loopOf(n)
	return inner == id || inner != tree.Root && f.tree.Contains(id, inner)
}

// ContainsLoop reports whether inner is l or lies inside it, as fast as Contains.
func (l Loop) ContainsLoop(inner Loop) bool { return l.forest().tree.Contains(l.id, l.f.idOf(inner)) }

// OwnBlocks yields the blocks of l that are in no deeper loop, the header first.
// Before any edit they come in reverse postorder.
func (l Loop) OwnBlocks() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) { l.forest().ownBlocks(l.id, yield) }
}

func (f *Forest) ownBlocks(id int32, yield func(graph.Node) bool) bool {
	began := f.now()
	for n, left := f.loops[id].header, f.loops[id].own; left > 0; n, left = f.blocks[n].next, left-1 {
		if !yield(n) {
			return false
		}
		if f.now() != began {
			f.mustBeInPlace(began)
		}
	}
	return true
}

// Blocks yields all blocks of l: the OwnBlocks of each loop of Walk(Preorder).
// Unlike LLVM's getBlocks, that can put a block before its dominator, if the
// dominator is in an inner loop. To move or copy code, use [Loop.ReversePostorder].
func (l Loop) Blocks() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		f := l.forest()
		for x := l.id; x != tree.Root && f.ownBlocks(x, yield); x = f.tree.After(x, l.id) {
		}
	}
}

// NumOwnBlocks returns the length of OwnBlocks.
func (l Loop) NumOwnBlocks() int { return int(l.forest().loops[l.id].own) }

// NumBlocks returns the length of Blocks.
func (l Loop) NumBlocks() int {
	f, count := l.forest(), 0
	if ix := f.indexed(); ix != nil {
		start, end := f.tree.Span(l.id)
		return int(ix.before[end].blocks - ix.before[start].blocks)
	}
	for x := l.id; x != tree.Root; x = f.tree.After(x, l.id) {
		count += int(f.loops[x].own)
	}
	f.walked.Add(int64(count))
	return count
}

// BackEdges yields the edges from inside l to its header, in the order of the
// header's Preds.
func (l Loop) BackEdges() iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) {
		began := l.forest().now()
		for e := range l.f.g.InEdges(l.Header()) {
			if l.f.holds(l.id, e.From) && !yield(e) {
				return
			}
			l.f.mustBeUnchanged(began)
		}
	}
}

// NumBackEdges counts the back edges. One switch can have several.
func (l Loop) NumBackEdges() (count int) {
	for range l.BackEdges() {
		count++
	}
	return count
}

// Latches yields the sources of the back edges, each once, in the same order.
func (l Loop) Latches() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		var seen dense.Set[graph.Node]
		for e := range l.BackEdges() {
			// An edge that is alone, or first, in its node's list needs no set.
			succs := l.f.g.Succs(e.From)
			if len(succs) <= 4 && slices.Index(succs, e.To) != e.Index || len(succs) > 4 && !seen.Add(e.From) {
				continue
			}
			if !yield(e.From) {
				return
			}
		}
	}
}

// Latch returns the source of the back edge, if there is exactly one edge.
func (l Loop) Latch() (latch graph.Node, ok bool) {
	latch = graph.None
	for e := range l.BackEdges() {
		if ok {
			return graph.None, false
		}
		latch, ok = e.From, true
	}
	return latch, ok
}

// IsLatch reports whether n is in l and has an edge to its header.
func (l Loop) IsLatch(n graph.Node) bool {
	return l.Contains(n) && slices.Contains(l.f.g.Succs(n), l.Header())
}

// Body returns the part of l that belongs to the back edges from latch: the
// header first, then the blocks that reach latch without passing the header.
// It returns nil if latch is not a latch of l.
func (l Loop) Body(latch graph.Node) []graph.Node {
	if !l.IsLatch(latch) {
		return nil
	}
	var seen dense.Set[graph.Node]
	body := []graph.Node{l.Header()}
	seen.Add(l.Header())
	if seen.Add(latch) {
		body = append(body, latch)
	}
	for i := 1; i < len(body); i++ {
		for _, pred := range l.f.g.Preds(body[i]) {
			if l.f.holds(l.id, pred) && seen.Add(pred) {
				body = append(body, pred)
			}
		}
	}
	return body
}

// Predecessor returns the one block outside l that has edges to its header. A
// loop headed by the graph's entry has none.
func (l Loop) Predecessor() (pred graph.Node, ok bool) {
	header := l.Header()
	if header == l.f.g.Entry() {
		return graph.None, false
	}
	return sole(func(yield func(graph.Node) bool) {
		for _, n := range l.f.g.Preds(header) {
			if !l.f.holds(l.id, n) && !yield(n) {
				return
			}
		}
	})
}

// Preheader returns the Predecessor if the edge to the header is its only one
// and it is not marked graph.NoHoist.
func (l Loop) Preheader() (preheader graph.Node, ok bool) {
	if n, ok := l.Predecessor(); ok && len(l.f.g.Succs(n)) == 1 && l.f.g.Marks(n)&graph.NoHoist == 0 {
		return n, true
	}
	return graph.None, false
}

// IsSimplified reports whether l has a preheader, one back edge and dedicated
// exits: LLVM's loop-simplify form.
func (l Loop) IsSimplified() bool {
	_, hasPreheader := l.Preheader()
	_, hasLatch := l.Latch()
	return hasPreheader && hasLatch && l.HasDedicatedExits()
}

// sole returns the node that nodes yields, if it yields no other.
func sole(nodes iter.Seq[graph.Node]) (only graph.Node, ok bool) {
	only = graph.None
	for n := range nodes {
		if ok && n != only {
			return graph.None, false
		}
		only, ok = n, true
	}
	return only, ok
}
