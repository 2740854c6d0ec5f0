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

// A variable is assigned in 2 and 3, and read only in 5. No phi is needed in 1,
// because every path from there assigns it before reading it.
func ExampleTree_PrunedFrontier() {
	g := loopWithBranch()
	defs, uses := []graph.Node{2, 3}, []graph.Node{5}

	// It is live on entry to the blocks that read it before they assign it, and to
	// those that lead there without assigning it.
	liveIn := make([]bool, g.Len())
	for work := slices.Clone(uses); len(work) > 0; work = work[1:] {
		liveIn[work[0]] = true
		for _, pred := range g.Preds(work[0]) {
			if !liveIn[pred] && !slices.Contains(defs, pred) {
				liveIn[pred] = true
				work = append(work, pred)
			}
		}
	}

	tree := dom.New(g)
	fmt.Println("minimal:", tree.IteratedFrontier(defs...))
	fmt.Println("pruned: ", tree.PrunedFrontier(func(n graph.Node) bool { return liveIn[n] }, defs...))
	// Output:
	// minimal: [1 4]
	// pruned:  [4]
}

// The Intel Graphics Compiler's getCommonImmDom does not always give the nearest
// common dominator. It takes the nearest that has an instruction besides its label,
// and a number no lower than any of the blocks'. Failing that, it takes the exit,
// or for dominators the entry.
func ExampleTree_Nearest_igc() {
	instructions := []int{0: 3, 1: 1, 2: 2, 3: 2, 4: 0, 5: 1}
	pick := func(tree *dom.Tree, fallback graph.Node, blocks ...graph.Node) graph.Node {
		common, _ := tree.Common(blocks...)
		last := slices.Max(blocks)
		if n, ok := tree.Nearest(common, func(n graph.Node) bool { return n >= last && instructions[n] > 0 }); ok {
			return n
		}
		return fallback
	}

	g := loopWithBranch()
	tree, post := dom.New(g), dom.NewPost(g)
	nearest, _ := post.Common(2, 3)
	fmt.Println("post-dominator of 2 and 3:", nearest, "is nearest, IGC picks", pick(post, 5, 2, 3))
	nearest, _ = tree.Common(2, 3)
	fmt.Println("dominator of 2 and 3:", nearest, "is nearest, IGC picks", pick(tree, g.Entry(), 2, 3))
	// Output:
	// post-dominator of 2 and 3: 4 is nearest, IGC picks 5
	// dominator of 2 and 3: 1 is nearest, IGC picks 0
}
