package loops

import (
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// A finder collapses loops into their headers, inner ones first, as in Tarjan's
// "Testing Flow Graph Reducibility" (1974). A reducible graph needs only the
// depth-first search; an irreducible one needs dominators to tell which of the
// search's back edges close a loop.
type finder struct {
	link     []graph.Node // by node: union-find, towards the outermost header so far
	owner    []graph.Node // by node: the header whose loop took it in, or graph.None
	isHeader []bool       // by node
	work     []graph.Node
	dom      *dom.Tree

	order, parents []int32 // the loop tree, for tree.Build
	position       []int32 // by loop id: its place in order
}

// discover finds the loops. If keep gives an id for a header, its loop gets
// that id again.
func (f *Forest) discover(keep map[graph.Node]int32) {
	f.dropIndex()
	d, search := &f.finder, f.g.Search()
	d.order, d.parents = append(d.order[:0], tree.Root), append(d.parents[:0], 0)
	f.blocks = f.blocks[:0]
	if len(search.BackEdges()) > 0 {
		if !d.collapse(f.g, search, nil) {
			if d.dom == nil {
				d.dom = dom.New(f.g)
			}
			d.collapse(f.g, search, d.dom)
		}
		f.record(search, keep)
	}
	f.tree.Build(len(f.loops), d.order, d.parents)
}

// collapse finds each node's owner. Without doms, it gives up at the first sign
// of irreducibility.
func (d *finder) collapse(g *graph.Graph, search *graph.Search, doms *dom.Tree) bool {
	d.link, d.owner = dense.Resize(d.link, g.Len()), dense.Resize(d.owner, g.Len())
	d.isHeader = dense.Zeroed(d.isHeader, g.Len())
	for n := range d.link {
		d.link[n], d.owner[n] = graph.Node(n), graph.None
	}
	for _, e := range search.BackEdges() {
		if doms == nil || doms.Dominates(e.To, e.From) {
			d.isHeader[e.To] = true
		}
	}
	for _, n := range search.Postorder() {
		if d.isHeader[n] && !d.gather(g, search, doms, n) {
			return false
		}
	}
	return true
}

// gather walks back from the latches of header, stepping over inner loops.
func (d *finder) gather(g *graph.Graph, search *graph.Search, doms *dom.Tree, header graph.Node) bool {
	link, work := d.link, append(d.work[:0], header)
	for i := 0; i < len(work); i++ {
		for _, pred := range g.Preds(work[i]) {
			if !search.IsAncestor(header, pred) {
				if i > 0 && search.Index(pred) >= 0 {
					return false
				}
			} else if i > 0 || doms == nil || doms.Dominates(header, pred) {
				if n := dense.Find(link, pred); n != header {
					link[n], d.owner[n] = header, header
					work = append(work, n)
				}
			}
		}
	}
	d.work = work
	return true
}

// record turns owners into loops and their lists of blocks.
func (f *Forest) record(search *graph.Search, keep map[graph.Node]int32) {
	d := &f.finder
	f.blocks = dense.Zeroed(f.blocks, f.g.Len())
	d.position = dense.Zeroed(d.position, len(f.loops))
	for _, n := range slices.Backward(search.Postorder()) {
		id := tree.Root
		if owner := d.owner[n]; owner != graph.None {
			id = f.blocks[owner].loop
		}
		if d.isHeader[n] {
			d.parents = append(d.parents, d.position[id])
			if id = keep[n]; id == tree.Root {
				id = int32(len(f.loops))
				f.loops, d.position = append(f.loops, record{}), append(d.position, 0)
			}
			f.loops[id], d.position[id] = record{}, int32(len(d.order))
			d.order = append(d.order, id)
		}
		if id != tree.Root {
			f.link(n, id)
		}
	}
}
