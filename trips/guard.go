package trips

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// A guard is a branch that must have gone one way for a block to be reached.
type guard struct {
	from  graph.Node // graph.None if there is no guard
	first bool       // it went to its first successor
}

const (
	guardsSeen = 32
	guardsUsed = 8
)

// findGuards notes the nearest guard of each block.
func (s *solver) findGuards() {
	s.guards = make([]guard, s.graph.Len())
	for _, n := range s.graph.Search().Preorder() {
		idom, ok := s.dom.Idom(n)
		if !ok {
			s.guards[n].from = graph.None
			continue
		}
		ways := 0
		for _, pred := range s.graph.Preds(n) {
			if s.dom.Has(pred) && !s.dom.Dominates(n, pred) {
				ways++
			}
		}
		if succs := s.graph.Succs(idom); ways == 1 && len(succs) == 2 {
			s.guards[n] = guard{idom, succs[0] == n}
		} else {
			s.guards[n] = s.guards[idom]
		}
	}
}

// A sketch is a set of values that may hold a few too many.
type sketch uint64

// inputs returns the values that v is computed from.
func (s *solver) inputs(v valueID, depth int) sketch {
	for int(v) >= len(s.sketches) {
		s.sketches = append(s.sketches, 0)
	}
	if in := s.instr(v); s.sketches[v] == 0 && in.Op != Constant {
		s.sketches[v] = 1 << (v % 64)
		for i := 0; i < len(in.Args) && depth < maxDepth; i++ {
			more := s.inputs(in.Args[i], depth+1)
			s.sketches[v] |= more
		}
	}
	return s.sketches[v]
}

// assumeGuards assumes what the guards of the loop say about the inputs of exits.
// Those are the given facts of invariant 4.
func (s *solver) assumeGuards(counters []valueID) {
	known := s.guardTests(s.testedValues(counters))
	// x != y is of use only at the edge of what the others allow, so it comes last.
	for _, unequal := range []bool{false, true} {
		for _, t := range slices.Backward(known) {
			in := s.instr(t.condition)
			saysUnequal := in.Op == NotEqual && t.outcome || in.Op == Equal && !t.outcome
			if !in.Op.compares() || saysUnequal != unequal {
				continue
			}
			s.begin()
			if in.Op >= Less {
				s.assumeOrder(in, t.outcome)
			} else {
				s.assumeEquality(in, t.outcome)
			}
			if s.why == "" {
				s.given = len(s.facts)
			}
		}
	}
}

// testedValues returns what the exits depend on, with the starts and steps of
// the counters among that.
func (s *solver) testedValues(counters []valueID) (tested sketch) {
	for _, t := range s.exits {
		tested |= s.inputs(t.condition, 0)
	}
	for _, counter := range counters {
		v := s.root(counter)
		if in := s.instr(v); in.Op != Phi || in.Block != s.loop.Header() || tested&s.inputs(v, 0) == 0 {
			continue
		}
		if start, ok := s.start(v); ok {
			tested |= s.inputs(start, 0)
		}
		tested |= s.inputs(s.f.passed(s.latches[0], v), 0)
	}
	return tested
}

// guardTests returns tests that have had their outcome whenever the loop is
// entered, nearest first. It skips guards that say nothing of the wanted values.
func (s *solver) guardTests(wanted sketch) (known []test) {
	learn := func(t test) {
		if s.inputs(t.condition, 0)&wanted != 0 {
			known = s.split(known, t, true, 0)
		}
	}
	learnAssumed := func(n graph.Node) {
		for _, c := range s.f.assumed(n) {
			learn(test{c, true})
		}
	}
	idom, hasIdom := s.dom.Idom(s.loop.Header())
	if hasIdom {
		learnAssumed(idom)
	}
	g := s.guards[s.loop.Header()]
	for seen := 0; seen < guardsSeen && len(known) < guardsUsed && g.from != graph.None; seen++ {
		if c, ok := s.condition(g.from); ok {
			learn(test{c, g.first})
		}
		if g.from != idom {
			learnAssumed(g.from)
		}
		g = s.guards[g.from]
	}
	return known
}

// assumeOrder assumes that a Less or a LessEqual has the given outcome.
func (s *solver) assumeOrder(in *instr, outcome bool) {
	s.assume(s.slack(in, outcome, in.operands()).base)
	if in.Flags&SameSign == 0 && in.operands() == signed {
		return
	}
	// The new fact may have simplified the operands, or settled their sign.
	clear(s.memo)
	s.assume(s.slack(in, outcome, in.operands()).base)
	if in.Flags&SameSign != 0 {
		s.assume(s.slack(in, outcome, in.operands().opposite()).base)
	}
}

// assumeEquality assumes that an Equal or a NotEqual has the given outcome. That
// x differs from y is a fact only if their order is known: x >= y becomes x > y.
func (s *solver) assumeEquality(in *instr, outcome bool) {
	for _, as := range []view{signed, unsigned} {
		gap := s.eval(in.Args[0], as).base.sub(s.eval(in.Args[1], as).base)
		switch {
		case (in.Op == Equal) == outcome:
			s.assumeZero(gap)
		case s.proves(gap):
			s.assume(gap.plus(one.neg()))
		case s.proves(gap.neg()):
			s.assume(gap.neg().plus(one.neg()))
		}
	}
}
