package gyre

import (
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// Edit calls change, which edits the bare graph and updates dominators and loops
// by hand. It is for changes that the other methods do not cover, or that the
// caller knows more about. It must not be called within a Batch.
//
// If change panics, every result is stale, as after an edit of the bare graph.
func (a *Analysis) Edit(change func(dom.Editor, loops.Editor)) {
	if a.editing == 0 {
		a.bare = false
	}
	a.editing++
	defer func() { a.editing-- }()
	a.Dom().Edit(func(d dom.Editor) {
		a.Loops().Edit(func(f loops.Editor) { change(d, f) })
	})
	a.domAt.Store(a.g.Version() + 1)
	if a.bare && a.editing == 1 {
		// The results now count as current, but have missed an edit. A new version
		// makes them stale, as that edit would have done outside the Batch.
		a.outdate()
	}
}

// outdate gives the graph a new version, and changes nothing else.
func (a *Analysis) outdate() {
	if a.g.Len() == 0 {
		_ = a.g.Reset(nil) // an empty graph is never in error
		return
	}
	a.g.SetEntry(a.g.Entry())
}

// A batch holds the edge changes that the results have not yet been told of.
type batch struct {
	added, removed []graph.Edge
	newEntry       graph.Node // graph.None unless the entry has moved
	version        uint64     // of the graph, after the last edit that is recorded here
}

// record calls edit, which changes the graph and tells the open batch, if any.
// A version that no such call has made shows an edit of the bare graph.
func (a *Analysis) record(edit func()) {
	b := a.batch
	if b == nil {
		edit()
		return
	}
	a.bare = a.bare || a.g.Version() != b.version
	edit()
	b.version = a.g.Version()
}

// batched is record, in a Batch of its own if none is open.
func (a *Analysis) batched(edit func()) { a.Batch(func() { a.record(edit) }) }

// Batch calls edits, which edits through a, and updates dominators and loops
// once, at the end. Until then they give the dominators and the loops' blocks
// as they were, while all that reads edges sees the new ones.
//
// Dominators are recomputed only below the changed edges. Loops are found afresh
// if a reachable edge is removed or a new one may change a loop. Either can take
// linear time, so batch such edits, or update by hand with Edit. A loop whose
// header still heads a loop keeps its handle.
//
// If edits changes the bare graph too, then at the end every result is stale
// and every handle ends, as after any such change.
func (a *Analysis) Batch(edits func()) {
	if a.batch != nil {
		edits()
		return
	}
	a.Edit(func(d dom.Editor, f loops.Editor) {
		b := &batch{newEntry: graph.None, version: a.g.Version()}
		a.batch = b
		defer func() { a.batch = nil }()
		edits()
		a.bare = a.bare || a.g.Version() != b.version
		if a.bare {
			return
		}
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
		a.record(func() { n = a.g.AddNode() })
		if n == a.g.Entry() {
			d.SetIdom(n, graph.None)
		}
	})
	return n
}

// RemoveNode removes n and its edges, as a Batch of one edit.
func (a *Analysis) RemoveNode(n graph.Node) {
	a.batched(func() {
		edges := slices.AppendSeq(slices.Collect(a.g.OutEdges(n)), a.g.InEdges(n))
		a.g.RemoveNode(n)
		a.batch.removed = append(a.batch.removed, edges...)
	})
}

// AddEdge adds an edge after the other out-edges of from, as a Batch of one edit.
func (a *Analysis) AddEdge(from, to graph.Node) (e graph.Edge) {
	a.batched(func() {
		e = a.g.AddEdge(from, to)
		a.batch.added = append(a.batch.added, e)
	})
	return e
}

// RemoveEdge removes e, as a Batch of one edit.
func (a *Analysis) RemoveEdge(e graph.Edge) {
	a.batched(func() {
		a.g.RemoveEdge(e)
		a.batch.removed = append(a.batch.removed, e)
	})
}

// Redirect gives e a new target, as a Batch of one edit.
func (a *Analysis) Redirect(e graph.Edge, to graph.Node) {
	a.batched(func() {
		a.g.Redirect(e, to)
		a.batch.removed = append(a.batch.removed, e)
		a.batch.added = append(a.batch.added, graph.Edge{From: e.From, To: to})
	})
}
