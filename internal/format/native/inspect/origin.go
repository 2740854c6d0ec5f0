package inspect

import (
	"iter"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// An origin is what the copies of one operation of the source have in common: their
// position; or, without debug information, the array that they access.
type origin struct {
	at    debuginfo.Position
	array symbolID
}

// originsOf yields none for an instruction that cannot be traced.
func (e *examiner) originsOf(in *instruction) iter.Seq[origin] {
	return func(yield func(origin) bool) {
		if e.debug != nil {
			if at := e.debug.At(in.pc); at.Line != 0 {
				yield(origin{at: at})
			}
			return
		}
		if !e.accessesData(in) {
			return
		}
		r := e.rootsOf(in.address)
		for _, array := range r[:max(len(r.list()), 1)] { // 0 stands for all global arrays
			if !yield(origin{array: array}) {
				return
			}
		}
	}
}

// accessesData reports whether in accesses anything but a fixed place, such as a
// constant or a spilled register.
func (e *examiner) accessesData(in *instruction) bool {
	base := in.Address.Base
	inFrame := base == isa.SP || base == e.Set.FramePointer() && e.wide.hasFramePointer
	return in.Touches() && in.address.symbol != 0 && (!inFrame || in.Address.Index != isa.None)
}

func (e *evaluation) instructionsIn(blocks []graph.Node) iter.Seq[*instruction] {
	return func(yield func(*instruction) bool) {
		for _, n := range blocks {
			instructions := e.instructionsOf(n)
			for i := range instructions {
				if !yield(&instructions[i]) {
					return
				}
			}
		}
	}
}

// has reports whether an instruction of some blocks passes a test.
func (e *evaluation) has(blocks []graph.Node, test func(*instruction) bool) bool {
	for in := range e.instructionsIn(blocks) {
		if test(in) {
			return true
		}
	}
	return false
}

// A use is one kind of thing that the instructions of an origin do.
type use struct {
	origin
	kind useKind
}

type useKind uint8

const (
	load useKind = iota
	store
	arithmetic
)

// widths say how often a loop has a use, and how wide: in bytes for an access, and
// for arithmetic in bits of its vector, so that a scalar has 0.
type widths struct {
	narrowest, widest uint16
	count             int
	inVector          bool
}

// usesOf yields each use that in makes, with its width.
func (e *examiner) usesOf(in *instruction) iter.Seq2[use, uint16] {
	return func(yield func(use, uint16) bool) {
		isAccess := e.accessesData(in) && in.Size > 0
		// Code that is vectorised may compute with nothing but logic.
		computes := e.debug != nil && (in.Class == isa.Arithmetic && !in.steps || in.Class == isa.Auxiliary && in.Bits > 0)
		if !isAccess && !computes {
			return
		}
		size := in.Size
		if in.Scattered {
			size = in.Bits / 8
		}
		yieldAccess := func(o origin) bool {
			return (!in.Loads || yield(use{o, load}, size)) && (!in.Stores || yield(use{o, store}, size))
		}
		for o := range e.originsOf(in) {
			if computes && !yield(use{o, arithmetic}, in.Bits) || isAccess && !yieldAccess(o) {
				return
			}
			// An access that is folded into another instruction takes the column of that.
			o.at.Column = wholeLine
			if isAccess && e.debug != nil && !yieldAccess(o) {
				return
			}
		}
	}
}

// wholeLine is the column of a position that stands for all of its line.
const wholeLine = -1

// A profile is what some blocks do, by origin.
type profile struct {
	uses    map[use]widths
	origins map[origin]bool
}

func (e *examiner) profileOf(l *loop) *profile {
	if l.profile == nil {
		l.profile = e.newProfile(l.blocks)
	}
	return l.profile
}

func (e *examiner) newProfile(blocks []graph.Node) *profile {
	p := &profile{make(map[use]widths), make(map[origin]bool)}
	for in := range e.instructionsIn(blocks) {
		for o := range e.originsOf(in) {
			p.origins[o] = true
		}
		for u, width := range e.usesOf(in) {
			w, seen := p.uses[u]
			if !seen {
				w.narrowest = width
			}
			p.uses[u] = widths{min(w.narrowest, width), max(w.widest, width), w.count + 1, w.inVector || in.InVector}
		}
	}
	return p
}

// isFrom reports whether an instruction has a use of p, or one of its origins.
func (e *examiner) isFrom(in *instruction, p *profile) bool {
	for u := range e.usesOf(in) {
		if p.origins[u.origin] || p.uses[u].count > 0 {
			return true
		}
	}
	return false
}

// areCopies reports whether two loops come from the same one in the source. A vector body
// keeps only some of the positions, so a third of them in common is enough. Arrays say
// less than positions do, so of those it takes half.
func (e *examiner) areCopies(a, b *loop) bool {
	ours, theirs := e.profileOf(a).origins, e.profileOf(b).origins
	shared := 0
	for o := range theirs {
		if ours[o] {
			shared++
		}
	}
	if e.debug == nil {
		return shared > 0 && 2*shared >= max(len(ours), len(theirs))
	}
	if shared == 0 && min(len(ours), len(theirs)) == 1 { // clang 14 may give a whole vector body one position
		return e.lineOfTest(a).Line != 0 && e.lineOfTest(a) == e.lineOfTest(b)
	}
	return shared > 0 && 3*shared >= min(len(ours), len(theirs))
}

// lineOfTest returns the line of the branch that repeats l, or zero if that is not known.
func (e *examiner) lineOfTest(l *loop) debuginfo.Position {
	latch, ok := l.Latch()
	if !ok {
		return debuginfo.Position{}
	}
	at := e.debug.At(e.Blocks[latch].Last())
	at.Column = wholeLine
	return at
}

// usesIntrinsics reports whether most of the vector instructions of l were inlined
// from a compiler's own headers. Clang's leave no trace of that.
func (e *examiner) usesIntrinsics(l *loop) bool {
	if e.debug == nil {
		return false
	}
	inlined, all := 0, 0
	for in := range e.instructionsIn(l.blocks) {
		if in.Bits == 0 {
			continue
		}
		if at := e.debug.Location(e.debug.At(in.pc)); at != nil && isIntrinsicFile(at.File) {
			inlined++
		}
		all++
	}
	return 2*inlined >= all
}

func isIntrinsicFile(file string) bool {
	return strings.HasSuffix(file, "intrin.h") || strings.HasSuffix(file, "arm_neon.h") ||
		strings.Contains(file, "core_arch") || strings.Contains(file, "portable-simd")
}
