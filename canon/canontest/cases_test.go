package canontest_test

import (
	"fmt"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

type (
	instrs = []canontest.Instr
	names  = []canontest.Value
)

func read(v canontest.Value) canontest.Instr { return canontest.Instr{Op: canontest.Read, Result: v} }

func write(v canontest.Value) canontest.Instr {
	return canontest.Instr{Op: canontest.Write, Operands: names{v}}
}

func TestParallelEdgesKeepTheirArguments(t *testing.T) {
	// b0: branch v0 b1(v1) b1(v2); b1(v3): write(v3); jump b1(v4)
	p := canontest.Program{Graph: gt.Parse("0>1,1 1>1"), Blocks: []canontest.Block{
		{Instrs: instrs{read(0), read(1), read(2)}, Args: []names{{1}, {2}}},
		{Params: names{3}, Instrs: instrs{write(3), read(4)}, Args: []names{{4}}},
	}}
	s := newSession(t, p, false)
	gt.Equal(t, s.Simplify().BlocksAdded, 1, "blocks added")
	gt.SameList(t, s.f.run([]int32{0, 10, 20}), []int32{10}, "output along the first edge")
	gt.SameList(t, s.f.run([]int32{1, 10, 20}), []int32{20}, "output along the second")
}

func TestNewEntryTakesTheFunctionsParameters(t *testing.T) {
	p := canontest.Program{Graph: gt.Parse("0>0"), Blocks: []canontest.Block{
		{Params: names{0}, Instrs: instrs{write(0), read(1)}, Args: []names{{1}}},
	}}
	s := newSession(t, p, false)
	s.Simplify()
	s.verify()
	entry := s.f.blocks[s.f.entry]
	gt.Equal(t, len(entry.phis), 1, "parameters")
	gt.SameList(t, entry.passes[0].operands, entry.phis, "arguments")
}

func TestValueLeavesThroughATableWithOneTarget(t *testing.T) {
	p := canontest.Program{Graph: gt.Parse("0>1 1>1,2,1 2>3"), Blocks: []canontest.Block{
		{Args: []names{{}}},
		{Instrs: instrs{read(0)}, Args: []names{{}, {}, {}}},
		{Args: []names{{}}},
		{Instrs: instrs{write(0)}},
	}}
	s := newSession(t, p, false)
	s.f.blocks[2].isTable = true
	s.KeepLCSSA = true
	gt.Equal(t, s.CloseLoops().BlocksAdded, 1, "blocks added")
	s.verify()
	gt.SameList(t, s.f.run([]int32{0, 1}), []int32{1}, "output")
}

func TestEntryIsNoDedicatedExit(t *testing.T) {
	a := gyre.New(gt.Parse("0>1 1>1,0"))
	inner, _ := a.Loops().LoopOf(1)
	gt.Equal(t, inner.HasDedicatedExits(), false, "dedicated before")
	gt.Equal(t, canon.New(a, nil).DedicateExits(inner).DedicatedExits, 1, "exits split")
	gt.Equal(t, inner.HasDedicatedExits(), true, "dedicated after")
	gt.Equal(t, a.Graph().Entry(), 0, "entry")
}

// withTokens takes what is read for a token.
type withTokens struct{ phiAdapter }

func (withTokens) MovePad(graph.Node, []graph.Node) {}
func (withTokens) ResultEdge(*value) (int, bool)    { return 0, false }
func (withTokens) IsToken(v *value) bool            { return v.op == canontest.Read }

func TestLoopThatLeaksATokenIsNotCopied(t *testing.T) {
	p := canontest.Program{Graph: gt.Parse("0>1 1>1,2"), Blocks: []canontest.Block{
		{Args: []names{{}}},
		{Instrs: instrs{read(0)}, Args: []names{{}, {}}},
		{Instrs: instrs{write(0)}},
	}}
	a := gyre.New(p.Graph)
	l, _ := a.Loops().LoopOf(1)
	_, err := canon.NewSSA(a, withTokens{withPhis(p)}).Peel(l)
	gt.Equal(t, fmt.Sprint(err), "uncopyable at node 1: no phi may carry a value of node 1")
	gt.Equal(t, p.Graph.Len(), 3, "nodes")
}

// siblings returns n loops in a row. Each starts from the result of the one before,
// and the last block uses a value of every loop.
func siblings(n int) canontest.Program {
	succs := [][]graph.Node{{1}}
	blocks := []canontest.Block{{Instrs: instrs{read(0)}, Args: []names{{0}}}}
	var last canontest.Block
	for i := range n {
		head, v := graph.Node(1+2*i), canontest.Value(1+3*i)
		succs = append(succs, []graph.Node{head + 1, head + 2}, []graph.Node{head})
		blocks = append(blocks,
			canontest.Block{Params: names{v}, Instrs: instrs{read(v + 1)}, Index: v + 1, Args: []names{{}, {v}}},
			canontest.Block{Instrs: instrs{{Op: canontest.Add, Result: v + 2, Operands: names{v, v + 1}}}, Args: []names{{v + 2}}})
		last.Instrs = append(last.Instrs, write(v))
	}
	last.Params = names{-1}
	return canontest.Program{Graph: gt.Build(append(succs, nil)), Blocks: append(blocks, last)}
}

// withBreaks gives each loop of siblings a second exit, which meets the first at the
// next loop's header.
func withBreaks(p canontest.Program) canontest.Program {
	for latch, last := graph.Node(2), graph.Node(len(p.Blocks)-1); latch < last; latch += 2 {
		b, exit := &p.Blocks[latch], p.Graph.AddNode()
		p.Graph.AddEdge(latch, exit)
		p.Graph.AddEdge(exit, latch+1)
		b.Index, b.Args = p.Blocks[latch-1].Index, append(b.Args, nil)
		p.Blocks = append(p.Blocks, canontest.Block{Args: []names{b.Args[0]}})
	}
	return p
}

type siblingTransform struct {
	name  string
	apply func(*session, loops.Loop)
}

var siblingTransforms = []siblingTransform{
	{"Peel", func(s *session, l loops.Loop) { _, _ = s.Peel(l) }},
	{"Rotate", func(s *session, l loops.Loop) { _, _ = s.Rotate(l) }},
}

// Uses that lie far from their loop are closed by other means than near ones.
func TestSiblings(t *testing.T) {
	input := make([]int32, 400)
	for i := range input {
		input[i] = int32(i % 3)
	}
	unify := siblingTransform{"UnifyExits", func(s *session, l loops.Loop) { s.UnifyExits(l) }}
	for _, tr := range append(siblingTransforms, unify) {
		for _, hasPhis := range []bool{true, false} {
			for _, p := range []canontest.Program{siblings(100), withBreaks(siblings(100))} {
				want := canontest.Interpret(p, input)
				gt.Equal(t, len(want), 100, "outputs")
				s := newSession(t, p, hasPhis)
				for l := range s.a.Loops().All() {
					tr.apply(s, l)
				}
				s.verify()
				phis := 0
				for _, b := range s.f.blocks {
					phis += len(b.phis)
				}
				gt.Equal(t, phis < 1500, true, tr.name, phis, "phis is linear growth")
				gt.SameList(t, s.f.run(input), want, "output")
			}
		}
	}
}

// BenchmarkSiblings shows whether a transform costs what it touches: ten times the
// loops should take about ten times as long.
func BenchmarkSiblings(b *testing.B) {
	for _, tr := range siblingTransforms {
		for _, kind := range []string{"phis", "params"} {
			for _, n := range []int{10_000, 100_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", tr.name, kind, n), func(b *testing.B) {
					for b.Loop() {
						b.StopTimer()
						s := newSession(b, siblings(n), kind == "phis")
						b.StartTimer()
						for l := range s.a.Loops().All() {
							tr.apply(s, l)
						}
					}
				})
			}
		}
	}
}
