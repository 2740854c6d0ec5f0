package flow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/native/gotab"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// A start is what the tables of an image say about one address.
type start struct {
	object.Frame // End is 0 if it is not known
	name         string
	scope        int32
	isGo         bool
	isLabel      bool // there need not be a function here
}

// discover fills in the functions: first those that tables list, then those that
// only the code shows.
func (p *Program) discover(table *gotab.Table) {
	starts := p.listedStarts(table)
	p.setFunctions(p.functionsOf(starts))
	p.adopt(p.listedFragments(starts))
	if p.Image.Stripped && (table == nil || len(p.Image.Frames) > 0) {
		p.adopt(p.evidentFragments())
	}
	p.fillGaps()
}

// listedStarts merges symbols, frames and entries, in rising order.
func (p *Program) listedStarts(table *gotab.Table) []start {
	im := p.Image
	count := len(im.Symbols) + len(im.Frames) + len(im.Entries)
	if table != nil {
		count += table.Len()
	}
	all := make([]start, 0, count)
	for _, frame := range im.Frames {
		if frame.End > frame.Start {
			all = append(all, start{Frame: frame})
		}
	}
	for _, s := range im.Symbols {
		entry := start{Frame: object.Frame{Start: s.Address}, name: s.Name, scope: s.Scope, isLabel: s.Label}
		if s.Size != 0 {
			entry.End = s.Address + s.Size
		}
		all = append(all, entry)
	}
	for _, address := range im.Entries {
		all = append(all, start{Frame: object.Frame{Start: address}})
	}
	for i := 0; table != nil && i < table.Len(); i++ {
		// The table also spans C code and padding, with entries that are no functions.
		if f := table.Func(i); f.Name != "" && !strings.HasPrefix(f.Name, "go:") {
			all = append(all, start{Frame: object.Frame{Start: f.Start, End: f.End}, name: f.Name, isGo: true})
		}
	}

	// Sorting keys moves far less memory than sorting starts.
	type key struct {
		address uint64
		index   int
	}
	keys := make([]key, len(all))
	for i := range all {
		keys[i] = key{all[i].Start, i}
	}
	slices.SortFunc(keys, func(a, b key) int { return cmp.Compare(a.address, b.address) })
	merged := make([]start, 0, max(len(im.Symbols), len(im.Frames), len(all)-len(im.Symbols))+len(im.Entries))
	for _, k := range keys {
		if last := len(merged) - 1; last >= 0 && merged[last].Start == k.address {
			merged[last].merge(&all[k.index])
		} else if im.IsCode(k.address) {
			merged = append(merged, all[k.index])
		}
	}
	return merged
}

func (s *start) merge(other *start) {
	if compareNames(other, s) < 0 {
		s.name, s.scope = other.name, other.scope
	}
	s.End, s.LSDA, s.Parent = max(s.End, other.End), max(s.LSDA, other.LSDA), max(s.Parent, other.Parent)
	s.Continues = s.Continues || other.Continues
	s.isGo = s.isGo || other.isGo
	s.isLabel = s.isLabel && other.isLabel
}

// compareNames puts first the alias that a programmer would know: a global one,
// with few underscores.
func compareNames(a, b *start) int {
	worse := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return 1
		}
		return -1
	}
	underscores := func(name string) int { return len(name) - len(strings.TrimLeft(name, "_")) }
	return cmp.Or(
		worse(a.name == "", b.name == ""),
		worse(!a.isGo, !b.isGo),
		worse(a.isLabel, b.isLabel),
		worse(a.scope != 0, b.scope != 0),
		cmp.Compare(underscores(a.name), underscores(b.name)),
		cmp.Compare(len(a.name), len(b.name)),
		strings.Compare(a.name, b.name))
}

// functionsOf makes functions that do not overlap. A start inside a function of
// known size is only a second way into that function.
func (p *Program) functionsOf(starts []start) []*Function {
	functions := make([]*Function, 0, len(starts))
	storage, parts := make([]Function, len(starts)), make([]Part, len(starts))
	var last *Function
	for i, s := range starts {
		if last != nil && last.Parts[0].holds(s.Start) {
			if !last.open && (s.End <= last.Parts[0].End || s.isLabel) || s.isLabel && s.scope != 0 {
				continue
			}
			last.Parts[0].End = s.Start
		}
		limit := p.Image.Section(s.Start).End()
		last = &storage[i]
		last.Name, last.isGo, last.open = s.name, s.isGo, s.End <= s.Start
		if last.open || s.End > limit {
			s.End = limit
		}
		parts[i] = Part{s.Frame, s.name}
		last.Parts = parts[i : i+1 : i+1]
		functions = append(functions, last)
	}
	return functions
}

func (p *Program) setFunctions(functions []*Function) {
	p.Functions = functions
	p.pieces = slices.Grow(p.pieces[:0], len(functions))
	for _, f := range functions {
		for _, part := range f.Parts {
			p.pieces = append(p.pieces, piece{Range{part.Start, part.End}, f})
		}
	}
	slices.SortFunc(p.pieces, func(a, b piece) int { return cmp.Compare(a.Start, b.Start) })
	p.index = newAddressIndex(p.pieces)
}

// fillGaps adds the functions that no table lists: those that listed code calls,
// and whatever follows the last reachable instruction of a function without a size.
func (p *Program) fillGaps() {
	gaps := p.gaps()
	if p.Image.Stripped && len(gaps) > 0 {
		p.addCalled()
		gaps = p.gaps()
	}
	var builder Builder
	var found []*Function
	for _, gap := range gaps {
		if f := p.functionFrom(gap.Start); f != nil {
			gap.Start = builder.reach(p, f)
			f.Parts[0].End = gap.Start
		}
		for {
			gap.Start = p.skipPadding(gap)
			if gap.Start == gap.End {
				break
			}
			f := &Function{Parts: []Part{{Frame: object.Frame{Start: gap.Start, End: gap.End}}}, open: true}
			end := builder.reach(p, f)
			if builder.derailed {
				p.leaveOut(gap)
				break
			}
			f.Parts[0].End, gap.Start = end, end
			found = append(found, f)
		}
	}
	if len(gaps) > 0 {
		p.addFunctions(found)
	}
}

func (p *Program) addFunctions(more []*Function) {
	all := append(p.Functions, more...)
	slices.SortFunc(all, func(a, b *Function) int { return cmp.Compare(a.Entry(), b.Entry()) })
	p.setFunctions(all)
}

// gaps returns the ranges of code whose extent no table gives: the functions
// without a size, and what is more than padding between the others.
func (p *Program) gaps() (gaps []Range) {
	add := func(gap Range) {
		gap.Start = p.skipPadding(gap)
		if gap.Start < gap.End {
			gaps = append(gaps, gap)
		}
	}
	pieces := p.pieces
	for _, s := range p.Image.Sections {
		if s.Kind != object.Code {
			continue
		}
		address := s.Address
		for ; len(pieces) > 0 && pieces[0].Start < s.End(); pieces = pieces[1:] {
			piece := pieces[0]
			add(Range{address, piece.Start})
			if piece.function.open && piece.Start == piece.function.Entry() {
				gaps = append(gaps, piece.Range)
			}
			address = piece.End
		}
		add(Range{address, s.End()})
	}
	return gaps
}

// skipPadding returns the address of the first instruction in r that is not
// padding, or the end of r.
func (p *Program) skipPadding(r Range) uint64 {
	if r.Start >= r.End {
		return r.End
	}
	code := p.Code(r)
	for len(code) > 0 {
		size := 1 // for the filler of most linkers, which need not be decoded
		if p.Image.Arch != object.AMD64 || code[0] != 0xcc && code[0] != 0 {
			in := p.Set.Decode(code, r.End-uint64(len(code)))
			if !in.Padding {
				break
			}
			size = int(in.Len)
		}
		code = code[size:]
	}
	return r.End - uint64(len(code))
}

// addCalled starts a function at each target of a call that is not in a function
// of known size.
func (p *Program) addCalled() {
	var found []*Function
	var last *Function
	for _, address := range p.survey().called {
		if !p.Image.IsCode(address) {
			continue
		}
		around := p.FunctionAt(address)
		if last != nil && last.Parts[0].holds(address) {
			around = last
		}
		if around != nil && (!around.open || around.Entry() >= address || !around.Parts[0].holds(address)) {
			continue
		}
		end := p.Image.Section(address).End()
		if next := p.piecesFrom(address); len(next) > 0 {
			end = min(end, next[0].Start)
		}
		if around != nil {
			around.Parts[0].End = address
		}
		last = &Function{Parts: []Part{{Frame: object.Frame{Start: address, End: end}}}, open: true}
		found = append(found, last)
	}
	if len(found) > 0 {
		p.addFunctions(found)
	}
}

// leaveOut records a range that belongs to no function, if it could hold a loop.
func (p *Program) leaveOut(r Range) {
	cyclic := false
	p.Sweep(r, func(address uint64, in isa.Inst) {
		isJump := in.Flow == isa.Branch || in.Flow == isa.Jump
		cyclic = cyclic || isJump && r.Start <= in.Target && in.Target <= address
	})
	if cyclic {
		p.Unclaimed = append(p.Unclaimed, r)
	}
}
