package canon

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// Peel puts a copy of l's blocks before l, to run its first iteration. The loops
// inside l are copied as loops. copies maps each block to its copy; it also holds
// the new exit blocks that l and the copy each get.
//
// Like Clone and Rotate it needs a [Cloner], keeps all loop handles valid, and takes
// time near-linear in l and in the uses of its values. l need not be in any canonical
// form, and ends with a preheader. If all loops were in simplified form, they stay so;
// but an exit that l shared may become a shared one of the loops around it.
//
// If a mark stands in the way, nothing changes and the error is a [Problem]. Whether
// the instructions may be duplicated is for the caller to judge.
func (t *Transformer) Peel(l loops.Loop) (copies map[graph.Node]graph.Node, err error) {
	cloner := need[Cloner](t, "Peel")
	if p := t.copyObstacle(newRegion(l, slices.Collect(l.Blocks()))); !p.Fixable() {
		return nil, p
	}
	t.run(func() {
		preheader, _ := t.preheader(l)
		r := newRegion(l, slices.Collect(l.Blocks()))
		t.peel(&r, cloner, preheader, l.Header())
		copies = r.copies
	})
	return copies, nil
}

// Rotate moves the exit test of l from its top to its bottom: "while (c) body"
// becomes "if (c) do body while (c)". A copy of the header guards the loop, the
// header becomes its latch, and l keeps its handle. See [Transformer.Peel] for what
// it needs and keeps.
//
// The header must have an exit edge and exactly one edge that stays in l, which must
// be able to pass arguments. Otherwise Rotate does nothing and reports false, as it
// does if l has one latch and that has an exit edge already.
func (t *Transformer) Rotate(l loops.Loop) (rotated bool, err error) {
	cloner := need[Cloner](t, "Rotate")
	header := l.Header()
	stay, ok := t.rotationEdge(l)
	if !ok {
		return false, nil
	}
	p := t.copyObstacle(newRegion(l, []graph.Node{header}))
	if p.Fixable() {
		p = problem(Uncopyable, header, stay.To).blockedBy(t.g, slices.Values([]graph.Edge{stay}))
	}
	if !p.Fixable() {
		return false, p
	}
	t.run(func() {
		preheader, _ := t.preheader(l)
		body := t.g.Succs(header)[stay.Index]
		if len(t.g.Preds(body)) > 1 { // it may head an inner loop, which must stay one
			stay.To = body
			body, _ = t.split([]graph.Edge{stay}, OnEdge, header)
		}
		exits := distinct(nil, t.g.Succs(header))
		r := newRegion(l, []graph.Node{header})
		t.peel(&r, cloner, preheader, body)
		t.values.foldPhis(header)
		// The guard now reaches the header's exits, which other blocks may have too.
		t.dedicateExits(l, slices.DeleteFunc(t.ownExitEdges(l), func(e graph.Edge) bool {
			_, shared := slices.BinarySearch(exits, e.To)
			return !shared
		}))
	})
	return true, nil
}

// rotationEdge returns the one edge from the header of l to its body, if l can
// and should be rotated.
func (t *Transformer) rotationEdge(l loops.Loop) (stay graph.Edge, ok bool) {
	if latch, ok := l.Latch(); ok && l.IsExiting(latch) {
		return stay, false
	}
	header, staying := l.Header(), 0
	for e := range t.g.OutEdges(header) {
		if l.Contains(e.To) {
			stay = e
			staying++
		}
	}
	return stay, staying == 1 && l.IsExiting(header) && t.values.canPass(stay)
}

// Clone gives l a twin, and a fork that leads to either: the start of unswitching
// or versioning. The twin is the loop of copies[l.Header()]. See [Transformer.Peel]
// for what it needs and keeps.
//
// The fork is a new block that jumps to the preheader of l. The graph gives it a
// second edge, e, to the preheader of the twin, and branch must then do the same in
// the IR, with a condition of its choice. Neither edge passes any value.
// For a bare graph, branch may be nil.
func (t *Transformer) Clone(l loops.Loop, branch func(e graph.Edge)) (copies map[graph.Node]graph.Node, err error) {
	cloner := need[Cloner](t, "Clone")
	if p := t.copyObstacle(newRegion(l, slices.Collect(l.Blocks()))); !p.Fixable() {
		return nil, p
	}
	t.run(func() {
		old, _ := t.preheader(l)
		fork, _ := t.split([]graph.Edge{{From: old, To: l.Header()}}, OnEdge, graph.None)
		preheader, _ := t.split([]graph.Edge{{From: fork, To: l.Header()}}, Preheader, graph.None)
		r := newRegion(l, slices.AppendSeq([]graph.Node{preheader}, l.Blocks()))
		t.isolate(&r)
		var e graph.Edge
		t.copyInGraph(&r, fork, false, func(dom.Editor, loops.Editor) {
			e = t.g.AddEdge(fork, r.copies[preheader])
		})
		t.copyInIR(r, cloner)
		if branch != nil {
			branch(e)
		}
		t.touch(l)
		copies = r.copies
	})
	return copies, nil
}

// copyObstacle returns a problem with what keeps r, which starts at the header of
// its loop, from being copied.
func (t *Transformer) copyObstacle(r region) Problem {
	if p := t.noPreheader(r.loop); !p.Fixable() {
		return p
	}
	for _, n := range r.blocks {
		for _, mark := range [...]graph.Mark{graph.NoRedirect, graph.NoSplit} {
			if t.g.Marks(n)&mark != 0 {
				return Problem{Kind: Uncopyable, Header: r.loop.Header(), Block: n, Obstacle: n, Mark: mark}
			}
		}
	}
	return t.exitObstacle(Uncopyable, r)
}

// isolate readies r for copying. Each exit gets a new block that is copied with r,
// so that original and copy both have dedicated exits. The values of r then leave it
// only through phis, which need nothing more than entries for the copy.
func (t *Transformer) isolate(r *region) {
	for _, exit := range runs(r.exitEdges(t.g), targetOf) {
		t.absorb(r, exit, DedicatedExit)
	}
	t.joinBeforeHeaders(r)
	t.values.closeRegion(*r)
}

// peel makes the preheader lead to a copy of r, which starts at its loop's header.
// The copy goes on into the loop at next, which becomes the header.
func (t *Transformer) peel(r *region, cloner Cloner, preheader, next graph.Node) {
	l, header := r.loop, r.loop.Header()
	t.isolate(r)
	entering := graph.Edge{From: preheader, To: header}
	t.copyInGraph(r, preheader, true, func(d dom.Editor, f loops.Editor) {
		t.g.Redirect(entering, r.copies[header])
		doms := t.a.Dom()
		isOriginal := func(n graph.Node) bool { return n < r.firstCopy }
		idom, _ := doms.Common(slices.DeleteFunc(slices.Clone(t.g.Preds(next)), isOriginal)...)
		d.SetIdom(next, idom)
		if next != header {
			idom, _ = doms.Common(t.g.Preds(header)...) // the latches
			d.SetIdom(header, idom)
			f.SetHeader(l, next)
		}
	})
	t.copyInIR(*r, cloner)
	t.ir.Redirect(entering, r.copies[header])
	t.values.dropEntries(header, preheader)
	t.values.foldPhis(r.copies[header])
	t.preheader(l)
	t.touch(l)
}

// copyInGraph copies the nodes of r, with their dominators and loops. The first copy
// comes after from, and connect must add that edge. If peeled is set, the copies of
// the loop's back edges lead to the original, and connect must update its dominator.
func (t *Transformer) copyInGraph(r *region, from graph.Node, peeled bool, connect func(dom.Editor, loops.Editor)) {
	t.a.Edit(func(d dom.Editor, f loops.Editor) {
		doms := t.a.Dom()
		order, beyond := r.dominatorOrder(doms)
		r.blocks, r.firstCopy = order, graph.Node(t.g.Len())
		for _, n := range order {
			r.copies[n] = t.g.AddNode()
			t.g.SetMarks(r.copies[n], t.g.Marks(n))
		}
		for i, n := range order {
			for e := range t.g.OutEdges(n) {
				clone, inside := r.copies[e.To]
				if inside && !(peeled && e.To == order[0]) {
					e.To = clone
				}
				t.g.AddEdge(r.copies[n], e.To)
			}
			idom := from
			if i > 0 {
				original, _ := doms.Idom(n)
				idom = r.copies[original]
			}
			d.SetIdom(r.copies[n], idom)
		}
		t.copyLoops(r, f, peeled)
		connect(d, f)

		// What one block of r dominated is now reached through it or through its copy.
		for _, n := range beyond {
			if old, _ := doms.Idom(n); r.contains(old) {
				idom, _ := doms.Common(old, r.copies[old])
				d.SetIdom(n, idom)
			}
		}
	})
}

// copyLoops puts the copies into loops. As r.blocks has dominators first, a loop's
// twin is made before those of its blocks and children are needed.
func (t *Transformer) copyLoops(r *region, f loops.Editor, peeled bool) {
	forest := t.a.Loops()
	twins := make(map[loops.Loop]loops.Loop)
	if peeled {
		twins[r.loop], _ = r.loop.Parent()
	}
	twinOf := func(l loops.Loop, _ bool) loops.Loop {
		if twin, ok := twins[l]; ok {
			return twin
		}
		return l
	}
	for _, n := range r.blocks {
		l, _ := forest.LoopOf(n)
		if _, known := twins[l]; forest.IsHeader(n) && !known {
			twins[l] = f.NewLoop(twinOf(l.Parent()), r.copies[n])
		} else {
			f.MoveBlock(r.copies[n], twinOf(forest.LoopOf(n)))
		}
	}
}

// copyInIR gives the IR the copies that the graph has.
func (t *Transformer) copyInIR(r region, cloner Cloner) {
	for _, n := range r.blocks {
		cloner.CloneBlock(n, r.copies[n])
		t.added = append(t.added, r.copies[n])
	}
	t.result.BlocksAdded += len(r.blocks)
	for _, n := range r.blocks {
		for e := range t.g.OutEdges(n) {
			e.From = r.copies[n]
			if to := t.g.Succs(e.From)[e.Index]; to != e.To {
				t.ir.Redirect(e, to)
			}
		}
	}
	t.values.copyEntries(r)
	t.values.useCopies(r)
}

func (s *ssa[V]) useCopies(r region) {
	var originals, clones []V
	for _, n := range r.blocks {
		originals = append(originals, s.Values(n)...)
		clones = append(clones, s.Values(r.copies[n])...)
		if len(originals) != len(clones) {
			panic(fmt.Sprintf("canon: node %d and its clone %d have different numbers of Values", n, r.copies[n]))
		}
	}
	for i, v := range originals {
		if s.isReopened[v] {
			s.reopen(clones[i])
		}
		s.uses = append(s.uses[:0], s.Uses(v)...)
		for _, u := range s.uses {
			if u.Block >= r.firstCopy {
				s.SetUse(u, clones[i])
			}
		}
	}
}
