package sea_test

import (
	"errors"
	"fmt"
	"os"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/sea"
)

type node struct {
	op     string
	inputs []graph.Node
}

type function []node

func (f function) Len() int                         { return len(f) }
func (f function) Inputs(n graph.Node) []graph.Node { return f[n].inputs }

func (f function) Role(n graph.Node) sea.Role {
	switch f[n].op {
	case "Loop":
		return sea.Role{Kind: sea.Header, Entry: 0}
	case "Phi":
		return sea.Role{Kind: sea.Phi, Anchor: 0, Entry: 1}
	}
	return sea.Role{}
}

// squares is `do i += n*n; while (i)`. Its end is node 9.
var squares = function{
	0: {"Start", nil},
	1: {"Parameter", []graph.Node{0}},
	2: {"Loop", []graph.Node{0, 7}},
	3: {"Phi", []graph.Node{2, 1, 5}},
	4: {"Mul", []graph.Node{1, 1}},
	5: {"Add", []graph.Node{3, 4}},
	6: {"Branch", []graph.Node{2, 5}},
	7: {"IfTrue", []graph.Node{6}},
	8: {"IfFalse", []graph.Node{6}},
	9: {"Return", []graph.Node{8, 5}},
}

// The product does not depend on the loop, so it is outside.
func Example() {
	forest, err := sea.Find(squares, 9)
	if err != nil {
		panic(err)
	}
	for l := range forest.All() {
		fmt.Println("header", l.HeaderNodes(), "body", l.Body(), "holds Mul:", l.Contains(4))
	}
	// Output: header [3 2] body [7 6 5] holds Mul: false
}

// Together, PrintMarks and Print write what node --trace-turbo-loop does.
func ExampleForest_Print() {
	forest, err := sea.Find(squares, 9)
	if err != nil {
		panic(err)
	}
	style := sea.Style{Opcode: func(n graph.Node) string { return squares[n].op }}
	if err := errors.Join(forest.PrintMarks(os.Stdout, style), forest.Print(os.Stdout, style)); err != nil {
		panic(err)
	}
	// Output:
	// < #0:Start
	// < #1:Parameter
	// X #2:Loop
	// X #3:Phi
	// < #4:Mul
	// X #5:Add
	// X #6:Branch
	// X #7:IfTrue
	//   #8:IfFalse
	//   #9:Return
	// Loop 0 headed at #2
	// Loop depth = 0  H#3 H#2 B#7 B#6 B#5
}
