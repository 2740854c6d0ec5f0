package isa

// A Reg is an integer register, of any width.
type Reg uint8

const (
	None Reg = iota // reads as zero
	SP
	Temp // carries a value between the Ops of one instruction
	firstGeneral

	NumRegs = firstGeneral + 31
)

// General returns the register that the architecture numbers n.
func General(n int) Reg { return firstGeneral + Reg(n) }

// An Op is one effect of an instruction. Ops describe only as much as compilers
// use to dispatch through a table; any other result is a Clobber.
type Op struct {
	Kind OpKind
	Reg  Reg
	Operand
	Size   uint8 // in bytes, for Load, Store and SignExtend
	Signed bool  // for Load
	Cond   Cond  // for BranchIf
}

// An Operand has the value Base + Index*Scale + Disp.
type Operand struct {
	Base, Index Reg
	Scale, Disp int64
}

// An OpKind says what an Op does.
type OpKind uint8

const (
	Assign       OpKind = iota // Reg = Operand
	Load                       // Reg = memory[Operand]
	Store                      // memory[Operand] = Reg
	SignExtend                 // Reg = the low Size bytes of Base
	Mask                       // Reg = Base & Disp
	Clobber                    // Reg = something unknown
	Compare                    // the flags compare Base with Disp
	ClobberFlags               // the flags are unknown
	BranchIf                   // the branch is taken if the flags meet Cond
	JumpTo                     // the indirect jump or call goes to Base
)

// Writes reports whether op gives op.Reg a new value.
func (op Op) Writes() bool { return op.Kind <= Clobber && op.Kind != Store }

// A Cond is the outcome of an unsigned comparison.
type Cond uint8

const (
	Below Cond = iota
	AboveOrEqual
	BelowOrEqual
	Above
)

// Not returns the opposite of c.
func (c Cond) Not() Cond { return c ^ 1 }
