// Package ir is what a reader gives to the commands: functions of any format,
// described so that no command needs to know which.
package ir

import (
	"fmt"
	"io"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A Source is one input, already decompressed and without a byte-order mark.
type Source struct {
	Name string // as the user gave it
	Text io.Reader
	Options
}

// Options are the flags that readers need.
type Options struct {
	Workers int
	// Instructions is set if the command needs more than graphs and positions:
	// BlockText, a Rewriter, a TripCounter and the like.
	Instructions bool

	Entry       string    // DOT
	Tags        string    // Go: build tags, separated by commas
	Tests       bool      // Go
	Progress    io.Writer // Go: a terminal to show progress on, or nil
	Phase       string    // TurboFan
	FollowCalls bool      // vISA
	GRFBytes    int       // vISA
}

// A Module is all that one input holds.
type Module struct {
	Functions []Function
	// Write, if the format can be rewritten, writes the input with the changes
	// that its Rewriters have made.
	Write func(io.Writer) error
}

// A Function is a control-flow graph with names and positions. Different
// functions of a module may be used concurrently.
//
// Every string may hold any bytes of the input; whoever prints one escapes it.
type Function interface {
	File() string
	// Name is the name without sigil or quotes, as JSON gives it.
	Name() string
	// Title is the name for people, such as a demangled one.
	Title() string
	// Load resets the graph of a to this function's, with its marks.
	Load(a *gyre.Analysis) error

	// BlockName is the name of n without sigil or quotes, as JSON gives it.
	BlockName(n graph.Node) string
	// BlockLabel is the name of n for people, such as %entry or BB3.
	BlockLabel(n graph.Node) string
	// BlockText returns the instructions of n, one a line.
	BlockText(n graph.Node) []string
	// Line returns the line of File where n starts, or 0.
	Line(n graph.Node) int
	// Locate returns the source position of l, or nil.
	Locate(l loops.Loop) *Location
	// Explain completes a sentence that begins with the label of n and says why it
	// has the given mark: "ends in indirectbr".
	Explain(n graph.Node, mark graph.Mark) string
}

// A Location is a position in source code. Column is 0 if unknown.
type Location struct {
	File         string
	Line, Column int
	InlinedAt    []Location // the call sites, innermost first
}

// String formats l as file:line:column.
func (l Location) String() string {
	if l.Column == 0 {
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// An Error is a fault in an input. Line and Column count from 1, Column in
// bytes; Line is 0 for a fault of the whole file.
type Error struct {
	File         string
	Line, Column int
	Message      string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return Location{File: e.File, Line: e.Line, Column: e.Column}.String() + ": " + e.Message
}
