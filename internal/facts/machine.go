package facts

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// Address returns where the function starts, if it is machine code.
func (f *Function) Address() (address uint64, ok bool) {
	if f.features.Machine == nil {
		return 0, false
	}
	return f.features.Machine.Address(), true
}

// Unresolved lists the indirect jumps whose targets were not found.
func (f *Function) Unresolved() []uint64 {
	if f.features.Machine == nil {
		return nil
	}
	return f.features.Machine.Unresolved()
}

// Addresses has the address of each line of BlockText, or nil if that is not machine code.
func (f *Function) Addresses(n graph.Node) []uint64 {
	if f.features.Machine == nil {
		return nil
	}
	return f.features.Machine.Addresses(n)
}

// OwnRanges returns the addresses of a loop's own blocks in machine code, rising,
// with neighbours joined.
func (l Loop) OwnRanges() (joined []ir.Range) {
	var ranges []ir.Range
	for n := range l.OwnBlocks() {
		ranges = append(ranges, l.f.features.Machine.Range(n))
	}
	slices.SortFunc(ranges, func(a, b ir.Range) int { return cmp.Compare(a.Start, b.Start) })
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && r.Start <= joined[last].End {
			joined[last].End = max(joined[last].End, r.End)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
