package canon_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// Phis are tested with the IR of examples/tinyir, and instructions with LLVM's.

// mirror is an IR that only follows edges, so that walks can be compared.
type mirror struct {
	succs  map[graph.Node][]graph.Node
	added  map[graph.Node]bool
	choice map[graph.Node]int // by route
}

func newMirror(g *graph.Graph) *mirror {
	m := &mirror{map[graph.Node][]graph.Node{}, map[graph.Node]bool{}, map[graph.Node]int{}}
	for n := range g.Nodes() {
		m.succs[n] = slices.Clone(g.Succs(n))
	}
	return m
}

func (m *mirror) AddBlock(b canon.Block) {
	m.succs[b.Node], m.added[b.Node] = []graph.Node{b.Target}, true
}
func (m *mirror) Redirect(e graph.Edge, to graph.Node) { m.succs[e.From][e.Index] = to }
func (m *mirror) CutOff(n graph.Node)                  { m.succs[n] = nil }

func (m *mirror) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	m.succs[n], m.added[n] = slices.Clone(targets), true
	for i, route := range routes {
		m.choice[route] = choice[i]
	}
}

// through follows new blocks from n to an old one.
func (m *mirror) through(n graph.Node) graph.Node {
	for way := 0; m.added[n]; {
		next := m.succs[n][way%len(m.succs[n])]
		if choice, isRoute := m.choice[n]; isRoute {
			way = choice
		}
		n = next
	}
	return n
}

// transform runs do, and checks all that every transform promises.
func transform(t *testing.T, a *gyre.Analysis, do func(*canon.Transformer) canon.Result) canon.Result {
	g := a.Graph()
	old, m, reached := newMirror(g), newMirror(g), graphtest.Reach(g, g.Succs, graph.None, g.Entry())
	entry, size := g.Entry(), g.Len()
	marks := make(map[graph.Node]graph.Mark)
	for n := range g.Nodes() {
		marks[n] = g.Marks(n)
	}
	type shape struct {
		loop loops.Loop
		own  int
	}
	before := make(map[shape]bool)
	for l := range a.Loops().All() {
		before[shape{l, l.NumOwnBlocks()}] = true
	}

	tr := canon.New(a, m)
	heard, changed := 0, make(map[loops.Loop]int)
	tr.OnBlockAdded = func(graph.Node) { heard++ }
	tr.OnLoopChanged = func(l loops.Loop) { changed[l]++ }
	result := do(tr)

	graphtest.Equal(t, heard, g.Len()-size, "blocks heard of")
	graphtest.Equal(t, m.through(g.Entry()), entry, "entry")
	if err := a.Loops().Verify(); err != nil {
		t.Fatal(err)
	}
	for l := range a.Loops().All() {
		if changed[l] > 1 || changed[l] == 0 && !before[shape{l, l.NumOwnBlocks()}] {
			t.Fatalf("heard of %v %d times", l, changed[l])
		}
	}
	fresh := dom.New(g)
	for n := range g.Nodes() {
		graphtest.Equal(t, graphtest.Maybe(a.Dom().Idom(n)), graphtest.Maybe(fresh.Idom(n)), "idom of", n)
		graphtest.SameList(t, m.succs[n], g.Succs(n), "the IR's successors of", n)
		if int(n) >= size || !reached[n] {
			continue
		}
		for i, to := range old.succs[n] {
			graphtest.Equal(t, m.through(g.Succs(n)[i]), to, "where edge", i, "of", n, "leads")
			if marks[n]&graph.NoRedirect != 0 || marks[to]&graph.NoSplit != 0 {
				graphtest.Equal(t, g.Succs(n)[i], to, "marked edge", i, "of", n)
			}
		}
	}
	return result
}

func mark(r *rand.Rand, g *graph.Graph) {
	for n := range g.Nodes() {
		if r.IntN(6) == 0 {
			g.SetMarks(n, []graph.Mark{graph.NoHoist, graph.NoRedirect, graph.NoSplit, graph.LandingPad}[r.IntN(4)])
		}
	}
}

func TestSimplify(t *testing.T) {
	graphtest.ForAll(t, 1500, 30, func(_ *rand.Rand, g *graph.Graph) {
		a := gyre.New(g)
		size, handles, fixable := g.Len(), slices.Collect(a.Loops().All()), len(canon.Problems(a)) > 0
		result := transform(t, a, (*canon.Transformer).Simplify)
		graphtest.Equal(t, result.BlocksAdded, g.Len()-size, "BlocksAdded")
		graphtest.Equal(t, result.BlocksAdded > 0 && !fixable || fixable && !result.Changed(), false, "acts against Problems")
		graphtest.Equal(t, len(result.Left), 0, "problems left")
		graphtest.Equal(t, a.Loops().Len(), len(handles), "loops")
		for _, l := range handles {
			graphtest.Equal(t, l.IsSimplified(), true, l, "is simplified")
		}
		graphtest.Equal(t, canon.New(a, nil).Simplify().Changed(), false, "a second run changes")
	})
}

func TestSimplifyHeedsMarks(t *testing.T) {
	stuck := 0
	graphtest.ForAll(t, 3000, 20, func(r *rand.Rand, g *graph.Graph) {
		mark(r, g)
		a := gyre.New(g)
		allFixable := !slices.ContainsFunc(canon.Problems(a), func(p canon.Problem) bool { return !p.Fixable() })
		// As in LLVM, fixing one loop can make another share an exit that is fixed.
		for l := range a.Loops().All() {
			for e := range l.ExitEdges() {
				allFixable = allFixable && g.Marks(e.From)&graph.NoRedirect == 0 && g.Marks(e.To)&(graph.NoSplit|graph.LandingPad) == 0
			}
		}
		result := transform(t, a, (*canon.Transformer).Simplify)
		graphtest.SameList(t, result.Left, canon.Problems(a), "Left")
		if slices.ContainsFunc(result.Left, canon.Problem.Fixable) || allFixable && len(result.Left) > 0 {
			t.Fatalf("left %v, though all seemed fixable: %v", result.Left, allFixable)
		}
		stuck += len(result.Left)
	})
	if stuck < 100 {
		t.Errorf("only %d problems were left", stuck)
	}
}

func TestSingleLoop(t *testing.T) {
	graphtest.ForAll(t, 1000, 25, func(r *rand.Rand, g *graph.Graph) {
		a := gyre.New(g)
		for l := range a.Loops().All() {
			switch r.IntN(3) {
			case 0:
				transform(t, a, func(tr *canon.Transformer) canon.Result {
					n, err := tr.Preheader(l)
					graphtest.Equal(t, err, nil, "error")
					graphtest.Equal(t, n, graphtest.Maybe(l.Preheader()), "preheader of", l)
					return canon.Result{}
				})
			case 1:
				transform(t, a, func(tr *canon.Transformer) canon.Result { return tr.DedicateExits(l) })
				graphtest.Equal(t, l.HasDedicatedExits(), true, l, "has dedicated exits")
			case 2:
				transform(t, a, func(tr *canon.Transformer) canon.Result { return tr.SimplifyNest(l) })
				for inner := range l.Walk(loops.Preorder) {
					graphtest.Equal(t, inner.IsSimplified(), true, inner, "is simplified")
				}
			}
		}
	})
}

func TestPreheaderNamesItsObstacle(t *testing.T) {
	g := graphtest.Parse("0>1,2 1>1,2")
	g.SetMarks(0, graph.NoRedirect)
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	_, err := canon.New(a, nil).Preheader(l)
	var p canon.Problem
	graphtest.Equal(t, errors.As(err, &p), true, "is a Problem")
	graphtest.Equal(t, p.Error(), "no-preheader at node 1: the edges out of node 0 cannot be redirected")
}

func TestMakeReducible(t *testing.T) {
	fixed, stuck := 0, 0
	graphtest.ForAll(t, 3000, 25, func(r *rand.Rand, g *graph.Graph) {
		marked := r.IntN(2) == 0
		if marked {
			mark(r, g)
		}
		a := gyre.New(g)
		was, edges := a.Cycles().IsReducible(), len(graphtest.Edges(g))
		result := transform(t, a, (*canon.Transformer).MakeReducible)
		graphtest.Equal(t, a.Cycles().IsReducible(), len(result.Left) == 0, "reducible")
		graphtest.Equal(t, result.Changed() || len(result.Left) > 0, !was, "anything to do")
		graphtest.Equal(t, marked || len(result.Left) == 0, true, "all fixed")
		graphtest.Equal(t, result.BlocksAdded <= 2*edges, true, "linear growth")
		fixed, stuck = fixed+result.Dispatches, stuck+len(result.Left)
	})
	if fixed < 100 || stuck < 20 {
		t.Errorf("only %d regions were fixed and %d left", fixed, stuck)
	}
}

func TestShapes(t *testing.T) {
	for _, shape := range graphtest.Shapes {
		a := gyre.New(graphtest.ShapeNamed(shape.Name, 300))
		transform(t, a, (*canon.Transformer).MakeReducible)
		transform(t, a, (*canon.Transformer).Simplify)
		graphtest.Equal(t, a.Cycles().IsReducible() && len(canon.Problems(a)) == 0, true, shape.Name, "is canonical")
	}
}

// Many loops that unwind to one pad must not each move the edges of all the rest.
func TestSharedLandingPadIsSplitOnce(t *testing.T) {
	const size = 100
	succs := [][]graph.Node{{1}}
	for n := graph.Node(1); n <= size; n++ {
		succs = append(succs, []graph.Node{n, n + 1, size + 2})
	}
	g := graphtest.Build(append(succs, nil, nil))
	g.SetMarks(size+2, graph.LandingPad)
	a := gyre.New(g)
	transform(t, a, (*canon.Transformer).Simplify)
	graphtest.Equal(t, len(canon.Problems(a)), 0, "problems")
	graphtest.Equal(t, len(g.Preds(size+2)), size, "copies of the pad")
}

func TestNestedRegionGetsItsOwnDispatch(t *testing.T) {
	for text, want := range map[string]int{
		"0>1,5 1>2,3 2>3,4 3>2 4>5 5>1": 2, // 2 and 3 are entered only from within
		"0>1,2,3 1>2 2>1,3 3>2,4 4":     1, // a tower
	} {
		result := transform(t, gyre.New(graphtest.Parse(text)), (*canon.Transformer).MakeReducible)
		graphtest.Equal(t, result.Dispatches, want, text)
	}
}

func TestOnlyIrreducibleFlowNeedsADispatcher(t *testing.T) {
	makeReducible := func(text string) canon.Result {
		g := graphtest.Parse(text)
		return canon.New(gyre.New(g), struct{ canon.IR }{newMirror(g)}).MakeReducible()
	}
	graphtest.Equal(t, makeReducible("0>1 1>1,2").Changed(), false, "a reducible graph changes")
	graphtest.Panics(t, "Dispatcher", func() { makeReducible("0>1,2 1>2 2>1") })
}
