package loops

import (
	"iter"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// ExitEdges yields the edges from inside l to outside it, in the order of
// Blocks. Their targets are the exit blocks, once per edge. LLVM's order follows
// its getBlocks, so it can differ if l has inner loops.
//
// Asking every loop for its exits takes time near-linear in the graph and the
// answers, however deep the loops nest.
func (l Loop) ExitEdges() iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) { l.eachExitEdge(yield) }
}

// eachExitEdge is a method behind a closure that is small enough to be inlined. So
// the compiler sees that yield does not escape, and a range over it allocates nothing.
func (l Loop) eachExitEdge(yield func(graph.Edge) bool) {
	f := l.forest()
	if ix := f.indexed(); ix != nil {
		ix.edges(l, ix.leaves, yield)
		return
	}
	f.walked.Add(f.walkExitEdges(l.id, yield))
}

// walkExitEdges looks at each edge of a loop, and returns how many blocks and edges
// it has passed.
func (f *Forest) walkExitEdges(id int32, yield func(graph.Edge) bool) (walked int64) {
	began := f.now()
	for x := id; x != tree.Root; x = f.tree.After(x, id) {
		for n, left := f.loops[x].header, f.loops[x].own; left > 0; n, left = f.blocks[n].next, left-1 {
			succs := f.g.Succs(n)
			walked += 1 + int64(len(succs))
			if dense.OneOrTwo(succs) && (f.loopOf(succs[0])^x)|(f.loopOf(succs[len(succs)-1])^x) == 0 {
				continue // as for most blocks, all edges stay in x
			}
			for i, to := range succs {
				if f.loopOf(to) == x || f.holds(id, to) { // the first needs no call
					continue
				}
				if !yield(graph.Edge{From: n, To: to, Index: i}) {
					return walked
				}
				f.mustBeUnchanged(began)
			}
		}
	}
	return walked
}

// ExitingBlocks yields the blocks of l that have an exit edge, each once.
func (l Loop) ExitingBlocks() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if ix := l.forest().indexed(); ix != nil {
			ix.sources(l, yield)
			return
		}
		last := graph.None
		for e := range l.ExitEdges() {
			if e.From != last && !yield(e.From) {
				return
			}
			last = e.From
		}
	}
}

// Exits yields the targets of the exit edges, each once, in the same order.
func (l Loop) Exits() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) { l.eachExit(yield) }
}

func (l Loop) eachExit(yield func(graph.Node) bool) {
	if ix := l.forest().indexed(); ix != nil {
		ix.edges(l, ix.firsts, func(e graph.Edge) bool { return yield(e.To) })
		return
	}
	var seen dense.Set[graph.Node]
	for e := range l.ExitEdges() {
		if seen.Add(e.To) && !yield(e.To) {
			return
		}
	}
}

// NonLatchExits yields the targets of the exit edges that do not start at a
// latch, each once.
func (l Loop) NonLatchExits() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		var latches, seen dense.Set[graph.Node]
		for e := range l.BackEdges() {
			latches.Add(e.From)
		}
		if ix := l.f.indexed(); ix != nil {
			ix.targets(l, latches.Has, yield)
			return
		}
		for e := range l.ExitEdges() {
			if !latches.Has(e.From) && seen.Add(e.To) && !yield(e.To) {
				return
			}
		}
	}
}

// IsExiting reports whether n is in l and has an edge that leaves it.
func (l Loop) IsExiting(n graph.Node) bool {
	if l.Contains(n) {
		for range l.exitsFrom(n) {
			return true
		}
	}
	return false
}

func (l Loop) exitsFrom(n graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		for _, to := range l.f.g.Succs(n) {
			if !l.f.holds(l.id, to) && !yield(to) {
				return
			}
		}
	}
}

// HasNoExits reports whether no edge leaves l.
func (l Loop) HasNoExits() bool {
	for range l.ExitEdges() {
		return false
	}
	return true
}

// ExitingBlock returns the exiting block, if there is exactly one.
func (l Loop) ExitingBlock() (exiting graph.Node, ok bool) { return sole(l.ExitingBlocks()) }

// Exit returns the exit block, if there is exactly one exit edge.
func (l Loop) Exit() (exit graph.Node, ok bool) {
	exit = graph.None
	for e := range l.ExitEdges() {
		if ok {
			return graph.None, false
		}
		exit, ok = e.To, true
	}
	return exit, ok
}

// UniqueExit returns the exit block, if all exit edges lead to the same one.
func (l Loop) UniqueExit() (exit graph.Node, ok bool) { return sole(l.Exits()) }

// LatchExit returns the exit block that the Latch leads to, if there is a Latch
// and all its exit edges lead to the same one.
func (l Loop) LatchExit() (exit graph.Node, ok bool) {
	latch, ok := l.Latch()
	if !ok {
		return graph.None, false
	}
	return sole(l.exitsFrom(latch))
}

// SharedExits yields the exit blocks that have a predecessor outside l. The
// graph's entry counts as having one, since the function starts there.
func (l Loop) SharedExits() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if ix := l.forest().indexed(); ix != nil {
			ix.edges(l, ix.shared, func(e graph.Edge) bool { return yield(e.To) })
			return
		}
		for exit := range l.Exits() {
			if l.isShared(exit) && !yield(exit) {
				return
			}
		}
	}
}

func (l Loop) isShared(exit graph.Node) bool {
	for _, pred := range l.f.g.Preds(exit) {
		if !l.f.holds(l.id, pred) {
			return true
		}
	}
	return exit == l.f.g.Entry()
}

// HasDedicatedExits reports whether every exit block is reached only from l.
func (l Loop) HasDedicatedExits() bool {
	for range l.SharedExits() {
		return false
	}
	return true
}
