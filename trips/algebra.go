package trips

import "slices"

// An algebra builds exprs, as simple as its facts allow.
type algebra struct {
	atoms []*atom
	facts []expr // none is negative
	fuel  int    // for the proof in progress
}

// intern returns the one atom that is like a.
func (g *algebra) intern(a atom) *atom {
	if old := g.find(&a); old != nil {
		return old
	}
	x, y := a.x.bounds(), a.y.bounds()
	switch a.kind {
	case LowBits:
		a.within = a.view.limits(a.width)
	case Quotient:
		a.within = x.union(interval{})
		if a.y.isConstant() {
			a.within = interval{x.lo.div(y.lo), x.hi.div(y.lo)}
		}
	case Product:
		a.within = x.times(y.lo).union(x.times(y.hi))
	case Least:
		a.within = interval{x.lo.min(y.lo), x.hi.min(y.hi)}
	case Greatest:
		a.within = interval{x.lo.max(y.lo), x.hi.max(y.hi)}
	}
	made := a
	made.id, made.size = len(g.atoms), 1+a.x.size()+a.y.size()
	g.atoms = append(g.atoms, &made)
	return &made
}

func (g *algebra) find(a *atom) *atom {
	for _, b := range g.atoms {
		if a.kind == b.kind && a.value == b.value && a.width == b.width && a.view == b.view && a.x.equal(b.x) && a.y.equal(b.y) {
			return b
		}
	}
	return nil
}

func (g *algebra) mul(x, y expr) expr {
	switch {
	case x.isConstant():
		return y.times(x.constant)
	case y.isConstant():
		return x.times(y.constant)
	case x.terms[0].id > y.terms[0].id:
		x, y = y, x
	}
	return g.intern(atom{kind: Product, x: x, y: y}).expr()
}

// div returns x / y, rounded down. y must be positive.
func (g *algebra) div(x, y expr) expr {
	if !y.isConstant() {
		return g.intern(atom{kind: Quotient, x: x, y: y}).expr()
	}
	k := y.constant
	whole, rest := constant(x.constant.div(k)), constant(x.constant.mod(k))
	for _, t := range x.terms {
		if t.factor.mod(k) == zero {
			whole.terms = append(whole.terms, term{t.factor.div(k), t.atom})
		} else {
			rest.terms = append(rest.terms, t)
		}
	}
	if rest.isConstant() {
		return whole
	}
	common := rest.commonFactor(k)
	rest, k = rest.divide(common), k.div(common)
	if t := rest.terms[0]; len(rest.terms) == 1 && t.factor == one && t.kind == Quotient && t.y.isConstant() {
		// (n/8 + 1) / 4 is (n + 8) / 32.
		return whole.add(g.div(t.x.addTimes(t.y, rest.constant), t.y.times(k)))
	}
	return whole.add(g.intern(atom{kind: Quotient, x: rest, y: constant(k)}).expr())
}

// divExactly returns x / k where that leaves no remainder. It may then be rounded
// either way, and n - i/4 reads better than n + (-i)/4.
func (g *algebra) divExactly(x expr, k num) expr {
	if slices.ContainsFunc(x.terms, func(t term) bool { return t.factor.sign() > 0 && t.factor.mod(k) != zero }) {
		return g.div(x, constant(k))
	}
	return g.div(x.neg(), constant(k)).neg()
}

// extreme returns the least or the greatest of x and y.
func (g *algebra) extreme(which Kind, x, y expr) expr {
	lead := x.sub(y)
	if which == Least {
		lead = lead.neg()
	}
	switch {
	case g.proves(lead):
		return x
	case g.proves(lead.neg()):
		return y
	case y.isConstant():
		x, y = y, x
	}
	return g.intern(atom{kind: which, x: x, y: y}).expr()
}

// wrap returns the low bits of x, read as signed or unsigned.
func (g *algebra) wrap(x expr, width int, v view) expr {
	core, limits := x.reduce(width), v.limits(width)
	if core.isConstant() {
		return constant(core.constant.wrap(width, v))
	}
	// A shift left and back is how compilers write a narrower conversion, and they
	// take the remainder of a count from that of a size: 8n mod 64 is 8 * (n mod 8).
	twos := core.commonFactor(core.constant).twos()
	if twos > 0 && (isUsual(width-twos) || v == unsigned && width-twos < 8) && !g.fits(x, limits) {
		return g.wrap(core.divide(pow2(twos)), width-twos, v).times(pow2(twos))
	}
	shape := atom{kind: LowBits, x: core, width: width, view: v}
	if plain, ok := g.unwrapped(x, &shape); ok {
		if old := g.find(&shape); old != nil { // facts may speak of it
			g.assumeZero(old.expr().sub(plain))
		}
		return plain
	}
	result := g.intern(shape).expr()
	// Where the two views overlap, they agree.
	if g.fits(result, interval{zero, limits.hi.min(lowBits(width - 1))}) && g.fits(core, v.opposite().limits(width)) {
		g.assumeZero(result.sub(core))
		return core
	}
	if v == unsigned && g.proves(core) {
		g.assume(core.sub(result))
	}
	return result
}

// unwrapped looks for an expr with the low bits of x that fits as it is, where
// shape is the wrapped atom that x would otherwise become.
func (g *algebra) unwrapped(x expr, shape *atom) (expr, bool) {
	core, limits := shape.x, shape.view.limits(shape.width)
	lo := core.bounds().lo
	if moved := core.plus(lo.wrap(shape.width, shape.view).sub(lo)); limits.holds(moved.bounds()) {
		return moved, true
	}
	if g.fits(core, limits) {
		return core, true
	}
	// Facts about uint32(n) can show that uint32(n - 1) is uint32(n) - 1, and facts
	// about int32(n) that uint31(n) is int32(n).
	candidates, byTerm := []expr{x}, core
	for _, a := range g.atoms {
		if a.kind != LowBits || a.width < shape.width {
			continue
		}
		alike := a.width == shape.width && a.view == shape.view
		switch inner, isLone := a.x.atom(); {
		case alike && a.x.equal(core):
		case a.x.parallel(core):
			candidates = append(candidates, a.expr().add(core.sub(a.x)))
		case alike && isLone:
			byTerm = byTerm.replace(term{core.factorOf(inner), inner}, a.expr())
		}
	}
	for _, c := range append(candidates, byTerm) {
		isShape := len(c.terms) == 1 && c.terms[0].atom == g.find(shape)
		if !isShape && !c.equal(core) && g.fits(c, limits) {
			return c, true
		}
	}
	return expr{}, false
}

// decrement returns e - 1, as max(0, n - 1) rather than max(1, n) - 1.
func (g *algebra) decrement(e expr) expr {
	if a, ok := e.atom(); ok && (a.kind == Least || a.kind == Greatest) {
		return g.extreme(a.kind, g.decrement(a.x), g.decrement(a.y))
	}
	return e.plus(one.neg())
}
