// Package gofunc shows a function in go/ssa form to gyre's analyses: its blocks as
// a graph, and its values to package trips, under the names that the source gives
// them. Package gossa and the Go reader share it.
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
			targets = append(targets, node(succ))
		}
		succs[n] = targets[first:]
	}
	return succs
}

// NearestPos returns the position that posOf gives block n or, if that will not do,
// one of its first few dominators. The last resort is that of fn.
func NearestPos(fn *ssa.Function, n graph.Node, posOf func(graph.Node) token.Pos, willDo func(token.Pos) bool) token.Pos {
	const tries = 16
	for b, i := fn.Blocks[n], 0; b != nil && b.Index != 0 && i < tries; b, i = b.Idom(), i+1 {
		if pos := posOf(node(b)); pos.IsValid() && willDo(pos) {
			return pos
		}
	}
	return fn.Pos()
}

// blockOf returns the node that defines v, or graph.None if no instruction does.
func blockOf(v ssa.Value) graph.Node {
	if length, ok := v.(Len); ok {
		v = length.Of
	}
	if instr, ok := v.(ssa.Instruction); ok {
		return node(instr.Block())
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

// canonical returns the value that stands for v in a trip count.
func canonical(v ssa.Value) ssa.Value {
	if call, ok := v.(*ssa.Call); ok && Builtin(call) == "len" && IsSequence(call.Call.Args[0].Type()) {
		return Len{call.Call.Args[0]}
	}
	return v
}

// counted returns what a loop can count of v: its length if it has one, else v.
func counted(v ssa.Value) ssa.Value {
	if IsSequence(v.Type()) {
		return Len{v}
	}
	return canonical(v)
}

// Builtin returns the name of the built-in function that is called, or "".
func Builtin(call *ssa.Call) string {
	if b, ok := call.Call.Value.(*ssa.Builtin); ok {
		return b.Name()
	}
	return ""
}

// rangeIndex returns the value that the program sees for phi. A range over a
// slice counts from -1, and adds 1 before the index is used.
func rangeIndex(phi *ssa.Phi) ssa.Value {
	for _, next := range phi.Edges {
		if sum, ok := next.(*ssa.BinOp); ok && phi.Comment == "rangeindex" && sum.X == phi {
			return sum
		}
	}
	return phi
}
