package origin

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/profile"
)

// A HotLoop is a source loop with its share.
type HotLoop struct {
	*Loop
	Share
	// Depth counts the loops around it, in a list by nest. There Share is only that of the
	// copies within those.
	Depth int

	// Roles has the total share of its copies in each role, and Hottest that of the place
	// with the most, if several have some. Each is a part of all samples.
	Roles        map[Role]float64
	Hottest      *Place
	HottestShare float64
}

// Heat gives the copies of h's function their shares. It returns them, and after any
// whose header an inner loop shares, a copy for that loop.
func (h *FunctionHeat) Heat(copies []*Copy) (all []*Copy) {
	if h == nil {
		return copies
	}
	for _, c := range copies {
		c.sites, c.Share = h.loops[c.Node], h.Loop(c.Node)
		all = append(all, c)
		inner, body := h.separate(c)
		if inner != nil {
			h.insert(inner, c, body, copies)
			all = append(all, inner)
		}
	}
	return all
}

// HasHotLoop reports whether a loop of the function is on some stack.
func (h *FunctionHeat) HasHotLoop() bool { return h != nil && len(h.loops) > 0 }

// A scale weighs sets of copies.
type scale struct {
	profile *profile.Profile
	meter   *profile.Meter
}

// share counts a sample once, though one copy may be inside another, or call it.
func (s scale) share(copies []*Copy) Share {
	if len(copies) == 1 {
		return copies[0].Share
	}
	var sites loopSites
	for _, c := range copies {
		sites.own = append(sites.own, c.sites.own...)
		sites.all = append(sites.all, c.sites.all...)
	}
	return shareOf(s.profile, s.meter, sites)
}

// weigh describes some of the copies of l.
func (s scale) weigh(l *Loop, copies []*Copy) HotLoop {
	hot := HotLoop{Loop: l, Share: s.share(copies)}
	if hot.Total == 0 || len(copies) == 1 {
		return hot
	}
	byRole := make(map[Role][]*Copy)
	counts := make(map[*Copy]bool)
	for _, c := range copies {
		byRole[c.Role()] = append(byRole[c.Role()], c)
		counts[c] = true
	}
	hot.Roles = make(map[Role]float64)
	for role, some := range byRole {
		hot.Roles[role] = s.share(some).Total
	}
	sampled := 0
	for _, p := range l.Places {
		total := s.share(slices.DeleteFunc(slices.Clone(p.Copies), func(c *Copy) bool { return !counts[c] })).Total
		if total > 0 {
			sampled++
		}
		if total > hot.HottestShare {
			hot.Hottest, hot.HottestShare = p, total
		}
	}
	if sampled < 2 {
		hot.Hottest, hot.HottestShare = nil, 0
	}
	return hot
}

// Weigh returns all the loops with their shares, in the same order.
func Weigh(p *profile.Profile, loops []*Loop) []HotLoop {
	s := scale{p, p.NewMeter()}
	hot := make([]HotLoop, len(loops))
	for i, l := range loops {
		hot[i] = s.weigh(l, l.Copies())
	}
	return hot
}

// BySelf orders shares from the greatest Self down.
func BySelf(a, b Share) int {
	return cmp.Or(cmp.Compare(b.Self, a.Self), cmp.Compare(b.Total, a.Total))
}

// ByTotal orders shares from the greatest Total down.
func ByTotal(a, b Share) int {
	return cmp.Or(cmp.Compare(b.Total, a.Total), cmp.Compare(b.Self, a.Self))
}

// A nest is the copies of one source loop that have the same source loops around them.
type nest struct {
	HotLoop
	copies []*Copy
	outer  *nest
	inner  []*nest
}

// Nests lists the loops that have samples as a forest in preorder, with siblings by
// their totals. A loop that was inlined into several others is below each. Of all those
// rows, only the limit with the greatest totals are kept.
func Nests(p *profile.Profile, loops []*Loop, limit int) (rows []HotLoop, all int) {
	nests := findNests(loops)
	s := scale{p, p.NewMeter()}
	for _, n := range nests {
		depth := n.Depth
		n.HotLoop = s.weigh(n.Loop, n.copies)
		n.Depth = depth
	}
	nests = slices.DeleteFunc(nests, func(n *nest) bool { return n.Total == 0 })
	// A total is at least that of any loop inside, so whatever is kept has its outer loops.
	slices.SortStableFunc(nests, func(a, b *nest) int { return cmp.Or(cmp.Compare(b.Total, a.Total), a.Depth-b.Depth) })
	var stack []*nest
	for _, n := range slices.Backward(nests[:min(limit, len(nests))]) {
		if n.outer == nil {
			stack = append(stack, n)
		} else {
			n.outer.inner = append(n.outer.inner, n)
		}
	}
	for len(stack) > 0 { // which, like each inner, has the hottest last
		n := stack[len(stack)-1]
		stack = append(stack[:len(stack)-1], n.inner...)
		rows = append(rows, n.HotLoop)
	}
	return rows, len(nests)
}

func findNests(loops []*Loop) (nests []*nest) {
	var copies []*Copy
	loopOf := make(map[*Copy]*Loop)
	for _, l := range loops {
		for _, c := range l.Copies() {
			copies, loopOf[c] = append(copies, c), l
		}
	}
	slices.SortStableFunc(copies, func(a, b *Copy) int { return a.level - b.level })

	type key struct {
		outer *nest
		loop  *Loop
	}
	byKey := make(map[key]*nest)
	nestOf := make(map[*Copy]*nest)
	for _, c := range copies {
		k := key{nestOf[c.parent], loopOf[c]}
		n := byKey[k]
		if k.outer != nil && k.outer.Loop == k.loop { // one source loop has become a nest
			n = k.outer
		}
		if n == nil {
			n = &nest{HotLoop: HotLoop{Loop: k.loop}, outer: k.outer}
			if k.outer != nil {
				n.Depth = k.outer.Depth + 1
			}
			byKey[k] = n
			nests = append(nests, n)
		}
		n.copies = append(n.copies, c)
		nestOf[c] = n
	}
	return nests
}
