package trips

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

// Count says how often each loop of f runs, by header. a holds the graph of f.
func Count(a *gyre.Analysis, f Function) map[graph.Node]ir.Trips {
	s := solver{
		f: f, graph: a.Graph(), dom: a.Dom(), forest: a.Loops(),
		spans: map[Value]interval{}, twins: map[Value]twin{}, memo: map[reading]line{},
		branches: make([]branch, a.Graph().Len()),
	}
	s.findGuards()
	all := make(map[graph.Node]ir.Trips, s.forest.Len())
	for l := range s.forest.All() { // outer loops first, for their spans
		all[l.Header()] = s.count(l)
	}
	return all
}

// A solver works on one function, one loop at a time.
type solver struct {
	f        Function
	graph    *graph.Graph
	dom      *dom.Tree
	forest   *loops.Forest
	values   []*value
	guards   []guard
	branches []branch
	spans    map[Value]interval // of the counters of outer loops
	twins    map[Value]twin     // likewise

	// These belong to the loop.
	algebra
	loop              loops.Loop
	entering, latches []graph.Node
	given             int // how many facts hold whenever the loop is entered
	fixed             map[Value]bool
	started           map[Value]Value // the phi that starts at each value
	aliases           []alias

	// These belong to one question about it.
	memo        map[reading]line
	claims      []claim
	why         string
	work, depth int
	trusting    bool // a promise has been relied on
	reached     bool // the program is sure to branch on what is being read
	doubtful    bool // but not on this part of it, which may have broken its promises
}

type branch struct {
	condition Value
	ok, known bool
}

type value struct {
	Instr
	inputs sketch
}

func (s *solver) instr(v Value) *Instr {
	for int(v) >= len(s.values) {
		s.values = append(s.values, nil)
	}
	if s.values[v] == nil {
		s.values[v] = &value{Instr: s.f.Instr(v)}
	}
	return &s.values[v].Instr
}

func (s *solver) condition(n graph.Node) (Value, bool) {
	b := &s.branches[n]
	if !b.known {
		b.condition, b.ok = s.f.Condition(n)
		b.known = true
	}
	return b.condition, b.ok
}

// enter turns to loop l.
func (s *solver) enter(l loops.Loop) {
	s.loop, s.given, s.fixed, s.started = l, 0, map[Value]bool{}, map[Value]Value{}
	s.facts, s.atoms, s.aliases, s.entering, s.latches = s.facts[:0], s.atoms[:0], s.aliases[:0], s.entering[:0], s.latches[:0]
	for _, pred := range s.graph.Preds(l.Header()) {
		if l.Contains(pred) {
			s.latches = append(s.latches, pred)
		} else if s.dom.Has(pred) {
			s.entering = append(s.entering, pred)
		}
	}
}

// begin starts a new question, and forgets what the last has assumed.
func (s *solver) begin() {
	clear(s.memo)
	s.facts, s.claims, s.why, s.work = s.facts[:s.given], s.claims[:0], "", 0
	s.trusting = false
}

func (s *solver) count(l loops.Loop) ir.Trips {
	s.enter(l)
	tests, why := s.exitTests()
	counters := s.f.Counters(l.Header())
	s.reached = true
	s.assumeGuards(tests, counters)

	var result ir.Trips
	var trips expr
	bounded, sole := false, len(tests) == 1 && why == ""
	s.reached = sole
	for _, t := range tests {
		a := s.solve(t, sole)
		if a.why != "" {
			if a.tentative && sole {
				a.why += "; if it does not, the count is " + s.format(a.trips)
			} else if a.tentative {
				a.why += "; if it does not, the count is at most " + s.format(a.trips)
			}
			result.Why = cmp.Or(result.Why, a.why)
			continue
		}
		if s.begin(); !sole { // the test may never be reached, and then its promises are void
			a.trips = s.extreme(greatest, constant(one), a.trips)
		}
		if s.proves(a.trips.neg().plus(one)) {
			a.trips = constant(one)
		} else if bounded {
			a.trips = s.extreme(least, trips, a.trips)
		}
		trips, bounded = a.trips, true
	}
	switch result.Why = cmp.Or(result.Why, why); {
	case !bounded:
	case result.Why != "" && !trips.is(one):
		result.AtMost = s.format(trips)
	case trips.isConstant():
		result = ir.Trips{Count: s.format(trips), Formula: s.format(trips)}
	default:
		result.Formula = s.format(trips)
	}

	s.reached = false
	atoms, aliases := len(s.atoms), len(s.aliases)
	for _, v := range counters {
		if induction, ok := s.induction(v, tests); ok {
			if result.Induction = append(result.Induction, induction); bounded && !l.IsInnermost() {
				s.noteSpan(v, trips)
			}
		}
		s.atoms, s.aliases = s.atoms[:atoms], s.aliases[:aliases] // or many counters would take quadratic time
	}
	if !l.IsInnermost() {
		s.noteTwins(counters)
	}
	return result
}

const maxTests = 16

// exitTests returns the tests that are made in every iteration. If there are
// other ways out, or none at all, it says so.
func (s *solver) exitTests() (tests []test, why string) {
	last, _ := s.dom.Common(s.latches...)
	edges := 0
	for n := range s.loop.OwnBlocks() {
		succs := s.graph.Succs(n)
		for i := 0; i < len(succs) && len(succs) <= maxTests && len(tests) < maxTests; i++ {
			if s.loop.Contains(succs[i]) {
				continue
			}
			c, ok := s.condition(n)
			t := test{c, i == 0}
			if !ok {
				t.condition, ok = s.f.Case(n, i)
				t.outcome = true
			}
			if !ok {
				continue
			}
			if in := s.instr(t.condition); in.Op == Constant && (in.bits() != 0) != t.outcome {
				edges++ // it is never taken
			} else if s.dom.Dominates(n, last) {
				edges++
				for _, part := range s.shortCircuit(t) {
					tests = s.split(tests, part, false, 0)
				}
			}
		}
	}
	for range s.loop.ExitEdges() {
		if edges--; edges >= 0 {
			continue
		}
		if len(tests) == 0 {
			return nil, "no exit is decided by a comparison in every iteration"
		}
		return tests, "another exit may be taken first"
	}
	if len(tests) == 0 {
		return nil, "the loop has no exit"
	}
	return tests, ""
}

// shortCircuit returns the parts of t if it tests the phi that a && b or a || b
// leaves behind, so that t is true if any part is. Otherwise it returns t.
func (s *solver) shortCircuit(t test) []test {
	in := s.instr(t.condition)
	if in.Op != Phi || s.outside(t.condition) || s.forest.IsHeader(in.Block) || len(s.graph.Preds(in.Block)) > maxTests {
		return []test{t}
	}
	var parts []test
	var early, late []graph.Node
	for _, pred := range s.graph.Preds(in.Block) {
		c, branches := s.condition(pred)
		way, succs := s.instr(s.f.Incoming(t.condition, pred)), s.graph.Succs(pred)
		if branches && succs[0] != succs[1] && way.Op == Constant && (way.bits() != 0) == t.outcome {
			early, parts = append(early, pred), append(parts, test{c, succs[0] == in.Block})
		} else {
			late = append(late, pred)
		}
	}
	if len(late) != 1 || slices.ContainsFunc(early, func(n graph.Node) bool { return !s.dom.Dominates(n, late[0]) }) {
		return []test{t}
	}
	return append(parts, test{s.f.Incoming(t.condition, late[0]), t.outcome})
}
