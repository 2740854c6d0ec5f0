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
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// A describer adds one panel to a Picture.
type describer struct {
	*Picture
	panel
	f *facts.Function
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
		*b = block{
			Label: words.Printable(d.f.BlockLabel(n)), Text: words.PrintableLines(d.f.BlockText(n)), Where: d.where(n),
			Box: d.firstBox + in.BoxOf[n], Idom: parent(dominators, n), Ipdom: parent(postDominators, n),
		}
		for _, to := range g.Succs(n) {
			b.Succs = append(b.Succs, d.id(to))
			if d.f.IsBackEdge(n, to) {
				b.marks |= markLatch
			}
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
		contents := d.f.Contents(n)
		if d.Instructions {
			b.lines = excerpt(b.Text)
		} else if !d.f.IsSkeleton() {
			b.lines = gist(b.Text, contents)
		}
		b.conditional = len(b.Succs) == 2 && b.Succs[0] != b.Succs[1] && contents.Conditional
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

func (d *describer) describeBoxes(in layout.Input, groups []layout.Group, heading string) {
	d.boxes = append(d.boxes, box{Kind: "panel", Title: heading, Parent: -1, Head: -1, Summary: d.size(d.f.Graph().Len())})
	for i := 1; i < len(groups); i++ {
		var b box
		if l := groups[i].Loop; l.Valid() {
			b = d.loop(d.f.LoopAt(l.Header()))
		} else {
			b = d.region(groups[i].Region)
		}
		b.Parent = d.firstBox + in.Boxes[i].Parent
		b.depth = d.boxes[b.Parent].depth + 1
		d.boxes = append(d.boxes, b)
	}
	for l := range d.f.CallLoops() {
		d.boxes = append(d.boxes, d.call(l))
	}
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
	return box{
		Kind: "call", Title: words.LoopName(d.f, l), Parent: caller.Box, Head: d.id(l.Header),
		Facts: append(d.positions(l.Location(), caller.Where), d.tripLines(l)...),
		Body:  words.Printable(l.Call().Body),
		Lists: []list{{Name: "Called in", Blocks: []int{d.id(l.Header)}}},
	}
}

func (d *describer) loop(l facts.Loop) box {
	header, location, trips := d.block(l.Header), l.Location(), d.tripLines(l)
	header.marks |= markHeader
	b := box{Kind: "loop", Title: "loop " + header.Label, Head: d.id(l.Header), Summary: d.size(l.Size())}
	shape := fmt.Sprintf("depth %d, %s, %s", l.Depth(), b.Summary, words.Count(l.NumBackEdges(), "back edge"))
	b.Facts = slices.Concat(d.positions(location, header.Where), []string{shape}, trips)
	b.caption = caption(l, location, trips)
	for _, member := range l.Members() {
		b.Members = append(b.Members, describeMember(member))
	}

	b.Lists = []list{{Name: "Header", Blocks: []int{b.Head}}}
	if preheader := l.Preheader(); preheader != graph.None {
		d.block(preheader).marks |= markPreheader
		b.Lists = append(b.Lists, list{Name: "Preheader", Blocks: []int{d.id(preheader)}})
	}
	b.Lists = append(b.Lists, d.list("Latches", l.Latches()), d.list("Exiting", l.Exiting()), d.list("Exits", l.Exits()))
	if l.HasForm() {
		d.describeForm(&b, l.Problems())
	}
	return b
}

// caption gives a loop's line, and its trip count if that is short.
func caption(l facts.Loop, location *source.Location, trips []string) string {
	var parts []string
	if location != nil {
		parts = append(parts, fmt.Sprintf("%s:%d", words.Clip(baseName(words.Printable(location.File)), 24), location.Line))
	}
	if len(trips) > 0 && l.Trips().Formula != "" && len(trips[0]) <= 30 {
		parts = append(parts, trips[0])
	}
	return strings.Join(parts, " · ")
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
		b.flaw = "! " + words.Tag(problems[0])
	default:
		b.flaw = "! " + words.Count(len(problems), "problem")
	}
}

func (d *describer) region(c cycles.Cycle) box {
	entries := 0
	for n := range c.Entries() {
		d.block(n).marks |= markEntry
		entries++
	}
	b := box{Kind: "region", Title: "irreducible region", Head: d.id(c.Header()), Summary: d.size(len(c.Blocks()))}
	b.caption = words.Count(entries, "entry")
	b.Facts = append(d.positions(d.f.CycleLocation(c), d.block(c.Header()).Where), b.Summary)
	b.Lists = []list{d.list("Entries", c.Entries())}
	b.Problems = []string{"the cycle has " + b.caption + ", so no block heads it and it is not a natural loop"}
	return b
}

func (d *describer) list(name string, nodes iter.Seq[graph.Node]) list {
	l := list{Name: name, Blocks: []int{}}
	for n := range nodes {
		if len(l.Blocks) == maxListed {
			l.More = true
			break
		}
		l.Blocks = append(l.Blocks, d.id(n))
	}
	return l
}

// positions gives a source position and its call sites, or else the fallback.
func (d *describer) positions(l *source.Location, fallback string) []string {
	if l == nil {
		return slices.DeleteFunc([]string{fallback}, func(s string) bool { return s == "" })
	}
	lines := []string{d.At(*l)}
	for _, site := range l.InlinedAt {
		lines = append(lines, d.InlinedAt(site))
	}
	return words.PrintableLines(lines)
}

func describeMember(n ir.SeaNode) string {
	inputs := make([]string, len(n.Inputs))
	for i, id := range n.Inputs {
		inputs[i] = fmt.Sprintf("#%d", id)
	}
	return words.Printable(fmt.Sprintf("#%d %s(%s)", n.ID, n.Label, strings.Join(inputs, ", ")))
}
