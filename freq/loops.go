package freq

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/loops"
)

// endlessTrips is how often an endless cycle is taken to go round.
const endlessTrips = 4096

// A solver works from the inner loops outwards, as Wu and Larus do in "Static
// Branch Frequency and Program Profile Analysis" (1994). Once a loop is solved, the
// loop around it sees it as one block, whose out-edges are its exits.
//
// The members of a loop are its own blocks and its children, each child named by
// its header. The function counts as a loop of depth 0 that never goes round.
type solver struct {
	g      *graph.Graph
	odds   odds
	forest *loops.Forest
	nodes  []solved // by node
	sets   exitSets

	// These describe the members of the loop being solved.
	chain   chain
	leaving []exitSet
}

type solved struct {
	// share is how often the member is entered for each entry into the loop around it.
	share number
	state int32 // its index among those members

	// Only headers have these.
	trips number  // runs of the header for each entry into its loop
	exits exitSet // with their chances for each entry
}

// solve returns the runs of each node. No edge of g may have probability 0.
func solve(g *graph.Graph, o odds) []number {
	if g.Len() == 0 {
		return nil
	}
	s := &solver{g: g, odds: o, forest: loops.New(g), nodes: make([]solved, g.Len()), sets: make(exitSets, 1)}
	layout := s.forest.Layout()
	s.findShares(layout)
	return s.multiplyShares(layout)
}

// findShares solves each loop after those inside it, and then the function. Going
// backwards through the layout, a loop's members are on top of the stack when its
// header is met.
func (s *solver) findShares(layout []graph.Node) {
	var stack []graph.Node
	for _, n := range slices.Backward(layout) {
		stack = append(stack, n)
		if s.forest.IsHeader(n) {
			l, _ := s.forest.LoopOf(n)
			start := len(stack)
			for start > 0 && l.Contains(stack[start-1]) {
				start--
			}
			slices.Reverse(stack[start:])
			s.solveLoop(stack[start:], int32(l.Depth()))
			stack = append(stack[:start], n)
		}
	}
	slices.Reverse(stack)
	for i, share := range s.solvePass(stack, 0) {
		s.nodes[stack[i]].share = share
	}
}

// multiplyShares returns the runs of each node, from the outer loops inwards.
func (s *solver) multiplyShares(layout []graph.Node) []number {
	runs := make([]number, s.g.Len())
	entries := []number{one} // into the loops around n, outermost first
	for _, n := range layout {
		entries = entries[:s.outerDepth(n)+1]
		runs[n] = entries[len(entries)-1].times(s.nodes[n].share)
		if s.forest.IsHeader(n) {
			entries = append(entries, runs[n])
			runs[n] = runs[n].times(s.nodes[n].trips)
		}
	}
	return runs
}

// outerDepth counts the loops around n, other than one that n heads.
func (s *solver) outerDepth(n graph.Node) int32 {
	return int32(s.forest.Depth(n) - dense.Count(s.forest.IsHeader(n)))
}

// solveLoop finds the trips and exits of a loop, and its members' shares. The
// members are in reverse postorder, so the header is first.
func (s *solver) solveLoop(members []graph.Node, depth int32) {
	shares, header := s.solvePass(members, depth), &s.nodes[members[0]]
	for i, set := range s.leaving {
		s.sets.scale(set, shares[i])
		header.exits = s.sets.merge(header.exits, set)
	}
	// Each pass ends in a back edge or an exit, since every block of the loop reaches
	// a latch. So the trips are the reciprocal of the exits' chance.
	header.trips = numberOf(endlessTrips)
	if header.exits != 0 {
		header.trips = one.over(s.sets[header.exits].sum)
	}
	s.sets.scale(header.exits, header.trips)
	for i := 1; i < len(members); i++ {
		s.nodes[members[i]].share = shares[i].times(header.trips)
	}
}

// solvePass returns how often each member is entered on one pass through a loop:
// from the header to a back edge or an exit. It leaves each one's exits in s.leaving.
func (s *solver) solvePass(members []graph.Node, depth int32) []number {
	for i, n := range members {
		s.nodes[n].state = int32(i)
	}
	s.chain.reset()
	s.leaving = s.leaving[:0]
	for i, n := range members {
		var goesRound number
		stay := func(to graph.Node, chance number) {
			if depth > 0 && to == members[0] {
				goesRound = goesRound.plus(chance)
			} else {
				s.chain.addArc(s.nodes[to].state, chance)
			}
		}
		var leaving exitSet
		if isChild := s.forest.IsHeader(n) && (i > 0 || depth == 0); isChild {
			leaving = s.nodes[n].exits
			for leaving != 0 && s.sets[leaving].depth == depth {
				stay(s.sets[leaving].to, s.sets[leaving].chance)
				leaving = s.sets.withoutTop(leaving)
			}
		} else {
			for k, to := range s.g.Succs(n) {
				chance := numberOf(s.odds.from(n)[k])
				if common := s.commonDepth(n, to); common == depth {
					stay(to, chance)
				} else {
					exit := s.sets.single(to, common, chance)
					leaving = s.sets.merge(leaving, exit)
				}
			}
		}
		s.leaving = append(s.leaving, leaving)
		s.chain.endState(goesRound.plus(s.sets[leaving].sum))
	}
	return s.chain.solve()
}

// commonDepth counts the loops that hold both ends of an edge. An edge enters at
// most one loop, at its header.
func (s *solver) commonDepth(from, to graph.Node) int32 {
	if s.forest.IsBackEdge(from, to) {
		return int32(s.forest.Depth(to))
	}
	return s.outerDepth(to)
}
