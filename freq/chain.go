package freq

import (
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// A chain is a Markov chain that starts in state 0: one pass through a loop. Its
// states are in reverse postorder, so an arc leads back only in an irreducible cycle.
type chain struct {
	arcs   []arc
	first  []int32  // by state: where its arcs start
	stops  []number // by state: the chance that the pass ends there
	cyclic bool
	visits []number // by state
}

// An arc holds the chance of a step to or from another state.
type arc struct {
	state  int32
	chance number
}

func (c *chain) reset() {
	c.arcs, c.first, c.stops, c.cyclic = c.arcs[:0], append(c.first[:0], 0), c.stops[:0], false
}

// addArc adds an arc from the state that the next endState completes.
func (c *chain) addArc(to int32, chance number) {
	c.arcs = append(c.arcs, arc{to, chance})
	c.cyclic = c.cyclic || int(to) < len(c.stops)
}

func (c *chain) endState(stop number) {
	c.first, c.stops = append(c.first, int32(len(c.arcs))), append(c.stops, stop)
}

func (c *chain) from(state int32) []arc { return c.arcs[c.first[state]:c.first[state+1]] }

// solve returns the expected visits to each state. They are valid until the next call.
func (c *chain) solve() []number {
	c.visits = dense.Zeroed(c.visits, len(c.stops))
	c.visits[0] = one
	if c.cyclic {
		c.solveByComponents()
		return c.visits
	}
	for state := range int32(len(c.stops)) {
		c.passOn(state)
	}
	return c.visits
}

// passOn adds to the visits of the successors of state, whose own are final.
func (c *chain) passOn(state int32) {
	for _, a := range c.from(state) {
		c.visits[a.state] = c.visits[a.state].plus(c.visits[state].times(a.chance))
	}
}

// solveByComponents solves each strongly connected component at its first state.
// In reverse postorder, all that leads into it has been solved by then.
func (c *chain) solveByComponents() {
	succs, targets := make([][]graph.Node, len(c.stops)), make([]graph.Node, len(c.arcs))
	for i, a := range c.arcs {
		targets[i] = graph.Node(a.state)
	}
	for state := range succs {
		succs[state] = targets[c.first[state]:c.first[state+1]]
	}
	components := make([][]graph.Node, len(c.stops))  // by first state
	place := slices.Repeat([]int32{-1}, len(c.stops)) // by state: its index in its component
	for cycle := range cycles.New(mustBuild(succs)).TopLevel() {
		states := slices.Sorted(slices.Values(cycle.Blocks()))
		components[states[0]] = states
		for i, state := range states {
			place[state] = int32(i)
		}
	}
	for state := range int32(len(c.stops)) {
		if components[state] != nil {
			c.solveComponent(components[state], place)
		} else if place[state] < 0 {
			c.passOn(state)
		}
	}
}

func (c *chain) solveComponent(states []graph.Node, place []int32) {
	isInside := func(a arc) bool {
		i := place[a.state]
		return uint(i) < uint(len(states)) && states[i] == graph.Node(a.state)
	}
	part, endless := newComponent(len(states)), true
	for i, state := range states {
		v := &part.states[i]
		v.arriving, v.leaving = c.visits[state], c.stops[state]
		for _, a := range c.from(int32(state)) {
			if !isInside(a) {
				v.leaving = v.leaving.plus(a.chance)
			}
		}
		endless = endless && v.leaving.isZero()
	}
	if endless {
		// Let the first state be the only way out, so that it gets endlessTrips
		// visits for each entry, wherever that is made.
		part.states[0].leaving = numberOf(1.0 / endlessTrips)
		arcs := c.from(int32(states[0]))
		for i := range arcs {
			arcs[i].chance = arcs[i].chance.times(numberOf(1 - 1.0/endlessTrips))
		}
	}
	for i, state := range states {
		for _, a := range c.from(int32(state)) {
			if isInside(a) {
				part.addArc(int32(i), place[a.state], a.chance)
			}
		}
	}

	for i, visits := range part.solve() {
		c.visits[states[i]] = visits
		for _, a := range c.from(int32(states[i])) {
			if !isInside(a) {
				c.visits[a.state] = c.visits[a.state].plus(visits.times(a.chance))
			}
		}
	}
}
