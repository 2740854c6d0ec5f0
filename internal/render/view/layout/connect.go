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
		l.Box, l.inner = box, l
		if i > 0 {
			l.parent = &b.levels[box.Parent]
			l.first = l.parent.end
			l.parent.end += sizes[i] + 1
		}
		l.end = l.first + 1 // and grows as its children come
	}
	b.blocks = make([]cell, b.Graph.Len())
	for i, n := range reversePostorder(b.Graph) {
		c, l := &b.blocks[n], b.levelOf(n)
		c.Size, c.turn = b.Sizes[n], i
		if l.parent != nil && l.Header == n {
			l.header = c
		}
		for l.items = append(l.items, c); len(l.items) == 1 && l.parent != nil; l = l.parent {
			l.turn = i
			l.parent.items = append(l.parent.items, &l.cell)
		}
	}
}

// reversePostorder lists dead blocks too, before the live ones.
func reversePostorder(g *graph.Graph) []graph.Node {
	order := slices.Clone(g.Search().Postorder())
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
		for visit(n); len(stack) > 0; {
			if top := &stack[len(stack)-1]; len(top.succs) == 0 {
				order, stack = append(order, top.node), stack[:len(stack)-1]
			} else {
				next := top.succs[0]
				top.succs = top.succs[1:]
				visit(next)
			}
		}
	}
	slices.Reverse(order)
	return order
}

func (b *builder) connectAll() (routes []Route, firsts []*hop) {
	skips := func(from, to graph.Node) int { return b.blocks[to].turn - b.blocks[from].turn }
	shortest := make([]int, len(b.blocks))
	for to := range b.Graph.Nodes() {
		for _, from := range b.Graph.Preds(to) {
			if n := skips(from, to); n > 0 && (shortest[to] == 0 || n < shortest[to]) {
				shortest[to] = n
			}
		}
	}
	for from := range b.Graph.Nodes() {
		for _, to := range b.Graph.Succs(from) {
			if b.thin && skips(from, to) > max(longEdge, shortest[to]) {
				continue
			}
			if b.hops[hopKey{&b.blocks[from], to}] == nil && !b.spent(0) {
				routes = append(routes, Route{From: from, To: to, Kind: b.connect(from, to)})
				firsts = append(firsts, b.hops[hopKey{&b.blocks[from], to}])
			}
		}
	}
	return routes, firsts
}

// connect makes the hops of an edge: out of boxes, across the box that holds
// both ends, and into boxes.
func (b *builder) connect(source, target graph.Node) (kind Kind) {
	from, l := &b.blocks[source], b.levelOf(source)
	last := new(hop)
	link := func(to, toPort *cell) {
		b.work++
		h := b.hops[hopKey{from, target}]
		if h == nil {
			h = &hop{from: from, to: to, toPort: toPort, target: target}
			if from.inner != nil {
				h.fromPort = b.ports[hopKey{from, target}]
			}
			b.hops[hopKey{from, target}], l.hops = h, append(l.hops, h)
		}
		last.next, last = h, h
	}
	port := func(box *level, list *[]*cell, turn int) *cell {
		c := b.ports[hopKey{&box.cell, target}]
		if c == nil {
			b.work += laneWork
			c = &cell{turn: turn}
			b.ports[hopKey{&box.cell, target}], *list = c, append(*list, c)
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
	return kind
}
