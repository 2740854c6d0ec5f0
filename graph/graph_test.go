package graph_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

// A model is a graph as plain lists.
type model struct {
	succs   [][]graph.Node
	removed map[graph.Node]bool
	entry   graph.Node
}

func (m *model) check(t *testing.T, g *graph.Graph) {
	var nodes []graph.Node
	in := make([][]graph.Edge, len(m.succs))
	for i, list := range m.succs {
		n := graph.Node(i)
		var out []graph.Edge
		for index, to := range list {
			out = append(out, graph.Edge{From: n, To: to, Index: index})
			in[to] = append(in[to], out[index])
		}
		if !m.removed[n] {
			nodes = append(nodes, n)
		}
		gt.Equal(t, g.Has(n), !m.removed[n], "Has", n)
		gt.SameList(t, g.Succs(n), list, "Succs", n)
		gt.SameList(t, gt.List(g.OutEdges(n)), out, "OutEdges", n)
	}
	for n, want := range in {
		got := gt.List(g.InEdges(graph.Node(n)))
		gt.Equal(t, slices.EqualFunc(got, g.Preds(graph.Node(n)), func(e graph.Edge, from graph.Node) bool { return e.From == from }), true, "Preds", n)
		slices.SortFunc(got, func(a, b graph.Edge) int { return cmp.Or(int(a.From-b.From), a.Index-b.Index) })
		gt.SameList(t, got, want, "InEdges", n)
	}
	gt.SameList(t, gt.List(g.Nodes()), nodes, "Nodes")
	gt.Equal(t, g.Len(), len(m.succs), "Len")
	gt.Equal(t, g.Entry(), m.entry, "Entry")
	gt.Equal(t, g.Has(graph.None) || g.Has(graph.Node(g.Len())), false, "Has, out of range")
}

// edit makes one random edit of both m and g.
func (m *model) edit(r *rand.Rand, g *graph.Graph) {
	n, other := gt.Node(r, g), gt.Node(r, g)
	e, hasEdge := gt.Edge(r, g)
	switch kind := r.IntN(9); {
	case kind == 0:
		m.succs = append(m.succs, nil)
		g.AddNode()
	case kind == 1 && n != m.entry:
		m.succs[n], m.removed[n] = nil, true
		for from, list := range m.succs {
			m.succs[from] = slices.DeleteFunc(list, func(to graph.Node) bool { return to == n })
		}
		g.RemoveNode(n)
	case kind == 2:
		m.entry = n
		g.SetEntry(n)
	case kind == 3 && hasEdge:
		m.succs[e.From] = slices.Delete(m.succs[e.From], e.Index, e.Index+1)
		g.RemoveEdge(e)
	case kind <= 5 && hasEdge:
		m.succs[e.From][e.Index] = n
		g.Redirect(e, n)
	default:
		m.succs[n] = append(m.succs[n], other)
		g.AddEdge(n, other)
	}
}

func TestEditsMatchPlainLists(t *testing.T) {
	r, g := rand.New(rand.NewPCG(1, 1)), new(graph.Graph)
	(&model{entry: graph.None}).check(t, g)
	for range 500 {
		m := &model{gt.RandomSuccs(r, 1+r.IntN(12)), map[graph.Node]bool{}, 0}
		if err := g.Reset(m.succs); err != nil {
			t.Fatal(err)
		}
		for n := range g.Nodes() {
			gt.Equal(t, slices.IsSorted(g.Preds(n)), true, "Preds rise", n)
			gt.Equal(t, g.Marks(n), 0, "Marks after Reset", n)
			g.SetMarks(n, graph.NoSplit)
		}
		for range 25 {
			m.check(t, g)
			before := g.Version()
			m.edit(r, g)
			gt.Equal(t, g.Version() > before, true, "Version grows")
		}
	}
}

func TestSearchMatchesRecursion(t *testing.T) {
	gt.ForAll(t, 1000, 24, func(_ *rand.Rand, g *graph.Graph) {
		var pre, post []graph.Node
		var back []graph.Edge
		above := make([][]graph.Node, g.Len()) // by node: the path to it, itself included
		var visit func(path []graph.Node)
		visit = func(path []graph.Node) {
			n := path[len(path)-1]
			pre, above[n] = append(pre, n), path
			for e := range g.OutEdges(n) {
				if slices.Contains(path, e.To) {
					back = append(back, e)
				} else if above[e.To] == nil {
					visit(append(slices.Clip(path), e.To))
				}
			}
			post = append(post, n)
		}
		if g.Len() > 0 {
			visit([]graph.Node{g.Entry()})
		}
		s := g.Search()
		gt.SameList(t, s.Preorder(), pre, "Preorder")
		gt.SameList(t, s.Postorder(), post, "Postorder")
		slices.Reverse(post)
		gt.SameList(t, gt.List(s.ReversePostorder()), post, "ReversePostorder")
		gt.SameList(t, s.BackEdges(), back, "BackEdges")
		for n := range graph.Node(g.Len()) {
			parent := graph.None
			if path := above[n]; len(path) > 1 {
				parent = path[len(path)-2]
			}
			gt.Equal(t, gt.Maybe(s.Parent(n)), parent, "Parent", n)
			gt.Equal(t, s.Index(n), slices.Index(pre, n), "Index", n)
			for a := range graph.Node(g.Len()) {
				gt.Equal(t, s.IsAncestor(a, n), slices.Contains(above[n], a), "IsAncestor", a, n)
			}
		}
	})
}

func TestBuildingFromBlocks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		// The blocks are the nodes of another graph.
		source := gt.Build(gt.RandomSuccs(r, 1+r.IntN(20)))
		check := func(g *graph.Graph, m *graph.Mapping[graph.Node], kept gt.Set) {
			gt.Equal(t, g.Len(), len(kept.Nodes()), "Len")
			gt.Equal(t, m.Value(g.Entry()), 0, "the entry's block")
			for block := range source.Nodes() {
				n, ok := m.Node(block)
				gt.Equal(t, gt.Maybe(n, ok) != graph.None, kept[block], "Node", block)
				if ok {
					var succs []graph.Node
					for _, to := range g.Succs(n) {
						succs = append(succs, m.Value(to))
					}
					gt.SameList(t, succs, source.Succs(block), "successors of block", block)
				}
			}
		}
		g, m := graph.Explore(0, source.Succs)
		check(g, m, gt.Reach(source, source.Succs, graph.None, 0))

		blocks := slices.Collect(source.Nodes())
		slices.Reverse(blocks[1:])
		g, m, err := graph.FromBlocks(blocks, source.Succs)
		if err != nil {
			t.Fatal(err)
		}
		check(g, m, slices.Repeat(gt.Set{true}, len(blocks)))
	}
}

func TestMapping(t *testing.T) {
	var m graph.Mapping[string]
	m.Set(0, "")
	m.Set(2, "old")
	m.Set(2, "new")
	m.Set(1, "gap")
	gt.SameList(t, []string{m.Value(graph.None), m.Value(1), m.Value(2), m.Value(3)}, []string{"", "gap", "new", ""}, "Value")
	gt.SameList(t, []graph.Node{gt.Maybe(m.Node("")), gt.Maybe(m.Node("old")), gt.Maybe(m.Node("new"))}, []graph.Node{0, graph.None, 2}, "Node")
}

func TestBadListsAreErrors(t *testing.T) {
	says := func(err error, want string) {
		t.Helper()
		if err == nil || err.Error() != want {
			t.Errorf("got error %v, want %s", err, want)
		}
	}
	g := gt.Parse("0>1 1>0")
	says(g.Reset([][]graph.Node{{1}, {2}}), "graph: node 1 has successor 2, but the nodes are 0 to 1")
	(&model{entry: graph.None}).check(t, g)
	g.AddEdge(g.AddNode(), 0)
	(&model{succs: [][]graph.Node{{0}}}).check(t, g)

	_, err := graph.FromSuccs([][]graph.Node{{graph.None}})
	says(err, "graph: node 0 has successor -1, but the nodes are 0 to 0")
	_, _, err = graph.FromBlocks([]string{"a", "b", "a"}, func(string) []string { return nil })
	says(err, "graph: blocks 0 and 2 are the same block")
	_, _, err = graph.FromBlocks([]string{"a"}, func(string) []string { return []string{"a", "b"} })
	says(err, "graph: successor 1 of block 0 is not among the blocks")
}

func TestBadEditsPanicAndChangeNothing(t *testing.T) {
	g := gt.Parse("0>1 1>0 2")
	g.RemoveNode(2)
	version := g.Version()
	gt.Panics(t, "no node 2", func() { g.AddEdge(0, 2) })
	gt.Panics(t, "no node 2", func() { g.Redirect(graph.Edge{From: 0, To: 1}, 2) })
	gt.Panics(t, "no node 3", func() { g.SetEntry(3) })
	gt.Panics(t, "no node -1", func() { g.SetMarks(graph.None, graph.NoHoist) })
	gt.Panics(t, "no edge 0->0 at index 0", func() { g.RemoveEdge(graph.Edge{}) })
	gt.Panics(t, "no edge 0->1 at index 1", func() { g.RemoveEdge(graph.Edge{From: 0, To: 1, Index: 1}) })
	gt.Panics(t, "entry cannot be removed", func() { g.RemoveNode(0) })
	g.SetMarks(1, 0xff)
	gt.Equal(t, g.Version(), version, "Version")
	gt.Equal(t, gt.Format(g), "0>1 1>0")
}
