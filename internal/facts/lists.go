package facts

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/loops"
)

// Lists hold what a Loop's iterators of the same names yield.
type Lists struct{ OwnBlocks, Latches, Exiting, Exits []graph.Node }

// A lister is the memory that Loop.Lists reuses.
type lister struct {
	Lists
	isExit []bool // by block; all false between calls
}

// Lists returns all the lists of l, for less than ranging over each would cost.
// They are valid until the next call.
func (l Loop) Lists() *Lists {
	s := &l.f.lister
	s.OwnBlocks, s.Latches, s.Exiting, s.Exits = s.OwnBlocks[:0], s.Latches[:0], s.Exiting[:0], s.Exits[:0]
	if l.Kind != Natural {
		return &s.Lists
	}
	natural := l.natural()
	s.OwnBlocks = dense.Reserve(s.OwnBlocks, natural.NumOwnBlocks())
	for n := range natural.OwnBlocks() {
		s.OwnBlocks = append(s.OwnBlocks, n)
	}
	for n := range natural.Latches() {
		s.Latches = append(s.Latches, n)
	}
	// Many edges can share their ends, so those of all loops of a large function
	// may far outnumber the blocks that are asked for.
	const small = 4096
	if size := l.f.Graph().Len(); size <= small {
		s.followExitEdges(natural, size)
		return &s.Lists
	}
	for n := range natural.ExitingBlocks() {
		s.Exiting = append(s.Exiting, n)
	}
	for n := range natural.Exits() {
		s.Exits = append(s.Exits, n)
	}
	return &s.Lists
}

// followExitEdges lists both ends of the exit edges in one walk.
func (s *lister) followExitEdges(l loops.Loop, size int) {
	s.isExit = dense.Extend(s.isExit, size)
	last := graph.None
	for e := range l.ExitEdges() {
		if e.From != last {
			s.Exiting = append(s.Exiting, e.From)
			last = e.From
		}
		if !s.isExit[e.To] {
			s.Exits = append(s.Exits, e.To)
			s.isExit[e.To] = true
		}
	}
	for _, n := range s.Exits {
		s.isExit[n] = false
	}
}

// FirstLatchesAndExits returns at most limit of each for a natural loop. They are
// valid until the next call, or one of Lists.
func (l Loop) FirstLatchesAndExits(limit int) (latches, exits []graph.Node) {
	s, natural := &l.f.lister, l.natural()
	s.Latches, s.Exits = s.Latches[:0], s.Exits[:0]
	for n := range natural.Latches() {
		s.Latches = append(s.Latches, n)
		if len(s.Latches) == limit {
			break
		}
	}
	for n := range natural.Exits() {
		s.Exits = append(s.Exits, n)
		if len(s.Exits) == limit {
			break
		}
	}
	return s.Latches, s.Exits
}
