package graph

import (
	"fmt"

	"github.com/gyre/gyre/internal/dense"
)

// AddNode adds a node without edges. Its id is the old Len: the id of a
// removed node is not used again before Reset.
//
// Like every edit of the bare graph, it makes all results stale. To keep
// dominators and loops current instead, edit through a gyre.Analysis.
func (g *Graph) AddNode() Node {
	g.version++
	n := len(g.marks)
	g.marks = dense.Extend(g.marks, n+1)
	g.succs.spans = dense.Extend(g.succs.spans, n+1)
	g.preds.spans = dense.Extend(g.preds.spans, n+1)
	return Node(n)
}

// RemoveNode removes n and its edges. The entry cannot be removed.
func (g *Graph) RemoveNode(n Node) {
	g.mustHave(n)
	if n == g.entry {
		panic("graph: the entry cannot be removed; call SetEntry first")
	}
	for i := len(g.Succs(n)) - 1; i >= 0; i-- {
		g.RemoveEdge(Edge{n, g.Succs(n)[i], i})
	}
	for i := len(g.Preds(n)) - 1; i >= 0; i-- {
		g.RemoveEdge(Edge{g.Preds(n)[i], n, int(*g.preds.twin(n, i))})
	}
	g.version++
	g.marks[n] = removed
}

// SetEntry makes n the entry.
func (g *Graph) SetEntry(n Node) {
	g.mustHave(n)
	g.version++
	g.entry = n
}

// AddEdge adds an edge after the other out-edges of from, and returns it.
func (g *Graph) AddEdge(from, to Node) Edge {
	g.mustHave(from)
	g.mustHave(to)
	g.version++
	index := len(g.Succs(from))
	g.succs.push(from, to, g.preds.push(to, from, int32(index)))
	return Edge{from, to, index}
}

// RemoveEdge removes e. The later out-edges of e.From move down by one index.
func (g *Graph) RemoveEdge(e Edge) {
	g.dropPred(e)
	for i := e.Index + 1; i < len(g.Succs(e.From)); i++ {
		g.succs.shift(e.From, i, i-1, &g.preds)
	}
	g.succs.pop(e.From)
}

// Redirect gives e a new target, in constant amortised time.
func (g *Graph) Redirect(e Edge, to Node) {
	g.mustHave(to)
	g.dropPred(e)
	g.succs.set(e.From, e.Index, to, g.preds.push(to, e.From, int32(e.Index)))
}

// SplitPreds routes edges, which must be distinct in-edges of n, through a new
// node whose only successor is n. It is AddNode, AddEdge and a Redirect of each, in
// less memory.
func (g *Graph) SplitPreds(n Node, edges ...Edge) (before Node) {
	g.mustHave(n)
	for _, e := range edges {
		g.mustHaveEdge(e)
		if e.To != n {
			panic(fmt.Sprintf("graph: edge %v does not lead to node %d", e, n))
		}
	}
	before = g.AddNode()
	if len(edges) == 0 {
		g.AddEdge(before, n)
		return before
	}
	g.succs.allot(before, 1)
	g.preds.allot(before, len(edges))
	for i, e := range edges {
		if i > 0 {
			g.dropPred(e)
		} else { // the new edge takes this one's place, so the list of n need not grow
			place := *g.succs.twin(e.From, e.Index)
			g.preds.set(n, int(place), before, 0)
			g.succs.set(before, 0, n, place)
			g.preds.countDrop(n)
		}
		g.preds.set(before, i, e.From, int32(e.Index))
		g.succs.set(e.From, e.Index, before, int32(i))
	}
	return before
}

// allot gives the new node n a list of exactly size entries, yet to be set.
func (l *lists) allot(n Node, size int) {
	start := len(l.nodes)
	l.nodes, l.twins = dense.Extend(l.nodes, start+size), dense.Extend(l.twins, start+size)
	l.spans[n] = span{int32(start), int32(start + size)}
}

// dropPred takes e off its target's predecessors; the last one fills the gap.
func (g *Graph) dropPred(e Edge) {
	g.mustHaveEdge(e)
	g.version++
	g.preds.shift(e.To, len(g.Preds(e.To))-1, int(*g.succs.twin(e.From, e.Index)), &g.succs)
	g.preds.pop(e.To)
}

func (g *Graph) mustHaveEdge(e Edge) {
	if !g.Has(e.From) || uint(e.Index) >= uint(len(g.Succs(e.From))) || g.Succs(e.From)[e.Index] != e.To {
		panic(fmt.Sprintf("graph: no edge %v at index %d", e, e.Index))
	}
}

func (g *Graph) mustHave(n Node) {
	if !g.Has(n) {
		panic(fmt.Sprintf("graph: no node %d", n))
	}
}
