package loops_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// layout lists what is depth loops deep among nodes, each inner loop in the
// place of its header.
func (m *model) layout(nodes []graph.Node, depth int) (order []graph.Node) {
	for _, n := range nodes {
		switch {
		case len(m.around[n]) == depth:
			order = append(order, n)
		case len(m.around[n]) == depth+1 && m.blocks[n] != nil:
			inner := filter(nodes, func(x graph.Node) bool { return m.blocks[n][x] })
			order = append(order, m.layout(inner, depth+1)...)
		}
	}
	return order
}

func (m *model) checkOrders(t *testing.T, f *loops.Forest) {
	layout := f.Layout()
	gt.SameList(t, layout, m.layout(m.order, 0), "Layout")
	for i, n := range layout {
		for e := range m.g.OutEdges(n) {
			gt.Equal(t, slices.Index(layout, e.To) <= i, slices.Contains(m.g.Search().BackEdges(), e), "leads back in Layout", e)
		}
	}
	for l := range f.All() {
		gt.SameList(t, gt.List(l.ReversePostorder()), filter(m.order, l.Contains), "ReversePostorder", l)
	}
}

func TestReversePostorderWhileEditing(t *testing.T) {
	a := gyre.New(gt.Parse("0>1 1>2,3 2>4 3>4 4>1,5"))
	l, _ := a.Loops().LoopOf(1)
	var got []graph.Node
	for n := range l.ReversePostorder() {
		got = append(got, n)
		if n == 1 {
			a.RemoveNode(2)
		}
		a.SplitBlock(n)
	}
	gt.SameList(t, got, []graph.Node{1, 3, 4}, "while editing")
	gt.SameList(t, gt.List(l.ReversePostorder()), []graph.Node{1, 6, 3, 7, 4, 8}, "afterwards")

	gt.Panics(t, "bare graph was changed", func() {
		for range l.ReversePostorder() {
			a.Graph().AddNode()
		}
	})
}

// Amid an edit the forest lags behind the edges, but no block may get lost.
func TestOrdersAmidAnEdit(t *testing.T) {
	g := gt.Parse("0>1 1>2,5 2>3 3>2,4 4>1")
	f := loops.New(g)
	outer, _ := f.LoopOf(1)
	f.Edit(func(loops.Editor) {
		g.Redirect(graph.Edge{From: 1, To: 2}, 5)
		gt.SameList(t, gt.List(outer.ReversePostorder()), []graph.Node{1, 4, 2, 3}, "ReversePostorder")
		g.Redirect(graph.Edge{From: 0, To: 1}, 3)
		gt.SameList(t, f.Layout(), []graph.Node{0, 3, 2, 4, 1, 5}, "Layout")
	})
}

// Blocks puts 4 before 2, which dominates it. The graph's reverse postorder puts
// 4 in the middle of the inner loop, which is 2 and 3.
func ExampleForest_Layout() {
	g := nested()
	f := loops.New(g)
	outer, _ := f.LoopOf(1)
	fmt.Println("Blocks:          ", slices.Collect(outer.Blocks()))
	fmt.Println("ReversePostorder:", slices.Collect(outer.ReversePostorder()))
	fmt.Println("the graph's:     ", slices.Collect(g.Search().ReversePostorder()))
	fmt.Println("Layout:          ", f.Layout())
	// Output:
	// Blocks:           [1 4 2 3]
	// ReversePostorder: [1 2 4 3]
	// the graph's:      [0 1 2 4 3 5]
	// Layout:           [0 1 2 3 4 5]
}
