package loops

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/tree"
)

// An Editor updates a forest after its graph has been changed. It is valid during
// the call of [Forest.Edit] that made it. The edits of a gyre.Analysis do all
// this for you.
//
// An Editor trusts its caller; [Forest.Verify] checks the outcome. Wherever it
// takes a parent or a destination, the zero Loop is the top level.
type Editor struct{ f *Forest }

// Edit calls change, which may change the graph and must then update the forest
// to match. Meanwhile f does not recompute; afterwards it counts as current, and
// the handles of all loops that were not deleted stay valid. If change panics,
// f is stale instead, as after an edit of the bare graph.
func (f *Forest) Edit(change func(Editor)) {
	f.Refresh().guard.Hold(func() uint64 {
		change(Editor{f})
		f.dropIndex()
		return f.g.Version()
	})
}

func (e Editor) open() *Forest {
	if !e.f.guard.Held() {
		panic("loops: Editor used after Edit returned")
	}
	e.f.blocks = dense.Extend(e.f.blocks, e.f.g.Len())
	return e.f
}

// MoveBlock makes n the last own block of l, whether or not it was in a loop
// before. That also adds it to the loops around l, and takes it out of all
// others. If n was a header, its old loop's next own block takes that place.
func (e Editor) MoveBlock(n graph.Node, l Loop) {
	f := e.open()
	id := f.idOf(l)
	if id == f.blocks[n].loop {
		return
	}
	e.RemoveBlock(n)
	if id != tree.Root {
		f.link(n, id)
	}
}

// RemoveBlock takes n out of every loop.
func (e Editor) RemoveBlock(n graph.Node) {
	f := e.open()
	m := f.blocks[n]
	if m.loop == tree.Root {
		return
	}
	f.moves++
	l := &f.loops[m.loop]
	l.own--
	if l.own == 0 {
		l.header = graph.None
	} else if l.header == n {
		l.header = m.next
	}
	f.blocks[m.prev].next, f.blocks[m.next].prev = m.next, m.prev
	f.blocks[n] = member{}
}

// SetHeader makes n the header of l, moving it there if need be.
func (e Editor) SetHeader(l Loop, n graph.Node) {
	if l.Header() != n {
		e.RemoveBlock(n)
		e.MoveBlock(n, l)
		e.f.loops[l.id].header = n
		e.f.moves++
	}
}

// NewLoop creates a loop as the last child of parent, and moves header into it.
func (e Editor) NewLoop(parent Loop, header graph.Node) Loop {
	f := e.open()
	f.loops = dense.Push(f.loops, record{header: graph.None})
	f.tree.Grow(len(f.loops))
	l := f.handle(int32(len(f.loops) - 1))
	e.Attach(l, parent)
	e.MoveBlock(header, l)
	return l
}

// Attach makes l, with all that is inside it, the last child of parent.
func (e Editor) Attach(l, parent Loop) { e.insert(l, e.open().idOf(parent), tree.Root) }

func (e Editor) insert(l Loop, parent, next int32) {
	f := e.open()
	id := f.idOf(l)
	l.forest() // panics for the zero Loop
	if parent != tree.Detached && f.tree.Contains(id, parent) {
		panic(fmt.Sprintf("loops: the loop at %d cannot go inside itself", l.Header()))
	}
	f.tree.MoveBefore(id, parent, next)
	f.moves++
}

// Detach takes l, with all that is inside it, out of the forest's lists and out
// of the loops around it. It keeps its blocks, and can be attached again.
func (e Editor) Detach(l Loop) { e.insert(l, tree.Detached, tree.Root) }

// Replace puts with in the place of old, which is left detached.
func (e Editor) Replace(old, with Loop) {
	if old == with {
		return
	}
	e.insert(with, old.forest().tree.Parent(e.f.idOf(old)), old.id)
	e.Detach(old)
}

// Delete ends l. Its children and own blocks go to its parent.
func (e Editor) Delete(l Loop) {
	f := e.open()
	id := f.idOf(l)
	parent, _ := l.Parent()
	for f.loops[id].own > 0 {
		e.MoveBlock(f.loops[id].header, parent)
	}
	f.tree.Dissolve(id)
	f.moves++
	f.loops[id].deleted = true
}

// Rediscover finds all loops afresh, for a change too large to update by hand. A
// loop whose header still heads a loop keeps its handle; others are deleted.
func (e Editor) Rediscover() {
	f := e.open()
	keep := make(map[graph.Node]int32, len(f.loops))
	for id := 1; id < len(f.loops); id++ {
		if l := f.loops[id]; l.own > 0 {
			keep[l.header] = int32(id)
		}
		f.loops[id] = record{header: graph.None, deleted: true}
	}
	f.discover(keep)
	f.moves++
}
