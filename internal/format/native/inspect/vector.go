package inspect

import (
	"bytes"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// findVector decides whether the lanes of the vectors in l are iterations.
func (e *examiner) findVector(l *loop) {
	if !e.hasVectors(l) {
		return
	}
	following := e.copiesAfter(l)
	// Any code on the same arrays would pass for a copy, so without positions more must show it.
	if e.debug != nil || e.roundings(l) != 0 && e.isStreaming(l) {
		l.scalar = e.scalarCopies(l, following)
	}
	l.ScalarTail = l.scalar != nil
	if e.debug != nil && l.scalar == nil {
		l.scalar = e.scalarLoop(l, following)
	}
	l.Vectorized = l.scalar != nil || e.needsNoRemainder(l)
}

func (e *examiner) hasVectors(l *loop) bool {
	return e.widestVector(l) > 0 || slices.ContainsFunc(l.accesses, func(a access) bool { return a.InVector && a.Size >= 8 })
}

// scalarCopies returns the instructions that l shares with those blocks that do for one
// element what l does only for a whole vector.
//
// Code that was written with intrinsics has its remainder at other positions, and a
// loop whose statements were packed has them packed in all its copies.
func (e *examiner) scalarCopies(l *loop, blocks []graph.Node) (found []*instruction) {
	p, bits := e.profileOf(l), e.widestVector(l)
	for i := range blocks {
		block := blocks[i : i+1]
		if bits > 0 && e.widestAccess(block) >= bits || !e.hasScalarCopy(p, block) {
			continue
		}
		for in := range e.instructionsIn(block) {
			if e.isFrom(in, p) {
				found = append(found, in)
			}
		}
	}
	return found
}

// hasScalarCopy reports whether some blocks have a use of a vector loop, but narrower.
func (e *examiner) hasScalarCopy(vectors *profile, blocks []graph.Node) bool {
	for in := range e.instructionsIn(blocks) {
		if in.Bits > 0 && (!in.InVector || in.Size > 8) {
			continue
		}
		for u, width := range e.usesOf(in) {
			if w, ok := vectors.uses[u]; ok && width < w.narrowest && (w.inVector || u.kind == arithmetic) {
				return true
			}
		}
	}
	return false
}

// widestAccess returns the bits of the widest vector that some blocks move through an array.
func (e *examiner) widestAccess(blocks []graph.Node) (bits int) {
	for in := range e.instructionsIn(blocks) {
		if in.Size >= 8 && in.Class == isa.Move && e.accessesData(in) {
			bits = max(bits, int(in.Bits))
		}
	}
	return bits
}

// scalarLoop is for a loop whose operations have lost their own positions, or whose
// remainder has. It returns the instructions of a copy that goes more slowly, with no
// vectors but packed statements: one that follows l, or that runs if its guard fails.
func (e *examiner) scalarLoop(l *loop, following []graph.Node) []*instruction {
	if e.widestVector(l) == 0 {
		return nil
	}
	for _, other := range e.siblings(l) {
		isSlower := other.pace() > 0 && l.pace() > other.pace() && l.pace()%other.pace() == 0
		if !isSlower || !e.areCopies(l, other) || e.widestVector(other) > 0 && !e.sharesOperations(l, other) {
			continue
		}
		if slices.Contains(following, other.Header()) || e.isGuarded(l) {
			return slices.Collect(e.instructionsIn(other.blocks))
		}
	}
	return nil
}

// sharesOperations reports whether several iterations of a slower copy share each of the
// operations in l. Had l only been unrolled, it would have them once for each.
func (e *examiner) sharesOperations(l, slower *loop) bool {
	times := int(l.pace() / slower.pace())
	isSplit := isPowerOfTwo(times) && e.roundings(l)&powers(times) != 0
	return isSplit && l.Vector.Bits > 0 && !e.repeats(l, times) && !e.usesIntrinsics(l)
}

// needsNoRemainder recognises a vectorised loop that has no scalar copy: one that
// masks off its last lanes, or whose count is known to be a multiple of them.
func (e *examiner) needsNoRemainder(l *loop) bool {
	masksTail := e.has(l.blocks, func(in *instruction) bool { return in.MasksTail })
	if masksTail && e.has(l.blocks, func(in *instruction) bool { return in.Scalable }) {
		return !e.usesIntrinsics(l)
	}
	// Without arithmetic, something else must show that these are elements, not structs.
	hasElements := l.Vector.Bits > 0 || indexedBytes(l) > 0 || e.fillsWithSplat(l)
	return l.Fixed && hasElements && e.isStreaming(l) && isDense(l) && !e.keepsItsTest(l) && !e.usesIntrinsics(l)
}

// fillsWithSplat reports whether l only stores, just after a scalar was copied to all lanes.
func (e *examiner) fillsWithSplat(l *loop) bool {
	if slices.ContainsFunc(l.accesses, func(a access) bool { return a.Loads }) {
		return false
	}
	return e.has(e.dominators(l, 1), func(in *instruction) bool { return in.Splats || e.loadsSplat(in) })
}

// loadsSplat reports whether in loads a constant vector whose lanes are all the same.
func (e *examiner) loadsSplat(in *instruction) bool {
	if !in.Loads || in.Size < 16 || in.address.symbol != 0 {
		return false
	}
	const widestLane = 8
	constant, size := e.Program.Image.From(uint64(in.address.offset)), int(in.Size)
	return len(constant) >= size && bytes.Equal(constant[:size-widestLane], constant[widestLane:size])
}

// isStreaming reports whether l runs through arrays by whole vectors, with one exit,
// and does nothing just once for each of its own iterations.
func (e *examiner) isStreaming(l *loop) bool {
	_, hasOneExit := l.ExitingBlock()
	if !hasOneExit || e.calls(l) {
		return false
	}
	counts := make(map[stream]int)
	for _, a := range l.accesses {
		counts[streamOf(a)]++
	}
	// An access of two bytes may be two of one byte, from two iterations.
	isLone := func(a access) bool {
		return a.stride.isRegular() && !a.InVector && a.Size != 2 && counts[streamOf(a)] == 1
	}
	isVector := func(a access) bool { return a.stride.isRegular() && a.InVector }
	return slices.ContainsFunc(l.accesses, isVector) && !slices.ContainsFunc(l.accesses, isLone)
}

func (e *examiner) calls(l *loop) bool {
	return e.has(l.blocks, func(in *instruction) bool { return in.flow.IsCall() })
}

// A stream is the loads or the stores that are constant distances apart.
type stream struct {
	symbol symbolID
	scale  int64
	stores bool
}

func streamOf(a access) stream { return stream{a.address.symbol, a.address.scale, a.Stores} }

// isDense reports whether l accesses every byte of some array that it passes, in vectors.
func isDense(l *loop) bool {
	covered := make(map[stream]int64)
	for _, a := range l.accesses {
		if a.stride.isRegular() && a.Bits > 0 {
			covered[streamOf(a)] += int64(a.Size)
			if covered[streamOf(a)] >= a.stride.length() {
				return true
			}
		}
	}
	return false
}

// indexedBytes returns the size of the elements by which l indexes whole vectors, or 0.
func indexedBytes(l *loop) int64 {
	for _, a := range l.accesses {
		if a.Bits > 0 && a.stride.isRegular() && a.Address.Index != isa.None && a.Address.Scale > 1 {
			if lanes := a.stride.length() / a.Address.Scale; isPowerOfTwo(int(lanes)) {
				return a.Address.Scale
			}
		}
	}
	return 0
}

// keepsItsTest reports whether the comparison and the branch that end l have positions
// of their own. A vectoriser makes both anew, and gives them one.
func (e *examiner) keepsItsTest(l *loop) bool {
	exiting, ok := l.ExitingBlock()
	if !ok || e.debug == nil {
		return false
	}
	instructions := e.instructionsOf(exiting)
	branch := e.debug.At(instructions[len(instructions)-1].pc)
	for _, in := range slices.Backward(instructions) {
		if in.compares || in.MasksTail {
			at := e.debug.At(in.pc)
			return at != branch && at.Line != 0 && branch.Line != 0
		}
	}
	return false
}
