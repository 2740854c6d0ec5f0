package sea

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A Forest holds the loops of a sea of nodes. It does not follow later changes
// of the graph. Any number of goroutines may query it at once.
//
// Each loop is an interval of one array: its header nodes, its own body, each
// child loop whole, and its exit nodes. Within each part, node numbers fall, as
// in V8. The slices that a [Loop] returns are read-only views of that array.
type Forest struct {
	shape    *shape
	loops    []record // in preorder
	members  []graph.Node
	position []int32 // by node: the index in loops of its innermost loop, or -1
}

type record struct {
	rank                             rank
	parent, after, depth             int32 // after is the index past its descendants
	start, body, children, exit, end int32 // in members
}

func newForest(s *shape, x *nesting) *Forest {
	f := &Forest{shape: s, loops: make([]record, len(s.loops)), position: slices.Repeat([]int32{-1}, len(s.nodes))}
	index := f.arrange(x)
	for _, n := range s.order {
		r := x.holder[n]
		if own := s.nodes[n].loop; own != noLoop && s.loops[own].node == n {
			r = own
		}
		if r != noLoop {
			f.position[n] = index[r]
		}
	}
	f.layOut()
	return f
}

// arrange puts the loops in preorder, and returns their indexes by rank. As in
// V8, a loop takes its place among its siblings when it, or one inside it, is
// first discovered.
func (f *Forest) arrange(x *nesting) (index []int32) {
	parent := func(r rank) rank { return x.holder[x.loops[r].node] }
	size, byNumber := make([]int32, len(x.loops)), make([]rank, len(x.loops))
	for r := rank(len(x.loops)) - 1; r >= 0; r-- {
		byNumber[x.loops[r].number] = r
		size[r]++
		if parent(r) != noLoop {
			size[parent(r)] += size[r]
		}
	}
	// index holds the offset from the parent at first; it is at least 1.
	index, used := make([]int32, len(x.loops)), make([]int32, 1+len(x.loops))
	for _, r := range byNumber {
		for ; r != noLoop && index[r] == 0; r = parent(r) {
			index[r] = 1 + used[1+parent(r)]
			used[1+parent(r)] += size[r]
		}
	}
	for r := range rank(len(x.loops)) {
		above := int32(-1)
		if parent(r) != noLoop {
			above = index[parent(r)]
		}
		index[r] += above
		f.loops[index[r]] = record{rank: r, parent: above, after: index[r] + size[r], depth: x.depth[r]}
	}
	return index
}

// layOut sorts the nodes into members.
func (f *Forest) layOut() {
	next := make([][3]int32, len(f.loops)) // by group: first a count, then where the next node goes
	each := func(visit func(n graph.Node, next *int32)) {
		for n, i := range slices.Backward(f.position) {
			if i < 0 {
				continue
			}
			part := body
			if v := f.shape.nodes[n]; v.loop == f.loops[i].rank {
				part = v.group
			}
			visit(graph.Node(n), &next[i][part])
		}
	}
	each(func(_ graph.Node, count *int32) { *count++ })
	at := int32(0)
	for i := range int32(len(f.loops)) {
		l := &f.loops[i]
		l.start, l.body, l.children = at, at+next[i][headers], at+next[i][headers]+next[i][body]
		at, next[i][headers], next[i][body] = l.children, l.start, l.body
		for j := i; j >= 0 && f.loops[j].after == i+1; j = f.loops[j].parent {
			f.loops[j].exit, f.loops[j].end = at, at+next[j][exits]
			next[j][exits], at = at, f.loops[j].end
		}
	}
	f.members = make([]graph.Node, at)
	each(func(n graph.Node, at *int32) { f.members[*at] = n; *at++ })
}

// Len returns the number of loops, nested ones included.
func (f *Forest) Len() int { return len(f.loops) }

// All yields every loop, each before its children.
func (f *Forest) All() iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		for i := int32(0); int(i) < len(f.loops) && yield(Loop{f, i}); i++ {
		}
	}
}

// TopLevel yields the loops that have no parent.
func (f *Forest) TopLevel() iter.Seq[Loop] { return f.siblings(0, int32(len(f.loops))) }

func (f *Forest) siblings(first, after int32) iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		for i := first; i < after && yield(Loop{f, i}); i = f.loops[i].after {
		}
	}
}

// LoopOf returns the innermost loop that holds n.
func (f *Forest) LoopOf(n graph.Node) (l Loop, ok bool) {
	if uint(n) >= uint(len(f.position)) {
		return Loop{}, false
	}
	return f.found(f.position[n])
}

// Reached reports whether the end reaches n through inputs.
func (f *Forest) Reached(n graph.Node) bool {
	return uint(n) < uint(len(f.position)) && f.shape.nodes[n].reached
}

func (f *Forest) found(i int32) (Loop, bool) {
	if i < 0 {
		return Loop{}, false
	}
	return Loop{f, i}, true
}
