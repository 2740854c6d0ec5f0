package flow

import (
	"cmp"
	"slices"
	"sort"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// readCallSites fills in the sites and the landing pads of the function's parts.
func (b *Builder) readCallSites() {
	b.sites, b.pads = b.sites[:0], b.pads[:0]
	for i := range b.parts {
		if frame := b.parts[i].Frame; frame.LSDA != 0 {
			b.sites = b.program.Image.CallSites(b.sites, frame)
		}
	}
	if len(b.parts) > 1 {
		slices.SortFunc(b.sites, func(a, b object.CallSite) int { return cmp.Compare(a.Start, b.Start) })
	}
	for _, site := range b.sites {
		if pad := b.offsetOf(site.Pad); pad != nowhere {
			b.pads = append(b.pads, pad)
		}
	}
	slices.Sort(b.pads)
}

// padOf returns the offset of the landing pad of a call, or nowhere.
//
// Compilers merge the entries of calls that have the same pad, and so take in any
// calls between them that cannot throw. Only the last is sure to be able to.
func (b *Builder) padOf(call Range, callee Callee) int32 {
	if len(b.sites) == 0 {
		return nowhere
	}
	i := sort.Search(len(b.sites), func(i int) bool { return b.sites[i].End > call.Start })
	if i == len(b.sites) || b.sites[i].Start > call.Start {
		return nowhere
	}
	site := b.sites[i]
	if call.End < site.End {
		isCleanUp := site.Start < site.Pad && b.runsStraight(Range{site.Pad, call.Start})
		if isCleanUp || neverThrows(callee.Name) {
			return nowhere
		}
	}
	return b.offsetOf(site.Pad)
}

// runsStraight reports whether a short range of the function has no jump. From a
// landing pad, that is its own clean-up, which does not unwind to it again.
func (b *Builder) runsStraight(r Range) bool {
	const maxSize = 256
	isStraight := r.End-r.Start <= maxSize && b.offsetOf(r.Start) != nowhere && b.program.Image.Section(r.Start) == b.program.Image.Section(r.End)
	if isStraight {
		b.program.Sweep(r, func(_ uint64, in isa.Inst) { isStraight = isStraight && in.Flow <= isa.Branch })
	}
	return isStraight
}

func (b *Builder) isPad(offset int32) bool {
	if len(b.pads) == 0 {
		return false
	}
	_, found := slices.BinarySearch(b.pads, offset)
	return found
}
