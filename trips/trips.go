// Package trips works out how many times loops run, and finds their induction
// variables, for any IR in SSA form.
//
// Implement the four methods of [IR], and call [Count]:
//
//	counts := trips.Count(a, ir, nil)
//	for l := range a.Loops().All() {
//		if n, ok := counts[l].Trips.Uint64(); ok {
//			unroll(l, n)
//		}
//	}
//
// A loop's trip count is the number of times that its header runs each time the
// loop is entered, as in LLVM. "for i := 0; i < 30; i++" has 31 trips if it tests
// at the top, and 30 once it is rotated. Either way it has 30 iterations.
//
// A count that is not constant is an [Expr], such as max(1, n - 2). It is right
// even where the program's integers wrap around; a loop that might then be endless
// has no count. Every count assumes that the loop is left by one of its exit
// edges: that calls return, inner loops end and nothing traps.
//
// The loops need no preheader or other canonical form. Counters must be SSA values,
// not memory, of at most 64 bits.
package trips

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/loops"
)

// Count returns what is known of each loop of a function. a holds its graph, and
// options may be nil. It takes time linear in the size of the function.
//
// The results describe the function as it is now, and do not follow later edits.
// Count panics if an [Instr] has the wrong number of operands.
func Count[V comparable](a *gyre.Analysis, ir IR[V], options *Options[V]) map[loops.Loop]Result[V] {
	results := make(map[loops.Loop]Result[V], a.Loops().Len())
	if a.Loops().Len() == 0 {
		return results
	}
	f := newNumbering(ir, options)
	s := newSolver(a, f)
	for l := range a.Loops().All() { // outer loops first, for what they say of their counters
		results[l] = f.result(s.count(l))
	}
	return results
}

// A Result is what is known of one loop. What is not known is nil.
type Result[V comparable] struct {
	// Trips is the number of times that the header runs, which is at least 1.
	Trips *Expr[V]
	// Iterations is the number of times that the body starts: one less than Trips
	// if the loop is left by a test before its body. See [Options].BeforeBody.
	Iterations *Expr[V]
	// MaxTrips and MaxIterations are upper bounds. They equal the counts above where
	// those are known, and are also set if one exit is understood but not another.
	MaxTrips, MaxIterations *Expr[V]

	// Why tells a person why Trips is nil, and is empty if it is not.
	Why string
	// Tentative is set if Why names a danger, such as "i may wrap around". It has
	// the counts of the runs in which that does not happen, and nothing else.
	Tentative *Result[V]

	// Induction lists the induction variables, in the order of [IR].Phis.
	Induction []Induction[V]
}

// An Induction is a variable that changes by the same amount in each iteration.
// In iteration k, from 0, it has the low bits of Start + k*Step.
type Induction[V comparable] struct {
	Value       V
	Name        string
	Start, Step *Expr[V]
	// Bound is what an exit test compares the variable with, perhaps after adding to
	// it or converting it; or nil. Unlike other expressions, it may be a lone
	// Operand that changes in the loop, as in "i < j".
	Bound *Expr[V]
}
