package layout

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/graph"
)

// latchPull is added to the length of a path that goes round, so that it wins
// over one that leaves.
const latchPull = 8

// rank puts each item in the highest row that is below all that leads down to it.
func (l *level) rank() {
	for _, h := range l.hops {
		if h.to.turn > h.from.turn && (h.to != l.header || h.from.turn < 0) {
			h.from.out, h.to.in = append(h.from.out, h), append(h.to.in, h)
		} else {
			h.from.up, h.to.reentered = append(h.from.up, h), true
		}
	}
	last := 1
	for _, c := range l.items {
		c.row = 1
		for _, h := range c.in {
			c.row, c.above = max(c.row, h.from.row+1), max(c.above, h.from.above)
		}
		c.above += c.length()
		last = max(last, c.row+1)
	}
	for _, c := range l.outs {
		c.row = last
	}
	for _, c := range slices.Backward(l.items) {
		lowest := last
		if len(c.up) > 0 {
			c.below = latchPull
		}
		for _, h := range c.out {
			c.below, lowest = max(c.below, h.to.below), min(lowest, h.to.row)
		}
		c.below += c.length()
		if len(c.in) == 0 && len(c.out) > 0 { // a dead block stays near where it leads
			c.row = lowest - 1
		}
	}
	l.rows = make([][]*cell, last+1)
	for _, c := range slices.Concat(l.ins, l.items, l.outs) {
		c.pos, l.rows[c.row] = len(l.rows[c.row]), append(l.rows[c.row], c)
	}
}

// length is what an item adds to a path. Loops count for much, so that they
// come to lie on the main line.
func (c *cell) length() int {
	if c.inner != nil {
		return 2 + c.H/32
	}
	return 1
}

// laneCells counts the cells that addLanes would make.
func (l *level) laneCells() (total int) {
	longest := make(map[graph.Node]int)
	for _, h := range l.hops {
		if more := h.to.row - h.from.row - 1 - longest[h.target]; more > 0 && total < maxWork {
			longest[h.target] += more
			total += more
		}
	}
	return total
}

// addLanes makes every hop that leads down end in the next row. Those to one
// target join one lane, which grows upward as needed.
func (l *level) addLanes() {
	lanes := make(map[graph.Node][]*hop) // the hops out of its cells, from the bottom
	for _, c := range slices.Concat(l.items, l.outs) {
		arriving := c.in
		c.in = nil
		for _, h := range arriving {
			h.weight = h.from.above + c.below
			lane, skipped := lanes[h.target], c.row-h.from.row-1
			for len(lane) < skipped {
				row := c.row - len(lane) - 1
				piece := &hop{from: &cell{row: row, pos: len(l.rows[row])}, to: c, toPort: h.toPort, target: h.target, next: h.next}
				if len(lane) > 0 {
					piece.join(lane[len(lane)-1])
				}
				piece.from.out, piece.to.in = []*hop{piece}, append(piece.to.in, piece)
				lane, l.hops, l.rows[row] = append(lane, piece), append(l.hops, piece), append(l.rows[row], piece.from)
			}
			if skipped > 0 {
				lanes[h.target] = lane
				h.join(lane[skipped-1])
			}
			h.to.in = append(h.to.in, h)
		}
	}
}

// join makes h end where next starts.
func (h *hop) join(next *hop) { h.to, h.toPort, h.next = next.from, nil, next }

// slot is the width of one position in a row. A box's ports lie within its slot.
const slot = 256

func spot(c, port *cell) int {
	if port == nil {
		return c.pos*slot + slot/2
	}
	return c.pos*slot + port.x*slot/c.W
}

func (h *hop) fromSpot() int { return spot(h.from, h.fromPort) }
func (h *hop) toSpot() int   { return spot(h.to, h.toPort) }

// order sorts the rows so that few hops cross. Where it makes no difference the
// longest path keeps left, which brings a latch next to the gutter.
func (l *level) order() {
	l.sweep(true)
	best, fewest := l.snapshot(), l.crossings()
	for i := range min(12, 400_000/(len(l.hops)+1)) {
		if fewest == 0 {
			break
		}
		if i > 0 {
			l.sweep(i%2 == 0)
		}
		l.transpose()
		if n := l.crossings(); n < fewest {
			best, fewest = l.snapshot(), n
		}
	}
	l.rows = best
	for _, row := range l.rows {
		renumber(row)
	}
}

func (l *level) snapshot() [][]*cell {
	rows := make([][]*cell, len(l.rows))
	for i, row := range l.rows {
		rows[i] = slices.Clone(row)
	}
	return rows
}

func renumber(row []*cell) {
	for i, c := range row {
		c.pos = i
	}
}

// sweep sorts each row by the mean spot of its neighbours in the row before.
// A cell that has none keeps its position.
func (l *level) sweep(down bool) {
	rows, far := slices.Backward(l.rows), (*hop).toSpot
	if down {
		rows, far = slices.All(l.rows), (*hop).fromSpot
	}
	near := func(c *cell) []*hop {
		if down {
			return c.in
		}
		return c.out
	}
	var moving []*cell
	for _, row := range rows {
		moving = moving[:0]
		for _, c := range row {
			if hops := near(c); len(hops) > 0 {
				var sum int64
				for _, h := range hops {
					sum += int64(far(h))
				}
				c.key, moving = int(sum/int64(len(hops))), append(moving, c)
			}
		}
		slices.SortStableFunc(moving, func(a, b *cell) int {
			if a.key != b.key || !down {
				return a.key - b.key
			}
			return cmp.Or(b.below-a.below, len(b.up)-len(a.up))
		})
		next := 0
		for i, c := range row {
			if len(near(c)) > 0 {
				row[i] = moving[next]
				next++
			}
		}
		renumber(row)
	}
}

// transpose swaps neighbours while that saves crossings.
func (l *level) transpose() {
	for pass, swapped := 0, true; pass < 8 && swapped; pass++ {
		swapped = false
		for _, row := range l.rows {
			for i := 1; i < len(row); i++ {
				if a, b := row[i-1], row[i]; crossed(b, a) < crossed(a, b) {
					row[i-1], row[i], a.pos, b.pos, swapped = b, a, i, i-1, true
				}
			}
		}
	}
}

// crossed counts the crossings among the hops of two cells if left is on the
// left. Of a large switch or join it takes a sample.
func crossed(left, right *cell) int {
	count := func(ours, theirs []*hop, far func(*hop) int) (n int) {
		const sample = 16
		for _, a := range ours[:min(len(ours), sample)] {
			for _, b := range theirs[:min(len(theirs), sample)] {
				if far(a) > far(b) {
					n++
				}
			}
		}
		return n
	}
	return count(left.in, right.in, (*hop).fromSpot) + count(left.out, right.out, (*hop).toSpot) +
		len(left.out)*min(len(right.up), 1)
}

// crossings counts the pairs of hops that cross, those on their way to the
// gutter included, with the accumulator tree of Barth, Jünger and Mutzel.
func (l *level) crossings() (total int64) {
	var pairs [][2]int
	var tree []int
	for r, row := range l.rows[:len(l.rows)-1] {
		pairs = pairs[:0]
		for _, c := range row {
			if len(c.up) > 0 {
				total += int64(len(pairs))
			}
			for _, h := range c.out {
				pairs = append(pairs, [2]int{h.fromSpot(), h.to.pos})
			}
		}
		slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
		tree = append(tree[:0], make([]int, len(l.rows[r+1])+1)...)
		for seen, p := range pairs {
			total += int64(seen)
			for i := p[1] + 1; i > 0; i -= i & -i {
				total -= int64(tree[i])
			}
			for i := p[1] + 1; i < len(tree); i += i & -i {
				tree[i]++
			}
		}
	}
	return total
}
