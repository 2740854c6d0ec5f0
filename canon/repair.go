package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// repair restores dominance. A dispatch block opens paths that never run, on
// which a use is reached without its definition; phis give it any value there.
func (s *ssa[V]) repair(blocks []graph.Node) {
	for _, n := range blocks {
		var joins []graph.Node // the iterated frontier of joinsOf
		joinsOf := graph.None
		for _, v := range slices.Clone(s.Values(n)) {
			def := s.availableFrom(v, n)
			stranded := slices.DeleteFunc(slices.Clone(s.Uses(v)), func(u Use[V]) bool {
				return u.Block == n || !s.a.Dom().Has(u.Block) || s.a.Dom().Dominates(def, u.Block)
			})
			if len(stranded) == 0 {
				continue
			}
			if joinsOf != def {
				joins, joinsOf = s.a.Dom().IteratedFrontier(def), def
			}
			s.reconnect(v, def, joins, stranded)
		}
	}
}

// availableFrom returns the block at whose end v, which n defines, first exists.
// The result of an invoke may need a block on its edge for that.
func (s *ssa[V]) availableFrom(v V, n graph.Node) graph.Node {
	index, onEdge := s.resultEdge(v)
	if !onEdge || !slices.ContainsFunc(s.Uses(v), func(u Use[V]) bool { return u.Block != n }) {
		return n
	}
	to := s.g.Succs(n)[index]
	if len(s.g.Preds(to)) > 1 {
		between, ok := s.split([]graph.Edge{{From: n, To: to, Index: index}}, Join, n)
		if ok {
			return between
		}
	}
	return to
}

// reconnect gives each of uses the value that reaches it. It makes phis only in
// those of joins that some use needs.
func (s *ssa[V]) reconnect(v V, def graph.Node, joins []graph.Node, uses []Use[V]) {
	known := map[graph.Node]V{def: v}
	var unfilled, path []graph.Node
	valueAt := func(n graph.Node) V {
		path = path[:0]
		reaching, found := known[n]
		for !found {
			path = append(path, n)
			_, isJoin := slices.BinarySearch(joins, n)
			idom, hasIdom := s.a.Dom().Idom(n)
			switch {
			case !hasIdom: // every path that runs from the entry to a use passes def
				reaching, found = s.Undefined(v), true
			case isJoin:
				reaching, found = s.addPhi(n, v, Join), true
				unfilled = append(unfilled, n)
			default:
				n = idom
				reaching, found = known[n]
			}
		}
		for _, n := range path {
			known[n] = reaching
		}
		return reaching
	}
	for _, u := range uses {
		s.SetUse(u, valueAt(u.Block))
	}
	for i := 0; i < len(unfilled); i++ {
		for e := range s.g.InEdges(unfilled[i]) {
			s.setIncoming(known[e.To], e, valueAt(e.From))
		}
	}
}
