package facts

import (
	"iter"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/sea"
)

// A Kind says what a loop is made of.
type Kind uint8

const (
	// Natural is a loop of blocks.
	Natural Kind = iota
	// Call is a call that runs another function for each iteration. Its Header
	// holds the call, and it has no blocks.
	Call
	// Sea is a loop in a sea of nodes. It has nodes, and no blocks.
	Sea
)

// A Loop is a loop of any kind. It lasts until its Function is opened again. Lists
// are iterators, since those of all loops together can be quadratic; a list that
// has no meaning for the kind is empty.
type Loop struct {
	f      *Function
	Header graph.Node
	Kind   Kind
	call   int32 // its index among the calls
}

func (l Loop) natural() loops.Loop {
	natural, _ := l.f.Analysis.Loops().LoopOf(l.Header)
	return natural
}

func (f *Function) seaLoopOf(n graph.Node) (l sea.Loop, ok bool) {
	if n == graph.None {
		return l, false
	}
	return f.sea.LoopOf(n)
}

// Nodes returns a loop of kind Sea.
func (l Loop) Nodes() sea.Loop {
	nodes, _ := l.f.seaLoopOf(l.Header)
	return nodes
}

// Call returns a loop of kind Call.
func (l Loop) Call() ir.CallLoop { return l.f.callLoops().all[l.call] }

// Parent returns the header of the loop around l, or graph.None.
func (l Loop) Parent() graph.Node {
	switch l.Kind {
	case Call:
		return l.f.HeaderAround(l.Header)
	case Sea:
		if parent, ok := l.Nodes().Parent(); ok {
			return parent.Header()
		}
	default:
		if parent, ok := l.natural().Parent(); ok {
			return parent.Header()
		}
	}
	return graph.None
}

// Level is the depth of l within its function, from 1.
func (l Loop) Level() int {
	switch l.Kind {
	case Call:
		return l.f.Analysis.Loops().Depth(l.Header) + 1
	case Sea:
		return l.Nodes().Depth()
	}
	return l.natural().Depth()
}

// Depth is Level, with the loops of other functions that run this one as their body.
func (l Loop) Depth() int {
	if outer := l.f.features.CallLoops; outer != nil {
		return l.Level() + outer.OuterDepthAt(l.Header)
	}
	return l.Level()
}

// Size counts the blocks or nodes of l and of the loops inside it.
func (l Loop) Size() int {
	switch l.Kind {
	case Call:
		return 0
	case Sea:
		return len(l.Nodes().Nodes())
	}
	return l.natural().NumBlocks()
}

// Location returns the source position of l, or nil.
func (l Loop) Location() *source.Location {
	switch l.Kind {
	case Call:
		return l.Call().Location
	case Sea:
		return l.f.sea.Nodes[l.Header].Location
	}
	return l.f.code.Locate(l.natural())
}

// OwnBlocks yields the blocks that are in no deeper loop.
func (l Loop) OwnBlocks() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if l.Kind == Natural {
			l.natural().OwnBlocks()(yield)
		}
	}
}

// Latches yields the sources of the back edges.
func (l Loop) Latches() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if l.Kind == Natural {
			l.natural().Latches()(yield)
		}
	}
}

// Exiting yields the blocks with an edge that leaves l.
func (l Loop) Exiting() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if l.Kind == Natural {
			l.natural().ExitingBlocks()(yield)
		}
	}
}

// Exits yields the blocks outside l that its edges lead to.
func (l Loop) Exits() iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		if l.Kind == Natural {
			l.natural().Exits()(yield)
		}
	}
}

// NumBackEdges counts edges, so one switch can give two.
func (l Loop) NumBackEdges() int {
	if l.Kind != Natural {
		return 0
	}
	return l.natural().NumBackEdges()
}

// Body returns the blocks that belong to the back edges from one of the Latches.
func (l Loop) Body(latch graph.Node) []graph.Node { return l.natural().Body(latch) }

// HasForm reports whether preheaders and simplified form have a meaning for l.
func (l Loop) HasForm() bool { return l.Kind == Natural && !l.f.IsSkeleton() }

// Preheader returns the preheader, or graph.None.
func (l Loop) Preheader() graph.Node {
	if l.HasForm() {
		if preheader, ok := l.natural().Preheader(); ok {
			return preheader
		}
	}
	return graph.None
}

// Members lists the nodes of a skeleton's loop that are not its blocks.
func (l Loop) Members() []ir.SeaNode {
	if l.Kind != Natural || !l.f.IsSkeleton() {
		return nil
	}
	return l.f.features.Skeleton.Members(l.natural())
}

// IsBackEdge reports whether an edge between two blocks repeats a loop.
func (f *Function) IsBackEdge(from, to graph.Node) bool {
	return f.Analysis.Loops().IsBackEdge(from, to)
}

// IsExiting reports whether an edge out of n leaves its innermost loop.
func (f *Function) IsExiting(n graph.Node) bool {
	l, ok := f.Analysis.Loops().LoopOf(n)
	return ok && l.IsExiting(n)
}

type parallelLoops struct {
	holds func(loops.Loop) bool
	err   error
}

// Parallel returns a test for the loops that the producer has declared parallel.
func (f *Function) Parallel() (func(loops.Loop) bool, error) {
	p := f.parallel.get(func() (p parallelLoops) {
		p.holds = func(loops.Loop) bool { return false }
		if f.features.Annotations != nil {
			p.holds, p.err = f.features.Annotations.Parallel(f.Analysis)
		}
		return p
	})
	return p.holds, p.err
}

// IsAnnotated reports whether the producer has said anything on running l in parallel.
func (l Loop) IsAnnotated() bool {
	return l.Kind == Natural && l.f.features.Annotations != nil && l.f.features.Annotations.IsAnnotated(l.natural())
}

// IsParallel reports whether that covers all that l does.
func (l Loop) IsParallel() (bool, error) {
	holds, err := l.f.Parallel()
	return err == nil && holds(l.natural()), err
}
