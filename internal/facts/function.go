// Package facts works out all that is said of a function, a loop or a region,
// once and on demand. It knows no format, and renderers only put it into words.
package facts

import (
	"strconv"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/ordered"
	"github.com/gyre/gyre/internal/source"
)

// A Function holds the facts of one function at a time, and keeps its memory from
// one to the next. Its strings may hold any bytes of the input.
type Function struct {
	Analysis *gyre.Analysis

	known
	lister       lister
	firstProblem []int32 // by header: 1 more than its index in problems, or 0
}

// known is what has been worked out for the current function.
type known struct {
	unit     ir.Unit
	code     ir.Function  // nil for a sea of nodes
	sea      *ir.SeaLoops // nil for blocks
	features ir.Features

	title      once[string]
	problems   once[[]canon.Problem]
	regions    once[[]cycles.Cycle]
	calls      once[callLoops]
	trips      once[tripCounts]
	parallel   once[parallelLoops]
	treatments once[treatments]
	panics     map[graph.Node]ir.Panic
}

// once holds a value that is worked out when it is first asked for.
type once[T any] struct {
	value T
	done  bool
}

func (o *once[T]) get(compute func() T) T {
	if !o.done {
		o.value, o.done = compute(), true
	}
	return o.value
}

// New returns a Function that has yet to be opened.
func New() *Function { return &Function{Analysis: gyre.New(new(graph.Graph))} }

// Open makes f the facts of code.
func (f *Function) Open(code ir.Function) error {
	f.known = known{unit: code, code: code, features: code.Features()}
	return code.Load(f.Analysis)
}

// OpenSea makes f the facts of a sea of nodes, whose "blocks" are its nodes. Only
// its names and loops have a meaning.
func (f *Function) OpenSea(sea ir.Sea) error {
	found, err := sea.Find()
	f.known = known{unit: sea, sea: found, features: ir.Features{Phase: sea.Phase()}}
	return err
}

// Forget drops what has been worked out, after the graph has changed.
func (f *Function) Forget() {
	f.known = known{unit: f.unit, code: f.code, features: f.features}
}

// Close lets go of the function, and so of its input.
func (f *Function) Close() { f.known = known{} }

// Code returns the function that f describes, or nil for a sea of nodes.
func (f *Function) Code() ir.Function { return f.code }

// Sea returns the nodes and loops of a sea of nodes, or nil if f has blocks.
func (f *Function) Sea() *ir.SeaLoops { return f.sea }

// Graph returns the blocks and edges.
func (f *Function) Graph() *graph.Graph { return f.Analysis.Graph() }

func (f *Function) File() string { return f.unit.File() }

// Name is the name as JSON gives it.
func (f *Function) Name() string { return f.unit.Name() }

// Title is the name for people.
func (f *Function) Title() string { return f.title.get(f.unit.Title) }

// IsUnnamed reports whether Name is only a number that stands in for one.
func (f *Function) IsUnnamed() bool { return f.features.Unnamed }

// Phase names the graph, if the input holds several for the function.
func (f *Function) Phase() string { return f.features.Phase }

// Pass names the compiler pass that the function follows, in a log.
func (f *Function) Pass() string { return f.features.Pass }

// Unseen counts the passes just before Pass that the log shows only in part.
func (f *Function) Unseen() int { return f.features.Unseen }

// BlockName is the name of n as JSON gives it.
func (f *Function) BlockName(n graph.Node) string {
	if f.sea != nil {
		return strconv.Itoa(f.sea.Nodes[n].ID)
	}
	return f.code.BlockName(n)
}

// BlockLabel is the name of n for people.
func (f *Function) BlockLabel(n graph.Node) string {
	if f.sea != nil {
		return "#" + f.BlockName(n)
	}
	return f.code.BlockLabel(n)
}

// BlockText returns the instructions of n.
func (f *Function) BlockText(n graph.Node) []string { return f.code.BlockText(n) }

// Contents says what n holds, as far as its format can tell.
func (f *Function) Contents(n graph.Node) ir.Contents {
	if f.features.Contents == nil {
		return ir.Contents{}
	}
	return f.features.Contents.Contents(n)
}

// huge is the number of blocks from which one function is worth several cores.
const huge = 1 << 15

// WhileFindingPostDom calls use, which needs no post-dominators yet. For a huge
// function, another core finds them meanwhile.
func (f *Function) WhileFindingPostDom(use func()) {
	if f.Graph().Len() < huge {
		use()
		return
	}
	ordered.Together(use, func() { f.Analysis.PostDom() })
}

// IsReachable reports whether a path leads from the entry to n.
func (f *Function) IsReachable(n graph.Node) bool { return f.Graph().Search().Index(n) >= 0 }

// Line returns the line of File where n starts, or 0.
func (f *Function) Line(n graph.Node) int {
	if f.sea != nil {
		return f.sea.Nodes[n].Line
	}
	return f.code.Line(n)
}

// Where gives the place of n in the input, for want of one in the source code.
func (f *Function) Where(n graph.Node) string {
	if f.features.Machine != nil {
		return f.features.Machine.Place(n)
	}
	return f.fileAndLine(n)
}

// Start gives the place of the function in the input.
func (f *Function) Start() string {
	if f.sea != nil {
		return f.File()
	}
	return f.fileAndLine(f.Graph().Entry())
}

func (f *Function) fileAndLine(n graph.Node) string {
	if at := f.place(n); at.Line > 0 {
		return at.String()
	}
	return f.File()
}

// place gives the file and line of the input where n starts.
func (f *Function) place(n graph.Node) source.Location {
	if f.features.IsSource && n != f.Graph().Entry() {
		if at := f.features.Positions.LocateBlock(n); at != nil && at.File != f.File() {
			return source.Location{File: at.File, Line: at.Line}
		}
	}
	return source.Location{File: f.File(), Line: f.Line(n)}
}

// IsSkeleton reports whether the blocks are the control nodes of a sea of nodes.
func (f *Function) IsSkeleton() bool { return f.features.Skeleton != nil }

// NodeLocation returns the source position of a block of a skeleton, or nil.
func (f *Function) NodeLocation(n graph.Node) *source.Location {
	if !f.IsSkeleton() {
		return nil
	}
	return f.features.Skeleton.Node(n).Location
}

// Variables lists what the function writes and reads, in a format that has ir.Referring.
func (f *Function) Variables() ([]ir.Variable, error) { return f.features.Variables.Variables() }
