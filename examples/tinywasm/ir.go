package main

import (
	"fmt"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
)

// A Func is in SSA form, with block parameters. Block 0 is the entry.
type Func struct {
	Blocks    []*Block // by node
	NumValues int
}

// A Block runs its instructions and takes one of its edges. Without any, it returns.
type Block struct {
	Params []*Value
	Instrs []*Value
	Test   *Value // picks one of several edges: the first of two unless it is 0
	Table  bool   // Test is an index instead, and the edges have no arguments
	Edges  []Edge
}

// An Edge passes Args to the Params of its target.
type Edge struct {
	To   graph.Node
	Args []*Value
}

// A Value is a parameter or an instruction. "print" is an instruction without a result.
type Value struct {
	ID     int
	Op     string // "param", "const", "read", "print", "+", "-", "*" or "<"
	Args   []*Value
	Number int32 // of a "const"
	Block  graph.Node
}

// newValue returns a value of block n that is in none of its lists yet.
func (f *Func) newValue(n graph.Node, op string, args ...*Value) *Value {
	f.NumValues++
	return &Value{ID: f.NumValues - 1, Op: op, Args: args, Block: n}
}

// emit appends an instruction to block n.
func (f *Func) emit(n graph.Node, op string, args ...*Value) *Value {
	v := f.newValue(n, op, args...)
	f.Blocks[n].Instrs = append(f.Blocks[n].Instrs, v)
	return v
}

func (f *Func) constant(n graph.Node, number int32) *Value {
	v := f.emit(n, "const")
	v.Number = number
	return v
}

// operands yields the place of each operand in b: of its instructions, its test and its edges.
func (b *Block) operands(yield func(**Value) bool) {
	each := func(list []*Value) bool {
		for i := range list {
			if !yield(&list[i]) {
				return false
			}
		}
		return true
	}
	for _, v := range b.Instrs {
		if !each(v.Args) {
			return
		}
	}
	for _, e := range b.Edges {
		if !each(e.Args) {
			return
		}
	}
	if b.Test != nil {
		yield(&b.Test)
	}
}

// analyze returns the analysis of the graph in which block n is node n.
func (f *Func) analyze() (*gyre.Analysis, error) {
	succs := make([][]graph.Node, len(f.Blocks))
	for n, b := range f.Blocks {
		for _, e := range b.Edges {
			succs[n] = append(succs[n], e.To)
		}
	}
	g, err := graph.FromSuccs(succs)
	if err != nil {
		return nil, err
	}
	return gyre.New(g), nil
}

func (v *Value) String() string { return fmt.Sprint("v", v.ID) }

// listing prints the given blocks.
func (f *Func) listing(order []graph.Node) string {
	var text strings.Builder
	for _, n := range order {
		b := f.Blocks[n]
		fmt.Fprintf(&text, "b%d%v:\n", n, b.Params)
		for _, v := range b.Instrs {
			switch v.Op {
			case "const":
				fmt.Fprintf(&text, "  %v = %d\n", v, v.Number)
			case "print":
				fmt.Fprintf(&text, "  print %v\n", v.Args)
			default:
				fmt.Fprintf(&text, "  %v = %s %v\n", v, v.Op, v.Args)
			}
		}
		switch {
		case b.Table:
			fmt.Fprintf(&text, "  switch %v\n", b.Test)
		case b.Test != nil:
			fmt.Fprintf(&text, "  if %v\n", b.Test)
		}
		for _, e := range b.Edges {
			fmt.Fprintf(&text, "  -> b%d%v\n", e.To, e.Args)
		}
	}
	return text.String()
}
