package trips

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// An IR shows a function in SSA form, whose values have the type V. It may have
// phis or block parameters: both are called phis here. It is only read.
type IR[V comparable] interface {
	// Instr says how v is computed. It is called at most once for each value,
	// and only for those that bear on a loop.
	Instr(v V) Instr[V]
	// Phis returns the phis of a loop's header: the candidates for its induction
	// variables. In place of a phi it may list a value computed from it in the
	// header, if that is the one that the programmer sees.
	Phis(header graph.Node) []V
	// Passed returns the value that e passes to a phi of e.To.
	Passed(e graph.Edge, phi V) V
	// Condition returns the value on which n branches, if it goes to the first of
	// two successors when that is not zero and to the second when it is.
	Condition(n graph.Node) (condition V, ok bool)
}

// Options tell [Count] what only some IRs know. Each field may be nil.
type Options[V comparable] struct {
	// Case returns a value that is not zero just when the block e.From, which has
	// no Condition, takes e. For a switch, make up an Equal.
	Case func(e graph.Edge) (taken V, ok bool)
	// Assumed returns conditions that the program declares true by the end of n.
	Assumed func(n graph.Node) []V
	// MustEnd reports whether the language forbids l to run for ever.
	MustEnd func(l loops.Loop) bool
	// BeforeBody reports whether the exits from block n of l come before the body
	// of l, as that of "while (c)" does, and so before all other exits. It affects
	// only Iterations. By default that holds for a header that is not a latch.
	BeforeBody func(n graph.Node, l loops.Loop) bool
	// Names returns what v is called on entry to l, best first. There must be at
	// least one name, and no other value may go by the last. By default it is what
	// fmt.Sprint gives, and signed unless v has one bit.
	Names func(v V, l loops.Loop) []Name
}

// A Name stands for a value in the text of an [Expr] and in [Result].Why.
type Name struct {
	Text     string
	Unsigned bool // how a reader takes the value's bits
	Source   bool // the programmer chose it, so it reads better than what it is computed from
}

// An Instr says how a value is computed. The zero Op is always safe, so describe
// the operations that your loops count with, and leave the rest Opaque.
type Instr[V comparable] struct {
	Op    Op
	Flags Flags
	// Width is the number of bits, 1 to 64, of an integer, a pointer or a truth
	// value. Give 0 for anything else. A comparison has 1 by default.
	Width int
	// Bits, unless 0, says that the value is at least 0 and less than 1<<Bits.
	Bits int
	// Block defines the value. It is graph.None, not 0, for a parameter of the
	// function. A Constant needs none. If edges back to the entry pass new values to
	// its parameters, each is a Phi of that block instead.
	Block graph.Node
	// Args are the operands: none for a Constant or a Phi, one for a Convert, three
	// for a Select, any number for Pure and Offset, and two for the rest.
	Args   []V
	Const  int64   // of a Constant or an Offset
	Scales []int64 // of an Offset: one for each of Args but the first
	// Why, if set, is the Result's Why when this value defeats an exit test.
	Why string
}

// An Op is an operation. Arithmetic wraps around at the Width. Div, Rem, Shr, Min,
// Max, Convert, Less and LessEqual heed the flag [Signed]. A comparison gives 0 or
// 1; for "greater", swap the operands.
type Op uint8

const (
	Opaque    Op = iota // may differ each time that it is computed, as a load or a call may
	Undefined           // may differ each time that it is used
	Pure                // some function of Args alone
	Constant            // the low bits of Const
	Phi                 // a phi, or a parameter of a block that has predecessors
	Add
	Sub
	Mul
	Div // rounds towards zero
	Rem // has the sign of Args[0]
	Shl // nothing is assumed of a shift by Width or more
	Shr
	And
	Or
	Xor
	Min
	Max
	Convert // extends or truncates
	Offset  // the address Args[0] + Const + Args[1]*Scales[0] + ..., with signed indices
	Select  // Args[1] if Args[0] is not zero, else Args[2]
	Equal
	NotEqual
	Less
	LessEqual
)

// Flags qualify an [Op]. All but Signed are promises, as in LLVM: where one does
// not hold the result is poison, and to branch on poison is undefined behaviour.
// An IR whose arithmetic simply wraps around needs only Signed.
type Flags uint8

const (
	// Signed says that the operands are signed.
	Signed Flags = 1 << iota
	// NoSignedWrap promises that the result is exact if all is read as signed.
	NoSignedWrap
	// NoUnsignedWrap promises the same for unsigned, and for the address of an Offset.
	NoUnsignedWrap
	// SameSign promises that a comparison or a Convert is the same with and without Signed.
	SameSign
	// Exact promises that a Div has no remainder.
	Exact
)
