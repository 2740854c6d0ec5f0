package dot

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// changes are what rewriting has done to a function, beside its edges and entry.
// An old node keeps the order of its out-edges, or loses them all.
type changes struct {
	rewritten bool
	additions ir.Additions
	// choices has, for a new node that leads to a dispatch node, the out-edge to take
	// there, from 1. For a dispatch node it has dispatches.
	choices map[graph.Node]int
}

const dispatches = -1

func (f *function) Rewrite(a *gyre.Analysis, transform func(*canon.Transformer)) error {
	transform(canon.New(a, editor{f}))
	g := a.Graph()
	f.succs, f.entry, f.rewritten = make([][]graph.Node, g.Len()), g.Entry(), g.Len() > 0
	for n := range g.Nodes() {
		f.succs[n] = slices.Clone(g.Succs(n))
	}
	return nil
}

// An editor notes the new nodes of a function. Edges are taken from the graph
// when the transform is over.
type editor struct{ f *function }

var _ interface {
	canon.IR
	canon.Dispatcher
} = editor{}

func (editor) Redirect(graph.Edge, graph.Node) {}
func (editor) CutOff(graph.Node)               {}

func (e editor) AddBlock(b canon.Block) { e.f.additions.Add(b.Target, b.Role) }

func (e editor) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	e.f.additions.Add(targets[0], canon.Dispatch)
	if e.f.choices == nil {
		e.f.choices = make(map[graph.Node]int)
	}
	e.f.choices[n] = dispatches
	for i, route := range routes {
		e.f.choices[route] = choice[i] + 1
	}
}
