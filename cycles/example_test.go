package cycles_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
)

// A loop at 1 holds a cycle that can be entered at 2 and at 3.
func Example() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2, 3}, 2: {3}, 3: {2, 4}, 4: {1, 5}, 5: {}})
	if err != nil {
		log.Fatal(err)
	}
	for c := range cycles.New(g).All() {
		fmt.Println("depth", c.Depth(), "blocks", c.Blocks(), "entries", slices.Collect(c.Entries()))
	}
	// Output:
	// depth 1 blocks [1 4 3 2] entries [1]
	// depth 2 blocks [3 2] entries [3 2]
}

// A state machine that can start anywhere is a tower of irreducible cycles, but
// one region.
func ExampleForest_Regions() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1, 2, 3, 4}, 1: {2}, 2: {1, 3}, 3: {2, 4}, 4: {3}})
	if err != nil {
		log.Fatal(err)
	}
	f := cycles.New(g)
	fmt.Println("cycles:", f.Len(), "reducible:", f.IsReducible())
	for region := range f.Regions() {
		fmt.Println("region with entries", slices.Sorted(region.Entries()))
	}
	// Output:
	// cycles: 3 reducible: false
	// region with entries [1 2 3 4]
}
