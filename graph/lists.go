package graph

import "github.com/gyre/gyre/internal/dense"

// lists holds one direction of every edge: a list of nodes for each node, all
// in one array.
type lists struct {
	spans []span // by node
	nodes []Node
	twins []int32 // beside nodes: the same edge's position in its list of the other direction
	// drops counts, by node, the edges that have left its list, so that a range over
	// the list can tell. It grows on demand, and outlives Reset.
	drops []uint32
}

type span struct{ start, end, limit int32 }

func (l *lists) resize(nodes, edges int) {
	l.spans, l.nodes, l.twins = dense.Resize(l.spans, nodes), dense.Resize(l.nodes, edges), dense.Resize(l.twins, edges)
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

// push appends to n's list and returns the new position. A full list moves to
// the end of the array, with room to double.
func (l *lists) push(n, other Node, twin int32) int32 {
	s := &l.spans[n]
	size := s.end - s.start
	if s.end == s.limit {
		start, room := int32(len(l.nodes)), max(size, 1)
		l.nodes = append(append(l.nodes, l.nodes[s.start:s.end]...), make([]Node, room)...)
		l.twins = append(append(l.twins, l.twins[s.start:s.end]...), make([]int32, room)...)
		*s = span{start, start + size, start + size + room}
	}
	l.nodes[s.end], l.twins[s.end] = other, twin
	s.end++
	return size
}

// pop shortens n's list by one.
func (l *lists) pop(n Node) {
	l.spans[n].end--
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
