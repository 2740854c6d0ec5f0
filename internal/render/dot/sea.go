package dot

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// A seaDrawing is a sea of nodes on its way to DOT: every live node, with control in bold.
type seaDrawing struct {
	*words.Writer
	f       *facts.Function
	control map[int]bool // by ID
}

func (d *seaDrawing) draw() {
	sea := d.f.Sea()
	d.control = make(map[int]bool)
	fmt.Fprintf(d, "digraph %s {\n  label=%s;\n  labelloc=t;\n", quoteLabel(d.f.Title()), quoteLabel(d.f.Title()+", "+d.f.Phase()))
	for n := range graph.Node(len(sea.Nodes)) {
		if _, inLoop := sea.LoopOf(n); !inLoop && sea.Reached(n) {
			d.node(n)
		}
	}
	nest(d.Writer, d.f, d)
	for n, node := range sea.Nodes {
		if !sea.Reached(graph.Node(n)) {
			continue
		}
		for _, in := range node.Inputs {
			style := "color=gray60"
			if node.Control && d.control[in] {
				style = "style=bold"
			}
			fmt.Fprintf(d, "  n%d -> n%d [%s];\n", in, node.ID, style)
		}
	}
	d.Put("}\n")
}

func (d *seaDrawing) open(l facts.Loop) {
	label := words.LoopName(d.f, l)
	if location := l.Location(); location != nil {
		label += "  " + d.At(*location)
	}
	fmt.Fprintf(d, "  subgraph cluster_%s {\n  label=%s;\n", d.f.BlockName(l.Header), quoteLabel(label))
}

func (d *seaDrawing) fill(l facts.Loop, _ int) {
	for _, n := range slices.Concat(l.Nodes().HeaderNodes(), l.Nodes().OwnBody(), l.Nodes().ExitNodes()) {
		d.node(n)
	}
}

func (d *seaDrawing) close(int) { d.Put("  }\n") }

func (d *seaDrawing) node(n graph.Node) {
	node, style := d.f.Sea().Nodes[n], ""
	if node.Control {
		d.control[node.ID] = true
		style = ", shape=box, style=bold"
	}
	label := d.f.BlockLabel(n) + " " + node.Opcode
	fmt.Fprintf(d, "  n%d [label=%s, tooltip=%s%s];\n", node.ID, quoteLabel(label), quoteLabel(node.Label), style)
}
