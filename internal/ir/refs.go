package ir

import (
	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
)

// A Referrer has variables that may be written more than once, and in parts.
type Referrer interface {
	// Variables lists the roots that the function writes or reads.
	Variables() ([]Variable, error)
}

// A Variable is a root with its references in one function.
type Variable struct {
	Name         string
	Kind         string // such as "general" or "predicate"
	AddressTaken bool   // so it may change without being named
	Defs         []defuse.Def
	Uses         []defuse.Site
}

// A CallFollower may have edges for calls and returns in its graph. A cycle
// that only those close is neither a loop nor an irreducible region.
type CallFollower interface {
	// OwnBackEdges returns the back edges of a search that steps over calls.
	OwnBackEdges() []graph.Edge
}
