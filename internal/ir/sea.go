package ir

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/sea"
)

// A Blockless function is a sea of nodes. It has no control-flow graph, so its
// Load fails with the reason. Only the loops and view commands have a meaning
// for it.
type Blockless interface {
	Function
	Phased
	// Sea finds the loops.
	Sea() (*Sea, error)
	// Skeleton finds the loops and returns what a picture shows of them.
	Skeleton() (Skeleton, error)
}

// A Sea is a sea of nodes with its loops.
type Sea struct {
	*sea.Forest
	Nodes []SeaNode // by graph.Node; the IDs rise
	Note  string    // a caveat about the locations, if there is one
}

// A Skeleton presents a sea of nodes as an ordinary Function whose blocks are
// the control nodes, labelled like "#15 Loop", and whose edges are the control
// edges. Nodes that only keep a loop alive (V8's Terminate) are left out.
//
// After Load, the forest of the Analysis holds the sea's loops, not the natural
// ones. So a loop also holds the nodes on the way to its exit markers, and may
// lack a back edge. Preheaders and simplified form have no meaning here.
type Skeleton interface {
	Function
	// Node describes the control node n.
	Node(n graph.Node) SeaNode
	// Members lists the nodes of l that are neither control nodes nor in a
	// deeper loop: phis, then the body, then exit markers.
	Members(l loops.Loop) []SeaNode
}

// A SeaNode is one operation in a sea of nodes.
type SeaNode struct {
	ID       int              // as the input numbers it
	Opcode   string           // such as Phi
	Label    string           // the opcode with its parameters, such as Phi[kRepTagged]
	Inputs   []int            // by ID
	Control  bool             // control flows through it
	Location *source.Location // in the script, or nil
	Source   string           // the text around Location
}

// A Phased function is one of several graphs that its input holds for it.
type Phased interface {
	Phase() string
}
