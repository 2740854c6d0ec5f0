// Package layout places a control-flow graph in the plane by its loop forest.
//
// Each box, which is a loop or a region, is laid out on its own, innermost
// first, and is then one large cell of the box around it. Within a box the method
// is that of Sugiyama, Tagawa and Toda: put the cells in rows, order each row,
// choose columns, and route the edges through the channels between the rows. All
// edges to one block share a lane, and edges that lead up run in a gutter on the
// left. Only integers are used, so every machine gives the same picture.
package layout

import (
	"errors"
	"slices"

	"github.com/gyre/gyre/graph"
)

// maxWork bounds time and memory. Lanes and bends can be quadratic in number, as
// when each of n blocks in a line has an edge to another n rows down.
const (
	maxWork  = 6_000_000
	laneWork = 8
)

// ErrTangled is the error for a graph whose drawing would be mostly lines.
var ErrTangled = errors.New("its edges would pass more than 750,000 rows in all")

// TitleHeight is the room that each box keeps free at its top.
const TitleHeight = 28

// A Point is a position in pixels. Y grows downward.
type Point struct{ X, Y int }

// A Size is a width and a height.
type Size struct{ W, H int }

// A Rect has its top left corner at Point.
type Rect struct {
	Point
	Size
}

// A Box groups blocks.
type Box struct {
	Parent int        // an earlier box
	Header graph.Node // graph.None unless the box is a loop
	// Left and Right are the widths of the title's two parts, which stand on
	// either side of the edges that enter.
	Left, Right int
}

// An Input is a graph with its nesting. Box 0 stands for the whole graph.
type Input struct {
	Graph *graph.Graph
	Boxes []Box
	BoxOf []int  // by node: the innermost box
	Sizes []Size // by node; at least 64 by 24
}

// A Kind says what an edge does.
type Kind uint8

// An edge that leaves one loop for the header of an outer one is a Back edge.
const (
	Forward Kind = iota
	Exit         // leaves a box
	Back         // leads up to the header of a loop
	Retreat      // leads up, and closes a cycle that is no loop
)

// A Route is a line of horizontal and vertical pieces. It stands for all edges
// between two blocks.
type Route struct {
	From, To graph.Node
	Kind     Kind
	Points   []Point
}

// A Frame is the place of a box.
type Frame struct {
	Rect
	Entries []int // where edges cross its top, from left to right
}

// A Layout is the place of everything. Boxes[0] is the whole picture.
type Layout struct {
	Blocks []Rect // by node
	Boxes  []Frame
	Routes []Route
}

// A cell takes up room in a row: a block, an inner box, or a piece of a lane.
type cell struct {
	Size
	inner     *level // if it is a box
	in, out   []*hop // the hops that lead down
	up        []*hop // the hops out of it that lead up
	reentered bool   // a hop leads up to it
	turn      int    // blocks and boxes: the place in reverse postorder
	row, pos  int
	x         int // of its centre, within its box
	lean      int // of a block: from its centre to where it is entered

	above, below int // the longest paths that end and start here, counted in blocks
	key          int // for sorting its row
	column       *column
	shift        int // from the column's x to its own
}

func (c *cell) isLane() bool { return c.W == 0 }

// A hop is a piece of all the routes from one cell to one block.
type hop struct {
	from, to         *cell
	fromPort, toPort *cell // for an end at a box: the lane inside that goes on
	target           graph.Node
	next             *hop
	weight           int // the longest path through it
	x                int // where it leaves from
	start            Point
	bends            []Point
}

// A level is a box being laid out. Its first row holds the lanes that enter and
// its last those that leave.
type level struct {
	Box
	cell
	parent     *level
	first, end int     // the interval of its descendants, in preorder
	items      []*cell // blocks and boxes
	ins, outs  []*cell
	header     *cell
	hops       []*hop
	rows       [][]*cell
	tops       []int // by row
	origin     Point
}

func (l *level) holds(inner *level) bool { return l.first <= inner.first && inner.first < l.end }

// A hopKey names the hop from a cell towards a block, or a box's lane for it.
type hopKey struct {
	from   *cell
	target graph.Node
}

type builder struct {
	Input
	levels []level
	blocks []cell
	hops   map[hopKey]*hop
	ports  map[hopKey]*cell
	work   int
}

// New lays out a graph, or returns ErrTangled.
func New(in Input) (*Layout, error) {
	b := &builder{Input: in, hops: map[hopKey]*hop{}, ports: map[hopKey]*cell{}}
	b.nest()
	routes, firsts := b.connectAll()
	for i := len(b.levels) - 1; i >= 0 && !b.spent(0); i-- {
		l := &b.levels[i]
		l.rank()
		if b.addLanes(l); b.spent(0) {
			break
		}
		l.order()
		l.place()
		b.route(l)
	}
	if b.spent(0) {
		return nil, ErrTangled
	}
	out := b.assemble()
	for i := range routes {
		if routes[i].Points = trace(firsts[i]); b.spent(len(routes[i].Points)) {
			return nil, ErrTangled
		}
	}
	out.Routes = routes
	return out, nil
}

// spent counts work, and reports whether there has been too much.
func (b *builder) spent(work int) bool {
	b.work += work
	return b.work > maxWork
}

func (b *builder) levelOf(n graph.Node) *level { return &b.levels[b.BoxOf[n]] }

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
	for from := range b.Graph.Nodes() {
		for _, to := range b.Graph.Succs(from) {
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

// assemble turns the coordinates within each box into those of the picture.
func (b *builder) assemble() *Layout {
	out := &Layout{Blocks: make([]Rect, len(b.blocks)), Boxes: make([]Frame, len(b.levels))}
	for i := range b.levels {
		l := &b.levels[i]
		if l.parent != nil {
			l.origin = l.parent.corner(&l.cell)
		}
		out.Boxes[i].Rect = Rect{l.origin, l.Size}
		for _, lane := range l.rows[0] {
			out.Boxes[i].Entries = append(out.Boxes[i].Entries, l.origin.X+lane.x)
		}
		for _, h := range l.hops {
			h.start = h.start.plus(l.origin)
			for j, p := range h.bends {
				h.bends[j] = p.plus(l.origin)
			}
		}
	}
	for n := range b.Graph.Nodes() {
		out.Blocks[n] = Rect{b.levelOf(n).corner(&b.blocks[n]), b.Sizes[n]}
	}
	return out
}

func (l *level) corner(c *cell) Point { return Point{c.x - c.W/2, l.tops[c.row]}.plus(l.origin) }

func (p Point) plus(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// trace collects the points of a route. It unlinks the straight hops that it
// passes, so that the many routes along one lane do not each walk all of it.
func trace(first *hop) []Point {
	points := []Point{first.start}
	for h := first; h != nil; h = h.next {
		points = append(points, h.bends...)
		bent := h.next
		for bent != nil && len(bent.bends) == 0 {
			bent = bent.next
		}
		for straight := h; straight != bent; {
			straight, straight.next = straight.next, bent
		}
	}
	return points
}
