package canontest_test

import (
	"fmt"
	"slices"

	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
)

// This file is an IR that has either phis or block parameters. It keeps lists of
// uses, so that a benchmark of the transforms does not measure searches of its own.

type function struct {
	blocks []*block // by node
	entry  graph.Node
}

type block struct {
	phis, instrs []*value
	branch       *value // its operand, if any, picks a successor
	isTable      bool   // even if it has fewer than three successors
	succs        []graph.Node
	passes       []*value // beside succs: its operands are the arguments
}

// The operations beyond those of a Program.
const (
	opPhi canontest.Op = iota + 100
	opUse              // a branch or a list of arguments
	opUndefined
)

type value struct {
	op       canontest.Op
	number   int32
	block    graph.Node
	operands []*value
	from     []graph.Node // of a phi: the predecessor beside each operand
	users    []*value     // one for each use
}

// canPass reports whether the edges out of b can have arguments.
func (b *block) canPass() bool { return len(b.succs) <= 2 && !b.isTable }

func (v *value) String() string { return fmt.Sprintf("op%d@%d", v.op, v.block) }

func (v *value) setOperands(operands ...*value) *value {
	for _, old := range v.operands {
		i := slices.Index(old.users, v)
		old.users = slices.Delete(old.users, i, i+1)
	}
	v.operands = slices.Clone(operands)
	for _, operand := range operands {
		operand.users = append(operand.users, v)
	}
	return v
}

func (v *value) setOperand(i int, operand *value) {
	operands := slices.Clone(v.operands)
	operands[i] = operand
	v.setOperands(operands...)
}

func (f *function) newBlock(n graph.Node, succs ...graph.Node) *block {
	for len(f.blocks) <= int(n) {
		f.blocks = append(f.blocks, nil)
	}
	f.blocks[n] = &block{branch: &value{op: opUse, block: n}}
	for _, to := range succs {
		f.addEdge(n, to)
	}
	return f.blocks[n]
}

func (f *function) addEdge(from, to graph.Node) {
	b := f.blocks[from]
	b.succs, b.passes = append(b.succs, to), append(b.passes, &value{op: opUse, block: from})
}

func (f *function) add(n graph.Node, op canontest.Op, number int32) *value {
	b, v := f.blocks[n], &value{op: op, number: number, block: n}
	if op == opPhi {
		b.phis = append(b.phis, v)
	} else {
		b.instrs = append(b.instrs, v)
	}
	return v
}

// translate builds p, with phis or else with parameters.
func translate(p canontest.Program, withPhis bool) *function {
	f := new(function)
	values := make(map[canontest.Value]*value)
	var instrs []*value
	for n := range p.Graph.Nodes() {
		f.newBlock(n, p.Graph.Succs(n)...)
		for _, param := range p.Blocks[n].Params {
			values[param] = f.add(n, opPhi, 0)
		}
		for _, in := range p.Blocks[n].Instrs {
			instrs = append(instrs, f.add(n, in.Op, in.Const))
			if in.Op != canontest.Write {
				values[in.Result] = instrs[len(instrs)-1]
			}
		}
	}
	lookUp := func(names ...canontest.Value) (found []*value) {
		for _, name := range names {
			found = append(found, values[name])
		}
		return found
	}
	for n := range p.Graph.Nodes() {
		source, b := p.Blocks[n], f.blocks[n]
		for i, in := range source.Instrs {
			b.instrs[i].setOperands(lookUp(in.Operands...)...)
		}
		if len(b.succs) > 1 {
			b.branch.setOperands(lookUp(source.Index)...)
		}
		for i, args := range source.Args {
			if !withPhis {
				b.passes[i].setOperands(lookUp(args...)...)
				continue
			}
			for j, arg := range lookUp(args...) {
				phiAdapter{}.SetIncoming(f.blocks[b.succs[i]].phis[j], n, arg)
			}
		}
	}
	return f
}

// run interprets f. It panics on a use that comes before its definition.
func (f *function) run(input []int32) (output []int32) {
	state := make(map[*value]int32)
	get := func(v *value) int32 {
		number, ok := state[v]
		if !ok && v.block != graph.None {
			panic(fmt.Sprint(v, " is used before it is defined"))
		}
		if !ok {
			return v.number
		}
		return number
	}
	for n, jumps := f.entry, 0; jumps < 100_000; jumps++ {
		b := f.blocks[n]
		for _, v := range b.instrs {
			switch v.op {
			case canontest.Add:
				state[v] = get(v.operands[0]) + get(v.operands[1])
			case canontest.Read:
				if len(input) == 0 {
					return output
				}
				state[v], input = input[0], input[1:]
			case canontest.Write:
				output = append(output, get(v.operands[0]))
			default:
				state[v] = v.number
			}
		}
		if len(b.succs) == 0 {
			return output
		}
		way := 0
		if len(b.succs) > 1 {
			way = min(int(get(b.branch.operands[0])), len(b.succs)-1)
		}
		var passed []int32
		for i, phi := range f.blocks[b.succs[way]].phis {
			if phi.from != nil {
				passed = append(passed, get(phi.operands[slices.Index(phi.from, n)]))
			} else {
				passed = append(passed, get(b.passes[way].operands[i]))
			}
		}
		n = b.succs[way]
		for i, phi := range f.blocks[n].phis {
			state[phi] = passed[i]
		}
	}
	panic("the function does not end")
}

// cut moves the terminator of n, and its instructions from the given one on, to tail.
func (f *function) cut(n, tail graph.Node, at int) {
	old := f.blocks[n]
	f.newBlock(tail)
	head := f.newBlock(n, tail)
	head.phis, head.instrs = old.phis, slices.Clone(old.instrs[:at])
	old.phis, old.instrs = nil, old.instrs[at:]
	for _, v := range slices.Concat(old.instrs, old.passes, []*value{old.branch}) {
		v.block = tail
	}
	f.blocks[tail] = old
}
