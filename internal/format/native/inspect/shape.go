package inspect

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/ir"
)

// widestVector returns the bits of the widest vector that l works on, or moves
// through an array. Copies between registers and spills do not count.
func (e *examiner) widestVector(l *loop) (bits int) {
	for in := range e.instructionsIn(l.blocks) {
		if in.Class != isa.Move || e.accessesData(in) {
			bits = max(bits, int(in.Bits))
		}
	}
	return bits
}

// vectorOfWork returns the vector that l mainly computes with, if it does. Logic and
// shuffles count only where whole vectors come from an array: scalar code has them too.
func (e *examiner) vectorOfWork(l *loop) ir.Vector {
	loadsVectors := false
	for _, a := range l.accesses {
		loadsVectors = loadsVectors || a.Loads && a.Bits > 0 && (a.Size >= 16 || a.Scalable)
	}
	var bits uint16
	scalable := false
	for in := range e.instructionsIn(l.blocks) {
		if in.Class == isa.Arithmetic || in.Class == isa.Auxiliary && loadsVectors {
			bits, scalable = max(bits, in.Bits), scalable || in.Scalable
		}
	}
	if bits == 0 {
		return ir.Vector{}
	}
	v := ir.Vector{Bits: int(bits), Scalable: scalable}
	if element := e.commonestElement(l); element.Bytes > 0 {
		v.Lanes, v.Element = v.Bits/8/int(element.Bytes), nameOf(element)
	}
	return v
}

// commonestElement returns that of the vector operations in l, or zero if none has one.
func (e *examiner) commonestElement(l *loop) (best isa.Element) {
	counts := make(map[isa.Element]int)
	for in := range e.instructionsIn(l.blocks) {
		if in.Bits > 0 && in.Class != isa.Move && in.Element.Bytes > 0 {
			counts[in.Element]++
			if counts[in.Element] > counts[best] {
				best = in.Element
			}
		}
	}
	return best
}

func nameOf(element isa.Element) string {
	if element.Float {
		return "f" + strconv.Itoa(8*int(element.Bytes))
	}
	return "i" + strconv.Itoa(8*int(element.Bytes))
}

// dataBytes returns the sizes of the elements that a vectorised loop loads and
// stores, or zeros. Its scalar copy shows them best.
func (e *examiner) dataBytes(l *loop) (narrowest, widest int) {
	note := func(size int) {
		if size > 0 {
			narrowest, widest = min(cmp.Or(narrowest, size), size), max(widest, size)
		}
	}
	// What follows may also do half a vector, even in an integer register. So only the
	// narrowest access to each array counts.
	byArray := make(map[symbolID]int)
	for _, in := range l.scalar {
		if e.accessesData(in) && in.Bits == 0 {
			array, size := e.rootsOf(in.address)[0], int(in.Size)
			if in.Pair {
				size /= 2
			}
			byArray[array] = min(cmp.Or(byArray[array], size), size)
		}
	}
	for _, size := range byArray {
		note(size)
	}
	unpacks := e.has(l.blocks, func(in *instruction) bool { return in.Class == isa.Auxiliary && in.Bits > 0 })
	for _, a := range l.accesses {
		// SVE code moves whole vectors of any type as bytes, to index them by bytes.
		isUntyped := a.Scalable && a.Element.Bytes == 1 && a.Size == 16 && !unpacks
		isStructure := a.Size > 16 && a.Bits == 128 // as of NEON's ld2
		if (a.Class == isa.Move || a.Scalable || isStructure) && !isUntyped {
			note(int(a.Element.Bytes))
		}
	}
	if widest == 0 {
		note(cmp.Or(int(e.commonestElement(l).Bytes), int(indexedBytes(l))))
	}
	return narrowest, widest
}

// stepOfVectors returns the iterations that a vectorised loop does in one, or 0.
func (e *examiner) stepOfVectors(l *loop) int {
	pace, measured := int(l.pace()), 0
	for _, n := range e.copiesAfter(l) {
		if r := e.byHeader[n]; r != nil && r.Remainder && !r.Vectorized && r.pace() > 0 {
			measured = max(measured, pace*max(r.Step, 1)/int(r.pace()))
		}
	}
	if measured > 1 && isPowerOfTwo(measured) {
		return measured
	}
	if pace == 0 {
		return e.roundings(l).greatest(func(step int) bool {
			// A counter that moves by less than the lanes counts whole vectors.
			isCounted := slices.Contains(l.steps, stride(step)) || slices.Contains(l.steps, stride(-step))
			return isCounted && step >= l.Vector.Lanes
		})
	}
	narrowest, _ := e.dataBytes(l)
	if narrowest == 0 {
		return 0
	}
	// An iteration may use several elements of an array, such as the colours of a pixel.
	most := pace / narrowest
	if lanes := l.Vector.Lanes; l.scalar == nil && most < lanes && pace%lanes == 0 {
		return lanes // since some elements are narrower than those that it computes with
	}
	if rounding := e.roundings(l).greatest(func(step int) bool { return most%step == 0 && most <= 4*step }); rounding > 0 && !l.Fixed {
		return rounding
	}
	if step := most & -most; step > 1 {
		return step
	}
	return 0
}

// vectorOfBody returns the vector of a vectorised loop.
func (e *examiner) vectorOfBody(l *loop) ir.Vector {
	v := ir.Vector{
		Bits:     cmp.Or(e.widestVector(l), 8*l.mostMoved()), // it may move only halves of registers
		Scalable: e.has(l.blocks, func(in *instruction) bool { return in.Scalable }),
	}
	element, isTyped := e.elementOfBody(l)
	size := int(element.Bytes)
	if size == 0 || v.Bits < 2*8*size {
		return v
	}
	v.Lanes = e.filledLanes(l, v.Bits/8/size)
	v.Bits = 8 * size * v.Lanes
	if isTyped {
		v.Element = nameOf(element)
	}
	return v
}

// filledLanes returns how many of a register's lanes l uses, as its step and its
// accesses show.
func (e *examiner) filledLanes(l *loop, lanes int) int {
	if l.Step > 0 {
		lanes = min(lanes, l.Step)
	}
	narrowest, _ := e.dataBytes(l)
	if narrowest == 0 || e.widestVector(l) > 128 { // a compiler takes no wider register than it needs
		return lanes
	}
	// The array with the narrowest elements is moved a vector at a time, unless its
	// lanes are put together from pieces.
	covered, widest := make(map[stream]int64), 0
	for _, a := range l.accesses {
		if a.InVector && a.stride.isRegular() && a.stride.length() == l.pace() {
			covered[streamOf(a)] += int64(a.Size)
			widest = max(widest, int(a.Size))
		}
	}
	isWhole := slices.Contains(slices.Collect(maps.Values(covered)), l.pace())
	if moved := widest / narrowest; isWhole && widest >= 8 && moved > 1 && isPowerOfTwo(moved) {
		return min(lanes, moved)
	}
	return lanes
}

// mostMoved returns the bytes of the widest access that l makes with a vector register.
func (l *loop) mostMoved() (size int) {
	for _, a := range l.accesses {
		if a.InVector && !a.Scattered {
			size = max(size, int(a.Size))
		}
	}
	return size
}

func isPowerOfTwo(n int) bool { return n > 0 && n&(n-1) == 0 }

// elementOfBody returns the widest element that a vectorised loop loads, stores or sums,
// by which a vectoriser chooses the lanes. If the loop only moves data, the code shows
// the size of that, but not its type.
func (e *examiner) elementOfBody(l *loop) (element isa.Element, isTyped bool) {
	_, size := e.dataBytes(l)
	commonest := int(e.commonestElement(l).Bytes)
	onlySums := !slices.ContainsFunc(l.accesses, func(a access) bool { return a.Stores })
	worked, summed := make(map[isa.Element]bool), 0
	for in := range e.instructionsIn(l.blocks) {
		if in.Bits > 0 {
			worked[in.Element] = true
		}
		if onlySums && in.Bits > 0 && in.Class == isa.Arithmetic {
			summed = int(in.Element.Bytes) // the last operation adds to the sum
		}
	}
	if longest := l.longestStride(); l.Step > 0 && longest >= l.Step { // no element is longer than its array's stride
		size = min(size, 1<<(bits.Len(uint(longest/l.Step))-1))
	}
	size = max(size, summed)
	// The scalar copy may have merged two accesses into one.
	if size == 8 && commonest > 0 && !worked[isa.Element{Bytes: 8}] && !worked[isa.Element{Bytes: 8, Float: true}] {
		size = commonest
	}
	// Or it may load only the part of an element that it needs.
	loadsCommonest := func(a access) bool { return a.Loads && a.Bits > 0 && a.stride == stride(commonest*l.Step) }
	if slices.ContainsFunc(l.accesses, loadsCommonest) {
		size = max(size, commonest)
	}
	element = isa.Element{Bytes: uint8(size), Float: worked[isa.Element{Bytes: uint8(size), Float: true}]}
	computesInMemory := func(in *instruction) bool { return in.Class == isa.Arithmetic && in.Touches() }
	return element, commonest > 0 || slices.ContainsFunc(l.scalar, computesInMemory)
}
