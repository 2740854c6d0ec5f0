package canon

import (
	"iter"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// CloseLoops puts the function into loop-closed SSA form: outside a loop, its values
// are used only by phis in its exit blocks. It adds phis, and to an [SSA] no
// blocks. Without values there is nothing to do.
//
// In a [ParamSSA], values leave as the arguments of exit edges. An edge that cannot
// pass any is split, and the jump of the new block passes them in its stead.
func (t *Transformer) CloseLoops() Result { return t.close(t.a.Loops().Walk(loops.InnerFirst)) }

// IsClosed reports whether the function is in loop-closed form. For an [SSA],
// [Escapes] says why not.
func (t *Transformer) IsClosed() bool { return t.values.isClosed() }

// CloseNest is CloseLoops for l and the loops inside it. Loops that were closed stay so.
func (t *Transformer) CloseNest(l loops.Loop) Result { return t.close(l.Walk(loops.InnerFirst)) }

func (t *Transformer) close(all iter.Seq[loops.Loop]) Result {
	return t.run(func() {
		for l := range all {
			t.values.closeOwn(l, true)
		}
	})
}

// Escapes yields each use that breaks loop-closed form, with the value used.
// Tokens and uses in unreachable blocks do not count.
func Escapes[V comparable](a *gyre.Analysis, ir SSA[V]) iter.Seq2[V, Use[V]] {
	return func(yield func(V, Use[V]) bool) {
		valuesOf[V](NewSSA(a, ir)).allEscapes(yield)
	}
}

func (s *ssa[V]) allEscapes(yield func(V, Use[V]) bool) {
	for l := range s.a.Loops().All() {
		for n := range l.OwnBlocks() {
			for _, v := range slices.Clone(s.Values(n)) {
				for _, u := range s.escapes(&region{loop: l}, v) {
					if !yield(v, u) {
						return
					}
				}
			}
		}
	}
}

func (s *ssa[V]) isClosed() bool {
	for range s.allEscapes {
		return false
	}
	return true
}

// A closer is the state of closing values.
type closer[V comparable] struct {
	work     []V // the values yet to be closed
	uses     []Use[V]
	carriers map[graph.Node]V // the phis that carry the value
	unfilled []graph.Node     // those that have no entries yet
	ladder   ladder

	closing    bool         // the call in progress must end with its loops closed
	suspect    []graph.Node // see recheck
	reopened   []V          // see reopen
	isReopened map[V]bool   // false for those that have been deleted since
}

// usesOutside returns the reachable uses of v outside r, in scratch space.
func (s *ssa[V]) usesOutside(r *region, v V) []Use[V] {
	s.uses = s.uses[:0]
	for _, u := range s.Uses(v) {
		if !r.contains(u.Block) && s.a.Dom().Has(u.Block) {
			s.uses = append(s.uses, u)
		}
	}
	return s.uses
}

// escapes returns those of usesOutside that must go through a phi.
func (s *ssa[V]) escapes(r *region, v V) []Use[V] {
	if len(s.usesOutside(r, v)) == 0 || s.isToken(v) {
		return nil
	}
	if s.hasParams {
		s.excuseLandings(r, v)
	}
	return s.uses
}

func (s *ssa[V]) isToken(v V) bool { return s.unwinder != nil && s.unwinder.IsToken(v) }

func (s *ssa[V]) closeOwn(l loops.Loop, mayShareExits bool) {
	s.closing = true
	for n := range l.OwnBlocks() {
		s.work = append(s.work[:0], s.Values(n)...)
		s.closeWork(mayShareExits && !s.hasParams)
	}
}

// closeWork closes each value of s.work in its innermost loop. The phis that this
// adds may stand in another loop, and are closed in their turn.
func (s *ssa[V]) closeWork(mayShareExits bool) {
	for len(s.work) > 0 {
		v := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		def, _ := s.BlockOf(v)
		l, ok := s.a.Loops().LoopOf(def)
		if !ok {
			continue
		}
		r := region{loop: l}
		if len(s.escapes(&r, v)) > 0 {
			s.closeValue(&r, v, def, mayShareExits)
		}
	}
}

func (s *ssa[V]) closeRegion(r region) {
	for _, n := range r.blocks {
		for _, v := range slices.Clone(s.Values(n)) {
			if len(s.escapes(&r, v)) > 0 {
				s.work = append(s.work[:0], v)
				s.closeValue(&r, v, n, false)
				s.reopen(s.work...)
			}
		}
	}
}

// closeValue routes s.uses, the uses of v outside r, through phis, and adds those
// to s.work. The block def defines v.
//
// LLVM puts a phi in every exit and has a general SSA updater join them. The
// dominator tree shows where phis are needed without listing the exits: going up
// from a use, the last block outside r is an exit or a join of several.
func (s *ssa[V]) closeValue(r *region, v V, def graph.Node, mayShareExits bool) {
	if s.carriers == nil || len(s.carriers) > 8 {
		s.carriers = make(map[graph.Node]V)
	}
	clear(s.carriers)
	doms := s.a.Dom()
	for _, u := range s.uses {
		if doms.Dominates(def, u.Block) { // as it does in valid SSA
			s.SetUse(u, s.carrier(r, v, def, u.Block))
		}
	}
	if mayShareExits {
		for pred := range s.bypasses(r.loop, v, def) {
			s.carrier(r, v, def, pred)
		}
	}
	for len(s.unfilled) > 0 {
		n := s.unfilled[len(s.unfilled)-1]
		s.unfilled = s.unfilled[:len(s.unfilled)-1]
		phi := s.carriers[n]
		for e := range s.g.InEdges(n) {
			switch {
			case r.contains(e.From):
				s.setIncoming(phi, e, v)
			case !doms.Has(e.From):
				s.setIncoming(phi, e, s.Undefined(v))
			case s.isLanding(r, e.From):
				s.setIncoming(phi, e, v)
			default:
				s.setIncoming(phi, e, s.carrier(r, v, def, e.From))
			}
		}
	}
}

// carrier returns the phi that carries v out of r to n, which it adds if need be.
func (s *ssa[V]) carrier(r *region, v V, def, n graph.Node) V {
	top := s.ladder.climb(s.a, r, def, n)
	if top != n && s.isLanding(r, top) {
		top = s.g.Succs(top)[0]
	}
	phi, ok := s.carriers[top]
	if !ok {
		role := Join
		if slices.ContainsFunc(s.g.Preds(top), r.contains) {
			role = Closing
		}
		phi = s.addPhi(top, v, role)
		s.carriers[top] = phi
		s.unfilled, s.work = append(s.unfilled, top), append(s.work, phi)
		s.touch(r.loop)
	}
	return phi
}

// bypasses yields the blocks outside l that lead to one of its exits which v
// reaches. LLVM carries v to them for that exit's phi, and leaves those phis when
// it drops that one as unused. Doing the same gives the same program. As nothing
// depends on it, it stops short where it would make a deep nest quadratic.
func (s *ssa[V]) bypasses(l loops.Loop, v V, def graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		budget := 512
		for exit := range l.SharedExits() {
			budget -= 4
			if budget < 0 {
				return
			}
			if !s.a.Dom().Dominates(def, exit) || !s.reaches(v, def, exit) {
				continue
			}
			for _, pred := range s.g.Preds(exit) {
				budget--
				if budget < 0 || !l.Contains(pred) && s.a.Dom().Has(pred) && !yield(pred) {
					return
				}
			}
		}
	}
}
