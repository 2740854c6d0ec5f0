package trips

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// A test is a condition with an outcome. A loop ends in the first iteration in
// which one of its tests has that outcome, if not before.
type test struct {
	condition valueID
	outcome   bool
}

// An exit is a test that is made in every iteration that goes on to the next.
type exit struct {
	test
	beforeBody bool
}

const maxTests = 16

// exitTests returns the tests that are made in every iteration. If there are
// other ways out, or none at all, it says so.
func (s *solver) exitTests() (exits []exit, why string) {
	last := s.latches[0].From
	for _, e := range s.latches {
		last, _ = s.dom.Common(last, e.From)
	}
	understood := 0 // exit edges
	for n := range s.loop.OwnBlocks() {
		succs := s.graph.Succs(n)
		for i := 0; i < len(succs) && len(succs) <= maxTests && len(exits) < maxTests; i++ {
			if s.loop.Contains(succs[i]) {
				continue
			}
			t, ok := s.testOf(graph.Edge{From: n, To: succs[i], Index: i})
			switch {
			case !ok:
			case s.isConstant(t.condition, !t.outcome): // the edge is never taken
				understood++
			case s.dom.Dominates(n, last):
				understood++
				exits = s.appendExits(exits, t, s.f.beforeBody(n, s.loop))
			}
		}
	}
	switch others := s.hasMoreExits(understood); {
	case others && len(exits) == 0:
		return nil, "no exit is decided by a comparison in every iteration"
	case others:
		return exits, "another exit may be taken first"
	case len(exits) == 0:
		return nil, "the loop has no exit"
	}
	return exits, ""
}

// appendExits appends an exit for each part of t.
func (s *solver) appendExits(exits []exit, t test, beforeBody bool) []exit {
	for _, way := range s.shortCircuit(t) {
		for _, part := range s.split(nil, way, false, 0) {
			exits = append(exits, exit{part, beforeBody})
		}
	}
	return exits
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
	c, ok := s.f.taken(e)
	return test{c, true}, ok
}

// isConstant reports whether v is a constant with the given truth.
func (s *solver) isConstant(v valueID, truth bool) bool {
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
	var early, late []graph.Edge // the ways that settle the outcome, and the others
	for e := range s.graph.InEdges(in.Block) {
		if c, branches := s.condition(e.From); branches && s.isConstant(s.f.passed(e, t.condition), t.outcome) {
			early = append(early, e)
			parts = append(parts, test{c, e.Index == 0})
		} else {
			late = append(late, e)
		}
	}
	// An iteration that goes on takes the late way, and so makes every early test.
	if len(late) != 1 || slices.ContainsFunc(early, func(e graph.Edge) bool { return !s.dom.Dominates(e.From, late[0].From) }) {
		return []test{t}
	}
	return append(parts, test{s.f.passed(late[0], t.condition), t.outcome})
}

// split appends to tests the parts of t. If each is set, t is true if each part
// is. Otherwise it is true if any is.
func (s *solver) split(tests []test, t test, each bool, depth int) []test {
	in := s.instr(t.condition)
	if depth == 4 || in.Width != 1 {
		return append(tests, t)
	}
	var other valueID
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

// onward returns the value of the condition c in an iteration that goes on to
// the next, if an exit test decides it. See invariant 7.
func (s *solver) onward(c valueID) (truth, ok bool) {
	if s.invariant(c) {
		return false, false
	}
	negated := false
	if in := s.instr(c); in.Op == Xor && in.Width == 1 && s.isConstant(in.Args[1], true) {
		c, negated = in.Args[0], true
	}
	for _, x := range s.exits {
		if same, related := s.relate(c, x.condition); related {
			return x.outcome == (same == negated), true
		}
	}
	return false, false
}

// relate reports whether two conditions are always the same or always opposite,
// as i < n and n <= i are, and if so which.
func (s *solver) relate(a, b valueID) (same, related bool) {
	x, y := s.instr(a), s.instr(b)
	switch {
	case a == b:
		return true, true
	case !x.Op.compares() || !y.Op.compares() || x.Flags != y.Flags || (x.Op < Less) != (y.Op < Less):
		return false, false
	case x.Op == y.Op || x.Op < Less:
		return x.Op == y.Op, slices.Equal(x.Args, y.Args)
	}
	return false, x.Args[0] == y.Args[1] && x.Args[1] == y.Args[0]
}

// onwardNumber returns what an extended condition is in an iteration that goes on.
func (s *solver) onwardNumber(in *instr) (num, bool) {
	if in.Op != Convert || in.Width == 1 || s.instr(in.Args[0]).Width != 1 {
		return zero, false
	}
	truth, ok := s.onward(in.Args[0])
	switch {
	case !truth:
		return zero, ok
	case in.operands() == signed:
		return one.neg(), ok
	}
	return one, ok
}

// onwardChoice returns the operand that a Select takes in an iteration that goes on.
func (s *solver) onwardChoice(in *instr) (valueID, bool) {
	if in.Op != Select {
		return 0, false
	}
	truth, ok := s.onward(in.Args[0])
	if truth {
		return in.Args[1], ok
	}
	return in.Args[2], ok
}
