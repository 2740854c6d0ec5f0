// Package graph is the control-flow graph that gyre's analyses read.
//
// Nodes are dense integers. A node's successors are ordered and may repeat, as
// the targets of a switch do. Self-loops, unreachable nodes and an entry with
// predecessors are all allowed. Build a graph from your own block type with
// [Explore] or [FromBlocks], or from integers with [FromSuccs].
//
// Any number of goroutines may read a graph, but an edit must run alone. Like
// an index out of range, a node or edge that is not in the graph panics.
package graph

import (
	"iter"
	"strconv"

	"github.com/gyre/gyre/internal/lazy"
)

// A Node is a basic block, numbered from 0.
type Node int32

// None stands beside a false ok, and is the entry of an empty graph.
const None Node = -1

// An Edge is one of the ways out of a node: Succs(From)[Index] is To.
type Edge struct {
	From, To Node
	Index    int
}

// String formats e as "from->to".
func (e Edge) String() string { return strconv.Itoa(int(e.From)) + "->" + strconv.Itoa(int(e.To)) }

// A Mark is a set of facts about a node that its edges do not show.
type Mark uint8

const (
	// NoHoist marks a node that cannot be a preheader, because code cannot be
	// moved to its end: in LLVM, one that ends in catchret or callbr.
	NoHoist Mark = 1 << iota
	// NoRedirect marks a node whose out-edges cannot be given another target,
	// such as one that ends in a computed goto.
	NoRedirect
	// NoSplit marks a node before which no node can be inserted, such as a
	// funclet pad.
	NoSplit
	// LandingPad marks a node that only unwinding reaches. A node inserted
	// before it becomes a pad in its stead, so all its in-edges are split at once.
	LandingPad

	removed Mark = 1 << 7
)

// A Graph is a directed graph with an entry node. The zero value is an empty
// graph, whose first node will be the entry. A Graph must not be copied.
type Graph struct {
	succs, preds lists
	marks        []Mark // by node
	entry        Node
	version      uint64
	resetAt      uint64 // the version that the last Reset made

	searched lazy.Guard
	search   Search
}

// Len returns the number of node ids in use, those of removed nodes included:
// the length for a slice indexed by Node.
func (g *Graph) Len() int { return len(g.marks) }

// Has reports whether n is a node of g that has not been removed.
func (g *Graph) Has(n Node) bool { return uint(n) < uint(len(g.marks)) && g.marks[n]&removed == 0 }

// Nodes yields every node in rising order, reachable or not. It leaves out
// those that are added or removed while it runs.
func (g *Graph) Nodes() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		for n := range Node(len(g.marks)) {
			if g.Has(n) && !yield(n) {
				return
			}
		}
	}
}

// Entry returns the node where execution starts, or None if g is empty.
func (g *Graph) Entry() Node {
	if len(g.marks) == 0 {
		return None
	}
	return g.entry
}

// Succs returns the targets of n's out-edges, in order. The slice is read-only
// and valid until the next edit.
func (g *Graph) Succs(n Node) []Node { return g.succs.of(n) }

// Preds returns the source of each edge into n. They rise in a newly built
// graph, where LLVM's mostly fall; edits may reorder them. The slice is read-only
// and valid until the next edit.
func (g *Graph) Preds(n Node) []Node { return g.preds.of(n) }

// OutEdges yields the edges out of n, in the order of Succs. Edges may be
// redirected meanwhile, or added, and then are left out. Removing one renumbers
// the others, so the range panics if it has any still to yield.
func (g *Graph) OutEdges(n Node) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		version, drops := g.version, g.succs.dropsOf(n)
		for i := range len(g.Succs(n)) {
			if g.version != version {
				g.mustBeIntact(&g.succs, n, version, drops)
			}
			if !yield(Edge{n, g.Succs(n)[i], i}) {
				return
			}
		}
	}
}

// InEdges yields the edges into n, in the order of Preds, but none that is
// added meanwhile. Collect them before redirecting or removing any: that reorders
// the others, so the range panics if it has any still to yield.
func (g *Graph) InEdges(n Node) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		version, drops := g.version, g.preds.dropsOf(n)
		for i, from := range g.Preds(n) {
			if g.version != version {
				g.mustBeIntact(&g.preds, n, version, drops)
			}
			if !yield(Edge{from, n, int(*g.preds.twin(n, i))}) {
				return
			}
		}
	}
}

// mustBeIntact panics if n's list has lost an edge since a range over it began,
// at the given version and count of drops.
func (g *Graph) mustBeIntact(l *lists, n Node, version uint64, drops uint32) {
	if g.resetAt > version || l.dropsOf(n) != drops {
		panic("graph: node " + strconv.Itoa(int(n)) + " lost an edge while ranging over its edges; collect them first")
	}
}

// Marks returns the marks of n. A new node has none.
func (g *Graph) Marks(n Node) Mark { return g.marks[n] &^ removed }

// SetMarks replaces the marks of n. Analyses read marks when asked, so this
// makes no result stale.
func (g *Graph) SetMarks(n Node, m Mark) {
	g.mustHave(n)
	g.marks[n] = m &^ removed
}

// Version returns a number that grows with every change of nodes, edges or
// entry. A result computed from g is current as long as it stays the same.
func (g *Graph) Version() uint64 { return g.version }
