// Package gofunc shows a function in go/ssa form to gyre's analyses: its blocks as
// a graph, and its values to package trips. Package gossa and the Go reader share it.
package gofunc

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
)

// Succs returns the graph of fn, in which node n is block n.
func Succs(fn *ssa.Function) [][]graph.Node {
	succs := make([][]graph.Node, len(fn.Blocks))
	targets := make([]graph.Node, 0, 2*len(succs))
	for n, b := range fn.Blocks {
		first := len(targets)
		for _, succ := range b.Succs {
			targets = append(targets, graph.Node(succ.Index))
		}
		succs[n] = targets[first:]
	}
	return succs
}

// BlockOf returns the node that defines v, or graph.None if no instruction does.
func BlockOf(v ssa.Value) graph.Node {
	if length, ok := v.(Len); ok {
		v = length.Of
	}
	if instr, ok := v.(ssa.Instruction); ok {
		return graph.Node(instr.Block().Index)
	}
	return graph.None
}

// A Len is the length of a slice or a string, which no instruction need have
// computed. It stands for every call of len on that value, so that all are one.
type Len struct{ Of ssa.Value }

func (l Len) Name() string                  { return "len(" + l.Of.Name() + ")" }
func (l Len) String() string                { return l.Name() }
func (l Len) Type() types.Type              { return types.Typ[types.Int] }
func (l Len) Parent() *ssa.Function         { return l.Of.Parent() }
func (l Len) Referrers() *[]ssa.Instruction { return nil }
func (l Len) Pos() token.Pos                { return l.Of.Pos() }

// Canonical returns the value that stands for v in an IR.
func Canonical(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok && Builtin(call) == "len" && IsSequence(call.Call.Args[0].Type()) {
		return Len{call.Call.Args[0]}
	}
	return v
}

// Counted returns what a loop can count of v: its length if it has one, else v.
func Counted(v ssa.Value) ssa.Value {
	if IsSequence(v.Type()) {
		return Len{v}
	}
	return Canonical(v)
}

// Builtin returns the name of the built-in function that is called, or "".
func Builtin(call *ssa.Call) string {
	if b, ok := call.Call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// RangeIndex returns the value that the program sees for phi. A range over a
// slice counts from -1, and adds 1 before the index is used.
func RangeIndex(phi *ssa.Phi) ssa.Value {
	for _, next := range phi.Edges {
		if sum, ok := next.(*ssa.BinOp); ok && phi.Comment == "rangeindex" && sum.X == phi {
			return sum
		}
	}
	return phi
}
