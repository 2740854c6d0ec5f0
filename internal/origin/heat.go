package origin

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/profile"
)

// A Share is a part of all the samples of a profile, from 0 to 1. Self is what was
// taken in some code. Total adds the loops inside it and what it calls, and counts
// a sample once.
type Share struct{ Self, Total float64 }

// A ProgramHeat holds the samples of one program or library. It may be used concurrently.
type ProgramHeat struct {
	// Functions are those that are on some stack, by address.
	Functions []ir.Function

	profile     *profile.Profile
	objects     []*profile.Object
	inFunctions int64            // the weight of the samples that were taken in Functions
	hits        map[uint64][]hit // by the address of their function; rising
}

// A hit is a site at its address in the program. A caller's is within its call.
type hit struct {
	address uint64
	site    profile.SiteID
}

// PlaceSamples finds the samples of some objects of p in the program that they are. It
// decodes only functions that have some.
func PlaceSamples(p *profile.Profile, objects []*profile.Object, program ir.Program) (*ProgramHeat, error) {
	h := &ProgramHeat{profile: p, objects: objects, hits: make(map[uint64][]hit)}
	calls := make(map[ir.Function][]ir.Range)
	for i, site := range p.Sites {
		id := profile.SiteID(i)
		if !slices.Contains(objects, site.Object) || !p.IsSampled(id) {
			continue
		}
		address, ok := site.Offset, true
		if !site.Linked {
			address, ok = program.Address(site.Offset)
		}
		if !ok && p.Self(id) > 0 { // a caller may be a mistake of the unwinder
			return nil, fmt.Errorf("%w: it has no code at offset %#x, where there are samples; record again", profile.ErrOtherBuild, site.Offset)
		}
		if !ok {
			continue
		}
		if site.MayReturn {
			address = withinCall(program, calls, address)
		}
		if f := program.FunctionAt(address); f != nil {
			h.add(f, hit{address, id})
		} else if site.GoLine > 0 && site.Object.BuildID == "" {
			return nil, fmt.Errorf("%w: it has no function at %#x, where there are samples; record again", profile.ErrOtherBuild, address)
		}
	}
	slices.SortFunc(h.Functions, func(a, b ir.Function) int { return cmp.Compare(entryOf(a), entryOf(b)) })
	for _, f := range h.Functions {
		slices.SortFunc(h.hits[entryOf(f)], func(a, b hit) int { return cmp.Compare(a.address, b.address) })
		if err := h.checkLines(program, f); err != nil {
			return nil, err
		}
	}
	return h, nil
}

func entryOf(f ir.Function) uint64 { return f.Features().Machine.Address() }

func (h *ProgramHeat) add(f ir.Function, s hit) {
	entry := entryOf(f)
	if h.hits[entry] == nil {
		h.Functions = append(h.Functions, f)
	}
	h.hits[entry] = append(h.hits[entry], s)
	h.inFunctions += h.profile.Self(s.site)
}

// withinCall moves a return address back into its call. Any other address stays: most
// profilers have moved it already, and some callers were interrupted and made no call.
func withinCall(program ir.Program, known map[ir.Function][]ir.Range, address uint64) uint64 {
	f := program.FunctionAt(address - 1)
	if f == nil {
		return address
	}
	calls, ok := known[f]
	if !ok {
		calls = program.Calls(f)
		known[f] = calls
	}
	_, followsCall := slices.BinarySearchFunc(calls, address, func(call ir.Range, end uint64) int { return cmp.Compare(call.End, end) })
	if followsCall {
		return address - 1
	}
	return address
}

// checkLines tells another build of a Go program where the profile has no build id,
// as on macOS and Windows: the runtime has read its lines from the table that gyre reads.
func (h *ProgramHeat) checkLines(program ir.Program, f ir.Function) error {
	var addresses []uint64
	var want []int
	for _, s := range h.hits[entryOf(f)] {
		// A caller's address may have been moved.
		if site := h.profile.Sites[s.site]; site.GoLine > 0 && site.Object.BuildID == "" && !site.MayReturn {
			addresses, want = append(addresses, s.address), append(want, site.GoLine)
		}
	}
	if len(addresses) == 0 {
		return nil
	}
	for i, line := range program.Lines(f, addresses) {
		if line != want[i] {
			return fmt.Errorf("%w: %#x is on line %d, and the profile has line %d for it; record again", profile.ErrOtherBuild, addresses[i], line, want[i])
		}
	}
	return nil
}

// A FunctionHeat holds the samples of one function. It serves one goroutine, and lasts
// until the facts are opened again. A nil one has no samples anywhere.
type FunctionHeat struct {
	f       *facts.Function
	profile *profile.Profile
	meter   *profile.Meter
	hits    []hit

	// sites holds those of each loop together: its own, and then its inner loops'.
	sites  []profile.SiteID
	loops  map[graph.Node]loopSites // by header; only those with a site
	blocks map[graph.Node][]profile.SiteID
}

// loopSites are the sites in a loop.
type loopSites struct{ own, all []profile.SiteID }

// Function returns the heat of f, or nil if it has no samples or h is nil.
func (h *ProgramHeat) Function(f *facts.Function) *FunctionHeat {
	entry, ok := f.Address()
	if h == nil || !ok || h.hits[entry] == nil {
		return nil
	}
	heat := &FunctionHeat{f: f, profile: h.profile, meter: h.profile.NewMeter(), hits: h.hits[entry]}
	heat.findBlocks()
	heat.findLoops()
	return heat
}

// between returns the indices of the hits in a range.
func (h *FunctionHeat) between(r ir.Range) (first, end int) {
	index := func(address uint64) int {
		return sort.Search(len(h.hits), func(i int) bool { return h.hits[i].address >= address })
	}
	return index(r.Start), index(max(r.Start, r.End))
}

func (h *FunctionHeat) findBlocks() {
	h.blocks = make(map[graph.Node][]profile.SiteID)
	machine := h.f.Code().Features().Machine
	taken := make([]bool, len(h.hits)) // blocks overlap where a jump skips a prefix
	for n := range graph.Node(h.f.Graph().Len()) {
		first, end := h.between(machine.Range(n))
		for i := first; i < end; i++ {
			if !taken[i] {
				taken[i] = true
				h.blocks[n] = append(h.blocks[n], h.hits[i].site)
			}
		}
	}
}

func (h *FunctionHeat) findLoops() {
	h.loops = make(map[graph.Node]loopSites)
	h.sites = make([]profile.SiteID, 0, len(h.hits)) // so that it never moves
	type openLoop struct {
		header        graph.Node
		first, ownEnd int
	}
	var open []openLoop
	closeUpTo := func(depth int) {
		for _, l := range open[depth:] {
			if l.first < len(h.sites) {
				h.loops[l.header] = loopSites{h.sites[l.first:l.ownEnd], h.sites[l.first:]}
			}
		}
		open = open[:depth]
	}
	for l := range h.f.Loops() { // in preorder
		closeUpTo(l.Level() - 1)
		first := len(h.sites)
		for n := range l.OwnBlocks() {
			h.sites = append(h.sites, h.blocks[n]...)
		}
		open = append(open, openLoop{l.Header, first, len(h.sites)})
	}
	closeUpTo(0)
}

// shareOf gives the share of some code, which has the sites own and, with its loops, all.
func shareOf(p *profile.Profile, meter *profile.Meter, sites loopSites) Share {
	return Share{fraction(p, selfOf(p, sites.own)), fraction(p, meter.Total(sites.all))}
}

func selfOf(p *profile.Profile, sites []profile.SiteID) (weight int64) {
	for _, site := range sites {
		weight += p.Self(site)
	}
	return weight
}

func fraction(p *profile.Profile, weight int64) float64 { return float64(weight) / float64(p.Total) }

// Whole returns the share of the function.
func (h *FunctionHeat) Whole() Share { return h.Range(ir.Range{End: ^uint64(0)}) }

// Range returns the share of the function's code at some addresses, such as those of
// one instruction.
func (h *FunctionHeat) Range(r ir.Range) Share {
	if h == nil {
		return Share{}
	}
	var sites []profile.SiteID
	first, end := h.between(r)
	for _, s := range h.hits[first:end] {
		sites = append(sites, s.site)
	}
	return shareOf(h.profile, h.meter, loopSites{sites, sites})
}

// Loop returns the share of the loop with a header.
func (h *FunctionHeat) Loop(header graph.Node) Share {
	if h == nil {
		return Share{}
	}
	return shareOf(h.profile, h.meter, h.loops[header])
}

// Block returns the share of a block.
func (h *FunctionHeat) Block(n graph.Node) Share {
	if h == nil {
		return Share{}
	}
	return shareOf(h.profile, h.meter, loopSites{h.blocks[n], h.blocks[n]})
}

// Instructions returns the share of each line of a block's text, or nil if the block
// has no samples.
func (h *FunctionHeat) Instructions(n graph.Node) []Share {
	if h == nil || h.blocks[n] == nil {
		return nil
	}
	machine := h.f.Code().Features().Machine
	starts, end := machine.Addresses(n), machine.Range(n).End
	shares := make([]Share, len(starts))
	for i, start := range slices.Backward(starts) {
		shares[i], end = h.Range(ir.Range{Start: start, End: end}), start
	}
	return shares
}
