package canon

import (
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
)

// A Variable is a value with several definitions, and adds the phis that join
// them, as LLVM's SSAUpdater does. Use it to build SSA form, or to repair it after
// duplicating code: Define the value in each block that assigns it, then ask for it
// at each use and update that use.
//
// All definitions come before the first question. So for "x = x + 1", create the sum
// first and fill in its operand afterwards; and for "x = y", create a copy.
//
// It adds only the phis that the answers need. All questions together take time
// near-linear in the blocks where the value is live. Where no definition reaches, the
// value is undefined. Several Variables may be in use at once, but any change of the
// graph other than splitting edges calls for new ones.
type Variable[V comparable] struct {
	s       *ssa[V]
	like    V
	atEnd   map[graph.Node]V // the definitions
	atStart map[graph.Node]V // the answers so far
}

// NewVariable returns a Variable with the type of like. It panics unless t has
// values of type V.
func NewVariable[V comparable](t *Transformer, like V) *Variable[V] {
	return &Variable[V]{s: valuesOf[V](t), like: like, atEnd: make(map[graph.Node]V), atStart: make(map[graph.Node]V)}
}

// Define says that the variable holds v at the end of n. It panics after an answer
// that might have depended on it.
func (x *Variable[V]) Define(n graph.Node, v V) {
	if len(x.atStart) > 0 {
		panic("canon: a Variable must get all its definitions before it is asked for its value")
	}
	x.atEnd[n] = v
}

// AtEnd returns the value at the end of n: the one to pass along its edges.
func (x *Variable[V]) AtEnd(n graph.Node) V {
	if v, ok := x.atEnd[n]; ok {
		return v
	}
	return x.AtStart(n)
}

// AtStart returns the value at the start of n: the one for a use that comes before
// any definition there.
//
// It may add blocks too: on edges that cannot pass arguments, and before an entry
// that has predecessors.
func (x *Variable[V]) AtStart(n graph.Node) V {
	if _, ok := x.atStart[n]; !ok {
		x.s.run(func() { x.solve(n) })
	}
	return x.atStart[n]
}

// known returns the value at the end of n, if that needs no search.
func (x *Variable[V]) known(n graph.Node) (v V, ok bool) {
	if v, ok := x.atEnd[n]; ok {
		return v, true
	}
	v, ok = x.atStart[n]
	return v, ok
}

// A liveRange is a small graph of the blocks from which a value flows to one use.
// Its entry leads to a source for each known value, and those lead into the blocks.
type liveRange[V comparable] struct {
	graph   graph.Graph
	blocks  []graph.Node // by node: its block, or graph.None for the entry and the sources
	values  []V          // by node
	sources []graph.Node
}

func (r *liveRange[V]) add(block graph.Node, v V) graph.Node {
	r.blocks, r.values = append(r.blocks, block), append(r.values, v)
	return r.graph.AddNode()
}

// solve finds the value at the start of n, and of all blocks on the way to it. Phis go
// at the iterated frontier of the sources, as in the function's own graph, but this
// frontier holds only blocks where the value is live.
func (x *Variable[V]) solve(n graph.Node) {
	s := x.s
	if !s.a.Dom().Has(n) {
		x.atStart[n] = s.Undefined(x.like)
		return
	}
	r := x.explore(n)
	if len(r.sources) == 1 { // the fast path: nothing joins
		for _, block := range r.blocks {
			if block != graph.None {
				x.atStart[block] = r.values[r.sources[0]]
			}
		}
		return
	}
	doms := dom.New(&r.graph)
	joins := doms.IteratedFrontier(r.sources...)
	for _, join := range joins {
		r.values[join] = s.addPhi(r.blocks[join], x.like, Join)
		x.atStart[r.blocks[join]] = r.values[join]
	}
	for _, m := range r.graph.Search().Preorder() {
		if _, isJoin := x.atStart[r.blocks[m]]; !isJoin && r.blocks[m] != graph.None {
			idom, _ := doms.Idom(m)
			r.values[m] = r.values[idom]
			x.atStart[r.blocks[m]] = r.values[m]
		}
	}
	for _, join := range joins {
		for e := range s.g.InEdges(r.blocks[join]) {
			if _, ok := x.known(e.From); !ok { // it is dead, or addPhi has just put it on an edge
				x.solve(e.From)
			}
			v, _ := x.known(e.From)
			s.setIncoming(r.values[join], e, v)
		}
	}
}

// explore walks back from n until it meets known values.
func (x *Variable[V]) explore(n graph.Node) *liveRange[V] {
	s, r := x.s, new(liveRange[V])
	var unknown V
	root := r.add(graph.None, unknown)
	nodeOf := map[graph.Node]graph.Node{n: r.add(n, unknown)}
	sourceFor := make(map[V]graph.Node)
	flow := func(v V, to graph.Node) {
		if _, ok := sourceFor[v]; !ok {
			sourceFor[v] = r.add(graph.None, v)
			r.sources = append(r.sources, sourceFor[v])
			r.graph.AddEdge(root, sourceFor[v])
		}
		r.graph.AddEdge(sourceFor[v], to)
	}
	for m := root; int(m) < len(r.blocks); m++ {
		block := r.blocks[m]
		if block == graph.None {
			continue
		}
		if block == s.g.Entry() && len(s.g.Preds(block)) == 0 {
			flow(s.Undefined(x.like), m)
			continue
		}
		if block == s.g.Entry() && !s.splitEntry() {
			panic("canon: a Variable is live at an entry that has predecessors and cannot be split")
		}
		for _, pred := range s.g.Preds(block) {
			if !s.a.Dom().Has(pred) {
				continue
			}
			if v, ok := x.known(pred); ok {
				flow(v, m)
				continue
			}
			if _, ok := nodeOf[pred]; !ok {
				nodeOf[pred] = r.add(pred, unknown)
			}
			r.graph.AddEdge(nodeOf[pred], m)
		}
	}
	return r
}
