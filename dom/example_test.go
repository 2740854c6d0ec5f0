package dom_test

import (
	"fmt"
	"log"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
)

// loopWithBranch returns a loop that holds an if and its else:
//
//	0 → 1 → 2 → 4 → 5
//	    1 → 3 → 4 → 1
func loopWithBranch() *graph.Graph {
	g, err := graph.FromSuccs([][]graph.Node{0: {1}, 1: {2, 3}, 2: {4}, 3: {4}, 4: {5, 1}, 5: {}})
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func Example() {
	tree := dom.New(loopWithBranch())
	fmt.Println(tree.Idom(4))
	fmt.Println(tree.Dominates(2, 4))
	fmt.Println(tree.Common(2, 5))
	fmt.Println(slices.Collect(tree.Dominators(5)))
	// Output:
	// 1 true
	// false
	// 1 true
	// [5 4 1 0]
}

// Control dependence is the frontier relation of the post-dominator tree.
func ExampleNewPost() {
	post := dom.NewPost(loopWithBranch())
	fmt.Println("2 runs or not by the branches of", post.Frontier(2))
	fmt.Println("the branch of 4 decides about", post.Dependents(4))
	// Output:
	// 2 runs or not by the branches of [1]
	// the branch of 4 decides about [1 4]
}

func ExampleTree_IteratedFrontier() {
	tree := dom.New(loopWithBranch())
	fmt.Println("a variable assigned in 0 and 2 needs phis in", tree.IteratedFrontier(0, 2))
	// Output: a variable assigned in 0 and 2 needs phis in [1 4]
}

// Find the lowest place outside the loop for a value that 2 and 3 both use.
func ExampleTree_Nearest() {
	tree := dom.New(loopWithBranch())
	inLoop := []bool{1: true, 2: true, 3: true, 4: true, 5: false}
	common, _ := tree.Common(2, 3)
	fmt.Println(tree.Nearest(common, func(n graph.Node) bool { return !inLoop[n] }))
	// Output: 0 true
}

func ExampleTree_Edit() {
	g := loopWithBranch()
	tree := dom.New(g)
	tree.Edit(func(d dom.Editor) {
		d.Update([]graph.Edge{g.AddEdge(0, 5)}, nil)
	})
	fmt.Println(tree.Idom(5))
	// Output: 0 true
}
