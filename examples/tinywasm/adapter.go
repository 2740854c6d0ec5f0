package main

import (
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// These three methods make a Func a canon.IR. Blocks are made in the order of their
// nodes, so a new one is always the last.

func (f *Func) AddBlock(b canon.Block) {
	f.Blocks = append(f.Blocks, &Block{Edges: []Edge{{To: b.Target}}})
}

func (f *Func) Redirect(e graph.Edge, to graph.Node) { f.Blocks[e.From].Edges[e.Index].To = to }

func (f *Func) CutOff(n graph.Node) {
	b := f.Blocks[n]
	b.Test, b.Table, b.Edges = nil, false, nil
}

// These make it a canon.ParamSSA[*Value].

func (f *Func) Params(n graph.Node) []*Value        { return f.Blocks[n].Params }
func (f *Func) Args(e graph.Edge) []*Value          { return f.Blocks[e.From].Edges[e.Index].Args }
func (f *Func) SetArgs(e graph.Edge, args []*Value) { f.Blocks[e.From].Edges[e.Index].Args = args }
func (f *Func) CanPass(e graph.Edge) bool           { return !f.Blocks[e.From].Table }
func (f *Func) BlockOf(v *Value) (graph.Node, bool) { return v.Block, true }
func (f *Func) SameType(_, _ *Value) bool           { return true }

func (f *Func) Values(n graph.Node) []*Value {
	return slices.Concat(f.Blocks[n].Params, f.Blocks[n].Instrs)
}

func (f *Func) AddParam(n graph.Node, _ *Value, _ canon.Role) *Value {
	v := f.newValue(n, "param")
	f.Blocks[n].Params = append(f.Blocks[n].Params, v)
	return v
}

func (f *Func) RemoveParam(n graph.Node, i int) {
	f.Blocks[n].Params = slices.Delete(f.Blocks[n].Params, i, i+1)
}

// Placeholder gives the zero that starts the entry, as this IR has no undef.
func (f *Func) Placeholder(*Value) *Value { return f.Blocks[0].Instrs[0] }

// Users searches the whole function. A real IR would keep lists of uses.
func (f *Func) Users(v *Value) (blocks []graph.Node) {
	for n, b := range f.Blocks {
		for operand := range b.operands {
			if *operand == v {
				blocks = append(blocks, graph.Node(n))
			}
		}
	}
	return blocks
}

func (f *Func) Replace(n graph.Node, old, with *Value) {
	for operand := range f.Blocks[n].operands {
		if *operand == old {
			*operand = with
		}
	}
}

// AddDispatch makes it a canon.Dispatcher.
func (f *Func) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	b := &Block{Table: true}
	f.Blocks = append(f.Blocks, b)
	b.Test = f.AddParam(n, nil, canon.Dispatch)
	for _, target := range targets {
		b.Edges = append(b.Edges, Edge{To: target})
	}
	for i, route := range routes {
		for j, e := range f.Blocks[route].Edges {
			if e.To == targets[choice[i]] {
				f.Blocks[route].Edges[j].Args = []*Value{f.constant(route, int32(choice[i]))}
			}
		}
	}
}

// CloneBlock makes it a canon.Cloner.
func (f *Func) CloneBlock(n, clone graph.Node) {
	old := f.Blocks[n]
	b := &Block{Test: old.Test, Table: old.Table}
	f.Blocks = append(f.Blocks, b)
	for _, param := range old.Params {
		f.AddParam(clone, param, canon.Join)
	}
	for _, v := range old.Instrs {
		f.emit(clone, v.Op, slices.Clone(v.Args)...).Number = v.Number
	}
	for _, e := range old.Edges {
		b.Edges = append(b.Edges, Edge{e.To, slices.Clone(e.Args)})
	}
}

// The last two make it a canon.Hoister[*Value].

func (f *Func) Speculatable(v *Value) (operands []*Value, ok bool) {
	return v.Args, v.Op != "param" && v.Op != "read" && v.Op != "print"
}

func (f *Func) Hoist(v *Value, n graph.Node) {
	from, to := f.Blocks[v.Block], f.Blocks[n]
	from.Instrs = slices.DeleteFunc(from.Instrs, func(w *Value) bool { return w == v })
	to.Instrs, v.Block = append(to.Instrs, v), n
}
