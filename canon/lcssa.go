package canon

import (
	"iter"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// CloseLoops puts the function into loop-closed SSA form: outside a loop, its values
// are used only by phis in its exit blocks. It adds phis, and no blocks. Without
// an [SSA] there is nothing to do.
func (t *Transformer) CloseLoops() Result { return t.close(t.a.Loops().Walk(loops.InnerFirst)) }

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
		s := NewSSA(a, ir).values.(*ssa[V])
		for l := range a.Loops().All() {
			for n := range l.OwnBlocks() {
				for _, v := range slices.Clone(ir.Values(n)) {
					for _, u := range s.escapes(l, v) {
						if !yield(v, u) {
							return
						}
					}
				}
			}
		}
	}
}

// A closer is the state of closing one value.
type closer[V comparable] struct {
	work     []V // the values yet to be closed
	uses     []Use[V]
	carriers map[graph.Node]V // the phis that carry the value
	unfilled []graph.Node     // those that have no entries yet
	ladder   ladder
}

// escapes returns the uses of v outside l, in scratch space.
func (s *ssa[V]) escapes(l loops.Loop, v V) []Use[V] {
	s.uses = s.uses[:0]
	for _, u := range s.Uses(v) {
		if !l.Contains(u.Block) && s.a.Dom().Has(u.Block) {
			s.uses = append(s.uses, u)
		}
	}
	if len(s.uses) > 0 && s.unwinder != nil && s.unwinder.IsToken(v) {
		return nil
	}
	return s.uses
}

func (s *ssa[V]) closeOwn(l loops.Loop, mayShareExits bool) {
	for n := range l.OwnBlocks() {
		s.work = append(s.work[:0], s.Values(n)...)
		for len(s.work) > 0 {
			v := s.work[len(s.work)-1]
			s.work = s.work[:len(s.work)-1]
			s.closeValue(v, mayShareExits)
		}
	}
}

// closeValue routes the uses of v outside its innermost loop through phis. It
// queues those, since they may stand in another loop.
//
// LLVM puts a phi in every exit and has a general SSA updater join them. The
// dominator tree shows where phis are needed without listing the exits: going up
// from a use, the last block outside the loop is an exit or a join of several.
func (s *ssa[V]) closeValue(v V, mayShareExits bool) {
	def, _ := s.BlockOf(v)
	l, ok := s.a.Loops().LoopOf(def)
	if !ok || len(s.escapes(l, v)) == 0 {
		return
	}
	if s.carriers == nil || len(s.carriers) > 8 {
		s.carriers = make(map[graph.Node]V)
	}
	clear(s.carriers)
	doms := s.a.Dom()
	carrier := func(n graph.Node) V {
		n = s.ladder.climb(s.a, n, func(d graph.Node) bool { return !l.Contains(d) && doms.Dominates(def, d) })
		phi, ok := s.carriers[n]
		if !ok {
			role := Join
			if slices.ContainsFunc(s.g.Preds(n), l.Contains) {
				role = Closing
			}
			phi = s.addPhi(n, v, role)
			s.carriers[n], s.unfilled, s.work = phi, append(s.unfilled, n), append(s.work, phi)
			s.touch(l)
		}
		return phi
	}
	for _, u := range s.uses {
		if doms.Dominates(def, u.Block) { // as it does in valid SSA
			s.SetUse(u, carrier(u.Block))
		}
	}
	if mayShareExits {
		for pred := range s.bypasses(l, v, def) {
			carrier(pred)
		}
	}
	for len(s.unfilled) > 0 {
		n := s.unfilled[len(s.unfilled)-1]
		s.unfilled = s.unfilled[:len(s.unfilled)-1]
		phi := s.carriers[n]
		for _, pred := range s.g.Preds(n) {
			switch {
			case l.Contains(pred):
				s.SetIncoming(phi, pred, v)
			case doms.Has(pred):
				s.SetIncoming(phi, pred, carrier(pred))
			default:
				s.SetIncoming(phi, pred, s.Undefined(v))
			}
		}
	}
}

// bypasses yields the blocks outside l that lead to one of its exits which v
// reaches. LLVM carries v to them for that exit's phi, and leaves those phis when
// it drops that one as unused. Doing the same gives the same program. As nothing
// depends on it, it stops short where it would make a deep nest quadratic.
func (s *ssa[V]) bypasses(l loops.Loop, v V, def graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		budget := 512
		for exit := range l.SharedExits() {
			if budget -= 4; budget < 0 {
				return
			}
			if !s.a.Dom().Dominates(def, exit) || !s.reaches(v, def, exit) {
				continue
			}
			for _, pred := range s.g.Preds(exit) {
				if budget--; budget < 0 || !l.Contains(pred) && s.a.Dom().Has(pred) && !yield(pred) {
					return
				}
			}
		}
	}
}

// A ladder climbs the dominator tree in logarithmic time, by jump pointers that
// it makes when a climb first proves long.
type ladder struct {
	jump    []graph.Node // by node
	version uint64       // of the graph, when jump was made
	steps   int          // taken one at a time since then
}

// climb returns the highest dominator of n that can be reached through blocks for
// which within is true. Above a block for which it is false, it must stay so.
func (d *ladder) climb(a *gyre.Analysis, n graph.Node, within func(graph.Node) bool) graph.Node {
	for {
		if d.jump != nil && d.version == a.Graph().Version() {
			if far := d.jump[n]; far != n && within(far) {
				n = far
				continue
			}
		} else if d.steps++; d.steps > 4*a.Graph().Len() {
			d.build(a)
		}
		up, ok := a.Dom().Idom(n)
		if !ok || !within(up) {
			return n
		}
		n = up
	}
}

// build follows Myers, "An Applicative Random-Access Stack", 1983.
func (d *ladder) build(a *gyre.Analysis) {
	g, doms := a.Graph(), a.Dom()
	*d = ladder{jump: make([]graph.Node, g.Len()), version: g.Version()}
	depth := make([]int32, g.Len())
	for _, n := range g.Search().Preorder() {
		up, ok := doms.Idom(n)
		if !ok {
			d.jump[n] = n
			continue
		}
		depth[n], d.jump[n] = depth[up]+1, up
		if next := d.jump[up]; depth[up]-depth[next] == depth[next]-depth[d.jump[next]] {
			d.jump[n] = d.jump[next]
		}
	}
}
