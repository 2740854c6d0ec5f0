package facts

import (
	"iter"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// callLoops are the loops that are calls.
type callLoops struct {
	all    []ir.CallLoop
	inside map[graph.Node][]int32 // indexes in all, by the header of the loop around; None at the top
}

func (f *Function) callLoops() callLoops {
	if f.features.CallLoops == nil {
		return callLoops{}
	}
	return f.calls.get(func() callLoops {
		calls := callLoops{f.features.CallLoops.CallLoops(), make(map[graph.Node][]int32)}
		for i, call := range calls.all {
			header := f.HeaderAround(call.Block)
			calls.inside[header] = append(calls.inside[header], int32(i))
		}
		return calls
	})
}

// HeaderAround returns the header of the innermost natural loop around n, or graph.None.
func (f *Function) HeaderAround(n graph.Node) graph.Node {
	if l, ok := f.Analysis.Loops().LoopOf(n); ok {
		return l.Header()
	}
	return graph.None
}

// IsAcyclic reports whether f has neither a loop nor an irreducible region, as
// most functions do. It is quicker than asking for them.
func (f *Function) IsAcyclic() bool {
	if f.sea != nil {
		return f.sea.Len() == 0
	}
	return !f.IsSkeleton() && len(f.Graph().Search().BackEdges()) == 0 && len(f.callLoops().all) == 0
}

// NumLoops counts the loops of all kinds.
func (f *Function) NumLoops() int {
	switch {
	case f.IsAcyclic():
		return 0
	case f.sea != nil:
		return f.sea.Len()
	}
	return f.Analysis.Loops().Len() + len(f.callLoops().all)
}

// LoopAt returns the natural loop with the given header.
func (f *Function) LoopAt(header graph.Node) Loop { return Loop{f: f, Kind: Natural, Header: header} }

// Loops yields every loop before its children. Among siblings, calls come first.
func (f *Function) Loops() iter.Seq[Loop] {
	return func(yield func(Loop) bool) { f.eachLoop(yield) } // unlike a method value, this is inlined
}

func (f *Function) eachLoop(yield func(Loop) bool) {
	if f.sea != nil {
		for l := range f.sea.All() {
			if !yield(Loop{f: f, Kind: Sea, Header: l.Header()}) {
				return
			}
		}
		return
	}
	if f.IsAcyclic() || !f.eachCallIn(graph.None, yield) {
		return
	}
	for l := range f.Analysis.Loops().All() {
		if !yield(f.LoopAt(l.Header())) || !f.eachCallIn(l.Header(), yield) {
			return
		}
	}
}

// CallLoops yields the loops that are calls, in the order of the source.
func (f *Function) CallLoops() iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		for i := range f.callLoops().all {
			if !yield(f.callLoop(int32(i))) {
				return
			}
		}
	}
}

func (f *Function) callLoop(i int32) Loop {
	return Loop{f: f, Kind: Call, Header: f.callLoops().all[i].Block, call: i}
}

func (f *Function) eachCallIn(header graph.Node, yield func(Loop) bool) (more bool) {
	for _, i := range f.callLoops().inside[header] {
		if !yield(f.callLoop(i)) {
			return false
		}
	}
	return true
}

// TopLevel yields the loops without a parent, in the order of Loops.
func (f *Function) TopLevel() iter.Seq[Loop] { return f.inside(graph.None) }

// Children yields the loops directly inside l, in the order of Loops.
func (l Loop) Children() iter.Seq[Loop] {
	if l.Kind == Call {
		return func(func(Loop) bool) {}
	}
	return l.f.inside(l.Header)
}

// inside yields the children of the loop with a header, or the top level for graph.None.
func (f *Function) inside(header graph.Node) iter.Seq[Loop] {
	return func(yield func(Loop) bool) {
		if f.sea != nil {
			siblings := f.sea.TopLevel()
			if parent, ok := f.seaLoopOf(header); ok {
				siblings = parent.Children()
			}
			for l := range siblings {
				if !yield(Loop{f: f, Kind: Sea, Header: l.Header()}) {
					return
				}
			}
			return
		}
		if !f.eachCallIn(header, yield) {
			return
		}
		siblings := f.Analysis.Loops().TopLevel()
		if parent, ok := f.Analysis.Loops().LoopOf(header); ok {
			siblings = parent.Children()
		}
		for l := range siblings {
			if !yield(f.LoopAt(l.Header())) {
				return
			}
		}
	}
}
