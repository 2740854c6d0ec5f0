package dom_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

// A model answers from the definition of dominance.
type model struct {
	g         *graph.Graph
	behind    func(graph.Node) []graph.Node
	dominates []gt.Set
	chains    [][]graph.Node // by node: its dominators, nearest first
}

func newModel(g *graph.Graph, ahead, behind func(graph.Node) []graph.Node, roots ...graph.Node) *model {
	m := &model{g, behind, gt.Dominance(g, ahead, roots...), make([][]graph.Node, g.Len())}
	size := make([]int, g.Len())
	for a, dominated := range m.dominates {
		for _, b := range dominated.Nodes() {
			m.chains[b] = append(m.chains[b], graph.Node(a))
			size[a]++
		}
	}
	for _, chain := range m.chains {
		slices.SortFunc(chain, func(a, b graph.Node) int { return size[a] - size[b] })
	}
	return m
}

func domModel(g *graph.Graph) *model { return newModel(g, g.Succs, g.Preds, g.Entry()) }

func postModel(g *graph.Graph) *model { return newModel(g, g.Preds, g.Succs, llvmRoots(g)...) }

// llvmRoots picks the roots of the post-dominator tree step by step as LLVM does.
func llvmRoots(g *graph.Graph) (roots []graph.Node) {
	for n := range g.Nodes() {
		if len(g.Succs(n)) == 0 {
			roots = append(roots, n)
		}
	}
	marked := gt.Reach(g, g.Preds, graph.None, roots...)
	for start := range g.Nodes() {
		if marked[start] {
			continue
		}
		var last graph.Node
		var visit func(graph.Node)
		visit = func(n graph.Node) {
			marked[n], last = true, n
			for _, to := range slices.Backward(slices.Sorted(slices.Values(g.Succs(n)))) {
				if !marked[to] {
					visit(to)
				}
			}
		}
		visit(start)
		roots = append(roots, last)
		marked = gt.Reach(g, g.Preds, graph.None, roots...)
	}
	for i := 0; i < len(roots); i++ {
		reached := gt.Reach(g, g.Succs, graph.None, roots[i])
		if slices.ContainsFunc(roots, func(other graph.Node) bool { return other != roots[i] && reached[other] }) {
			roots[i], roots = roots[len(roots)-1], roots[:len(roots)-1]
			i--
		}
	}
	return roots
}

func (m *model) idom(n graph.Node) graph.Node {
	if len(m.chains[n]) < 2 {
		return graph.None
	}
	return m.chains[n][1]
}

func (m *model) nearest(n graph.Node, meets func(graph.Node) bool) graph.Node {
	if i := slices.IndexFunc(m.chains[n], meets); i >= 0 {
		return m.chains[n][i]
	}
	return graph.None
}

func (m *model) where(holds func(graph.Node) bool) (nodes []graph.Node) {
	for n := range m.g.Nodes() {
		if len(m.chains[n]) > 0 && holds(n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (m *model) inFrontier(a, n graph.Node) bool {
	return (a == n || !m.dominates[a][n]) && slices.ContainsFunc(m.behind(n), func(p graph.Node) bool { return m.dominates[a][p] })
}

func (m *model) iteratedFrontier(live func(graph.Node) bool, nodes []graph.Node) []graph.Node {
	frontier := func(a graph.Node) []graph.Node {
		return m.where(func(n graph.Node) bool { return m.inFrontier(a, n) && live(n) })
	}
	var first []graph.Node
	for _, n := range nodes {
		first = append(first, frontier(n)...)
	}
	return gt.Reach(m.g, frontier, graph.None, first...).Nodes()
}

// check holds every query of tree to the model.
func (m *model) check(t *testing.T, r *rand.Rand, tree *dom.Tree) {
	childrenOf := func(p graph.Node) []graph.Node {
		return m.where(func(n graph.Node) bool { return m.idom(n) == p })
	}
	gt.Equal(t, tree.Verify(), nil, "Verify")
	gt.SameBag(t, gt.List(tree.Roots()), childrenOf(graph.None), "Roots")
	gt.Equal(t, gt.Maybe(tree.Common()), graph.None, "Common of nothing")
	for _, i := range r.Perm(m.g.Len()) {
		n := graph.Node(i)
		some := []graph.Node{n}
		for range r.IntN(4) {
			some = append(some, graph.Node(r.IntN(m.g.Len())))
		}
		dominatesAll := func(d graph.Node) bool {
			return !slices.ContainsFunc(some, func(x graph.Node) bool { return !m.dominates[d][x] })
		}
		gt.Equal(t, gt.Maybe(tree.Common(some...)), m.nearest(n, dominatesAll), "Common", some)
		gt.Equal(t, tree.Has(n), len(m.chains[n]) > 0, "Has", n)
		gt.Equal(t, tree.Depth(n), len(m.chains[n])-1, "Depth", n)
		gt.Equal(t, gt.Maybe(tree.Idom(n)), m.idom(n), "Idom", n)
		gt.SameBag(t, gt.List(tree.Children(n)), childrenOf(n), "Children", n)
		gt.SameList(t, gt.List(tree.Dominators(n)), m.chains[n], "Dominators", n)
		third := func(d graph.Node) bool { return d%3 == 0 }
		gt.Equal(t, gt.Maybe(tree.Nearest(n, third)), m.nearest(n, third), "Nearest", n)
		for b, want := range m.dominates[n] {
			if tree.Dominates(n, graph.Node(b)) != want {
				t.Fatalf("Dominates(%d, %d) is not %v", n, b, want)
			}
		}
		gt.SameList(t, tree.Frontier(n), m.where(func(x graph.Node) bool { return m.inFrontier(n, x) }), "Frontier", n)
		gt.SameList(t, tree.Dependents(n), m.where(func(x graph.Node) bool { return m.inFrontier(x, n) }), "Dependents", n)
		if r.IntN(m.g.Len()) < 4 {
			always := func(graph.Node) bool { return true }
			mostly := func(x graph.Node) bool { return x%4 != n%4 }
			gt.SameList(t, tree.IteratedFrontier(some...), m.iteratedFrontier(always, some), "IteratedFrontier", some)
			gt.SameList(t, tree.PrunedFrontier(mostly, some...), m.iteratedFrontier(mostly, some), "PrunedFrontier", some)
		}
	}
}

func TestQueriesMatchDefinitions(t *testing.T) {
	check := func(r *rand.Rand, g *graph.Graph) {
		domModel(g).check(t, r, dom.New(g))
		postModel(g).check(t, r, dom.NewPost(g))
	}
	gt.ForAll(t, 1200, 16, check)
	gt.ForAll(t, 25, 130, check)
	for _, shape := range gt.Shapes {
		check(rand.New(rand.NewPCG(1, 1)), gt.Build(shape.Succs(80)))
	}
}

// Graphs without exits are where the choice of roots is subtle.
func TestPostDominatorsOfEndlessLoops(t *testing.T) {
	gt.ForAll(t, 4000, 24, func(r *rand.Rand, g *graph.Graph) {
		for n := range g.Nodes() {
			if len(g.Succs(n)) == 0 {
				g.AddEdge(n, []graph.Node{n, gt.Node(r, g)}[r.IntN(2)])
			}
		}
		m, tree := postModel(g), dom.NewPost(g)
		for n := range g.Nodes() {
			gt.Equal(t, gt.Maybe(tree.Idom(n)), m.idom(n), "Idom", n)
		}
	})
}

func TestTreesFollowTheGraph(t *testing.T) {
	g := new(graph.Graph)
	tree, post := dom.New(g), dom.NewPost(g)
	gt.ForAll(t, 200, 20, func(r *rand.Rand, _ *graph.Graph) {
		if err := g.Reset(gt.RandomSuccs(r, 1+r.IntN(20))); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			domModel(g).check(t, r, tree)
			postModel(g).check(t, r, post)
			g.AddEdge(gt.Node(r, g), gt.Node(r, g))
		}
	})
}

func TestChildrenComeInPreorder(t *testing.T) {
	gt.ForAll(t, 200, 30, func(_ *rand.Rand, g *graph.Graph) {
		tree := dom.New(g)
		for n := range g.Nodes() {
			want := slices.DeleteFunc(slices.Clone(g.Search().Preorder()), func(c graph.Node) bool { return gt.Maybe(tree.Idom(c)) != n })
			gt.SameList(t, gt.List(tree.Children(n)), want, "Children", n)
		}
	})
}

// The fast path sees 64 nodes back. Here a join lies just within that of its
// immediate dominator, or just beyond.
func TestJoinsAtTheEdgeOfTheWindow(t *testing.T) {
	for length := graph.Node(60); length < 70; length++ {
		succs := [][]graph.Node{0: {1}, 1: {2, length}}
		for n := graph.Node(2); n <= length; n++ {
			succs = append(succs, []graph.Node{n + 1})
		}
		g := gt.Build(append(succs, []graph.Node{2 - length%2})) // every other one is irreducible
		domModel(g).check(t, rand.New(rand.NewPCG(1, 1)), dom.New(g))
	}
}
