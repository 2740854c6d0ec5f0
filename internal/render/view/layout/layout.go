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

// longEdge is how many blocks, in reverse postorder, a long edge skips.
const longEdge = 64

// ErrTangled is the error for a graph whose drawing would be mostly lines.
var ErrTangled = errors.New("its edges would pass more than about 750,000 rows in all")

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
	// Thinned says that the graph was too tangled to give its long edges routes.
	// Each block keeps the shortest edge that leads down to it.
	Thinned bool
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
	fromSlot, toSlot int // where within their slots its ends are
	x                int // where it leaves from
	start            Point
	bends            []Point
}

// A level is a box being laid out. Its first row holds the lanes that enter and
// its last those that leave.
type level struct {
	Box
	cell
	*memory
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

// A hopKey names the hop from a box or lane towards a block, or a box's lane for it.
type hopKey struct {
	from   *cell
	target graph.Node
}

type builder struct {
	Input
	*memory
	levels []level
	blocks []cell
	lanes  [][]*hop // by target, within one level: the hops out of its lane's cells, from the bottom
	spans  []int    // the same: how long that lane is going to be
	hops   map[hopKey]*hop
	ports  map[hopKey]*cell
	work   int
	thin   bool
}

// New lays out a graph, or returns ErrTangled.
func New(in Input) (*Layout, error) {
	out, err := build(in, false)
	if err != nil {
		return build(in, true)
	}
	return out, nil
}

func build(in Input, thin bool) (*Layout, error) {
	b := &builder{Input: in, memory: memories.Get().(*memory), hops: map[hopKey]*hop{}, ports: map[hopKey]*cell{}, thin: thin}
	defer b.release()
	b.nest()
	routes, firsts := b.connectAll()
	for i := len(b.levels) - 1; i >= 0 && !b.isSpent(); i-- {
		l := &b.levels[i]
		l.rank()
		b.work += laneWork * b.laneCells(l)
		if b.isSpent() {
			break
		}
		b.addLanes(l)
		l.order()
		l.place()
		b.route(l)
	}
	if b.isSpent() {
		return nil, ErrTangled
	}
	out := b.assemble()
	points := make([]Point, 0, 5*len(routes))
	for i := range routes {
		start := len(points)
		points = trace(points, firsts[i])
		routes[i].Points = slices.Clip(points[start:])
		b.work += len(points) - start
		if b.isSpent() {
			return nil, ErrTangled
		}
	}
	out.Routes, out.Thinned = routes, thin
	return out, nil
}

func (b *builder) isSpent() bool { return b.work > maxWork }

func (b *builder) levelOf(n graph.Node) *level { return &b.levels[b.BoxOf[n]] }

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

// trace appends the points of a route. It unlinks the straight hops that it
// passes, so that the many routes along one lane do not each walk all of it.
func trace(points []Point, first *hop) []Point {
	points = append(points, first.start)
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
