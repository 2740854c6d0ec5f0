package gossa_test

import (
	"fmt"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/gossa"
)

func ExampleAnalyze() {
	// build parses the file and calls ssautil.BuildPackage.
	pkg := build(`package p

func find(rows func(yield func([]int) bool)) {
	for row := range rows {
		for _, x := range row {
			if x < 0 {
				println("leaves both loops")
				return
			}
			println("runs again")
		}
	}
}`, 0)

	f := gossa.Analyze(pkg.Func("find"))
	for outer := range f.AllLoops() {
		body, isCall := outer.Body()
		fmt.Println(pkg.Prog.Fset.Position(outer.Pos()), "ranges over a function:", isCall)

		for _, b := range body.SSA().Blocks {
			for _, instr := range b.Instrs {
				if call, ok := instr.(*ssa.Call); ok && call.Call.Value.Name() == "println" {
					fmt.Println("depth", f.Depth(call), call)
				}
			}
		}
	}
	// Output:
	// p.go:4:2 ranges over a function: true
	// depth 0 println("leaves both loops":string)
	// depth 2 println("runs again":string)
}

// This linter reports loops that are nested too deep.
func Example_analyzer() {
	singlechecker.Main(&analysis.Analyzer{
		Name:     "deep",
		Doc:      "report loops nested more than three deep",
		Requires: []*analysis.Analyzer{gossa.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			for _, f := range pass.ResultOf[gossa.Analyzer].(*gossa.Result).Functions {
				for l := range f.AllLoops() {
					if l.Depth() > 3 {
						pass.Reportf(l.Pos(), "this loop is %d deep", l.Depth())
					}
				}
			}
			return nil, nil
		},
	})
}
