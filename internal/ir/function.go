package ir

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A Unit is a Function or a Sea. Different units of a module may be used
// concurrently.
//
// Every string that a unit gives may hold any bytes of the input; whoever prints
// one escapes it.
type Unit interface {
	File() string
	// Name is the name without sigil or quotes, as JSON gives it.
	Name() string
	// Title is the name for people, such as a demangled one.
	Title() string
}

// A Function is a control-flow graph with names and positions.
type Function interface {
	Unit
	// Load resets the graph of a to this function's, with its marks.
	Load(a *gyre.Analysis) error

	// BlockName is the name of n without sigil or quotes, as JSON gives it.
	BlockName(n graph.Node) string
	// BlockLabel is the name of n for people, such as %entry or BB3.
	BlockLabel(n graph.Node) string
	// BlockText returns the instructions of n, one a line. It is only for showing.
	BlockText(n graph.Node) []string
	// Line returns the line of File where n starts, or 0.
	Line(n graph.Node) int
	// Locate returns the source position of l, or nil.
	Locate(l loops.Loop) *source.Location
	// Explain completes a sentence that begins with the label of n and says why it
	// has the given mark: "ends in indirectbr".
	Explain(n graph.Node, mark graph.Mark) string

	// Features is asked of every function, so it must not allocate.
	Features() Features
}
