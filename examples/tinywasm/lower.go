package main

import (
	"maps"
	"slices"
	"strconv"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// A variable is what lowering learns of a variable of the source.
type variable struct {
	assigned map[graph.Node]*Value // by block: its value at the end
	wanted   []*Value              // stand-ins for its value at the start of their blocks
}

// lower translates p block by block. Source block i becomes block i+1, after an
// entry that starts with a zero. The stand-ins of variables are yet to be replaced.
func lower(p Program) (*Func, map[string]*variable) {
	f := &Func{Blocks: []*Block{{Edges: []Edge{{To: 1}}}}}
	zero := f.constant(0, 0)
	variables := make(map[string]*variable)
	named := func(name string) *variable {
		if variables[name] == nil {
			variables[name] = &variable{assigned: map[graph.Node]*Value{0: zero}}
		}
		return variables[name]
	}
	for i, source := range p {
		n, b := graph.Node(i+1), new(Block)
		f.Blocks = append(f.Blocks, b)
		for _, s := range source.Statements {
			var args []*Value
			for _, operand := range s.Operands {
				if number, err := strconv.ParseInt(operand, 10, 32); err == nil {
					args = append(args, f.constant(n, int32(number)))
				} else {
					args = append(args, named(operand).valueIn(f, n))
				}
			}
			switch s.Op {
			case "goto", "return":
			case "if", "switch":
				b.Test, b.Table = args[0], s.Op == "switch"
			case "print":
				f.emit(n, s.Op, args...)
			case "=": // a copy would let a stand-in be taken for a definition
				named(s.Variable).assigned[n] = f.emit(n, "+", args[0], zero)
			default:
				named(s.Variable).assigned[n] = f.emit(n, s.Op, args...)
			}
			for _, label := range s.Labels {
				b.Edges = append(b.Edges, Edge{To: graph.Node(p.index(label) + 1)})
			}
		}
	}
	return f, variables
}

// valueIn returns the value that v has after the statements of n so far.
func (v *variable) valueIn(f *Func, n graph.Node) *Value {
	if value, ok := v.assigned[n]; ok {
		return value
	}
	standIn := f.newValue(n, "param")
	v.wanted = append(v.wanted, standIn)
	return standIn
}

// buildSSA replaces the stand-ins, and adds the parameters that this takes.
func buildSSA(f *Func, t *canon.Transformer, variables map[string]*variable) {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		v := variables[name]
		x := canon.NewVariable(t, v.assigned[0])
		for n, value := range v.assigned {
			x.Define(n, value)
		}
		for _, standIn := range v.wanted {
			f.Replace(standIn.Block, standIn, x.AtStart(standIn.Block))
		}
	}
}
