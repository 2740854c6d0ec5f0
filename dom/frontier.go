package dom

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// frontiers holds all dominance frontiers in linear space. It lists the target
// of each edge once, in the tree's preorder of the sources. The key of an edge
// is the greatest depth at which it adds nothing to a frontier, because there
// the target is strictly dominated or an earlier edge has named it.
type frontiers struct {
	first   []int32 // by preorder number: where its edges start
	targets []graph.Node
	keys    dense.RangeMin
}

func (t *Tree) dropFrontiers() {
	if t.frontiers.Load() != nil {
		t.frontiers.Store(nil)
	}
}

func (t *Tree) indexFrontiers() *frontiers {
	if f := t.frontiers.Load(); f != nil {
		return f
	}
	t.tree.Span(tree.Root) // number the tree now, for the many queries below
	f := &frontiers{first: []int32{0}}
	var keys []int32
	lastSource := make([]int32, t.g.Len())
	for x := t.tree.First(tree.Root); x != tree.Root; x = t.tree.After(x, tree.Root) {
		f.first = append(f.first, int32(len(keys)))
		for _, to := range ahead(t.g, node(x), t.post) {
			if t.has(to) && t.tree.Parent(id(to)) != x {
				key := max(t.tree.Depth(id(to))-1, t.tree.Depth(t.tree.Common(lastSource[to], x)))
				f.targets, keys = append(f.targets, to), append(keys, int32(key))
				lastSource[to] = x
			}
		}
	}
	f.first = append(f.first, int32(len(keys)))
	f.keys = dense.NewRangeMin(keys)
	t.frontiers.Store(f)
	return f
}

// Frontier returns the dominance frontier of n in rising order: the nodes that
// n does not strictly dominate, though it dominates one of their predecessors.
//
// In a post-dominator tree these are the branches on which n is control
// dependent. The first call indexes the graph; after that, time is
// near-linear in the answer.
func (t *Tree) Frontier(n graph.Node) []graph.Node {
	if !t.Has(n) {
		return nil
	}
	f := t.indexFrontiers()
	start, end := t.tree.Span(id(n))
	start, end = f.first[start], f.first[end]
	depth := int32(t.tree.Depth(id(n)))
	var frontier []graph.Node
	for i := f.keys.Next(start, end, depth); i < end; i = f.keys.Next(i+1, end, depth) {
		frontier = append(frontier, f.targets[i])
	}
	slices.Sort(frontier)
	return frontier
}

// Dependents returns, in rising order, the nodes whose Frontier holds n. In a
// post-dominator tree these are control dependent on n: its branch decides
// whether they run.
func (t *Tree) Dependents(n graph.Node) []graph.Node {
	if !t.Has(n) {
		return nil
	}
	var dependents []graph.Node
	var seen dense.Set[int32]
	stop := t.tree.Parent(id(n))
	for _, from := range ahead(t.g, n, !t.post) {
		if !t.has(from) {
			continue
		}
		for x := id(from); x != stop && seen.Add(x); x = t.tree.Parent(x) {
			dependents = append(dependents, node(x))
		}
	}
	slices.Sort(dependents)
	return dependents
}

// IteratedFrontier returns, in rising order, the least set that holds the
// Frontier of each of nodes and of each of its own members: where a variable
// assigned in nodes needs a phi. Time is near-linear in the subtrees searched.
func (t *Tree) IteratedFrontier(nodes ...graph.Node) []graph.Node {
	return t.PrunedFrontier(nil, nodes...)
}

// PrunedFrontier is IteratedFrontier for pruned SSA form, like LLVM's IDFCalculator
// with live-in blocks. It leaves out the nodes on entry to which the variable is
// dead, and what only they would bring in. It asks liveIn at most once about a
// node; if liveIn is nil, the variable is live everywhere.
func (t *Tree) PrunedFrontier(liveIn func(graph.Node) bool, nodes ...graph.Node) []graph.Node {
	// Sreedhar and Gao, "A Linear Time Algorithm for Placing φ-Nodes", 1995.
	// Taking the deepest node first lets each subtree be walked only once.
	var queue deepestFirst
	for _, n := range nodes {
		if t.Has(n) {
			queue.push(ranked{t.Depth(n), id(n)})
		}
	}
	var frontier []graph.Node
	var asked, walked dense.Set[int32]
	var stack []int32
	for len(queue) > 0 {
		top := queue.pop()
		for stack = append(stack, top.id); len(stack) > 0; {
			x := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if !walked.Add(x) {
				continue
			}
			for _, to := range ahead(t.g, node(x), t.post) {
				depth := t.Depth(to)
				if depth < 0 || depth > top.depth || !asked.Add(id(to)) {
					continue
				}
				if liveIn == nil || liveIn(to) {
					frontier = append(frontier, to)
					queue.push(ranked{depth, id(to)})
				}
			}
			for child := t.tree.First(x); child != tree.Root; child = t.tree.Next(child) {
				stack = append(stack, child)
			}
		}
	}
	slices.Sort(frontier)
	return frontier
}

type ranked struct {
	depth int
	id    int32
}

// deepestFirst is a binary heap.
type deepestFirst []ranked

func (h *deepestFirst) push(r ranked) {
	s := append(*h, r)
	for i := len(s) - 1; i > 0 && s[(i-1)/2].depth < s[i].depth; i = (i - 1) / 2 {
		s[i], s[(i-1)/2] = s[(i-1)/2], s[i]
	}
	*h = s
}

func (h *deepestFirst) pop() ranked {
	s := *h
	top := s[0]
	s[0], s = s[len(s)-1], s[:len(s)-1]
	for i, child := 0, 1; child < len(s); i, child = child, 2*child+1 {
		if child+1 < len(s) && s[child+1].depth > s[child].depth {
			child++
		}
		if s[child].depth <= s[i].depth {
			break
		}
		s[i], s[child] = s[child], s[i]
	}
	*h = s
	return top
}
