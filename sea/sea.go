// Package sea finds the loops of a sea of nodes, as V8's TurboFan does.
//
// Such a graph has no blocks, only nodes and their inputs. A node is in a loop
// if it lies between the loop's header and a back edge or an exit marker: it
// depends on the header, and one of those depends on it. A value that does not
// depend on the header is outside the loop, wherever the source code has it.
//
// Describe your graph with a [Graph], and [Find] returns a [Forest]. Nodes that
// the end does not reach through inputs are ignored, and are in no loop.
package sea

import (
	"fmt"

	"github.com/gyre/gyre/graph"
)

// A Graph is a sea of nodes numbered from 0.
type Graph interface {
	// Len returns the number of nodes.
	Len() int
	// Inputs returns all inputs of n, of whatever sort: value, effect or
	// control. An input may repeat, and an empty slot is graph.None. The slice
	// is not kept past the next call.
	Inputs(n graph.Node) []graph.Node
	// Role says what n means for loops.
	Role(n graph.Node) Role
}

// A Kind tells apart the nodes that give loops their shape.
type Kind uint8

const (
	// Plain is any other node.
	Plain Kind = iota
	// Header is the control node that starts a loop. All its inputs but the
	// entry are back edges.
	Header
	// Phi merges values or effects. If its anchor is a Header, it is a header
	// node of that loop, and all its inputs but those two are back edges.
	Phi
	// Exit marks control that leaves a loop. Its anchor is the Header. Exit
	// markers are optional; without them, code that only leads out of a loop is
	// not in it.
	Exit
	// ExitValue marks a value or effect that leaves a loop. Its anchor is an Exit.
	ExitValue
)

// A Role is a node's Kind, with the positions of its special inputs. A node
// whose anchor is of another kind, such as the phi of a merge, counts as Plain.
type Role struct {
	Kind   Kind
	Entry  int // of a Header or Phi: the index of the input from before the loop
	Anchor int // of a Phi, Exit or ExitValue: the index of the input that it belongs to
}

// A CycleError reports a cycle that no back edge breaks.
type CycleError struct {
	// Nodes lists the cycle. Each node has the next as an input, and the last
	// has the first.
	Nodes []graph.Node
}

// Error names one node of the cycle.
func (e *CycleError) Error() string {
	return fmt.Sprintf("sea: node %d is on a cycle that passes through no back edge of a loop header", e.Nodes[0])
}

// Find returns the loops among the nodes that end reaches through inputs. It
// fails with a [CycleError], or if g names a node or an input that is not there.
//
// Memory is linear in the size of g, however many loops it has. Time is
// near-linear for loops in rows and nests of any depth. Only a deep nest in
// which values feed the outer loops in no regular pattern can cost up to edges
// times loops over 64, since it can pose any question of reachability.
func Find(g Graph, end graph.Node) (*Forest, error) {
	s, err := survey(g, end)
	if err != nil {
		return nil, err
	}
	return newForest(s, s.spread(4*(len(s.order)+len(s.inputs)))), nil
}
