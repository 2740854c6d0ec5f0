package ir

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// Features are what only some formats' functions have; any field may be empty.
// A wrapper of a function copies them whole, so that it cannot lose one.
//
// Each method that takes an Analysis wants the one that Load has just filled.
type Features struct {
	// Phase names the graph, if the input holds several for the function.
	Phase string
	// Pass is the compiler pass after which the function was printed, in a log.
	Pass string
	// Unseen counts the passes just before Pass that the log shows only in part.
	Unseen int
	// IsSource is set if the input is source code itself. Where a directive gives a
	// block another file than its function, Positions has it.
	IsSource bool
	// Unnamed is set if the function's Name is only its number.
	Unnamed bool

	Rewriter     Rewriter
	Values       ValueTracker
	Trips        TripCounter
	Variables    Referrer
	Annotations  Annotator
	Positions    BlockLocator
	Instructions InstructionLocator
	Contents     Inspector
	Treatments   Examiner
	CallLoops    CallLooper
	CallEdges    CallFollower
	Machine      Machine
	Skeleton     Skeleton
}

// A Rewriter can be transformed.
type Rewriter interface {
	// Rewrite calls transform with a Transformer for the function, and keeps the
	// outcome for Module.Write. From then on BlockLabel knows the new blocks.
	// After an error the function stays as it was.
	Rewrite(a *gyre.Analysis, transform func(*canon.Transformer)) error
}

// A ValueTracker has SSA values, and so can be in loop-closed form or not.
type ValueTracker interface {
	// Escapes lists the values that are used outside their loop without a phi at its exit.
	Escapes(a *gyre.Analysis) ([]Escape, error)
}

// An Escape is a use that breaks loop-closed form.
type Escape struct {
	Value  string     // as the input spells it
	Header graph.Node // of the loop that it leaves
	Line   int        // of the use
}

// An Annotator knows which loops its producer has declared parallel.
type Annotator interface {
	Parallel(a *gyre.Analysis) (func(loops.Loop) bool, error)
	// IsAnnotated reports whether l has such a declaration, which may not cover all of it.
	IsAnnotated(l loops.Loop) bool
}

// A BlockLocator knows source positions of blocks, not only of loops.
type BlockLocator interface {
	// LocateBlock returns a position within n, or nil.
	LocateBlock(n graph.Node) *source.Location
}

// An InstructionLocator knows source positions of instructions.
type InstructionLocator interface {
	// LocateInstructions has a position, or nil, for each line of BlockText. It may
	// be empty if the function has no positions.
	LocateInstructions(n graph.Node) []*source.Location
}

// A CallLooper has loops that are calls, such as Go's range over a function.
type CallLooper interface {
	CallLoops() []CallLoop
	// OuterDepthAt is the number of loops in other functions that are around n, if
	// this one is the body of a CallLoop.
	OuterDepthAt(n graph.Node) int
}

// A CallLoop is a call that runs another function once for each iteration.
type CallLoop struct {
	Kind     string     // such as "range-over-func"
	Block    graph.Node // holds the call
	Body     string     // the Name of the function
	Location *source.Location
}
