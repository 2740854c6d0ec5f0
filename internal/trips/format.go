package trips

import (
	"slices"
	"strconv"
	"strings"
)

// An alias is an invariant value that was replaced by what it is computed from.
type alias struct {
	reading
	expansion expr
}

// format returns e in the language that docs/trips.md defines.
func (s *solver) format(e expr) string { return s.sum(s.rename(e)) }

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
		if len(rest.terms) != len(e.terms)-len(a.expansion.terms) || !s.f.Names(a.value, s.loop.Header())[0].Source {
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
		return t.kind == leaf && !t.name.Source || !isInSourceNames(t.x) || !isInSourceNames(t.y)
	})
}

func (s *solver) sum(e expr) string {
	var text strings.Builder
	add := func(sign int, part string) {
		switch {
		case text.Len() > 0 && sign < 0:
			text.WriteString(" - ")
		case text.Len() > 0:
			text.WriteString(" + ")
		case sign < 0:
			text.WriteString("-")
		}
		text.WriteString(part)
	}
	pending := e.constant != zero || e.isConstant()
	for _, sign := range []int{1, -1} {
		if sign < 0 && text.Len() == 0 && e.constant.sign() > 0 {
			add(1, e.constant.String())
			pending = false
		}
		for _, t := range e.terms {
			if t.factor.sign() != sign {
				continue
			}
			part, scaled := s.atom(t.atom), t.factor.abs() != one
			alone := len(e.terms) == 1 && e.constant == zero
			if t.isInfix() && (scaled || sign < 0 && text.Len() == 0 || t.kind == wrapped && !alone) {
				part = "(" + part + ")"
			}
			if scaled {
				part = t.factor.abs().String() + " * " + part
			}
			add(sign, part)
		}
	}
	if pending {
		add(e.constant.sign(), e.constant.abs().String())
	}
	return text.String()
}

func isUsual(width int) bool { return width >= 8 && width&(width-1) == 0 }

func (a *atom) isInfix() bool {
	return a.kind == quotient || a.kind == product || a.kind == wrapped && a.view == unsigned && !isUsual(a.width)
}

func (s *solver) atom(a *atom) string {
	switch {
	case a.kind == leaf:
		return a.name.Text
	case a.kind == quotient:
		return s.operand(a.x) + " / " + s.operand(a.y)
	case a.kind == product:
		return s.operand(a.x) + " * " + s.operand(a.y)
	case a.kind == least:
		return "min(" + s.format(a.x) + ", " + s.format(a.y) + ")"
	case a.kind == greatest:
		return "max(" + s.format(a.x) + ", " + s.format(a.y) + ")"
	case a.isInfix():
		return s.operand(a.x) + " mod " + pow2(a.width).String()
	case a.view == unsigned:
		return "uint" + strconv.Itoa(a.width) + "(" + s.format(a.x) + ")"
	}
	return "int" + strconv.Itoa(a.width) + "(" + s.format(a.x) + ")"
}

// operand formats e, in parentheses unless it is one word or one call.
func (s *solver) operand(e expr) string {
	e = s.rename(e)
	if e.isConstant() || e.equal(e.terms[0].expr()) && !e.terms[0].isInfix() {
		return s.sum(e)
	}
	return "(" + s.sum(e) + ")"
}
