// Looplint reports a defer, or a regexp.MustCompile of a constant, that can run
// again and again in a loop. One on a path that leaves the loop is fine.
//
//	go install github.com/gyre/gyre/examples/looplint@latest
//	go vet -vettool="$(which looplint)" ./...
//
// It shows how to build an analyzer on package gossa.
package main

import (
	"fmt"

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
	for _, f := range pass.ResultOf[gossa.Analyzer].(*gossa.Result).Functions {
		for _, b := range f.SSA().Blocks {
			for _, instr := range b.Instrs {
				message := complaint(instr)
				if message == "" {
					continue
				}
				if l, ok := f.LoopOf(instr); ok {
					pass.Reportf(instr.Pos(), message, fmt.Sprintf("the loop at line %d", pass.Fset.Position(l.Pos()).Line))
				} else if _, ok := f.Cycles().CycleOf(f.Node(b)); ok { // with several entries it is not a loop
					pass.Reportf(instr.Pos(), message, "a cycle of gotos")
				}
			}
		}
	}
	return nil, nil
}

// complaint says what is wrong with running instr in the loop %s, if anything is.
func complaint(instr ssa.Instruction) string {
	switch instr := instr.(type) {
	case *ssa.Defer:
		return "defer in %s: the calls pile up until the function returns"
	case *ssa.Call:
		callee := instr.Call.StaticCallee()
		if callee == nil || callee.Name() != "MustCompile" || callee.String() != "regexp.MustCompile" {
			break
		}
		if _, ok := instr.Call.Args[0].(*ssa.Const); ok {
			return "regexp.MustCompile of a constant in %s: compile it once, outside"
		}
	}
	return ""
}
