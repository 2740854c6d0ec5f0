package canon

import (
	"maps"
	"slices"

	"github.com/gyre/gyre/graph"
)

// An exit edge that cannot pass arguments cannot close a value either. So the
// block that it leads to, if it has one out-edge and that can, counts as the rest of
// the edge. It is called a landing here, and its arguments may be values of the loop.

func (s *ssa[V]) isLanding(r *region, n graph.Node) bool {
	if !s.hasParams || len(s.g.Succs(n)) != 1 || len(s.Phis(n)) > 0 {
		return false
	}
	if !s.canPass(graph.Edge{From: n, To: s.g.Succs(n)[0]}) { // a table with only a default
		return false
	}
	for e := range s.g.InEdges(n) {
		if r.contains(e.From) && !s.canPass(e) {
			return true
		}
	}
	return false
}

// passedOn returns the arguments of the one edge out of n.
func (s *ssa[V]) passedOn(n graph.Node) []V {
	return s.ir.(ParamSSA[V]).Args(graph.Edge{From: n, To: s.g.Succs(n)[0]})
}

// excuseLandings takes out of s.uses the landings that only pass v on.
func (s *ssa[V]) excuseLandings(r *region, v V) {
	others := make(map[graph.Node]int) // by block: its uses that are not excused
	for _, u := range s.uses {
		others[u.Block]++
	}
	for _, n := range slices.Sorted(maps.Keys(others)) {
		if !s.isLanding(r, n) {
			continue
		}
		for _, arg := range s.passedOn(n) {
			if arg == v {
				others[n]--
			}
		}
	}
	s.uses = slices.DeleteFunc(s.uses, func(u Use[V]) bool { return others[u.Block] <= 0 })
}

// recheck notes that n may pass on values of a loop without being its landing: it
// has ceased to be one, or has taken over the arguments of one.
func (s *ssa[V]) recheck(n graph.Node) {
	if s.closing {
		s.suspect = append(s.suspect, n)
	}
}

// reopen notes values that may have gained uses outside their loops. In a closed
// function that happens only when a region's value was passed on by a landing: it
// is then closed for the region, which heeds no other loop.
func (s *ssa[V]) reopen(values ...V) {
	if !s.closing {
		return
	}
	if s.isReopened == nil {
		s.isReopened = make(map[V]bool)
	}
	for _, v := range values {
		s.reopened, s.isReopened[v] = append(s.reopened, v), true
	}
}

// end closes the values given to reopen, and those that the blocks given to recheck
// pass on.
func (s *ssa[V]) end() {
	s.work = slices.DeleteFunc(append(s.work[:0], s.reopened...), func(v V) bool { return !s.isReopened[v] })
	s.reopened, s.isReopened = nil, nil
	s.closeWork(false)
	for len(s.suspect) > 0 {
		n := s.suspect[len(s.suspect)-1]
		s.suspect = s.suspect[:len(s.suspect)-1]
		if len(s.g.Succs(n)) != 1 {
			continue
		}
		s.work = append(s.work[:0], s.passedOn(n)...)
		s.work = slices.DeleteFunc(s.work, func(v V) bool {
			def, defined := s.BlockOf(v)
			l, inLoop := s.a.Loops().LoopOf(def)
			return !defined || !inLoop || l.Contains(n)
		})
		s.closeWork(false)
	}
}
