package gossa_test

import (
	"fmt"
	"go/ast"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/gossa"
	"github.com/gyre/gyre/graph"
)

func newAnalyzer(name string, run func(*analysis.Pass, *gossa.Result), requires ...*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: name, Doc: name, Requires: append(requires, gossa.Analyzer),
		Run: func(pass *analysis.Pass) (any, error) {
			run(pass, pass.ResultOf[gossa.Analyzer].(*gossa.Result))
			return nil, nil
		},
	}
}

// TestAnalyzer has several analyzers read one result at once, each asking for
// what is computed lazily, and one more report the loops.
func TestAnalyzer(t *testing.T) {
	var readers []*analysis.Analyzer
	for i := range 8 {
		readers = append(readers, newAnalyzer(fmt.Sprint("reader", i), func(pass *analysis.Pass, r *gossa.Result) {
			checkDepths(t, pass, r)
			for _, f := range r.Functions {
				if same, _ := r.Of(f.SSA()); same != f {
					t.Errorf("Of(%s) is another analysis", f.SSA())
				}
				if got, want := f.Cycles().IsReducible(), f.SSA().Name() != "irreducible"; got != want {
					t.Errorf("%s: reducible is %v", f.SSA(), got)
				}
				if !f.PostDom().Has(graph.Node(0)) {
					t.Errorf("%s: the entry has no place among post-dominators", f.SSA())
				}
				checkFunction(t, f)
			}
		}))
	}
	analysistest.Run(t, analysistest.TestData(), newAnalyzer("loops", reportLoops, readers...), "shapes")
}

func reportLoops(pass *analysis.Pass, r *gossa.Result) {
	for _, f := range r.Functions {
		for l := range f.AllLoops() {
			kind := strings.TrimPrefix(fmt.Sprintf("%T", l.Stmt()), "*ast.")
			if _, ok := l.Body(); ok {
				kind = "over a function"
			}
			pass.Reportf(l.Pos(), "%s %d", kind, l.Depth())
		}
	}
}

// checkDepths goes from each call of in, by position, to its instruction and its loop.
func checkDepths(t *testing.T, pass *analysis.Pass, r *gossa.Result) {
	calls := 0
	for n := range ast.Preorder(pass.Files[0]) {
		call, ok := n.(*ast.CallExpr)
		if !ok || fmt.Sprint(call.Fun) != "in" {
			continue
		}
		calls++
		instr, _ := r.InstrAt(call.Pos())
		found, ok := instr.(*ssa.Call)
		if !ok || found.Pos() != call.Lparen {
			t.Errorf("%v: InstrAt gives %v", pass.Fset.Position(call.Pos()), instr)
			continue
		}
		var got int64
		for l, ok := r.LoopOf(instr); ok; l, ok = l.Parent() {
			got++
		}
		if want := found.Call.Args[0].(*ssa.Const).Int64(); got != want {
			t.Errorf("%v: in %d loops, want %d", pass.Fset.Position(call.Pos()), got, want)
		}
	}
	if calls == 0 {
		t.Error("no call of in was found")
	}
	if instr, ok := r.InstrAt(pass.Files[0].Package); ok {
		t.Errorf("the package clause has the instruction %v", instr)
	}
}
