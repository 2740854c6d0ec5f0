package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/gyre/gyre/graph"
)

const (
	padding    = 16 // inside a box
	gutterGap  = 12 // between the lines of a gutter
	trackGap   = 10 // between the tracks of a channel
	channelGap = 26 // between two rows, without tracks
	portGap    = 20 // between the two ways out of a branch
	sidestep   = laneGap / 2
)

// A riser is the line in the gutter that all hops up to one target share.
type riser struct {
	arrival     *hop // from the gutter to the target
	tails       []*hop
	top, bottom int // rows
	line        int // 0 is next to the cells
}

// A run is the horizontal part of a hop.
type run struct {
	*hop
	x1, x2 int
	net    *net
}

// A net is the runs that may share a track, because they start or end together.
type net struct {
	class     int
	anchor    int // the x that they share
	low, high int
	track     int
}

// The classes of net, from the top of a channel to its bottom.
const (
	toGutter = iota
	fanOut
	rightward
	leftward
	fanIn
	fromGutter
)

// route fixes the size of l, the heights of its rows and the bends of its hops.
func (b *builder) route(l *level) {
	risers, lines := l.risers()
	l.frame(lines)
	runs := make([][]run, len(l.rows)) // by the row above the channel
	for r, row := range l.rows {
		for _, c := range row {
			c.choosePorts()
			for _, h := range c.out {
				if to := h.to; to.inner == nil && len(to.in) == 1 && !to.reentered && abs(h.x-to.x) < to.W/2-12 {
					to.lean = h.x - to.x // which saves two bends
				}
				runs[r] = append(runs[r], run{hop: h, x1: h.x, x2: h.endX()})
			}
		}
	}
	for _, r := range risers {
		a := r.arrival
		a.x = padding + (lines-1-r.line)*gutterGap
		if !l.bySide(a.to, a) {
			runs[a.to.row-1] = append(runs[a.to.row-1], run{hop: a, x1: a.x, x2: a.endX()})
		}
		for _, h := range r.tails {
			if !l.bySide(h.from, h) {
				runs[h.from.row] = append(runs[h.from.row], run{hop: h, x1: h.x, x2: a.x})
			}
		}
	}
	for r, row := range l.rows {
		l.tops = append(l.tops, l.H)
		for _, c := range row {
			l.H = max(l.H, l.tops[r]+c.H)
			for _, h := range slices.Concat(c.out, c.up) {
				h.start = Point{h.x, l.tops[r] + c.H}
			}
		}
		if r < len(l.rows)-1 {
			b.channel(l, r, runs[r])
		}
	}
	for _, r := range risers {
		l.routeBySide(r)
	}
	for _, h := range l.hops {
		if h.next == nil && (h.from != nil || !l.bySide(h.to, h)) {
			h.bends = append(h.bends, Point{h.endX(), l.tops[h.to.row]})
		}
	}
}

func (h *hop) endX() int { return h.to.x + h.to.lean + offset(h.to, h.toPort) }

// risers groups the hops that lead up, and gives the shorter groups the inner
// lines of the gutter.
func (l *level) risers() (risers []*riser, lines int) {
	byTarget := make(map[graph.Node]*riser)
	for _, c := range l.items {
		for _, h := range c.up {
			r := byTarget[h.target]
			if r == nil {
				r = &riser{arrival: &hop{to: h.to, toPort: h.toPort, target: h.target, next: h.next}, top: h.to.row - 1, bottom: h.to.row}
				byTarget[h.target], risers, l.hops = r, append(risers, r), append(l.hops, r.arrival)
			}
			r.tails, h.next = append(r.tails, h), r.arrival
			r.top, r.bottom = min(r.top, c.row), max(r.bottom, c.row)
		}
	}
	slices.SortStableFunc(risers, func(a, b *riser) int {
		// Taking every fourth row in turn keeps a chain of short risers from becoming a stair.
		return cmp.Or((a.bottom-a.top)-(b.bottom-b.top), a.top%4-b.top%4)
	})
	used := newSkyline(len(l.rows))
	for _, r := range risers {
		r.line = used.stack(r.top, r.bottom)
		lines = max(lines, r.line+1)
	}
	return risers, lines
}

// frame moves the cells into the box, clear of the gutter and the title.
func (l *level) frame(gutterLines int) {
	left, right := math.MaxInt, math.MinInt
	for _, row := range l.rows {
		for _, c := range row {
			left, right = min(left, c.x-c.W/2), max(right, c.x-c.W/2+c.W)
		}
	}
	if left > right {
		left, right = 0, 0
	}
	shift := padding - left
	if gutterLines > 0 {
		shift += gutterLines*gutterGap + 10
	}
	titleEnd := l.Left + l.Right
	if entries := l.rows[0]; len(entries) > 0 {
		shift = max(shift, l.Left-entries[0].x)
		titleEnd = entries[len(entries)-1].x + shift + l.Right
	}
	l.W = max(right+shift+padding, titleEnd)
	for _, row := range l.rows {
		for _, c := range row {
			c.x += shift
		}
	}
}

// bySide reports whether h, on its way up, can use the left side of c. It must
// be a block with nothing but lanes between it and the gutter, and only one hop
// may leave there.
func (l *level) bySide(c *cell, h *hop) bool {
	return c.inner == nil && (h.from == nil || h == c.up[0]) &&
		!slices.ContainsFunc(l.rows[c.row][:c.pos], func(c *cell) bool { return !c.isLane() })
}

func (l *level) routeBySide(r *riser) {
	side := func(c *cell, lean int) Point {
		y := l.tops[c.row] + c.H/2
		if c.reentered && len(c.up) > 0 { // it is left and entered on this side
			y += lean * c.H / 4
		}
		return Point{c.x - c.W/2, y}
	}
	a := r.arrival
	if l.bySide(a.to, a) {
		end := side(a.to, -1)
		a.bends = []Point{{a.x, end.Y}, end}
	}
	for _, h := range r.tails {
		if l.bySide(h.from, h) {
			h.start = side(h.from, 1)
			h.bends = []Point{{a.x, h.start.Y}}
		}
	}
}

// choosePorts decides where each hop leaves c. The two ways out of a branch get
// a port each, and the many of a switch share one.
func (c *cell) choosePorts() {
	for _, h := range c.up {
		if h.x = c.x + offset(c, h.fromPort); c.inner == nil {
			h.x -= c.W/2 - 8
		}
	}
	left, right := c.x-c.W/2+16, c.x+c.W/2-10
	for _, h := range c.out {
		h.x = c.x + offset(c, h.fromPort)
		switch end := h.endX(); {
		case c.inner != nil || c.isLane() || len(c.out) > 2:
		case left <= end && end <= right:
			h.x = end
		case len(c.out) == 2 && end < left:
			h.x = c.x - c.W/4
		case len(c.out) == 2:
			h.x = c.x + c.W/4
		}
	}
	if len(c.out) == 2 && c.inner == nil {
		if a, b := c.out[0], c.out[1]; b.x-a.x < portGap {
			if a.x != a.endX() && b.x-portGap >= left || a.x+portGap > right {
				a.x = b.x - portGap
			} else {
				b.x = a.x + portGap
			}
		}
	}
}

// channel routes the runs below a row, and adds their room to the height of l.
func (b *builder) channel(l *level, row int, runs []run) {
	runs = slices.DeleteFunc(runs, func(r run) bool { return r.x1 == r.x2 })
	tracks := stackNets(gatherNets(runs))
	b.work += len(runs)

	// Where one run comes down at the x at which another, on a higher track,
	// goes on down, the two would seem joined. The first steps aside.
	ends := make(map[int]run, len(runs))
	for _, r := range runs {
		if old, ok := ends[r.x2]; r.net.class != toGutter && (!ok || r.net.track < old.net.track) {
			ends[r.x2] = r
		}
	}
	top, room := l.H+channelGap/2+2, channelGap
	switch {
	case row == 0 && l.parent != nil:
		top, room = l.H+TitleHeight+4, TitleHeight+4
		if tracks > 0 {
			room += trackGap
		}
	case row == 0 || row == len(l.rows)-2:
		room = padding + 2
	}
	stepped := 0
	for i, r := range runs {
		for x := r.x1 - 2; x <= r.x1+2 && r.from != nil; x++ {
			if other, ok := ends[x]; ok && other.target != r.target && other.net.track <= r.net.track {
				runs[i].x1, stepped = x+sidestep*cmp.Compare(r.x2, x), 1
				r.bends = []Point{{r.x1, top}, {runs[i].x1, top}}
			}
		}
	}
	for _, r := range runs {
		y := top + (stepped+r.net.track)*trackGap
		r.bends = append(r.bends, Point{r.x1, y}, Point{r.x2, y})
	}
	l.H += room + (stepped+tracks)*trackGap
}

func gatherNets(runs []run) (nets []*net) {
	known := make(map[[2]int]*net)
	for i, r := range runs {
		class, anchor := fanIn, r.x2
		switch {
		case r.from == nil:
			class = fromGutter
		case r.next != nil && r.next.from == nil:
			class = toGutter
		case len(r.from.out) > 2 && r.from.inner == nil:
			class, anchor = fanOut, r.x1
		}
		n := known[[2]int{class, anchor}]
		if n == nil {
			n = &net{class: class, anchor: anchor, low: anchor, high: anchor}
			known[[2]int{class, anchor}], nets = n, append(nets, n)
		}
		n.low, n.high, runs[i].net = min(n.low, r.x1, r.x2), max(n.high, r.x1, r.x2), n
	}
	for _, n := range nets {
		if n.class == fanIn && n.high == n.anchor {
			n.class, n.anchor = rightward, -n.anchor
		} else if n.class == fanIn && n.low == n.anchor {
			n.class = leftward
		}
	}
	return nets
}

// stackNets gives each net a track. Of those that go the same way, the one that
// goes farthest is on top, so that they do not cross.
func stackNets(nets []*net) (tracks int) {
	const clearance = 4
	slices.SortStableFunc(nets, func(a, b *net) int { return cmp.Or(a.class-b.class, a.anchor-b.anchor) })
	var xs []int
	for _, n := range nets {
		xs = append(xs, n.low-clearance, n.high+clearance)
	}
	slices.Sort(xs)
	used := newSkyline(len(xs))
	for _, n := range nets {
		low, _ := slices.BinarySearch(xs, n.low-clearance)
		high, _ := slices.BinarySearch(xs, n.high+clearance)
		n.track = used.stack(low, high)
		tracks = max(tracks, n.track+1)
	}
	return tracks
}

// A skyline is a segment tree of the heights to which intervals have piled up.
type skyline []struct{ all, some int } // the height over all of a segment, and over some of it

func newSkyline(width int) skyline { return make(skyline, 2*width) }

// stack lays the interval from low to high on the pile, and returns the height
// at which it comes to rest.
func (s skyline) stack(low, high int) (height int) {
	visit := func(within, above func(i int)) {
		low, high := low+len(s)/2, high+len(s)/2
		for i, j := low, high; i > 0 || j > 0; i, j = i/2, j/2 {
			above(i)
			above(j)
		}
		for high++; low < high; low, high = (low+1)/2, high/2 {
			if low%2 == 1 {
				within(low)
			}
			if high%2 == 1 {
				within(high - 1)
			}
		}
	}
	visit(func(i int) { height = max(height, s[i].some) }, func(i int) { height = max(height, s[i].all) })
	raise := func(i int) { s[i].some = max(s[i].some, height+1) }
	visit(func(i int) { s[i].all = height + 1; raise(i) }, raise)
	return height
}
