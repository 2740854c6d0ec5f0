package ir

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
)

// An Inspector says what blocks hold, so that nothing outside a reader has to
// match BlockText.
type Inspector interface {
	// Contents describes one block, as far as it can be understood.
	Contents(n graph.Node) Contents
}

// Contents are what one block holds. What a format cannot tell is zero.
type Contents struct {
	Instructions int
	Bytes        int // of machine code
	// Calls are those that stay calls, in order. An intrinsic is none, unless it
	// stands for a call, as llvm.memcpy of an unknown size does.
	Calls []Call
	// Divisions counts divisions and remainders that the processor must do as such.
	Divisions int
	// Gathers counts vector loads and stores at scattered addresses.
	Gathers int
	// StackLoads and StackStores count accesses to the stack frame in machine code.
	StackLoads, StackStores int
	// Panic says whether the block ends the program, or unwinds, because a check failed.
	Panic Panic
	// Conditional is set if the block ends in a test, and goes to its first
	// successor if that is true.
	Conditional bool
}

// A Call is one call site.
type Call struct {
	Name  string // as the input spells the callee, without a sigil; "" if it is indirect
	Title string // the name for people, if that is another
}

// A Panic is a kind of failed check.
type Panic uint8

const (
	NoPanic Panic = iota
	BoundsPanic
	OtherPanic // such as an overflow, a failed assertion or a trap
)

// An Examiner can tell what an optimiser has done to loops. A format without one
// holds code that no optimiser has touched, or does not show it.
type Examiner interface {
	// Examine has an answer for every natural loop, by header. It says only what
	// the code shows.
	Examine(a *gyre.Analysis) (map[graph.Node]Treatment, error)
}

// A Treatment is what has been done to one compiled loop.
type Treatment struct {
	// Vector is the vector that the loop's own blocks mainly compute with, if they do.
	// Copying a struct or zeroing a register does not count.
	Vector Vector
	// Vectorized is set if the lanes of Vector are iterations of the source loop,
	// as a loop vectoriser makes them. Vector code that was written by hand, or
	// packed from the statements of one iteration, is not that.
	Vectorized bool
	// Step is how many iterations of the source loop one iteration does, or 0 if
	// that is not known: lanes times interleaving, or the count of unrolling.
	Step int
	// Unrolled is the part of Step that is due to unrolling, or 0 if there is none or
	// the code does not show it.
	Unrolled int
	// Remainder is set if the loop does the iterations that a vectorised or unrolled
	// copy leaves over. It may be Vectorized too.
	Remainder bool
	// ScalarTail is set if scalar code does the iterations that a Vectorized loop leaves
	// over, though that may be no natural loop: it may be unrolled, or have two entries.
	ScalarTail bool
	// Straight is, for a Remainder, the vector of a body that has been fully unrolled
	// and so is no loop.
	Straight Vector
	// Skipped is set if the optimiser was told to leave the loop's function alone.
	Skipped bool
	// Guarded is set if the loop runs only after a check that its arrays do not overlap.
	Guarded bool
	// Fixed is set if a counter starts at a constant and is compared with one, so that
	// the trip count may be a number.
	Fixed bool
	// Main is the header of the copy that this loop is the Remainder of, or the scalar
	// version of, if the code shows which that is. Otherwise it is the loop's own header.
	Main graph.Node
	// Exact is set if the loop's Location is that of its statement, and so tells it
	// from another loop on the same line.
	Exact bool
	// Statement is set if the loop has lost the position of its statement, but the code
	// around it has kept that.
	Statement *source.Location
}

// A Vector is a vector type. The zero Vector stands for scalar code.
type Vector struct {
	Lanes    int    // 0 if only Bits is known
	Bits     int    // of the whole vector
	Element  string // such as f32, i8 or ptr; "" if unknown
	Scalable bool   // Lanes and Bits are multiplied by the processor's vscale
}
