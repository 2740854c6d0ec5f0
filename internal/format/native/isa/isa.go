// Package isa is what the rest of the reader knows of an instruction set.
//
// An instruction is read at one of several depths. Decode finds its length and
// where control goes next, and runs on everything. Lift says what it does to the
// integer registers, and runs only near an indirect jump. The others run only
// for the commands that show or count instructions.
package isa

// A Set is one architecture. Each method reads the instruction that code starts
// with, which is at the given address, and accepts any bytes.
type Set interface {
	Decode(code []byte, address uint64) Inst
	// Lift appends the effects of the instruction to ops.
	Lift(ops []Op, code []byte, address uint64) []Op
}

// An Inst is the outline of an instruction.
type Inst struct {
	// Target is where a Jump, Branch or Call goes. For any other instruction it
	// is the fixed address that it computes or accesses, or 0.
	Target uint64
	Len    uint8 // at least 1
	Flow   Flow
	// Padding is set for the instructions that fill the space between pieces of code.
	Padding bool
}

// A Flow says where control goes after an instruction.
type Flow uint8

const (
	Next Flow = iota
	// Breakpoint stops the processor until something resumes it. Compilers also
	// put one after a call that does not return.
	Breakpoint
	Call
	IndirectCall
	Branch // to Target, or to the next instruction
	Jump
	IndirectJump
	Return
	Trap
	Invalid // the bytes are no instruction
)

// IsCall reports whether f is a Call or an IndirectCall.
func (f Flow) IsCall() bool { return f == Call || f == IndirectCall }

// IsDirect reports whether Inst.Target is an address of code.
func (f Flow) IsDirect() bool { return f == Call || f == Branch || f == Jump }
