package x86

import "github.com/gyre/gyre/internal/format/native/isa"

// The numbers of the registers that instructions use without naming them.
const (
	rax = iota
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
	r11 = 11
)

func register(n uint8) isa.Reg {
	if n == rsp {
		return isa.SP
	}
	return isa.General(int(n))
}

// A lifter appends the Ops of one instruction.
type lifter struct {
	inst
	code []byte
	next uint64 // the address after the instruction
	ops  []isa.Op
}

// Lift implements isa.Set.
func (Set) Lift(ops []isa.Op, code []byte, address uint64) []isa.Op {
	l := lifter{code: code, ops: ops}
	if !l.parse(code) {
		return ops
	}
	l.next = address + uint64(l.len)
	switch {
	case l.flow.IsCall():
		l.call()
	case l.flow == isa.IndirectJump:
		l.jumpTo()
	case l.flow == isa.Branch:
		l.branch()
	case l.opcodeMap == mapOneByte:
		l.oneByte()
	case l.opcodeMap == map0F && l.encoding == legacy:
		l.twoByte()
	default:
		l.vector()
	}
	return l.ops
}

func (l *lifter) emit(op isa.Op) { l.ops = append(l.ops, op) }

func (l *lifter) assign(r isa.Reg, value isa.Operand) {
	l.emit(isa.Op{Kind: isa.Assign, Reg: r, Operand: value})
}

func (l *lifter) clobber(regs ...isa.Reg) {
	for _, r := range regs {
		l.emit(isa.Op{Kind: isa.Clobber, Reg: r})
	}
}

func (l *lifter) clobberFlags() { l.emit(isa.Op{Kind: isa.ClobberFlags}) }

// size is that of the operands of an instruction that has no byte form.
func (l *lifter) size() uint8 {
	switch {
	case l.rex&rexW != 0:
		return 8
	case l.short:
		return 2
	}
	return 4
}

// sizeByOpcode is for the instructions whose even opcode is the byte form.
func (l *lifter) sizeByOpcode() uint8 {
	if l.opcode&1 == 0 {
		return 1
	}
	return l.size()
}

// sized returns register n as an operand of the given size. The high bytes, AH
// to BH, are an unknown value in Temp.
func (l *lifter) sized(n, size uint8) isa.Reg {
	if size == 1 && l.rex == 0 && n >= 4 {
		l.clobber(isa.Temp)
		return isa.Temp
	}
	return register(n)
}

func (in *inst) regNumber() uint8 { return in.extension() | in.rex&rexR<<1 }

func (in *inst) rmNumber() uint8 { return in.modRM&7 | in.rex&rexB<<3 }

// reg is the register in the reg field of ModRM.
func (l *lifter) reg() isa.Reg { return register(l.regNumber()) }

// memory returns the address of the memory operand, for an instruction that ends at next.
func (in *inst) memory(code []byte, next uint64) isa.Operand {
	address := isa.Operand{Disp: in.displacement(code)}
	switch {
	case in.isRIPRelative():
		address.Disp += int64(next)
	case in.modRM&7 != 4:
		address.Base = register(in.rmNumber())
	default:
		if in.sib&7 != 5 || in.mod() != 0 {
			address.Base = register(in.sib&7 | in.rex&rexB<<3)
		}
		if index := in.sib>>3&7 | in.rex&rexX<<2; index != rsp {
			address.Index, address.Scale = register(index), 1<<(in.sib>>6)
		}
	}
	return address
}

// readRM returns a register that holds the r/m operand.
func (l *lifter) readRM(size uint8) isa.Reg {
	switch {
	case !l.hasMemory():
		return l.sized(l.rmNumber(), size)
	case l.segment:
		l.clobber(isa.Temp)
	default:
		l.emit(isa.Op{Kind: isa.Load, Reg: isa.Temp, Operand: l.memory(l.code, l.next), Size: size})
	}
	return isa.Temp
}

// writeRM gives the r/m operand the value of r.
func (l *lifter) writeRM(r isa.Reg, size uint8) {
	if !l.hasMemory() {
		l.assign(l.sized(l.rmNumber(), size), isa.Operand{Base: r})
	} else if !l.segment {
		l.emit(isa.Op{Kind: isa.Store, Reg: r, Operand: l.memory(l.code, l.next), Size: size})
	}
}

func (l *lifter) clobberRM(size uint8) {
	l.clobber(isa.Temp)
	l.writeRM(isa.Temp, size)
}

func (l *lifter) jumpTo() {
	l.emit(isa.Op{Kind: isa.JumpTo, Operand: isa.Operand{Base: l.readRM(8)}})
}

// call clobbers only the results. Code that uses any other register after a call
// knows that the callee keeps it, whatever the calling convention says.
func (l *lifter) call() {
	if l.flow == isa.IndirectCall {
		l.jumpTo()
	}
	l.clobber(register(rax), register(rdx))
	l.clobberFlags()
}

func (l *lifter) branch() {
	if l.opcode >= 0x90 { // loop, jrcxz and xbegin
		l.clobber(register(rcx))
		return
	}
	op := isa.Op{Kind: isa.BranchIf}
	switch l.opcode & 15 {
	case 2:
		op.Cond = isa.Below
	case 3:
		op.Cond = isa.AboveOrEqual
	case 6:
		op.Cond = isa.BelowOrEqual
	case 7:
		op.Cond = isa.Above
	default:
		return
	}
	l.emit(op)
}

// The operations of the arithmetic instructions, as their opcodes number them.
const (
	opAdd = 0
	opAnd = 4
	opSub = 5
	opXor = 6
	opCmp = 7
)

func (l *lifter) oneByte() {
	op := l.opcode
	inOpcode := op&7 | l.rex&rexB<<3
	switch {
	case op < 0x40 && op&4 != 0:
		l.withImmediate(op>>3, register(rax), l.sizeByOpcode())
	case op < 0x40:
		l.arithmetic(op >> 3)
	case op >= 0x50 && op <= 0x57, op == 0x68, op == 0x6a, op == 0x9c, op == 0xff && l.extension() == 6: // push
		l.assign(isa.SP, isa.Operand{Base: isa.SP, Disp: -8})
	case op >= 0x58 && op <= 0x5f: // pop
		l.assign(isa.SP, isa.Operand{Base: isa.SP, Disp: 8})
		l.clobber(register(inOpcode))
	case op == 0x63:
		l.signExtend(l.reg(), l.readRM(4), 4)
	case op == 0x69, op == 0x6b: // imul
		l.assign(l.reg(), isa.Operand{Index: l.readRM(l.size()), Scale: l.immediate(l.code)})
		l.clobberFlags()
	case op >= 0x80 && op <= 0x83:
		size := l.sizeByOpcode()
		r := l.readRM(size)
		l.withImmediate(l.extension(), r, size)
		if l.extension() != opCmp && r == isa.Temp {
			l.writeRM(r, size)
		}
	case op == 0x86, op == 0x87: // xchg
		l.clobber(l.reg())
		l.clobberRM(l.sizeByOpcode())
	case op == 0x88, op == 0x89:
		l.writeRM(l.sized(l.regNumber(), l.sizeByOpcode()), l.sizeByOpcode())
	case op == 0x8a, op == 0x8b:
		l.assign(l.sized(l.regNumber(), l.sizeByOpcode()), isa.Operand{Base: l.readRM(l.sizeByOpcode())})
	case op == 0x8d && l.hasMemory():
		l.assign(l.reg(), l.memory(l.code, l.next))
	case op >= 0x90 && op <= 0x97 && inOpcode != rax: // xchg
		l.clobber(register(rax), register(inOpcode))
	case op == 0x98:
		l.signExtend(register(rax), register(rax), l.size()/2)
	case op == 0x99:
		l.clobber(register(rdx))
	case op >= 0xa0 && op <= 0xaf && op != 0xa8 && op != 0xa9: // strings
		l.clobber(register(rax), register(rcx), register(rsi), register(rdi))
		l.clobberFlags()
	case op >= 0xb0 && op <= 0xb7:
		l.clobber(l.sized(inOpcode, 1))
	case op >= 0xb8 && op <= 0xbf:
		l.assign(register(inOpcode), isa.Operand{Disp: l.immediate(l.code)})
	case op == 0xc6, op == 0xc7:
		l.assign(isa.Temp, isa.Operand{Disp: l.immediate(l.code)})
		l.writeRM(isa.Temp, l.sizeByOpcode())
	case op == 0xc9: // leave
		l.assign(isa.SP, isa.Operand{Base: register(rbp), Disp: 8})
		l.clobber(register(rbp))
	case op == 0xc1 && l.extension() == 4: // shl
		l.assign(isa.Temp, isa.Operand{Index: l.readRM(l.size()), Scale: 1 << (l.immediate(l.code) & 63)})
		l.writeRM(isa.Temp, l.size())
		l.clobberFlags()
	case op >= 0xfe && l.extension() < 2: // inc and dec
		l.assign(isa.Temp, isa.Operand{Base: l.readRM(l.sizeByOpcode()), Disp: 1 - 2*int64(l.extension())})
		l.writeRM(isa.Temp, l.sizeByOpcode())
		l.clobberFlags()
	case op == 0xc0, op == 0xc1, op >= 0xd0 && op <= 0xd3, op&0xfe == 0xf6 && l.extension()&6 == 2: // shifts, not and neg
		l.clobberRM(l.sizeByOpcode())
		l.clobberFlags()
	case op&0xfe == 0xf6 && l.extension() >= 4: // mul and div
		l.clobber(register(rax), register(rdx))
		l.clobberFlags()
	case op != 0x90 && l.flow != isa.Jump:
		l.clobberFlags()
	}
}

func (l *lifter) signExtend(to, from isa.Reg, size uint8) {
	l.emit(isa.Op{Kind: isa.SignExtend, Reg: to, Operand: isa.Operand{Base: from}, Size: size})
}

// withImmediate lifts r = r operation immediate.
func (l *lifter) withImmediate(operation uint8, r isa.Reg, size uint8) {
	value := l.immediate(l.code)
	unsigned := isa.Operand{Base: r, Disp: value}
	if size < 8 {
		unsigned.Disp &= 1<<(8*size) - 1
	}
	if operation == opCmp || operation == opSub {
		l.emit(isa.Op{Kind: isa.Compare, Operand: unsigned})
	} else {
		l.clobberFlags()
	}
	switch operation {
	case opCmp:
	case opAdd:
		l.assign(r, isa.Operand{Base: r, Disp: value})
	case opSub:
		l.assign(r, isa.Operand{Base: r, Disp: -value})
	case opAnd:
		l.emit(isa.Op{Kind: isa.Mask, Reg: r, Operand: unsigned})
	default:
		l.clobber(r)
	}
}

// arithmetic lifts an operation on reg and r/m.
func (l *lifter) arithmetic(operation uint8) {
	l.clobberFlags()
	size := l.sizeByOpcode()
	switch {
	case operation == opCmp:
		return
	case operation == opAdd && size > 1:
		l.assign(isa.Temp, isa.Operand{Base: l.reg(), Index: l.readRM(size), Scale: 1})
	case operation == opXor && size >= 4 && !l.hasMemory() && l.regNumber() == l.rmNumber():
		l.assign(isa.Temp, isa.Operand{})
	default:
		l.clobber(isa.Temp)
	}
	if l.opcode&2 != 0 {
		l.assign(l.sized(l.regNumber(), size), isa.Operand{Base: isa.Temp})
	} else {
		l.writeRM(isa.Temp, size)
	}
}

func (l *lifter) twoByte() {
	switch op := l.opcode; {
	case op == 0xb6, op == 0xb7: // movzx
		l.assign(l.reg(), isa.Operand{Base: l.readRM(1 + op&1)})
	case op == 0xbe, op == 0xbf:
		l.signExtend(l.reg(), l.readRM(1+op&1), 1+op&1)
	case op&0xf0 == 0x40: // cmov
		l.clobber(l.reg())
	case op&0xf0 == 0x90: // setcc
		l.clobberRM(1)
	case op >= 0xc8 && op <= 0xcf: // bswap
		l.clobber(register(op&7 | l.rex&rexB<<3))
	case op == 0xaf, op == 0xb8, op == 0xbc, op == 0xbd: // imul and the bit counts
		l.clobber(l.reg())
		l.clobberFlags()
	case op == 0xa3, op == 0xba && l.extension() == 4: // bt
		l.clobberFlags()
	case op == 0xb0, op == 0xb1, op == 0xc0, op == 0xc1, op == 0xc7: // cmpxchg and xadd
		l.clobber(register(rax), l.reg())
		fallthrough
	case op == 0xa4, op == 0xa5, op >= 0xab && op <= 0xad, op == 0xb3, op == 0xba, op == 0xbb: // double shifts, and changes of a bit
		l.clobberRM(l.size())
		l.clobberFlags()
	case op == 0x05: // syscall
		l.clobber(register(rax), register(rcx), register(r11))
		l.clobberFlags()
	case op == 0xa2: // cpuid
		l.clobber(register(rbx))
		fallthrough
	case op == 0x01, op == 0x31: // xgetbv, rdtsc and the like
		l.clobber(register(rax), register(rcx), register(rdx))
	default:
		l.vector()
	}
}

// vector lifts the vector and bit-manipulation instructions that write an
// integer register or the flags.
func (l *lifter) vector() {
	switch uint16(l.opcodeMap)<<8 | uint16(l.opcode) {
	case 0x12c, 0x12d, 0x150, 0x178, 0x179, 0x193, 0x1c5, 0x1d7, 0x2f0, 0x2f1, 0x2f7, 0x3f0:
		l.clobber(l.reg())
	case 0x17e:
		if l.selector != 0xf3 {
			l.clobberRM(l.size())
		}
	case 0x314, 0x315, 0x316, 0x317:
		l.clobberRM(l.size())
	case 0x12e, 0x12f, 0x198, 0x199, 0x20e, 0x20f, 0x217, 0x360, 0x362:
		l.clobberFlags()
	case 0x361, 0x363:
		l.clobber(register(rcx))
		l.clobberFlags()
	case 0x2f2, 0x2f5:
		l.clobber(l.reg())
		l.clobberFlags()
	case 0x2f3:
		l.clobber(register(l.vvvv))
		l.clobberFlags()
	case 0x2f6:
		l.clobber(l.reg())
		if l.encoding == vex { // mulx
			l.clobber(register(l.vvvv))
		} else {
			l.clobberFlags()
		}
	}
}
