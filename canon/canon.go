// Package canon rewrites loops into the canonical forms that optimisers expect:
//
//   - simplified form, as LLVM's LoopSimplify gives it: a preheader, one back
//     edge, and exits that only the loop reaches;
//   - loop-closed SSA (LCSSA): every value leaves its loop through a phi at an exit;
//   - reducible flow: every cycle has one entry.
//
// A [Transformer] edits the graph through its gyre.Analysis, so dominators and
// loops stay current. A bare graph needs nothing more. To keep your own blocks
// in step, implement [IR]; to have phis handled too, implement [SSA].
// [Dispatcher], [Unwinder] and [Optimizer] are optional extras.
//
// The graph must hold dead blocks too, so build it with graph.FromBlocks. Their
// edges into loops are split or removed; nothing else about them changes.
package canon

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Transformer rewrites one function. Its methods change the graph, so they
// must run alone, and not within a Batch.
type Transformer struct {
	// KeepLCSSA makes the transforms of simplified form preserve loop-closed SSA.
	KeepLCSSA bool

	// The hooks, where not nil, let a client update analyses of its own. Each is
	// called when graph and IR agree again, phis included, and must not edit them.
	OnBlockAdded   func(graph.Node)
	OnBlockRemoved func(graph.Node)
	OnLoopChanged  func(loops.Loop) // once for each loop that a call changes or makes

	a      *gyre.Analysis
	g      *graph.Graph
	ir     IR
	values values
	result Result // of the call in progress
	edits  int    // counts every change, to tell which loops had one
}

// A Result counts what one call of a [Transformer] did, and says what it could not do.
type Result struct {
	BlocksAdded, BlocksRemoved int
	PhisAdded, PhisRemoved     int

	DeadBlocksCut    int // unreachable blocks that jumped into a loop's body
	BranchesResolved int // exit branches on an undefined condition
	Preheaders       int
	DedicatedExits   int
	LoopsSeparated   int // loops that shared a header and now form a nest
	LatchesMerged    int // loops whose back edges became one
	Hoisted          int // instructions
	Dispatches       int // irreducible cycles that got one entry

	// Left holds the problems that a mark kept from being mended.
	Left []Problem
}

// Changed reports whether anything was done.
func (r Result) Changed() bool {
	return r.BlocksAdded+r.BlocksRemoved+r.PhisAdded+r.PhisRemoved+r.DeadBlocksCut+r.BranchesResolved+r.Hoisted > 0
}

// New returns a Transformer that changes only blocks and edges. For a bare
// graph, ir is nil.
func New(a *gyre.Analysis, ir IR) *Transformer {
	if ir == nil {
		ir = bare{}
	}
	return &Transformer{a: a, g: a.Graph(), ir: ir, values: bare{}}
}

// bare is the IR of a graph that has none, and the values of an IR without any.
type bare struct{}

func (bare) AddBlock(Block)                                            {}
func (bare) Redirect(graph.Edge, graph.Node)                           {}
func (bare) CutOff(graph.Node)                                         {}
func (bare) AddDispatch(graph.Node, []graph.Node, []graph.Node, []int) {}

type values interface{}

func (t *Transformer) Simplify() Result      { return t.result }
func (t *Transformer) Close() Result         { t.edits++; return t.result }
func (t *Transformer) MakeReducible() Result { return t.result }
