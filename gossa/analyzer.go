package gossa

import (
	"cmp"
	"go/token"
	"reflect"
	"slices"
	"sort"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/buildssa"
	"golang.org/x/tools/go/ssa"
)

// Analyzer finds the loops of every function in a package, for other analyzers
// to require. It reports nothing itself, and its result is a [*Result].
//
// It is built on buildssa, and so knows that calls such as log.Fatal do not return.
var Analyzer = &analysis.Analyzer{
	Name:       "gossa",
	Doc:        "find the loops, dominators and cycles of functions in SSA form, for later passes",
	URL:        "https://pkg.go.dev/github.com/gyre/gyre/gossa",
	Requires:   []*analysis.Analyzer{buildssa.Analyzer},
	ResultType: reflect.TypeFor[*Result](),
	Run:        run,
}

// A Result holds the analyses of one package. Any number of analyzers may read
// it at once.
type Result struct {
	// Functions has those of buildssa's SrcFuncs, and the function literals in
	// the initialisers of package-level variables. Each comes before those inside it.
	Functions []*Function

	of        map[*ssa.Function]*Function
	outermost []*Function                                    // by position
	loopCalls func() map[*ssa.Function][]ssa.CallInstruction // by callee
}

func run(pass *analysis.Pass) (any, error) {
	built := pass.ResultOf[buildssa.Analyzer].(*buildssa.SSA)
	r := &Result{of: make(map[*ssa.Function]*Function)}
	for _, fn := range slices.Concat(built.SrcFuncs, built.Pkg.Func("init").AnonFuncs) {
		if r.of[fn] != nil {
			continue
		}
		outer := Analyze(fn)
		r.outermost = append(r.outermost, outer)
		for fn := range withNested(fn) {
			r.of[fn] = outer.family[fn]
			r.Functions = append(r.Functions, r.of[fn])
		}
	}
	slices.SortFunc(r.outermost, func(a, b *Function) int { return cmp.Compare(a.fn.Pos(), b.fn.Pos()) })
	r.loopCalls = sync.OnceValue(r.findLoopCalls)
	return r, nil
}

// Of returns the analysis of fn, if it is among Functions.
func (r *Result) Of(fn *ssa.Function) (f *Function, ok bool) {
	f, ok = r.of[fn]
	return f, ok
}

// LoopOf returns the innermost loop that can run instr again. There is none if
// its function is not among Functions.
func (r *Result) LoopOf(instr ssa.Instruction) (l *Loop, ok bool) {
	if f, ok := r.of[instr.Parent()]; ok {
		return f.LoopOf(instr)
	}
	return nil, false
}

// InstrAt is [Function.InstrAt] for any position in the package, for analyzers
// that work on syntax.
func (r *Result) InstrAt(pos token.Pos) (instr ssa.Instruction, ok bool) {
	i := sort.Search(len(r.outermost), func(i int) bool { return r.outermost[i].fn.Syntax().End() > pos })
	if i == len(r.outermost) {
		return nil, false
	}
	return r.outermost[i].InstrAt(pos)
}

// LoopCalls returns the calls of fn that a loop of this package can run again, so
// that a linter can look one call deep: whatever fn does, those loops repeat.
// [Result.LoopOf] gives the loop of each. The slice must not be changed.
//
// They are the static calls, go and defer statements too, and not those through an
// interface or a variable. fn may belong to another package. A generic function
// stands for its instances, and the body of a range for the function around it.
func (r *Result) LoopCalls(fn *ssa.Function) []ssa.CallInstruction {
	for isRangeBody(fn) {
		fn = fn.Parent()
	}
	if r.loopCalls == nil { // the zero Result
		return nil
	}
	return r.loopCalls()[cmp.Or(fn.Origin(), fn)]
}

func (r *Result) findLoopCalls() map[*ssa.Function][]ssa.CallInstruction {
	calls := make(map[*ssa.Function][]ssa.CallInstruction)
	for _, f := range r.Functions {
		for n, l := range f.loopOf {
			if l == nil {
				continue
			}
			for _, instr := range f.fn.Blocks[n].Instrs {
				if call, ok := instr.(ssa.CallInstruction); ok && call.Common().StaticCallee() != nil {
					callee := call.Common().StaticCallee()
					callee = cmp.Or(callee.Origin(), callee)
					calls[callee] = append(calls[callee], call)
				}
			}
		}
	}
	return calls
}
