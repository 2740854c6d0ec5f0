package gyre

import (
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// Edit calls change, which edits the bare graph and mends dominators and loops
// by hand. It is for changes that the other methods do not cover, or that the
// caller knows more about. It must not be called within a Batch.
//
// If change panics, every result is stale, as after an edit of the bare graph.
func (a *Analysis) Edit(change func(dom.Editor, loops.Editor)) {
	a.editing++
	defer func() { a.editing-- }()
	a.Dom().Edit(func(d dom.Editor) {
		a.Loops().Edit(func(f loops.Editor) { change(d, f) })
	})
	a.domAt.Store(a.g.Version() + 1)
}

// A batch holds the edge changes that the results have not yet been told of.
type batch struct {
	added, removed []graph.Edge
	newEntry       graph.Node // graph.None unless the entry has moved
}

// Batch calls edits, which edits through a, and updates dominators and loops
// once, at the end. Until then they give the dominators and the loops' blocks
// as they were, while all that reads edges sees the new ones.
//
// Dominators are recomputed only below the changed edges. Loops are found afresh
// if a reachable edge is removed or a new one may change a loop. Either can take
// linear time, so batch such edits, or mend by hand with Edit. A loop whose
// header still heads a loop keeps its handle.
func (a *Analysis) Batch(edits func()) {
	if a.batch != nil {
		edits()
		return
	}
	a.Edit(func(d dom.Editor, f loops.Editor) {
		b := &batch{newEntry: graph.None}
		a.batch = b
		defer func() { a.batch = nil }()
		edits()
		sameLoops := b.newEntry == graph.None && a.leavesLoops(b)
		if b.newEntry != graph.None {
			oldEntry := slices.Collect(a.Dom().Roots())[0]
			d.SetIdom(b.newEntry, graph.None)
			d.SetIdom(oldEntry, b.newEntry)
			b.removed = append(b.removed, graph.Edge{From: b.newEntry, To: oldEntry})
		}
		d.Update(b.added, b.removed)
		if !sameLoops {
			f.Rediscover()
		}
	})
}

// leavesLoops reports whether the changes plainly leave every loop as it is.
func (a *Analysis) leavesLoops(b *batch) bool {
	doms, forest := a.Dom(), a.Loops()
	for _, e := range b.removed {
		if doms.Has(e.From) {
			return false
		}
	}
	for _, e := range b.added {
		if !doms.Has(e.From) || len(a.g.Succs(e.To)) == 0 {
			continue
		}
		// An edge may stay in a loop, leave it, or enter it at its header.
		l, inLoop := forest.LoopOf(e.To)
		isHeader := forest.IsHeader(e.To)
		if isHeader && l.Contains(e.From) {
			continue
		}
		if isHeader {
			l, inLoop = l.Parent()
		}
		if !doms.Has(e.To) || doms.Dominates(e.To, e.From) || inLoop && !l.Contains(e.From) {
			return false
		}
	}
	return true
}

// AddNode adds a node without edges. It is unreachable for now, unless the
// graph was empty: then it is the entry.
func (a *Analysis) AddNode() (n graph.Node) {
	a.Edit(func(d dom.Editor, _ loops.Editor) {
		if n = a.g.AddNode(); n == a.g.Entry() {
			d.SetIdom(n, graph.None)
		}
	})
	return n
}

// RemoveNode removes n and its edges, as a Batch of one edit.
func (a *Analysis) RemoveNode(n graph.Node) {
	a.Batch(func() {
		edges := slices.AppendSeq(slices.Collect(a.g.OutEdges(n)), a.g.InEdges(n))
		a.g.RemoveNode(n)
		a.batch.removed = append(a.batch.removed, edges...)
	})
}

// AddEdge adds an edge after the other out-edges of from, as a Batch of one edit.
func (a *Analysis) AddEdge(from, to graph.Node) (e graph.Edge) {
	a.Batch(func() {
		e = a.g.AddEdge(from, to)
		a.batch.added = append(a.batch.added, e)
	})
	return e
}

// RemoveEdge removes e, as a Batch of one edit.
func (a *Analysis) RemoveEdge(e graph.Edge) {
	a.Batch(func() {
		a.g.RemoveEdge(e)
		a.batch.removed = append(a.batch.removed, e)
	})
}

// Redirect gives e a new target, as a Batch of one edit.
func (a *Analysis) Redirect(e graph.Edge, to graph.Node) {
	a.Batch(func() {
		a.g.Redirect(e, to)
		a.batch.removed = append(a.batch.removed, e)
		a.batch.added = append(a.batch.added, graph.Edge{From: e.From, To: to})
	})
}
