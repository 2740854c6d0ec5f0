package dom

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// A solver finds immediate dominators with Semi-NCA (Georgiadis, Tarjan and
// Werneck, "Finding Dominators in Practice", 2006). It works on ranks:
// positions in a depth-first preorder, where rank 0 is a virtual node above
// the roots of the search.
type solver struct {
	rank  []int32 // by node; 0 if not searched
	order []int32 // by rank: the node's id in the tree
	idom  []int32 // by rank: the search parent's rank, and after solve the immediate dominator's
	state []state // by rank
	stack []int32
	walk  []step
}

type state struct {
	// Before the second phase: an ancestor in the search tree, and the least
	// semidominator on the way up to it. In it: an ancestor in the dominator
	// tree, and the depth there.
	up, least int32
	semi      int32
}

// A step is an edge that a search has yet to take.
type step struct {
	from int32 // a rank
	to   graph.Node
}

// adopt takes over the graph's own search from the entry.
func (s *solver) adopt(g *graph.Graph) {
	search := g.Search()
	pre := search.Preorder()
	rank := dense.Zeroed(s.rank, g.Len())
	order, idom := dense.Resize(s.order, len(pre)+1), dense.Resize(s.idom, len(pre)+1)
	s.rank, s.order, s.idom = rank, order, idom
	order[0], idom[0] = tree.Root, 0
	for i, n := range pre {
		rank[n], order[i+1], idom[i+1] = int32(i+1), id(n), 0
		if parent, ok := search.Parent(n); ok {
			idom[i+1] = rank[parent]
		}
	}
}

// begin empties the search; the caller has cleared the ranks.
func (s *solver) begin() {
	s.order, s.idom = append(s.order[:0], tree.Root), append(s.idom[:0], 0)
}

// search ranks root and what it reaches, last edge first. If within is not
// nil, it limits the nodes entered.
func (s *solver) search(g *graph.Graph, root graph.Node, backward bool, within func(graph.Node) bool) {
	rank, order, idom := s.rank, s.order, s.idom
	walk := append(s.walk[:0], step{0, root})
	for len(walk) > 0 {
		e := walk[len(walk)-1]
		walk = walk[:len(walk)-1]
		if rank[e.to] != 0 {
			continue
		}
		r := int32(len(order))
		rank[e.to], order, idom = r, append(order, id(e.to)), append(idom, e.from)
		for _, to := range ahead(g, e.to, backward) {
			if rank[to] == 0 && (within == nil || within(to)) {
				walk = append(walk, step{r, to})
			}
		}
	}
	s.order, s.idom, s.walk = order, idom, walk
}

// ahead returns the successors of n, in a graph whose edges may be reversed.
func ahead(g *graph.Graph, n graph.Node, backward bool) []graph.Node {
	if backward {
		return g.Preds(n)
	}
	return g.Succs(n)
}

func (s *solver) solve(g *graph.Graph, backward bool) {
	s.state = dense.Resize(s.state, len(s.order))
	s.findSemidominators(g, backward)
	s.findDominators()
}

func (s *solver) findSemidominators(g *graph.Graph, backward bool) {
	rank, states := s.rank, s.state
	for w := int32(len(states)) - 1; w > 0; w-- {
		parent := s.idom[w]
		semi := parent
		if from := ahead(g, node(s.order[w]), !backward); len(from) > 1 {
			for _, pred := range from {
				v := rank[pred]
				if v > w {
					if states[v].up > w {
						s.compress(v, w)
					}
					v = states[v].least
				}
				if v != 0 || rank[pred] != 0 {
					semi = min(semi, v)
				}
			}
		}
		states[w] = state{up: parent, least: semi, semi: semi}
	}
}

// compress shortens the path above v to its first rank that is at most w.
func (s *solver) compress(v, w int32) {
	states, stack := s.state, s.stack[:0]
	for ; states[v].up > w; v = states[v].up {
		stack = append(stack, v)
	}
	up, least := states[v].up, states[v].least
	for i := len(stack) - 1; i >= 0; i-- {
		x := &states[stack[i]]
		least = min(least, x.least)
		x.up, x.least = up, least
	}
	s.stack = stack
}

// findDominators climbs from each node's search parent to its first dominator
// that is not below the semidominator. The paper climbs one step at a time,
// which is quadratic when many nodes join a long chain. Jump pointers (Myers,
// "An Applicative Random-Access Stack", 1983) make each climb logarithmic.
func (s *solver) findDominators() {
	states, idom := s.state, s.idom
	states[0] = state{}
	for w := 1; w < len(states); w++ {
		d, semi := idom[w], states[w].semi
		for d > semi {
			if jump := states[d].up; jump > semi {
				d = jump
			} else {
				d = idom[d]
			}
		}
		idom[w] = d
		parent := states[d]
		next := states[parent.up]
		if parent.least-next.least == next.least-states[next.up].least {
			d = next.up
		}
		states[w].up, states[w].least = d, parent.least+1
	}
}
