package flow

import (
	"slices"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// A value is symbol*scale + offset.
//
// Values have no width: truncation and zero extension change nothing. That is
// wrong in general, but right for the index of a table, which the compiler has
// made small; and it lets a test of AL bound an index in RAX.
type value struct {
	symbol        symbolID // constant, if there is none
	scale, offset int64
}

// A symbolID indexes machine.symbols. Those below isa.NumRegs are what the
// registers of the same numbers hold at the start of the path.
type symbolID int32

const constant = symbolID(isa.None)

func number(n int64) value { return value{offset: n} }

func (v value) isConstant() bool { return v.symbol == constant }

func (v value) plus(n int64) value { return value{v.symbol, v.scale, v.offset + n} }

func (v value) times(n int64) value {
	if v.scale*n == 0 {
		return number(v.offset * n)
	}
	return value{v.symbol, v.scale * n, v.offset * n}
}

// An expression says how a symbol came about.
type expression struct {
	kind   expressionKind
	size   uint8 // of a load
	signed bool
	a, b   value
}

type expressionKind uint8

const (
	opaque expressionKind = iota
	liveIn
	sum    // a + b
	loaded // memory[a + b], where b is the scaled index of the instruction
	masked // a & b, for a constant b
)

// A symbol is an unknown number.
type symbol struct {
	expression
	// A branch on the path has shown it to be from low to low+count-1, unless
	// count is 0.
	low, count int64
}

// A machine runs one path of instructions on symbols. Equal expressions get the
// same symbol, so that a test of one copy of an index bounds the others.
type machine struct {
	registers [isa.NumRegs]value
	symbols   []symbol
	known     map[expression]symbolID
	// memory holds what has been stored or loaded, by address. A store to any other
	// address is taken to leave that alone: code that tests an index in memory and
	// loads it again has been compiled on the same assumption.
	memory map[value]value

	compared value // with limit, by the flags; a constant if they are unknown
	limit    int64
	branches bool // the last instruction is a BranchIf
	cond     isa.Cond
	jump     value // the target of the last JumpTo
}

func (m *machine) reset() {
	m.symbols = slices.Grow(m.symbols[:0], 2*len(m.registers))[:len(m.registers)]
	m.known, m.memory = emptied(m.known), emptied(m.memory)
	for r := range m.registers {
		m.registers[r] = value{symbol: symbolID(r), scale: 1}
		m.symbols[r].kind, m.symbols[r].count = liveIn, 0 // nothing else in them is ever set, or read without a count
	}
	m.registers[isa.None] = number(0)
	m.compared, m.branches, m.jump = number(0), false, number(0)
}

func (m *machine) fresh(e expression) value {
	m.symbols = append(m.symbols, symbol{expression: e})
	return value{symbol: symbolID(len(m.symbols) - 1), scale: 1}
}

func (m *machine) intern(e expression) value {
	if id, ok := m.known[e]; ok {
		return value{symbol: id, scale: 1}
	}
	v := m.fresh(e)
	m.known[e] = v.symbol
	return v
}

func (m *machine) add(a, b value) value {
	offset := a.offset + b.offset
	a.offset, b.offset = 0, 0
	switch {
	case b.isConstant():
		return a.plus(offset)
	case a.isConstant():
		return b.plus(offset)
	case a.symbol == b.symbol:
		return value{symbol: a.symbol, scale: 1}.times(a.scale + b.scale).plus(offset)
	case a.symbol > b.symbol:
		a, b = b, a
	}
	return m.intern(expression{kind: sum, a: a, b: b}).plus(offset)
}

// load returns what is at base + index.
func (m *machine) load(base, index value, size uint8, signed bool) value {
	address := m.add(base, index)
	v, ok := m.memory[address]
	if !ok {
		v = m.fresh(expression{kind: loaded, a: base, b: index, size: size, signed: signed})
		m.memory[address] = v
	}
	return v
}

func (m *machine) run(ops []isa.Op) {
	for i := range ops {
		op := &ops[i]
		base, index := m.registers[op.Base], m.registers[op.Index].times(op.Scale)
		switch op.Kind {
		case isa.Assign:
			m.registers[op.Reg] = m.add(base.plus(op.Disp), index)
		case isa.Load:
			m.registers[op.Reg] = m.load(base.plus(op.Disp), index, op.Size, op.Signed)
		case isa.Store:
			m.memory[m.add(base.plus(op.Disp), index)] = m.registers[op.Reg]
		case isa.SignExtend:
			m.registers[op.Reg] = m.signExtend(base, op.Size)
		case isa.Mask:
			m.registers[op.Reg] = m.mask(base, op.Disp)
		case isa.Clobber:
			m.registers[op.Reg] = m.fresh(expression{})
		case isa.Compare:
			m.compared, m.limit = base, op.Disp
		case isa.ClobberFlags:
			m.compared = number(0)
		case isa.BranchIf:
			m.branches, m.cond = true, op.Cond
		case isa.JumpTo:
			m.jump = base
		}
	}
}

// signExtend matters only for an entry of a table, since no index is negative.
func (m *machine) signExtend(v value, size uint8) value {
	if s := &m.symbols[v.symbol]; s.kind == loaded && s.size == size && v.scale == 1 && v.offset == 0 {
		s.signed = true
	}
	return v
}

func (m *machine) mask(v value, bits int64) value {
	s := &m.symbols[v.symbol]
	keepsLowBits := bits&(bits+1) == 0
	switch {
	case v.isConstant():
		return number(v.offset & bits)
	case keepsLowBits && s.count > 0 && s.count <= bits+1 && v.scale == 1 && s.low+v.offset == 0:
		return v
	}
	return m.intern(expression{kind: masked, a: v, b: number(bits)})
}

// leave ends a block, whose branch is taken or not, and notes what that shows.
func (m *machine) leave(taken bool) {
	branches, cond := m.branches, m.cond
	m.branches = false
	if !taken {
		cond = cond.Not()
	}
	count := m.limit
	if cond == isa.BelowOrEqual {
		count++
	}
	if branches && (cond == isa.Below || cond == isa.BelowOrEqual) && m.compared.scale == 1 && count > 0 {
		s := &m.symbols[m.compared.symbol]
		if low := -m.compared.offset; s.count == 0 || low != s.low || count < s.count {
			s.low, s.count = low, count
		}
	}
}

// slotOf returns the fixed address that v was loaded from, if there is one.
func (m *machine) slotOf(v value) (address uint64, ok bool) {
	s := &m.symbols[v.symbol]
	ok = s.kind == loaded && s.a.isConstant() && s.b.isConstant() && v.scale == 1 && v.offset == 0
	return uint64(s.a.offset + s.b.offset), ok
}
