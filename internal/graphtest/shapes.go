package graphtest

import "github.com/gyre/gyre/graph"

// A Shape is a family of graphs that makes careless algorithms quadratic, or
// overflows a recursive walk.
type Shape struct {
	Name string
	// Succs returns a graph of about n nodes, for n of 6 or more. Node 0 is the
	// entry and has no predecessors; only the last node may lack successors.
	Succs func(n int) [][]graph.Node
}

// Shapes lists every shape.
var Shapes = []Shape{
	{"chain", chain}, {"nest", nest}, {"siblings", siblings}, {"latches", latches},
	{"dispatch", dispatch}, {"fan", fan}, {"tower", tower}, {"carried", carried},
	{"breaks", breaks}, {"ladder", ladder}, {"endless", endless}, {"sideways", sideways},
	{"traps", traps}, {"escape", escape},
}

// ShapeNamed returns the graph of about n nodes in the named shape.
func ShapeNamed(name string, n int) *graph.Graph {
	for _, s := range Shapes {
		if s.Name == name {
			return Build(s.Succs(n))
		}
	}
	panic("graphtest: no shape " + name)
}

// A sketch is a graph that is written down node by node.
type sketch [][]graph.Node

func (s *sketch) node(succs ...int) {
	list := make([]graph.Node, len(succs))
	for i, to := range succs {
		list[i] = graph.Node(to)
	}
	*s = append(*s, list)
}

// done adds the last node, which returns.
func (s sketch) done() [][]graph.Node { return append(s, nil) }

// run appends the n numbers from first on.
func run(list []int, first, n int) []int {
	for i := range n {
		list = append(list, first+i)
	}
	return list
}

// chain is one loop whose body is a straight line.
func chain(n int) [][]graph.Node {
	var s sketch
	for i := range n + 1 {
		s.node(i + 1)
	}
	s.node(1, n+2)
	return s.done()
}

// nest is loops nested n/2 deep, none with a preheader.
func nest(n int) [][]graph.Node {
	n /= 2
	var s sketch
	head, tail, done := 1, n+2, 2*n+2
	s.node(head, done)
	for i := range n {
		s.node(head+i+1, tail+i)
	}
	s.node(tail + n - 1)
	s.node(head, done)
	for i := 1; i < n; i++ {
		s.node(head+i, tail+i-1)
	}
	return s.done()
}

// siblings is n/2 loops in a row without preheaders, all able to leave to one node.
func siblings(n int) [][]graph.Node {
	var s sketch
	done := n/2*2 + 2
	s.node(1, done)
	for head := 1; head < done-1; head += 2 {
		s.node(head+1, done)
		s.node(head, head+2)
	}
	s.node(done)
	return s.done()
}

// latches is one loop with n continue statements.
func latches(n int) [][]graph.Node {
	var s sketch
	s.node(1)
	for i := range n {
		s.node(1, i+2)
	}
	s.node(n + 2)
	return s.done()
}

// dispatch is an interpreter: one switch with n cases, each jumping back.
func dispatch(n int) [][]graph.Node {
	var s sketch
	s.node(1)
	s.node(run([]int{n + 2}, 2, n)...)
	for range n {
		s.node(1)
	}
	return s.done()
}

// fan is n/2 nodes reached both from the entry and from the end of a long line.
func fan(n int) [][]graph.Node {
	n /= 2
	var s sketch
	s.node(run([]int{1}, n+2, n)...)
	for i := range n {
		s.node(i + 2)
	}
	s.node(run(nil, n+2, n)...)
	for range n {
		s.node(2*n + 2)
	}
	return s.done()
}

// tower is n states that step to both neighbours, each reachable from the entry.
func tower(n int) [][]graph.Node {
	var s sketch
	s.node(run(nil, 1, n)...)
	s.node(n+1, 2)
	for i := 2; i <= n; i++ {
		s.node(i-1, i+1)
	}
	return s.done()
}

// carried is n/3 loops in a row, each of a header and two latches.
func carried(n int) [][]graph.Node {
	var s sketch
	s.node(1)
	for head := 1; head < n/3*3; head += 3 {
		s.node(head + 1)
		s.node(head, head+2)
		s.node(head, head+3)
	}
	s.node(len(s) + 1)
	return s.done()
}

// breaks is loops nested n/2 deep whose headers can all leave the whole nest, so
// that the loops' lists of exit edges are quadratic in total.
func breaks(n int) [][]graph.Node {
	s := nest(n)
	for head := 1; head <= n/2; head++ {
		s[head][1] = graph.Node(len(s) - 1)
	}
	return s
}

// ladder is two long lines in a loop, joined at each step by a node that both reach.
// The predecessors of such a rung lie far apart in the dominator tree.
func ladder(n int) [][]graph.Node {
	n /= 3
	var s sketch
	left, right, rung, latch := 2, n+2, 2*n+2, 3*n+2
	s.node(1)
	s.node(left, right)
	for _, side := range []int{left, right} {
		for i := range n - 1 {
			s.node(side+i+1, rung+i)
		}
		s.node(rung + n - 1)
	}
	for range n {
		s.node(latch)
	}
	s.node(1, latch+1)
	return s.done()
}

// endless is a row of n self-loops that never reaches an exit, so that each is
// a candidate for a root of the post-dominator tree. Half of them are laid out
// backwards, and each can skip the next.
func endless(n int) [][]graph.Node {
	at := func(i int) int {
		i = min(i, n-1)
		if i >= n/2 {
			i = n - 1 - (i - n/2)
		}
		return 1 + i
	}
	var s sketch
	s.node(1)
	for i := range n {
		i = at(i) - 1 // the layout is its own inverse
		s.node(at(i), at(i+1), at(i+2))
	}
	return s
}

// sideways is cycles nested n/2 deep whose innermost part is also entered by
// n/2 edges from outside them all.
func sideways(n int) [][]graph.Node {
	s := nest(n)
	inner := graph.Node(n/2 + 1)
	s[0] = s[0][:0]
	for range n / 2 {
		s[0] = append(s[0], inner)
	}
	s[0] = append(append([]graph.Node{1}, s[0]...), 1)
	return s
}

// traps is n/3 cases of a switch, each of which either stops in a self-loop of
// its own or goes on to one long line that ends in another.
func traps(n int) [][]graph.Node {
	n /= 3
	var s sketch
	trap, line := n+1, 2*n+1
	s.node(run(nil, 1, n)...)
	for i := range n {
		s.node(trap+i, line)
	}
	for i := range n {
		s.node(trap + i)
	}
	for i := range n {
		s.node(line + min(i+1, n-1))
	}
	return s
}

// escape is loops nested n/2 deep, with a switch in the innermost whose n/2
// cases all leave the whole nest for one node.
func escape(n int) [][]graph.Node {
	s := nest(n)
	for range n / 2 {
		s[n/2+1] = append(s[n/2+1], graph.Node(len(s)-1))
	}
	return s
}
