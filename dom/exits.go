package dom

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// searchFromExits ranks every node by a backward search from the roots of the
// post-dominator tree, which it picks as LLVM does.
func (s *solver) searchFromExits(g *graph.Graph) {
	s.rank = dense.Zeroed(s.rank, g.Len())
	s.order, s.idom = dense.Resize(s.order, g.Len()+1), dense.Resize(s.idom, g.Len()+1)
	s.begin()
	for n := range graph.Node(g.Len()) {
		if len(g.Succs(n)) == 0 && g.Has(n) {
			s.search(g, n, true, nil)
		}
	}
	ending := len(s.order)
	if ending > g.Len() {
		return
	}

	// What is left can only run forever. Give each such node a root.
	s.roots = dense.Reserve(s.roots[:0], g.Len()+1-ending)
	s.far.reset(g)
	for n := range g.Nodes() {
		if s.rank[n] == 0 {
			root := s.far.from(g, n)
			s.roots = append(s.roots, root)
			s.search(g, root, true, nil)
		}
	}

	// A root that reaches another is not needed. It can reach only later ones,
	// so searching again from the last finds it before its turn.
	for _, x := range s.order[ending:] {
		s.rank[node(x)] = 0
	}
	s.order, s.idom = s.order[:ending], s.idom[:ending]
	for _, root := range slices.Backward(s.roots) {
		s.search(g, root, true, nil)
	}
}

// farthest finds the last node that a forward search discovers when it takes
// the highest successor first.
type farthest struct {
	// known[n] is the answer for n, plus one, if an earlier search found
	// everything that n reaches below n. Without it a chain of endless loops
	// would be searched once for each.
	known []graph.Node
	rank  []int32 // by node; ranks go on rising from search to search
	count int32
	// budget is how many more edges may be searched. Many searches through one
	// large part are quadratic, and then the start itself has to do as a root.
	budget int

	path []frame
	todo []graph.Node
}

type frame struct {
	n    graph.Node
	low  int32 // the least rank that an edge from its subtree leads to
	base int32 // where its successors start in todo
}

func (f *farthest) reset(g *graph.Graph) {
	f.known, f.rank = dense.Zeroed(f.known, g.Len()), dense.Zeroed(f.rank, g.Len())
	f.path, f.todo = dense.Reserve(f.path, g.Len()), dense.Reserve(f.todo, g.Len())
	f.count, f.budget = 0, 1<<22+2*g.Len()
}

func (f *farthest) from(g *graph.Graph, start graph.Node) (last graph.Node) {
	if f.known[start] != 0 {
		return f.known[start] - 1
	}
	if f.budget < 0 {
		return start
	}
	path, todo, first := f.path[:0], append(f.todo[:0], start), f.count+1
	for len(todo) > 0 || len(path) > 0 {
		top := len(path) - 1
		if top >= 0 && len(todo) == int(path[top].base) {
			done := path[top]
			path = path[:top]
			if done.low >= f.rank[done.n] {
				f.known[done.n] = last + 1
			} else {
				path[top-1].low = min(path[top-1].low, done.low)
			}
			continue
		}
		n := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if f.rank[n] >= first {
			path[top].low = min(path[top].low, f.rank[n])
			continue
		}
		f.count++
		f.rank[n], last = f.count, n
		path = append(path, frame{n, f.count, int32(len(todo))})
		todo = append(todo, g.Succs(n)...)
		slices.Sort(todo[path[top+1].base:])
		f.budget -= len(g.Succs(n))
	}
	f.path, f.todo = path, todo
	return last
}
