package layout

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/dense"
)

// A run is the horizontal part of a hop.
type run struct {
	*hop
	row    int // above its channel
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

// channel routes the runs below a row, and adds their room to the height of l.
func (b *builder) channel(l *level, row int, runs []run) {
	tracks := l.stackNets(l.gatherNets(runs))
	b.work += len(runs)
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
	stepped := dense.Count(l.stepAside(runs, top))
	for _, r := range runs {
		y := top + (stepped+r.net.track)*trackGap
		l.pointLists.push(&r.bends, Point{r.x1, y})
		l.pointLists.push(&r.bends, Point{r.x2, y})
	}
	l.H += room + (stepped+tracks)*trackGap
}

// stepAside keeps a run from coming down at the x at which another, on a higher track,
// goes on down: the two would seem joined. It reports whether any has moved, at height y.
func (m *memory) stepAside(runs []run, y int) (stepped bool) {
	ends := m.sorted[:0] // for each x, the run on the highest track
	for i := range runs {
		if runs[i].net.class != toGutter {
			ends = append(ends, &runs[i])
		}
	}
	m.sorted = ends
	slices.SortStableFunc(ends, func(a, b *run) int { return cmp.Or(a.x2-b.x2, a.net.track-b.net.track) })
	ends = slices.CompactFunc(ends, func(a, b *run) bool { return a.x2 == b.x2 })
	for i, r := range runs {
		const near = 2
		j, _ := slices.BinarySearchFunc(ends, r.x1-near, func(end *run, x int) int { return end.x2 - x })
		for ; r.from != nil && j < len(ends) && ends[j].x2 <= r.x1+near; j++ {
			if other := ends[j]; other.target != r.target && other.net.track <= r.net.track {
				runs[i].x1, stepped = other.x2+sidestep*cmp.Compare(r.x2, other.x2), true
				r.bends = []Point{{r.x1, y}, {runs[i].x1, y}}
			}
		}
	}
	return stepped
}

// key returns what the runs of one net have in common.
func (r *run) key() (class, anchor int) {
	switch {
	case r.from == nil:
		return fromGutter, r.x2
	case r.next != nil && r.next.from == nil:
		return toGutter, r.x2
	case len(r.from.out) > 2 && r.from.inner == nil:
		return fanOut, r.x1
	}
	return fanIn, r.x2
}

func compareKeys(a, b *run) int {
	classA, anchorA := a.key()
	classB, anchorB := b.key()
	return cmp.Or(classA-classB, anchorA-anchorB)
}

func (m *memory) gatherNets(runs []run) []*net {
	sorted, nets := m.sorted[:0], m.nets[:0]
	for i := range runs {
		sorted = append(sorted, &runs[i])
	}
	slices.SortFunc(sorted, compareKeys)
	for i, r := range sorted {
		if i == 0 || compareKeys(sorted[i-1], r) != 0 {
			class, anchor := r.key()
			nets = append(nets, m.netStore.new(net{class: class, anchor: anchor, low: anchor, high: anchor}))
		}
		n := nets[len(nets)-1]
		n.low, n.high, r.net = min(n.low, r.x1, r.x2), max(n.high, r.x1, r.x2), n
	}
	m.sorted, m.nets = sorted, nets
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
func (m *memory) stackNets(nets []*net) (tracks int) {
	const clearance = 4
	if len(nets) < 2 {
		return len(nets)
	}
	slices.SortStableFunc(nets, func(a, b *net) int { return cmp.Or(a.class-b.class, a.anchor-b.anchor) })
	xs := m.xs[:0]
	for _, n := range nets {
		xs = append(xs, n.low-clearance, n.high+clearance)
	}
	slices.Sort(xs)
	m.xs = xs
	used := m.skyline.reset(len(xs))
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

// reset makes s level, and returns it.
func (s *skyline) reset(width int) skyline {
	*s = dense.Zeroed(*s, 2*width)
	return *s
}

// stack lays the interval from low to high on the pile, and returns the height
// at which it comes to rest.
func (s skyline) stack(low, high int) (height int) {
	visit := func(within, above func(i int)) {
		low, high := low+len(s)/2, high+len(s)/2
		for i, j := low, high; i > 0 || j > 0; i, j = i/2, j/2 {
			above(i)
			above(j)
		}
		for high := high + 1; low < high; low, high = (low+1)/2, high/2 {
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
	cover := func(i int) {
		s[i].all = height + 1
		raise(i)
	}
	visit(cover, raise)
	return height
}
