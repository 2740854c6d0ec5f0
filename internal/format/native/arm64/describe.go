package arm64

import (
	"math/bits"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// FramePointer implements isa.Describer.
func (Set) FramePointer() isa.Reg { return isa.General(29) }

// A describer fills in the Detail of one instruction.
type describer struct {
	word
	isa.Detail
}

// Describe implements isa.Describer.
func (Set) Describe(code []byte, _ uint64) isa.Detail {
	w, ok := read(code)
	if !ok {
		return isa.Detail{}
	}
	d := describer{word: w}
	switch {
	case w.is(0x1c000000, 0x10000000):
		d.withImmediate()
	case w.is(0xfef80000, 0x36000000): // tbz and tbnz of bit 0
		d.LowBits = 1
	case w.is(0x0e000000, 0x0a000000):
		d.withRegisters()
	case w.is(0x0a000000, 0x08000000):
		d.loadOrStore()
	case w.is(0x9e000000, 0x0e000000):
		d.neon()
	case w.is(0x5e000000, 0x1e000000):
		d.scalarFloat()
	case w.is(0x1e000000, 0x04000000):
		d.sve()
	}
	return d.Detail
}

func (d *describer) withImmediate() {
	rotation, top := d.field(21, 16), d.field(15, 10)
	width := uint32(32) << d.field(31, 31)
	switch {
	case d.is(0x1f000000, 0x10000000), d.is(0x1f800000, 0x12800000): // adr and the moves
		return
	case d.is(0x7f800000, 0x12000000), d.is(0x7f800000, 0x72000000): // and, ands
		if d.bit(22) == d.bit(31) && top < width { // one run of ones, not a pattern
			run := uint64(2)<<top - 1
			mask := bits.RotateLeft64(run, -int(rotation))
			if width == 32 {
				mask = uint64(bits.RotateLeft32(uint32(run), -int(rotation)))
			}
			d.LowBits = isa.LowBitsOf(mask)
		}
	case d.is(0x3f800000, 0x13000000) && top >= rotation: // lsr, asr and ubfx
		d.LowBits = uint8(rotation)
	}
	d.Class = isa.Arithmetic
}

func (d *describer) withRegisters() {
	if d.is(0x7fe0ffe0, 0x2a0003e0) { // mov
		return
	}
	d.Class = isa.Arithmetic
	d.Divides = d.is(0x7fe0f800, 0x1ac00800)
	if d.is(0x5f20fc00, 0x4b000000) || d.is(0x7fe00c10, 0x7a400000) { // sub, cmp and ccmp
		d.Compares = [2]isa.Reg{orZero(d.rn()), orZero(d.rm())}
	}
}

func (d *describer) scalarFloat() {
	isMove := d.is(0x00207c00, 0x00204000) && d.field(20, 15) == 0 || d.is(0x00201c00, 0x00201000)
	if d.bit(24) || !isMove {
		d.Class, d.Element = isa.Arithmetic, isa.Element{Bytes: [4]uint8{4, 8, 0, 2}[d.field(23, 22)], Float: true}
	}
	d.Divides = d.is(0xff20fc00, 0x1e201800)
}

// moves notes an access whose direction is in the usual bit.
func (d *describer) moves(size uint32) {
	d.Size, d.Loads, d.Stores = uint16(size), d.bit(22), !d.bit(22)
}

func (d *describer) loadOrStore() {
	d.Address.Base, d.InVector = orSP(d.rn()), d.bit(26)
	switch {
	case d.is(0xbe000000, 0x0c000000):
		d.structures()
	case d.is(0x3a000000, 0x28000000):
		d.pair()
	case d.is(0x3b200c00, 0x38200000): // atomics
		d.Size, d.Loads, d.Stores = 1<<d.field(31, 30), true, true
	case d.is(0x3a000000, 0x38000000):
		d.single()
	case d.is(0x3f000000, 0x08000000): // exclusive and ordered
		d.moves(1 << d.field(31, 30))
	}
}

func (d *describer) single() {
	logSize := d.field(31, 30)
	if d.InVector && d.bit(23) {
		logSize, d.Bits = 4, 128
	}
	d.moves(1 << logSize)
	if !d.InVector && d.bit(23) { // a signed load, or a prefetch
		d.Loads, d.Stores = logSize != 3, false
	}
	switch {
	case d.bit(24):
		d.Address.Disp = int64(d.field(21, 10)) << logSize
	case d.bit(21):
		d.Address.Index, d.Address.Scale = orZero(d.rm()), 1<<(logSize*d.field(12, 12))
	case d.field(11, 10) != 1: // not post-indexed
		d.Address.Disp = d.signedField(20, 12)
	}
}

func (d *describer) pair() {
	each := uint32(4) << d.field(31, 31)
	if d.InVector {
		each = 4 << d.field(31, 30)
	}
	if each == 16 {
		d.Bits = 128
	}
	d.moves(2 * each)
	d.Pair = true
	if d.field(24, 23) != 1 { // not post-indexed
		d.Address.Disp = d.signedField(21, 15) * int64(each)
	}
}

// structures describes ld1 to ld4 and st1 to st4.
func (d *describer) structures() {
	if d.bit(24) { // one lane, or all from one element
		logSize := d.field(15, 14)
		if logSize == 3 {
			logSize = d.field(11, 10)
		} else if logSize == 2 && d.bit(10) {
			logSize = 3
		}
		d.moves((d.field(13, 13)<<1 | d.field(21, 21) + 1) << logSize)
	} else {
		registers := [16]uint32{0: 4, 2: 4, 4: 3, 6: 3, 7: 1, 8: 2, 10: 2}[d.field(15, 12)]
		d.Bits = 64 << d.field(30, 30)
		d.moves(registers * uint32(d.Bits) / 8)
		if interleaves := !d.bit(13); interleaves {
			d.Class, d.Element.Bytes = isa.Auxiliary, 1<<d.field(11, 10)
		}
	}
	if d.bit(23) { // post-indexed
		d.Counts = isa.Op{Reg: d.Address.Base, Operand: isa.Operand{Base: d.Address.Base, Index: orZero(d.rm()), Scale: 1}}
		if d.rm() == 31 {
			d.Counts.Disp = int64(d.Size)
		}
	}
}

// neon describes the operations of Advanced SIMD on vectors.
func (d *describer) neon() {
	d.Bits, d.Class = 64<<d.field(30, 30), isa.Arithmetic
	d.Element.Bytes = 1 << d.field(23, 22)
	float := isa.Element{Bytes: 4 << d.field(22, 22), Float: true}
	switch {
	case d.is(0x01f80400, 0x01000400): // with an immediate, mostly movi
		d.Class, d.Element = isa.Move, isa.Element{}
	case d.is(0x01000400, 0x01000400):
		d.neonShift()
	case d.bit(24): // by element
		if opcode := d.field(15, 12); opcode&3 == 1 && opcode != 13 {
			d.Element = float
		} else if opcode&3 >= 2 { // long, and dot products
			d.widens()
		}
	case d.is(0x00200400, 0x00200400):
		d.neonThreeSame(float)
	case d.is(0x00200c00, 0x00200000): // long, wide and narrow
		d.widens()
	case d.is(0x00200c00, 0x00200800):
		d.neonTwoRegisters(float)
	case d.is(0x0060c400, 0x00400400):
		d.Element, d.Divides = isa.Element{Bytes: 2, Float: true}, d.is(0x2080fc00, 0x20003c00)
	case d.is(0x00008400, 0x00008400): // dot products and complex numbers
	default: // dup, ins, tbl, zip and ext
		d.Class, d.Element = isa.Auxiliary, isa.Element{}
		d.Splats = d.is(0x20e0f400, 0x00000400)
	}
}

// widens is for an operation whose wider side fills a whole register.
func (d *describer) widens() { d.Bits, d.Element.Bytes = 128, min(2*d.Element.Bytes, 8) }

func (d *describer) neonShift() {
	d.Element.Bytes = 1 << (bits.Len32(d.field(22, 19)|1) - 1)
	switch opcode := d.field(15, 11); {
	case opcode >= 0x1c: // to and from fixed point
		d.Element.Float = true
	case opcode >= 0x10:
		d.widens()
	}
}

func (d *describer) neonThreeSame(float isa.Element) {
	switch opcode := d.field(15, 11); {
	case opcode == 3 && d.rn() == d.rm(): // mov
		d.Class, d.Element = isa.Move, isa.Element{}
	case opcode == 3:
		d.Class, d.Element = isa.Auxiliary, isa.Element{}
	case opcode >= 0x18:
		d.Element, d.Divides = float, opcode == 0x1f && d.bit(29)
	}
}

func (d *describer) neonTwoRegisters(float isa.Element) {
	switch opcode := d.field(16, 12); {
	case d.bit(20) && opcode&0xf < 0xc: // across the lanes, which for a population count are a scalar's bytes
		d.Class = isa.Auxiliary
	case opcode <= 1, opcode == 5: // rev, cnt and not
		d.Class, d.Element = isa.Auxiliary, isa.Element{}
	case opcode >= 0x12 && opcode <= 0x14:
		d.Class = isa.Auxiliary
		d.widens()
	case opcode == 0x16, opcode == 0x17: // to another precision
		d.Bits, d.Element = 128, float
	case opcode >= 0xc:
		d.Element = float
	}
}
