package freq

import "slices"

// A component is a strongly connected part of a chain: an irreducible cycle.
//
// It is solved by Gaussian elimination in the form of Grassmann, Taksar and
// Heyman (1985), which needs no subtraction. To eliminate a state is to replace
// each way through it by an arc. The states with the fewest ways go first, which
// for real programs adds next to no arcs. A large cycle that is linked at random
// fills up with arcs whatever the order; but there iteration converges quickly,
// so that is tried whenever the arcs have doubled.
type component struct {
	states     []state
	live       []int32 // the states that remain
	eliminated []int32 // in order
	arcs       int     // about how many join live states
	slot       []int32 // by state, all 0: scratch space for tidy
}

// A state's equation is: visits × outflow = arriving + the visits of its sources ×
// the chances of their arcs. It has no arc to itself, which would only cancel.
type state struct {
	// Each arc is in both lists. Until tidy, they may hold several arcs to one
	// state, which add up, and arcs to eliminated states, which mean nothing.
	in, out  []arc
	arriving number // from outside the component
	leaving  number // the chance of a step out of the component
	outflow  number // leaving and all of out, as of the last tidy
	gone     bool
}

// sparseArcs is how many arcs elimination may add before iteration is tried.
const sparseArcs = 1 << 14

func newComponent(size int) *component {
	c := &component{states: make([]state, size), live: make([]int32, size), slot: make([]int32, size)}
	for i := range c.live {
		c.live[i] = int32(i)
	}
	return c
}

func (c *component) addArc(from, to int32, chance number) {
	if from != to {
		c.states[from].out = c.appendArc(c.states[from].out, arc{to, chance})
		c.states[to].in = c.appendArc(c.states[to].in, arc{from, chance})
	}
}

// appendArc merges a list that is full, and lets it grow only if that leaves it
// over half full. So a list's memory is linear in its distinct arcs.
func (c *component) appendArc(list []arc, a arc) []arc {
	if len(list) == cap(list) {
		list = c.merged(list)
		list = slices.Grow(list, len(list))
	}
	return append(list, a)
}

// merged rewrites list with one arc for each live state in it.
func (c *component) merged(list []arc) []arc {
	kept := list[:0]
	for _, a := range list {
		if at := c.slot[a.state]; at > 0 {
			kept[at-1].chance = kept[at-1].chance.plus(a.chance)
		} else if !c.states[a.state].gone {
			kept = append(kept, a)
			c.slot[a.state] = int32(len(kept))
		}
	}
	for _, a := range kept {
		c.slot[a.state] = 0
	}
	return kept
}

func (c *component) tidy(v *state) {
	v.in, v.out = c.merged(v.in), c.merged(v.out)
	v.outflow = v.leaving
	for _, a := range v.out {
		v.outflow = v.outflow.plus(a.chance)
	}
}

// solve returns the expected visits to each state.
func (c *component) solve() []number {
	visits := make([]number, len(c.states))
	c.survey()
	for ways, tryAt := 1, c.arcs+sparseArcs; len(c.live) > 0; {
		before := len(c.live)
		c.eliminateUpTo(ways)
		c.survey()
		// Either the states dwindle or the limit rises, so there are few rounds.
		if 8*len(c.live) > 7*before {
			ways += (ways + 1) / 2
		}
		if c.arcs > tryAt {
			if c.iterate(visits) {
				break
			}
			tryAt = 2 * c.arcs
		}
	}
	for _, i := range slices.Backward(c.eliminated) {
		visits[i] = c.states[i].visits(visits)
	}
	return visits
}

// visits solves the equation of v, given the visits of its sources.
func (v *state) visits(all []number) number {
	inflow := v.arriving
	for _, a := range v.in {
		inflow = inflow.plus(all[a.state].times(a.chance))
	}
	return inflow.over(v.outflow)
}

// survey brings live and arcs up to date, and tidies every live state.
func (c *component) survey() {
	c.live = slices.DeleteFunc(c.live, func(i int32) bool { return c.states[i].gone })
	c.arcs = 0
	for _, i := range c.live {
		c.tidy(&c.states[i])
		c.arcs += len(c.states[i].out)
	}
}

// eliminateUpTo eliminates states that have at most the given ways through them.
// Each keeps its equation as it then stands, in terms of the states that outlive it.
func (c *component) eliminateUpTo(ways int) {
	for _, i := range c.live {
		v := &c.states[i]
		c.tidy(v)
		if len(v.in) > ways/max(len(v.out), 1) {
			continue
		}
		v.gone = true
		c.eliminated = append(c.eliminated, i)
		for _, out := range v.out {
			to := &c.states[out.state]
			to.arriving = to.arriving.plus(v.arriving.times(out.chance).over(v.outflow))
		}
		for _, in := range v.in {
			from, through := &c.states[in.state], in.chance.over(v.outflow)
			from.leaving = from.leaving.plus(through.times(v.leaving))
			for _, out := range v.out {
				c.addArc(in.state, out.state, through.times(out.chance))
			}
		}
		v.out = nil
	}
}

// iterate tries to find the visits of the live states by iteration.
//
// If two parts are linked only by very unlikely arcs, their equations can hold to
// the last digit while one part has far too many visits. That excess comes from
// the first guess, so the answers from two different guesses must agree.
func (c *component) iterate(visits []number) bool {
	second := make([]number, len(visits))
	for k, i := range c.live {
		visits[i], second[i] = one, numberOf(1+float64(k)*float64(k))
	}
	differs := func(i int32) bool { return visits[i].distance(second[i]) > 1e-8 }
	return c.converge(visits) && c.converge(second) && !slices.ContainsFunc(c.live, differs)
}

// converge runs Gauss-Seidel sweeps over the live states, and reports whether all
// their equations came to hold to 12 digits.
//
// Alone, the sweeps would take as long to converge as the cycle takes to end. So
// after each, the visits are scaled until as much leaves the component as arrives.
func (c *component) converge(visits []number) bool {
	const sweeps, tolerance = 100, 1e-12
	var arriving number
	for _, i := range c.live {
		arriving = arriving.plus(c.states[i].arriving)
	}
	for range sweeps {
		var leaving number
		change := 0.0
		for _, i := range c.live {
			next := c.states[i].visits(visits)
			change = max(change, next.distance(visits[i]))
			visits[i] = next
			leaving = leaving.plus(next.times(c.states[i].leaving))
		}
		balance := arriving.over(leaving)
		for _, i := range c.live {
			visits[i] = visits[i].times(balance)
		}
		if max(change, balance.distance(one)) < tolerance {
			return true
		}
	}
	return false
}
