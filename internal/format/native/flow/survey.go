package flow

import (
	"io"
	"slices"
	"sync/atomic"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/ordered"
)

// A survey is what one sweep over all the code finds. Only a stripped file and a
// jump table without a sure bound need one. It also sets Function.isCalled.
type survey struct {
	sightings
	// mentioned has, for each section that is not writable, a bit for each address
	// that code computes or accesses.
	mentioned map[*object.Section][]atomic.Uint32
}

// sightings are the transfers of control in some code that the listed functions do
// not explain.
type sightings struct {
	called    []uint64 // in code, but at no function's entry; sorted
	crossings []crossing
}

// A crossing is a jump out of the piece that it is in.
type crossing struct{ from, to uint64 }

func (p *Program) takeSurvey() *survey {
	s := &survey{mentioned: map[*object.Section][]atomic.Uint32{}}
	var batches []Range
	for i := range p.Image.Sections {
		section := &p.Image.Sections[i]
		if section.Kind != object.Writable {
			s.mentioned[section] = make([]atomic.Uint32, len(section.Data)/32+1)
		}
		if section.Kind == object.Code {
			batches = p.appendBatches(batches, Range{section.Address, section.End()})
		}
	}
	newWorker := func() ordered.Job {
		w := &sweeper{Program: p, survey: s}
		return func(i int, _ io.Writer) (after func()) {
			found := w.sweepBatch(batches[i])
			return func() {
				s.called = append(s.called, found.called...)
				s.crossings = append(s.crossings, found.crossings...)
			}
		}
	}
	_ = ordered.Run(len(batches), p.workers, io.Discard, newWorker) // which fails only if writing does
	slices.Sort(s.called)
	s.called = slices.Compact(s.called)
	return s
}

// appendBatches cuts a section at the starts of pieces, where a sweep is sure to be
// at the start of an instruction.
func (p *Program) appendBatches(batches []Range, section Range) []Range {
	const batchSize = 64 << 10
	for section.Start < section.End {
		batch := section
		if next := p.piecesFrom(batch.Start + batchSize); len(next) > 0 && batch.Holds(next[0].Start) && next[0].Start > batch.Start {
			batch.End = next[0].Start
		}
		batches, section.Start = append(batches, batch), batch.End
	}
	return batches
}

// A sweeper takes the survey of one batch after another.
type sweeper struct {
	*Program
	survey *survey
	found  sightings
	calls  callCache // that have been noted

	section *object.Section // of the last address that was mentioned
	bits    []atomic.Uint32
}

func (w *sweeper) sweepBatch(batch Range) sightings {
	w.found = sightings{}
	sweepGap := func(gap Range) { w.sweep(Range{w.skipPadding(gap), gap.End}, false) }
	for _, piece := range w.piecesFrom(batch.Start) {
		if piece.Start >= batch.End {
			break
		}
		sweepGap(Range{batch.Start, piece.Start})
		w.sweep(piece.Range, true)
		batch.Start = piece.End
	}
	sweepGap(batch)
	return w.found
}

func (w *sweeper) sweep(r Range, inFunction bool) {
	code, set := w.Image.From(r.Start), w.Set
	for address := r.Start; address < r.End; {
		in := set.Decode(code[address-r.Start:], address)
		switch {
		case in.Target == 0:
		case in.Flow == isa.Call && in.Target == address+uint64(in.Len):
			// This is how a linker disarms a call of an undefined weak function.
		case in.Flow == isa.Call:
			w.call(in)
		case !in.Flow.IsDirect():
			w.mention(in.Target)
		case inFunction && !r.Holds(in.Target):
			w.found.crossings = append(w.found.crossings, crossing{address, in.Target})
		}
		address += uint64(in.Len)
	}
}

func (w *sweeper) call(in isa.Inst) {
	if w.calls.holds(in) {
		return
	}
	w.calls.add(in)
	target := in.Target
	f := w.functionFrom(target)
	switch {
	case f == nil && w.Image.IsCode(target):
		w.found.called = append(w.found.called, target)
	case f != nil && !f.isCalled.Load():
		f.isCalled.Store(true)
	}
}

func (w *sweeper) mention(address uint64) {
	if w.section == nil || address-w.section.Address >= uint64(len(w.section.Data)) {
		section := w.Image.Section(address)
		if section == nil {
			return
		}
		w.section, w.bits = section, w.survey.mentioned[section]
	}
	if offset := address - w.section.Address; w.bits != nil {
		w.bits[offset/32].Or(1 << (offset % 32))
	}
}

// isMentioned reports whether any code computes or accesses an address that is
// not writable.
func (p *Program) isMentioned(address uint64) bool {
	section := p.Image.Section(address)
	bits := p.survey().mentioned[section]
	if bits == nil {
		return false
	}
	offset := address - section.Address
	return bits[offset/32].Load()&(1<<(offset%32)) != 0
}
