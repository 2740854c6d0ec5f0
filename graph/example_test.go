package graph_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A block may be of any comparable type, such as a pointer or a name.
func Example() {
	succs := map[string][]string{"entry": {"test"}, "test": {"body", "done"}, "body": {"test"}}
	g, blocks := graph.Explore("entry", func(name string) []string { return succs[name] })
	test, _ := blocks.Node("test")
	for _, pred := range g.Preds(test) {
		fmt.Println(blocks.Value(pred))
	}
	// Output:
	// entry
	// body
}

func ExampleFromBlocks() {
	succs := map[string][]string{"entry": {"done"}, "dead": {"done"}}
	g, blocks, err := graph.FromBlocks([]string{"entry", "dead", "done"}, func(name string) []string { return succs[name] })
	if err != nil {
		log.Fatal(err)
	}
	for n := range g.Nodes() {
		fmt.Println(n, blocks.Value(n), "reachable:", g.Search().Index(n) >= 0)
	}
	// Output:
	// 0 entry reachable: true
	// 1 dead reachable: false
	// 2 done reachable: true
}

func ExampleGraph_Search() {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2, 3}, 2: {1}, 3: {}})
	if err != nil {
		log.Fatal(err)
	}
	s := g.Search()
	fmt.Println("preorder:", s.Preorder())
	fmt.Println("reverse postorder:", slices.Collect(s.ReversePostorder()))
	fmt.Println("back edges:", s.BackEdges())
	// Output:
	// preorder: [0 1 2 3]
	// reverse postorder: [0 1 3 2]
	// back edges: [2->1]
}

// An edge's Index tells apart two cases of a switch with one target.
func ExampleGraph_Redirect() {
	var g graph.Graph
	entry, old, other := g.AddNode(), g.AddNode(), g.AddNode()
	g.AddEdge(entry, old)
	second := g.AddEdge(entry, old)
	g.Redirect(second, other)
	fmt.Println(g.Succs(entry))
	// Output: [1 2]
}
