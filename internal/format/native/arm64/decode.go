// Package arm64 reads A64 instructions, with NEON and SVE.
package arm64

import (
	"encoding/binary"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// Set is the isa.Set of arm64.
type Set struct{}

// A word is one instruction.
type word uint32

const (
	wordSize      = 4
	nop      word = 0xd503201f
)

func read(code []byte) (w word, ok bool) {
	if len(code) < wordSize {
		return 0, false
	}
	return word(binary.LittleEndian.Uint32(code)), true
}

func (w word) is(mask, value word) bool { return w&mask == value }

// field returns the bits from high down to low.
func (w word) field(high, low uint) uint32 { return uint32(w) >> low & (1<<(high-low+1) - 1) }

func (w word) bit(n uint) bool { return w>>n&1 != 0 }

func (w word) signedField(high, low uint) int64 {
	return int64(int32(w) << (31 - high) >> (31 - high + low))
}

func (w word) rd() uint32 { return w.field(4, 0) }
func (w word) rn() uint32 { return w.field(9, 5) }
func (w word) rm() uint32 { return w.field(20, 16) }

// Decode implements isa.Set.
func (Set) Decode(code []byte, address uint64) isa.Inst {
	w, ok := read(code)
	if !ok {
		return isa.Inst{Len: uint8(max(len(code), 1)), Flow: isa.Invalid}
	}
	in := isa.Inst{Len: wordSize}
	relative := func(flow isa.Flow, high, low uint) isa.Inst {
		return isa.Inst{Len: wordSize, Flow: flow, Target: address + uint64(w.signedField(high, low)*wordSize)}
	}
	switch {
	case w.is(0x1f000000, 0x10000000):
		in.Target = w.computedAddress(address)
		if w.bit(31) {
			in.Target = completePage(in.Target, w.rd(), code[wordSize:])
		}
	case w.is(0xffff0000, 0): // udf
		in.Flow, in.Padding = isa.Trap, true
	case !w.is(0x1c000000, 0x14000000): // not in the group of branches
	case w.is(0xfc000000, 0x14000000):
		return relative(isa.Jump, 25, 0)
	case w.is(0xfc000000, 0x94000000):
		return relative(isa.Call, 25, 0)
	case w.is(0xff00000e, 0x5400000e): // b.al and b.nv
		return relative(isa.Jump, 23, 5)
	case w.is(0xff000000, 0x54000000), w.is(0x7e000000, 0x34000000): // b.cond and cbz
		return relative(isa.Branch, 23, 5)
	case w.is(0x7e000000, 0x36000000): // tbz
		return relative(isa.Branch, 18, 5)
	case w.is(0x7e000000, 0x74000000): // compare and branch
		return relative(isa.Branch, 13, 5)
	case w.is(0xfee00000, 0xd6000000):
		in.Flow = isa.IndirectJump
	case w.is(0xfee00000, 0xd6200000):
		in.Flow = isa.IndirectCall
	case w.is(0xfe000000, 0xd6000000), w.is(0xff000000, 0x55000000):
		in.Flow = isa.Return
	case w == 0xd43e0000: // brk #0xf000, as __builtin_debugtrap writes
		in.Flow = isa.Breakpoint
	case w.is(0xffe00000, 0xd4200000), w.is(0xffe00000, 0xd4400000), w == 0xd4d4d4d4: // brk, hlt and lld's filler
		in.Flow, in.Padding = isa.Trap, true
	default:
		in.Padding = w == nop
	}
	return in
}

// computedAddress returns the result of adr or adrp.
func (w word) computedAddress(address uint64) uint64 {
	offset := uint64(w.signedField(23, 5)<<2 | int64(w.field(30, 29)))
	if w.bit(31) {
		return address&^0xfff + offset<<12
	}
	return address + offset
}

// completePage returns the address that the instructions after an adrp make of
// the page in register r, or 0.
func completePage(page uint64, r uint32, code []byte) uint64 {
	const lookAhead = 24
	for range lookAhead {
		w, ok := read(code)
		if !ok {
			break
		}
		code = code[wordSize:]
		offset := uint64(w.field(21, 10))
		switch {
		case w.rn() != r:
		case w.is(0xffc00000, 0x91000000): // add
			return page + offset
		case w.is(0x3f800000, 0x3d800000): // a load or store of 16 bytes
			return page + offset<<4
		case w.is(0x3b000000, 0x39000000): // any other
			return page + offset<<w.field(31, 30)
		}
	}
	return 0
}
