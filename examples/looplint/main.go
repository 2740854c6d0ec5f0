// Looplint reports a defer, or a regexp.MustCompile of a constant, that can run
// again and again in a loop. One on a path that leaves the loop is fine. It finds
// a MustCompile one call deep too, within a package.
//
//	go install github.com/gyre/gyre/examples/looplint@latest
//	go vet -vettool="$(which looplint)" ./...
//
// It shows how to build an analyzer on package gossa.
package main

import (
	"fmt"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/singlechecker"
	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/gossa"
)

func main() { singlechecker.Main(analyzer) }

var analyzer = &analysis.Analyzer{
	Name:     "looplint",
	Doc:      "report a defer, or a regexp.MustCompile of a constant, that runs in a loop",
	Requires: []*analysis.Analyzer{gossa.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	result := pass.ResultOf[gossa.Analyzer].(*gossa.Result)
	for _, f := range result.Functions {
		for _, b := range f.SSA().Blocks {
			for _, instr := range b.Instrs {
				check(pass, result, f, instr)
			}
		}
	}
	return nil, nil
}

func check(pass *analysis.Pass, result *gossa.Result, f *gossa.Function, instr ssa.Instruction) {
	if _, ok := instr.(*ssa.Defer); ok {
		if loop := repeater(pass, f, instr); loop != "" {
			pass.Reportf(instr.Pos(), "defer in %s: the calls pile up until the function returns", loop)
		}
	}
	if !compilesConstant(instr) {
		return
	}
	if loop := repeater(pass, f, instr); loop != "" {
		pass.Reportf(instr.Pos(), "regexp.MustCompile of a constant in %s: compile it once, outside", loop)
	} else if calls := result.LoopCalls(f.SSA()); len(calls) > 0 {
		caller, _ := result.Of(calls[0].Parent())
		at := pass.Fset.Position(caller.StmtOf(calls[0]).Pos())
		pass.Reportf(instr.Pos(), "regexp.MustCompile of a constant in a function that the loop at %s:%d calls: compile it once, outside",
			filepath.Base(at.Filename), at.Line)
	}
}

// repeater says what can run instr again, or returns "".
func repeater(pass *analysis.Pass, f *gossa.Function, instr ssa.Instruction) string {
	if stmt := f.StmtOf(instr); stmt != nil {
		return fmt.Sprintf("the loop at line %d", pass.Fset.Position(stmt.Pos()).Line)
	}
	if _, ok := f.Cycles().CycleOf(f.Node(instr.Block())); ok { // with several entries it is not a loop
		return "a cycle of gotos"
	}
	return ""
}

func compilesConstant(instr ssa.Instruction) bool {
	call, ok := instr.(*ssa.Call)
	if !ok {
		return false
	}
	callee := call.Call.StaticCallee()
	if callee == nil || callee.Name() != "MustCompile" || callee.String() != "regexp.MustCompile" {
		return false
	}
	_, ok = call.Call.Args[0].(*ssa.Const)
	return ok
}
