package loops_test

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// nested returns a loop of 1 to 4 around a loop of 2 and 3, from which 3 can
// break out of both.
func nested() *graph.Graph {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2, 5}, 2: {3, 4}, 3: {2, 5}, 4: {1}, 5: {}})
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func Example() {
	for l := range loops.New(nested()).All() {
		fmt.Println(l, "has depth", l.Depth())
		fmt.Println("  blocks:", slices.Collect(l.Blocks()))
		fmt.Println("  latches:", slices.Collect(l.Latches()))
		fmt.Println("  exit edges:", slices.Collect(l.ExitEdges()))
	}
	// Output:
	// loop at 1 has depth 1
	//   blocks: [1 4 2 3]
	//   latches: [4]
	//   exit edges: [1->5 3->5]
	// loop at 2 has depth 2
	//   blocks: [2 3]
	//   latches: [3]
	//   exit edges: [2->4 3->5]
}

func ExampleLoop_IsSimplified() {
	for l := range loops.New(nested()).Walk(loops.InnerFirst) {
		_, hasPreheader := l.Preheader()
		fmt.Printf("%v: %v (preheader: %v, shared exits: %v)\n", l, l.IsSimplified(), hasPreheader, slices.Collect(l.SharedExits()))
	}
	// Output:
	// loop at 2: false (preheader: false, shared exits: [5])
	// loop at 1: true (preheader: true, shared exits: [])
}

func ExampleForest_Print() {
	names := []string{"entry", "outer", "inner", "body", "next", "done"}
	style := loops.Style{Block: func(n graph.Node) string { return "%" + names[n] }}
	if err := loops.New(nested()).Print(os.Stdout, style); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Loop at depth 1 containing: %outer<header><exiting>,%inner,%next<latch>,%body<exiting>
	//     Loop at depth 2 containing: %inner<header><exiting>,%body<latch><exiting>
}

func ExampleLoop_Print() {
	inner, _ := loops.New(nested()).LoopOf(3)
	if err := inner.Print(os.Stdout, loops.Style{}); err != nil {
		log.Fatal(err)
	}
	// Output: Loop at depth 2 containing: 2<header><exiting>,3<latch><exiting>
}

// This edit forgets that its new block is a second latch of the outer loop.
func ExampleLoop_Verify() {
	g := nested()
	f := loops.New(g)
	f.Edit(func(loops.Editor) {
		latch := g.AddNode()
		g.AddEdge(4, latch)
		g.AddEdge(latch, 1)
	})
	for l := range f.All() {
		fmt.Printf("%v: %v\n", l, l.Verify())
	}
	// Output:
	// loop at 1: loops: block 6 is in no loop, but belongs in the loop at 1
	// loop at 2: <nil>
}

// Verify finds the mistake in an edit that forgets its new block.
func ExampleForest_Verify() {
	g := nested()
	f := loops.New(g)
	outer, _ := f.LoopOf(1)
	var latch graph.Node
	f.Edit(func(loops.Editor) {
		latch = g.AddNode()
		g.Redirect(graph.Edge{From: 4, To: 1}, latch)
		g.AddEdge(latch, 1)
	})
	fmt.Println(f.Verify())

	f.Edit(func(e loops.Editor) { e.MoveBlock(latch, outer) })
	fmt.Println(f.Verify())
	// Output:
	// loops: loop at 1: has no back edge
	// <nil>
}
