package x86

import "github.com/gyre/gyre/internal/format/native/isa"

// A form says what follows an opcode. Its high byte is the instruction's isa.Flow.
type form uint16

const (
	immediateSize form = 0x0f
	hasModRM      form = 0x10
	shrinks       form = 0x20 // an operand-size prefix halves the immediate
	irregular     form = 0x40 // parse has a case for it
	isPrefix      form = 0x80
)

// The names in the opcode maps.
const (
	no form = 0
	ib form = 1
	iz      = 4 | shrinks
	mr      = hasModRM
	mb      = hasModRM | ib
	mz      = hasModRM | iz
	px      = isPrefix
	ir      = irregular
	xx      = form(isa.Invalid) << 8
	tr      = form(isa.Trap) << 8
	tm      = tr | hasModRM
	bp      = form(isa.Breakpoint) << 8
	rt      = form(isa.Return) << 8
	rw      = rt | 2
	b1      = form(isa.Branch)<<8 | 1
	b4      = form(isa.Branch)<<8 | 4
	j1      = form(isa.Jump)<<8 | 1
	j4      = form(isa.Jump)<<8 | 4
	c4      = form(isa.Call)<<8 | 4
)

// oneByte is the map of opcodes without an escape, in 64-bit mode.
var oneByte = [256]form{
	mr, mr, mr, mr, ib, iz, xx, xx, mr, mr, mr, mr, ib, iz, xx, ir, // 00
	mr, mr, mr, mr, ib, iz, xx, xx, mr, mr, mr, mr, ib, iz, xx, xx, // 10
	mr, mr, mr, mr, ib, iz, px, xx, mr, mr, mr, mr, ib, iz, px, xx, // 20
	mr, mr, mr, mr, ib, iz, px, xx, mr, mr, mr, mr, ib, iz, px, xx, // 30
	px, px, px, px, px, px, px, px, px, px, px, px, px, px, px, px, // 40
	no, no, no, no, no, no, no, no, no, no, no, no, no, no, no, no, // 50
	xx, xx, ir, mr, px, px, px, px, iz, mz, ib, mb, no, no, no, no, // 60
	b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, b1, // 70
	mb, mz, xx, mb, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, ir, // 80
	no, no, no, no, no, no, no, no, no, no, xx, no, no, no, no, no, // 90
	ir, ir, ir, ir, no, no, no, no, ib, iz, no, no, no, no, no, no, // a0
	ib, ib, ib, ib, ib, ib, ib, ib, ir, ir, ir, ir, ir, ir, ir, ir, // b0
	mb, mb, rw, rt, ir, ir, mb, ir, ir, no, rw, rt, bp, ir, xx, rt, // c0
	mr, mr, mr, mr, xx, xx, xx, no, mr, mr, mr, mr, mr, mr, mr, mr, // d0
	b1, b1, b1, b1, ib, ib, ib, ib, c4, j4, xx, j1, no, no, no, no, // e0
	px, bp, px, px, bp, no, ir, ir, no, no, no, no, no, no, mr, ir, // f0
}

// twoByte is the map of opcodes after 0F. It also tells which of the VEX and
// EVEX opcodes in that map have an immediate.
var twoByte = [256]form{
	mr, mr, mr, mr, xx, no, no, rt, no, no, xx, tr, xx, mr, no, mb, // 00
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // 10
	mr, mr, mr, mr, xx, xx, xx, xx, mr, mr, mr, mr, mr, mr, mr, mr, // 20
	no, no, no, no, no, rt, xx, no, ir, xx, ir, xx, xx, xx, xx, xx, // 30
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // 40
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // 50
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // 60
	mb, mb, mb, mb, mr, mr, mr, no, ir, mr, xx, xx, mr, mr, mr, mr, // 70
	b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, b4, // 80
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // 90
	no, no, no, mr, mb, mr, mr, mr, no, no, no, mr, mb, mr, mr, mr, // a0
	mr, mr, mr, mr, mr, mr, mr, mr, mr, tm, mb, mr, mr, mr, mr, mr, // b0
	mr, mr, mb, mr, mb, mb, mb, mr, no, no, no, no, no, no, no, no, // c0
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // d0
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, // e0
	mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, mr, tm, // f0
}

var maps = [2]*[256]form{&oneByte, &twoByte}

// mayPad has the opcodes of padding, in either map.
var mayPad = [256]bool{0x00: true, 0x1f: true, 0x90: true, 0xcc: true}

// operandSizes gives, by ModRM, the size of that byte with any SIB and displacement,
// unless the SIB byte asks for a displacement in place of a base.
var operandSizes = func() (sizes [256]uint8) {
	byMod := [4][8]uint8{{1, 1, 1, 1, 2, 5, 1, 1}, {2, 2, 2, 2, 3, 2, 2, 2}, {5, 5, 5, 5, 6, 5, 5, 5}, {1, 1, 1, 1, 1, 1, 1, 1}}
	for modRM := range sizes {
		sizes[modRM] = byMod[modRM>>6][modRM&7]
	}
	return sizes
}()
