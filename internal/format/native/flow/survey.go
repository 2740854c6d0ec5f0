package flow

import (
	"io"
	"slices"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/ordered"
)

// A survey is what one sweep over all the code finds. Only a stripped file and a
// jump table without a bound need one.
type survey struct {
	called     []uint64 // sorted
	referenced []uint64 // the addresses of constant data that code mentions, sorted
	crossings  []crossing
}

// A crossing is a jump out of the piece that it is in.
type crossing struct{ from, to uint64 }

func (p *Program) takeSurvey() *survey {
	const batchSize = 128 << 10
	var batches [][]Range
	size := uint64(batchSize)
	for _, r := range p.codeRanges() {
		if size >= batchSize {
			batches, size = append(batches, nil), 0
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], r)
		size += r.End - r.Start
	}

	all := new(survey)
	job := func(i int, _ io.Writer) (after func()) {
		var s survey
		for _, r := range batches[i] {
			s.sweep(p, r)
		}
		s.sort()
		return func() {
			all.called = append(all.called, s.called...)
			all.referenced = append(all.referenced, s.referenced...)
			all.crossings = append(all.crossings, s.crossings...)
		}
	}
	_ = ordered.Run(len(batches), p.workers, io.Discard, func() ordered.Job { return job }) // which fails only if writing does
	all.sort()
	return all
}

// codeRanges cuts the code at each end of each piece, where a sweep is sure to be
// at the start of an instruction.
func (p *Program) codeRanges() (ranges []Range) {
	pieces := p.pieces
	for _, s := range p.Image.Sections {
		if s.Kind != object.Code {
			continue
		}
		address := s.Address
		add := func(end uint64) {
			if start := p.skipPadding(Range{address, end}); start < end {
				ranges = append(ranges, Range{start, end})
			}
		}
		for ; len(pieces) > 0 && pieces[0].Start < s.End(); pieces = pieces[1:] {
			add(pieces[0].Start)
			ranges = append(ranges, pieces[0].Range)
			address = pieces[0].End
		}
		add(s.End())
	}
	return ranges
}

func (s *survey) sweep(p *Program, r Range) {
	inFunction := p.pieceAt(r.Start) >= 0
	code := p.Image.From(r.Start)
	for address := r.Start; address < r.End; {
		in := p.Set.Decode(code[address-r.Start:], address)
		switch {
		case in.Target == 0:
		case in.Flow == isa.Call:
			s.called = append(s.called, in.Target)
		case !in.Flow.IsDirect():
			s.referenced = append(s.referenced, in.Target)
		case inFunction && !r.Holds(in.Target):
			s.crossings = append(s.crossings, crossing{address, in.Target})
		}
		address += uint64(in.Len)
	}
}

func (s *survey) sort() {
	slices.Sort(s.called)
	slices.Sort(s.referenced)
	s.called, s.referenced = slices.Compact(s.called), slices.Compact(s.referenced)
}

// nextReference returns the first address above the given one that code mentions.
func (s *survey) nextReference(address uint64) uint64 {
	i, _ := slices.BinarySearch(s.referenced, address+1)
	if i == len(s.referenced) {
		return ^uint64(0)
	}
	return s.referenced[i]
}
