package view

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"sync"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/view/layout"
)

// A record is one function as a page holds it: a line of JSON for its boxes, a line
// of numbers for its blocks and edges, and then the blocks' lines of text. Blocks are
// most of a page, so they carry no field names: data.js reads them in this order.
type record struct{ numbers, text []byte }

var records = sync.Pool{New: func() any { return new(record) }}

type recordHead struct {
	Boxes    []box             `json:"boxes,omitempty"`
	Routines []routine         `json:"routines,omitempty"`
	Heat     map[int]blockHeat `json:"heat,omitempty"` // by block
	Thinned  bool              `json:"thinned,omitempty"`
	Refusal  string            `json:"refusal,omitempty"`
}

// Embed writes p to what a Page's Records returns, or to what is copied there.
// Page.Add then needs the Entry.
func (p *Picture) Embed(w io.Writer) (*Entry, error) {
	r := records.Get().(*record)
	defer records.Put(r)
	r.numbers, r.text = r.numbers[:0], r.text[:0]
	head := recordHead{Refusal: p.refusal}
	if p.refusal == "" {
		head.Boxes, head.Routines, head.Heat = p.boxes, p.routines, p.hotBlocks
		head.Thinned = slices.ContainsFunc(p.panels, func(p panel) bool { return p.Thinned })
		for _, panel := range p.panels {
			r.panel(p, panel)
		}
	}
	first, err := json.Marshal(head)
	if err != nil {
		return nil, err
	}
	entry := p.entry()
	for _, part := range [][]byte{first, {'\n'}, r.numbers, {'\n'}, r.text} {
		entry.Record[1] += int64(len(part))
		if _, err := w.Write(part); err != nil {
			return nil, err
		}
	}
	return entry, nil
}

func (r *record) put(numbers ...int) {
	for _, n := range numbers {
		r.numbers = append(strconv.AppendInt(r.numbers, int64(n), 10), ' ')
	}
}

func (r *record) line(text string) { r.text = append(append(r.text, text...), '\n') }

func (r *record) lines(lines []string) {
	r.put(len(lines))
	for _, line := range lines {
		r.line(line)
	}
}

// panel gives most numbers as differences, which are short and often the same.
func (r *record) panel(p *Picture, panel panel) {
	r.put(len(panel.Blocks))
	var last layout.Point
	for n, place := range panel.Blocks {
		r.put(place.X-last.X, place.Y-last.Y, place.W, place.H)
		r.block(panel.firstBlock+n, &p.blocks[panel.firstBlock+n])
		last = place.Point
	}
	r.put(len(panel.Routes))
	from := 0
	for _, route := range panel.Routes {
		r.put(int(route.From)-from, int(route.To-route.From), int(route.Kind), len(route.Points))
		from, last = int(route.From), panel.Blocks[route.From].Point
		for _, point := range route.Points {
			r.put(point.X-last.X, point.Y-last.Y)
			last = point
		}
	}
}

func (r *record) block(id int, b *block) {
	relative := func(other int) int { // 0 for none, as no block dominates itself immediately
		if other < 0 {
			return 0
		}
		return other - id
	}
	r.put(int(b.marks), b.box, relative(b.idom), relative(b.ipdom), len(b.succs))
	for _, to := range b.succs {
		r.put(int(to) - int(b.node))
	}
	r.line(b.label)
	r.line(b.where)
	r.lines(b.lines)
	r.lines(b.text)
	r.sourceLines(b.source)
}

func (r *record) sourceLines(lines []origin.Line) {
	r.put(len(lines))
	for _, line := range lines {
		r.put(line.Routine, line.Number)
	}
}
