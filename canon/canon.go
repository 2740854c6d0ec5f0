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
	// OnLoopChanged is called at the end of a transform, once for each loop that is
	// new, was mended, or has gained or lost an own block. The loops around it
	// have changed too, but are not named for that alone.
	OnLoopChanged func(loops.Loop)

	a      *gyre.Analysis
	g      *graph.Graph
	ir     IR
	values values
	// laidOut is the number of nodes at the start, whose order is taken for the layout.
	laidOut graph.Node

	// The call in progress.
	result     Result
	blocked    bool                // a mark has stopped a step
	stuckExits map[graph.Node]bool // the exits that it has left shared
	changed    []loops.Loop
	exits      []graph.Edge // scratch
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
func (r Result) Changed() bool { return r.edits() > 0 }

func (r Result) edits() int {
	return r.BlocksAdded + r.BlocksRemoved + r.PhisAdded + r.PhisRemoved + r.DeadBlocksCut + r.BranchesResolved + r.Hoisted
}

// New returns a Transformer that changes only blocks and edges. For a bare
// graph, ir is nil.
//
// An IR that is an [SSA] needs [NewSSA]. Given to New, it makes a transform panic
// rather than leave a phi or a use wrong.
func New(a *gyre.Analysis, ir IR) *Transformer {
	if ir == nil {
		return newTransformer(a, bare{})
	}
	t := newTransformer(a, ir)
	if phis, ok := phisMethod(ir); ok {
		t.values = mistaken{phis: phis}
	}
	return t
}

func newTransformer(a *gyre.Analysis, ir IR) *Transformer {
	return &Transformer{a: a, g: a.Graph(), ir: ir, values: bare{}, laidOut: graph.Node(a.Graph().Len())}
}

// NewSSA returns a Transformer that also keeps the phis of ir right.
func NewSSA[V comparable](a *gyre.Analysis, ir SSA[V]) *Transformer {
	t := newTransformer(a, ir)
	s := &ssa[V]{Transformer: t, SSA: ir}
	s.unwinder, _ = ir.(Unwinder[V])
	s.optimizer, _ = ir.(Optimizer[V])
	t.values = s
	return t
}

// run makes one call of the API.
func (t *Transformer) run(transform func()) Result {
	t.result, t.blocked, t.stuckExits, t.changed = Result{}, false, nil, nil
	t.values.begin()
	transform()
	if t.changed != nil {
		told := make(map[loops.Loop]bool)
		for _, l := range t.changed {
			if l.Valid() && !told[l] {
				told[l] = true
				t.OnLoopChanged(l)
			}
		}
	}
	return t.result
}

// touch notes that l has changed.
func (t *Transformer) touch(l loops.Loop) {
	if t.OnLoopChanged != nil {
		t.changed = append(t.changed, l)
	}
}

// announce tells the client of a new block.
func (t *Transformer) announce(n graph.Node) {
	if t.OnBlockAdded != nil {
		t.OnBlockAdded(n)
	}
	if l, ok := t.a.Loops().LoopOf(n); ok {
		t.touch(l)
	}
}

// values is all that the transforms do with phis and instructions. It keeps the
// client's type of values out of the Transformer.
type values interface {
	// begin forgets what the client may have changed between calls.
	begin()
	// enter gives the phis of the old entry a value for the new one.
	enter(header, entry graph.Node)
	// moveEntries hands the entries for preds in the phis of b.Target over to b.
	moveEntries(b Block, preds []graph.Node)
	movePad(pad graph.Node, copies []graph.Node)
	// dropEntries removes the entries for pred from the phis of n.
	dropEntries(n, pred graph.Node)
	// tidyPhis removes the phis of n that the loss of a predecessor has made trivial.
	tidyPhis(n graph.Node)
	resolveBranch(n graph.Node, index int) bool
	// outerEdges returns the in-edges of l's header that belong to a loop around it.
	outerEdges(l loops.Loop) []graph.Edge
	foldHeaderPhis(l loops.Loop)
	mergeExits(l loops.Loop)
	// closeOwn closes the values of l's own blocks.
	closeOwn(l loops.Loop, mayShareExits bool)
	// dispatchPhis carries the phis of d's targets through its dispatch block.
	dispatchPhis(d *dispatch)
	// repair mends the uses that values of blocks no longer dominate.
	repair(blocks []graph.Node)
}

// bare is the IR of a graph that has none, and the values of an IR without any.
type bare struct{}

func (bare) AddBlock(Block)                                            {}
func (bare) Redirect(graph.Edge, graph.Node)                           {}
func (bare) CutOff(graph.Node)                                         {}
func (bare) AddDispatch(graph.Node, []graph.Node, []graph.Node, []int) {}

func (bare) enter(_, _ graph.Node)              {}
func (bare) begin()                             {}
func (bare) moveEntries(Block, []graph.Node)    {}
func (bare) movePad(graph.Node, []graph.Node)   {}
func (bare) dropEntries(_, _ graph.Node)        {}
func (bare) tidyPhis(graph.Node)                {}
func (bare) resolveBranch(graph.Node, int) bool { return false }
func (bare) outerEdges(loops.Loop) []graph.Edge { return nil }
func (bare) foldHeaderPhis(loops.Loop)          {}
func (bare) mergeExits(loops.Loop)              {}
func (bare) closeOwn(loops.Loop, bool)          {}
func (bare) dispatchPhis(*dispatch)             {}
func (bare) repair([]graph.Node)                {}
