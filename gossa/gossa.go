// Package gossa finds the loops, dominators and cycles of Go functions in
// [golang.org/x/tools/go/ssa] form, and links them to the source.
//
// Call [Analyze] on a function, or require [Analyzer] in an analysis of your own:
//
//	f := gossa.Analyze(fn)
//	if l, ok := f.LoopOf(instr); ok {
//		fmt.Println(fset.Position(l.Pos()), l.Depth())
//	}
//
// Code is in a loop if the loop can go round again after it. So what leads only
// to a return, a break or a panic is outside the loop, wherever it is written.
//
// go/ssa turns the body of a range over a function into a closure, so that loop
// has no back edge. It is a [Loop] all the same, and holds the code of its body
// by the same rule: one whose body always returns or breaks is no loop. An ordinary
// function literal starts outside all loops.
//
// A Loop also knows its instructions, which values are invariant in it, and how
// often it runs. [Result.LoopCalls] tells whether a function is called from a loop.
//
// A cycle that goto enters in several places is not a loop; Function.Cycles
// finds those. No edge leads to a function's Recover block, so it is in no loop
// and has no dominator.
package gossa

import (
	"go/ast"
	"iter"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/gofunc"
)

// A Function is the analysis of one ssa.Function. Its graph has a node for each
// block, numbered as the blocks are, and must not be edited. Any number of
// goroutines may use a Function at once.
type Function struct {
	*gyre.Analysis

	fn     *ssa.Function
	family map[*ssa.Function]*Function // all that one call of Analyze has analysed
	loops  []*Loop                     // outer loops first
	loopOf []*Loop                     // by block: the innermost loop, maybe of an enclosing function
	placed func() []ssa.Instruction    // by position, those of nested functions too

	bodyOf    *funcRange // the range over a function that fn is the body of, if any
	variables *variables // shared by the family
	// syntax has the loops as they are written. It is nil if each Loop has one statement.
	syntax *syntaxLoops
	counts counts
}

// Analyze returns the analysis of fn, which must have been built. A function
// without a body gets an empty graph.
//
// The functions nested in fn are analysed with it; see [Function.Nested]. If fn
// is the body of a range over a function, so is the function around it.
func Analyze(fn *ssa.Function) *Function {
	root := fn
	for isRangeBody(root) {
		root = root.Parent()
	}
	family := make(map[*ssa.Function]*Function)
	ranges := make(map[*ssa.Function]*funcRange) // by body
	variables := new(variables)
	for member := range withNested(root) {
		f := newFunction(member, family)
		f.variables, f.bodyOf = variables, ranges[member]
		for _, r := range f.findLoops() {
			ranges[r.body] = r
		}
	}
	return family[fn]
}

func newFunction(fn *ssa.Function, family map[*ssa.Function]*Function) *Function {
	g, err := graph.FromSuccs(gofunc.Succs(fn))
	if err != nil {
		panic("gossa: the blocks of " + fn.String() + " are misnumbered: " + err.Error())
	}
	f := &Function{Analysis: gyre.New(g), fn: fn, family: family}
	f.placed = sync.OnceValue(f.sortInstructions)
	family[fn] = f
	return f
}

func isRangeBody(fn *ssa.Function) bool {
	_, ok := fn.Syntax().(*ast.RangeStmt)
	return ok
}

// withNested yields fn and the functions inside it, each before its own.
func withNested(fn *ssa.Function) iter.Seq[*ssa.Function] {
	return func(yield func(*ssa.Function) bool) {
		for stack := []*ssa.Function{fn}; len(stack) > 0; {
			top := stack[len(stack)-1]
			if !yield(top) {
				return
			}
			stack = stack[:len(stack)-1]
			for _, inner := range slices.Backward(top.AnonFuncs) {
				stack = append(stack, inner)
			}
		}
	}
}

// SSA returns the function that f describes.
func (f *Function) SSA() *ssa.Function { return f.fn }

// Block returns the block of node n.
func (f *Function) Block(n graph.Node) *ssa.BasicBlock { return f.fn.Blocks[n] }

// Node returns the node of b. It panics if b belongs to another function.
func (f *Function) Node(b *ssa.BasicBlock) graph.Node {
	if b.Parent() != f.fn {
		panic("gossa: a block of " + b.Parent().String() + " is not in " + f.fn.String())
	}
	return graph.Node(b.Index)
}

// Nested yields the analyses of the function literals and range-over-func
// bodies inside f, at any depth, each before those inside it.
func (f *Function) Nested() iter.Seq[*Function] {
	return func(yield func(*Function) bool) {
		for fn := range withNested(f.fn) {
			if fn != f.fn && !yield(f.family[fn]) {
				return
			}
		}
	}
}

// AllLoops yields the natural loops of f and its ranges over functions, each
// before the loops inside it. The loops within such a range belong to its Body.
func (f *Function) AllLoops() iter.Seq[*Loop] { return slices.Values(f.loops) }

// LoopOf returns the innermost loop that can run instr again. It panics unless
// instr belongs to f or to a function nested in it.
func (f *Function) LoopOf(instr ssa.Instruction) (l *Loop, ok bool) {
	owner := f.family[instr.Parent()]
	if owner == nil {
		panic("gossa: an instruction of " + instr.Parent().String() + " is not in " + f.fn.String())
	}
	l = owner.loopOf[instr.Block().Index]
	return l, l != nil
}

// Depth returns the number of loops that can run instr again: the depth of
// LoopOf, or 0.
func (f *Function) Depth(instr ssa.Instruction) int {
	l, _ := f.LoopOf(instr)
	return depth(l)
}
