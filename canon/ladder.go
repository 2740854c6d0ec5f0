package canon

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
)

// A ladder climbs the dominator tree in logarithmic time, by jump pointers that
// it makes when climbing has cost as much as making them.
type ladder struct {
	jump    []graph.Node // by node
	version uint64       // of the graph, when jump was made
	steps   int          // taken without them since then
}

// longClimb is how many steps a climb takes before it looks from above instead.
const longClimb = 32

// climb returns the highest dominator of n that lies outside r and below def. The
// block def is in r and dominates n, which is outside r.
func (d *ladder) climb(a *gyre.Analysis, r *region, def, n graph.Node) graph.Node {
	g, doms := a.Graph(), a.Dom()
	// r has one way in. So above a block for which this is false, it stays false.
	below := func(m graph.Node) bool { return !r.contains(m) && doms.Dominates(def, m) }
	for taken := 0; ; taken++ {
		switch {
		case d.jump != nil && d.version == g.Version():
			if far := d.jump[n]; far != n && below(far) {
				n = far
				continue
			}
		case d.steps > 4*g.Len():
			d.build(a)
		case taken > longClimb:
			return d.descend(a, r, n)
		default:
			d.steps++
		}
		up, ok := doms.Idom(n)
		if !ok || !below(up) {
			return n
		}
		n = up
	}
}

// descend finds what climb would among the children of r's blocks. It takes time
// in the size of r, however far away n is and however often the graph changes.
func (d *ladder) descend(a *gyre.Analysis, r *region, n graph.Node) graph.Node {
	doms := a.Dom()
	for parent := range r.all() {
		for child := range doms.Children(parent) {
			d.steps++
			if !r.contains(child) && doms.Dominates(child, n) {
				return child
			}
		}
	}
	return n
}

// build follows Myers, "An Applicative Random-Access Stack", 1983.
func (d *ladder) build(a *gyre.Analysis) {
	g, doms := a.Graph(), a.Dom()
	*d = ladder{jump: make([]graph.Node, g.Len()), version: g.Version()}
	depth := make([]int32, g.Len())
	for _, n := range g.Search().Preorder() {
		up, ok := doms.Idom(n)
		if !ok {
			d.jump[n] = n
			continue
		}
		depth[n], d.jump[n] = depth[up]+1, up
		if next := d.jump[up]; depth[up]-depth[next] == depth[next]-depth[d.jump[next]] {
			d.jump[n] = d.jump[next]
		}
	}
}
