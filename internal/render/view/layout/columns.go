package layout

import (
	"cmp"
	"math"
	"slices"
)

// The least room between neighbours in a row.
const (
	laneGap = 14
	sideGap = 20 // between a lane and an item
	itemGap = 24
)

// A column is a run of cells, each joined to the next by a vertical hop. It
// moves as one.
type column struct {
	x           int
	top         int   // its first row
	left, right []tie // it must keep at least this far from those
	pulls       []tie // it would like to be this far to the right of those
	waiting     int
	low, high   int
}

type tie struct {
	other    *column
	distance int
}

// place gives each cell its x. As in the method of Brandes and Köpf, hops that
// do not cross are made vertical; the columns that result then settle where
// the other hops are short.
func (l *level) place() {
	columns := l.tie(l.align())
	for _, c := range columns {
		c.x = 0
		for _, t := range c.left {
			c.x = max(c.x, t.other.x+t.distance)
		}
	}
	if len(columns) > 1 {
		for range 24 {
			moved := jostle(columns)
			if !moved {
				break
			}
		}
		for range 6 {
			l.settle(columns)
			slices.Reverse(columns)
		}
	}
	for _, row := range l.rows {
		for _, c := range row {
			c.x = c.column.x + c.shift
		}
	}
}

// offset is the distance from the centre of a cell to its port.
func offset(c, port *cell) int {
	if port == nil {
		return 0
	}
	return port.x - c.W/2
}

// slack is how far h.to should be to the right of h.from. It makes h vertical,
// except that what follows a box goes back under the way in. Otherwise a series
// of loops that are left at their headers would drift to the right.
func (h *hop) slack() int {
	port := h.fromPort
	if box := h.from.inner; box != nil && len(box.ins) == 1 && !h.to.isLane() && h == h.from.out[0] {
		port = box.ins[0]
	}
	return offset(h.from, port) - offset(h.to, h.toPort)
}

// A candidate is a hop that may become vertical.
type candidate struct {
	*hop
	priority int
	aside    int // how far it is from the middle of the hops at its two ends
}

// align puts the cells into columns. Lanes come first and then the longest
// paths. Among equals, the oldest column goes on, through the middle arm of a switch.
func (l *level) align() (columns []*column) {
	candidates, chosen := l.candidates, l.chosen // the second from left to right
	for _, row := range l.rows {
		candidates, chosen = candidates[:0], chosen[:0]
		for _, c := range row {
			if len(c.in) > 1 || len(c.out) > 1 {
				slices.SortStableFunc(c.in, func(a, b *hop) int { return a.fromSpot() - b.fromSpot() })
				slices.SortStableFunc(c.out, func(a, b *hop) int { return a.toSpot() - b.toSpot() })
			}
			for _, h := range c.in {
				from := h.from
				k := candidate{h, h.weight, abs(2*c.pos-from.out[0].to.pos-from.out[len(from.out)-1].to.pos) +
					abs(2*from.pos-c.in[0].from.pos-c.in[len(c.in)-1].from.pos)}
				if from.isLane() && c.isLane() {
					k.priority = math.MaxInt32
				}
				candidates = append(candidates, k)
			}
		}
		slices.SortStableFunc(candidates, func(a, b candidate) int {
			return cmp.Or(b.priority-a.priority, a.from.column.top-b.from.column.top, a.aside-b.aside)
		})
		for _, h := range candidates {
			i, taken := slices.BinarySearchFunc(chosen, h.to.pos, func(h *hop, pos int) int { return h.to.pos - pos })
			if !taken && (i == 0 || chosen[i-1].from.pos < h.from.pos) && (i == len(chosen) || h.from.pos < chosen[i].from.pos) {
				chosen = slices.Insert(chosen, i, h.hop)
				h.to.column, h.to.shift = h.from.column, h.from.shift+h.slack()
			}
		}
		for _, c := range row {
			if c.column == nil {
				c.column = l.columnStore.new(column{top: c.row})
				columns = append(columns, c.column)
			}
		}
	}
	l.candidates, l.chosen = candidates, chosen
	return columns
}

// tie records what binds the columns, and returns them so that each comes after
// all that are to its left.
func (l *level) tie(columns []*column) (sorted []*column) {
	for _, row := range l.rows {
		for i, c := range row {
			if i > 0 {
				a := row[i-1]
				distance := a.shift + a.W - a.W/2 + gap(a, c) + c.W/2 - c.shift
				if left := c.column.left; len(left) == 0 || left[len(left)-1] != (tie{a.column, distance}) {
					l.tieLists.push(&c.column.left, tie{a.column, distance})
					l.tieLists.push(&a.column.right, tie{c.column, distance})
					c.column.waiting++
				}
			}
			for _, h := range c.in {
				if from := h.from; from.column != c.column {
					distance := from.shift + h.slack() - c.shift
					l.tieLists.push(&c.column.pulls, tie{from.column, distance})
					l.tieLists.push(&from.column.pulls, tie{c.column, -distance})
				}
			}
		}
	}
	sorted = slices.DeleteFunc(columns, func(c *column) bool { return c.waiting > 0 })
	for i := 0; i < len(sorted); i++ {
		for _, t := range sorted[i].right {
			t.other.waiting--
			if t.other.waiting == 0 {
				sorted = append(sorted, t.other)
			}
		}
	}
	return sorted
}

func gap(a, b *cell) int {
	switch {
	case a.isLane() && b.isLane():
		return laneGap
	case a.isLane() || b.isLane():
		return sideGap
	}
	return itemGap
}

// jostle moves every column towards the mean of its pulls. It makes room once by
// pushing right and once by pushing left; the mean of the two has room too.
func jostle(columns []*column) (moved bool) {
	for _, c := range columns {
		sum := int64(c.x)
		for _, t := range c.pulls {
			sum += int64(t.other.x + t.distance)
		}
		c.low = int(sum / int64(len(c.pulls)+1))
		c.high = c.low
		for _, t := range c.left {
			c.high = max(c.high, t.other.high+t.distance)
		}
	}
	for _, c := range slices.Backward(columns) {
		for _, t := range c.right {
			c.low = min(c.low, t.other.low-t.distance)
		}
		x := (c.low + c.high) >> 1
		moved = moved || x != c.x
		c.x = x
	}
	return moved
}

// settle moves each column as near to the median of its pulls as its
// neighbours allow.
func (m *memory) settle(columns []*column) {
	wanted := m.xs
	for _, c := range columns {
		wanted = wanted[:0]
		for _, t := range c.pulls {
			wanted = append(wanted, t.other.x+t.distance)
		}
		slices.Sort(wanted)
		if len(wanted) > 0 {
			low, high := wanted[(len(wanted)-1)/2], wanted[len(wanted)/2]
			if c.x-low < high-c.x { // either end makes one more hop vertical
				c.x = low
			} else {
				c.x = high
			}
		}
		for _, t := range c.left {
			c.x = max(c.x, t.other.x+t.distance)
		}
		for _, t := range c.right {
			c.x = min(c.x, t.other.x-t.distance)
		}
	}
	m.xs = wanted
}

func abs(n int) int { return max(n, -n) }
