package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

// secretive keeps the selector of a dispatch block from package canon.
type secretive struct{ adapter }

func (s secretive) Phis(n graph.Node) []*Value {
	return slices.DeleteFunc(slices.Clone(s.adapter.Phis(n)), func(v *Value) bool { return v.Name == "target" })
}

func TestHiddenSelectorIsNotCorrupted(t *testing.T) {
	left := 0
	for seed := range uint64(200) {
		ir, a := randomFunc(rand.New(rand.NewPCG(seed, 0)), 12)
		want := run(t, ir.fn)
		tr := canon.NewSSA(a, secretive{ir})
		tr.MakeReducible()
		left += len(tr.Simplify().Left)
		graphtest.SameList(t, run(t, ir.fn), want, "output with seed", seed)
	}
	if left == 0 {
		t.Error("no dispatch block was reported as left")
	}
}

func TestNewDoesNotIgnorePhis(t *testing.T) {
	fn := sample()
	g, blocks, _ := graph.FromBlocks(fn.Blocks, func(b *Block) []*Block { return b.Succs })
	tr := canon.New(gyre.New(g), adapter{fn, blocks})
	graphtest.Panics(t, "use NewSSA", func() { tr.CloseLoops() })
	graphtest.Panics(t, "use NewSSA", func() { tr.Simplify() })
}
