package cycles

import (
	"slices"
	"sort"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// A finder runs Havlak's algorithm ("Nesting of Reducible and Irreducible
// Loops", 1997) with Ramalingam's correction ("Identifying Loops in Almost
// Linear Time", 1999). It works on ranks: positions in preorder, from 1.
type finder struct {
	rank    []int32  // by node; 0 if unreachable
	nodes   []record // by rank
	link    []int32  // by rank: union-find, towards the outermost header so far
	headers []int32  // by cycle id: its header's rank
	parents []int32  // by cycle id
	work    []int32

	// Only irreducible graphs need these.
	sides     []side     // by rank; empty until a side edge is found
	sideEdges []sideEdge // from 1
	path      []int32    // from the root of the search down to a header
}

type record struct {
	node                  graph.Node
	parent                int32 // in the search tree
	end                   int32 // the rank after its last descendant's; 0 until it is finished
	todo                  int32 // how many successors the search has yet to take
	cycle                 int32 // until number: the header whose cycle took it in
	isHeader, irreducible bool
}

// A side is what side edges add to a record.
type side struct {
	// entered is the highest search ancestor that it shares with the source of
	// one of its side edges, or 0. It is an entry of each cycle headed below that.
	entered int32
	// For a header, deepEntered is the same over all other nodes of its cycle.
	deepEntered int32
	// waiting lists the side edges whose ends have this common ancestor, and
	// arrived those that now count as edges into this node.
	waiting, arrived int32
}

// A sideEdge enters a cycle elsewhere than at its header. It matters again
// only to headers above both its ends, so it waits at their common ancestor
// rather than being looked at by each cycle in between.
type sideEdge struct{ from, to, next int32 }

func (f *Forest) compute() {
	f.version, f.reducible = f.g.Version(), true
	if f.layout.Load() != nil {
		f.layout.Store(nil)
	}
	f.headers, f.parents, f.sides = append(f.headers[:0], 0), append(f.parents[:0], tree.Root), f.sides[:0]
	if backEdges := f.search(f.g); backEdges > 0 {
		most := 1 + min(backEdges, len(f.nodes))
		f.headers, f.parents = dense.Reserve(f.headers, most), dense.Reserve(f.parents, most)
		f.collapse(f.g)
		f.number()
	}
	f.work = identity(f.work, len(f.headers))
	f.tree.Build(len(f.headers), f.work, f.parents)
}

// identity returns 0 to n-1, in the memory of s.
func identity(s []int32, n int) []int32 {
	s = dense.Resize(s, n)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// search ranks the nodes, marks the targets of back edges as headers, and
// counts those edges.
func (f *finder) search(g *graph.Graph) (backEdges int) {
	rank, nodes := dense.Zeroed(f.rank, g.Len()), dense.Resize(f.nodes, g.Len()+1)
	nodes[0] = record{}
	count := int32(1)
	if entry := g.Entry(); entry != graph.None {
		succs := g.Succs(entry)
		rank[entry], nodes[1] = 1, record{node: entry}
		count++
		for v := int32(1); ; {
			if len(succs) == 0 {
				nodes[v].end = count
				v = nodes[v].parent
				if v == 0 {
					break
				}
				succs = g.Succs(nodes[v].node)[:nodes[v].todo]
				continue
			}
			to := succs[len(succs)-1]
			succs = succs[:len(succs)-1]
			if w := rank[to]; w == 0 {
				nodes[v].todo = int32(len(succs))
				rank[to], nodes[count] = count, record{node: to, parent: v}
				v, succs = count, g.Succs(to)
				count++
			} else if nodes[w].end == 0 {
				nodes[w].isHeader = true
				backEdges++
			}
		}
	}
	f.rank, f.nodes = rank, nodes[:count]
	return backEdges
}

// collapse gathers each header's cycle, inner ones first.
func (f *finder) collapse(g *graph.Graph) {
	f.link, f.work = identity(f.link, len(f.nodes)), dense.Resize(f.work, len(f.nodes))
	for h := int32(len(f.nodes)) - 1; h > 0; h-- {
		if len(f.sides) > 0 {
			f.deliver(h)
		}
		if f.nodes[h].isHeader {
			f.gather(g, h)
		}
	}
}

// deliver hands each side edge that waits at h to the outermost cycle so far
// around its target.
func (f *finder) deliver(h int32) {
	for i := f.sides[h].waiting; i != 0; {
		e := &f.sideEdges[i]
		target := &f.sides[dense.Find(f.link, e.to)]
		i, e.next, target.arrived = e.next, target.arrived, i
	}
}

// gather walks back from the back edges of h, among h's descendants.
func (f *finder) gather(g *graph.Graph, h int32) {
	header, work := &f.nodes[h], f.work[:0]
	take := func(v int32) {
		v = dense.Find(f.link, v)
		if v != h {
			f.link[v], f.nodes[v].cycle = h, h
			work = append(work, v)
		}
	}
	for _, pred := range g.Preds(header.node) {
		if u := f.rank[pred]; h <= u && u < header.end {
			take(u)
		}
	}
	entered := int32(0)
	for i := 0; i < len(work); i++ {
		v := work[i]
		for _, pred := range g.Preds(f.nodes[v].node) {
			if u := f.rank[pred]; h <= u && u < header.end {
				take(u)
			} else if u != 0 {
				f.postpone(u, v, h)
			}
		}
		if len(f.sides) > 0 {
			member := &f.sides[v]
			for e := member.arrived; e != 0; e = f.sideEdges[e].next {
				take(f.sideEdges[e].from)
			}
			entered = higher(entered, higher(member.entered, member.deepEntered))
		}
	}
	if entered != 0 {
		f.sides[h].deepEntered, header.irreducible = entered, entered < h
	}
}

// higher returns the lesser rank, where 0 stands for none.
func higher(a, b int32) int32 { return int32(min(uint32(a-1), uint32(b-1))) + 1 }

// postpone records an edge into the cycle of h from a node that is not below h.
func (f *finder) postpone(from, to, h int32) {
	if len(f.sides) == 0 {
		f.sides, f.sideEdges = dense.Zeroed(f.sides, len(f.nodes)), append(f.sideEdges[:0], sideEdge{})
		f.path = append(dense.Reserve(f.path[:0], len(f.nodes)), 0)
	}
	// The ancestors of h that hold from too are a prefix of its path.
	path := f.pathTo(h)
	shared := sort.Search(len(path), func(i int) bool { return from < path[i] || from >= f.nodes[path[i]].end })
	top := path[shared-1]
	f.sides[to].entered = higher(f.sides[to].entered, top)
	f.sideEdges = dense.Push(f.sideEdges, sideEdge{from, to, f.sides[top].waiting})
	f.sides[top].waiting = int32(len(f.sideEdges) - 1)
}

// pathTo returns the search ancestors of h, from the root down to h itself. From
// call to call h may only fall. Then the old path holds ancestors of h up to h's
// rank, and what lies beyond is never needed again, so all calls take linear time.
func (f *finder) pathTo(h int32) []int32 {
	path := f.path
	for path[len(path)-1] > h {
		path = path[:len(path)-1]
	}
	kept := len(path)
	for v := h; v != path[kept-1]; v = f.nodes[v].parent {
		path = append(path, v)
	}
	slices.Reverse(path[kept:])
	f.path = path
	return path[1:] // without the 0 that stands above the root
}

// number gives ids to the cycles, in the order of their headers.
func (f *Forest) number() {
	for v := 1; v < len(f.nodes); v++ {
		r := &f.nodes[v]
		r.cycle = f.nodes[r.cycle].cycle
		if r.isHeader {
			f.headers, f.parents = append(f.headers, int32(v)), append(f.parents, r.cycle)
			r.cycle = int32(len(f.headers) - 1)
			f.reducible = f.reducible && !r.irreducible
		}
	}
}
