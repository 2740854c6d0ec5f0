package gossa

import (
	"go/ast"
	"go/token"
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/internal/gofunc"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// Trips says how often l runs, and lists its induction variables. The number that a
// person expects is Iterations. sizes gives the width of int: pass the TypesSizes of
// an analysis.Pass or a packages.Package. The result must not be changed.
//
// A range over a function has no count, as the iterator decides; the loops in its
// body have theirs. Expressions use go/ssa's names, such as n or t7. An operand may
// be a length that no instruction computes: see [LenOf].
func (l *Loop) Trips(sizes types.Sizes) trips.Result[ssa.Value] {
	if l.over != nil {
		return trips.Result[ssa.Value]{Why: "the function that is called decides"}
	}
	f, word := l.f, sizes.Sizeof(types.Typ[types.Int])
	f.counts.Lock()
	defer f.counts.Unlock()
	if f.counts.word != word {
		f.counts.word = word
		f.counts.results = gofunc.NewIR(f.fn, f.Analysis, sizes, gofunc.Client{
			Invariant: func(load *ssa.UnOp, l loops.Loop) bool { return f.loopOf[l.Header()].Invariant(load) },
			Stmt:      func(l loops.Loop) ast.Stmt { return f.loopOf[l.Header()].stmt },
			Spell:     ssa.Value.String,
			Names:     names,
		}).Count()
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

// names calls a counter of l after its variable, as it does the load of a variable
// that l does not change, and anything else as go/ssa does.
func names(v ssa.Value, l loops.Loop) []trips.Name {
	own := trips.Name{Text: v.Name(), Unsigned: gofunc.IsUnsigned(v.Type())}
	operand, isLength := LenOf(v)
	if !isLength {
		operand = v
	}
	var variable string
	switch x := operand.(type) {
	case *ssa.Phi:
		if gofunc.BlockOf(x) == l.Header() && x.Comment != "rangeindex" {
			variable = x.Comment
		}
	case *ssa.UnOp:
		if x.Op == token.MUL && l.Contains(gofunc.BlockOf(x)) {
			variable = variableName(x.X)
		}
	}
	if !token.IsIdentifier(variable) {
		return []trips.Name{own}
	}
	if isLength {
		variable = "len(" + variable + ")"
	}
	return []trips.Name{{Text: variable, Unsigned: own.Unsigned}, own}
}

func variableName(address ssa.Value) string {
	switch x := address.(type) {
	case *ssa.Alloc:
		return x.Comment
	case *ssa.FreeVar:
		return x.Name()
	}
	return ""
}
