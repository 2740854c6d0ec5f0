package flow

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/object"
)

// A dispatch is one way in which a jump computes its target: a number from a
// range, put through up to two tables.
type dispatch struct {
	// The numbers are first, first+step, and so on. Each is the address of an entry
	// of the first table or, without tables, a target.
	first, step    int64
	count          int64 // 0 if no bound is known
	exact          bool  // a branch has tested the bound
	isTight        bool  // and does so just before the jump, so the table is as long
	isSelfRelative bool  // the one table's entries count from its own start
	tables         [2]lookup
	depth          int
}

// A lookup turns an address into base + scale*(the entry at that address).
type lookup struct {
	base, scale int64
	size        uint8
	signed      bool
}

const maxEntries = 1 << 16

// isAbsolute reports whether the entries are the targets themselves.
func (d dispatch) isAbsolute() bool { return d.depth == 1 && d.tables[0].base == 0 }

// withoutBase moves an address that is a term of v into its offset.
func (r *resolver) withoutBase(v value, start graph.Node) value {
	m := &r.machine
	s := m.symbols[v.symbol]
	if s.kind != sum || s.count > 0 || v.scale != 1 {
		return v
	}
	// Of a page and the rest of an address, only the sum need be in a section.
	if base, ok := r.addressAt(s.a.plus(v.offset), start); ok {
		return s.b.plus(base)
	}
	if base, ok := r.addressAt(s.b.plus(v.offset), start); ok {
		return s.a.plus(base)
	}
	return v
}

// dispatchOf recognises the target of a jump, at the end of a path from start.
//
// It takes the target apart from the outside in. Each load is a table, and what is
// left at the end is the index: a constant, a symbol that a branch has bounded, or
// one that has been masked.
func (r *resolver) dispatchOf(target value, start graph.Node) (d dispatch, ok bool) {
	m := &r.machine
	v := r.withoutBase(target, start)
	var fallback dispatch // the outer table alone, without a bound
	for {
		s := m.symbols[v.symbol]
		switch {
		case v.isConstant() && fallback.depth > 0: // the compiler has not counted on this index
			return fallback, true
		case v.isConstant():
			d.first, d.count, d.exact = v.offset, 1, true
			return d.or(fallback, r.isFixed(d))
		case s.count > 0 && s.count <= maxEntries:
			d.first, d.step, d.count, d.exact = v.offset+v.scale*s.low, v.scale, s.count, true
			return d.or(fallback, r.isFixed(d))
		case s.kind == masked && s.b.offset > 0 && s.b.offset < maxEntries && d.depth < 2:
			unit := s.b.offset & -s.b.offset
			d.first, d.step, d.count = v.offset, v.scale*unit, s.b.offset/unit+1
			return d.or(fallback, v.offset != 0)
		case s.kind != loaded || d.depth == len(d.tables):
			return fallback, fallback.depth > 0
		}

		d.tables[1] = d.tables[0]
		d.tables[0] = lookup{v.offset, v.scale, s.size, s.signed}
		d.depth++
		d.isSelfRelative = false
		base, index := s.a, s.b
		if index.scale <= 1 && base.scale > 1 || index.isConstant() && index.offset != 0 {
			base, index = index, base
		}
		address, known := r.addressAt(base, start)
		if !known {
			v = r.withoutBase(m.add(base, index), start)
			continue
		}
		v = index.plus(address)
		d.isSelfRelative = d.depth == 1 && d.tables[0].base == address && d.tables[0].size == 4 && d.tables[0].scale == 1
		if d.isSelfRelative || d.depth == 1 && !index.isConstant() && index.scale%int64(s.size) == 0 {
			fallback = d
			fallback.first, fallback.step = address, int64(s.size)
		}
	}
}

// or returns d if it is valid, and otherwise the fallback, if there is one.
func (d dispatch) or(fallback dispatch, valid bool) (dispatch, bool) {
	if valid {
		return d, true
	}
	return fallback, fallback.depth > 0
}

// isFixed reports whether d reads a table rather than variables. A table of
// several targets counts even if it is writable, as GNU C's tables of labels often are.
func (r *resolver) isFixed(d dispatch) bool {
	s := r.program.Image.Section(uint64(d.first))
	switch {
	case s == nil:
		return false
	case d.depth == 0:
		return s.Kind >= object.Code
	}
	return s.Kind != object.Writable || d.depth == 1 && (d.count > 1 || r.isOwn(d.target(r.program.Image, 0)))
}

func (r *resolver) isOwn(address uint64, ok bool) bool {
	return ok && r.offsetOf(address) > 0
}
