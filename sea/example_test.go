package sea_test

import (
	"fmt"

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

// The product in `do i += n*n; while (i)` does not depend on the loop, so it
// is outside.
func ExampleFind() {
	f := function{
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
	forest, err := sea.Find(f, 9)
	if err != nil {
		panic(err)
	}
	for l := range forest.All() {
		fmt.Println("header", l.HeaderNodes(), "body", l.Body(), "holds Mul:", l.Contains(4))
	}
	// Output: header [3 2] body [7 6 5] holds Mul: false
}
