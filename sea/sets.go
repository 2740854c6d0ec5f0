package sea

import "math/bits"

// A set of loops is the index of its root cell. Equal sets are the same index.
type set int32

const empty set = 0

// sets stores sets of ranks as Patricia tries that share all equal subtrees
// (hash-consing). In a nest n deep, nodes can have n marks each, but neighbours
// differ in few, and an operation costs only the paths on which they differ.
// Recursion is as deep as a trie: 25 levels at most.
type sets struct {
	first, end rank
	leaves     uint32 // a power of two; places from here on are leaves
	budget     int
	cells      []cell
	bests      []rank // by cell: what best found, or noLoop
	index      map[cell]set
}

type cell struct {
	content uint64 // in a leaf 64 members, else two sets, neither empty
	place   uint32 // 1 for the root, 2p and 2p+1 for the halves of p
}

func newSets(first, end rank, budget int) *sets {
	leaves := uint32(1) << bits.Len32(uint32(end-first-1)/64)
	return &sets{first, end, leaves, budget, []cell{{}}, []rank{noLoop}, make(map[cell]set)}
}

func (s *sets) covers(r rank) bool { return s.first <= r && r < s.end }

// full reports whether the budget is spent. One loop alone always fits.
func (s *sets) full() bool { return len(s.cells)-2 > s.budget }

func (s *sets) intern(place uint32, content uint64) set {
	if content == 0 {
		return empty
	}
	c := cell{content, place}
	id, ok := s.index[c]
	if !ok {
		id = set(len(s.cells))
		s.index[c], s.cells, s.bests = id, append(s.cells, c), append(s.bests, noLoop)
	}
	return id
}

// join returns the set with the given halves of place.
func (s *sets) join(place uint32, low, high set) set {
	if low == empty || high == empty {
		return low | high
	}
	return s.intern(place, uint64(low)|uint64(high)<<32)
}

// split is the inverse of join, for a place at or above that of a.
func (s *sets) split(place uint32, a set) (low, high set) {
	switch c := s.cells[a]; {
	case c.place == place:
		return set(uint32(c.content)), set(c.content >> 32)
	case raise(c.place, 2*place)%2 == 0:
		return a, empty
	}
	return empty, a
}

// raise returns the place above p on the level of q, or p if that is higher.
func raise(p, q uint32) uint32 { return p >> max(bits.Len32(p)-bits.Len32(q), 0) }

// locate returns the place of the leaf for r, and its bit there.
func (s *sets) locate(r rank) (leaf uint32, bit uint64) {
	i := uint32(r - s.first)
	return s.leaves + i/64, 1 << (i % 64)
}

// only returns the set of r alone.
func (s *sets) only(r rank) set { return s.intern(s.locate(r)) }

type operation uint8

const (
	union operation = iota
	intersection
	difference
)

func (op operation) on(a, b uint64) uint64 {
	switch op {
	case union:
		return a | b
	case intersection:
		return a & b
	}
	return a &^ b
}

func (s *sets) combine(op operation, a, b set) set {
	if a == b || a == empty || b == empty {
		return set(op.on(uint64(a), uint64(b))) // here indexes behave as their sets do
	}
	x, y := s.cells[a], s.cells[b]
	p, q := raise(x.place, y.place), raise(y.place, x.place)
	common := p >> bits.Len32(p^q)
	if common >= s.leaves {
		return s.intern(common, op.on(x.content, y.content))
	}
	aLow, aHigh := s.split(common, a)
	bLow, bHigh := s.split(common, b)
	low, high := s.combine(op, aLow, bLow), s.combine(op, aHigh, bHigh)
	switch {
	case low == aLow && high == aHigh:
		return a
	case low == bLow && high == bHigh:
		return b
	}
	return s.join(common, low, high)
}

// upTo returns the members of a that are at most last.
func (s *sets) upTo(a set, last rank) set {
	if a == empty || last < s.first {
		return empty
	}
	c := s.cells[a]
	leaf, bit := s.locate(last)
	switch {
	case last >= s.end || c.place < raise(leaf, c.place):
		return a
	case c.place > raise(leaf, c.place):
		return empty
	case c.place == leaf:
		return s.intern(leaf, c.content&(bit<<1-1))
	}
	low, high := s.split(c.place, a)
	return s.join(c.place, s.upTo(low, last), s.upTo(high, last))
}

// best returns the member of a that pick prefers to all others, or noLoop. It
// remembers its answers, so pick must not change its mind.
func (s *sets) best(a set, pick func(a, b rank) rank) rank {
	if a == empty || s.bests[a] != noLoop {
		return s.bests[a]
	}
	c, best := s.cells[a], noLoop
	if c.place < s.leaves {
		low, high := s.split(c.place, a)
		best = pick(s.best(low, pick), s.best(high, pick))
	} else {
		for rest := c.content; rest != 0; rest &= rest - 1 {
			best = pick(best, s.first+rank(c.place-s.leaves)*64+rank(bits.TrailingZeros64(rest)))
		}
	}
	s.bests[a] = best
	return best
}
