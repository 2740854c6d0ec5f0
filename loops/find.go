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
//
// It knows a loop by its position: its header's place among the headers in reverse
// postorder, from 1. Until record, the forest's blocks hold positions, not ids.
type finder struct {
	headers []graph.Node // by position
	parents []int32      // by position
	link    []int32      // by position: union-find, towards the outermost loop so far
	ids     []int32      // by position
	work    []graph.Node
	reaches []uint64 // by node, for sweep
	dom     *dom.Tree
}

// discover finds the loops. If keep gives an id for a header, its loop gets
// that id again.
func (f *Forest) discover(keep map[graph.Node]int32) {
	f.dropIndex()
	d, search := &f.finder, f.g.Search()
	d.ids, d.parents = append(d.ids[:0], tree.Root), append(d.parents[:0], 0)
	switch {
	case len(search.BackEdges()) == 0:
		f.blocks = f.blocks[:0]
		if len(f.loops) == 1 && f.tree.Len() == 1 {
			return // the tree is a bare root already
		}
	case keep == nil && f.sweep(search):
	case f.collapse(search, nil):
		f.record(search, keep)
	default:
		if d.dom == nil {
			d.dom = dom.New(f.g)
		}
		f.collapse(search, d.dom)
		f.record(search, keep)
	}
	f.tree.Build(len(f.loops), d.ids, d.parents)
}

// collapse finds each node's innermost loop, and each loop's parent. Without doms,
// it gives up at the first sign of irreducibility.
func (f *Forest) collapse(search *graph.Search, doms *dom.Tree) bool {
	d := &f.finder
	f.listHeaders(search, doms)
	d.parents = dense.Zeroed(d.parents, len(d.headers))
	d.link, d.work = dense.Resize(d.link, len(d.headers)), dense.Resize(d.work, f.g.Len())
	for position := int32(len(d.headers)) - 1; position > 0; position-- {
		if !f.gather(search, doms, position) {
			return false
		}
	}
	return true
}

// listHeaders finds the headers, and takes all other nodes out of their loops.
func (f *Forest) listHeaders(search *graph.Search, doms *dom.Tree) {
	const isHeader = 1                            // gather replaces it before any outer loop can meet it
	blocks := dense.Zeroed(f.blocks, f.g.Len()+1) // sweep uses the spare one
	count := 0
	for _, e := range search.BackEdges() {
		if doms == nil || doms.Dominates(e.To, e.From) {
			count += dense.Count(blocks[e.To].loop == 0)
			blocks[e.To].loop = isHeader
		}
	}
	headers, post := dense.Resize(f.finder.headers, count+1), search.Postorder()
	for i := 0; count > 0; i++ { // store every node, but keep only headers
		headers[count] = post[i]
		count -= dense.Count(blocks[post[i]].loop == isHeader)
	}
	f.blocks, f.finder.headers = blocks, headers
}

// gather walks back from the latches of one loop, stepping over inner loops. It
// takes only descendants of the header, among which every loop has been gathered.
func (f *Forest) gather(search *graph.Search, doms *dom.Tree, position int32) bool {
	d, blocks := &f.finder, f.blocks
	header := d.headers[position]
	blocks[header].loop, d.link[position] = position, position
	work := append(d.work[:0], header)
	for i := 0; i < len(work); i++ {
		for _, pred := range f.g.Preds(work[i]) {
			if !search.IsAncestor(header, pred) {
				if i > 0 && search.Index(pred) >= 0 {
					return false
				}
				continue
			}
			if i == 0 && doms != nil && !doms.Dominates(header, pred) {
				continue
			}
			if inner := blocks[pred].loop; inner == 0 {
				blocks[pred].loop = position
				work = append(work, pred)
			} else if inner != position {
				if child := dense.Find(d.link, inner); child != position {
					d.link[child], d.parents[child] = position, position
					work = append(work, d.headers[child])
				}
			}
		}
	}
	return true
}

// record gives the loops their ids and their lists of blocks.
func (f *Forest) record(search *graph.Search, keep map[graph.Node]int32) {
	d := &f.finder
	d.ids = dense.Resize(d.ids, len(d.headers))
	d.ids[0] = tree.Root
	f.loops = dense.Reserve(f.loops, len(d.headers))
	for position := 1; position < len(d.headers); position++ {
		id, kept := keep[d.headers[position]]
		if !kept {
			id = int32(len(f.loops))
			f.loops = append(f.loops, record{})
		}
		d.ids[position], f.loops[id] = id, record{}
	}
	for _, n := range slices.Backward(search.Postorder()) {
		if position := f.blocks[n].loop; position != 0 {
			f.link(n, d.ids[position])
		}
	}
}
