package freq

import "github.com/gyre/gyre/graph"

// An exitSet is a set of edges that leave a loop, each with the chance that it
// is taken. It names the root of a leftist heap in exitSets; 0 is the empty set.
//
// An edge can leave many loops at once, so listing each loop's exits would be
// quadratic. Instead a loop's set is merged from those of its children. Scaling
// and summing a set take constant time, merging and removing logarithmic time.
type exitSet int32

type exitSets []exit // from 1

type exit struct {
	to graph.Node
	// depth counts the loops that hold both ends. The deepest is on top.
	depth       int32
	left, right exitSet
	spine       int32  // the length of the path down the right side
	chance, sum number // of this edge, and of it and all below it
	pending     number // a factor that those below have yet to be scaled by
}

func (s *exitSets) single(to graph.Node, depth int32, chance number) exitSet {
	*s = append(*s, exit{to: to, depth: depth, spine: 1, chance: chance, sum: chance, pending: one})
	return exitSet(len(*s) - 1)
}

func (s exitSets) scale(x exitSet, factor number) {
	if x != 0 {
		e := &s[x]
		e.chance, e.sum, e.pending = e.chance.times(factor), e.sum.times(factor), e.pending.times(factor)
	}
}

// settle hands the pending factor of x to its children.
func (s exitSets) settle(x exitSet) {
	e := &s[x]
	s.scale(e.left, e.pending)
	s.scale(e.right, e.pending)
	e.pending = one
}

// merge returns the union of x and y. It recurses down the right sides, which
// are at most logarithmically long.
func (s exitSets) merge(x, y exitSet) exitSet {
	if x == 0 || y == 0 {
		return max(x, y)
	}
	if s[x].depth < s[y].depth {
		x, y = y, x
	}
	s.settle(x)
	e := &s[x]
	e.right = s.merge(e.right, y)
	if s[e.left].spine < s[e.right].spine {
		e.left, e.right = e.right, e.left
	}
	e.spine = s[e.right].spine + 1
	e.sum = e.chance.plus(s[e.left].sum).plus(s[e.right].sum)
	return x
}

// withoutTop returns x without its deepest edge.
func (s exitSets) withoutTop(x exitSet) exitSet {
	s.settle(x)
	return s.merge(s[x].left, s[x].right)
}
