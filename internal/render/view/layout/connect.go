package layout

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// nest makes the levels, and lists the items of each in reverse postorder.
func (b *builder) nest() {
	b.levels = make([]level, len(b.Boxes))
	sizes := make([]int, len(b.Boxes))
	for i := len(b.Boxes) - 1; i > 0; i-- {
		sizes[b.Boxes[i].Parent] += sizes[i] + 1
	}
	for i, box := range b.Boxes {
		l := &b.levels[i]
		l.Box, l.inner, l.memory = box, l, b.memory
		if i > 0 {
			l.parent = &b.levels[box.Parent]
			l.first = l.parent.end
			l.parent.end += sizes[i] + 1
		}
		l.end = l.first + 1 // and grows as its children come
	}
	b.blocks = b.cellStore.slice(b.Graph.Len())
	b.lanes, b.spans = b.laneLists.slice(len(b.blocks)), b.intLists.slice(len(b.blocks))
	for i, n := range reversePostorder(b.Graph) {
		c, l := &b.blocks[n], b.levelOf(n)
		c.Size, c.turn = b.Sizes[n], i
		if l.parent != nil && l.Header == n {
			l.header = c
		}
		b.cellLists.push(&l.items, c)
		for ; len(l.items) == 1 && l.parent != nil; l = l.parent { // a box has the turn of its first block
			l.turn = i
			b.cellLists.push(&l.parent.items, &l.cell)
		}
	}
}

// reversePostorder lists dead blocks too, before the live ones.
func reversePostorder(g *graph.Graph) []graph.Node {
	order := slices.Clone(g.Search().Postorder())
	if len(order) < g.Len() {
		order = appendDead(g, order)
	}
	slices.Reverse(order)
	return order
}

// appendDead continues a postorder with the blocks that it lacks.
func appendDead(g *graph.Graph, order []graph.Node) []graph.Node {
	seen := make([]bool, g.Len())
	for _, n := range order {
		seen[n] = true
	}
	type frame struct {
		node  graph.Node
		succs []graph.Node
	}
	var stack []frame
	visit := func(n graph.Node) {
		if !seen[n] {
			seen[n], stack = true, append(stack, frame{n, g.Succs(n)})
		}
	}
	for n := range g.Nodes() {
		visit(n)
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			if len(top.succs) == 0 {
				order, stack = append(order, top.node), stack[:len(stack)-1]
			} else {
				next := top.succs[0]
				top.succs = top.succs[1:]
				visit(next)
			}
		}
	}
	return order
}

// connectAll returns a route, as yet without points, and its first hop for each pair of blocks with an edge.
func (b *builder) connectAll() (routes []Route, firsts []*hop) {
	skips := func(from, to graph.Node) int { return b.blocks[to].turn - b.blocks[from].turn }
	shortest, edges := b.intLists.slice(len(b.blocks)), 0
	for to := range b.Graph.Nodes() {
		edges += len(b.Graph.Preds(to))
		for _, from := range b.Graph.Preds(to) {
			if n := skips(from, to); n > 0 && (shortest[to] == 0 || n < shortest[to]) {
				shortest[to] = n
			}
		}
	}
	routes, firsts = make([]Route, 0, edges), b.hopLists.slice(edges)[:0]
	connected := b.intLists.slice(len(b.blocks)) // by target: the last block with a route to it, plus 1
	for from := range b.Graph.Nodes() {
		for _, to := range b.Graph.Succs(from) {
			if b.thin && skips(from, to) > max(longEdge, shortest[to]) {
				continue
			}
			if connected[to] != int(from)+1 && !b.isSpent() {
				connected[to] = int(from) + 1
				first, kind := b.connect(from, to)
				routes, firsts = append(routes, Route{From: from, To: to, Kind: kind}), append(firsts, first)
			}
		}
	}
	return routes, firsts
}

// connect makes the hops of an edge: out of boxes, across the box that holds
// both ends, and into boxes.
func (b *builder) connect(source, target graph.Node) (first *hop, kind Kind) {
	from, l := &b.blocks[source], b.levelOf(source)
	var last *hop
	newHop := func(to, toPort *cell) *hop {
		h := b.hopStore.new(hop{from: from, to: to, toPort: toPort, target: target})
		b.hopLists.push(&l.hops, h)
		return h
	}
	link := func(to, toPort *cell) {
		b.work++
		if first == nil { // only this hop is sure to be the edge's own
			first = newHop(to, toPort)
			last = first
			return
		}
		key := hopKey{from, target}
		h := b.hops[key]
		if h == nil {
			h = newHop(to, toPort)
			h.fromPort, b.hops[key] = b.ports[key], h
		}
		last.next, last = h, h
	}
	port := func(box *level, list *[]*cell, turn int) *cell {
		key := hopKey{&box.cell, target}
		c := b.ports[key]
		if c == nil {
			b.work += laneWork
			c = b.cellStore.new(cell{turn: turn})
			b.ports[key] = c
			b.cellLists.push(list, c)
		}
		return c
	}
	for ; !l.holds(b.levelOf(target)); from, l = &l.cell, l.parent {
		link(port(l, &l.outs, len(b.blocks)), nil)
		kind = Exit
	}
	var entered []*level
	to := &b.blocks[target]
	for inner := b.levelOf(target); inner != l; inner = inner.parent {
		entered, to = append(entered, inner), &inner.cell
	}
	if to == l.header {
		kind = Back
	} else if to.turn <= from.turn {
		kind = Retreat
	}
	for _, inner := range slices.Backward(entered) {
		lane := port(inner, &inner.ins, -1)
		link(&inner.cell, lane)
		from, l = lane, inner
	}
	link(&b.blocks[target], nil)
	return first, kind
}
