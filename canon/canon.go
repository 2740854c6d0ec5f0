// Package canon rewrites loops into the canonical forms that optimisers expect:
//
//   - simplified form, as LLVM's LoopSimplify gives it: a preheader, one back
//     edge, and exits that only the loop reaches;
//   - loop-closed SSA (LCSSA): every value leaves its loop through a phi at an exit;
//   - reducible flow: every cycle has one entry.
//
// It also has the steps that loop optimisers are made of: it splits edges and
// blocks, clones, peels and rotates loops, unifies their exits, hoists invariants,
// and with a [Variable] builds or repairs SSA form.
//
// A [Transformer] edits the graph through its gyre.Analysis, so dominators, loops
// and loop handles stay current. It keeps your IR in step through an adapter:
//
//	Your IR has        Implement   And call
//	only a graph       nothing     New(a, nil)
//	blocks, no SSA     IR          New
//	phis               SSA         NewSSA
//	block parameters   ParamSSA    NewParamSSA
//
// Some transforms need the adapter to be a [Dispatcher], [Cloner] or [Hoister]
// too, and panic if it is not. [Unwinder] and [Optimizer] are optional extras of
// an SSA. Package canontest finds an adapter's mistakes.
//
// The graph must hold dead blocks too, so build it with graph.FromBlocks or
// graph.FromSuccs. Their edges may be split or removed, and pass values to new phis.
//
// The examples tinyir and tinywasm show an adapter of each kind, and docs/adapters.md
// gives the order in which its methods are called.
package canon

import (
	"fmt"
	"reflect"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Transformer rewrites one function. Its methods change the graph, so they
// must run alone, and not within a Batch.
type Transformer struct {
	// KeepLCSSA makes the transforms preserve loop-closed SSA. MakeReducible and a
	// Variable do not heed it.
	KeepLCSSA bool

	// The hooks, where not nil, let a client update analyses of its own. Each is
	// called when graph and IR agree again, phis included, and must not edit them.
	OnBlockAdded   func(graph.Node)
	OnBlockRemoved func(graph.Node)
	// OnLoopChanged is called at the end of a transform, once for each loop that is
	// new, was rewritten, or has gained or lost an own block. The loops around it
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
	added      []graph.Node // the new blocks that are announced at its end

	// Scratch space, so that simplifying a loop allocates nothing.
	exits, edges []graph.Edge
	nest         []loops.Loop
	single       [1]group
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

	// Left holds the problems that a mark kept from being fixed.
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
// An [SSA] or a [ParamSSA] needs its own constructor. Given to New, it makes a
// transform panic rather than leave a phi or a use wrong.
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
	s := &ssa[V]{Transformer: t, definitions: ir}
	s.form = &phiForm[V]{s: s, ir: ir}
	s.hoister, _ = ir.(Hoister[V])
	s.unwinder, _ = ir.(Unwinder[V])
	s.optimizer, _ = ir.(Optimizer[V])
	t.values = s
	return t
}

// NewParamSSA returns a Transformer that also keeps the block parameters and edge
// arguments of ir right. Where the docs of this package say phi, read parameter.
func NewParamSSA[V comparable](a *gyre.Analysis, ir ParamSSA[V]) *Transformer {
	t := newTransformer(a, ir)
	s := &ssa[V]{Transformer: t, hasParams: true}
	params := &paramForm[V]{s: s, ParamSSA: ir}
	s.definitions, s.form = params, params
	s.hoister, _ = ir.(Hoister[V])
	t.values = s
	return t
}

// run makes one call of the API.
func (t *Transformer) run(transform func()) Result {
	t.result, t.blocked, t.stuckExits, t.changed = Result{}, false, nil, nil
	t.values.begin()
	t.added = t.added[:0]
	transform()
	t.values.end()
	for _, n := range t.added {
		t.announce(n)
	}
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
	if t.OnLoopChanged == nil {
		return
	}
	if l, ok := t.a.Loops().LoopOf(n); ok {
		t.touch(l)
	}
}

// need returns the IR as the interface I, without which a transform cannot be done.
func need[I any](t *Transformer, transform string) I {
	ir, ok := t.ir.(I)
	if !ok {
		panic(fmt.Sprintf("canon: %s needs an IR that is a %s", transform, reflect.TypeFor[I]().Name()))
	}
	return ir
}
