package main

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// Stats counts what the optimiser did.
type Stats struct{ Dispatches, Rotated, Hoisted, Unrolled int }

// maxUnroll is the most copies that a loop is unrolled into.
const maxUnroll = 4

func optimize(f *Func, a *gyre.Analysis, t *canon.Transformer) (stats Stats, err error) {
	stats.Dispatches = t.MakeReducible().Dispatches
	t.Simplify()
	for l := range a.Loops().All() {
		rotated, err := t.Rotate(l)
		if err != nil {
			return stats, err
		}
		if rotated {
			stats.Rotated++
		}
		stats.Hoisted += t.Hoist(l).Hoisted
	}

	counts := trips.Count(a, counter{f}, nil)
	for l := range a.Loops().Walk(loops.InnerFirst) {
		n, known := counts[l].Trips.Uint64()
		_, hasOneExit := l.Exit()
		if known && n <= maxUnroll && hasOneExit && l.IsInnermost() {
			if err := unroll(f, a, t, l, int(n)); err != nil {
				return stats, err
			}
			stats.Unrolled++
		}
	}
	return stats, nil
}

// unroll replaces l, whose header runs n times, by n copies. It has one exit edge,
// which is one of the two of an "if": only the last copy takes it.
func unroll(f *Func, a *gyre.Analysis, t *canon.Transformer, l loops.Loop, n int) error {
	exit := slices.Collect(l.ExitEdges())[0]
	var untaken []graph.Edge
	for i := range n {
		copies, err := t.Peel(l)
		if err != nil {
			return err
		}
		e := graph.Edge{From: copies[exit.From], Index: exit.Index}
		if i == n-1 {
			e.Index = 1 - exit.Index
		}
		untaken = append(untaken, e)
	}
	removeEdges(f, a, untaken)
	return nil
}

// removeEdges turns each "if" that has one of the untaken edges into a jump.
func removeEdges(f *Func, a *gyre.Analysis, untaken []graph.Edge) {
	a.Batch(func() {
		for _, e := range untaken {
			b := f.Blocks[e.From]
			e.To = b.Edges[e.Index].To
			b.Test, b.Edges = nil, slices.Delete(b.Edges, e.Index, e.Index+1)
			a.RemoveEdge(e)
		}
	})
}

// A counter shows a Func to package trips.
type counter struct{ *Func }

var tripsOps = map[string]trips.Op{
	"param": trips.Phi, "const": trips.Constant, "+": trips.Add, "-": trips.Sub, "*": trips.Mul, "<": trips.Less,
}

func (c counter) Instr(v *Value) trips.Instr[*Value] {
	return trips.Instr[*Value]{Op: tripsOps[v.Op], Flags: trips.Signed, Width: 32, Block: v.Block, Args: v.Args, Const: int64(v.Number)}
}

func (c counter) Phis(header graph.Node) []*Value { return c.Params(header) }

func (c counter) Passed(e graph.Edge, param *Value) *Value {
	return c.Args(e)[slices.Index(c.Params(e.To), param)]
}

func (c counter) Condition(n graph.Node) (*Value, bool) {
	b := c.Blocks[n]
	return b.Test, b.Test != nil && !b.Table
}
