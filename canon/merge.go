package canon

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/loops"
)

// A merger is the state of the last step of simplification.
type merger[V comparable] struct {
	// farExits holds, for each finished loop whose parent is not, the two exit
	// blocks that leave the most loops. They are enough to tell whether a loop
	// around it has a single exit block.
	farExits map[loops.Loop]exitPair
	tried    map[V]bool   // the values that hoist has looked at, in this loop
	rank     []int32      // by node: its place in reverse postorder when first needed
	exiting  []graph.Node // scratch
}

type exitPair [2]graph.Node

// mergeExits folds exit tests into the test before them, in a loop that has a
// single exit block. That makes the loop easier to rotate and to count.
func (s *ssa[V]) mergeExits(l loops.Loop) {
	if s.optimizer == nil {
		return
	}
	exits := s.findFarExits(l)
	if exits[0] == graph.None || exits[1] != graph.None {
		return
	}
	s.exiting = distinct(s.exiting[:0], s.g.Preds(exits[0]))
	exiting := slices.DeleteFunc(s.exiting, func(n graph.Node) bool { return !l.Contains(n) })
	if len(exiting) > 1 {
		s.sortByFlow(exiting)
	}
	preheader, _ := l.Preheader()
	s.tried = nil
	for _, n := range exiting {
		if len(s.g.Preds(n)) != 1 {
			continue
		}
		others, ok := s.optimizer.ExitTest(n)
		if ok && !slices.ContainsFunc(slices.Clone(others), func(v V) bool { return !s.hoist(l, preheader, v) }) {
			s.foldBranch(n)
		}
	}
}

// with returns the two that leave the most loops around l, among far and exit.
func (far exitPair) with(forest *loops.Forest, l loops.Loop, exit graph.Node) exitPair {
	stays := func(exit graph.Node) int { // how many loops around l it is in
		other, _ := forest.LoopOf(exit)
		if both, ok := forest.Common(l, other); ok {
			return both.Depth()
		}
		return 0
	}
	switch {
	case exit == far[0] || exit == far[1] || exit == graph.None || l.Contains(exit):
	case far[0] == graph.None:
		far[0] = exit
	case far[1] == graph.None:
		far[1] = exit
	case !l.IsOutermost():
		if stays(far[0]) > stays(far[1]) {
			far[0], far[1] = far[1], far[0]
		}
		if stays(exit) < stays(far[1]) {
			far[1] = exit
		}
	}
	return far
}

func (s *ssa[V]) findFarExits(l loops.Loop) exitPair {
	forest, far := s.a.Loops(), exitPair{graph.None, graph.None}
	for _, e := range s.ownExitEdges(l) {
		far = far.with(forest, l, e.To)
	}
	if !l.IsInnermost() {
		for _, child := range slices.Collect(l.Children()) {
			for _, exit := range s.farExits[child] {
				far = far.with(forest, l, exit)
			}
			delete(s.farExits, child)
		}
	}
	if !l.IsOutermost() {
		if s.farExits == nil {
			s.farExits = make(map[loops.Loop]exitPair)
		}
		s.farExits[l] = far
	}
	return far
}

// sortByFlow sorts blocks so that each comes after those that lead to it.
func (s *ssa[V]) sortByFlow(blocks []graph.Node) {
	if s.rank == nil {
		s.rank = make([]int32, s.g.Len())
		for i, n := range s.g.Search().Postorder() {
			s.rank[n] = -int32(i)
		}
	}
	s.rank = dense.Extend(s.rank, s.g.Len())
	slices.SortStableFunc(blocks, func(a, b graph.Node) int { return cmp.Compare(s.rank[a], s.rank[b]) })
}

// foldBranch merges n into its only predecessor, if both can go to one block
// and its phis do not tell them apart.
func (s *ssa[V]) foldBranch(n graph.Node) {
	pred := s.g.Preds(n)[0]
	theirs, ours := s.g.Succs(pred), s.g.Succs(n)
	l, _ := s.a.Loops().LoopOf(n)
	if same, _ := s.a.Loops().LoopOf(pred); same != l || pred == n || len(theirs) != 2 || len(ours) != 2 {
		return
	}
	ir := s.ir.(SSA[V]) // only an SSA has an optimizer
	succs := [2]graph.Node(ours)
	common := slices.Index(ours, theirs[1-slices.Index(theirs, n)])
	if common < 0 || slices.ContainsFunc(s.phisOf(succs[common]), func(phi V) bool {
		return ir.Incoming(phi, n) != ir.Incoming(phi, pred)
	}) || !s.optimizer.FoldBranch(n, pred) {
		return
	}

	s.a.Edit(func(d dom.Editor, f loops.Editor) {
		for e := range s.g.OutEdges(pred) {
			s.g.Redirect(e, succs[e.Index])
		}
		s.g.RemoveNode(n)
		d.Erase(n)
		f.RemoveBlock(n)
	})
	for _, phi := range s.phisOf(succs[1-common]) {
		ir.SetIncoming(phi, pred, ir.Incoming(phi, n))
	}
	phisRemoved := s.result.PhisRemoved
	for _, succ := range succs {
		s.dropEntries(succ, n)
		s.tidyPhis(succ)
	}
	if s.result.PhisRemoved > phisRemoved { // one may have kept a value from being hoisted
		s.tried = nil
	}
	s.result.BlocksRemoved++
	s.touch(l)
	if s.OnBlockRemoved != nil {
		s.OnBlockRemoved(n)
	}
}
