package canontest

import (
	"math/rand/v2"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
)

// randomGraph returns a line of blocks with jumps back, which make nested loops,
// and jumps ahead, which leave them or make them irreducible.
func randomGraph(r *rand.Rand, size int) *graph.Graph {
	g := new(graph.Graph)
	for range size {
		g.AddNode()
	}
	for n := range size - 1 {
		var succs []int
		if n == 0 || r.IntN(12) > 0 {
			succs = append(succs, n+1)
		}
		for len(succs) < 4 && r.IntN(5) < 3-len(succs)/2 {
			switch kind := r.IntN(8); {
			case kind == 0 && len(succs) > 0:
				succs = append(succs, succs[r.IntN(len(succs))])
			case kind < 5 && n > 0:
				succs = append(succs, n-r.IntN(min(n, 5)))
			default:
				succs = append(succs, n+1+r.IntN(size-n-1))
			}
		}
		for _, i := range r.Perm(len(succs)) {
			g.AddEdge(graph.Node(n), graph.Node(succs[i]))
		}
	}
	return g
}

// A generator fills a graph with valid SSA.
type generator struct {
	Program
	r      *rand.Rand
	doms   *dom.Tree
	values Value     // how many there are
	defs   [][]Value // by node
	reads  []Value   // by node
}

// random returns a program of size blocks. With byEdge, edges between the same two
// blocks may pass different arguments.
func random(r *rand.Rand, size int, byEdge bool) Program {
	g := randomGraph(r, size)
	gen := generator{Program: Program{g, make([]Block, size)}, r: r, doms: dom.New(g)}
	gen.defs, gen.reads = make([][]Value, size), make([]Value, size)
	for _, n := range g.Search().Preorder() {
		gen.fill(n)
	}
	for n := range g.Nodes() {
		if !gen.doms.Has(n) {
			gen.fill(n)
		}
	}
	for n := range g.Nodes() {
		b := &gen.Blocks[n]
		for e := range g.OutEdges(n) {
			if first := slices.Index(g.Succs(n), e.To); first < e.Index && !byEdge {
				b.Args = append(b.Args, slices.Clone(b.Args[first]))
			} else {
				b.Args = append(b.Args, gen.arguments(e))
			}
		}
	}
	return gen.Program
}

func (gen *generator) define(n graph.Node) Value {
	v := gen.values
	gen.values++
	gen.defs[n] = append(gen.defs[n], v)
	return v
}

// dominator picks n or a block that dominates it, a near one more often.
func (gen *generator) dominator(n graph.Node) graph.Node {
	for gen.r.IntN(3) > 0 {
		if idom, ok := gen.doms.Idom(n); ok {
			n = idom
		}
	}
	return n
}

// pick returns a value that is available after what n has so far.
func (gen *generator) pick(n graph.Node) Value {
	defs := gen.defs[gen.dominator(n)]
	return defs[gen.r.IntN(len(defs))]
}

// fill gives n all but its arguments. Its dominators have been filled.
func (gen *generator) fill(n graph.Node) {
	b, g := &gen.Blocks[n], gen.Graph
	isTable := func(pred graph.Node) bool { return len(g.Succs(pred)) > 2 }
	if len(g.Preds(n)) > 0 && !slices.ContainsFunc(g.Preds(n), isTable) {
		for range gen.r.IntN(5) { // the order of the rest shows only if one of three or more goes
			b.Params = append(b.Params, gen.define(n))
		}
	}
	gen.reads[n] = gen.define(n)
	b.Instrs = append(b.Instrs, Instr{Op: Read, Result: gen.reads[n]})
	b.Instrs = append(b.Instrs, Instr{Op: Const, Result: gen.define(n), Const: gen.r.Int32N(1000)})
	operands := []Value{gen.pick(n), gen.pick(n)}
	b.Instrs = append(b.Instrs, Instr{Op: Add, Result: gen.define(n), Operands: operands})
	for range gen.r.IntN(3) {
		b.Instrs = append(b.Instrs, Instr{Op: Write, Operands: []Value{gen.pick(n)}})
	}
	b.Index = gen.reads[n]
	if gen.r.IntN(6) == 0 {
		b.Index = gen.reads[gen.dominator(n)]
	}
}

func (gen *generator) arguments(e graph.Edge) (args []Value) {
	for _, param := range gen.Blocks[e.To].Params {
		if gen.doms.Dominates(e.To, e.From) && gen.r.IntN(3) == 0 {
			args = append(args, param) // which lets Simplify fold it, or separate loops
		} else {
			args = append(args, gen.pick(e.From))
		}
	}
	return args
}

func randomInput(r *rand.Rand) []int32 {
	input := make([]int32, 60)
	for i := range input {
		input[i] = max(r.Int32N(5)-1, 0)
	}
	return input
}
