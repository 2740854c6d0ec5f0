package dom

import (
	"slices"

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
	joins []int32 // ranks, rising
	walk  []step

	// Only the fast path for reducible graphs needs these.
	windows []window // by node
	budget  int      // how many more steps meetPreds may take

	// Only post-dominators with endless loops need these.
	roots []graph.Node
	far   farthest
}

type state struct {
	// An ancestor in the search tree, and the least semidominator on the way up
	// to it. In climbByJumps: an ancestor in the dominator tree, and the depth there.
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
	for top := 1; top > 0; {
		top--
		e := walk[top]
		if rank[e.to] != 0 || within != nil && !within(e.to) {
			continue
		}
		r, next := int32(len(order)), ahead(g, e.to, backward)
		rank[e.to], order, idom = r, append(order, id(e.to)), append(idom, e.from)
		walk = dense.Reserve(walk[:top], top+len(next))[:top+len(next)]
		for _, to := range next {
			walk[top] = step{r, to}
			top += dense.Count(rank[to] == 0)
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
	s.findJoins(g, backward)
	s.findSemidominators(g, backward)
	if !s.climb() {
		s.climbByJumps()
	}
}

// findJoins lists the nodes with several ways in. Each other node's search
// parent is its semidominator and its immediate dominator.
func (s *solver) findJoins(g *graph.Graph, backward bool) {
	order := s.order
	idom, states, joins := s.idom[:len(order)], dense.Resize(s.state, len(order)), dense.Resize(s.joins, len(order))
	count := 0
	for w := 1; w < len(order); w++ {
		states[w] = state{up: idom[w], least: idom[w], semi: idom[w]}
		joins[count] = int32(w)
		count += dense.Count(len(ahead(g, node(order[w]), !backward)) > 1)
	}
	s.state, s.joins = states, joins[:count]
}

// findSemidominators takes the joins from last to first. It halves the paths
// that it climbs, which needs no stack and is as good as compressing them.
func (s *solver) findSemidominators(g *graph.Graph, backward bool) {
	rank, states := s.rank, s.state
	for _, w := range slices.Backward(s.joins) {
		semi := states[w].semi
		for _, pred := range ahead(g, node(s.order[w]), !backward) {
			v := rank[pred]
			if v == 0 {
				continue
			}
			for v > w {
				x := &states[v]
				if x.up > w {
					above := &states[x.up]
					x.up, x.least = above.up, min(x.least, above.least)
				}
				v, semi = x.up, min(semi, x.least)
			}
			semi = min(semi, v)
		}
		states[w].least, states[w].semi = semi, semi
	}
}

// climb goes from each join's search parent up to its first dominator that is
// not below the semidominator. That is quadratic when many nodes join a long
// chain, so it gives up, and returns false, after a linear number of steps.
func (s *solver) climb() bool {
	idom, budget := s.idom, 4*len(s.order)
	for _, w := range s.joins {
		d := idom[w]
		for semi := s.state[w].semi; d > semi; budget-- {
			d = idom[d]
		}
		idom[w] = d
		if budget < 0 {
			return false
		}
	}
	return true
}

// climbByJumps is climb with jump pointers (Myers, "An Applicative Random-Access
// Stack", 1983), which make each climb logarithmic but cost more on real code.
func (s *solver) climbByJumps() {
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
