package trips

import "math/bits"

// compute returns v as a line, and the view in which that is right: if it can,
// the one that is wanted.
func (s *solver) compute(v valueID, in *instr, want view) (l line, is view, ok bool) {
	if s.goesOn {
		if n, ok := s.onwardNumber(in); ok {
			return line{base: constant(n)}, signed, true
		}
		if chosen, ok := s.onwardChoice(in); ok {
			return s.eval(chosen, want), want, true
		}
	}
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
		return s.choose(Least, in.Args[0], in.Args[1], in.operands())
	case Max:
		return s.choose(Greatest, in.Args[0], in.Args[1], in.operands())
	case Select:
		return s.selection(in)
	}
	return line{}, modular, false
}

// selection handles a Select that is a minimum or a maximum.
func (s *solver) selection(in *instr) (line, view, bool) {
	if c := s.instr(in.Args[0]); c.Op == Less || c.Op == LessEqual {
		switch [2]valueID(c.Args) {
		case [2]valueID{in.Args[1], in.Args[2]}:
			return s.choose(Least, c.Args[0], c.Args[1], c.operands())
		case [2]valueID{in.Args[2], in.Args[1]}:
			return s.choose(Greatest, c.Args[0], c.Args[1], c.operands())
		}
	}
	return line{}, modular, false
}

// exactView returns the view in which to compute v: one in which its flags say
// that it does not wrap around, or else modular. For a value that moves, any
// view but the wanted one would only add claims.
func (s *solver) exactView(v valueID, in *instr, want view) view {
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

func (s *solver) arithmetic(v valueID, in *instr, want view) (line, view, bool) {
	as := s.exactView(v, in, want)
	if as == signed && in.exactIn(unsigned) && s.scalesUp(in) && !s.mayBePoison && s.invariant(v) {
		// A negative operand would be too large, read as unsigned, to be doubled.
		s.assume(s.eval(in.Args[0], signed).base)
		delete(s.memo, reading{in.Args[0], signed}) // the new fact may simplify it
	}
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

// scalesUp reports whether in multiplies its first operand by a constant of at least 2.
func (s *solver) scalesUp(in *instr) bool {
	by := s.instr(in.Args[len(in.Args)-1])
	return by.Op == Constant && (in.Op == Shl && by.bits() >= 1 || in.Op == Mul && by.bits() >= 2)
}

// displacement returns what an Offset adds to its address.
func (s *solver) displacement(in *instr, as view) line {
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
func (s *solver) shift(in *instr) (int, bool) {
	if by := s.instr(in.Args[1]); by.Op == Constant && by.bits() < uint64(in.Width) {
		return int(by.bits()), true
	}
	return 0, false
}

func (s *solver) convert(in *instr, want view) (line, view, bool) {
	x, from := in.Args[0], s.instr(in.Args[0]).Width
	switch {
	case in.Width == from || in.Width < from && in.exactIn(want):
		return s.eval(x, want), want, true
	case in.Width < from:
		return s.eval(x, modular), modular, true
	case in.Flags&Signed != 0 || in.Flags&SameSign != 0 && !s.invariant(x):
		return s.eval(x, signed), signed, true
	case in.Flags&SameSign != 0 && !s.mayBePoison:
		s.assume(s.eval(x, signed).base)
		delete(s.memo, reading{x, unsigned}) // the new fact may simplify it
	}
	return s.eval(x, unsigned), want, true // it fits either view
}

// division handles Div, Rem and Shr by a positive constant. The result is on a
// line if the constant divides the step: (3 + 8k) / 4 is 0 + 2k.
func (s *solver) division(in *instr) (line, view, bool) {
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
func (s *solver) mask(v valueID, in *instr) (line, view, bool) {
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
	// The mask may keep all high bits. An operand that has wrapped around is then
	// read as unsigned all the same, for that is how its guards speak of it.
	is := modular
	if high < in.Width || low > 0 && l.isFlat() && !s.fits(l.base, signed.limits(in.Width)) {
		l, is = s.narrow(v, l, high, unsigned), unsigned
	}
	l.base = s.div(l.base, constant(pow2(low))).times(pow2(low))
	return l, is, low == 0 || l.step.reduce(low).is(zero)
}

// choose returns the least or the greatest of two invariants.
func (s *solver) choose(which Kind, a, b valueID, as view) (line, view, bool) {
	x, y := s.eval(a, as), s.eval(b, as)
	return line{base: s.extreme(which, x.base, y.base)}, as, x.isFlat() && y.isFlat()
}
