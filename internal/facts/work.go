package facts

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

type treatments struct {
	byHeader map[graph.Node]ir.Treatment
	err      error
}

func (f *Function) allTreatments() treatments {
	return f.treatments.get(func() (t treatments) {
		if f.features.Treatments != nil && f.Analysis.Loops().Len() > 0 {
			t.byHeader, t.err = f.features.Treatments.Examine(f.Analysis)
		}
		return t
	})
}

// Examine returns the error, if the function cannot be read deeply enough for Treatment.
func (f *Function) Examine() error { return f.allTreatments().err }

// Treatment says what an optimiser has done to l, if its format shows that.
func (l Loop) Treatment() (t ir.Treatment, ok bool) {
	if l.Kind != Natural {
		return t, false
	}
	t, ok = l.f.allTreatments().byHeader[l.Header]
	return t, ok
}

// IsInnermost reports whether l has no loop inside it.
func (l Loop) IsInnermost() bool {
	for range l.Children() {
		return false
	}
	return true
}

// Work is what the own blocks of a loop hold.
type Work struct {
	Instructions, Bytes     int
	Calls                   []ir.Call // each callee once
	Divisions, Gathers      int
	StackLoads, StackStores int
	// BoundsChecks and OtherChecks count the branches that lead to a panic.
	BoundsChecks, OtherChecks int
}

// Work sums up the own blocks of l.
func (l Loop) Work() (w Work) {
	if l.f.features.Contents == nil {
		return w
	}
	called := make(map[string]bool)
	for n := range l.OwnBlocks() {
		c := l.f.Contents(n)
		w.Instructions += c.Instructions
		w.Bytes += c.Bytes
		w.Divisions += c.Divisions
		w.Gathers += c.Gathers
		w.StackLoads += c.StackLoads
		w.StackStores += c.StackStores
		for _, call := range c.Calls {
			if !called[call.Name] {
				called[call.Name] = true
				w.Calls = append(w.Calls, call)
			}
		}
		l.countChecks(n, &w)
	}
	return w
}

// countChecks counts the branch that ends n, if it can leave l for a panic.
func (l Loop) countChecks(n graph.Node, w *Work) {
	var kinds []ir.Panic
	for _, succ := range l.f.Graph().Succs(n) {
		if !l.natural().Contains(succ) && l.f.Graph().Marks(succ)&graph.LandingPad == 0 {
			kinds = append(kinds, l.f.panicAt(succ))
		}
	}
	if slices.Contains(kinds, ir.BoundsPanic) {
		w.BoundsChecks++
	} else if slices.Contains(kinds, ir.OtherPanic) {
		w.OtherChecks++
	}
}

// panicAt says whether n leads straight to a panic, through a few blocks that only
// set up its arguments.
func (f *Function) panicAt(n graph.Node) ir.Panic {
	const maxBlocks = 4
	if f.panics == nil {
		f.panics = make(map[graph.Node]ir.Panic)
	}
	kind, known := f.panics[n]
	for at, steps := n, 0; !known && steps < maxBlocks; steps++ {
		c := f.Contents(at)
		kind = c.Panic
		succs := f.Graph().Succs(at)
		if kind != ir.NoPanic || len(succs) != 1 || len(c.Calls) > 0 {
			break
		}
		at = succs[0]
	}
	f.panics[n] = kind
	return kind
}
