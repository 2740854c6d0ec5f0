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

// route fixes the size of l, the heights of its rows and the bends of its hops.
func (b *builder) route(l *level) {
	risers, lines := l.risers()
	l.frame(lines)
	runs := l.runs[:0]
	addRun := func(row int, h *hop, x1, x2 int) {
		if x1 != x2 {
			runs = append(runs, run{hop: h, row: row, x1: x1, x2: x2})
		}
	}
	for r, row := range l.rows {
		for _, c := range row {
			c.choosePorts()
			for _, h := range c.out {
				if to := h.to; to.inner == nil && len(to.in) == 1 && !to.reentered && abs(h.x-to.x) < to.W/2-12 {
					to.lean = h.x - to.x // which saves two bends
				}
				addRun(r, h, h.x, h.endX())
			}
		}
	}
	for _, r := range risers {
		a := r.arrival
		a.x = padding + (lines-1-r.line)*gutterGap
		if !l.bySide(a.to, a) {
			addRun(a.to.row-1, a, a.x, a.endX())
		}
		for _, h := range r.tails {
			if !l.bySide(h.from, h) {
				addRun(h.from.row, h, h.x, a.x)
			}
		}
	}
	l.runs = runs
	if len(risers) > 0 {
		slices.SortStableFunc(runs, func(a, b run) int { return a.row - b.row })
	}
	l.tops = l.intLists.slice(len(l.rows))
	for r, row := range l.rows {
		l.tops[r] = l.H
		for _, c := range row {
			bottom := l.tops[r] + c.H
			l.H = max(l.H, bottom)
			for _, h := range c.out {
				h.start = Point{h.x, bottom}
			}
			for _, h := range c.up {
				h.start = Point{h.x, bottom}
			}
		}
		n := 0
		for n < len(runs) && runs[n].row == r {
			n++
		}
		if r < len(l.rows)-1 {
			b.channel(l, r, runs[:n])
		}
		runs = runs[n:]
	}
	for _, r := range risers {
		l.routeBySide(r)
	}
	for _, h := range l.hops {
		if h.next == nil && (h.from != nil || !l.bySide(h.to, h)) {
			l.pointLists.push(&h.bends, Point{h.endX(), l.tops[h.to.row]})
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
	used := l.skyline.reset(len(l.rows))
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
		h.x = c.x + offset(c, h.fromPort)
		if c.inner == nil {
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
