package view

import (
	"slices"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

// A warmth is a share of a profile's samples, as it is shown. The zero warmth is none.
type warmth struct {
	Text  string `json:"text"`
	Level int    `json:"level"` // 1 to 3, for its colour
}

func warmthOf(share float64) warmth {
	switch {
	case share >= 0.1:
		return warmth{words.Percent(share), 3}
	case share >= 0.01:
		return warmth{words.Percent(share), 2}
	case share > 0:
		return warmth{words.Percent(share), 1}
	}
	return warmth{}
}

// A blockHeat is that of a block with samples, callees included.
type blockHeat struct {
	warmth
	Share        float64  `json:"share"`
	Instructions []warmth `json:"instructions"`
}

// heatSentence says how many of the samples were taken in some code, with all that it runs and without.
func heatSentence(share origin.Share, own string) string {
	if share.Total == 0 {
		return "no samples"
	}
	if words.Percent(share.Self) == words.Percent(share.Total) {
		return words.Percent(share.Self) + " of all samples"
	}
	return words.Percent(share.Total) + " of all samples, " + words.Percent(share.Self) + " in " + own
}

func (p *Picture) listHeat() {
	if p.Heat != nil {
		share := p.Heat.Whole()
		p.listed.Self, p.listed.Heat = share.Self, warmthOf(share.Self)
		p.listed.Samples = heatSentence(share, "itself")
	}
}

// heatBlocks serves only the first panel, which is the code that ran.
func (d *describer) heatBlocks() {
	if d.Heat == nil || d.firstBlock > 0 {
		return
	}
	d.hotBlocks = make(map[int]blockHeat)
	for n := range d.f.Graph().Nodes() {
		share := d.Heat.Block(n).Total
		if share == 0 {
			continue
		}
		heat := blockHeat{warmth: warmthOf(share), Share: share}
		for _, instruction := range d.Heat.Instructions(n) {
			heat.Instructions = append(heat.Instructions, warmthOf(instruction.Total))
		}
		d.hotBlocks[d.id(n)] = heat
		d.block(n).heat = heat.warmth
		d.block(n).marks |= markHeat
	}
}

// heatLoop gives a loop its share. c may be nil.
func (d *describer) heatLoop(b *box, c *origin.Copy) {
	if d.Heat == nil || d.firstBlock > 0 {
		return
	}
	share := d.Heat.Loop(d.blocks[b.Head].node)
	b.Heat, b.Samples = warmthOf(share.Total), heatSentence(share, "its own blocks")
	if c != nil {
		c.Share = share
	}
}

// heatLines gives each line of the routines the shares of the instructions that are
// on it, or were inlined there.
func (d *describer) heatLines() {
	if d.Heat == nil {
		return
	}
	for line, share := range d.listing.Heat(d.Heat) {
		r := &d.routines[line.Routine]
		if r.Heat == nil {
			r.Heat = make(map[int]warmth)
		}
		r.Heat[line.Number] = warmthOf(share)
	}
}

// hottest returns the hottest copy of the source loop that hot ranks first, or nil.
func hottest(loops []*origin.Loop) (best *origin.Copy) {
	var most origin.Share
	for _, l := range loops {
		var sum origin.Share
		copies := l.Copies()
		for _, c := range copies {
			sum = origin.Share{Self: sum.Self + c.Share.Self, Total: max(sum.Total, c.Share.Total)}
		}
		if origin.BySelf(sum, most) < 0 {
			most, best = sum, slices.MinFunc(copies, func(a, b *origin.Copy) int { return origin.BySelf(a.Share, b.Share) })
		}
	}
	return best
}
