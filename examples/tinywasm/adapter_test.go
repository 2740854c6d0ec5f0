package main

import (
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
)

func TestAdapter(t *testing.T) {
	err := canontest.CheckParamSSA(func(p canontest.Program) (canon.ParamSSA[*Value], canontest.Run) {
		f := translate(p)
		return f, f.run
	})
	if err != nil {
		t.Fatal(err)
	}
}

var opNames = map[canontest.Op]string{canontest.Const: "const", canontest.Add: "+", canontest.Read: "read", canontest.Write: "print"}

func translate(p canontest.Program) *Func {
	f := &Func{}
	for range p.Blocks {
		f.Blocks = append(f.Blocks, new(Block))
	}
	zero := f.constant(0, 0)
	values := make(map[canontest.Value]*Value)
	operands := make(map[*Value][]canontest.Value)
	for n := range p.Graph.Nodes() {
		for _, param := range p.Blocks[n].Params {
			values[param] = f.AddParam(n, zero, canon.Join)
		}
		for _, in := range p.Blocks[n].Instrs {
			v := f.emit(n, opNames[in.Op])
			v.Number, operands[v] = in.Const, in.Operands
			if in.Op != canontest.Write {
				values[in.Result] = v
			}
		}
	}
	lookUp := func(names []canontest.Value) (found []*Value) {
		for _, name := range names {
			found = append(found, values[name])
		}
		return found
	}
	for v, names := range operands {
		v.Args = lookUp(names)
	}
	for n := range p.Graph.Nodes() {
		b := f.Blocks[n]
		for e := range p.Graph.OutEdges(n) {
			b.Edges = append(b.Edges, Edge{e.To, lookUp(p.Blocks[n].Args[e.Index])})
		}
		switch index := values[p.Blocks[n].Index]; {
		case len(b.Edges) == 2:
			b.Test = f.emit(n, "<", index, f.constant(n, 1))
		case len(b.Edges) > 2:
			b.Test, b.Table = index, true
		}
	}
	return f
}

// run interprets f.
func (f *Func) run(input []int32) (output []int32) {
	state := make([]int32, f.NumValues)
	for n := graph.Node(0); ; {
		b := f.Blocks[n]
		for _, v := range b.Instrs {
			switch v.Op {
			case "const":
				state[v.ID] = v.Number
			case "print":
				output = append(output, state[v.Args[0].ID])
			case "read":
				if len(input) == 0 {
					return output
				}
				state[v.ID], input = input[0], input[1:]
			default:
				state[v.ID] = calculate(v.Op, state[v.Args[0].ID], state[v.Args[1].ID])
			}
		}
		if len(b.Edges) == 0 {
			return output
		}
		e := b.Edges[0]
		if b.Test != nil {
			e = b.Edges[way(b.Table, state[b.Test.ID], len(b.Edges))]
		}
		var passed []int32
		for _, arg := range e.Args {
			passed = append(passed, state[arg.ID])
		}
		n = e.To
		for i, param := range f.Params(n) {
			state[param.ID] = passed[i]
		}
	}
}
