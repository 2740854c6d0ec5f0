package layout

import "slices"

// latchPull is added to the length of a path that goes round, so that it wins
// over one that leaves.
const latchPull = 8

// rank puts each item in the highest row that is below all that leads down to it.
func (l *level) rank() {
	for _, h := range l.hops {
		if h.to.turn > h.from.turn && (h.to != l.header || h.from.turn < 0) {
			l.hopLists.push(&h.from.out, h)
			l.hopLists.push(&h.to.in, h)
		} else {
			l.hopLists.push(&h.from.up, h)
			h.to.reentered = true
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
	l.rows = l.rowLists.slice(last + 1)
	for _, cells := range [][]*cell{l.ins, l.items, l.outs} {
		for _, c := range cells {
			l.addToRow(c)
		}
	}
}

func (l *level) addToRow(c *cell) {
	c.pos = len(l.rows[c.row])
	l.cellLists.push(&l.rows[c.row], c)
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
func (b *builder) laneCells(l *level) (total int) {
	for _, h := range l.hops {
		if more := h.to.row - h.from.row - 1 - b.spans[h.target]; more > 0 && total < maxWork {
			b.spans[h.target] += more
			total += more
		}
	}
	return total
}

// addLanes makes every hop that leads down end in the next row. Those to one
// target join one lane, which grows upward as needed.
func (b *builder) addLanes(l *level) {
	whole := l.hops
	for _, cells := range [][]*cell{l.items, l.outs} {
		for _, c := range cells {
			arriving := c.in
			c.in = nil
			for _, h := range arriving {
				h.weight = h.from.above + c.below
				if skipped := c.row - h.from.row - 1; skipped > 0 {
					h.join(b.lane(l, h, skipped))
				}
				l.hopLists.push(&h.to.in, h)
			}
		}
	}
	for _, h := range whole {
		b.lanes[h.target], b.spans[h.target] = nil, 0
	}
}

// lane returns the piece of h's lane that starts some rows above h's end.
func (b *builder) lane(l *level, h *hop, rows int) *hop {
	lane := &b.lanes[h.target]
	for n := len(*lane); n < rows; n++ {
		from := l.cellStore.new(cell{row: h.to.row - n - 1})
		piece := l.hopStore.new(hop{from: from, to: h.to, toPort: h.toPort, target: h.target, next: h.next})
		if n > 0 {
			piece.join((*lane)[n-1])
		}
		l.addToRow(from)
		l.hopLists.push(&from.out, piece)
		l.hopLists.push(&piece.to.in, piece)
		l.hopLists.push(&l.hops, piece)
		l.hopLists.push(lane, piece)
	}
	return (*lane)[rows-1]
}

// join makes h end where next starts.
func (h *hop) join(next *hop) { h.to, h.toPort, h.next = next.from, nil, next }
