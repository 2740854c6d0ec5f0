package inspect

import (
	"math/bits"
	"slices"

	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Unrolling k times with a trip count n that is known only at run time leaves two
// loops. The remainder counts to "and n, k-1" and may not be unrolled again. If it
// comes after the main loop, that one gets a counter which steps by k to "and n, -k".

// leftOverCount returns k if l is such a remainder, or else 0.
func (e *examiner) leftOverCount(l *loop) int {
	if l.located || !l.noUnroll && !l.lost {
		return 0
	}
	for _, c := range l.counters {
		if mask, ok := e.maskOf(c.bound); ok && c.step == 1 && c.fromZero && mask < 1<<10 && isPowerOfTwo(mask+1) {
			return int(mask) + 1
		}
	}
	return 0
}

// findUnrolled links l to its remainder or its main loop, and finds how often it was unrolled.
func (e *examiner) findUnrolled(l *loop) {
	for _, feeder := range e.feeders(l) {
		remainder, main := l, feeder
		if l.leftOver == 0 {
			remainder, main = feeder, l
		}
		if remainder.leftOver > 0 && !remainder.Remainder && main.leftOver == 0 && main.canBeUnrolled(remainder.leftOver) {
			remainder.Remainder, remainder.Main = true, main.Header()
			main.setUnrolled(remainder.leftOver)
			break
		}
	}
	if l.Unrolled == 0 && l.leftOver == 0 {
		l.setUnrolled(e.unrollCount(l))
	}
}

// canBeUnrolled reports whether all counters step by a multiple of k.
func (l *loop) canBeUnrolled(k int) bool {
	return l.IsInnermost() && !slices.ContainsFunc(l.counters, func(c counter) bool { return c.step%k != 0 })
}

func (l *loop) setUnrolled(k int) {
	if k > 1 {
		l.Unrolled = k
		l.Step = max(l.Step, k)
	}
}

// feeders returns the siblings of l whose values start its phis, through other phis alone.
func (e *examiner) feeders(l *loop) (found []*loop) {
	const maxValues = 64
	var values []body.Value
	for _, phi := range e.Phis(l.Header()) {
		if len(values) < maxValues {
			values = append(values, e.starts(l.Loop, phi)...)
		}
	}
	for i := 0; i < min(len(values), maxValues); i++ {
		v := values[i]
		if other := e.loopDefining(v); other != nil && areSiblings(other, l) {
			found = append(found, other)
		} else if e.Op(v) == syntax.OpPhi && !e.forest.IsHeader(e.Block(v)) {
			preds := e.Graph.Preds(e.Block(v))
			for _, pred := range preds[:min(len(preds), maxValues)] {
				values = append(values, e.Incoming(v, pred))
			}
		}
	}
	return found
}

// unrollCount finds the count for a loop that has no remainder loop: it was
// unrolled twice, or its trip count is known. It returns 0 if nothing shows one.
func (e *examiner) unrollCount(l *loop) int {
	if !l.IsInnermost() {
		return 0
	}
	common := 0
	for _, c := range l.counters {
		mask, ok := e.maskOf(c.bound)
		if ok && c.step > 1 && c.step == 1<<bits.TrailingZeros64(mask) && e.onlyCounts(c) {
			return c.step
		}
		common = gcd(common, c.step)
	}
	if common < 2 || l.Vectorized || l.processed && l.Vector.Bits > 0 || !e.hasDebugInfo(l) {
		return 0
	}
	// A step of 4 may be the source's, and four copies of a statement may be an inner
	// loop that is gone. Only the two together show unrolling.
	copies := e.copiesOfEachAccess(l)
	if copies == 0 {
		return 0
	}
	return gcd(common, copies)
}

// copiesOfEachAccess returns the greatest number that divides how often each source
// position has a load, a store or a call in l. It is 0 if there is none.
func (e *examiner) copiesOfEachAccess(l *loop) (common int) {
	type access struct {
		op syntax.Opcode
		at position
	}
	counts := make(map[access]int)
	for n := range l.OwnBlocks() {
		for _, v := range e.Instructions(n) {
			if op := e.Op(v); op == syntax.OpLoad || op == syntax.OpStore || op == syntax.OpCall {
				counts[access{op, e.positionOf(v)}]++
			}
		}
	}
	for _, count := range counts {
		common = gcd(common, count)
	}
	return common
}
