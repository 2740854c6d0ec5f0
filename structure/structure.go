// Package structure turns a reducible control-flow graph into the nested block,
// loop, if and br of WebAssembly, for back ends and decompilers. It copies no
// code and adds no variable.
//
// [Steps] returns a flat list, in which [End] closes what [Block], [Loop] or
// [If] has opened. So a back end is one loop around one switch:
//
//	Op      Emit in Wasm                           In a language like Java
//	Block   block                                  L: {
//	Loop    loop                                   L: while (true) {
//	Code    the node, but for its terminator       the same
//	If      its condition, then if                 if (condition) {
//	Else    else                                   } else {
//	Switch  its index, then br_table 0 1 2 …       switch (index) { case 0: break L0; … }
//	Edge    the copies for phis or parameters      the same
//	Br      br Depth                               break L, or continue L for a Loop
//	Return  return or unreachable                  return or throw
//	End     end                                    }, after a break for a Loop
//
// Control that reaches an End goes on after it, even that of a Loop. It never
// reaches the end of the list; but Wasm's validator cannot tell, so finish a
// function that has results with unreachable. No construct takes or leaves
// operands.
//
// Each reachable node has one Code step and each of its edges one Edge step, so
// critical edges need no splitting. Unreachable nodes are left out, and marks
// are ignored. Make an irreducible graph reducible first, with package canon.
//
// The method is that of Norman Ramsey's "Beyond Relooper" (2022), with two
// changes. What follows a loop comes after its End, so that each Loop holds
// exactly a natural loop, and loops in a row do not nest. And a Br to where
// control would go anyway is left out, as is a Block that no Br then needs.
package structure

import (
	"errors"
	"fmt"

	"github.com/gyre/gyre/graph"
)

// An Op says what a [Step] does.
type Op uint8

const (
	// Block opens a construct that a Br leaves: it goes on after the End.
	Block Op = iota
	// Loop opens a construct that a Br starts again. Node is the loop's header.
	Loop
	// Code runs the instructions of Node, other than its terminator. If Node has
	// one successor, that Edge comes next; otherwise its If, Switch or Return.
	Code
	// If is the terminator of a Node with two successors. It opens a construct,
	// whose first arm runs if Node goes to its first successor.
	If
	// Else starts the arm for the second successor. Every If has one.
	Else
	// Switch is the terminator of a Node with three or more successors. It stands
	// directly inside a Block for each. To go to successor i, do a Br of depth i.
	Switch
	// Edge is passed exactly when the graph's Edge is taken. It is the place to
	// assign the phis or parameters of the target, as one parallel copy.
	Edge
	// Br branches to a Block or Loop around it, to get to Node.
	Br
	// Return is the terminator of a Node without successors. Control must not
	// go on from it.
	Return
	// End closes the innermost open construct.
	End
)

var opNames = [...]string{"block", "loop", "code", "if", "else", "switch", "edge", "br", "return", "end"}

// String returns the name of op, in lower case.
func (op Op) String() string {
	if int(op) >= len(opNames) {
		return fmt.Sprintf("Op(%d)", uint8(op))
	}
	return opNames[op]
}

// A Step is one instruction of a structured function.
type Step struct {
	Op Op
	// Node is the node that the Op speaks of. For Block, Edge and End it is graph.None.
	Node graph.Node
	// Edge is set only for the Op of that name.
	Edge graph.Edge
	// Depth is set only for Br. It counts the open constructs, Ifs included,
	// between the Br and its target: 0 is the innermost.
	Depth int
}

// String formats s as "code 3", "edge 3->4", "br 1" or "end". The number of a
// Br is its Depth.
func (s Step) String() string {
	switch s.Op {
	case Block, Else, End:
		return s.Op.String()
	case Edge:
		return fmt.Sprint(s.Op, " ", s.Edge)
	case Br:
		return fmt.Sprint(s.Op, " ", s.Depth)
	}
	return fmt.Sprint(s.Op, " ", s.Node)
}

// ErrIrreducible is what the error of [Steps] wraps.
var ErrIrreducible = errors.New("structure: the graph is irreducible")

// Steps returns g as structured control flow. It fails only if a reachable cycle
// has several entries. Time is near-linear, however deep the result nests.
func Steps(g *graph.Graph) ([]Step, error) {
	if g.Len() == 0 {
		return nil, nil
	}
	p, err := newPlan(g)
	if err != nil {
		return nil, err
	}
	return resolve(p.emit(), g.Len()), nil
}
