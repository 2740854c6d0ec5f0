package trips

import (
	"cmp"

	"github.com/gyre/gyre/loops"
)

// count returns all that is known of l.
func (s *solver) count(l loops.Loop) Result[valueID] {
	s.enter(l)
	exits, otherExits := s.exitTests()
	s.exits = exits
	counters := s.f.phis(l.Header())
	s.branchedOn = true // on each guard
	s.assumeGuards(counters)

	sole := len(exits) == 1 && otherExits == ""
	s.branchedOn = sole
	first, result := s.earliest(sole)
	result.Why = cmp.Or(result.Why, otherExits)
	if first != nil {
		s.record(&result, *first, result.Why == "")
	}

	s.branchedOn = false
	atoms, aliases := len(s.atoms), len(s.aliases)
	for _, v := range counters {
		if induction, ok := s.induction(v); ok {
			result.Induction = append(result.Induction, induction)
			if first != nil && !l.IsInnermost() {
				s.noteSpan(v, first.trips)
			}
		}
		s.atoms, s.aliases = s.atoms[:atoms], s.aliases[:aliases] // or many counters would take quadratic time
	}
	if !l.IsInnermost() {
		s.noteTwins(counters)
	}
	return result
}

// A tally says when a loop ends, in both measures.
type tally struct{ trips, iterations expr }

// tally returns the counts of a loop that is left by x after so many trips.
func (s *solver) tally(x exit, trips expr) tally {
	if x.beforeBody {
		return tally{trips, s.decrement(trips)}
	}
	return tally{trips, trips}
}

// record writes t into r, as exact counts or as bounds. A bound that cannot be
// undercut is exact all the same.
func (s *solver) record(r *Result[valueID], t tally, exact bool) {
	r.MaxTrips, r.MaxIterations = s.export(t.trips), s.export(t.iterations)
	if exact || t.trips.is(one) {
		r.Trips, r.Why, r.Tentative = r.MaxTrips, "", nil
	}
	if exact || t.iterations.is(zero) {
		r.Iterations = r.MaxIterations
	}
}

// earliest returns when the first of the exits that can be solved ends the loop, or
// nil if none can. If some cannot, failure has the Why and Tentative of the first.
func (s *solver) earliest(sole bool) (first *tally, failure Result[valueID]) {
	for _, x := range s.exits {
		s.goesOn = !x.beforeBody // invariant 7
		a := s.solve(x.test, sole)
		s.goesOn = false
		s.begin()
		if a.why != "" {
			if failure.Why == "" && a.tentative {
				failure.Tentative = new(Result[valueID])
				s.record(failure.Tentative, s.tally(x, a.trips), sole)
			}
			failure.Why = cmp.Or(failure.Why, a.why)
			continue
		}
		if !sole { // invariant 5
			a.trips = s.positiveOnEntry(a.trips)
		}
		if s.proves(a.trips.neg().plus(one)) {
			a.trips = constant(one)
		}
		t := s.tally(x, a.trips)
		if first != nil {
			t = tally{s.sooner(first.trips, t.trips, one), s.sooner(first.iterations, t.iterations, zero)}
		}
		first = &t
	}
	return first, failure
}

// sooner returns the least of two counts, neither of which is below floor.
func (s *solver) sooner(x, y expr, floor num) expr {
	if x.is(floor) || y.is(floor) {
		return constant(floor)
	}
	return s.extreme(Least, x, y)
}
