package x86

import (
	"github.com/gyre/gyre/internal/format/native/isa"
)

// FramePointer implements isa.Describer.
func (Set) FramePointer() isa.Reg { return register(rbp) }

// A describer fills in the Detail of one instruction.
type describer struct {
	inst
	isa.Detail
	code []byte
}

// Describe implements isa.Describer.
func (Set) Describe(code []byte, address uint64) isa.Detail {
	var d describer
	if !d.parse(code) {
		return isa.Detail{}
	}
	d.code = code[:d.len]
	if d.hasMemory() {
		d.Address, d.Loads = d.memory(code, address+uint64(d.len)), true
	}
	switch {
	case d.opcodeMap == mapOneByte:
		d.oneByte()
	case d.usesVectors():
		d.vector()
	default:
		d.escaped()
	}
	return d.Detail
}

func (in *inst) usesVectors() bool {
	op := in.opcode
	if in.opcodeMap != map0F {
		return op < 0xf0 // the rest are BMI, movbe and crc32
	}
	return in.encoding != legacy || op&0xf8 == 0x10 || op&0xf8 == 0x28 || op >= 0x50 && op <= 0x7f ||
		op == 0xc2 || op >= 0xc4 && op <= 0xc6 || op >= 0xd0
}

// integer sizes the operands of an instruction on general registers.
func (d *describer) integer(isByte bool) {
	switch {
	case isByte:
		d.Size = 1
	case d.rex&rexW != 0:
		d.Size = 8
	case d.short:
		d.Size = 2
	default:
		d.Size = 4
	}
}

// overwrites and updates say that the r/m operand is the destination.
func (d *describer) overwrites() { d.Loads, d.Stores = false, d.hasMemory() }
func (d *describer) updates()    { d.Stores = d.hasMemory() }

func (d *describer) oneByte() {
	op, extension := d.opcode, d.extension()
	d.integer(op&1 == 0)
	switch {
	case op < 0x40:
		d.arithmetic(op>>3, op&6 == 0)
	case op >= 0x80 && op <= 0x83:
		d.arithmetic(extension, true)
	case op >= 0x50 && op <= 0x57, op == 0x68, op == 0x6a, op == 0xff && extension == 6: // push
		d.Access = isa.Access{Address: isa.Operand{Base: isa.SP, Disp: -8}, Size: 8, Stores: true}
	case op >= 0x58 && op <= 0x5f: // pop
		d.Access = isa.Access{Address: isa.Operand{Base: isa.SP}, Size: 8, Loads: true}
	case op == 0x63: // movsxd
		d.Size = 4
	case op == 0x69, op == 0x6b: // imul
		d.Class = isa.Arithmetic
	case op == 0x86, op == 0x87: // xchg
		d.updates()
	case op == 0x88, op == 0x89, op == 0xc6, op == 0xc7:
		d.overwrites()
	case op == 0x8d: // lea
		d.Access = isa.Access{}
	case op == 0xa8, op == 0xa9, op&0xfe == 0xf6 && extension == 0: // test
		d.LowBits = isa.LowBitsOf(uint64(d.immediate(d.code)))
	case op == 0xc0, op == 0xc1, op >= 0xd0 && op <= 0xd3:
		d.shift()
	case op&0xfe == 0xf6:
		d.Class, d.Divides = isa.Arithmetic, extension >= 6
		if extension < 4 { // not and neg
			d.updates()
		}
	case op >= 0xfe && extension < 2: // inc and dec
		d.Class = isa.Arithmetic
		d.updates()
	case op >= 0xd8 && op <= 0xdf:
		d.x87()
	}
}

func (d *describer) arithmetic(operation uint8, toRM bool) {
	d.Class = isa.Arithmetic
	if toRM && operation != opCmp {
		d.updates()
	}
	switch {
	case d.immSize > 0 && operation == opAnd:
		d.LowBits = isa.LowBitsOf(uint64(d.immediate(d.code)))
	case d.immSize == 0 && !d.hasMemory() && (operation == opCmp || operation == opSub):
		d.Compares = [2]isa.Reg{register(d.regNumber()), register(d.rmNumber())}
	}
}

func (d *describer) shift() {
	const shr, sar = 5, 7
	d.Class = isa.Arithmetic
	d.updates()
	switch {
	case d.extension() != shr && d.extension() != sar:
	case d.immSize > 0:
		d.LowBits = uint8(d.immediate(d.code) & 63)
	case d.opcode&2 == 0: // rather than by cl
		d.LowBits = 1
	}
}

func (d *describer) x87() {
	d.Size = 0
	extension := d.extension()
	if d.opcode&1 == 0 {
		d.Class, d.Divides = isa.Arithmetic, extension >= 6 && (d.hasMemory() || d.opcode != 0xda)
		return
	}
	// One bit for each extension that stores, in opcodes D9, DB, DD and DF.
	stores := [4]uint8{0b11001100, 0b10001110, 0b11001110, 0b11001110}
	if stores[d.opcode>>1&3]>>extension&1 != 0 {
		d.overwrites()
	}
}

// escaped describes the integer instructions outside the one-byte map.
func (d *describer) escaped() {
	d.integer(false)
	op := d.opcode
	switch {
	case d.opcodeMap != map0F:
		if d.encoding == legacy && op == 0xf1 && d.selector != 0xf2 { // movbe
			d.overwrites()
		}
	case op == 0x0d, op >= 0x18 && op <= 0x1f: // prefetches and nops
		d.Access = isa.Access{}
	case op&0xf6 == 0xb6: // movzx and movsx
		d.Size = 1 + uint16(op&1)
	case op&0xf0 == 0x90: // setcc
		d.Size = 1
		d.overwrites()
	case op == 0xc3, op == 0xae && d.extension() == 3: // movnti and stmxcsr
		d.overwrites()
	case op == 0xaf, op&0xf0 == 0x40, op == 0xb8, op == 0xbc, op == 0xbd: // imul, cmov and the bit counts
		d.Class = isa.Arithmetic
	case op&0xfe == 0xb0, op&0xfe == 0xc0: // cmpxchg and xadd
		d.integer(op&1 == 0)
		d.updates()
	case op&0xf6 == 0xa4, op == 0xab, op == 0xb3, op == 0xbb, op == 0xba && d.extension() > 4: // double shifts, and changes of a bit
		d.updates()
	}
}
