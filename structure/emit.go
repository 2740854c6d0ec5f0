package structure

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// A draft is a Step whose branches still name their targets. Block, Loop and Br
// have the target for node, as has the End of a Block; the Blocks of a Switch,
// which no Br names, have graph.None.
type draft struct {
	op   Op
	node graph.Node
	// For Edge, the edge is the index-th of node, and leads to to.
	to    graph.Node
	index int32
	// back marks a Br to a Loop, and the End of one.
	back bool
}

// An emitter writes drafts in order. Instead of recursing, it keeps a stack of
// what is yet to be written, in which Code stands for a node with its loop, its
// followers and all that they lead to.
type emitter struct {
	*plan
	out, todo []draft
}

func (p *plan) emit() []draft {
	e := emitter{plan: p, out: make([]draft, 0, 4*p.g.Len())}
	e.later(draft{op: Code, node: p.g.Entry()})
	for len(e.todo) > 0 {
		next := e.todo[len(e.todo)-1]
		e.todo = e.todo[:len(e.todo)-1]
		if next.op == Code {
			e.node(next.node)
		} else {
			e.now(next)
		}
	}
	return e.out
}

func (e *emitter) now(d draft) { e.out = append(e.out, d) }

// later puts drafts, in order, before all else that is yet to be written.
func (e *emitter) later(drafts ...draft) {
	for _, d := range slices.Backward(drafts) {
		e.todo = append(e.todo, d)
	}
}

func (e *emitter) node(n graph.Node) {
	if e.forest.IsHeader(n) {
		e.openBlocks(e.places[n].afterLoop)
		e.now(draft{op: Loop, node: n})
		e.later(draft{op: End, node: n, back: true})
	}
	e.openBlocks(e.places[n].afterCode)

	terminator, succs := Return, e.g.Succs(n)
	switch len(succs) {
	case 0:
	case 1:
		e.now(draft{op: Code, node: n})
		e.edgeLater(n, 0)
		return
	case 2:
		terminator = If
		e.later(draft{op: End, node: graph.None})
		e.edgeLater(n, 1)
		e.later(draft{op: Else, node: n})
		e.edgeLater(n, 0)
	default:
		terminator = Switch
		for i := range slices.Backward(succs) {
			e.now(draft{op: Block, node: graph.None})
			e.edgeLater(n, i)
			e.later(draft{op: End, node: graph.None})
		}
	}
	e.now(draft{op: Code, node: n})
	e.now(draft{op: terminator, node: n})
}

// openBlocks opens a Block for each of a list of followers, the last outermost.
func (e *emitter) openBlocks(last graph.Node) {
	for n := last; n != graph.None; n = e.places[n].previous {
		e.now(draft{op: Block, node: n})
		e.later(draft{op: End, node: n}, draft{op: Code, node: n})
	}
}

func (e *emitter) edgeLater(from graph.Node, index int) {
	to := e.g.Succs(from)[index]
	arrive := draft{op: Br, node: to, back: e.forest.IsBackEdge(from, to)}
	if !arrive.back && !e.places[to].follows {
		arrive.op = Code
	}
	e.later(draft{op: Edge, node: from, to: to, index: int32(index)}, arrive)
}
