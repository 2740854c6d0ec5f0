package loops_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// A model answers from the definition of a natural loop. It names each loop by
// its header.
type model struct {
	g      *graph.Graph
	blocks []gt.Set       // by header
	around [][]graph.Node // by node: the loops that hold it, innermost first
	order  []graph.Node   // the reachable nodes, in reverse postorder
}

func newModel(g *graph.Graph) *model {
	m := &model{g, gt.NaturalLoops(g), make([][]graph.Node, g.Len()), slices.Collect(g.Search().ReversePostorder())}
	for _, header := range slices.Backward(m.order) {
		for _, n := range m.blocks[header].Nodes() {
			m.around[n] = append(m.around[n], header)
		}
	}
	return m
}

// nth returns list[i], or graph.None.
func nth(list []graph.Node, i int) graph.Node {
	if i >= len(list) {
		return graph.None
	}
	return list[i]
}

// only returns the one element of list, or graph.None.
func only(list []graph.Node) graph.Node {
	if len(list) != 1 {
		return graph.None
	}
	return list[0]
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(x T) bool { return !keep(x) })
}

func unique(list []graph.Node) (first []graph.Node) {
	for _, n := range list {
		if !slices.Contains(first, n) {
			first = append(first, n)
		}
	}
	return first
}

func ends(edges []graph.Edge) (sources, targets []graph.Node) {
	for _, e := range edges {
		sources, targets = append(sources, e.From), append(targets, e.To)
	}
	return sources, targets
}

func headerOf(l loops.Loop, ok bool) graph.Node {
	if !ok {
		return graph.None
	}
	return l.Header()
}

func headers(list []loops.Loop) (nodes []graph.Node) {
	for _, l := range list {
		nodes = append(nodes, l.Header())
	}
	return nodes
}

func (m *model) children(parent graph.Node) []graph.Node {
	return filter(m.order, func(n graph.Node) bool { return m.blocks[n] != nil && nth(m.around[n], 1) == parent })
}

// walk lists the nests of tops, with the given children for each loop.
func walk(tops []graph.Node, order loops.Order, children map[graph.Node][]graph.Node) (list []graph.Node) {
	if order == loops.ReverseSiblings {
		tops = slices.Clone(tops)
		slices.Reverse(tops)
	}
	for _, top := range tops {
		if inner := walk(children[top], order, children); order == loops.InnerFirst {
			list = append(append(list, inner...), top)
		} else {
			list = append(append(list, top), inner...)
		}
	}
	return list
}

// check holds every query of f to the model. A forest that has been edited may
// list siblings and own blocks in any order, but must keep to it.
func (m *model) check(t *testing.T, r *rand.Rand, f *loops.Forest, edited bool) {
	same := gt.SameList[graph.Node]
	if edited {
		same = gt.SameBag[graph.Node]
	}
	if err := f.Verify(); err != nil {
		t.Fatal(err)
	}
	all, tops := gt.List(f.All()), headers(gt.List(f.TopLevel()))
	gt.SameBag(t, headers(all), filter(m.order, func(n graph.Node) bool { return m.blocks[n] != nil }), "All")
	gt.Equal(t, f.Len(), len(all), "Len")
	same(t, tops, m.children(graph.None), "TopLevel")
	children, own := map[graph.Node][]graph.Node{}, map[graph.Node][]graph.Node{}
	for _, l := range all {
		h := l.Header()
		children[h], own[h] = headers(gt.List(l.Children())), gt.List(l.OwnBlocks())
		same(t, children[h], m.children(h), "Children", l)
		same(t, own[h], filter(m.order, func(n graph.Node) bool { return nth(m.around[n], 0) == h }), "OwnBlocks", l)
		gt.Equal(t, own[h][0], h, "first own block", l)
		gt.Equal(t, l.NumOwnBlocks(), len(own[h]), "NumOwnBlocks", l)
		gt.Equal(t, l.IsInnermost(), len(children[h]) == 0, "IsInnermost", l)
	}
	gt.SameList(t, headers(all), walk(tops, loops.Preorder, children), "All")
	for _, order := range []loops.Order{loops.Preorder, loops.ReverseSiblings, loops.InnerFirst} {
		gt.SameList(t, headers(gt.List(f.Walk(order))), walk(tops, order, children), "Walk", order)
		for _, l := range all {
			gt.SameList(t, headers(gt.List(l.Walk(order))), walk([]graph.Node{l.Header()}, order, children), "Walk", order, l)
		}
	}
	for n := range graph.Node(m.g.Len()) {
		gt.Equal(t, headerOf(f.LoopOf(n)), nth(m.around[n], 0), "LoopOf", n)
		gt.Equal(t, f.Depth(n), len(m.around[n]), "Depth", n)
		gt.Equal(t, f.IsHeader(n), m.blocks[n] != nil, "IsHeader", n)
		other := gt.Node(r, m.g)
		a, _ := f.LoopOf(n)
		b, _ := f.LoopOf(other)
		both := filter(m.around[n], func(h graph.Node) bool { return m.blocks[h][other] })
		gt.Equal(t, headerOf(f.Common(a, b)), nth(both, 0), "Common", a, b)
	}
	for _, l := range all {
		var blocks []graph.Node
		for _, h := range walk([]graph.Node{l.Header()}, loops.Preorder, children) {
			blocks = append(blocks, own[h]...)
		}
		gt.Equal(t, l.Verify(), nil, "Verify", l)
		m.checkNesting(t, l, all, blocks)
		m.checkEdges(t, l, blocks)
	}
	m.checkOrders(t, f)
}

func (m *model) checkNesting(t *testing.T, l loops.Loop, all []loops.Loop, blocks []graph.Node) {
	around, in := m.around[l.Header()], m.blocks[l.Header()]
	gt.Equal(t, headerOf(l.Parent()), nth(around, 1), "Parent", l)
	gt.Equal(t, l.Outermost().Header(), around[len(around)-1], "Outermost", l)
	gt.Equal(t, l.IsOutermost(), len(around) == 1, "IsOutermost", l)
	gt.Equal(t, l.Depth(), len(around), "Depth", l)
	gt.SameList(t, gt.List(l.Blocks()), blocks, "Blocks", l)
	gt.SameBag(t, blocks, in.Nodes(), "Blocks", l)
	gt.Equal(t, l.NumBlocks(), len(blocks), "NumBlocks", l)
	for _, other := range all {
		if l.ContainsLoop(other) != in[other.Header()] {
			t.Fatalf("%v: ContainsLoop(%v) is wrong", l, other)
		}
	}
	for n := range graph.Node(m.g.Len()) {
		leaves := slices.ContainsFunc(m.g.Succs(n), func(to graph.Node) bool { return !in[to] })
		got := [...]bool{l.Contains(n), l.IsExiting(n), l.IsLatch(n)}
		if want := [...]bool{in[n], in[n] && leaves, in[n] && slices.Contains(m.g.Succs(n), l.Header())}; got != want {
			t.Fatalf("%v: Contains, IsExiting and IsLatch of %d: got %v, want %v", l, n, got, want)
		}
	}
}

func (m *model) checkEdges(t *testing.T, l loops.Loop, blocks []graph.Node) {
	g, header, in := m.g, l.Header(), m.blocks[l.Header()]
	outside := func(n graph.Node) bool { return !in[n] }
	var edges []graph.Edge
	for _, n := range blocks {
		edges = slices.AppendSeq(edges, g.OutEdges(n))
	}

	back, gotBack := filter(edges, func(e graph.Edge) bool { return e.To == header }), gt.List(l.BackEdges())
	for _, list := range [][]graph.Edge{back, gotBack} {
		slices.SortFunc(list, func(a, b graph.Edge) int { return cmp.Or(int(a.From-b.From), a.Index-b.Index) })
	}
	latches, _ := ends(back)
	gt.SameList(t, gotBack, back, "BackEdges", l)
	gt.Equal(t, l.NumBackEdges(), len(back), "NumBackEdges", l)
	gt.SameBag(t, gt.List(l.Latches()), unique(latches), "Latches", l)
	gt.Equal(t, gt.Maybe(l.Latch()), only(latches), "Latch", l)
	for _, n := range append(unique(latches), header, g.Entry()) {
		var want []graph.Node
		if slices.Contains(latches, n) {
			want = append(filter(gt.Reach(g, g.Preds, header, n).Nodes(), func(n graph.Node) bool { return in[n] }), header)
			gt.Equal(t, l.Body(n)[0], header, "start of Body", l, n)
		}
		gt.SameBag(t, l.Body(n), want, "Body", l, n)
	}

	leaving := filter(edges, func(e graph.Edge) bool { return !in[e.To] })
	exiting, exits := ends(leaving)
	_, latchExits := ends(filter(leaving, func(e graph.Edge) bool { return e.From == only(latches) }))
	_, otherExits := ends(filter(leaving, func(e graph.Edge) bool { return !slices.Contains(latches, e.From) }))
	shared := filter(unique(exits), func(n graph.Node) bool { return n == g.Entry() || slices.ContainsFunc(g.Preds(n), outside) })
	gt.SameList(t, gt.List(l.ExitEdges()), leaving, "ExitEdges", l)
	gt.SameList(t, gt.List(l.ExitingBlocks()), unique(exiting), "ExitingBlocks", l)
	gt.SameList(t, gt.List(l.Exits()), unique(exits), "Exits", l)
	gt.SameList(t, gt.List(l.NonLatchExits()), unique(otherExits), "NonLatchExits", l)
	gt.SameList(t, gt.List(l.SharedExits()), shared, "SharedExits", l)
	gt.Equal(t, gt.Maybe(l.ExitingBlock()), only(unique(exiting)), "ExitingBlock", l)
	gt.Equal(t, gt.Maybe(l.Exit()), only(exits), "Exit", l)
	gt.Equal(t, gt.Maybe(l.UniqueExit()), only(unique(exits)), "UniqueExit", l)
	gt.Equal(t, gt.Maybe(l.LatchExit()), only(unique(latchExits)), "LatchExit", l)
	gt.Equal(t, l.HasNoExits(), len(exits) == 0, "HasNoExits", l)
	gt.Equal(t, l.HasDedicatedExits(), len(shared) == 0, "HasDedicatedExits", l)

	pred := only(unique(filter(g.Preds(header), outside)))
	if header == g.Entry() {
		pred = graph.None
	}
	preheader := pred
	if pred != graph.None && (len(g.Succs(pred)) > 1 || g.Marks(pred)&graph.NoHoist != 0) {
		preheader = graph.None
	}
	gt.Equal(t, gt.Maybe(l.Predecessor()), pred, "Predecessor", l)
	gt.Equal(t, gt.Maybe(l.Preheader()), preheader, "Preheader", l)
	gt.Equal(t, l.IsSimplified(), preheader != graph.None && len(back) == 1 && len(shared) == 0, "IsSimplified", l)
}

// checkBothWays checks f as it walks blocks, and again as it reads its index.
func checkBothWays(t *testing.T, r *rand.Rand, g *graph.Graph, f *loops.Forest, edited bool) {
	m := newModel(g)
	m.check(t, r, f, edited)
	f.ForceIndex()
	m.check(t, r, f, edited)
}

func TestQueriesMatchDefinitions(t *testing.T) {
	check := func(r *rand.Rand, g *graph.Graph) {
		if g.Len() > 0 {
			g.SetMarks(gt.Node(r, g), graph.NoHoist)
		}
		checkBothWays(t, r, g, loops.New(g), false)
	}
	gt.ForAll(t, 2000, 16, check)
	gt.ForAll(t, 50, 130, check)
	for _, shape := range gt.Shapes {
		check(rand.New(rand.NewPCG(1, 1)), gt.Build(shape.Succs(70)))
	}
}

func TestBackEdgesLeadToDominators(t *testing.T) {
	gt.ForAll(t, 500, 16, func(_ *rand.Rand, g *graph.Graph) {
		f, blocks := loops.New(g), gt.NaturalLoops(g)
		for _, e := range gt.Edges(g) {
			gt.Equal(t, f.IsBackEdge(e.From, e.To), slices.Contains(blocks[e.To].Nodes(), e.From), e)
		}
	})
}

func TestForestFollowsTheGraph(t *testing.T) {
	g := new(graph.Graph)
	f := loops.New(g)
	gt.ForAll(t, 200, 20, func(r *rand.Rand, _ *graph.Graph) {
		if err := g.Reset(gt.RandomSuccs(r, 1+r.IntN(20))); err != nil {
			t.Fatal(err)
		}
		checkBothWays(t, r, g, f, false)
		old := slices.Collect(f.All())
		g.AddEdge(gt.Node(r, g), gt.Node(r, g))
		gt.Equal(t, slices.ContainsFunc(old, loops.Loop.Valid), false, "a handle outlives a change")
		checkBothWays(t, r, g, f, false)
		gt.Equal(t, slices.ContainsFunc(old, loops.Loop.Valid), false, "a handle comes back")
	})
}

// The fast path has a bit for each of 64 loops.
func TestAsManyLoopsAsBits(t *testing.T) {
	for count := 64; count <= 65; count++ {
		for _, shape := range []string{"nest", "siblings"} {
			g := gt.ShapeNamed(shape, 2*count)
			f := loops.New(g)
			gt.Equal(t, f.Len(), count, shape)
			newModel(g).check(t, rand.New(rand.NewPCG(1, 1)), f, false)
		}
	}
}

func TestVerifyOneLoop(t *testing.T) {
	g := gt.Parse("0>1 1>2 2>2,3 3>1,4 4>4")
	f := loops.New(g)
	f.Edit(func(loops.Editor) { g.RemoveEdge(graph.Edge{From: 2, To: 2}) })
	outer, _ := f.LoopOf(1)
	other, _ := f.LoopOf(4)
	gt.Equal(t, fmt.Sprint(outer.Verify()), "loops: loop at 2: has no back edge", "around the mistake")
	gt.Equal(t, other.Verify(), nil, "beside the mistake")
}
