package trips

import "slices"

const (
	maxFacts   = 64 // as many as a factSet holds
	proofSteps = 100
	proofDepth = 8
)

type factSet uint64

// assume records that e is not negative.
func (g *algebra) assume(e expr) {
	if e.isConstant() || len(g.facts) == maxFacts || e.bounds().lo.sign() >= 0 {
		return
	}
	e = e.divide(e.commonFactor(zero)) // over the integers, 4n - 1 >= 0 is n - 1 >= 0
	if !slices.ContainsFunc(g.facts, e.equal) {
		g.facts = append(g.facts, e)
	}
}

func (g *algebra) assumeZero(e expr) { g.assumeWithin(e, interval{}) }

func (g *algebra) assumeWithin(e expr, limits interval) {
	g.assume(e.plus(limits.lo.neg()))
	g.assume(e.neg().plus(limits.hi))
}

// fits reports whether e is sure to lie within limits.
func (g *algebra) fits(e expr, limits interval) bool {
	return g.proves(e.plus(limits.lo.neg())) && g.proves(e.neg().plus(limits.hi))
}

// proves reports whether e is sure not to be negative.
func (g *algebra) proves(e expr) bool {
	g.fuel = proofSteps
	return g.eliminate(e, 0, 0)
}

// eliminate is Fourier-Motzkin elimination as a bounded search. It tries each
// way to cancel the last atom of e against something that is not negative.
func (g *algebra) eliminate(e expr, used factSet, depth int) bool {
	bounds := e.bounds()
	if bounds.lo.sign() >= 0 {
		return true
	}
	g.fuel--
	if bounds.hi.sign() < 0 || g.fuel < 0 || depth == proofDepth {
		return false
	}
	e = e.divide(e.commonFactor(zero))
	t := e.terms[len(e.terms)-1]
	cancel := func(fact expr, used factSet) bool {
		k := fact.factorOf(t.atom)
		if k.sign() != t.factor.sign() {
			return false
		}
		// An integer is not negative if k times it is above -k. That is what
		// takes n >= 4 to n/4 >= 1.
		scaled := e.times(k.abs()).plus(k.abs().sub(one))
		return g.eliminate(scaled.addTimes(fact, t.factor.abs().neg()), used, depth+1)
	}
	with := func(x expr) bool { return g.eliminate(e.replace(t, x), used, depth+1) }
	for i, fact := range slices.Backward(g.facts) {
		if used&(1<<i) == 0 && cancel(fact, used|1<<i) {
			return true
		}
	}
	positive := t.factor.sign() > 0
	switch {
	case t.kind == Quotient && t.y.isConstant():
		remainder := t.x.addTimes(t.expr(), t.y.constant.neg())
		return cancel(remainder, used) || cancel(t.y.sub(remainder).plus(one.neg()), used)
	case t.kind == Greatest && positive, t.kind == Least && !positive:
		return with(t.x) || with(t.y)
	case t.kind == Greatest, t.kind == Least:
		return with(t.x) && with(t.y)
	case positive:
		return with(constant(t.within.lo))
	}
	return with(constant(t.within.hi))
}
