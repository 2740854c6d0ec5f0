package trips

import (
	"cmp"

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
	usedFlags   bool // a value that may be poison has been read
	branchedOn  bool // the program is sure to branch on the test, in the first iteration
	mayBePoison bool // what is being read need not flow into that branch: invariant 3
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
	s.usedFlags = false
}

// count returns all that is known of l.
func (s *solver) count(l loops.Loop) ir.Trips {
	s.enter(l)
	tests, otherExits := s.exitTests()
	counters := s.f.Counters(l.Header())
	s.branchedOn = true // on each guard
	s.assumeGuards(tests, counters)

	sole := len(tests) == 1 && otherExits == ""
	s.branchedOn = sole
	trips, bounded, why := s.earliest(tests, sole)
	result := ir.Trips{Why: cmp.Or(why, otherExits)}
	switch {
	case !bounded:
	case result.Why != "" && !trips.is(one):
		result.AtMost = s.format(trips)
	case trips.isConstant():
		result = ir.Trips{Count: s.format(trips), Formula: s.format(trips)}
	default:
		result.Formula = s.format(trips)
	}

	s.branchedOn = false
	atoms, aliases := len(s.atoms), len(s.aliases)
	for _, v := range counters {
		if induction, ok := s.induction(v, tests); ok {
			result.Induction = append(result.Induction, induction)
			if bounded && !l.IsInnermost() {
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

// earliest returns the first iteration in which one of the tests that can be
// solved ends the loop. If some cannot, why gives the reason for the first.
func (s *solver) earliest(tests []test, sole bool) (trips expr, bounded bool, why string) {
	for _, t := range tests {
		a := s.solve(t, sole)
		if a.why != "" {
			if a.tentative && sole {
				a.why += "; if it does not, the count is " + s.format(a.trips)
			} else if a.tentative {
				a.why += "; if it does not, the count is at most " + s.format(a.trips)
			}
			why = cmp.Or(why, a.why)
			continue
		}
		s.begin()
		if !sole { // invariant 5
			a.trips = s.extreme(greatest, constant(one), a.trips)
		}
		if s.proves(a.trips.neg().plus(one)) {
			a.trips = constant(one)
		} else if bounded {
			a.trips = s.extreme(least, trips, a.trips)
		}
		trips, bounded = a.trips, true
	}
	return trips, bounded, why
}
