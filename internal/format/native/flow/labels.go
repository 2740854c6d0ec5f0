package flow

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// A computed goto may jump through a pointer that has been anywhere, as those of a
// threaded interpreter do. But it can only go to a label whose address the program
// takes, and so the compiler gives it an edge to each. This file finds the same labels.

// findInnerPointers returns the pointers in data that lead into a function, by target.
func (p *Program) findInnerPointers() (inner []object.Slot) {
	for address, target := range p.Image.Pointers() {
		if f := p.FunctionAt(target); f != nil && f.Entry() != target {
			inner = append(inner, object.Slot{Address: address, Target: target})
		}
	}
	slices.SortFunc(inner, func(a, b object.Slot) int { return cmp.Compare(a.Target, b.Target) })
	return inner
}

// takenLabels returns the sorted offsets whose addresses are in data, other than in
// the tables of switches, or are computed by the code that is known so far.
func (r *resolver) takenLabels() (labels []int32) {
	add := func(address uint64) {
		if offset := r.offsetOf(address); offset > 0 && !r.splitsInstruction(offset) {
			labels = append(labels, offset)
		}
	}
	all := r.program.innerPointers()
	for _, part := range r.parts {
		first, _ := slices.BinarySearchFunc(all, part.Start, func(s object.Slot, a uint64) int { return cmp.Compare(s.Target, a) })
		for _, pointer := range all[first:] {
			r.budget -= 1 + len(r.switchTables)
			if pointer.Target >= part.End || r.budget < 0 {
				break
			}
			if !slices.ContainsFunc(r.switchTables, func(table Range) bool { return table.Holds(pointer.Address) }) {
				add(pointer.Target)
			}
		}
	}
	for _, block := range r.Blocks {
		r.program.Sweep(block.Range(), func(address uint64, in isa.Inst) {
			r.budget--
			if target, ok := r.addressTakenBy(address, in); ok && !r.isTableBase(target) {
				add(target)
				labels = r.appendHoistedTable(labels, target)
			}
		})
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// appendHoistedTable appends the targets of a table that no jump is known to use, if
// there is one at an address. A compiler may look a target up long before the jump,
// outside a loop.
func (r *resolver) appendHoistedTable(labels []int32, address uint64) []int32 {
	d := selfRelative(int64(address))
	if address%4 != 0 || r.program.Image.IsCode(address) || !r.isOwn(d.target(r.program.Image, 0)) {
		return labels
	}
	labels, _ = r.readOpen(labels, d)
	return labels
}

// addressTakenBy returns the address that an instruction puts into a register or
// into memory.
func (r *resolver) addressTakenBy(address uint64, in isa.Inst) (taken uint64, ok bool) {
	im := r.program.Image
	if in.Flow != isa.Next {
		return 0, false
	}
	var buffer [8]isa.Op
	for _, op := range r.program.Set.Lift(buffer[:0], im.From(address), address) {
		if op.Kind == isa.Assign && op.Base == isa.None && op.Index == isa.None {
			// In code that can be moved, a number is never an address by itself.
			return cmp.Or(in.Target, uint64(op.Disp)), in.Target != 0 || !im.Movable && im.Arch == object.AMD64
		}
	}
	return 0, false
}

// isTableBase reports whether a table is at an address, or counts from there.
func (r *resolver) isTableBase(address uint64) bool {
	r.budget -= len(r.jumps) / 8
	for i := range r.jumps {
		for _, d := range r.jumps[i].dispatches {
			if d.depth > 0 && (uint64(d.first) == address || uint64(d.tables[d.depth-1].base) == address) {
				return true
			}
		}
	}
	return false
}
