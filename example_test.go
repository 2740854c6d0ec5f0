package gyre_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

func Example() {
	type Block struct {
		Name  string
		Succs []*Block
	}
	entry, rows, columns, next, done := &Block{Name: "entry"}, &Block{Name: "rows"}, &Block{Name: "columns"}, &Block{Name: "next"}, &Block{Name: "done"}
	entry.Succs = []*Block{rows}
	rows.Succs = []*Block{columns, done}
	columns.Succs = []*Block{columns, next}
	next.Succs = []*Block{rows}

	g, blocks := graph.Explore(entry, func(b *Block) []*Block { return b.Succs })
	a := gyre.New(g)
	for l := range a.Loops().All() {
		fmt.Println(blocks.Value(l.Header()).Name, "at depth", l.Depth())
	}
	// Output:
	// rows at depth 1
	// columns at depth 2
}

// One Analysis serves any number of functions, in the memory it already has.
func ExampleNew() {
	g := new(graph.Graph)
	a := gyre.New(g)
	for _, succs := range [][][]graph.Node{
		{{1}, {1, 2}, {}},
		{{1, 2}, {2}, {1}},
	} {
		if err := g.Reset(succs); err != nil {
			log.Fatal(err)
		}
		fmt.Println("loops:", a.Loops().Len(), "reducible:", a.Cycles().IsReducible())
	}
	// Output:
	// loops: 1 reducible: true
	// loops: 0 reducible: false
}

// Merging two back edges keeps the loop's handle, and its answers follow.
func ExampleAnalysis_SplitPreds() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {1, 2}, 2: {1, 3}, 3: {}})
	if err != nil {
		log.Fatal(err)
	}
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	fmt.Println("simplified:", l.IsSimplified())

	latch := a.SplitPreds(l.Header(), slices.Collect(l.BackEdges())...)
	fmt.Println("simplified:", l.IsSimplified())
	fmt.Println("dominators of the latch:", slices.Collect(a.Dom().Dominators(latch)))
	// Output:
	// simplified: false
	// simplified: true
	// dominators of the latch: [4 1 0]
}

func ExampleAnalysis_Batch() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2}, 2: {2, 3}, 3: {}})
	if err != nil {
		log.Fatal(err)
	}
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(2)
	a.Batch(func() {
		retry := a.AddNode()
		a.AddEdge(3, retry)
		a.AddEdge(retry, 1)
	})
	fmt.Println(l, "is now inside the", l.Outermost())
	// Output: loop at 2 is now inside the loop at 1
}

// A pass that knows what its change means says so, and nothing is recomputed.
// Removing a back edge changes no dominator.
func ExampleAnalysis_Edit() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2}, 2: {1, 3}, 3: {}})
	if err != nil {
		log.Fatal(err)
	}
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	a.Edit(func(_ dom.Editor, f loops.Editor) {
		g.RemoveEdge(slices.Collect(l.BackEdges())[0])
		f.Delete(l)
	})
	fmt.Println(l.Valid(), a.Loops().Len(), a.Loops().Verify())
	// Output: false 0 <nil>
}
