package cycles

import (
	"slices"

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
	searchTree                 tree.Tree
	searchOrder, searchParents []int32
	sideEdges                  []sideEdge // from 1
}

type record struct {
	node   graph.Node
	parent int32 // in the search tree
	end    int32 // the rank after its last descendant's; 0 until it is finished
	todo   int32 // how many successors the search has yet to take
	owner  int32 // the header whose cycle took it in
	cycle  int32
	// entered is the highest search ancestor that it shares with the source of
	// one of its side edges, or 0. It is an entry of each cycle headed below that.
	entered int32
	// For a header, deepEntered is the same over all other nodes of its cycle.
	deepEntered int32
	// waiting lists the side edges whose ends have this common ancestor, and
	// arrived those that now count as edges into this node.
	waiting, arrived      int32
	isHeader, irreducible bool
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
	f.headers, f.parents = append(f.headers[:0], 0), append(f.parents[:0], tree.Root)
	if f.search(f.g) {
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
// reports whether there are any.
func (f *finder) search(g *graph.Graph) (cyclic bool) {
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
				if v = nodes[v].parent; v == 0 {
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
				nodes[w].isHeader, cyclic = true, true
			}
		}
	}
	f.rank, f.nodes = rank, nodes[:count]
	return cyclic
}

// collapse gathers each header's cycle, inner ones first.
func (f *finder) collapse(g *graph.Graph) {
	f.link = identity(f.link, len(f.nodes))
	f.sideEdges = f.sideEdges[:0]
	for h := int32(len(f.nodes)) - 1; h > 0; h-- {
		for i := f.nodes[h].waiting; i != 0; {
			e := &f.sideEdges[i]
			target := &f.nodes[dense.Find(f.link, e.to)]
			i, e.next, target.arrived = e.next, target.arrived, i
		}
		if f.nodes[h].isHeader {
			f.gather(g, h)
		}
	}
}

// gather walks back from the back edges of h, among h's descendants.
func (f *finder) gather(g *graph.Graph, h int32) {
	header, work := &f.nodes[h], f.work[:0]
	take := func(v int32) {
		if v = dense.Find(f.link, v); v != h {
			f.link[v], f.nodes[v].owner = h, h
			work = append(work, v)
		}
	}
	for _, pred := range g.Preds(header.node) {
		if u := f.rank[pred]; h <= u && u < header.end {
			take(u)
		}
	}
	for i := 0; i < len(work); i++ {
		v := work[i]
		member := &f.nodes[v]
		for _, pred := range g.Preds(member.node) {
			if u := f.rank[pred]; h <= u && u < header.end {
				take(u)
			} else if u != 0 {
				f.postpone(u, v)
			}
		}
		for e := member.arrived; e != 0; e = f.sideEdges[e].next {
			take(f.sideEdges[e].from)
		}
		header.deepEntered = higher(header.deepEntered, higher(member.entered, member.deepEntered))
	}
	header.irreducible = header.deepEntered != 0 && header.deepEntered < h
	f.work = work
}

// higher returns the lesser rank, where 0 stands for none.
func higher(a, b int32) int32 { return int32(min(uint32(a-1), uint32(b-1))) + 1 }

func (f *finder) postpone(from, to int32) {
	if len(f.sideEdges) == 0 {
		f.sideEdges = append(f.sideEdges, sideEdge{})
		f.searchOrder, f.searchParents = identity(f.searchOrder, len(f.nodes)), dense.Resize(f.searchParents, len(f.nodes))
		for v := range f.nodes {
			f.searchParents[v] = f.nodes[v].parent
		}
		f.searchTree.Build(len(f.nodes), f.searchOrder, f.searchParents)
	}
	top := f.searchTree.Common(from, to)
	f.nodes[to].entered = higher(f.nodes[to].entered, top)
	f.sideEdges = append(f.sideEdges, sideEdge{from, to, f.nodes[top].waiting})
	f.nodes[top].waiting = int32(len(f.sideEdges) - 1)
}

// number gives ids to the cycles, in the order of their headers.
func (f *Forest) number() {
	for v := 1; v < len(f.nodes); v++ {
		r := &f.nodes[v]
		r.cycle = f.nodes[r.owner].cycle
		if r.isHeader {
			f.headers, f.parents = append(f.headers, int32(v)), append(f.parents, r.cycle)
			r.cycle = int32(len(f.headers) - 1)
			f.reducible = f.reducible && !r.irreducible
		}
	}
}

// A layout lists each node of a cycle once, in the forest's preorder.
type layout struct {
	first   []int32 // by preorder number of a cycle: where its own blocks start
	blocks  []graph.Node
	entered dense.RangeMin // beside blocks
}

func (f *Forest) laidOut() *layout {
	if l := f.layout.Load(); l != nil {
		return l
	}
	l := &layout{first: make([]int32, f.tree.Len()+1)}
	for _, r := range f.nodes {
		if start, _ := f.tree.Span(r.cycle); r.cycle != tree.Root {
			l.first[start+1]++
		}
	}
	for i := 1; i < len(l.first); i++ {
		l.first[i] += l.first[i-1]
	}
	next, total := slices.Clone(l.first), l.first[len(l.first)-1]
	l.blocks = make([]graph.Node, total)
	keys := make([]int32, total)
	for v, r := range f.nodes {
		if start, _ := f.tree.Span(r.cycle); r.cycle != tree.Root {
			l.blocks[next[start]], keys[next[start]] = r.node, higher(r.entered, int32(v))
			next[start]++
		}
	}
	if !f.reducible {
		l.entered = dense.NewRangeMin(keys)
	}
	f.layout.Store(l)
	return l
}
