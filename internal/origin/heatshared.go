package origin

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// separate returns a copy for the source loop that shares the header of outer, or nil.
//
// If the body of a loop starts with another loop, the code generator may send the back
// edges of both to one block. They are then one natural loop, and the samples of the
// inner one would count as the outer one's own. A "continue" gives the same graph, but
// its cycle passes through the loop's statement, which that of an inner loop never does.
func (h *FunctionHeat) separate(outer *Copy) (inner *Copy, body map[graph.Node]bool) {
	const maxLatches = 16 // each costs a walk of the loop
	l := h.f.LoopAt(outer.Node)
	latches := slices.Collect(l.Latches())
	if outer.Location == nil || outer.Share.Total == 0 || len(latches) < 2 || len(latches) > maxLatches {
		return nil, nil
	}
	isStatement := make(map[graph.Node]bool)
	for n := range l.OwnBlocks() {
		isStatement[n] = slices.ContainsFunc(h.f.InstructionLocations(n), func(at *source.Location) bool {
			return lineWithin(at, outer.Location) == outer.Location.Line
		})
	}
	body = make(map[graph.Node]bool)
	var outerLatches []graph.Node
	for _, latch := range latches {
		cycle := l.Body(latch)
		if slices.ContainsFunc(cycle, func(n graph.Node) bool { return isStatement[n] }) {
			outerLatches = append(outerLatches, latch)
			continue
		}
		for _, n := range cycle {
			body[n] = true
		}
	}
	if len(body) == 0 || len(outerLatches) == 0 {
		return nil, nil
	}
	inner = collectWithout(h.f.Code(), outer.Node, outerLatches)
	if inner == nil || lineWithin(inner.Location, outer.Location) <= outer.Location.Line {
		return nil, nil
	}
	return inner, body
}

// lineWithin returns the line of a position as seen from the function, perhaps an inlined
// one, that another is in. It is 0 if the position is elsewhere.
func lineWithin(at, other *source.Location) int {
	if at == nil || len(at.InlinedAt) < len(other.InlinedAt) {
		return 0
	}
	frames := at.Frames()[len(at.InlinedAt)-len(other.InlinedAt):]
	isSame := func(a, b source.Location) bool { return a.File == b.File && a.Line == b.Line && a.Column == b.Column }
	if frames[0].File != other.File || !slices.EqualFunc(frames[1:], other.InlinedAt, isSame) {
		return 0
	}
	return frames[0].Line
}

// collectWithout describes the loop that is left at a header without some of its latches.
func collectWithout(code ir.Function, header graph.Node, latches []graph.Node) *Copy {
	f := facts.New()
	if f.Open(pruned{code, header, latches}) != nil {
		return nil
	}
	copies, _ := Collect(f) // the whole function has had no error
	if i := slices.IndexFunc(copies, func(c *Copy) bool { return c.Node == header }); i >= 0 {
		return copies[i]
	}
	return nil
}

// A pruned function has lost some back edges. Each leads to its own source instead, so
// that all blocks keep as many successors as their reader expects.
type pruned struct {
	ir.Function
	header  graph.Node
	latches []graph.Node
}

func (p pruned) Load(a *gyre.Analysis) error {
	if err := p.Function.Load(a); err != nil {
		return err
	}
	g := a.Graph()
	for _, latch := range p.latches {
		for _, e := range slices.Collect(g.OutEdges(latch)) {
			if e.To == p.header {
				g.Redirect(e, latch)
			}
		}
	}
	return nil
}

// insert makes inner, whose blocks are body, a loop inside outer with samples of its own.
func (h *FunctionHeat) insert(inner, outer *Copy, body map[graph.Node]bool, copies []*Copy) {
	inner.In, inner.parent, inner.main, inner.level = outer.In, outer, inner, outer.level+1
	for _, c := range copies {
		if c != outer && body[c.Node] {
			c.level++
		}
		if c.parent == outer && body[c.Node] {
			c.parent = inner
		}
		if c.parent == outer && c.main == outer { // a remainder is beside its main copy, never inside it
			c.main = inner
		}
	}
	outer.Innermost, outer.Treatment = false, ir.Treatment{Main: outer.Node, Exact: outer.Exact}
	outer.sites.own = nil
	for n := range h.f.LoopAt(outer.Node).OwnBlocks() {
		if body[n] {
			inner.sites.own = append(inner.sites.own, h.blocks[n]...)
		} else {
			outer.sites.own = append(outer.sites.own, h.blocks[n]...)
		}
	}
	for n := range body {
		inner.sites.all = append(inner.sites.all, h.blocks[n]...)
	}
	inner.Share, outer.Share = shareOf(h.profile, h.meter, inner.sites), shareOf(h.profile, h.meter, outer.sites)
}
