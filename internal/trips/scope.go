package trips

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
)

// An Assignment gives a source variable a value.
type Assignment struct {
	Block graph.Node
	Value Value // negative if unknown
}

// A Scope tells which value a source variable has at a loop, so that a formula
// does not call a value by a name that has since passed to another.
type Scope struct {
	a     *gyre.Analysis
	order []int // in reverse postorder
	// irreducible[i] counts the blocks up to place i in that order to which an edge
	// goes back that closes no natural loop.
	irreducible []int
}

// NewScope returns the Scope of the function whose analysis is a.
func NewScope(a *gyre.Analysis) *Scope {
	s, next := &Scope{a, make([]int, a.Graph().Len()), []int{0}}, 1
	for n := range a.Graph().Search().ReversePostorder() {
		s.order[n] = next
		next++
	}
	for n := range a.Graph().Search().ReversePostorder() {
		count := s.irreducible[len(s.irreducible)-1]
		if slices.ContainsFunc(a.Graph().Preds(n), func(pred graph.Node) bool { return s.order[pred] > s.order[n] && !a.Dom().Dominates(n, pred) }) {
			count++
		}
		s.irreducible = append(s.irreducible, count)
	}
	return s
}

const (
	maxAssignments = 128
	maxDepth       = 24 // of loops around an assignment
)

// Holds reports whether a variable is sure to have the value v on entry to the
// loop with this header. Assignments within one block must be in order.
func (s *Scope) Holds(assignments []Assignment, v Value, header graph.Node) bool {
	if len(assignments) > maxAssignments {
		return false
	}
	dom, forest := s.a.Dom(), s.a.Loops()
	loop, _ := forest.LoopOf(header)
	for i, given := range assignments {
		if given.Value != v || given.Block == header || !dom.Dominates(given.Block, header) {
			continue
		}
		home, _ := forest.LoopOf(given.Block)
		home, looped := forest.Common(home, loop)
		holds := true
		for j, other := range assignments {
			if other.Value == v || !dom.Dominates(given.Block, other.Block) || other.Block == given.Block && j < i {
				continue
			}
			if looped && !home.Contains(other.Block) { // the way back leads through given
				continue
			}
			// A later assignment can still come round a loop.
			at, _ := forest.LoopOf(other.Block)
			around, ok := forest.Common(at, loop)
			if ok && around == loop {
				around, ok = loop.Parent()
			}
			holds = holds && s.follows(other.Block, header, given.Block) && (!ok || around.Contains(given.Block))
		}
		if holds {
			return true
		}
	}
	return false
}

// follows reports whether n is sure not to lead to header, but through given or
// round a loop that holds both n and header.
func (s *Scope) follows(n, header, given graph.Node) bool {
	// The body of an earlier loop may be later in the order, but its header is not.
	l, ok := s.a.Loops().LoopOf(n)
	for depth := 0; ok && !l.Contains(header) && !l.Contains(given); depth++ {
		if depth == maxDepth {
			return false
		}
		n = l.Header()
		l, ok = l.Parent()
	}
	return s.order[n] >= s.order[header] && s.irreducible[s.order[header]] == s.irreducible[s.order[given]]
}
