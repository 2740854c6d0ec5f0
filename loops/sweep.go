package loops

import (
	"math/bits"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// sweep is the fast path for a reducible graph with up to 64 back edges: one pass
// in postorder, with a bit for each loop. It does the work of collapse and record,
// with positions for ids, and reports whether it could.
//
// A node gets the bit of each loop to whose back edge it has a forward path that
// avoids the header. It is in all those loops. Its innermost loop is among them,
// since a shortest path to that loop's back edge takes no other; and that has the
// highest bit, since an inner header comes later in reverse postorder. A bit that
// gets to the entry shows a way around a header, so the graph is irreducible.
func (f *Forest) sweep(search *graph.Search) bool {
	if len(search.BackEdges()) > 64 {
		return false
	}
	d := &f.finder
	f.listHeaders(search, nil)
	d.reaches = dense.Zeroed(d.reaches, f.g.Len())
	reaches, blocks := d.reaches, f.blocks
	// Each list of own blocks grows at the front, and gets its header last. The
	// header also stands for the empty list, which closes the circle. The nodes
	// outside all loops make a list too, which saves a branch and is never read.
	f.loops = dense.Reserve(f.loops, len(d.headers))
	loops := f.loops[:len(d.headers)]
	loops[tree.Root] = record{header: graph.Node(f.g.Len())}
	for id := 1; id < len(loops); id++ {
		loops[id] = record{header: d.headers[id]}
		reaches[d.headers[id]] = 1 << (id - 1) // until its turn, only back edges read this
	}
	for _, n := range search.Postorder() {
		own := reaches[n]
		all := own
		if succs := f.g.Succs(n); dense.OneOrTwo(succs) {
			all |= reaches[succs[0]] | reaches[succs[len(succs)-1]]
		} else {
			for _, to := range succs {
				all |= reaches[to]
			}
		}
		reaches[n] = all &^ own
		id := bits.Len64(all)
		l := &loops[id]
		blocks[n].loop, blocks[n].next = int32(id), l.header
		blocks[l.header].prev = n
		l.header = n
		l.own++
	}
	loops[tree.Root] = record{header: graph.None}
	if reaches[f.g.Entry()] != 0 {
		return false
	}
	f.loops = loops
	for id := 1; id < len(loops); id++ {
		parent := bits.Len64(reaches[d.headers[id]])
		d.ids, d.parents = append(d.ids, int32(id)), append(d.parents, int32(parent))
	}
	return true
}
