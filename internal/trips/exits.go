package trips

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// A test is a condition with an outcome. A loop ends in the first iteration in
// which one of its tests has that outcome, if not before.
type test struct {
	condition Value
	outcome   bool
}

const maxTests = 16

// exitTests returns the tests that are made in every iteration. If there are
// other ways out, or none at all, it says so.
func (s *solver) exitTests() (tests []test, why string) {
	last, _ := s.dom.Common(s.latches...)
	understood := 0 // exit edges
	for n := range s.loop.OwnBlocks() {
		succs := s.graph.Succs(n)
		for i := 0; i < len(succs) && len(succs) <= maxTests && len(tests) < maxTests; i++ {
			if s.loop.Contains(succs[i]) {
				continue
			}
			t, ok := s.testOf(graph.Edge{From: n, Index: i})
			switch {
			case !ok:
			case s.isConstant(t.condition, !t.outcome): // the edge is never taken
				understood++
			case s.dom.Dominates(n, last):
				understood++
				for _, part := range s.shortCircuit(t) {
					tests = s.split(tests, part, false, 0)
				}
			}
		}
	}
	switch others := s.hasMoreExits(understood); {
	case others && len(tests) == 0:
		return nil, "no exit is decided by a comparison in every iteration"
	case others:
		return tests, "another exit may be taken first"
	case len(tests) == 0:
		return nil, "the loop has no exit"
	}
	return tests, ""
}

// hasMoreExits reports whether the loop has more than n exit edges. It does not
// count them all, which would take quadratic time in a deep nest.
func (s *solver) hasMoreExits(n int) bool {
	for range s.loop.ExitEdges() {
		if n == 0 {
			return true
		}
		n--
	}
	return false
}

// testOf returns the test that has its outcome just when e is taken.
func (s *solver) testOf(e graph.Edge) (test, bool) {
	if c, ok := s.condition(e.From); ok {
		return test{c, e.Index == 0}, true
	}
	c, ok := s.f.Case(e.From, e.Index)
	return test{c, true}, ok
}

// isConstant reports whether v is a constant with the given truth.
func (s *solver) isConstant(v Value, truth bool) bool {
	in := s.instr(v)
	return in.Op == Constant && (in.bits() != 0) == truth
}

// shortCircuit returns the parts of t if it tests the phi that a && b or a || b
// leaves behind, so that t is true if any part is. Otherwise it returns t.
func (s *solver) shortCircuit(t test) []test {
	in := s.instr(t.condition)
	if in.Op != Phi || s.outside(t.condition) || s.forest.IsHeader(in.Block) || len(s.graph.Preds(in.Block)) > maxTests {
		return []test{t}
	}
	var parts []test
	var early, late []graph.Node // the ways that settle the outcome, and the others
	for _, pred := range s.graph.Preds(in.Block) {
		c, branches := s.condition(pred)
		settles, succs := s.isConstant(s.f.Incoming(t.condition, pred), t.outcome), s.graph.Succs(pred)
		if branches && succs[0] != succs[1] && settles {
			early = append(early, pred)
			parts = append(parts, test{c, succs[0] == in.Block})
		} else {
			late = append(late, pred)
		}
	}
	// An iteration that goes on takes the late way, and so makes every early test.
	if len(late) != 1 || slices.ContainsFunc(early, func(n graph.Node) bool { return !s.dom.Dominates(n, late[0]) }) {
		return []test{t}
	}
	return append(parts, test{s.f.Incoming(t.condition, late[0]), t.outcome})
}

// split appends to tests the parts of t. If each is set, t is true if each part
// is. Otherwise it is true if any is.
func (s *solver) split(tests []test, t test, each bool, depth int) []test {
	in := s.instr(t.condition)
	if depth == 4 || len(in.Args) < 2 {
		return append(tests, t)
	}
	var other Value
	switch conjunction := t.outcome == each; {
	case in.Op == Xor && s.isConstant(in.Args[1], true):
		return s.split(tests, test{in.Args[0], !t.outcome}, each, depth+1)
	case conjunction && in.Op == And, !conjunction && in.Op == Or:
		other = in.Args[1]
	case conjunction && in.Op == Select && s.isConstant(in.Args[2], false):
		other = in.Args[1]
	case !conjunction && in.Op == Select && s.isConstant(in.Args[1], true):
		other = in.Args[2]
	default:
		return append(tests, t)
	}
	tests = s.split(tests, test{in.Args[0], t.outcome}, each, depth+1)
	return s.split(tests, test{other, t.outcome}, each, depth+1)
}
