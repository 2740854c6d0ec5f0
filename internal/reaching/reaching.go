// Package reaching tells which value a source variable has on entry to a loop, so
// that a formula does not call a value by a name that has since passed to another.
package reaching

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// An Assignment gives a source variable a value.
type Assignment[V comparable] struct {
	Block graph.Node
	Value V
}

// A Function answers for the variables of one function, whose values have the type V.
type Function[V comparable] struct {
	a     *gyre.Analysis
	order []int // by block: its place in reverse postorder, from 1
	// irreducible[i] counts the blocks up to place i to which an edge goes back
	// that closes no natural loop.
	irreducible []int
}

// New returns the Function whose analysis is a.
func New[V comparable](a *gyre.Analysis) *Function[V] {
	f := &Function[V]{a, make([]int, a.Graph().Len()), []int{0}}
	blocks := slices.Collect(a.Graph().Search().ReversePostorder())
	for i, n := range blocks {
		f.order[n] = i + 1
	}
	count := 0
	for _, n := range blocks {
		closesCycle := func(pred graph.Node) bool { return f.order[pred] > f.order[n] && !a.Dom().Dominates(n, pred) }
		if slices.ContainsFunc(a.Graph().Preds(n), closesCycle) {
			count++
		}
		f.irreducible = append(f.irreducible, count)
	}
	return f
}

// Past these limits a variable is not known to hold anything.
const (
	MaxAssignments = 128
	maxDepth       = 24 // of the loops around an assignment
)

// Holds reports whether a variable is sure to have the value v on entry to l: an
// assignment of v dominates l, and no other can come between the two.
// Assignments within one block must be in order.
func (f *Function[V]) Holds(assignments []Assignment[V], v V, l loops.Loop) bool {
	if len(assignments) > MaxAssignments {
		return false
	}
candidates:
	for i, given := range assignments {
		if given.Value != v || given.Block == l.Header() || !f.a.Dom().Dominates(given.Block, l.Header()) {
			continue
		}
		for j, other := range assignments {
			earlierInBlock := other.Block == given.Block && j < i
			if other.Value != v && !earlierInBlock && f.mayIntervene(other.Block, given.Block, l) {
				continue candidates
			}
		}
		return true
	}
	return false
}

// mayIntervene reports whether n may run after given, which dominates l, and
// before l is entered, without given running again.
func (f *Function[V]) mayIntervene(n, given graph.Node, l loops.Loop) bool {
	forest := f.a.Loops()
	if !f.a.Dom().Dominates(given, n) { // every way from n to l then leads through given
		return false
	}
	home, _ := forest.LoopOf(given)
	if both, ok := forest.Common(home, l); ok && !both.Contains(n) { // and so does the way back
		return false
	}
	// What comes after l can still come round a loop, unless that holds given too.
	at, _ := forest.LoopOf(n)
	around, looped := forest.Common(at, l)
	if looped && around == l {
		around, looped = l.Parent()
	}
	return looped && !around.Contains(given) || !f.follows(n, l.Header(), given)
}

// follows reports whether n is sure not to lead to header, but through given or
// round a loop that holds both n and header.
func (f *Function[V]) follows(n, header, given graph.Node) bool {
	// The body of an earlier loop may be later in the order, but its header is not.
	l, ok := f.a.Loops().LoopOf(n)
	for depth := 0; ok && !l.Contains(header) && !l.Contains(given); depth++ {
		if depth == maxDepth {
			return false
		}
		n = l.Header()
		l, ok = l.Parent()
	}
	return f.order[n] >= f.order[header] && f.irreducible[f.order[header]] == f.irreducible[f.order[given]]
}
