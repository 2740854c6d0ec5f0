package facts

import (
	"slices"

	"github.com/gyre/gyre/canon"
)

// A Tally counts loops or cycles over any number of functions.
type Tally struct {
	Functions, WithLoops int
	Loops, MaxDepth      int // or cycles
	Problems             int // of all loops
	Unsimplified, Stuck  int // loops with a problem, and with one that cannot be fixed
	Regions              int // or irreducible cycles
	Unresolved           int // functions with an indirect jump that may hide a loop
	Violations           int
}

// LoopTally counts the loops and regions of f. It leaves Functions at 0.
func (f *Function) LoopTally() Tally {
	t := Tally{Regions: len(f.Regions()), Unresolved: min(len(f.Unresolved()), 1)}
	for l := range f.Loops() {
		t.WithLoops = 1
		t.Loops++
		t.MaxDepth = max(t.MaxDepth, l.Depth())
		problems := l.Problems()
		t.Problems += len(problems)
		if len(problems) > 0 {
			t.Unsimplified++
		}
		if slices.ContainsFunc(problems, func(p canon.Problem) bool { return !p.Fixable() }) {
			t.Stuck++
		}
	}
	return t
}

// CycleTally counts the cycles of f. It leaves Functions at 0.
func (f *Function) CycleTally() Tally {
	t := Tally{Unresolved: min(len(f.Unresolved()), 1)}
	for c := range f.Analysis.Cycles().All() {
		t.WithLoops = 1
		t.Loops++
		t.MaxDepth = max(t.MaxDepth, c.Depth())
		if !c.IsReducible() {
			t.Regions++
		}
	}
	return t
}

// Add counts all that u has counted.
func (t *Tally) Add(u Tally) {
	t.Functions += u.Functions
	t.WithLoops += u.WithLoops
	t.Loops += u.Loops
	t.MaxDepth = max(t.MaxDepth, u.MaxDepth)
	t.Problems += u.Problems
	t.Unsimplified += u.Unsimplified
	t.Stuck += u.Stuck
	t.Regions += u.Regions
	t.Unresolved += u.Unresolved
	t.Violations += u.Violations
}
