package origin

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/ir"
)

// A Change is a source loop that differs between two builds.
type Change struct {
	Before, After *Loop    // nil if it was added, or is gone
	Aspects       []Aspect // the most important first
}

// An Aspect is one way in which a loop differs. Losses come first and gains last,
// and of each the greatest first.
type Aspect uint8

const (
	LostVector Aspect = iota // in some place or all
	Narrower
	NewBoundsCheck
	NewCall
	LastLoss = NewCall
)

const (
	Added Aspect = LastLoss + 1 + iota
	Removed
	OtherShape // the same bits as another type, or other interleaving or unrolling
	GainedVector
	Wider
	FewerBoundsChecks
	FewerCalls
	FirstGain = GainedVector
)

// Loop returns the loop in the later build that has it.
func (c Change) Loop() *Loop { return cmp.Or(c.After, c.Before) }

// Diff returns what differs between two builds: losses first, and within each aspect
// the user's own loops.
func Diff(before, after []*Loop) (changes []Change) {
	for _, p := range match(before, after) {
		if aspects := p.aspects(); len(aspects) > 0 {
			changes = append(changes, Change{p.before, p.after, aspects})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Aspects[0], b.Aspects[0]), compareBools(b.Loop().Own, a.Loop().Own))
	})
	return changes
}

func (p pair) aspects() (aspects []Aspect) {
	switch {
	case p.before == nil:
		return []Aspect{Added}
	case p.after == nil:
		return []Aspect{Removed}
	}
	a, b := p.before.Fate(), p.after.Fate()
	add := func(holds bool, aspect Aspect) {
		if holds {
			aspects = append(aspects, aspect)
		}
	}
	bothVector := a.VectorPlaces > 0 && b.VectorPlaces > 0
	add(hasLostVector(a, b), LostVector)
	add(bothVector && b.Vector.Bits < a.Vector.Bits, Narrower)
	add(b.BoundsChecks > a.BoundsChecks, NewBoundsCheck)
	add(len(Without(b.Callees, a.Callees)) > 0, NewCall)
	add(isReshaped(a, b), OtherShape)
	add(len(Without(a.Callees, b.Callees)) > 0, FewerCalls)
	add(b.BoundsChecks < a.BoundsChecks, FewerBoundsChecks)
	add(bothVector && b.Vector.Bits > a.Vector.Bits, Wider)
	add(hasGainedVector(a, b), GainedVector)
	slices.Sort(aspects)
	return aspects
}

// hasLostVector does not count a change in the number of places alone. Only inlining
// causes that, and it is no change of the loop.
func hasLostVector(before, after Fate) bool {
	if after.VectorPlaces == 0 {
		return before.VectorPlaces > 0
	}
	placeTurnedScalar := after.VectorPlaces < before.VectorPlaces && len(after.ScalarPlaces) > len(before.ScalarPlaces)
	return placeTurnedScalar || before.Vectorized() && !after.Vectorized()
}

func hasGainedVector(before, after Fate) bool {
	if before.VectorPlaces == 0 {
		return after.VectorPlaces > 0
	}
	return !before.Vectorized() && after.Vectorized()
}

// isReshaped reports whether a loop differs in shape where no greater change explains that.
func isReshaped(a, b Fate) bool {
	repeatsOtherwise := a.Interleaved != b.Interleaved || a.Unrolled != b.Unrolled
	switch {
	case a.VectorPlaces > 0 && b.VectorPlaces > 0:
		return a.Vector.Bits == b.Vector.Bits && (repeatsOtherwise || !IsSameVector(a.Vector, b.Vector))
	case a.VectorPlaces == 0 && b.VectorPlaces == 0:
		return repeatsOtherwise && a.Outer == b.Outer && !a.OnlyRemainder && !b.OnlyRemainder
	}
	return false
}

// IsSameVector reports whether two vectors are alike as far as both are known.
func IsSameVector(a, b ir.Vector) bool {
	sameElement := a.Element == b.Element || a.Element == "" || b.Element == ""
	return a.Bits == b.Bits && a.Scalable == b.Scalable && sameElement
}

// Without returns the names that are not among others.
func Without(names, others []string) []string {
	known := make(map[string]bool, len(others))
	for _, name := range others {
		known[name] = true
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return known[name] })
}
