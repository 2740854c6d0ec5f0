package structure_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/structure"
)

// A back end that writes the body of a Wasm function, for Euclid's algorithm.
func Example() {
	blocks := []struct{ code, terminator string }{
		0: {"", "(i32.ne (local.get $a) (local.get $b))"},
		1: {"", "(i32.gt_u (local.get $a) (local.get $b))"},
		2: {"(local.set $a (i32.sub (local.get $a) (local.get $b)))", ""},
		3: {"(local.set $b (i32.sub (local.get $b) (local.get $a)))", ""},
		4: {"", "(local.get $a)"},
	}
	g, err := graph.FromSuccs([][]graph.Node{0: {1, 4}, 1: {2, 3}, 2: {0}, 3: {0}, 4: {}})
	if err != nil {
		log.Fatal(err)
	}
	steps, err := structure.Steps(g)
	if err != nil {
		log.Fatal(err)
	}

	depth := 0
	emit := func(words ...string) { fmt.Println(strings.Repeat("  ", depth) + strings.Join(words, " ")) }
	for _, s := range steps {
		switch s.Op {
		case structure.Block, structure.Loop:
			emit(s.Op.String())
			depth++
		case structure.Code:
			if code := blocks[s.Node].code; code != "" {
				emit(code)
			}
		case structure.If:
			emit(blocks[s.Node].terminator, "if")
			depth++
		case structure.Else:
			depth--
			emit("else")
			depth++
		case structure.Switch:
			table := "br_table"
			for i := range g.Succs(s.Node) {
				table += fmt.Sprint(" ", i)
			}
			emit(blocks[s.Node].terminator, table)
		case structure.Edge:
			// An IR in SSA form would assign the phis of s.Edge.To here.
		case structure.Br:
			emit("br", fmt.Sprint(s.Depth))
		case structure.Return:
			emit(blocks[s.Node].terminator, "return")
		case structure.End:
			depth--
			emit("end")
		}
	}
	// Output:
	// loop
	//   (i32.ne (local.get $a) (local.get $b)) if
	//     (i32.gt_u (local.get $a) (local.get $b)) if
	//       (local.set $a (i32.sub (local.get $a) (local.get $b)))
	//       br 2
	//     else
	//       (local.set $b (i32.sub (local.get $b) (local.get $a)))
	//       br 2
	//     end
	//   else
	//   end
	// end
	// (local.get $a) return
}
