package flow

import (
	"encoding/binary"
	"slices"

	"github.com/gyre/gyre/internal/format/native/object"
)

// target returns where number i of the range leads.
func (d *dispatch) target(im *object.Image, i int64) (address uint64, ok bool) {
	address = uint64(d.first + i*d.step)
	for _, table := range d.tables[:d.depth] {
		entry, ok := table.read(im, address)
		if !ok {
			return 0, false
		}
		address = uint64(table.base + table.scale*entry)
	}
	return address, true
}

func (l lookup) read(im *object.Image, address uint64) (entry int64, ok bool) {
	if l.size == 8 {
		pointer, ok := im.Pointer(address)
		return int64(pointer), ok
	}
	data := im.From(address)
	if len(data) < int(l.size) {
		return 0, false
	}
	var word [8]byte
	copy(word[8-l.size:], data)
	high, unused := binary.LittleEndian.Uint64(word[:]), 64-8*l.size
	if l.signed {
		return int64(high) >> unused, true
	}
	return int64(high >> unused), true
}

// targetsOf reads the tables of a jump. If one has no entry in the function, the
// jump is not resolved after all.
func (r *resolver) targetsOf(jump *indirectJump) (targets []int32) {
	for _, d := range jump.dispatches {
		more, ok := r.readExact(targets, d)
		if !ok {
			more, ok = r.readOpen(targets, d)
		}
		if !ok {
			jump.state = unresolved
		}
		targets = more
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// readExact appends the targets of a dispatch with a bound, if all are code.
// Those outside the function are tail calls, or cases that cannot happen.
func (r *resolver) readExact(targets []int32, d dispatch) (_ []int32, ok bool) {
	if !d.exact {
		return targets, false
	}
	im := r.program.Image
	r.budget -= int(d.count)
	for i := range d.count {
		if !d.isTight && i > 0 && r.startsOtherTable(d, i) {
			d.count = i
			break
		}
		address, ok := d.target(im, i)
		offset := r.offsetOf(address)
		switch {
		case !ok, r.budget < 0:
			return nil, false
		case offset > 0 && d.depth > 0 && r.splitsInstruction(offset):
			return nil, false
		case offset > 0:
			targets = append(targets, offset)
		case offset == nowhere && !r.mayLeaveFor(address, d):
			return nil, false
		}
	}
	r.noteTable(d, d.count)
	if d.isAbsolute() {
		r.switchTables = append(r.switchTables, Range{uint64(d.first), uint64(d.first + d.count*d.step)})
	}
	return targets, true
}

// mayLeaveFor reports whether an entry of a table can lead to an address outside the
// function. If the bound is loose, the entry may be other data, and so must name a function.
func (r *resolver) mayLeaveFor(address uint64, d dispatch) bool {
	if r.endsPart(address) {
		return true
	}
	return r.program.Image.IsCode(address) && (d.isTight || r.program.functionFrom(address) != nil)
}

// readOpen appends the targets of a dispatch whose bound the compiler has proved
// and so left out. Its table ends where another starts, or at the first entry
// that is not an instruction of the function. ok is false if some may be missing.
func (r *resolver) readOpen(targets []int32, d dispatch) (_ []int32, ok bool) {
	if d.isSelfRelative {
		d = selfRelative(d.tables[0].base)
	}
	if d.step <= 0 || d.depth > 1 {
		return targets, false
	}
	first, count := r.firstEntry(&d), int64(maxEntries)
	if d.count > 0 {
		count = d.count
	}
	if d.isAbsolute() {
		count = min(count, r.entriesBeforeNextTable(d))
	}
	i, before, hasStray := first, len(targets), false
	for ; i < count && r.budget >= 0; i++ {
		r.budget--
		address, ok := d.target(r.program.Image, i)
		if !ok || i > first && r.startsOtherTable(d, i) {
			break
		}
		offset := r.offsetOf(address)
		if offset > 0 && !r.splitsInstruction(offset) {
			targets = append(targets, offset)
		} else if !r.endsPart(address) { // where a case that cannot happen leads
			// The table may go on, into a cold part that is not known to be the function's.
			hasStray = d.isSelfRelative && r.program.FunctionAt(address) != nil && !r.program.isMentioned(uint64(d.first+i*d.step))
			break
		}
	}
	r.noteTable(d, i)
	return targets, len(targets) > before && !hasStray
}

// selfRelative returns the dispatch through a table of 32-bit distances from its start.
func selfRelative(table int64) dispatch {
	return dispatch{first: table, step: 4, depth: 1, isSelfRelative: true, tables: [2]lookup{{base: table, scale: 1, size: 4, signed: true}}}
}

// firstEntry returns the number of the first entry. If the lowest case is not 0,
// the code may name an address a few entries before the table.
func (r *resolver) firstEntry(d *dispatch) int64 {
	const maxBias = 16
	if d.depth == 0 {
		return 0
	}
	if distance := d.tables[0].base - d.first; !d.isAbsolute() && distance > 0 && distance <= maxBias*d.step && !r.program.Image.IsCode(uint64(d.tables[0].base)) {
		d.first += distance // entries are relative to their table
	}
	for i := int64(0); d.isAbsolute() && i < maxBias; i++ {
		if r.isOwn(d.target(r.program.Image, i)) {
			return i
		}
	}
	return 0
}

// startsOtherTable reports whether entry i of a table of distances is really the start
// of other data, which could pass for more entries.
func (r *resolver) startsOtherTable(d dispatch, i int64) bool {
	address := uint64(d.first + i*d.step)
	if d.depth != 1 || d.isAbsolute() || !r.program.isMentioned(address) {
		return false
	}
	if !d.isSelfRelative {
		return true
	}
	// Code may also name a place just before an array, to index that from 1. What is
	// no table of the same kind ends this one anyway, by leading nowhere.
	entry, _ := d.tables[0].read(r.program.Image, address)
	return r.program.Image.IsCode(address + uint64(entry))
}

// entriesBeforeNextTable limits a table of addresses by the function's other tables.
func (r *resolver) entriesBeforeNextTable(d dispatch) int64 {
	end := d.first + maxEntries*d.step
	r.budget -= len(r.jumps)
	for i := range r.jumps {
		for _, other := range r.jumps[i].dispatches {
			if other.first > d.first && other.count != 1 {
				end = min(end, other.first)
			}
		}
	}
	return (end - d.first + d.step - 1) / d.step
}

func (r *resolver) endsPart(address uint64) bool {
	return slices.ContainsFunc(r.parts, func(part partCode) bool { return part.End == address })
}

// splitsInstruction reports whether an offset is inside one that has been decoded.
func (r *resolver) splitsInstruction(offset int32) bool {
	if r.marks[offset]&length != 0 {
		return false
	}
	for back := int32(1); back < int32(length) && back <= offset; back++ {
		if int32(r.marks[offset-back]&length) > back {
			return true
		}
	}
	return false
}

// noteTable records a table that lies in the text, so that it is not taken for
// another function.
func (r *resolver) noteTable(d dispatch, count int64) {
	if d.depth > 0 && r.parts[0].holds(uint64(d.first)) {
		r.tablesEnd = max(r.tablesEnd, uint64(d.first+count*d.step))
	}
}
