package dot

import (
	"slices"
	"strconv"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// changes are what rewriting has done to a function, beside its edges and entry.
// An old node keeps the order of its out-edges, or loses them all.
type changes struct {
	rewritten bool
	additions []addition // their nodes follow the old ones
	uses      map[addition]int
}

// An addition is a new node.
type addition struct {
	base     graph.Node // the old node that it is named after
	suffix   string
	dispatch bool
	choice   int // if it leads to a dispatch node, the out-edge to take there, from 1
}

func (f *function) addition(n graph.Node) (added addition, ok bool) {
	if int(n) < len(f.nodes) {
		return added, false
	}
	return f.additions[int(n)-len(f.nodes)], true
}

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

func (e editor) AddBlock(b canon.Block) { e.add(b.Target, b.Role) }

func (e editor) AddDispatch(_ graph.Node, targets, routes []graph.Node, choice []int) {
	e.add(targets[0], canon.Dispatch)
	for i, route := range routes {
		e.f.additions[int(route)-len(e.f.nodes)].choice = choice[i] + 1
	}
}

func (e editor) add(target graph.Node, role canon.Role) {
	added := addition{base: target, suffix: "." + string(role), dispatch: role == canon.Dispatch}
	if earlier, ok := e.f.addition(target); ok {
		added.base = earlier.base
	}
	if e.f.uses == nil {
		e.f.uses = make(map[addition]int)
	}
	e.f.uses[added]++
	if e.f.uses[added] > 1 {
		added.suffix += strconv.Itoa(e.f.uses[added])
	}
	e.f.additions = append(e.f.additions, added)
}
