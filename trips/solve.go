package trips

import (
	"math/big"
)

// An answer says in which iteration, counting from 1, a test would end its loop.
type answer struct {
	trips expr
	why   string // if set, trips is not known
	// tentative says that trips holds after all if what why fears does not happen.
	tentative bool
}

// slack returns a line that is at least 0 just when a Less or a LessEqual has
// the given outcome.
func (s *solver) slack(in *instr, outcome bool, as view) line {
	low, high := s.eval(in.Args[0], as), s.eval(in.Args[1], as)
	if !outcome {
		low, high = high, low
	}
	l := high.addTimes(low, one.neg())
	if (in.Op == Less) == outcome {
		l.base = l.base.plus(one.neg())
	}
	return l
}

// A method answers a test of a comparison, reading its operands in one view. If
// sole is set, the loop has no other way out.
type method func(comparison *instr, outcome bool, as view, sole bool) answer

// solve answers t. If sole is set, the loop has no other way out.
func (s *solver) solve(t test, sole bool) answer {
	in := s.instr(t.condition)
	ask := func(m method, as view) answer {
		s.begin()
		a := m(in, t.outcome, as, sole)
		if s.why != "" {
			return answer{why: s.why}
		}
		return a
	}
	var best answer
	improve := func(m method, as view) {
		if best.why == "" && best.trips.isConstant() {
			return
		}
		if a := ask(m, as); a.why == "" && (best.why != "" || a.trips.size() < best.trips.size()) {
			best = a
		}
	}
	switch {
	case s.invariant(t.condition):
		best.why = "the exit test is the same in every iteration"
	case !in.Op.compares():
		best.why = s.irregular(t.condition)
	case in.Op >= Less:
		best = ask(s.passes, in.operands())
		if in.Flags&SameSign != 0 {
			improve(s.passes, in.operands().opposite())
		}
	case (in.Op == Equal) != t.outcome:
		best = ask(s.parts, modular)
	default:
		best = ask(s.meets, modular)
		if sole {
			improve(s.meetsExactly, signed)
			improve(s.meetsExactly, unsigned)
		}
	}
	if best.why != "" {
		if n, ok := s.simulate(t); ok {
			return answer{trips: constant(number(n))}
		}
	}
	return best
}

const noProgress = "the counter does not move towards its bound"

// passes answers a test of order. The loop stays while the slack is at least 0,
// and the slack falls by speed in each iteration.
func (s *solver) passes(in *instr, outcome bool, as view, sole bool) answer {
	stay := s.slack(in, !outcome, as)
	speed := stay.step.neg()
	switch {
	case s.why != "":
		return answer{}
	case s.proves(stay.base.neg().plus(one.neg())):
		return answer{trips: constant(one)}
	case speed.isConstant() && speed.constant.sign() <= 0:
		return answer{why: noProgress}
	case !s.proves(speed.plus(one.neg())):
		return answer{why: "the step, " + s.export(speed).String() + ", may be zero or negative"}
	}
	divisor := speed
	if !sole {
		divisor = s.positiveOnEntry(speed)
	}
	last := s.div(stay.base, divisor).plus(one) // if the loop goes round at all
	a := answer{trips: last.plus(one)}
	if !s.proves(stay.base.add(speed)) {
		a.trips = s.extreme(Greatest, constant(one), a.trips)
	}
	// Claims matter only if the loop goes round, so they may assume that it does.
	s.assume(stay.base)
	c, unproved := s.unprovedClaim(last)
	if !unproved || sole && s.endlessIfWrapped(in) {
		return a
	}
	name := s.label(s.root(c.value))
	if last.isConstant() && c.base.isConstant() && c.step.isConstant() {
		a.why = name + " wraps around before it passes its bound"
	} else {
		a.why, a.tentative = name+" may wrap around", true
	}
	return a
}

// positiveOnEntry returns max(1, e), simplified by the given facts alone. The
// others may be false if the test is never reached: see invariant 5.
func (s *solver) positiveOnEntry(e expr) expr {
	all := s.facts
	s.facts = all[:s.given]
	defer func() { s.facts = all }()
	return s.extreme(Greatest, constant(one), e)
}

// unprovedClaim returns a claim that may not hold up to the given iteration.
func (s *solver) unprovedClaim(last expr) (claim, bool) {
	for _, c := range s.claims {
		end := c.base.addTimes(last, c.step.constant)
		room := end.neg().plus(c.limits.hi)
		if c.step.constant.sign() < 0 {
			room = end.plus(c.limits.lo.neg())
		}
		if !c.step.isConstant() || !s.proves(room) {
			return c, true
		}
	}
	return claim{}, false
}

// endlessIfWrapped reports whether a counter that wraps around would make the
// loop endless, where that is forbidden. A counter that steps by a power of two
// comes back to the same values, and the furthest has not passed the bound.
func (s *solver) endlessIfWrapped(comparison *instr) bool {
	c := s.claims[0]
	counter, bound := comparison.Args[0], comparison.Args[1]
	if s.invariant(counter) {
		counter, bound = bound, counter
	}
	if in := s.instr(counter); in.Op == Convert && s.instr(in.Args[0]).Width < in.Width {
		counter = in.Args[0]
	}
	step := c.step.constant.abs()
	return len(s.claims) == 1 && c.value == counter && s.invariant(bound) && c.step.isConstant() &&
		step.cmp(pow2(step.twos())) == 0 && s.f.mustEnd(s.loop)
}

// gap returns the difference between the operands of an Equal or a NotEqual,
// signed so that its step is not a positive constant, and their width.
func (s *solver) gap(in *instr, as view) (line, int) {
	a, b := in.Args[0], in.Args[1]
	// Values that are extended in the same way are equal if they were before.
	if x, y := s.instr(a), s.instr(b); as == modular && x.Op == Convert && y.Op == Convert && x.operands() == y.operands() {
		if width := s.instr(x.Args[0]).Width; width < x.Width && width == s.instr(y.Args[0]).Width {
			a, b = x.Args[0], y.Args[0]
		}
	}
	gap, width := s.eval(b, as).addTimes(s.eval(a, as), one.neg()), s.instr(a).Width
	if as == modular {
		gap.step = gap.step.reduce(width)
	}
	if gap.step.constant.sign() > 0 {
		gap = line{}.addTimes(gap, one.neg())
	}
	return gap, width
}

// meets answers a test that ends the loop on equality, by solving a congruence.
func (s *solver) meets(in *instr, _ bool, as view, sole bool) answer {
	gap, width := s.gap(in, as)
	switch {
	case s.why != "":
		return answer{}
	case gap.base.reduce(width).is(zero):
		return answer{trips: constant(one)}
	case gap.isFlat():
		return answer{why: noProgress}
	case !gap.step.isConstant():
		return answer{why: "the counter may step over its bound, as its step is not constant"}
	}
	speed := gap.step.constant.neg()
	twos := speed.twos()
	last := s.solveCongruence(gap.base, speed, width)
	a := answer{trips: last.plus(one)}
	if twos > 0 { // there is a solution only if the gap is a multiple of 2^twos too
		switch over := gap.base.reduce(twos); {
		case over.is(zero):
		case over.isConstant():
			return answer{why: "the counter steps over its bound"}
		case !sole || len(s.claims) > 0 || !s.f.mustEnd(s.loop):
			a.why, a.tentative = "the counter may step over its bound", true
		}
	}
	if c, unproved := s.unprovedClaim(last); unproved {
		return answer{why: s.label(s.root(c.value)) + " may wrap around"}
	}
	return a
}

// solveCongruence returns the least k for which speed*k and gap have the same
// low bits, if there is any. With speed = odd * 2^twos, that is gap / 2^twos times
// the inverse of odd, modulo 2^(width-twos): 3k = 1 in 8 bits gives k = 171.
func (s *solver) solveCongruence(gap expr, speed num, width int) expr {
	twos := speed.twos()
	odd := speed.div(pow2(twos))
	k := s.div(s.wrap(gap, width, unsigned), constant(pow2(twos)))
	if k.constant.mod(odd) == zero && k.commonFactor(odd).cmp(odd) == 0 {
		return k.divide(odd)
	}
	inverse := new(big.Int).ModInverse(odd.big(), pow2(width-twos).big())
	return s.wrap(k.times(fromBig(inverse)), width-twos, unsigned)
}

// meetsExactly answers the only test of a loop, which ends it on equality,
// where the counter promises not to wrap around. It cannot then miss its bound.
func (s *solver) meetsExactly(in *instr, _ bool, as view, _ bool) answer {
	gap, _ := s.gap(in, as)
	if len(s.claims) > 0 || !gap.step.isConstant() || gap.isFlat() || gap.base.bounds().hi.sign() < 0 ||
		gap.base.isConstant() && gap.base.constant.mod(gap.step.constant.neg()) != zero {
		return answer{why: noProgress}
	}
	return answer{trips: s.divExactly(gap.base, gap.step.constant.neg()).plus(one)}
}

// parts answers a test that ends the loop on inequality.
func (s *solver) parts(in *instr, _ bool, as view, _ bool) answer {
	gap, width := s.gap(in, as)
	if _, unproved := s.unprovedClaim(constant(one)); unproved || !gap.step.isConstant() || gap.isFlat() {
		return answer{why: "the loop goes on while two values are equal"}
	}
	differs := s.extreme(Least, constant(one), s.wrap(gap.base, width, unsigned))
	return answer{trips: differs.neg().plus(number(2))}
}
