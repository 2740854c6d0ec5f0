package graph

import "github.com/gyre/gyre/internal/dense"

// lists holds one direction of every edge: a list of nodes for each node, all
// in one array.
type lists struct {
	spans []span // by node
	nodes []Node
	twins []int32 // beside nodes: the same edge's position in its list of the other direction
	// limits holds, by node, how far its list may grow in place. Only edits need
	// it, so it grows on demand; 0 means no further than the list's end.
	limits []int32
	// drops counts, by node, the edges that have left its list, so that a range over
	// the list can tell. It grows on demand, and outlives Reset.
	drops []uint32
}

type span struct{ start, end int32 }

func (l *lists) resize(nodes, edges int) {
	l.spans, l.nodes, l.twins = dense.Resize(l.spans, nodes), dense.Resize(l.nodes, edges), dense.Resize(l.twins, edges)
	l.limits = l.limits[:0]
}

func (l *lists) of(n Node) []Node {
	s := &l.spans[n]
	return l.nodes[s.start:s.end:s.end]
}

func (l *lists) twin(n Node, i int) *int32 { return &l.twins[int(l.spans[n].start)+i] }

func (l *lists) set(n Node, i int, other Node, twin int32) {
	at := int(l.spans[n].start) + i
	l.nodes[at], l.twins[at] = other, twin
}

// push appends to n's list and returns the new position.
func (l *lists) push(n, other Node, twin int32) int32 {
	s := &l.spans[n]
	l.limits = dense.Extend(l.limits, len(l.spans))
	if s.end >= l.limits[n] {
		l.grow(n)
	}
	l.nodes[s.end], l.twins[s.end] = other, twin
	s.end++
	return s.end - 1 - s.start
}

// grow makes room in a full list. The last one in the array grows in place, as a
// new node's mostly does. Any other moves to the end, with half as much room again.
func (l *lists) grow(n Node) {
	old, last := l.spans[n], int32(len(l.nodes))
	size, moves := old.end-old.start, old.end != last
	limit := last + 1
	if moves {
		limit += size + size/2
	}
	l.nodes, l.twins, l.limits[n] = dense.Extend(l.nodes, int(limit)), dense.Extend(l.twins, int(limit)), limit
	if moves {
		copy(l.nodes[last:], l.nodes[old.start:old.end])
		copy(l.twins[last:], l.twins[old.start:old.end])
		l.spans[n] = span{last, last + size}
	}
}

// pop shortens n's list by one.
func (l *lists) pop(n Node) {
	l.limits = dense.Extend(l.limits, len(l.spans))
	l.limits[n] = max(l.limits[n], l.spans[n].end)
	l.spans[n].end--
	l.countDrop(n)
}

func (l *lists) countDrop(n Node) {
	l.drops = dense.Extend(l.drops, int(n)+1)
	l.drops[n]++
}

func (l *lists) dropsOf(n Node) uint32 {
	if uint(n) >= uint(len(l.drops)) {
		return 0
	}
	return l.drops[n]
}

// shift moves entry from of n's list to position to, and tells its twin.
func (l *lists) shift(n Node, from, to int, opposite *lists) {
	other, twin := l.of(n)[from], *l.twin(n, from)
	l.set(n, to, other, twin)
	*opposite.twin(other, int(twin)) = int32(to)
}
