package isa

import "math/bits"

// A Describer reads instructions at the depths that only some commands need.
// Like a Set, it accepts any bytes.
type Describer interface {
	// Text spells the instruction, or returns "" if it is not sure of it.
	Text(code []byte, address uint64) string
	Describe(code []byte, address uint64) Detail
	// FramePointer is the register that points to the stack frame, where one does.
	FramePointer() Reg
}

// A Detail says what an instruction does with data. Where the processor decides how
// long a vector is, all lengths are those for 128 bits.
type Detail struct {
	Access
	Class Class
	// Bits is the width of the vector that it works on, or 0 if that is a scalar.
	Bits     uint16
	Element  Element
	Scalable bool
	Divides  bool
	Splats   bool // it copies one scalar to all lanes
	// MasksTail is set if it turns off the lanes that lie past a limit, as SVE's whilelo does.
	MasksTail bool
	// LowBits is k if it keeps, tests, clears or shifts out just the k lowest bits of an
	// integer, as code does that splits a count into a multiple of 2^k and a rest.
	LowBits uint8
	// Compares holds two integer registers that it compares or subtracts.
	Compares [2]Reg
	// Counts is an Assign that Lift takes for a Clobber, unless its Reg is None.
	Counts Op
}

// An Access is a use of memory. The zero value is none.
type Access struct {
	Address       Operand // before the instruction changes any register
	Size          uint16  // in bytes; 0 if unknown
	Loads, Stores bool
	// InVector is set if the data comes from, or goes to, a register that can hold a vector.
	InVector bool
	Pair     bool // of registers, each with half of Size
	// Scattered is set for a gather or a scatter, whose Address lacks the vector of offsets.
	Scattered bool
}

// Touches reports whether there is an access.
func (a Access) Touches() bool { return a.Loads || a.Stores }

// A Class is a kind of work.
type Class uint8

const (
	Move       Class = iota // or anything that is none of the others
	Arithmetic              // or a comparison
	// Auxiliary work is done on whole vectors even for a scalar's sake: bitwise logic,
	// shuffles and conversions.
	Auxiliary
)

// An Element is the type of a scalar, or of one lane. The zero value is unknown.
type Element struct {
	Bytes uint8
	Float bool
}

// LowBitsOf returns the LowBits of an and with a mask. One that clears low bits may
// also clear those high ones that the compiler knows to be zero.
func LowBitsOf(mask uint64) uint8 {
	low := bits.TrailingZeros64(mask)
	run := mask >> low
	switch {
	case mask == 0 || run&(run+1) != 0:
		return 0
	case low == 0:
		return uint8(bits.Len64(run))
	}
	return uint8(low)
}
