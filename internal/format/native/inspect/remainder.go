package inspect

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// pace is the least distance that an address moves in an iteration of l, or 0. It
// is in proportion to the step for all copies of a loop.
func (l *loop) pace() (bytes int64) {
	for _, a := range l.accesses {
		if a.stride.isRegular() && (bytes == 0 || a.stride.length() < bytes) {
			bytes = a.stride.length()
		}
	}
	return bytes
}

// longestStride is the greatest such distance, or 0 if some address moves irregularly.
func (l *loop) longestStride() (bytes int) {
	for _, a := range l.accesses {
		if !a.stride.isRegular() {
			return 0
		}
		bytes = max(bytes, int(a.stride.length()))
	}
	return bytes
}

// findUnrolling finds a loop whose operations each stand in it several times.
//
// So do those of a macro, and of an inner loop that was fully unrolled. Hence the
// count must be split by that same number, with a copy of the body for the rest.
func (e *examiner) findUnrolling(l *loop) {
	if l.Vectorized || l.Fixed {
		return
	}
	times := e.roundings(l).greatest(func(times int) bool { return e.repeats(l, times) })
	if times == 0 {
		return
	}
	ratio := 0 // of the pace to that of a remainder loop, which shows the number best
	for _, other := range e.siblings(l) {
		if pace := other.pace(); pace > 0 && pace < l.pace() && l.pace()%pace == 0 && e.areCopies(l, other) {
			ratio = max(ratio, int(l.pace()/pace))
		}
	}
	if e.debug == nil && ratio != times { // the fields of a struct would pass for repeats
		return
	}
	times = min(times, cmp.Or(ratio, times))
	uses := e.profileOf(l).uses
	for in := range e.instructionsIn(slices.Concat(e.before(l), e.copiesAfter(l), e.prologueOf(l))) {
		for u := range e.usesOf(in) {
			if u.at.Column != wholeLine && uses[u].count >= times {
				l.Step, l.Unrolled = times, times
				return
			}
		}
	}
}

// repeats reports whether most uses in l come a multiple of some times.
func (e *examiner) repeats(l *loop, times int) bool {
	// Several operations may share a position, so the arrays must pass by fast enough too.
	hasRoom := func(a access) bool { return a.stride.isRegular() && a.stride.length() >= int64(times)*int64(a.Size) }
	if l.pace()%int64(times) != 0 || l.pace() > 0 && !slices.ContainsFunc(l.accesses, hasRoom) {
		return false
	}
	repeated, all := 0, 0
	for u, w := range e.profileOf(l).uses {
		if u.at.Column == wholeLine {
			continue
		}
		all += w.count
		if w.count%times == 0 {
			repeated += w.count
		}
	}
	return 2*repeated > all
}

// findRemainders finds the copies that follow a vectorised or unrolled loop, and go
// more slowly. One that does not is the next run of the whole loop.
func (e *examiner) findRemainders(l *loop) {
	if l.Remainder || !l.Vectorized && l.Unrolled == 0 || l.Fixed && !l.Vectorized {
		return
	}
	finished := false // by a loop that leaves nothing over
	e.after(l, func(other *loop) bool {
		isSlower := other.pace() < l.pace() || l.Vectorized && !other.Vectorized ||
			other.pace() == 0 && (e.widestVector(other) < e.widestVector(l) || other.Unrolled < l.Unrolled)
		if !isSlower || other.Vectorized && !l.Vectorized || !e.areCopies(l, other) {
			return false
		}
		// Without positions, the next loop over the same arrays would pass too.
		if finished && e.debug == nil && other.Unrolled == 0 && !other.Vectorized {
			return false
		}
		finished = !other.Vectorized
		other.Remainder, other.Main = true, l.Header()
		return true
	})
}

// prologueOf returns the blocks of a copy of l that comes just before it, if one does.
func (e *examiner) prologueOf(l *loop) []graph.Node {
	for _, n := range e.before(l) {
		for _, pred := range e.Graph().Preds(n) {
			around, ok := e.Loops().LoopOf(pred)
			if !ok || around == l.Loop {
				continue
			}
			if other := e.byHeader[around.Header()]; other != nil && !other.Vectorized && other.pace() <= l.pace()/2 && e.areCopies(l, other) {
				return other.blocks
			}
		}
	}
	return nil
}

// findPrologue finds the remainder that LLVM sometimes puts before an unrolled loop.
func (e *examiner) findPrologue(l *loop) {
	if l.Unrolled == 0 {
		return
	}
	if blocks := e.prologueOf(l); blocks != nil {
		if other := e.byHeader[blocks[0]]; !other.Remainder && other.Unrolled == 0 {
			other.Remainder, other.Main = true, l.Header()
		}
	}
}

// findStraight finds a vector body that has been fully unrolled, from the scalar loop
// that does its remainder, or runs if its guard fails.
func (e *examiner) findStraight(l *loop) {
	if e.debug == nil || l.Vector.Bits > 0 || len(l.accesses) == 0 || e.calls(l) {
		return
	}
	origins := e.profileOf(l).origins
	body := new(loop)
	for _, n := range e.alternatives(l) {
		for in := range e.instructionsIn([]graph.Node{n}) {
			if in.Bits >= 128 && (in.Stores || in.Class == isa.Arithmetic) && origins[origin{at: e.debug.At(in.pc)}] {
				body.blocks = append(body.blocks, n)
				break
			}
		}
	}
	if body.blocks == nil || e.widestAccess(body.blocks) == 0 {
		return
	}
	body.scalar = e.scalarCopies(body, l.blocks)
	for in := range e.instructionsIn(body.blocks) {
		if e.accessesData(in) {
			body.accesses = append(body.accesses, access{in, irregular})
		}
	}
	if slices.ContainsFunc(body.scalar, e.accessesData) {
		l.Remainder, l.Straight = true, e.vectorOfBody(body)
	}
}
