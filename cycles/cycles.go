// Package cycles finds all cycles of a graph, irreducible ones too, as the
// nesting forest that LLVM's CycleInfo gives.
//
// A top-level cycle is a strongly connected component. Its header is the node
// that a depth-first search, last successor first, reaches first; its children
// are the cycles that remain without the header. An entry is the header or a
// node with a predecessor outside the cycle. A cycle with one entry is
// reducible, and is a natural loop.
//
// Unreachable nodes are in no cycle, and their edges make no entry.
//
// Sibling cycles, and a cycle's own blocks, come in the order that the search
// reaches them. LLVM has the same cycles and headers, but lists children, blocks
// and further entries in the order that it gathers them, walking backwards.
package cycles

import (
	"fmt"
	"iter"
	"sync/atomic"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/lazy"
	"github.com/gyre/gyre/internal/tree"
)

// A Forest holds the cycles of a graph. It follows the graph: a query after a
// change recomputes it. Any number of goroutines may query it at once. A range
// over cycles or entries panics if it goes on after a change.
type Forest struct {
	g       *graph.Graph
	guard   lazy.Guard
	version uint64
	finder
	tree      tree.Tree // of cycle ids, which start at 1
	reducible bool
	layout    atomic.Pointer[layout]
}

// New finds the cycles of g, in near-linear time.
func New(g *graph.Graph) *Forest { return (&Forest{g: g}).Refresh() }

// Refresh recomputes f now if the graph has changed, rather than at the next
// query. It returns f.
func (f *Forest) Refresh() *Forest {
	if !f.guard.Current(f.g.Version()) {
		f.guard.Refresh(f.g.Version(), f.compute)
	}
	return f
}

// Len returns the number of cycles, nested ones included.
func (f *Forest) Len() int { return f.Refresh().tree.Len() - 1 }

// IsReducible reports whether every cycle has a single entry.
func (f *Forest) IsReducible() bool { return f.Refresh().reducible }

// All yields every cycle, each before its children.
func (f *Forest) All() iter.Seq[Cycle] {
	return func(yield func(Cycle) bool) {
		for c := f.Refresh().handle(f.tree.First(tree.Root)); c.id != tree.Root && yield(c); {
			c.id = c.forest().tree.After(c.id, tree.Root)
		}
	}
}

// TopLevel yields the cycles that have no parent.
func (f *Forest) TopLevel() iter.Seq[Cycle] { return f.Refresh().handle(tree.Root).children }

// Regions yields the irreducible regions: the irreducible cycles that have no
// irreducible ancestor.
func (f *Forest) Regions() iter.Seq[Cycle] {
	return func(yield func(Cycle) bool) {
		if f.IsReducible() {
			return
		}
		last := tree.Root
		for c := range f.All() {
			if !c.IsReducible() && (last == tree.Root || !f.tree.Contains(last, c.id)) {
				last = c.id
				if !yield(c) {
					return
				}
			}
		}
	}
}

// CycleOf returns the innermost cycle that holds n.
func (f *Forest) CycleOf(n graph.Node) (c Cycle, ok bool) {
	return f.found(f.Refresh().cycleOf(n))
}

// Depth returns the number of cycles that hold n.
func (f *Forest) Depth(n graph.Node) int { return f.Refresh().tree.Depth(f.cycleOf(n)) }

func (f *Forest) cycleOf(n graph.Node) int32 {
	if n < 0 || int(n) >= f.g.Len() {
		return tree.Root
	}
	return f.nodes[f.rank[n]].cycle
}

func (f *Forest) handle(id int32) Cycle { return Cycle{f, f.version, id} }

func (f *Forest) found(id int32) (Cycle, bool) {
	if id == tree.Root {
		return Cycle{}, false
	}
	return f.handle(id), true
}

// A Cycle is a comparable handle to one cycle. Any change of the graph ends
// it, and then every method but Valid and String panics.
type Cycle struct {
	f       *Forest
	version uint64
	id      int32
}

// Valid reports whether c still describes a cycle.
func (c Cycle) Valid() bool { return c.f != nil && c.version == c.f.g.Version() }

// String names c by its header.
func (c Cycle) String() string {
	if !c.Valid() {
		return "invalid cycle"
	}
	return fmt.Sprint("cycle at ", c.Header())
}

func (c Cycle) forest() *Forest {
	if !c.Valid() {
		panic("cycles: the Cycle is zero, or its graph has changed")
	}
	return c.f
}

// Header returns the entry that the search reached first.
func (c Cycle) Header() graph.Node { return c.forest().nodes[c.f.headers[c.id]].node }

// Parent returns the cycle directly around c.
func (c Cycle) Parent() (parent Cycle, ok bool) { return c.forest().found(c.f.tree.Parent(c.id)) }

// Children yields the cycles directly inside c.
func (c Cycle) Children() iter.Seq[Cycle] { return c.children }

func (c Cycle) children(yield func(Cycle) bool) {
	for c.id = c.forest().tree.First(c.id); c.id != tree.Root && yield(c); {
		c.id = c.forest().tree.Next(c.id)
	}
}

// Depth returns 1 for a top-level cycle, and one more for each level of nesting.
func (c Cycle) Depth() int { return c.forest().tree.Depth(c.id) }

// IsReducible reports whether the header is the only entry of c. Cycles inside
// it may still be irreducible.
func (c Cycle) IsReducible() bool { return !c.forest().nodes[c.f.headers[c.id]].irreducible }

// Contains reports whether n is in c or a cycle inside it, in constant time.
func (c Cycle) Contains(n graph.Node) bool { return c.forest().tree.Contains(c.id, c.f.cycleOf(n)) }

// Blocks returns all nodes of c: its OwnBlocks, then the Blocks of each child.
// The slice is read-only.
func (c Cycle) Blocks() []graph.Node {
	l := c.forest().laidOut()
	start, end := c.f.tree.Span(c.id)
	return l.blocks[l.first[start]:l.first[end]:l.first[end]]
}

// OwnBlocks returns the nodes of c that are in no deeper cycle, the header
// first. The slice is read-only.
func (c Cycle) OwnBlocks() []graph.Node {
	l := c.forest().laidOut()
	start, _ := c.f.tree.Span(c.id)
	return l.blocks[l.first[start]:l.first[start+1]:l.first[start+1]]
}

// Entries yields the entries of c, the header first, in time near-linear in
// their number.
func (c Cycle) Entries() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if !yield(c.Header()) || c.IsReducible() {
			return
		}
		l, header := c.f.laidOut(), c.f.headers[c.id]
		start, end := c.f.tree.Span(c.id)
		start, end = l.first[start], l.first[end]
		for i := l.entered.Next(start+1, end, header); i < end && yield(l.blocks[i]); {
			c.forest() // panics if the graph has changed meanwhile
			i = l.entered.Next(i+1, end, header)
		}
	}
}
