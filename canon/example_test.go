package canon_test

import (
	"fmt"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// A bare graph needs no adapter. For an IR with phis, see examples/tinyir.
func Example() {
	// Node 0 may skip the loop of 1 and 2, which both jump back to 1.
	g, _ := graph.FromSuccs([][]graph.Node{{1, 3}, {1, 2}, {1, 3}, {}})
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)
	fmt.Println(canon.Problems(a))

	result := canon.New(a, nil).Simplify()
	fmt.Println(result.BlocksAdded, "blocks added; simplified:", l.IsSimplified())
	// Output:
	// [no-preheader at node 1 several-back-edges at node 1 shared-exit at node 3]
	// 3 blocks added; simplified: true
}

func ExampleTransformer_MakeReducible() {
	// The cycle of 1 and 2 can be entered at either.
	g, _ := graph.FromSuccs([][]graph.Node{{1, 2}, {2}, {1, 3}, {}})
	a := gyre.New(g)
	fmt.Println(a.Cycles().IsReducible(), a.Loops().Len())

	canon.New(a, nil).MakeReducible()
	fmt.Println(a.Cycles().IsReducible(), a.Loops().Len())
	// Output:
	// false 0
	// true 1
}

func ExampleTransformer_Rotate() {
	// Node 1 tests, and node 2 is the body: while (1) { 2 }
	g, _ := graph.FromSuccs([][]graph.Node{{1}, {2, 3}, {1}, {}})
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)

	rotated, _ := canon.New(a, nil).Rotate(l)
	latch, _ := l.Latch()
	fmt.Println(rotated, "header", l.Header(), "latch", latch, "exits:", l.IsExiting(latch))
	// Output: true header 2 latch 1 exits: true
}

func ExampleTransformer_Clone() {
	g, _ := graph.FromSuccs([][]graph.Node{{1}, {1, 2}, {}})
	a := gyre.New(g)
	l, _ := a.Loops().LoopOf(1)

	copies, _ := canon.New(a, nil).Clone(l, func(e graph.Edge) {
		// Here an IR would turn the jump of e.From into a branch on its condition.
		fmt.Println("the fork is node", e.From)
	})
	twin, _ := a.Loops().LoopOf(copies[l.Header()])
	fmt.Println(l, "and", twin)
	// Output:
	// the fork is node 3
	// loop at 1 and loop at 7
}
