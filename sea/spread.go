package sea

import "slices"

// A nesting is what the marks say: which loop is the deepest around each node.
type nesting struct {
	*shape
	holder []rank  // by node; for a Header, the deepest loop but its own
	depth  []int32 // by rank, from 1
	marks  []set   // by node, for the loops in hand
}

// spread marks the nodes for all loops at once. Should their sets of marks need
// more than budget cells, it takes fewer loops at a time.
func (s *shape) spread(budget int) *nesting {
	x := &nesting{
		shape:  s,
		holder: slices.Repeat([]rank{noLoop}, len(s.nodes)),
		depth:  make([]int32, len(s.loops)),
		marks:  make([]set, len(s.nodes)),
	}
	total := rank(len(s.loops))
	for first, width := rank(0), total; first < total; {
		sets := newSets(first, min(first+width, total), budget)
		if x.markBackward(sets) && x.markForward(sets) {
			first += width
		} else {
			width = (width + 1) / 2
		}
	}
	return x
}

// markBackward gives each node the marks of the loops whose back edges or exit
// markers depend on it. A mark does not go to a node that depends on neither
// its header nor a later one: no forward mark could meet it there. That keeps a
// row of loops from marking all that came before.
func (x *nesting) markBackward(sets *sets) (ok bool) {
	clear(x.marks)
	for _, n := range x.order {
		if v := &x.nodes[n]; v.group != body && sets.covers(v.loop) {
			own := sets.only(v.loop)
			x.marks[n] = sets.combine(union, x.marks[n], own)
			for _, in := range x.back(n) {
				if x.nodes[in].latest >= v.loop {
					x.marks[in] = sets.combine(union, x.marks[in], own)
				}
			}
		}
		if sets.full() {
			return false
		}
	}
	for _, n := range slices.Backward(x.order) {
		v := &x.nodes[n]
		for _, in := range x.forward(n) {
			marks, latest := x.marks[n], x.nodes[in].latest
			if latest < v.latest {
				marks = sets.upTo(marks, latest)
			}
			if v.group == headers && latest >= v.loop && sets.covers(v.loop) {
				marks = sets.combine(difference, marks, sets.only(v.loop))
			}
			x.marks[in] = sets.combine(union, x.marks[in], marks)
			if sets.full() {
				return false
			}
		}
	}
	return true
}

// markForward keeps of each node's marks those that arrive from their header
// too, and notes the deepest of them. A header comes before the nodes that it
// holds, so its depth is known in time.
func (x *nesting) markForward(sets *sets) (ok bool) {
	deeper := x.deeper
	for _, n := range x.order {
		both := empty
		for _, in := range x.forward(n) {
			if both == x.marks[n] {
				break
			}
			both = sets.combine(union, both, sets.combine(intersection, x.marks[in], x.marks[n]))
			if sets.full() {
				return false
			}
		}
		x.holder[n] = deeper(x.holder[n], sets.best(both, deeper))
		if own := x.nodes[n].loop; sets.covers(own) && x.loops[own].node == n {
			x.depth[own] = 1
			if x.holder[n] != noLoop {
				x.depth[own] += x.depth[x.holder[n]]
			}
			both = sets.combine(union, both, sets.only(own))
		}
		x.marks[n] = both
	}
	return true
}

// deeper picks the deeper loop or, as V8 does, the one discovered first.
func (x *nesting) deeper(a, b rank) rank {
	if a == noLoop || b == noLoop {
		return max(a, b)
	}
	if x.depth[a] > x.depth[b] || x.depth[a] == x.depth[b] && x.loops[a].number < x.loops[b].number {
		return a
	}
	return b
}
