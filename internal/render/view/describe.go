package view

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/report"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A describer adds one panel to a Picture.
type describer struct {
	report.Subject
	*Picture
	panel
	sea   ir.Skeleton                    // nil unless the function is one
	flaws map[graph.Node][]canon.Problem // by header
}

func (d *describer) id(n graph.Node) int       { return d.firstBlock + int(n) }
func (d *describer) block(n graph.Node) *block { return &d.blocks[d.id(n)] }

func callLoops(f ir.Function) []ir.CallLoop {
	if f, ok := f.(ir.CallLooper); ok {
		return f.CallLoops()
	}
	return nil
}

// outerDepth counts the loops of other functions that run n.
func outerDepth(f ir.Function, n graph.Node) int {
	if f, ok := f.(ir.CallLooper); ok {
		return f.OuterDepthAt(n)
	}
	return 0
}

func (d *describer) depthAt(n graph.Node) int { return d.Loops().Depth(n) + outerDepth(d.Function, n) }

// count fills in the function's line in the page's list.
func (d *describer) count(regions int) {
	d.name, d.title, d.file = report.Printable(d.Name()), report.Printable(d.Title()), report.Printable(d.File())
	d.loops = d.Loops().Len() + len(callLoops(d.Function))
	for l := range d.Loops().All() {
		d.depth = max(d.depth, d.depthAt(l.Header()))
		d.problems += len(d.flaws[l.Header()])
	}
	for _, call := range callLoops(d.Function) {
		d.depth = max(d.depth, d.depthAt(call.Block)+1)
	}
	d.problems += regions
}

func (d *describer) describeBlocks(in layout.Input, isNew func(graph.Node) bool) {
	g, dominators, postDominators := d.Graph(), d.Dom(), d.PostDom()
	parent := func(t *dom.Tree, n graph.Node) int {
		if above, ok := t.Idom(n); ok {
			return d.id(above)
		}
		return -1
	}
	d.blocks = append(d.blocks, make([]block, g.Len())...)
	for n := range g.Nodes() {
		b := d.block(n)
		*b = block{
			Label: report.Printable(d.BlockLabel(n)), Text: printable(d.BlockText(n)), Where: d.where(n),
			Box: d.firstBox + in.BoxOf[n], Idom: parent(dominators, n), Ipdom: parent(postDominators, n),
		}
		for _, to := range g.Succs(n) {
			b.Succs = append(b.Succs, d.id(to))
			if l, ok := d.Loops().LoopOf(to); ok && l.Header() == to && l.Contains(n) {
				b.marks |= markLatch
			}
		}
		if l, ok := d.Loops().LoopOf(n); ok && l.IsExiting(n) {
			b.marks |= markExiting
		}
		if !dominators.Has(n) {
			b.marks |= markDead
		}
		if isNew != nil && isNew(n) {
			b.marks |= markNew
		}
		if d.Instructions {
			b.lines = excerpt(b.Text)
		} else if d.sea == nil {
			b.lines = gist(b.Text)
		}
		b.conditional = len(b.Succs) == 2 && b.Succs[0] != b.Succs[1] && endsInTest(b.Text)
	}
}

func (d *describer) where(n graph.Node) string {
	if d.sea != nil && d.sea.Node(n).Location != nil {
		return report.Printable(d.sea.Node(n).Location.String())
	}
	if line := d.Line(n); line > 0 {
		return report.Printable(source.Location{File: d.File(), Line: line}.String())
	}
	return ""
}

func (d *describer) describeBoxes(in layout.Input, groups []layout.Group, heading string) {
	trips := d.trips()
	d.boxes = append(d.boxes, box{Kind: "panel", Title: heading, Parent: -1, Head: -1, Summary: d.size(d.Graph().Len())})
	for i := 1; i < len(groups); i++ {
		var b box
		if l := groups[i].Loop; l.Valid() {
			b = d.loop(l, trips)
		} else {
			b = d.region(groups[i].Region)
		}
		b.Parent = d.firstBox + in.Boxes[i].Parent
		b.depth = d.boxes[b.Parent].depth + 1
		d.boxes = append(d.boxes, b)
	}
	for _, call := range callLoops(d.Function) {
		caller := d.block(call.Block)
		caller.marks |= markCall
		d.boxes = append(d.boxes, box{
			Kind: "call", Title: call.Kind + " loop", Parent: caller.Box, Head: d.id(call.Block),
			Facts: positions(call.Location, caller.Where), Body: report.Printable(call.Body),
			Lists: []list{{Name: "Called in", Blocks: []int{d.id(call.Block)}}},
		})
	}
}

// trips returns nil if the format has no trip counts. A function that cannot be
// parsed deeply enough for them can still be drawn.
func (d *describer) trips() func(loops.Loop) ir.Trips {
	counter, ok := d.Function.(ir.TripCounter)
	if !ok || d.Loops().Len() == 0 {
		return nil
	}
	trips, err := counter.Trips(d.Analysis)
	return func(l loops.Loop) ir.Trips {
		if err != nil {
			return ir.Trips{Why: err.Error()}
		}
		return trips[l.Header()]
	}
}

func (d *describer) size(blocks int) string {
	if d.sea != nil {
		return report.Count(blocks, "control node")
	}
	return report.Count(blocks, "block")
}

func (d *describer) loop(l loops.Loop, trips func(loops.Loop) ir.Trips) box {
	header, location := d.block(l.Header()), d.Locate(l)
	header.marks |= markHeader
	b := box{Kind: "loop", Title: "loop " + header.Label, Head: d.id(l.Header()), Summary: d.size(l.NumBlocks())}
	b.Facts = append(positions(location, header.Where),
		fmt.Sprintf("depth %d, %s, %s", d.depthAt(l.Header()), b.Summary, report.Count(l.NumBackEdges(), "back edge")))
	var caption []string
	if location != nil {
		caption = append(caption, fmt.Sprintf("%s:%d", clip(baseName(report.Printable(location.File)), 24), location.Line))
	}
	if trips != nil {
		t := trips(l)
		lines := printable(report.TripLines(t))
		if b.Facts = append(b.Facts, lines...); t.Formula != "" && len(lines[0]) <= 30 {
			caption = append(caption, lines[0])
		}
	}
	b.caption = strings.Join(caption, " · ")

	b.Lists = []list{{Name: "Header", Blocks: []int{b.Head}}}
	if d.sea != nil {
		for _, member := range d.sea.Members(l) {
			b.Members = append(b.Members, describeMember(member))
		}
	} else if preheader, ok := l.Preheader(); ok {
		d.block(preheader).marks |= markPreheader
		b.Lists = append(b.Lists, list{Name: "Preheader", Blocks: []int{d.id(preheader)}})
	}
	b.Lists = append(b.Lists, d.list("Latches", l.Latches()), d.list("Exiting", l.ExitingBlocks()), d.list("Exits", l.Exits()))

	for _, problem := range d.flaws[l.Header()] {
		why := d.Why(problem)
		if problem.Fixable() {
			why += " (can be mended)"
		}
		b.Problems = append(b.Problems, report.Printable(why))
		b.flaw = "! " + strings.ReplaceAll(problem.Kind.String(), "-", " ")
	}
	if len(b.Problems) > 1 {
		b.flaw = "! " + report.Count(len(b.Problems), "problem")
	} else if len(b.Problems) == 0 && d.sea == nil {
		b.Facts = append(b.Facts, "in simplified form")
	}
	return b
}

func (d *describer) region(c cycles.Cycle) box {
	entries := 0
	for n := range c.Entries() {
		d.block(n).marks |= markEntry
		entries++
	}
	b := box{Kind: "region", Title: "irreducible region", Head: d.id(c.Header()), Summary: d.size(len(c.Blocks()))}
	b.caption = report.Count(entries, "entry")
	b.Facts = append(positions(nil, d.block(c.Header()).Where), b.Summary)
	b.Lists = []list{d.list("Entries", c.Entries())}
	b.Problems = []string{"the cycle has " + b.caption + ", so no block heads it and it is not a natural loop"}
	return b
}

func (d *describer) list(name string, nodes iter.Seq[graph.Node]) list {
	l := list{Name: name, Blocks: []int{}}
	for n := range nodes {
		if l.More = len(l.Blocks) == maxListed; l.More {
			break
		}
		l.Blocks = append(l.Blocks, d.id(n))
	}
	return l
}

// positions gives a source position and its call sites, or else the fallback.
func positions(l *source.Location, fallback string) []string {
	if l == nil {
		return slices.DeleteFunc([]string{fallback}, func(s string) bool { return s == "" })
	}
	lines := []string{l.String()}
	for _, site := range l.InlinedAt {
		lines = append(lines, "inlined at "+site.String())
	}
	return printable(lines)
}

func describeMember(n ir.SeaNode) string {
	inputs := make([]string, len(n.Inputs))
	for i, id := range n.Inputs {
		inputs[i] = fmt.Sprintf("#%d", id)
	}
	return report.Printable(fmt.Sprintf("#%d %s(%s)", n.ID, n.Label, strings.Join(inputs, ", ")))
}
