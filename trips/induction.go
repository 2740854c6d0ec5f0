package trips

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// phi returns the line of an induction variable.
func (s *solver) phi(v valueID, in *instr, want view) (line, view, bool) {
	if in.Block != s.loop.Header() {
		l, ok := s.join(v, in, want)
		return l, want, ok
	}
	step, is, ok := s.step(v, want)
	if !ok {
		return line{}, modular, false
	}
	if start, ok := s.start(v); ok {
		s.started[start] = v
		return line{s.eval(start, want).base, step}, is, true
	}
	base := s.leaf(v).expr()
	if want != modular {
		base = s.wrap(base, in.Width, want)
	}
	return line{base, step}, is, true
}

// join returns the line of a Phi in the body, if every way brings the same one. That
// is what remains of "i++" once a compiler has moved it into both arms of a branch.
// The Phi is poison only if the way that was taken brings poison, so the flags of
// the others say nothing: see invariant 3.
func (s *solver) join(v valueID, in *instr, want view) (common line, ok bool) {
	const maxWays = 8
	if s.why != "" || s.outside(v) || s.forest.IsHeader(in.Block) || len(s.graph.Preds(in.Block)) > maxWays {
		return line{}, false
	}
	mayBePoison, goesOn := s.mayBePoison, s.goesOn
	s.mayBePoison, s.goesOn = true, false
	defer func() { s.mayBePoison, s.goesOn = mayBePoison, goesOn }()
	for way := range s.graph.InEdges(in.Block) {
		l := s.eval(s.f.passed(way, v), want)
		if s.why != "" || l.isFlat() || ok && !l.equal(common) {
			s.why = "" // the caller fails, and names the Phi
			return line{}, false
		}
		common, ok = l, true
	}
	return common, ok
}

// step returns what a phi of the header gains in each iteration, and the view in
// which that is exact: the wanted one if flags say so, else modular.
func (s *solver) step(phi valueID, want view) (step expr, is view, ok bool) {
	before := s.mayBePoison
	s.mayBePoison = true // invariant 3
	defer func() { s.mayBePoison = before }()
	step, ok = s.stride(phi, phi, want, true)
	if ok || want == modular {
		return step, want, ok
	}
	step, ok = s.stride(phi, phi, modular, true)
	return step, modular, ok
}

// start returns the value that a phi of the header has on every way into the loop.
func (s *solver) start(phi valueID) (valueID, bool) { return s.common(phi, s.entering) }

// common returns the value that phi takes on all these ways, if they agree.
func (s *solver) common(phi valueID, ways []graph.Edge) (common valueID, ok bool) {
	for _, way := range ways {
		v := s.f.passed(way, phi)
		if ok && v != common {
			return 0, false
		}
		common, ok = v, true
	}
	return common, ok
}

// stride returns v - phi, if that is invariant in the given view. With around
// set, v is phi itself in the next iteration.
func (s *solver) stride(v, phi valueID, as view, around bool) (expr, bool) {
	if v == phi && !around {
		return expr{}, true
	}
	in := s.instr(v)
	s.work++
	if s.work > maxWork || s.depth >= maxDepth || s.invariant(v) {
		return expr{}, false
	}
	s.depth++
	defer func() { s.depth-- }()
	width := s.instr(phi).Width
	if in.Op == Phi {
		return s.mergedStride(v, phi, as, around)
	}
	if chosen, ok := s.onwardChoice(in); ok {
		return s.stride(chosen, phi, as, false)
	}
	if as != modular && !in.exactIn(as) || in.Width < width {
		return expr{}, false
	}
	from, step, ok := s.increment(in, as)
	if !ok {
		return expr{}, false
	}
	before, ok := s.stride(from, phi, as, false)
	return before.add(step), ok
}

// increment takes in apart into an operand and a fixed amount that it adds to that.
func (s *solver) increment(in *instr, as view) (from valueID, step expr, ok bool) {
	switch in.Op {
	case Convert:
		return in.Args[0], expr{}, as == modular
	case Add:
		if step, ok := s.amount(in.Args[0], as); ok {
			return in.Args[1], step, true
		}
		step, ok = s.amount(in.Args[1], as)
		return in.Args[0], step, ok
	case Sub:
		step, ok = s.amount(in.Args[1], as)
		return in.Args[0], step.neg(), ok
	case Offset:
		if !slices.ContainsFunc(in.Args[1:], func(v valueID) bool { return !s.invariant(v) }) {
			return in.Args[0], s.displacement(in, as).base, true
		}
	}
	return 0, expr{}, false
}

// amount returns v if it is the same in every iteration that goes on to the next.
func (s *solver) amount(v valueID, as view) (expr, bool) {
	if s.invariant(v) {
		return s.eval(v, as).base, true
	}
	n, ok := s.onwardNumber(s.instr(v))
	if as != modular {
		n = n.wrap(s.instr(v).Width, as)
	}
	return constant(n), ok
}

// mergedStride is stride for a Phi, all of whose ways must agree.
func (s *solver) mergedStride(v, phi valueID, as view, around bool) (step expr, ok bool) {
	ways := s.latches
	if block := s.instr(v).Block; !around {
		if s.forest.IsHeader(block) || len(s.graph.Preds(block)) > maxWork {
			return expr{}, false
		}
		ways = slices.Collect(s.graph.InEdges(block))
	}
	var last valueID
	for _, way := range ways {
		incoming := s.f.passed(way, v)
		s.work++
		if s.work > maxWork {
			return expr{}, false
		}
		if ok && incoming == last {
			continue
		}
		this, found := s.stride(incoming, phi, as, false)
		if !found || ok && !this.equal(step) {
			return expr{}, false
		}
		step, last, ok = this, incoming, true
	}
	return step, ok
}

// root returns the value from which v differs by conversions and invariant amounts.
func (s *solver) root(v valueID) valueID {
	for range maxDepth {
		switch in := s.instr(v); {
		case s.invariant(v):
			return v
		case in.Op == Add && s.invariant(in.Args[0]):
			v = in.Args[1]
		case in.Op == Convert || in.Op == Offset || (in.Op == Add || in.Op == Sub) && s.invariant(in.Args[1]):
			v = in.Args[0]
		default:
			return v
		}
	}
	return v
}

// induction describes v if it is an induction variable.
func (s *solver) induction(v valueID) (Induction[valueID], bool) {
	width := s.instr(v).Width
	if width == 0 {
		return Induction[valueID]{}, false
	}
	s.begin()
	l := s.eval(v, modular)
	step := s.wrap(l.step, width, signed)
	if s.why != "" || step.is(zero) {
		return Induction[valueID]{}, false
	}
	name, as := s.f.names(v, s.loop)[0], signed
	if name.Unsigned {
		as = unsigned
	}
	found := Induction[valueID]{Value: v, Name: name.Text, Step: s.export(step), Start: s.export(s.eval(v, as).base)}
	for _, t := range s.exits {
		if in := s.instr(t.condition); in.Op.compares() {
			if i := slices.IndexFunc(in.Args, func(arg valueID) bool { return s.root(arg) == s.root(v) }); i >= 0 {
				found.Bound = s.describe(in.Args[1-i], in, as)
				break
			}
		}
	}
	return found, true
}

// describe returns an operand of a comparison, whose other operand is read as given.
func (s *solver) describe(v valueID, comparison *instr, as view) *formula {
	if comparison.Op >= Less && comparison.Flags&SameSign == 0 {
		as = comparison.operands()
	}
	in := s.instr(v)
	if s.invariant(v) {
		bound := s.eval(v, as).base // which sets why if it fails
		if s.why == "" || in.Op == Constant {
			return s.export(bound)
		}
	}
	name := s.f.names(v, s.loop)[0]
	return &formula{Kind: Operand, Value: v, Name: name.Text, Width: in.Width, Signed: !name.Unsigned}
}

// noteSpan records, for the loops inside, that a rising counter is never
// negative. The loop runs at most trips times. The counter's flags give no
// facts, since the program may never branch on it.
func (s *solver) noteSpan(v valueID, trips expr) {
	s.begin()
	s.mayBePoison = true
	l, limit := s.eval(v, modular), lowBits(s.instr(v).Width-1)
	s.mayBePoison = false
	if s.why != "" || !l.step.isConstant() || l.step.constant.sign() <= 0 || !s.proves(l.base) {
		return
	}
	last := l.base.addTimes(trips.plus(one.neg()), l.step.constant)
	span := interval{l.base.bounds().lo.max(zero), limit.min(last.bounds().hi)}
	if s.proves(last.neg().plus(limit)) && span.lo.cmp(span.hi) <= 0 {
		s.spans[v] = span
	}
}

// A twin is a counter that keeps a constant lead over another, but for wrapping around.
type twin struct {
	of   valueID
	lead num
}

// noteTwins records, for the loops inside, which counters move together.
func (s *solver) noteTwins(counters []valueID) {
	type pace struct {
		width int
		step  num
	}
	first, atoms := map[pace]twin{}, len(s.atoms)
	for _, v := range counters {
		in := s.instr(v)
		if in.Op != Phi {
			continue
		}
		s.begin()
		l := s.eval(v, modular)
		s.atoms, s.aliases = s.atoms[:atoms], s.aliases[:0]
		if s.why != "" || !l.base.isConstant() || !l.step.isConstant() {
			continue
		}
		p := pace{in.Width, l.step.constant.wrap(in.Width, signed)}
		if t, ok := first[p]; ok {
			s.twins[v] = twin{t.of, l.base.constant.sub(t.lead)}
		} else {
			first[p] = twin{v, l.base.constant}
		}
	}
}
