package layout

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/dense"
)

// slot is the width of one position in a row. A box's ports lie within its slot.
const slot = 256

func withinSlot(c, port *cell) int {
	if port == nil {
		return slot / 2
	}
	return port.x * slot / c.W
}

// maxIdle is how many rounds in a row may save no crossing before ordering gives up.
const maxIdle = 3

func (h *hop) fromSpot() int { return h.from.pos*slot + h.fromSlot }
func (h *hop) toSpot() int   { return h.to.pos*slot + h.toSlot }

// order sorts the rows so that few hops cross. Where it makes no difference the
// longest path keeps left, which brings a latch next to the gutter.
func (l *level) order() {
	for _, h := range l.hops {
		h.fromSlot, h.toSlot = withinSlot(h.from, h.fromPort), withinSlot(h.to, h.toPort)
	}
	// A row of one cell has only one order, so the rows between two such are a problem of their own.
	for start, end := 0, 1; end < len(l.rows); end++ {
		if len(l.rows[end]) <= 1 || end == len(l.rows)-1 {
			l.orderRows(l.rows[start : end+1])
			start = end
		}
	}
}

func (l *level) orderRows(rows [][]*cell) {
	l.sweep(rows, true)
	fewest := l.crossings(rows)
	if fewest == 0 {
		return
	}
	l.best = save(l.best, rows)
	idle := 0 // rounds since the last that gained
	for i := 0; i < min(12, 400_000/(len(l.hops)+1)) && fewest > 0 && idle < maxIdle; i++ {
		if i > 0 {
			l.sweep(rows, i%2 == 0)
		}
		transpose(rows)
		idle++
		if n := l.crossings(rows); n < fewest {
			l.best, fewest, idle = save(l.best, rows), n, 0
		}
	}
	best := l.best
	for _, row := range rows {
		best = best[copy(row, best):]
		renumber(row)
	}
}

// save overwrites a list with the cells of some rows.
func save(list []*cell, rows [][]*cell) []*cell {
	list = list[:0]
	for _, row := range rows {
		list = append(list, row...)
	}
	return list
}

func renumber(row []*cell) {
	for i, c := range row {
		c.pos = i
	}
}

// sweep sorts each row by the mean spot of its neighbours in the row before.
// A cell that has none keeps its position.
func (m *memory) sweep(rows [][]*cell, down bool) {
	for r := range rows {
		if !down {
			r = len(rows) - 1 - r
		}
		if len(rows[r]) > 1 {
			m.sortRow(rows[r], down)
		}
	}
}

func (m *memory) sortRow(row []*cell, down bool) {
	const fixed = -1
	compare := func(a, b *cell) int {
		if a.key != b.key || !down {
			return a.key - b.key
		}
		return cmp.Or(b.below-a.below, len(b.up)-len(a.up))
	}
	moving, isSorted := m.moving[:0], true
	for _, c := range row {
		c.key = fixed
		if down && len(c.in) > 0 {
			c.key = meanSpot(c.in, (*hop).fromSpot)
		} else if !down && len(c.out) > 0 {
			c.key = meanSpot(c.out, (*hop).toSpot)
		}
		if c.key != fixed {
			isSorted = isSorted && (len(moving) == 0 || compare(moving[len(moving)-1], c) <= 0)
			moving = append(moving, c)
		}
	}
	m.moving = moving
	if isSorted {
		return
	}
	slices.SortStableFunc(moving, compare)
	for i, c := range row {
		if c.key != fixed {
			row[i], moving = moving[0], moving[1:]
		}
	}
	renumber(row)
}

func meanSpot(hops []*hop, spot func(*hop) int) int {
	if len(hops) == 1 {
		return spot(hops[0])
	}
	var sum int64
	for _, h := range hops {
		sum += int64(spot(h))
	}
	return int(sum / int64(len(hops)))
}

// transpose swaps neighbours while that saves crossings. A row needs another look
// only if it, or a row next to it, has changed.
func transpose(rows [][]*cell) {
	first, last := 0, len(rows)-1
	for pass := 0; pass < 8 && first <= last; pass++ {
		from, to := first, last
		first, last = len(rows), -1
		for r := from; r <= max(to, last); r++ {
			row := rows[r]
			for i := 1; i < len(row); i++ {
				if a, b := row[i-1], row[i]; swapGain(a, b) > 0 {
					row[i-1], row[i] = b, a
					a.pos, b.pos = i, i-1
					first, last = min(first, max(r-1, 0)), min(r+1, len(rows)-1)
				}
			}
		}
	}
}

// swapGain says how many fewer of the hops of two neighbours would cross if they
// changed places. Of a large switch or join it takes a sample.
func swapGain(left, right *cell) int {
	sample := func(hops []*hop) []*hop { return hops[:min(len(hops), 16)] }
	gain := len(left.out)*min(len(right.up), 1) - len(right.out)*min(len(left.up), 1)
	for _, a := range sample(left.in) {
		for _, b := range sample(right.in) {
			gain += cmp.Compare(a.fromSpot(), b.fromSpot())
		}
	}
	for _, a := range sample(left.out) {
		for _, b := range sample(right.out) {
			gain += cmp.Compare(a.toSpot(), b.toSpot())
		}
	}
	return gain
}

// crossings counts the pairs of hops that cross between some rows, those on their way
// to the gutter included.
func (m *memory) crossings(rows [][]*cell) (total int64) {
	for r, row := range rows[:len(rows)-1] {
		if len(row) == 1 && row[0].inner == nil { // all hops start at one spot
			continue
		}
		ends := m.ends[:0] // of each hop: its spot in this row, and in the low half its position in the next
		isOrdered, last := true, 0
		for _, c := range row {
			if len(c.up) > 0 {
				total += int64(len(ends))
			}
			start := len(ends)
			for _, h := range c.out {
				ends = append(ends, int64(h.fromSpot())<<32|int64(h.to.pos))
			}
			if len(c.out) > 1 {
				slices.Sort(ends[start:])
			}
			for _, end := range ends[start:] {
				isOrdered = isOrdered && last <= int(int32(end))
				last = int(int32(end))
			}
		}
		m.ends = ends
		if !isOrdered {
			total += m.inversions(ends, len(rows[r+1]))
		}
	}
	return total
}

// inversions counts the pairs of ends whose low halves, which are less than width, are
// out of order. It uses the accumulator tree of Barth, Jünger and Mutzel.
func (m *memory) inversions(ends []int64, width int) (total int64) {
	m.tree = dense.Zeroed(m.tree, width+1)
	for seen, end := range ends {
		total += int64(seen)
		for i := int32(end) + 1; i > 0; i -= i & -i {
			total -= int64(m.tree[i])
		}
		for i := int(int32(end)) + 1; i < len(m.tree); i += i & -i {
			m.tree[i]++
		}
	}
	return total
}
