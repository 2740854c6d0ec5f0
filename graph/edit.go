package graph

import "fmt"

// AddNode adds a node without edges. Its id is the old Len: the id of a
// removed node is not used again before Reset.
//
// Like every edit of the bare graph, it makes all results stale. To keep
// dominators and loops current instead, edit through a gyre.Analysis.
func (g *Graph) AddNode() Node {
	g.version++
	g.marks = append(g.marks, 0)
	g.succs.spans = append(g.succs.spans, span{})
	g.preds.spans = append(g.preds.spans, span{})
	return Node(len(g.marks) - 1)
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

// dropPred takes e off its target's predecessors; the last one fills the gap.
func (g *Graph) dropPred(e Edge) {
	if !g.Has(e.From) || uint(e.Index) >= uint(len(g.Succs(e.From))) || g.Succs(e.From)[e.Index] != e.To {
		panic(fmt.Sprintf("graph: no edge %v at index %d", e, e.Index))
	}
	g.version++
	g.preds.shift(e.To, len(g.Preds(e.To))-1, int(*g.succs.twin(e.From, e.Index)), &g.succs)
	g.preds.pop(e.To)
}

func (g *Graph) mustHave(n Node) {
	if !g.Has(n) {
		panic(fmt.Sprintf("graph: no node %d", n))
	}
}
