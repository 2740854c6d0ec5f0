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
	id   int  // greater than those within x and y
	kind Kind // not Number, Sum or Difference
	x, y expr

	width int // of an Operand or a LowBits
	view  view
	value valueID // of an Operand
	name  Name

	within interval // whatever facts are assumed
	size   int      // a measure of its text
}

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
	e = e.plus(f.constant.mul(k))
	if f.isConstant() || k == zero {
		return e
	}
	terms, rest := make([]term, 0, len(e.terms)+len(f.terms)), e.terms
	for _, t := range f.terms {
		for ; len(rest) > 0 && rest[0].id < t.id; rest = rest[1:] {
			terms = append(terms, rest[0])
		}
		t.factor = t.factor.mul(k)
		if len(rest) > 0 && rest[0].atom == t.atom {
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

// atom returns the atom that is all of e, if there is one.
func (e expr) atom() (*atom, bool) {
	if len(e.terms) == 1 && e.terms[0].factor == one && e.constant == zero {
		return e.terms[0].atom, true
	}
	return nil, false
}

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
		if t := e.terms[i]; t.kind == LowBits && t.width+t.factor.twos() >= width {
			e = e.replace(t, t.x)
			i = len(e.terms)
		}
	}
	reduced := constant(e.constant.wrap(width, signed))
	for _, t := range e.terms {
		t.factor = t.factor.wrap(width, signed)
		if t.factor != zero {
			reduced.terms = append(reduced.terms, t)
		}
	}
	return reduced
}
