// Package trips works out how many times loops run, for any language in SSA form.
package trips

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Function is the SSA form of the graph being analysed.
type Function interface {
	// Instr describes v. It is called once for each value that matters.
	Instr(v Value) Instr
	// Incoming returns the value that a Phi takes from a predecessor of its block.
	Incoming(phi Value, pred graph.Node) Value
	// Condition returns the value that decides between the two successors of n.
	// The first is taken if it is true.
	Condition(n graph.Node) (Value, bool)
	// Case returns a value that is true just when n, which has no Condition, takes
	// the out-edge with this index.
	Case(n graph.Node, index int) (Value, bool)
	// Assumed returns conditions that the program declares true by the end of n.
	Assumed(n graph.Node) []Value
	// Counters lists the values that may be reported as induction variables of
	// the loop with this header: as a rule, its phis.
	Counters(header graph.Node) []Value
	// Names returns what v is called on entry to the loop with this header, best
	// first. No other value goes by the last name.
	Names(v Value, header graph.Node) []Name
	// MustEnd reports whether the language forbids l to run for ever.
	MustEnd(l loops.Loop) bool
}

// A Value is a small number, from 0, that stands for an SSA value.
type Value int32

// A Name stands for a value in a formula.
type Name struct {
	Text     string
	Unsigned bool // how a reader takes the value's bits
	Source   bool // the programmer chose it
}

// An Instr says how a value is computed.
type Instr struct {
	Op    Op
	Flags Flags
	// Width is 1 to 64 for an integer or a pointer. Other values have 0, and are
	// operands of no Op but Pure.
	Width int
	// Bits, unless 0, says that the value is at least 0 and less than 1<<Bits.
	Bits   int
	Block  graph.Node // graph.None for a parameter or a constant
	Args   []Value
	Const  int64
	Scales []int64
	// Why, if set, is the reason to give when the value defeats an exit test.
	Why string
}

// An Op is an operation. Arithmetic wraps around at the Width.
type Op uint8

// Div, Rem, Shr, Min, Max, Convert, Less and LessEqual heed the flag Signed.
const (
	Opaque    Op = iota // may differ each time that it is computed
	Undefined           // may differ each time that it is used
	Pure                // some function of Args
	Constant            // the low bits of Const
	Phi
	Add
	Sub
	Mul
	Div // rounds towards zero
	Rem
	Shl
	Shr
	And
	Or
	Xor
	Min
	Max
	Convert // extends or truncates
	Offset  // the address Args[0] + Const + Args[1]*Scales[0] + ..., with signed indices
	Select  // Args[1] if Args[0], else Args[2]
	Equal
	NotEqual
	Less
	LessEqual
)

// Flags qualify an Op. All but Signed are promises. Where one does not hold the
// result is poison, and to branch on poison is undefined behaviour.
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

// A view is a way to read a value's bits as an integer.
type view uint8

const (
	modular view = iota // any integer with those low bits
	signed
	unsigned
)

func (v view) opposite() view { return signed + unsigned - v }

// limits returns the range of a signed or an unsigned integer.
func (v view) limits(width int) interval {
	if v == signed {
		return interval{pow2(width - 1).neg(), lowBits(width - 1)}
	}
	return interval{zero, lowBits(width)}
}

// operands returns how in reads its operands.
func (in *Instr) operands() view {
	if in.Flags&Signed != 0 {
		return signed
	}
	return unsigned
}

// exactIn reports whether in promises not to wrap around in the given view.
func (in *Instr) exactIn(v view) bool {
	return v == signed && in.Flags&NoSignedWrap != 0 || v == unsigned && in.Flags&NoUnsignedWrap != 0
}

// bits returns a Constant, extended with zeros.
func (in *Instr) bits() uint64 { return truncate(uint64(in.Const), in.Width) }

func truncate(x uint64, width int) uint64  { return x << (64 - width) >> (64 - width) }
func signExtend(x uint64, width int) int64 { return int64(x) << (64 - width) >> (64 - width) }
