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

// A claim is that a value stays on its line, as it does until the line leaves limits.
type claim struct {
	line
	value  Value
	limits interval
}

type reading struct {
	value Value
	view  view
}

const (
	maxDepth = 24  // of operands within operands
	maxWork  = 400 // values looked at for one question
	maxSize  = 12  // of what replaces one name
	maxAtoms = 200

	tooComplex = "the exit test is too complex"
)

// eval returns v as a line, which is right as long as s.claims hold. If there
// is none, it sets s.why.
func (s *solver) eval(v Value, as view) line {
	if l, ok := s.memo[reading{v, as}]; ok {
		return l
	}
	in, fixed := s.instr(v), s.invariant(v)
	var l line
	var is view
	ok := in.Op == Constant || s.work < maxWork && s.depth < maxDepth && len(s.atoms) < maxAtoms
	if s.work++; !ok && !fixed {
		return s.fail(tooComplex)
	}
	_, counts := s.spans[v] // of which more is known than of its operands
	if t, isTwin := s.twins[v]; isTwin && fixed && as == modular {
		l = line{base: s.leaf(t.of).expr().plus(t.lead)}
	} else if ok = ok && !(counts && fixed); ok {
		s.depth++
		l, is, ok = s.compute(v, in, as)
		s.depth--
		ok = ok && !l.base.isHuge() && !l.step.isHuge()
	}
	switch {
	case fixed && (!ok || l.base.size() > maxSize):
		a := s.leaf(v)
		l, is = line{base: a.expr()}, a.view
	case !ok || l.base.size()+l.step.size() > 4*maxSize:
		return s.fail(s.irregular(v))
	case is != modular && l.base.isConstant() && !is.limits(in.Width).holds(l.base.bounds()):
		is = modular // the promise is plainly broken, so follow the machine
	case is != modular && !s.doubtful:
		if s.assumeWithin(l.base, is.limits(in.Width)); in.Bits > 0 {
			s.assumeWithin(l.base, unsigned.limits(in.Bits))
		}
	}
	if as != modular && as != is {
		l = s.narrow(v, l, in.Width, as)
	}
	s.trusting = s.trusting || in.Flags&^Signed != 0
	if ok && as != modular && s.outside(v) && !l.base.isConstant() && (!s.trusting || s.reached && !s.doubtful) && len(s.aliases) < maxAtoms {
		s.aliases = append(s.aliases, alias{reading{v, as}, l.base})
	}
	s.memo[reading{v, as}] = l
	return l
}

func (s *solver) fail(why string) line {
	s.why = cmp.Or(s.why, why)
	return line{}
}

// irregular says why v, which changes in the loop, is not on a line.
func (s *solver) irregular(v Value) string {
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
func (s *solver) narrow(v Value, l line, width int, as view) line {
	l = line{s.wrap(l.base, width, as), s.wrap(l.step, width, signed)}
	if !l.isFlat() {
		s.claims = append(s.claims, claim{l, v, as.limits(width)})
	}
	return l
}

// compute returns v as a line, and the view in which that is right: if it can,
// the one that is wanted.
func (s *solver) compute(v Value, in *Instr, want view) (l line, is view, ok bool) {
	switch in.Op {
	case Constant:
		return line{base: constant(number(signExtend(in.bits(), in.Width)))}, signed, true
	case Undefined:
		return s.fail("the exit depends on an undefined value"), modular, true
	case Phi:
		return s.phi(v, in, want)
	case Add, Sub, Mul, Shl, Offset:
		return s.arithmetic(v, in, want)
	case Convert:
		return s.convert(in, want)
	case Div, Rem, Shr:
		return s.division(in)
	case And, Xor:
		return s.mask(v, in)
	case Min:
		return s.choose(least, in.Args[0], in.Args[1], in.operands())
	case Max:
		return s.choose(greatest, in.Args[0], in.Args[1], in.operands())
	case Select:
		if c := s.instr(in.Args[0]); c.Op == Less || c.Op == LessEqual {
			switch [2]Value(c.Args) {
			case [2]Value{in.Args[1], in.Args[2]}:
				return s.choose(least, c.Args[0], c.Args[1], c.operands())
			case [2]Value{in.Args[2], in.Args[1]}:
				return s.choose(greatest, c.Args[0], c.Args[1], c.operands())
			}
		}
	}
	return line{}, modular, false
}

// promised returns the view in which to compute v.
func (s *solver) promised(v Value, in *Instr, want view) view {
	switch {
	case in.exactIn(signed) && s.invariant(v):
		return signed
	case in.exactIn(want):
		return want
	case in.exactIn(unsigned) && s.invariant(v):
		return unsigned
	}
	return modular
}

func (s *solver) arithmetic(v Value, in *Instr, want view) (line, view, bool) {
	as := s.promised(v, in, want)
	x := s.eval(in.Args[0], as)
	switch in.Op {
	case Add:
		return x.addTimes(s.eval(in.Args[1], as), one), as, true
	case Sub:
		return x.addTimes(s.eval(in.Args[1], as), one.neg()), as, true
	case Offset:
		return x.addTimes(s.displacement(in, as), one), as, true
	case Shl:
		n, ok := s.shift(in)
		return line{}.addTimes(x, pow2(n)), as, ok
	}
	y := s.eval(in.Args[1], as)
	step := s.mul(x.base, y.step).add(s.mul(x.step, y.base))
	return line{s.mul(x.base, y.base), step}, as, x.isFlat() || y.isFlat()
}

// displacement returns what an Offset adds to its address.
func (s *solver) displacement(in *Instr, as view) line {
	sum := line{base: constant(number(in.Const))}
	for i, index := range in.Args[1:] {
		read := signed
		if as == modular && s.instr(index).Width == in.Width {
			read = modular
		}
		sum = sum.addTimes(s.eval(index, read), number(in.Scales[i]))
	}
	return sum
}

// shift returns the distance of a shift, if it is constant and less than the width.
func (s *solver) shift(in *Instr) (int, bool) {
	if by := s.instr(in.Args[1]); by.Op == Constant && by.bits() < uint64(in.Width) {
		return int(by.bits()), true
	}
	return 0, false
}

func (s *solver) convert(in *Instr, want view) (line, view, bool) {
	x, from := in.Args[0], s.instr(in.Args[0]).Width
	switch {
	case in.Width == from || in.Width < from && in.exactIn(want):
		return s.eval(x, want), want, true
	case in.Width < from:
		return s.eval(x, modular), modular, true
	case in.Flags&Signed != 0 || in.Flags&SameSign != 0 && !s.invariant(x):
		return s.eval(x, signed), signed, true
	case in.Flags&SameSign != 0 && !s.doubtful:
		s.assume(s.eval(x, signed).base)
		delete(s.memo, reading{x, unsigned})
	}
	return s.eval(x, unsigned), want, true // it fits either view
}

func (s *solver) division(in *Instr) (line, view, bool) {
	as := in.operands()
	x, y := s.eval(in.Args[0], as), line{}
	if in.Op != Shr {
		y = s.eval(in.Args[1], as)
	} else if n, ok := s.shift(in); ok {
		y.base = constant(pow2(n))
	}
	if !y.isFlat() || !y.base.isConstant() || y.base.constant.sign() <= 0 {
		return line{}, modular, false
	}
	k := y.base.constant
	roundsDown := in.Op == Shr || as == unsigned || in.Flags&Exact != 0 || x.isFlat() && s.proves(x.base)
	q := line{s.div(x.base, y.base), s.div(x.step, y.base)}
	ok := roundsDown && q.step.times(k).equal(x.step)
	if in.Op == Rem {
		q = x.addTimes(q, k.neg())
	}
	return q, as, ok
}

// mask handles x ^ -1, and x & c where the set bits of c are adjacent.
func (s *solver) mask(v Value, in *Instr) (line, view, bool) {
	x, c := in.Args[0], s.instr(in.Args[1])
	if c.Op != Constant {
		x, c = in.Args[1], s.instr(in.Args[0])
	}
	low, high := bits.TrailingZeros64(c.bits()), bits.Len64(c.bits())
	if c.Op != Constant || bits.OnesCount64(c.bits()) != high-low {
		return line{}, modular, false
	}
	l := s.eval(x, modular)
	if in.Op == Xor {
		return line{base: constant(one.neg())}.addTimes(l, one.neg()), modular, high-low == in.Width
	}
	is := modular
	if high < in.Width {
		l, is = s.narrow(v, l, high, unsigned), unsigned
	}
	l.base = s.div(l.base, constant(pow2(low))).times(pow2(low))
	return l, is, low == 0 || l.step.reduce(low).is(zero)
}

func (s *solver) choose(which kind, a, b Value, as view) (line, view, bool) {
	x, y := s.eval(a, as), s.eval(b, as)
	return line{base: s.extreme(which, x.base, y.base)}, as, x.isFlat() && y.isFlat()
}

func (s *solver) outside(v Value) bool {
	block := s.instr(v).Block
	return block == graph.None || !s.loop.Contains(block)
}

// invariant reports whether v is the same in every iteration.
func (s *solver) invariant(v Value) bool {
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
func (s *solver) leaf(v Value) *atom {
	for _, a := range s.atoms {
		if a.kind == leaf && a.value == v {
			return a
		}
	}
	in := s.instr(v)
	a := atom{kind: leaf, value: v, width: in.Width, view: signed, name: s.name(v)}
	if a.name.Unsigned {
		a.view = unsigned
	}
	if span, ok := s.spans[v]; ok {
		a.within = span
	} else if a.within = a.view.limits(in.Width); in.Bits > 0 {
		a.within = unsigned.limits(in.Bits)
	}
	return s.intern(a)
}
