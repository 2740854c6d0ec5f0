package canon

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A region is a set of reachable blocks that the first of them dominates, and that
// reachable edges enter only there.
type region struct {
	loop loops.Loop // that is being transformed
	// blocks lists the region. If it is nil, the region is all of loop.
	blocks []graph.Node
	// copies has a key for each of blocks. Its value is the copy, once there is one.
	copies    map[graph.Node]graph.Node
	firstCopy graph.Node // the copies are this node and the next len(blocks)-1
}

func newRegion(l loops.Loop, blocks []graph.Node) region {
	r := region{loop: l, copies: make(map[graph.Node]graph.Node, len(blocks))}
	for _, n := range blocks {
		r.add(n)
	}
	return r
}

func (r *region) add(n graph.Node) {
	r.blocks = append(r.blocks, n)
	r.copies[n] = graph.None
}

func (r *region) contains(n graph.Node) bool {
	if r.blocks == nil {
		return r.loop.Contains(n)
	}
	_, ok := r.copies[n]
	return ok
}

func (r *region) all() iter.Seq[graph.Node] {
	if r.blocks == nil {
		return r.loop.Blocks()
	}
	return slices.Values(r.blocks)
}

// exitEdges returns the edges from r to blocks outside both r and its loop.
func (r *region) exitEdges(g *graph.Graph) (edges []graph.Edge) {
	for _, n := range r.blocks {
		for e := range g.OutEdges(n) {
			if !r.loop.Contains(e.To) && !r.contains(e.To) {
				edges = append(edges, e)
			}
		}
	}
	return edges
}

// dominatorOrder returns the blocks of r, each after its dominators, and the
// blocks outside r whose immediate dominator is in it.
func (r *region) dominatorOrder(doms *dom.Tree) (order, beyond []graph.Node) {
	order = append(order, r.blocks[0])
	for i := 0; i < len(order); i++ {
		for child := range doms.Children(order[i]) {
			if r.contains(child) {
				order = append(order, child)
			} else {
				beyond = append(beyond, child)
			}
		}
	}
	return order, beyond
}

// joinBeforeHeaders gives a new preheader to each loop at whose header the ways out of r
// end or meet, so that the phis which carry values out of r go there. In the header
// they would be values of its loop, and in a row of loops each would have to carry
// those of all before it.
func (t *Transformer) joinBeforeHeaders(r *region) {
	forest := t.a.Loops()
	_, beyond := r.dominatorOrder(t.a.Dom())
	for _, n := range beyond {
		if !forest.IsHeader(n) {
			continue
		}
		l, _ := forest.LoopOf(n)
		edges := slices.Collect(enteringEdges(t.g, l))
		if t.mayBeSplit(edges) {
			t.splitLater(n, []group{{edges: edges, role: Preheader, after: graph.None}})
			t.touch(l)
		}
	}
}

// exitObstacle returns a problem of the given kind with what keeps the exit edges
// of r from being split, or its values from being closed.
func (t *Transformer) exitObstacle(kind Kind, r region) Problem {
	p := problem(kind, r.loop.Header(), r.loop.Header())
	for _, edges := range runs(r.exitEdges(t.g), targetOf) {
		if q := problem(kind, p.Header, edges[0].To).blockedBy(t.g, slices.Values(edges)); !q.Fixable() {
			return q
		}
	}
	p.Obstacle, _ = t.values.leakedToken(r)
	return p
}

func (s *ssa[V]) leakedToken(r region) (n graph.Node, ok bool) {
	if s.unwinder == nil {
		return graph.None, false
	}
	for _, n := range r.blocks {
		for _, v := range slices.Clone(s.Values(n)) {
			if s.isToken(v) && len(s.usesOutside(&r, v)) > 0 {
				return n, true
			}
		}
	}
	return graph.None, false
}

// absorb puts one new block on edges, which lead out of r to one block, and adds it to r.
func (t *Transformer) absorb(r *region, edges []graph.Edge, role Role) graph.Node {
	groups := t.splitLater(edges[0].To, []group{{edges: edges, role: role, after: graph.None}})
	r.add(groups[0].node)
	return groups[0].node
}
