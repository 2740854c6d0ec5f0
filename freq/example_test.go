package freq_test

import (
	"fmt"
	"log"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/freq"
	"github.com/gyre/gyre/graph"
)

// A register allocator weighs each variable by the blocks that use it, and spills
// the lightest. The graph is a loop of 1 to 3, in which 2 is a rare case.
func Example() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2, 3}, 2: {3}, 3: {1, 4}, 4: {}})
	if err != nil {
		log.Fatal(err)
	}
	probabilities := [][]float64{1: {0.01, 0.99}, 3: {0.9, 0.1}}
	f := freq.New(gyre.New(g), func(e graph.Edge) float64 { return probabilities[e.From][e.Index] })

	for _, variable := range []struct {
		name string
		uses []graph.Node
	}{{"i", []graph.Node{0, 1, 3}}, {"message", []graph.Node{2}}, {"result", []graph.Node{0, 4}}} {
		weight := 0.0
		for _, n := range variable.uses {
			weight += f.Of(n)
		}
		fmt.Printf("%s: %.1f\n", variable.name, weight)
	}
	// Output:
	// i: 21.0
	// message: 0.1
	// result: 2.0
}

// Without probabilities, each of two nested loops is taken to go round 32 times.
func ExampleNew_guess() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2}, 2: {2, 3}, 3: {1, 4}, 4: {}})
	if err != nil {
		log.Fatal(err)
	}
	f := freq.New(gyre.New(g), nil)
	for n := range g.Nodes() {
		fmt.Printf("block %d: %.0f\n", n, f.Of(n))
	}
	for e := range g.OutEdges(3) {
		fmt.Printf("edge %v: %.0f\n", e, f.OfEdge(e))
	}
	// Output:
	// block 0: 1
	// block 1: 32
	// block 2: 1024
	// block 3: 32
	// block 4: 1
	// edge 3->1: 31
	// edge 3->4: 1
}
