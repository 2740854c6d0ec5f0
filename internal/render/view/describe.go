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
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// A describer adds one panel to a Picture.
type describer struct {
	*Picture
	panel
	f      *facts.Function
	needed []origin.Line // of the source
}

func (d *describer) id(n graph.Node) int       { return d.firstBlock + int(n) }
func (d *describer) block(n graph.Node) *block { return &d.blocks[d.id(n)] }

func (d *describer) describeBlocks(in layout.Input, isNew func(graph.Node) bool) {
	g, dominators, postDominators := d.f.Graph(), d.f.Analysis.Dom(), d.f.Analysis.PostDom()
	parent := func(t *dom.Tree, n graph.Node) int {
		if above, ok := t.Idom(n); ok {
			return d.id(above)
		}
		return -1
	}
	d.blocks = append(d.blocks, make([]block, g.Len())...)
	for n := range g.Nodes() {
		b := d.block(n)
		contents := d.f.Contents(n)
		*b = block{
			node: n, succs: slices.Clone(g.Succs(n)), label: words.Printable(d.f.BlockLabel(n)),
			text: withShortCallees(d.f.BlockText(n), contents.Calls), where: d.shortWhere(n),
			box: d.firstBox + in.BoxOf[n], idom: parent(dominators, n), ipdom: parent(postDominators, n),
		}
		if slices.ContainsFunc(b.succs, func(to graph.Node) bool { return d.f.IsBackEdge(n, to) }) {
			b.marks |= markLatch
		}
		if len(b.succs) == 2 && b.succs[0] != b.succs[1] && contents.Conditional {
			b.marks |= markConditional
		}
		if d.f.IsExiting(n) {
			b.marks |= markExiting
		}
		if !d.f.IsReachable(n) {
			b.marks |= markDead
		}
		if isNew != nil && isNew(n) {
			b.marks |= markNew
		}
		if d.Instructions {
			b.lines = abridge(b.text)
		} else if !d.f.IsSkeleton() {
			b.lines = gist(b.text, contents)
		}
	}
}

// where is empty for a block that has no place of its own.
func (d *describer) where(n graph.Node) string {
	where := d.Position(d.f, d.f.NodeLocation(n), n)
	if where == d.f.File() {
		return ""
	}
	return words.Printable(where)
}

// shortWhere leaves out what all blocks share. That leaves ":12" of a place in the
// function's file, and "+0x1a" of one in its machine code.
func (d *describer) shortWhere(n graph.Node) string {
	where := d.where(n)
	if rest, ok := strings.CutPrefix(where, d.listed.file); ok && strings.HasPrefix(rest, ":") {
		return rest
	}
	if rest, ok := strings.CutPrefix(where, d.listed.Title); ok && strings.HasPrefix(rest, "+") {
		return rest
	}
	return where
}

func (d *describer) describeBoxes(in layout.Input, groups []layout.Group, copies map[facts.Loop]*origin.Copy, heading string) {
	d.boxes = append(d.boxes, box{Kind: "panel", Title: heading, Panel: d.firstBox, Parent: -1, Head: -1, Summary: d.size(d.f.Graph().Len())})
	if d.f.IsAcyclic() {
		return
	}
	add := func(b box, c *origin.Copy) {
		b.Panel, b.depth = d.firstBox, d.boxes[b.Parent].depth+1
		if c != nil && d.firstBox == 0 {
			d.listed.copies = append(d.listed.copies, boxedCopy{c, len(d.boxes)})
		}
		d.boxes = append(d.boxes, b)
	}
	for i := 1; i < len(groups); i++ {
		var b box
		var c *origin.Copy
		if natural := groups[i].Loop; natural.Valid() {
			l := d.f.LoopAt(natural.Header())
			c = copies[l]
			b = d.loop(l, c)
		} else {
			b = d.region(groups[i].Region)
		}
		b.Parent = d.firstBox + in.Boxes[i].Parent
		add(b, c)
	}
	for l := range d.f.CallLoops() {
		add(d.call(l), copies[l])
	}
}

// copies is empty if the function cannot be read deeply enough. It can still be drawn,
// and its trip counts give the reason.
func (d *describer) copies() map[facts.Loop]*origin.Copy {
	all, err := origin.Collect(d.f)
	if err != nil || len(all) == 0 {
		return nil
	}
	byLoop := make(map[facts.Loop]*origin.Copy, len(all))
	for l := range d.f.Loops() {
		byLoop[l] = all[len(byLoop)]
	}
	return byLoop
}

func (d *describer) size(blocks int) string {
	if d.f.IsSkeleton() {
		return words.Count(blocks, "control node")
	}
	return words.Count(blocks, "block")
}

func (d *describer) tripLines(l facts.Loop) []string {
	if !d.f.HasTrips() {
		return nil
	}
	return words.PrintableLines(words.TripLines(l.Trips()))
}

func (d *describer) call(l facts.Loop) box {
	caller := d.block(l.Header)
	caller.marks |= markCall
	b := box{
		Kind: "call", Title: words.LoopName(d.f, l), Parent: caller.box, Head: d.id(l.Header),
		Facts: append([]string{depth(l)}, d.tripLines(l)...),
		Body:  words.Printable(l.Call().Body),
		Lists: []list{{Name: "Called in", Blocks: []int{d.id(l.Header)}}},
	}
	d.locate(&b, l.Location(), l.Header)
	return b
}

func depth(l facts.Loop) string {
	text := "depth " + words.Grouped(l.Depth())
	if outer := l.Depth() - l.Level(); outer > 0 {
		text += " (with " + words.Count(outer, "loop") + " around this function)"
	}
	return text
}

// loop describes a natural loop. c may be nil.
func (d *describer) loop(l facts.Loop, c *origin.Copy) box {
	header, trips := d.block(l.Header), d.tripLines(l)
	header.marks |= markHeader
	b := box{Kind: "loop", Title: "loop " + header.label, Head: d.id(l.Header), Summary: d.size(l.Size())}
	b.Facts = append([]string{depth(l) + ", " + b.Summary + ", " + words.Count(l.NumBackEdges(), "back edge")}, trips...)
	if c != nil {
		b.Role = role(c)
	}
	line := d.locate(&b, l.Location(), l.Header)
	d.heatLoop(&b, c)
	b.Caption = caption(b.Heat.Text, line, b.Role, shortCount(l, trips))
	for _, member := range l.Members() {
		b.Members = append(b.Members, describeMember(member))
	}

	b.Lists = []list{{Name: "Header", Blocks: []int{b.Head}}}
	if preheader := l.Preheader(); preheader != graph.None {
		d.block(preheader).marks |= markPreheader
		b.Lists = append(b.Lists, list{Name: "Preheader", Blocks: []int{d.id(preheader)}})
	}
	b.Lists = append(b.Lists, d.list("Latches", l.Latches()), d.list("Exiting", l.Exiting()), d.list("Exits", l.Exits()))
	if l.HasForm() && d.showsForm(d.f) {
		d.describeForm(&b, l.Problems())
	}
	return b
}

// shortCount gives a loop's trip count, if a caption has room for it.
func shortCount(l facts.Loop, trips []string) string {
	if len(trips) > 0 && l.Trips().Formula != "" && len(trips[0]) <= 30 {
		return trips[0]
	}
	return ""
}

func caption(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

func (d *describer) describeForm(b *box, problems []canon.Problem) {
	for _, problem := range problems {
		why := words.Why(d.f, problem)
		if problem.Fixable() {
			why += words.CanBeFixed
		}
		b.Problems = append(b.Problems, words.Printable(why))
	}
	switch len(problems) {
	case 0:
		b.Facts = append(b.Facts, "in simplified form")
	case 1:
		b.Flaw = "! " + words.Tag(problems[0])
	default:
		b.Flaw = "! " + words.Count(len(problems), "problem")
	}
}

func (d *describer) region(c cycles.Cycle) box {
	entries := 0
	for n := range c.Entries() {
		d.block(n).marks |= markEntry
		entries++
	}
	b := box{Kind: "region", Title: "irreducible region", Head: d.id(c.Header()), Summary: d.size(len(c.Blocks()))}
	b.Caption = words.Count(entries, "entry")
	b.Facts = []string{b.Summary}
	d.locate(&b, d.f.CycleLocation(c), c.Header())
	b.Lists = []list{d.list("Entries", c.Entries())}
	b.Problems = []string{"the cycle has " + b.Caption + ", so no block heads it and it is not a natural loop"}
	return b
}

func (d *describer) list(name string, nodes iter.Seq[graph.Node]) list {
	l := list{Name: name, Blocks: []int{}}
	count, limit := 0, words.ListLimit(d.f)
	for n := range nodes {
		count++
		switch {
		case count <= maxListed:
			l.Blocks = append(l.Blocks, d.id(n))
		case count == limit:
			l.Total = "over " + words.Grouped(limit-1)
			return l
		}
	}
	if count > maxListed {
		l.Total = words.Grouped(count)
	}
	return l
}

// locate gives a box the source position that explain would name and the frames of its
// own, or else the place of block n. It returns the first in short.
func (d *describer) locate(b *box, at *source.Location, n graph.Node) (line string) {
	if at == nil {
		if where := d.where(n); where != "" {
			b.Where = []string{where}
		}
		return ""
	}
	lead := d.listing.Lead(*at)
	b.Where = []string{d.At(lead)}
	if lead.File != at.File || lead.Line != at.Line {
		b.Where = append(b.Where, "written at "+d.At(*at))
	}
	for _, site := range at.InlinedAt {
		b.Where = append(b.Where, d.InlinedAt(site))
	}
	b.Where, b.Anchors = words.PrintableLines(b.Where), d.anchor(at)
	b.Line = lead.Line
	return fmt.Sprintf("%s:%d", words.Clip(baseName(words.Printable(lead.File)), 24), lead.Line)
}

func describeMember(n ir.SeaNode) string {
	inputs := make([]string, len(n.Inputs))
	for i, id := range n.Inputs {
		inputs[i] = fmt.Sprintf("#%d", id)
	}
	return words.Printable(fmt.Sprintf("#%d %s(%s)", n.ID, n.Label, strings.Join(inputs, ", ")))
}
