package trips

import (
	"math/big"
	"slices"
)

// label returns the name of v for a sentence.
func (s *solver) label(v valueID) string { return s.f.names(v, s.loop)[0].Text }

// name returns a name for v that no other value has in this loop's formulas.
func (s *solver) name(v valueID) Name {
	names := s.f.names(v, s.loop)
	for _, name := range names {
		if !slices.ContainsFunc(s.atoms, func(a *atom) bool { return a.name.Text == name.Text }) {
			return name
		}
	}
	return names[len(names)-1]
}

// An alias is an invariant value that was replaced by what it is computed from.
type alias struct {
	reading
	expansion expr
}

// rename brings back the program's own names, where they read better than what
// they were computed from.
func (s *solver) rename(e expr) expr {
	for _, a := range slices.Backward(s.aliases) {
		first := a.expansion.terms[0]
		have := e.factorOf(first.atom)
		k := have.mul(number(int64(first.factor.sign()))).div(first.factor.abs())
		if k == zero || !slices.ContainsFunc(a.expansion.terms, func(t term) bool { return !t.name.Source }) {
			continue
		}
		rest := e.addTimes(a.expansion, k.neg())
		if len(rest.terms) != len(e.terms)-len(a.expansion.terms) || !s.f.names(a.value, s.loop)[0].Source {
			continue
		}
		if phi, ok := s.started[a.value]; ok && s.label(phi) == s.label(a.value) && isInSourceNames(a.expansion) {
			continue // "i starts at i" would say less
		}
		if named := s.leaf(a.value); named.view == a.view && named.name.Source {
			e = rest.addTimes(named.expr(), k)
		}
	}
	return e
}

func isInSourceNames(e expr) bool {
	return !slices.ContainsFunc(e.terms, func(t term) bool {
		return t.kind == Operand && !t.name.Source || !isInSourceNames(t.x) || !isInSourceNames(t.y)
	})
}

// export returns e as a tree, in the order in which people write a sum: what is
// added, what is subtracted, and then the constant. That comes first if the sum
// would otherwise start with a minus sign, as in 10 - i.
func (s *solver) export(e expr) *formula {
	e = s.rename(e)
	if q, ok := s.exportAsQuotient(e); ok {
		return q
	}
	var sum *formula
	add := func(factor num, a *atom) {
		switch {
		case sum == nil:
			sum = s.multiple(factor, a)
		case factor.sign() < 0:
			sum = &formula{Kind: Difference, X: sum, Y: s.multiple(factor.neg(), a)}
		default:
			sum = &formula{Kind: Sum, X: sum, Y: s.multiple(factor, a)}
		}
	}
	for _, t := range e.terms {
		if t.factor.sign() > 0 {
			add(t.factor, t.atom)
		}
	}
	constantFirst := sum == nil && e.constant.sign() > 0 || e.isConstant()
	if constantFirst {
		add(e.constant, nil)
	}
	for _, t := range e.terms {
		if t.factor.sign() < 0 {
			add(t.factor, t.atom)
		}
	}
	if !constantFirst && e.constant != zero {
		add(e.constant, nil)
	}
	return sum
}

// exportAsQuotient moves the constant of e into its one quotient, where that reads
// better: (n + 7)/8 - 1 is (n - 1)/8, and (-n)/8 + 4 is (32 - n)/8.
func (s *solver) exportAsQuotient(e expr) (*formula, bool) {
	q, ok := expr{terms: e.terms}.atom()
	if !ok || q.kind != Quotient || !q.y.isConstant() || e.constant == zero {
		return nil, false
	}
	x := s.rename(q.x)
	startsNegative := !slices.ContainsFunc(x.terms, func(t term) bool { return t.factor.sign() > 0 })
	if !startsNegative && x.constant.sign() != -e.constant.sign() {
		return nil, false
	}
	return &formula{Kind: Quotient, X: s.export(x.addTimes(q.y, e.constant)), Y: s.export(q.y)}, true
}

// multiple returns factor * a, or the factor alone if a is nil.
func (s *solver) multiple(factor num, a *atom) *formula {
	if a != nil && factor == one {
		return s.exportAtom(a)
	}
	n := &formula{Kind: Number, Int: new(big.Int).Set(factor.big())}
	if a == nil {
		return n
	}
	return &formula{Kind: Product, X: n, Y: s.exportAtom(a)}
}

func (s *solver) exportAtom(a *atom) *formula {
	switch a.kind {
	case Operand:
		return &formula{Kind: Operand, Value: a.value, Name: a.name.Text, Width: a.width, Signed: a.view == signed}
	case LowBits:
		return &formula{Kind: LowBits, X: s.export(a.x), Width: a.width, Signed: a.view == signed}
	}
	return &formula{Kind: a.kind, X: s.export(a.x), Y: s.export(a.y)}
}
