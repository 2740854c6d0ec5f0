package trips

import "slices"

// An expr is a constant plus multiples of atoms, over unbounded integers. It is
// immutable, and its terms are in the order of their atoms' ids.
type expr struct {
	constant num
	terms    []term
}

type term struct {
	factor num // not zero
	*atom
}

// An atom is what an expr cannot take apart. Equal atoms are identical.
type atom struct {
	id   int // greater than those within x and y
	kind kind
	x, y expr

	width int // of a leaf or a wrapped
	view  view
	value Value // of a leaf
	name  Name

	within interval // whatever facts are assumed
	size   int      // a measure of its text
}

type kind uint8

const (
	leaf     kind = iota
	wrapped       // the low bits of x
	quotient      // x / y, rounded down; y is positive
	product
	least
	greatest
)

func constant(n num) expr { return expr{constant: n} }

func (a *atom) expr() expr { return expr{terms: []term{{one, a}}} }

func (e expr) isConstant() bool { return len(e.terms) == 0 }
func (e expr) is(n num) bool    { return e.isConstant() && e.constant.cmp(n) == 0 }
func (e expr) plus(n num) expr  { return expr{e.constant.add(n), e.terms} }
func (e expr) add(f expr) expr  { return e.addTimes(f, one) }
func (e expr) sub(f expr) expr  { return e.addTimes(f, number(-1)) }
func (e expr) times(k num) expr { return expr{}.addTimes(e, k) }
func (e expr) neg() expr        { return e.times(number(-1)) }

// addTimes returns e + k*f.
func (e expr) addTimes(f expr, k num) expr {
	if e = e.plus(f.constant.mul(k)); f.isConstant() || k == zero {
		return e
	}
	terms, rest := make([]term, 0, len(e.terms)+len(f.terms)), e.terms
	for _, t := range f.terms {
		for ; len(rest) > 0 && rest[0].id < t.id; rest = rest[1:] {
			terms = append(terms, rest[0])
		}
		if t.factor = t.factor.mul(k); len(rest) > 0 && rest[0].atom == t.atom {
			t.factor, rest = t.factor.add(rest[0].factor), rest[1:]
		}
		if t.factor != zero {
			terms = append(terms, t)
		}
	}
	return expr{e.constant, append(terms, rest...)}
}

// parallel reports whether e and f differ by a constant.
func (e expr) parallel(f expr) bool {
	return slices.EqualFunc(e.terms, f.terms, func(a, b term) bool { return a.atom == b.atom && a.factor.cmp(b.factor) == 0 })
}

func (e expr) equal(f expr) bool { return e.constant.cmp(f.constant) == 0 && e.parallel(f) }

func (e expr) factorOf(a *atom) num {
	for _, t := range e.terms {
		if t.atom == a {
			return t.factor
		}
	}
	return zero
}

// replace puts with in the place of t's atom.
func (e expr) replace(t term, with expr) expr { return e.addTimes(with.sub(t.expr()), t.factor) }

// bounds returns limits of e that need no facts.
func (e expr) bounds() interval {
	sum := interval{e.constant, e.constant}
	for _, t := range e.terms {
		part := t.within.times(t.factor)
		sum = interval{sum.lo.add(part.lo), sum.hi.add(part.hi)}
	}
	return sum
}

func (e expr) size() (size int) {
	for _, t := range e.terms {
		size += t.size
	}
	return size
}

// isHuge reports whether e holds a number that is far beyond any machine's.
func (e expr) isHuge() bool {
	huge := func(t term) bool { return t.factor.large != nil && t.factor.large.BitLen() > 256 }
	return huge(term{factor: e.constant}) || slices.ContainsFunc(e.terms, huge)
}

// commonFactor returns the greatest divisor of k and the factors of e's terms.
func (e expr) commonFactor(k num) num {
	for _, t := range e.terms {
		k = k.gcd(t.factor)
	}
	return k
}

// divide returns e / k, rounded down. k must divide the factors of e's terms.
func (e expr) divide(k num) expr {
	if k == one {
		return e
	}
	terms := slices.Clone(e.terms)
	for i := range terms {
		terms[i].factor = terms[i].factor.div(k)
	}
	return expr{e.constant.div(k), terms}
}

// reduce returns the simplest expr with the same low bits as e.
func (e expr) reduce(width int) expr {
	for i := len(e.terms) - 1; i >= 0; i-- {
		if t := e.terms[i]; t.kind == wrapped && t.width+t.factor.twos() >= width {
			e = e.replace(t, t.x)
			i = len(e.terms)
		}
	}
	reduced := constant(e.constant.wrap(width, signed))
	for _, t := range e.terms {
		if t.factor = t.factor.wrap(width, signed); t.factor != zero {
			reduced.terms = append(reduced.terms, t)
		}
	}
	return reduced
}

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
	case wrapped:
		a.within = a.view.limits(a.width)
	case quotient:
		if a.within = x.union(interval{}); a.y.isConstant() {
			a.within = interval{x.lo.div(y.lo), x.hi.div(y.lo)}
		}
	case product:
		a.within = x.times(y.lo).union(x.times(y.hi))
	case least:
		a.within = interval{x.lo.min(y.lo), x.hi.min(y.hi)}
	case greatest:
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
	return g.intern(atom{kind: product, x: x, y: y}).expr()
}

// div returns x / y, rounded down. y must be positive.
func (g *algebra) div(x, y expr) expr {
	if !y.isConstant() {
		return g.intern(atom{kind: quotient, x: x, y: y}).expr()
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
	return whole.add(g.intern(atom{kind: quotient, x: rest.divide(common), y: constant(k.div(common))}).expr())
}

// extreme returns the least or the greatest of x and y.
func (g *algebra) extreme(which kind, x, y expr) expr {
	lead := x.sub(y)
	if which == least {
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
	// A shift left and back is how compilers write a narrower conversion.
	if twos := core.commonFactor(core.constant).twos(); twos > 0 && isUsual(width-twos) && !g.fits(x, limits) {
		return g.wrap(core.divide(pow2(twos)), width-twos, v).times(pow2(twos))
	}
	shape := atom{kind: wrapped, x: core, width: width, view: v}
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
	// Facts about uint32(n) can show that uint32(n - 1) is uint32(n) - 1.
	candidates, byTerm := []expr{x}, core
	for _, a := range g.atoms {
		if a.kind != wrapped || a.width != shape.width || a.view != shape.view || a.x.equal(core) {
			continue
		}
		if a.x.parallel(core) {
			candidates = append(candidates, a.expr().add(core.sub(a.x)))
		} else if len(a.x.terms) == 1 && a.x.equal(a.x.terms[0].expr()) {
			inner := a.x.terms[0].atom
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
