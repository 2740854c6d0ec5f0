package gyre

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/loops"
)

// split is Edit for the changes that can update loops without dominators. Those
// are kept current only if someone has asked for them; otherwise d is nil.
func (a *Analysis) split(change func(d *dom.Editor, f loops.Editor)) {
	if a.editing > 0 || a.domAt.Load() == a.g.Version()+1 {
		a.Edit(func(d dom.Editor, f loops.Editor) {
			a.record(func() { change(&d, f) })
		})
	} else {
		a.Loops().Edit(func(f loops.Editor) { change(nil, f) })
	}
}

// SplitBlock cuts n in two. The new node takes the out-edges of n, with the
// marks that concern them, and becomes its only successor.
func (a *Analysis) SplitBlock(n graph.Node) (tail graph.Node) {
	a.split(func(d *dom.Editor, f loops.Editor) {
		edges := slices.Collect(a.g.OutEdges(n))
		tail = a.g.AddNode()
		for _, e := range edges {
			a.note(a.g.AddEdge(tail, e.To), e)
		}
		for _, e := range slices.Backward(edges) {
			a.g.RemoveEdge(e)
		}
		a.note(a.g.AddEdge(n, tail))
		const ofTerminator = graph.NoHoist | graph.NoRedirect
		a.g.SetMarks(tail, a.g.Marks(n)&ofTerminator)
		a.g.SetMarks(n, a.g.Marks(n)&^ofTerminator)
		if a.batch == nil {
			if d != nil {
				d.SplitBlock(n, tail)
			}
			l, _ := a.Loops().LoopOf(n)
			f.MoveBlock(tail, l)
		}
	})
	return tail
}

// note tells the open batch, if any, of one new edge and some old ones.
func (a *Analysis) note(added graph.Edge, removed ...graph.Edge) {
	if b := a.batch; b != nil {
		b.added, b.removed = append(b.added, added), append(b.removed, removed...)
	}
}

// SplitEntry puts a new entry before the old one, which is its only successor.
// That is how a loop headed by the entry gets a preheader.
func (a *Analysis) SplitEntry() (entry graph.Node) {
	a.split(func(d *dom.Editor, _ loops.Editor) {
		old := a.g.Entry()
		entry = a.g.AddNode()
		a.note(a.g.AddEdge(entry, old))
		a.g.SetEntry(entry)
		if a.batch != nil {
			a.batch.newEntry = entry
		} else if d != nil {
			d.SplitPreds(entry)
		}
	})
	return entry
}

// SplitPreds routes edges, which must be distinct in-edges of n, through a new
// node whose only successor is n. Marks are not consulted; package canon does that.
//
// If n heads a loop, and edges holds every way in and some back edges, the new
// node heads a new loop around it. If it holds all back edges too, the new node
// becomes the loop's header.
func (a *Analysis) SplitPreds(n graph.Node, edges ...graph.Edge) (before graph.Node) {
	for _, e := range edges {
		if e.To != n {
			panic(fmt.Sprintf("gyre: edge %v does not lead to node %d", e, n))
		}
	}
	a.split(func(d *dom.Editor, f loops.Editor) {
		before = a.g.SplitPreds(n, edges...)
		a.note(graph.Edge{From: before, To: n})
		for _, e := range edges {
			a.note(graph.Edge{From: e.From, To: before}, e)
		}
		if a.batch == nil {
			if d != nil {
				d.SplitPreds(before)
			}
			a.placeSplit(f, before, n)
		}
	})
	return before
}

// placeSplit puts the new node before n in its loop.
func (a *Analysis) placeSplit(f loops.Editor, before, n graph.Node) {
	l, inLoop := a.Loops().LoopOf(n)
	if !inLoop {
		return
	}
	parent, nested := l.Parent()
	moved, isOutside := a.g.Preds(before), func(pred graph.Node) bool { return pred != before && !l.Contains(pred) }
	if !slices.ContainsFunc(moved, l.Contains) {
		if nested && slices.ContainsFunc(moved, parent.Contains) { // or else they are unreachable
			f.MoveBlock(before, parent)
		}
		return
	}
	enters := n == l.Header() && slices.ContainsFunc(moved, isOutside)
	takesAll := enters && n != a.g.Entry() && !slices.ContainsFunc(a.g.Preds(n), isOutside)
	if enters && !takesAll { // it depends on which of the ways in are reachable
		doms := a.Dom()
		enters = slices.ContainsFunc(moved, func(pred graph.Node) bool { return isOutside(pred) && doms.Has(pred) })
		takesAll = doms.Dominates(before, n)
	}
	switch {
	case !enters:
		f.MoveBlock(before, l)
	case !takesAll:
		f.Rediscover() // the loop now has two entries
	case l.NumBackEdges() == 0:
		f.SetHeader(l, before)
	default:
		outer := f.NewLoop(parent, before)
		f.Replace(l, outer)
		f.Attach(l, outer)
		a.shrink(f, l, outer)
	}
}

// shrink moves to outer what no longer leads to a back edge of l. It steps over
// inner loops, from any of their blocks to their header.
func (a *Analysis) shrink(f loops.Editor, l, outer loops.Loop) {
	var stays dense.Set[graph.Node]
	stays.Add(l.Header())
	for work := []graph.Node{l.Header()}; len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		for _, pred := range a.g.Preds(n) {
			if !l.Contains(pred) {
				continue
			}
			if inner, _ := a.Loops().LoopOf(pred); inner != l {
				pred = inner.Header()
			}
			if stays.Add(pred) {
				work = append(work, pred)
			}
		}
	}
	for _, n := range slices.Collect(l.OwnBlocks()) {
		if !stays.Has(n) {
			f.MoveBlock(n, outer)
		}
	}
	for child := range l.Children() {
		if !stays.Has(child.Header()) {
			f.Attach(child, outer)
		}
	}
}
