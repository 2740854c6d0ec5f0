package inspect

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// These bound how far from a loop its other code is looked for, in blocks.
const (
	maxAfter  = 48
	maxBefore = 6
	// Without positions, whatever uses the same arrays looks like a copy.
	maxAfterUntraced = 16
)

// after returns the blocks that follow l within one iteration of any loop around it,
// nearest first. It enters only those loops that pass accepts.
func (e *examiner) after(l *loop, pass func(*loop) bool) []graph.Node {
	limit := maxAfter
	if e.debug == nil {
		limit = maxAfterUntraced
	}
	var found []graph.Node
	visit := func(from, to graph.Node) {
		if len(found) >= limit || e.Loops().IsBackEdge(from, to) || l.Contains(to) || slices.Contains(found, to) {
			return
		}
		if other := e.byHeader[to]; !e.Loops().IsHeader(to) || other != nil && pass(other) {
			found = append(found, to)
		}
	}
	for _, n := range l.blocks {
		for _, succ := range e.Graph().Succs(n) {
			visit(n, succ)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, succ := range e.Graph().Succs(found[i]) {
			visit(found[i], succ)
		}
	}
	return found
}

// copiesAfter is after, through the loops that are copies of l.
func (e *examiner) copiesAfter(l *loop) []graph.Node {
	return e.after(l, func(other *loop) bool { return e.areCopies(l, other) })
}

// before returns the blocks that lead to l within one iteration of any loop around
// it, nearest first, without those of other loops.
func (e *examiner) before(l *loop) (found []graph.Node) {
	work := []graph.Node{l.Header()}
	for i := 0; i < len(work); i++ {
		for _, pred := range e.Graph().Preds(work[i]) {
			if len(work) <= 2*maxBefore && e.blocks[pred].rank < e.blocks[work[i]].rank && !slices.Contains(work, pred) {
				work = append(work, pred)
			}
		}
	}
	return slices.DeleteFunc(work, e.isInInnermost)
}

// alternatives returns the blocks near l that run before it or in its place, without
// those of other loops.
func (e *examiner) alternatives(l *loop) []graph.Node {
	found := e.before(l)
	// The other side of a guard may start with more tests, so go down the dominator tree.
	const maxDepth = 3
	level := e.dominators(l, maxBefore)
	for range maxDepth {
		var next []graph.Node
		for _, n := range level {
			for child := range e.Dom().Children(n) {
				if len(next) == maxAfter {
					break
				}
				if !e.isInInnermost(child) {
					next = append(next, child)
				}
			}
		}
		for _, n := range next {
			if len(found) < maxAfter && !slices.Contains(found, n) {
				found = append(found, n)
			}
		}
		level = next
	}
	parent, _ := l.Parent()
	return slices.DeleteFunc(found, func(n graph.Node) bool {
		around, _ := e.Loops().LoopOf(n)
		return around != parent
	})
}

func (e *examiner) isInInnermost(n graph.Node) bool {
	l, ok := e.Loops().LoopOf(n)
	return ok && l.IsInnermost()
}

// dominators returns at most limit of the blocks that run before l, nearest first.
func (e *examiner) dominators(l *loop, limit int) (found []graph.Node) {
	for n := range e.Dom().Dominators(l.Header()) {
		if len(found) == limit {
			break
		}
		if n != l.Header() {
			found = append(found, n)
		}
	}
	return found
}

// A powers is a set of powers of two, as their sum.
type powers uint64

// roundings returns the numbers by which a count is split into a multiple and a rest
// near l, or before a loop around it, where that may have been hoisted to.
func (e *examiner) roundings(l *loop) (found powers) {
	near := append(e.dominators(l, maxBefore), e.before(l)...)
	exits := e.after(l, func(*loop) bool { return false })
	near = append(near, exits[:min(len(exits), 2)]...)
	if outermost := l.Outermost(); outermost != l.Loop {
		parent, _ := l.Parent()
		near = append(near, e.dominators(&loop{Loop: parent}, 2)...)
		near = append(near, e.dominators(&loop{Loop: outermost}, 2)...)
	}
	for in := range e.instructionsIn(slices.DeleteFunc(near, e.isInInnermost)) {
		const most = 10 // eight registers of 64 bytes, and some room
		if in.LowBits > 0 && in.LowBits <= most {
			found |= 1 << in.LowBits
		}
	}
	return found
}

// greatest returns the greatest of p that passes a test, or 0.
func (p powers) greatest(test func(int) bool) int {
	for n := 1 << 10; n > 1; n /= 2 {
		if p&powers(n) != 0 && test(n) {
			return n
		}
	}
	return 0
}

// isGuarded reports whether an array that l writes is compared with another that it
// uses, before it runs.
func (e *examiner) isGuarded(l *loop) bool {
	var written, all []roots
	for _, a := range l.accesses {
		r := e.rootsOf(a.address)
		if !slices.Contains(all, r) {
			all = append(all, r)
		}
		if a.Stores && !slices.Contains(written, r) {
			written = append(written, r)
		}
	}
	const maxArrays, maxDominators = 32, 32
	if len(all) > maxArrays {
		return false
	}
	for in := range e.instructionsIn(e.dominators(l, maxDominators)) {
		if !in.compares {
			continue
		}
		x, y := e.rootsOf(in.compared[0]), e.rootsOf(in.compared[1])
		for _, w := range written {
			for _, other := range all {
				if pointsInto(x, w, other) && pointsInto(y, other, w) || pointsInto(y, w, other) && pointsInto(x, other, w) {
					return true
				}
			}
		}
	}
	return false
}

// pointsInto reports whether a pointer has a root of one array that another lacks.
func pointsInto(pointer, array, other roots) bool {
	return slices.ContainsFunc(pointer.list(), func(id symbolID) bool { return array.has(id) && !other.has(id) })
}
