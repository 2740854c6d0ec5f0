package view

import (
	"iter"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// AddBeforeAndAfter gives a function a panel, and a second if advance changes it.
// advance returns a test for the new blocks, or nil if it has changed nothing.
func (p *Picture) AddBeforeAndAfter(f *facts.Function, advance func(*facts.Function) (isNew func(graph.Node) bool, err error)) {
	p.compared = true
	p.addPanel(f, "Before", nil)
	if p.refusal != "" {
		return
	}
	isNew, err := advance(f)
	switch {
	case err != nil:
		p.boxes[0].Title = words.Printable("Cannot be simplified: " + err.Error())
	case isNew == nil:
		p.boxes[0].Title = "Simplifying changes nothing"
	default:
		p.addPanel(f, "After", isNew)
	}
}

// linkPanels gives the boxes of the second panel, which d has just described, their
// counterparts in the first. Names cannot be trusted for that, as LLVM IR is renumbered.
// But simplifying removes no block and keeps their order.
func (d *describer) linkPanels() {
	old := make([]int, len(d.blocks)) // by block of the second panel: that of the first, or -1
	count := 0
	for id := d.firstBlock; id < len(d.blocks); id++ {
		old[id] = -1
		if d.blocks[id].marks&markNew == 0 && count < d.firstBlock {
			old[id] = count
			count++
		}
	}
	type key struct {
		kind, body string
		head       int
	}
	before := make(map[key]int)
	for i, b := range d.boxes[:d.firstBox] {
		before[key{b.Kind, b.Body, b.Head}] = i
	}
	// A new loop is split from one inside it, so inner boxes go first.
	for i := len(d.boxes) - 1; i > d.firstBox; i-- {
		after := &d.boxes[i]
		if j, ok := before[key{after.Kind, after.Body, old[after.Head]}]; ok {
			after.Twin, d.boxes[j].Twin = j, i
			after.Change = d.additions(after)
			d.boxes[j].Change = after.Change
		} else if after.Kind == "loop" && after.Twin != 0 {
			after.Change = "Simplifying split this loop off " + d.boxes[after.Twin].Title + ", which had several back edges."
			d.boxes[after.Twin].Change += " It also split off the outer " + after.Title + "."
		}
		if parent := &d.boxes[after.Parent]; parent.Kind == "loop" && old[parent.Head] < 0 && parent.Twin == 0 {
			parent.Twin = after.Twin
		}
	}
}

// additions names the new blocks of a loop.
func (d *describer) additions(b *box) string {
	if b.Kind != "loop" {
		return ""
	}
	l := d.f.LoopAt(d.blocks[b.Head].node)
	isNew := func(n graph.Node) bool { return n != graph.None && d.block(n).marks&markNew != 0 }
	var parts []string
	add := func(noun string, nodes iter.Seq[graph.Node]) {
		var added []graph.Node
		seen := 0
		for n := range nodes {
			seen++
			if seen > words.ListLimit(d.f) {
				break
			}
			if isNew(n) {
				added = append(added, n)
			}
		}
		if len(added) > 0 {
			parts = append(parts, words.List(d.f, noun, slices.Values(added)))
		}
	}
	add("preheader", slices.Values([]graph.Node{l.Preheader()}))
	add("latch", l.Latches())
	add("exit", l.Exits())
	if len(parts) == 0 {
		return "Simplifying added no preheader, latch or exit to this loop."
	}
	return words.Printable("Simplifying added " + strings.Join(parts, "; ") + ".")
}
