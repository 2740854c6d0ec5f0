package arm64

import (
	"math/bits"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// vectorBytes is the least length of SVE's vectors, in which a Detail counts.
const vectorBytes = 16

func (d *describer) sve() {
	switch group := d.field(31, 29); {
	case group >= 4:
		d.sveMemory(group)
	case d.is(0xff20f000, 0x0420e000), d.is(0xff20f000, 0x04205000):
		d.sveCount()
	case d.is(0xff20e000, 0x25200000): // while
		d.MasksTail = true
	case d.is(0xff20fc00, 0x25203000): // whilewr and whilerw
		d.Compares = [2]isa.Reg{orZero(d.rn()), orZero(d.rm())}
	case d.is(0xff204000, 0x25004000), d.is(0xff20c000, 0x25208000), d.is(0xff30e000, 0x05304000): // on predicates
	default:
		d.sveOperation(group)
	}
}

func (d *describer) sveOperation(group uint32) {
	d.Bits, d.Scalable, d.Class = 8*vectorBytes, true, isa.Arithmetic
	d.Element = isa.Element{Bytes: 1 << d.field(23, 22), Float: group == 3}
	switch {
	case d.is(0xff3ee000, 0x04102000), d.is(0xfffffc00, 0x0420bc00), d.is(0xff3ec000, 0x2538c000): // movprfx and dup
		d.Class, d.Element = isa.Move, isa.Element{}
	case d.is(0xff000000, 0x05000000), d.is(0xff20e000, 0x04202000), d.is(0xff38e000, 0x04180000): // permutations and logic
		d.Class, d.Element = isa.Auxiliary, isa.Element{}
	case d.is(0xff30e000, 0x04008000):
		d.Element.Bytes = shiftedBytes(d.field(23, 22)<<2 | d.field(9, 8))
	case d.is(0xff20f000, 0x04209000):
		d.Element.Bytes = shiftedBytes(d.field(23, 22)<<2 | d.field(20, 19))
	case d.is(0xff3fe000, 0x65182000): // fadda, which adds the lanes in order
		d.Class = isa.Auxiliary
	}
	d.Splats = d.is(0xff3ffc00, 0x05203800) || d.is(0xff20fc00, 0x05202000)
	d.Divides = d.is(0xff3ce000, 0x04140000) || d.is(0xff3ee000, 0x650c8000)
}

// shiftedBytes returns the size of the elements of a shift by an immediate.
func shiftedBytes(size uint32) uint8 { return 1 << (bits.Len32(size|1) - 1) }

// sveCount describes the instructions that compute with the length of a vector.
func (d *describer) sveCount() {
	const allLanes = 31
	to := orZero(d.rd())
	lanes := int64(vectorBytes>>d.field(23, 22)) * int64(d.field(19, 16)+1)
	switch {
	case d.is(0xffe0f800, 0x04205000): // addvl
		d.Counts = isa.Op{Reg: orSP(d.rd()), Operand: isa.Operand{Base: orSP(d.rm()), Disp: vectorBytes * d.signedField(10, 5)}}
	case d.is(0xfffff800, 0x04bf5000): // rdvl
		d.Counts = isa.Op{Reg: to, Operand: isa.Operand{Disp: vectorBytes * d.signedField(10, 5)}}
	case !d.bit(15) || d.field(9, 5) != allLanes:
	case !d.bit(20): // cnt
		d.Counts = isa.Op{Reg: to, Operand: isa.Operand{Disp: lanes}}
	case d.bit(10): // dec
		d.Counts = isa.Op{Reg: to, Operand: isa.Operand{Base: to, Disp: -lanes}}
	default:
		d.Counts = isa.Op{Reg: to, Operand: isa.Operand{Base: to, Disp: lanes}}
	}
}

func (d *describer) sveMemory(group uint32) {
	const gathers32, loads, stores = 4, 5, 7
	d.Address.Base, d.InVector = orSP(d.rn()), true
	d.Bits, d.Scalable = 8*vectorBytes, true
	d.Loads, d.Stores = group != stores, group == stores
	form := d.field(15, 13)
	switch {
	case d.is(0x9fc0a000, 0x85800000) && (group == gathers32 || group == stores): // ldr and str
		d.Size = vectorBytes
		if !d.bit(14) { // of a predicate
			d.Size, d.Bits = vectorBytes/8, 0
		}
		d.Address.Disp = (d.signedField(21, 16)<<3 | int64(d.field(12, 10))) * int64(d.Size)
	case group == gathers32 && d.bit(22) && d.bit(15): // ld1r
		memory, _ := loadSizes(d.field(24, 23)<<2 | d.field(14, 13))
		d.Size = 1 << memory
		d.Address.Disp = int64(d.field(21, 16)) << memory
	case d.isPrefetch():
		d.Detail = isa.Detail{}
	case group == loads && form < 2: // ld1rq
		d.Size = vectorBytes
	case group == loads && form < 6:
		memory, lane := loadSizes(d.field(24, 21))
		d.contiguous(memory, lane, 1)
	case group == stores && (form == 2 || form == 7 && !d.bit(20)):
		d.contiguous(d.field(24, 23), d.field(22, 21), 1)
	case group == loads, group == stores && form&3 == 3: // structures
		d.contiguous(d.field(24, 23), d.field(24, 23), d.field(22, 21)+1)
	default:
		d.Scattered, d.Size = true, 1<<d.field(24, 23)
		d.Element.Bytes = uint8(d.Size)
		if d.hasVectorBase(group) {
			d.Address.Base = isa.None
		}
	}
}

func (d *describer) isPrefetch() bool {
	return d.is(0xbfa08000, 0x84200000) || d.is(0xffc08000, 0x85c00000) || d.is(0xfe60c000, 0x8400c000) ||
		d.is(0xfe60e000, 0xc400e000) || d.is(0xffe08000, 0xc4608000)
}

// hasVectorBase is for a gather or a scatter.
func (d *describer) hasVectorBase(group uint32) bool {
	if d.Stores {
		return d.field(15, 13) == 1 || d.field(15, 13) == 5 && d.bit(22)
	}
	return d.bit(15) && (group == 4 || !d.bit(22))
}

// loadSizes returns the logarithms of the sizes of an element in memory and in its lane.
// The signed loads have the encodings that would make the first the greater.
func loadSizes(dtype uint32) (memory, lane uint32) {
	memory, lane = dtype>>2, dtype&3
	if memory > lane {
		return 3 - memory, 3 - lane
	}
	return memory, lane
}

func (d *describer) contiguous(memory, lane, registers uint32) {
	d.Size = uint16(registers * vectorBytes >> lane << memory)
	d.Element.Bytes = 1 << memory
	if hasImmediate := d.bit(15) && d.bit(13); hasImmediate {
		d.Address.Disp = d.signedField(19, 16) * int64(d.Size)
	} else {
		d.Address.Index, d.Address.Scale = orZero(d.rm()), 1<<memory
	}
}
