// Package gyre finds, explains and canonicalises the loops in a compiler's graphs.
//
// Describe your control-flow graph with package [graph], and ask an [Analysis]:
//
//	g, blocks := graph.Explore(fn.Entry, func(b *Block) []*Block { return b.Succs })
//	a := gyre.New(g)
//	for l := range a.Loops().All() {
//		fmt.Println(blocks.Value(l.Header()).Name, l.Depth())
//	}
//
// Packages [dom], [loops] and [cycles] describe the results. The others build on them:
//
//	canon      puts loops in canonical form; peels, rotates and clones them; repairs SSA
//	trips      trip counts and induction variables
//	freq       how often each block runs
//	structure  a graph as nested block, loop, if and br
//	gossa      the loops of Go functions, for linters
//	sea        loops where there are no blocks
//	defuse     the references to variables in code that is not in SSA form
package gyre

import (
	"sync"
	"sync/atomic"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// An Analysis computes each result for a graph when it is first asked for, and
// again when the graph has changed, so it never gives a stale answer. It reuses
// its memory: to analyse many functions, keep one Analysis and Reset its graph.
//
// There are two kinds of change. An edit through the Analysis updates graph,
// dominators and loops together and keeps loop handles valid. An edit of the
// bare graph, or Reset, makes every result stale and ends every handle.
//
// Any number of goroutines may read an Analysis, but a change must run alone.
type Analysis struct {
	g       *graph.Graph
	dom     func() *dom.Tree
	postDom func() *dom.Tree
	loops   func() *loops.Forest
	cycles  func() *cycles.Forest
	batch   *batch
	editing int  // how many calls of Edit are in progress
	bare    bool // the bare graph was edited in a Batch, within those calls
	// domAt is the version, plus one, for which dominators were last wanted.
	domAt atomic.Uint64
}

// New returns the analysis of g. It computes nothing yet.
func New(g *graph.Graph) *Analysis {
	return &Analysis{
		g:       g,
		dom:     sync.OnceValue(func() *dom.Tree { return dom.New(g) }),
		postDom: sync.OnceValue(func() *dom.Tree { return dom.NewPost(g) }),
		loops:   sync.OnceValue(func() *loops.Forest { return loops.New(g) }),
		cycles:  sync.OnceValue(func() *cycles.Forest { return cycles.New(g) }),
	}
}

// Graph returns the graph that a analyses.
func (a *Analysis) Graph() *graph.Graph { return a.g }

// Dom returns the dominator tree.
func (a *Analysis) Dom() *dom.Tree {
	if next := a.g.Version() + 1; a.domAt.Load() != next {
		a.domAt.Store(next)
	}
	return a.dom().Refresh()
}

// PostDom returns the post-dominator tree.
func (a *Analysis) PostDom() *dom.Tree { return a.postDom().Refresh() }

// Loops returns the forest of natural loops.
func (a *Analysis) Loops() *loops.Forest { return a.loops().Refresh() }

// Cycles returns the forest of all cycles, irreducible ones too.
func (a *Analysis) Cycles() *cycles.Forest { return a.cycles().Refresh() }
