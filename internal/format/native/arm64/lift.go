package arm64

import (
	"math/bits"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// orZero returns register n of a field in which 31 is the zero register.
func orZero(n uint32) isa.Reg {
	if n == 31 {
		return isa.None
	}
	return isa.General(int(n))
}

// orSP returns register n of a field in which 31 is the stack pointer.
func orSP(n uint32) isa.Reg {
	if n == 31 {
		return isa.SP
	}
	return isa.General(int(n))
}

// A lifter appends the Ops of one instruction.
type lifter struct {
	word
	ops []isa.Op
}

// Lift implements isa.Set.
func (s Set) Lift(ops []isa.Op, code []byte, address uint64) []isa.Op {
	w, ok := read(code)
	if !ok {
		return ops
	}
	l := lifter{w, ops}
	switch {
	case w.is(0x1f000000, 0x10000000):
		l.assign(orZero(w.rd()), isa.Operand{Disp: int64(w.computedAddress(address))})
	case w.is(0x1c000000, 0x10000000):
		l.withImmediate()
	case w.is(0x1c000000, 0x14000000):
		l.control(s.Decode(code, address).Flow)
	case w.is(0x0e000000, 0x0a000000):
		l.withRegisters()
	case w.is(0x0a000000, 0x08000000):
		l.loadOrStore()
	default:
		l.vector()
	}
	return l.ops
}

// emit drops a write to the zero register.
func (l *lifter) emit(op isa.Op) {
	if op.Reg != isa.None || !op.Writes() {
		l.ops = append(l.ops, op)
	}
}

func (l *lifter) assign(r isa.Reg, value isa.Operand) {
	l.emit(isa.Op{Kind: isa.Assign, Reg: r, Operand: value})
}

func (l *lifter) clobber(n uint32) { l.emit(isa.Op{Kind: isa.Clobber, Reg: orZero(n)}) }

func (l *lifter) clobberFlags() { l.emit(isa.Op{Kind: isa.ClobberFlags}) }

func (l *lifter) signExtend(to, from isa.Reg, size uint8) {
	l.emit(isa.Op{Kind: isa.SignExtend, Reg: to, Operand: isa.Operand{Base: from}, Size: size})
}

func (l *lifter) control(flow isa.Flow) {
	if flow == isa.IndirectJump || flow == isa.IndirectCall {
		l.emit(isa.Op{Kind: isa.JumpTo, Operand: isa.Operand{Base: orZero(l.rn())}})
	}
	switch {
	case flow.IsCall(), l.is(0xffe0001f, 0xd4000001): // or svc
		// Code that uses a register other than a result after a call knows that
		// the callee keeps it, whatever the calling convention says.
		l.clobber(0)
		l.clobber(1)
		l.clobberFlags()
	case l.is(0xfff00000, 0xd5300000): // mrs
		l.clobber(l.rd())
	case l.is(0xff00000e, 0x54000002): // b.hs and b.lo
		l.emit(isa.Op{Kind: isa.BranchIf, Cond: isa.AboveOrEqual ^ isa.Cond(l.word&1)})
	case l.is(0xff00000e, 0x54000008): // b.hi and b.ls
		l.emit(isa.Op{Kind: isa.BranchIf, Cond: isa.Above ^ isa.Cond(l.word&1)})
	}
}

// destination is that of an addition, which is never SP if it sets the flags.
func (l *lifter) destination() isa.Reg {
	if l.bit(29) {
		return orZero(l.rd())
	}
	return orSP(l.rd())
}

// sign is 1 for an addition and -1 for a subtraction.
func (l *lifter) sign() int64 { return 1 - 2*int64(l.field(30, 30)) }

func (l *lifter) withImmediate() {
	switch {
	case l.is(0x1f800000, 0x11000000): // add and sub
		value := int64(l.field(21, 10)) << (12 * l.field(22, 22))
		if l.is(0x60000000, 0x60000000) {
			l.emit(isa.Op{Kind: isa.Compare, Operand: isa.Operand{Base: orSP(l.rn()), Disp: value}})
		} else if l.bit(29) {
			l.clobberFlags()
		}
		l.assign(l.destination(), isa.Operand{Base: orSP(l.rn()), Disp: l.sign() * value})
	case l.is(0x7f800000, 0x12000000): // and
		l.and()
	case l.is(0x7f800000, 0x72000000): // ands
		l.and()
		l.clobberFlags()
	case l.is(0x7f800000, 0x52800000): // movz
		l.assign(orZero(l.rd()), isa.Operand{Disp: int64(l.field(20, 5)) << (16 * l.field(22, 21))})
	case l.is(0x3f800000, 0x13000000): // sbfm and ubfm
		l.bitField()
	default:
		l.clobber(l.rd())
	}
}

// and knows only the masks that are one run of low bits.
func (l *lifter) and() {
	rotation, ones := l.field(21, 16), l.field(15, 10)+1
	if rotation != 0 || l.bit(22) != l.bit(31) || ones > 32 {
		l.clobber(l.rd())
		return
	}
	// A byte or a half word is masked to extend it, which keeps a small value.
	if ones == 8 || ones == 16 || ones == 32 {
		l.assign(orZero(l.rd()), isa.Operand{Base: orZero(l.rn())})
		return
	}
	l.emit(isa.Op{Kind: isa.Mask, Reg: orZero(l.rd()), Operand: isa.Operand{Base: orZero(l.rn()), Disp: 1<<ones - 1}})
}

func (l *lifter) bitField() {
	to, from := orZero(l.rd()), orZero(l.rn())
	rotation, top := l.field(21, 16), l.field(15, 10)
	width := uint32(32) << l.field(31, 31)
	extends := rotation == 0 && top >= 7 && bits.OnesCount32(top+1) == 1
	switch {
	case extends && l.bit(30):
		l.assign(to, isa.Operand{Base: from})
	case extends:
		l.signExtend(to, from, uint8(top+1)/8)
	case top < rotation && rotation < width && top >= 7: // lsl, with or without an extension
		l.assign(to, isa.Operand{Index: from, Scale: 1 << (width - rotation)})
	case top >= rotation && top-rotation < 32 && l.bit(30): // ubfx and lsr
		l.emit(isa.Op{Kind: isa.Clobber, Reg: isa.Temp})
		l.emit(isa.Op{Kind: isa.Mask, Reg: to, Operand: isa.Operand{Base: isa.Temp, Disp: 2<<(top-rotation) - 1}})
	default:
		l.clobber(l.rd())
	}
}

func (l *lifter) withRegisters() {
	switch {
	case l.is(0x7fe0ffe0, 0x2a0003e0): // mov
		l.assign(orZero(l.rd()), isa.Operand{Base: orZero(l.rm())})
	case l.is(0x1fe00000, 0x0b000000): // add and sub, with lsl
		l.assign(orZero(l.rd()), isa.Operand{Base: orZero(l.rn()), Index: orZero(l.rm()), Scale: l.sign() << l.field(15, 10)})
	case l.is(0x1fe00000, 0x0b200000): // add and sub, with an extension
		l.assign(l.destination(), isa.Operand{Base: orSP(l.rn()), Index: l.extendedIndex(), Scale: l.sign() << l.field(12, 10)})
	case l.is(0x1fe00000, 0x1a400000): // ccmp
	default:
		l.clobber(l.rd())
	}
	isLogical := l.is(0x1f000000, 0x0a000000)
	if l.bit(29) && (!isLogical || l.bit(30)) {
		l.clobberFlags()
	}
}

// extendedIndex returns a register that holds rm, extended as the option field says.
func (l *lifter) extendedIndex() isa.Reg {
	if !l.bit(15) {
		return orZero(l.rm())
	}
	l.signExtend(isa.Temp, orZero(l.rm()), 1<<l.field(14, 13))
	return isa.Temp
}

func (l *lifter) loadOrStore() {
	address := isa.Operand{Base: orSP(l.rn())}
	size := l.field(31, 30)
	if l.bit(26) && l.bit(23) {
		size = 4
	}
	switch {
	case l.is(0x3a000000, 0x28000000):
		l.pair()
	case l.is(0x3b000000, 0x39000000):
		address.Disp = int64(l.field(21, 10)) << size
		l.access(l.rd(), address, size)
	case l.is(0x3b200c00, 0x38200800):
		address.Index, address.Scale = l.extendedIndex(), 1<<(size*l.field(12, 12))
		l.access(l.rd(), address, size)
	case l.is(0x3b200000, 0x38000000):
		offset := l.signedField(20, 12)
		if l.field(11, 10) != 1 { // not post-indexed
			address.Disp = offset
		}
		l.access(l.rd(), address, size)
		if l.bit(10) {
			l.assign(address.Base, isa.Operand{Base: address.Base, Disp: offset})
		}
	case l.is(0xbe800000, 0x0c800000): // structures, post-indexed
		l.clobber(l.rn())
	case !l.bit(26): // literals and atomics
		l.clobber(l.rd())
		if l.is(0x3f800000, 0x08000000) { // the status of an exclusive store
			l.clobber(l.rm())
		}
	}
}

// access lifts a load or store of one integer register.
func (l *lifter) access(r uint32, address isa.Operand, logSize uint32) {
	operation := l.field(23, 22)
	op := isa.Op{Kind: isa.Load, Reg: orZero(r), Operand: address, Size: 1 << logSize, Signed: operation >= 2}
	if operation == 0 {
		op.Kind = isa.Store
	}
	isPrefetch := logSize == 3 && operation == 2
	if !l.bit(26) && !isPrefetch {
		l.emit(op)
	}
}

func (l *lifter) pair() {
	base, size := orSP(l.rn()), int64(4)<<l.field(31, 31)
	if l.bit(26) {
		size = 4 << l.field(31, 30)
	}
	offset := l.signedField(21, 15) * size
	op := isa.Op{Kind: isa.Store, Operand: isa.Operand{Base: base}, Size: uint8(size)}
	if l.bit(22) {
		op.Kind, op.Base = isa.Load, isa.Temp
		l.assign(isa.Temp, isa.Operand{Base: base}) // the first load may replace the base
	}
	if l.field(24, 23) != 1 { // not post-indexed
		op.Disp = offset
	}
	if !l.bit(26) {
		for _, r := range [2]uint32{l.rd(), l.field(14, 10)} {
			op.Reg = orZero(r)
			l.emit(op)
			op.Disp += size
		}
	}
	if l.bit(23) {
		l.assign(base, isa.Operand{Base: op.Base, Disp: offset})
	}
}

// vector lifts the floating-point, NEON and SVE instructions that write an
// integer register or the flags.
func (l *lifter) vector() {
	switch {
	case l.is(0x5f20fc00, 0x1e200000): // conversions and fmov
		if operation := l.field(18, 16); operation != 2 && operation != 3 && operation != 7 {
			l.clobber(l.rd())
		}
	case l.is(0xbfe0ec00, 0x0e002c00), l.is(0xff20f000, 0x0420e000), l.is(0xff20f800, 0x04205000): // umov; SVE's counts; addvl
		l.clobber(l.rd())
	case l.is(0xff203c00, 0x1e202000), l.is(0xff200c00, 0x1e200400), l.is(0xfe000000, 0x24000000): // comparisons
		l.clobberFlags()
	}
}
