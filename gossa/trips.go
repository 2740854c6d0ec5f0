package gossa

import (
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/gofunc"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// Trips says how often l runs, and lists its induction variables. The number that a
// person expects is Iterations. sizes gives the width of int: pass the TypesSizes of
// an analysis.Pass or a packages.Package. The result must not be changed.
//
// A range over a function has no count, as the iterator decides; the loops in its
// body have theirs, and so do those around it unless the body uses the variable that
// they count with, which puts that in memory.
//
// An expression prints with the names that its operands have where the loop starts, as
// in "len(t.items) - 1"; n@12 is the value that n was given on line 12, if it may have
// changed since. An operand may be a length that no instruction computes: see [LenOf].
func (l *Loop) Trips(sizes types.Sizes) trips.Result[ssa.Value] {
	if l.over != nil {
		return trips.Result[ssa.Value]{Why: "the function that is called decides"}
	}
	f, word := l.f, sizes.Sizeof(types.Typ[types.Int])
	f.counts.Lock()
	defer f.counts.Unlock()
	if f.counts.word != word {
		f.counts.word = word
		f.counts.results = gofunc.Count(f.fn, f.Analysis, sizes, gofunc.Client{
			Invariant: func(load *ssa.UnOp, header graph.Node) bool { return f.loopOf[header].Invariant(load) },
			Stmt:      f.headedStmt,
			Pos:       f.Pos,
		})
	}
	return f.counts.results[l.natural]
}

// counts are those of a function's loops, for one size of int.
type counts struct {
	sync.Mutex
	word    int64
	results map[loops.Loop]trips.Result[ssa.Value]
}

// LenOf returns the slice or string whose length v is, if v is such a value in the
// result of [Loop.Trips]. It stands for every call of len on that operand.
func LenOf(v ssa.Value) (operand ssa.Value, ok bool) {
	length, ok := v.(gofunc.Len)
	return length.Of, ok
}
