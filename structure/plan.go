package structure

import (
	"fmt"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A plan says where each node's code goes. Most nodes have one forward edge
// into them, and stand right after it. The others are followers: each stands
// after the End of a Block, which is around all its forward edges.
//
//   - A node that is outside a loop of its immediate dominator follows the
//     outermost such loop.
//   - Any other node with several forward edges follows its immediate dominator.
//
// The followers of one thing are in layout order, so an edge from one to
// another leads to a Block that is still open.
type plan struct {
	g      *graph.Graph
	forest *loops.Forest
	places []place // by node
}

type place struct {
	// The last follower of the node's code and of the loop that it heads, and the
	// follower before the node in its own list. Each may be graph.None.
	afterCode, afterLoop, previous graph.Node
	follows                        bool
}

func newPlan(g *graph.Graph) (*plan, error) {
	p := &plan{g, loops.New(g), make([]place, g.Len())}
	for _, e := range g.Search().BackEdges() {
		if !p.forest.IsBackEdge(e.From, e.To) {
			return nil, fmt.Errorf("%w: edge %v closes a cycle with several entries", ErrIrreducible, e)
		}
	}

	doms, layout := dom.New(g), p.forest.Layout()
	follows := make([]*graph.Node, g.Len()) // by node: the list that it belongs in
	var headers []graph.Node                // of the loops around n, outermost first
	for _, n := range layout {
		p.places[n] = place{afterCode: graph.None, afterLoop: graph.None}
		headers = headers[:p.outerDepth(n)]
		if p.forest.IsHeader(n) {
			headers = append(headers, n)
		}
		for child := range doms.Children(n) {
			if depth := p.outerDepth(child); depth < len(headers) {
				follows[child] = &p.places[headers[depth]].afterLoop
			} else if p.isMerge(child) {
				follows[child] = &p.places[n].afterCode
			}
		}
		if last := follows[n]; last != nil {
			p.places[n].follows, p.places[n].previous = true, *last
			*last = n
		}
	}
	return p, nil
}

// outerDepth counts the loops around n, other than one that n heads. They all
// hold its immediate dominator too.
func (p *plan) outerDepth(n graph.Node) int {
	if p.forest.IsHeader(n) {
		return p.forest.Depth(n) - 1
	}
	return p.forest.Depth(n)
}

// isMerge reports whether several forward edges lead to n.
func (p *plan) isMerge(n graph.Node) bool {
	forward := 0
	for _, pred := range p.g.Preds(n) {
		if p.g.Search().Index(pred) >= 0 && !p.forest.IsBackEdge(pred, n) {
			forward++
		}
	}
	return forward > 1
}
