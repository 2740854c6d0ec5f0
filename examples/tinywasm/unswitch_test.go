package main

import (
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// unswitch is a further pass, made of Hoist and Clone. If l has an "if" whose test
// is invariant, it gives each outcome a loop of its own.
func unswitch(f *Func, a *gyre.Analysis, t *canon.Transformer, l loops.Loop) (done bool, err error) {
	blocks := slices.Collect(l.Blocks())
	i := slices.IndexFunc(blocks, func(n graph.Node) bool {
		b := f.Blocks[n]
		return b.Test != nil && !b.Table && canon.IsInvariant(t, l, b.Test)
	})
	if i < 0 {
		return false, nil
	}
	n := blocks[i]
	t.Hoist(l)
	copies, err := t.Clone(l, func(e graph.Edge) {
		fork := f.Blocks[e.From]
		fork.Test, fork.Edges = f.Blocks[n].Test, append(fork.Edges, Edge{To: e.To})
	})
	if err != nil {
		return false, err
	}
	removeEdges(f, a, []graph.Edge{{From: n, Index: 1}, {From: copies[n], Index: 0}})
	return true, nil
}

func TestUnswitch(t *testing.T) {
	p, err := parse(`
		start:
			mode = read
			goto head
		head:
			x = read
			small = mode < 5
			if small add times
		add:
			y = y + x
			goto next
		times:
			y = x * x
			goto next
		next:
			if x head done
		done:
			print y
			return`)
	if err != nil {
		t.Fatal(err)
	}
	f, variables := lower(p)
	a, _ := f.analyze()
	tr := canon.NewParamSSA(a, f)
	buildSSA(f, tr, variables)
	l := slices.Collect(a.Loops().All())[0]
	if done, err := unswitch(f, a, tr, l); !done || err != nil || a.Loops().Len() != 2 {
		t.Fatalf("done is %v, the error %v, and there are %d loops", done, err, a.Loops().Len())
	}
	for _, input := range [][]int32{{1, 3, 4, 0}, {9, 3, 4, 0}} {
		if got, want := f.run(input), interpret(p, input); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v, for the input %v", got, want, input)
		}
	}
}
