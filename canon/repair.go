package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// dispatchPhis lets the targets share the dispatch block's phis, type by type.
// A phi there has an entry for every route, so one for each phi of each target
// would be quadratic.
func (s *ssa[V]) dispatchPhis(d *dispatch) {
	if len(s.Phis(d.node)) == 0 { // it tells its predecessors apart by means that cannot be updated
		s.g.SetMarks(d.node, s.g.Marks(d.node)|graph.NoSplit)
	}
	type slots struct {
		phis         []V
		target, used int
	}
	byType := make(map[V]*slots)
	for first, end := 0, 0; first < len(d.routes); first = end {
		i := d.choice[first]
		for end < len(d.routes) && d.choice[end] == i {
			end++
		}
		for _, phi := range s.phisOf(d.targets[i]) {
			undefined := s.Undefined(phi)
			free := byType[undefined]
			if free == nil {
				free = new(slots)
				byType[undefined] = free
			}
			if free.target != i {
				free.target, free.used = i, 0
			}
			if free.used == len(free.phis) {
				free.phis = append(free.phis, s.addPhi(d.node, phi, Dispatch))
				for _, route := range d.routes {
					s.SetIncoming(free.phis[free.used], route, undefined)
				}
			}
			slot := free.phis[free.used]
			free.used++
			for _, route := range d.routes[first:end] {
				s.SetIncoming(slot, route, s.Incoming(phi, route))
				s.RemoveIncoming(phi, route)
			}
			s.SetIncoming(phi, d.node, slot)
		}
	}
}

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
		if between, ok := s.split([]graph.Edge{{From: n, To: to, Index: index}}, Join, n); ok {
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
		for ok := false; !found; {
			path = append(path, n)
			if _, isJoin := slices.BinarySearch(joins, n); isJoin {
				reaching, found, unfilled = s.addPhi(n, v, Join), true, append(unfilled, n)
			} else if n, ok = s.a.Dom().Idom(n); ok {
				reaching, found = known[n]
			} else {
				reaching, found = s.Undefined(v), true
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
		for _, pred := range s.g.Preds(unfilled[i]) {
			s.SetIncoming(known[unfilled[i]], pred, valueAt(pred))
		}
	}
}
