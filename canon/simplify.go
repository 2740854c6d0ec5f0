package canon

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// Simplify puts every loop into simplified form, as far as the marks allow.
// For each loop, inner ones first, it
//
//  1. cuts off dead blocks that jump into its body;
//  2. resolves exit branches on an undefined condition (needs an [Optimizer]);
//  3. inserts a preheader;
//  4. gives it dedicated exits;
//  5. separates loops that share the header, if a phi shows the way (needs an [SSA]);
//  6. merges its back edges into one;
//  7. folds the header's trivial phis (needs an [SSA]);
//  8. if it has one exit block, hoists invariant instructions out of exiting
//     blocks and folds their branches together (needs an [Optimizer]).
func (t *Transformer) Simplify() Result {
	return t.settle(func(Problem) bool { return true }, func() {
		forest := t.a.Loops()
		tops := slices.AppendSeq(make([]loops.Loop, 0, forest.Len()), forest.TopLevel())
		for _, l := range slices.Backward(tops) {
			t.simplifyNest(l)
		}
	})
}

// SimplifyNest is Simplify for l and the loops inside it.
func (t *Transformer) SimplifyNest(l loops.Loop) Result {
	parent, _ := l.Parent()
	return t.settle(func(p Problem) bool { return l.Contains(p.Header) }, func() {
		t.simplifyNest(l)
		for p, _ := l.Parent(); p != parent; p, _ = l.Parent() {
			l = p // a loop that was separated from it
		}
	})
}

// Preheader returns the preheader of l, which it inserts if there is none. If a
// mark forbids that, the error is a [Problem].
func (t *Transformer) Preheader(l loops.Loop) (preheader graph.Node, err error) {
	t.run(func() {
		var ok bool
		preheader, ok = t.preheader(l)
		if !ok {
			err = t.noPreheader(l)
		}
	})
	return preheader, err
}

// AddPreheaders gives every loop a preheader, as far as the marks allow, and
// changes nothing else. Only KeepLCSSA may call for more phis or blocks.
func (t *Transformer) AddPreheaders() Result {
	return t.run(func() {
		for l := range t.a.Loops().All() {
			_, hasPreheader := t.preheader(l)
			if !hasPreheader {
				t.result.Left = append(t.result.Left, t.noPreheader(l))
			}
		}
	})
}

// noPreheader returns the problem of l's missing preheader, with its obstacle if any.
func (t *Transformer) noPreheader(l loops.Loop) Problem {
	return problem(NoPreheader, l.Header(), l.Header()).blockedBy(t.g, enteringEdges(t.g, l))
}

// DedicateExits gives l exit blocks that nothing else reaches.
func (t *Transformer) DedicateExits(l loops.Loop) Result {
	return t.run(func() {
		t.dedicateExits(l, slices.Collect(l.ExitEdges()))
		if p, ok := sharedExit(t.g, l, true); ok {
			t.result.Left = []Problem{p}
		}
	})
}

// settle runs pass and lists the problems that it leaves. If one of them was
// held up by a dead block that has since been cut off, it runs pass again.
func (t *Transformer) settle(concerns func(Problem) bool, pass func()) Result {
	return t.run(func() {
		for again := true; again; {
			cut := t.result.DeadBlocksCut
			pass()
			if !t.blocked {
				return
			}
			t.result.Left = slices.DeleteFunc(Problems(t.a), func(p Problem) bool { return !concerns(p) })
			again = t.result.DeadBlocksCut > cut && slices.ContainsFunc(t.result.Left, Problem.Fixable)
		}
	})
}

// simplifyNest takes the loops in LLVM's order: breadth first, backwards.
func (t *Transformer) simplifyNest(top loops.Loop) {
	if top.Header() == t.g.Entry() {
		t.preheader(top) // first, so that inner loops see the function's start as an edge
	}
	work := append(t.nest[:0], top)
	for i := 0; i < len(work); i++ {
		if !work[i].IsInnermost() {
			work = slices.AppendSeq(work, work[i].Children())
		}
	}
	for len(work) > 0 {
		l := work[len(work)-1]
		work = work[:len(work)-1]
		before := t.result.edits()
		for outer, again := t.simplifyLoop(l); again; outer, again = t.simplifyLoop(l) {
			work = append(work, outer)
		}
		if t.result.edits() > before {
			t.touch(l)
		}
	}
	t.nest = work
}

// simplifyLoop simplifies l, whose inner loops are done. If it separates an
// outer loop from l, it stops and returns that, and l needs another turn.
//
// LLVM looks at all blocks of l, which is quadratic in a deep nest. Its own
// blocks are enough: inner loops have no dead edges or undefined branches left,
// and their exits, being dedicated to them, are dedicated to l too.
func (t *Transformer) simplifyLoop(l loops.Loop) (outer loops.Loop, again bool) {
	t.cutDeadEdges(l)
	t.resolveBranches(l)
	_, hasPreheader := t.preheader(l)
	t.dedicateExits(l, t.ownExitEdges(l))
	if _, hasLatch := l.Latch(); !hasLatch && hasPreheader {
		outer, separated := t.separate(l)
		if separated {
			return outer, true
		}
		t.mergeBackEdges(l)
	}
	t.values.foldPhis(l.Header())
	t.values.mergeExits(l)
	return loops.Loop{}, false
}

func (t *Transformer) ownExitEdges(l loops.Loop) []graph.Edge {
	t.exits = t.exits[:0]
	for n := range l.OwnBlocks() {
		for e := range t.g.OutEdges(n) {
			if !l.Contains(e.To) {
				t.exits = append(t.exits, e)
			}
		}
	}
	return t.exits
}

// cutDeadEdges cuts off the blocks that enter l elsewhere than at its header.
// The header dominates the loop, so they can only be unreachable.
func (t *Transformer) cutDeadEdges(l loops.Loop) {
	var dead, orphaned []graph.Node
	for n := range l.OwnBlocks() {
		if n != l.Header() {
			dead = t.appendOutsiders(dead, l, n)
		}
	}
	if t.blocked { // otherwise their preheaders have taken those edges
		for _, child := range slices.Collect(l.Children()) {
			dead = t.appendOutsiders(dead, l, child.Header())
		}
	}
	for _, n := range distinct(nil, dead) {
		succs := distinct(nil, t.g.Succs(n))
		t.a.Batch(func() {
			for _, e := range slices.Backward(slices.Collect(t.g.OutEdges(n))) {
				t.a.RemoveEdge(e)
			}
		})
		t.g.SetMarks(n, t.g.Marks(n)&^(graph.NoHoist|graph.NoRedirect))
		t.ir.CutOff(n)
		t.result.DeadBlocksCut++
		for _, succ := range succs {
			t.values.dropEntries(succ, n)
		}
		orphaned = append(orphaned, succs...)
	}
	for _, n := range distinct(nil, orphaned) {
		t.values.tidyPhis(n)
	}
}

// appendOutsiders appends the predecessors of n that are outside l.
func (t *Transformer) appendOutsiders(list []graph.Node, l loops.Loop, n graph.Node) []graph.Node {
	for _, pred := range t.g.Preds(n) {
		if !l.Contains(pred) {
			list = append(list, pred)
		}
	}
	return list
}

func (t *Transformer) resolveBranches(l loops.Loop) {
	for _, e := range t.ownExitEdges(l) {
		if len(t.g.Succs(e.From)) == 2 && t.values.resolveBranch(e.From, e.Index) {
			t.result.BranchesResolved++
		}
	}
}

func (t *Transformer) preheader(l loops.Loop) (n graph.Node, ok bool) {
	n, ok = l.Preheader()
	if ok {
		return n, true
	}
	if l.Header() == t.g.Entry() {
		if !t.splitEntry() {
			return graph.None, false
		}
		n, ok = l.Preheader()
	}
	if !ok {
		t.edges = slices.AppendSeq(t.edges[:0], enteringEdges(t.g, l))
		n, ok = t.split(t.edges, Preheader, t.place(l, t.edges))
	}
	if ok {
		t.result.Preheaders++
		t.touch(l)
	}
	return n, ok
}

// dedicateExits splits edges off each of their targets that has other in-edges.
func (t *Transformer) dedicateExits(l loops.Loop, edges []graph.Edge) {
	slices.SortStableFunc(edges, func(a, b graph.Edge) int { return cmp.Compare(a.To, b.To) })
	for len(edges) > 0 {
		exit, n := edges[0].To, 1
		for n < len(edges) && edges[n].To == exit {
			n++
		}
		inside := edges[:n]
		edges = edges[n:]
		if t.stuckExits[exit] { // an inner loop may still have edges to it
			inside = t.edgesFrom(l, exit)
		}
		if len(inside) == len(t.g.Preds(exit)) && exit != t.g.Entry() {
			continue
		}
		_, isSplit := t.split(inside, DedicatedExit, graph.None)
		if isSplit {
			t.result.DedicatedExits++
			t.touch(l)
		} else if t.stuckExits == nil {
			t.stuckExits = map[graph.Node]bool{exit: true}
		} else {
			t.stuckExits[exit] = true
		}
	}
}

// edgesFrom returns the edges from l to n.
func (t *Transformer) edgesFrom(l loops.Loop, n graph.Node) []graph.Edge {
	return slices.DeleteFunc(slices.Collect(t.g.InEdges(n)), func(e graph.Edge) bool { return !l.Contains(e.From) })
}

// maxSeparable is LLVM's bound: with more back edges, a nest is unlikely to be meant.
const maxSeparable = 7

// separate makes some back edges of l those of a new loop around it.
func (t *Transformer) separate(l loops.Loop) (outer loops.Loop, ok bool) {
	if l.NumBackEdges() > maxSeparable {
		return outer, false
	}
	edges := t.values.outerEdges(l)
	if edges == nil {
		return outer, false
	}
	header, ok := t.split(edges, OuterHeader, t.place(l, edges))
	if !ok {
		return outer, false
	}
	if t.stuckExits[l.Header()] { // an inner loop's edges have moved, and may no longer be stuck
		t.dedicateExits(l, t.edgesFrom(l, header))
	}
	t.result.LoopsSeparated++
	if t.KeepLCSSA {
		t.dedicateExits(l, t.ownExitEdges(l))
		t.values.closeOwn(l, false)
	}
	return l.Parent()
}

func (t *Transformer) mergeBackEdges(l loops.Loop) {
	t.edges = slices.AppendSeq(slices.Grow(t.edges[:0], len(t.g.Preds(l.Header()))), l.BackEdges())
	edges := t.edges
	last := edges[0].From
	for _, e := range edges {
		if e.From < t.laidOut && (e.From > last || last >= t.laidOut) {
			last = e.From
		}
	}
	_, merged := t.split(edges, Latch, last)
	if merged {
		t.result.LatchesMerged++
	}
}
