package trips

import (
	"cmp"
	"math/bits"

	"github.com/gyre/gyre/graph"
)

// A line is base + step*k, where k counts a loop's iterations from 0.
type line struct{ base, step expr }

func (l line) addTimes(m line, k num) line {
	return line{l.base.addTimes(m.base, k), l.step.addTimes(m.step, k)}
}

func (l line) isFlat() bool { return l.step.is(zero) }

func (l line) equal(m line) bool { return l.base.equal(m.base) && l.step.equal(m.step) }

// A claim is that a value does not wrap around: it stays on its line, as it does
// until the line leaves limits. See invariant 2.
type claim struct {
	line
	value  valueID
	limits interval
}

// A reading is a value, and the way in which its bits are taken.
type reading struct {
	value valueID
	view  view
}

const (
	maxDepth = 24  // of operands within operands
	maxWork  = 400 // values looked at for one question
	maxSize  = 12  // of what replaces one name
	maxAtoms = 200

	tooComplex = "the exit test is too complex"
)

// eval returns v as a line, in the sense of invariant 1. If there is none, it
// sets s.why, and all that the question goes on to compute is void.
func (s *solver) eval(v valueID, as view) line {
	if l, ok := s.memo[reading{v, as}]; ok {
		return l
	}
	in, fixed := s.instr(v), s.invariant(v)
	affordable := in.Op == Constant || s.work < maxWork && s.depth < maxDepth && len(s.atoms) < maxAtoms
	s.work++
	if !affordable && !fixed {
		return s.fail(tooComplex)
	}

	l, is, expanded := s.expand(v, as, affordable)
	switch {
	case fixed && (!expanded || l.base.size() > maxSize):
		a := s.leaf(v) // an invariant can always stand for itself
		l, is = line{base: a.expr()}, a.view
	case !expanded || l.base.size()+l.step.size() > 4*maxSize:
		return s.fail(s.irregular(v))
	case is != modular:
		is = s.assumeInRange(l.base, in, is)
	}
	if as != modular && as != is {
		l = s.narrow(v, l, in.Width, as)
	}

	if in.Flags&^Signed != 0 {
		s.usedFlags = true
	}
	if expanded {
		s.noteAlias(reading{v, as}, l.base)
	}
	s.memo[reading{v, as}] = l
	return l
}

// expand returns v in terms of other values, and the view in which that is right.
func (s *solver) expand(v valueID, want view, affordable bool) (l line, is view, ok bool) {
	if s.invariant(v) {
		if t, isTwin := s.twins[v]; isTwin && want == modular {
			return line{base: s.leaf(t.of).expr().plus(t.lead)}, modular, affordable
		}
		if _, hasSpan := s.spans[v]; hasSpan { // more is known of it than of its operands
			return line{}, modular, false
		}
	}
	if !affordable {
		return line{}, modular, false
	}
	s.depth++
	l, is, ok = s.compute(v, s.instr(v), want)
	s.depth--
	return l, is, ok && !l.base.isHuge() && !l.step.isHuge()
}

// assumeInRange records that first, which is the result of in on entry to the
// loop if that is not poison, fits its type. It returns the view that still holds.
func (s *solver) assumeInRange(first expr, in *instr, is view) view {
	limits := is.limits(in.Width)
	if first.isConstant() && !limits.holds(first.bounds()) {
		// It is plainly poison, as in "add nuw i8 4, -1". Any count would be
		// right, and the one that the machine gives surprises least.
		return modular
	}
	if !s.mayBePoison { // invariant 3
		s.assumeWithin(first, limits)
		if in.Bits > 0 {
			s.assumeWithin(first, unsigned.limits(in.Bits))
		}
	}
	return is
}

// noteAlias records that a value from before the loop equals expansion, unless
// that holds only if it is not poison, and it may be. See invariant 6.
func (s *solver) noteAlias(r reading, expansion expr) {
	certain := !s.usedFlags || s.branchedOn && !s.mayBePoison
	if certain && r.view != modular && s.outside(r.value) && !expansion.isConstant() && len(s.aliases) < maxAtoms {
		s.aliases = append(s.aliases, alias{r, expansion})
	}
}

// fail gives up the question. The first reason is the one that is reported.
func (s *solver) fail(why string) line {
	s.why = cmp.Or(s.why, why)
	return line{}
}

// irregular says why v, which changes in the loop, is not on a line.
func (s *solver) irregular(v valueID) string {
	in := s.instr(v)
	switch {
	case in.Why != "":
		return in.Why
	case in.Op == Opaque:
		return "the exit depends on " + s.label(v) + ", which may change in any way"
	}
	return s.label(v) + " does not change by a fixed step"
}

// narrow returns the low bits of l, which belongs to v, in the given view.
// Only the base wraps around: that the value then stays in range is a claim.
func (s *solver) narrow(v valueID, l line, width int, as view) line {
	l = line{s.wrap(l.base, width, as), s.wrap(l.step, width, signed)}
	if !l.isFlat() {
		s.claims = append(s.claims, claim{l, v, as.limits(width)})
	}
	return l
}

// outside reports whether v is defined outside the loop.
func (s *solver) outside(v valueID) bool {
	block := s.instr(v).Block
	return block == graph.None || !s.loop.Contains(block)
}

// invariant reports whether v is the same in every iteration.
func (s *solver) invariant(v valueID) bool {
	if s.outside(v) {
		return true
	}
	in := s.instr(v)
	fixed, known := s.fixed[v]
	if known || in.Op == Opaque || in.Op == Phi || s.depth >= 2*maxDepth {
		return fixed
	}
	s.depth++
	fixed = true
	for _, arg := range in.Args {
		fixed = fixed && s.invariant(arg)
	}
	s.depth--
	s.fixed[v] = fixed
	return fixed
}

// leaf returns the atom for the value that v has on entry to the loop.
func (s *solver) leaf(v valueID) *atom {
	for _, a := range s.atoms {
		if a.kind == Operand && a.value == v {
			return a
		}
	}
	in := s.instr(v)
	a := atom{kind: Operand, value: v, width: in.Width, view: signed, name: s.name(v)}
	if a.name.Unsigned {
		a.view = unsigned
	}
	span, hasSpan := s.spans[v]
	switch used := s.significantBits(v, 0); {
	case hasSpan:
		a.within = span
	case used < in.Width:
		a.within = unsigned.limits(used)
	default:
		a.within = a.view.limits(in.Width)
	}
	return s.intern(a)
}

// significantBits returns a number of low bits above which v has only zeros. It
// uses no flag, so it holds whether or not v is poison. The start of a vector
// loop's remainder, phi(0, n & 0x7ffffff0), has 31.
func (s *solver) significantBits(v valueID, depth int) int {
	const maxDepth, maxWays = 3, 4
	in := s.instr(v)
	of := func(v valueID) int { return s.significantBits(v, depth+1) }
	switch {
	case in.Op == Constant:
		return bits.Len64(in.bits())
	case in.Bits > 0:
		return min(in.Bits, in.Width)
	case depth == maxDepth:
	case in.Op == And:
		return min(of(in.Args[0]), of(in.Args[1]))
	case in.Op == Select:
		return max(of(in.Args[1]), of(in.Args[2]))
	case in.Op == Convert && in.operands() == unsigned:
		return min(of(in.Args[0]), in.Width)
	case in.Op == Phi && len(s.graph.Preds(in.Block)) <= maxWays && in.Block != s.graph.Entry():
		most := 0
		for e := range s.graph.InEdges(in.Block) {
			most = max(most, of(s.f.passed(e, v)))
		}
		return most
	}
	return in.Width
}
