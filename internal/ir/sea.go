package ir

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/sea"
)

// A Sea is a function as a sea of nodes. It has no blocks, so only the commands
// about loops have a meaning for it.
type Sea interface {
	Unit
	// Phase names this graph among those that the input holds.
	Phase() string
	// Find finds the loops.
	Find() (*SeaLoops, error)
	// Skeleton finds the loops, and returns the control nodes as a Function with
	// Features.Skeleton.
	Skeleton() (Function, error)
	// Refusal says what to do instead of a command that needs blocks.
	Refusal() error
}

// SeaLoops are the nodes and loops of a Sea.
type SeaLoops struct {
	*sea.Forest
	Nodes []SeaNode // by graph.Node; the IDs rise
	Note  string    // a caveat about the locations, if there is one
}

// A Skeleton belongs to a Function whose blocks are the control nodes of a Sea,
// labelled like "#15 Loop", and whose edges are its control edges. Nodes that only
// keep a loop alive (V8's Terminate) are left out.
//
// After Load, the forest of the Analysis holds the sea's loops, not the natural
// ones. So a loop also holds the nodes on the way to its exit markers, and may
// lack a back edge. Preheaders and simplified form have no meaning here.
type Skeleton interface {
	// Node describes the control node n.
	Node(n graph.Node) SeaNode
	// Members lists the nodes of l that are neither control nodes nor in a
	// deeper loop: phis, then the body, then exit markers.
	Members(l loops.Loop) []SeaNode
}

// A SeaNode is one operation in a sea of nodes.
type SeaNode struct {
	ID       int              // as the input numbers it
	Line     int              // of the input
	Opcode   string           // such as Phi
	Label    string           // the opcode with its parameters, such as Phi[kRepTagged]
	Inputs   []int            // by ID
	Control  bool             // control flows through it
	Location *source.Location // in the script, or nil
	Source   string           // the text around Location
}
