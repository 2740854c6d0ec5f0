package view

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/view/layout"
)

// A record is one function as a page holds it: a line of JSON for its boxes, the
// templates of its lines of text, a zero byte, and varints for its blocks and edges. Blocks
// are most of a page, so they carry no field names: data.js reads them in this order.
type record struct {
	numbers   []byte
	templates []byte          // each printable, and ended by a line feed
	known     map[string]int  // the index of each template
	keys      strings.Builder // holds the keys of known, so that none is allocated by itself

	values, places series // the numbers in "%12" and in ":12"
	template       []byte // scratch
	holes          []int  // scratch
}

// A series is the numbers that follow some character in the lines of a record.
type series struct {
	sigil byte
	last  int
}

var records = sync.Pool{New: func() any { return new(record) }}

func (r *record) reset() {
	const kept = 256 // clearing a map takes as long as it has ever been large
	if r.known == nil || len(r.known) > kept {
		r.known = make(map[string]int, kept)
	}
	clear(r.known)
	if r.keys.Len() > 1<<16 {
		r.keys.Reset()
		r.keys.Grow(1 << 17)
	}
	r.numbers, r.templates = r.numbers[:0], r.templates[:0]
	r.values, r.places = series{sigil: '%'}, series{sigil: ':'}
}

type recordHead struct {
	Boxes    []box             `json:"boxes,omitempty"`
	Routines []routine         `json:"routines,omitempty"`
	Heat     map[int]blockHeat `json:"heat,omitempty"` // by block
	Thinned  bool              `json:"thinned,omitempty"`
	Refusal  string            `json:"refusal,omitempty"`
}

// Embed writes p to what a Page's Records returns, or to what is copied there.
// Page.Add then needs the Entry. p cannot be used again.
func (p *Picture) Embed(w io.Writer) (*Entry, error) {
	r := records.Get().(*record)
	defer records.Put(r)
	defer p.release()
	r.reset()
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
	for _, part := range [][]byte{first, {'\n'}, r.templates, {0}, r.numbers} {
		entry.Record[1] += int64(len(part))
		_, err := w.Write(part)
		if err != nil {
			return nil, err
		}
	}
	return entry, nil
}

func (r *record) put(numbers ...int) {
	for _, n := range numbers {
		r.numbers = binary.AppendVarint(r.numbers, int64(n))
	}
}

// line stores a line of text. Instructions differ mostly in the numbers of their values,
// so it is stored as a template, in which each number of a series is 0, and then those
// numbers, each as its difference from the last.
func (r *record) line(text string, s *series) {
	template, holes := r.template[:0], r.holes[:0]
	for {
		i := strings.IndexByte(text, s.sigil) + 1
		if i == 0 {
			break
		}
		n, digits := leadingNumber(text[i:])
		template = append(template, text[:i]...)
		text = text[i+digits:]
		if digits > 0 {
			template = append(template, '0')
			holes = append(holes, n-s.last)
			s.last = n
		}
	}
	r.template, r.holes = append(template, text...), holes
	r.put(r.intern(r.template))
	r.put(holes...)
}

// intern returns the index of a known template plus 1, or adds it and returns 0.
func (r *record) intern(template []byte) int {
	if index, ok := r.known[string(template)]; ok {
		return index + 1
	}
	start := r.keys.Len()
	r.keys.Write(template)
	text := r.keys.String()[start:]
	r.known[text] = len(r.known)
	r.templates = append(append(r.templates, printableLine(text)...), '\n')
	return 0
}

// leadingNumber reads as many digits as are sure to be written the same again.
func leadingNumber(text string) (n, digits int) {
	const maxDigits = 9
	for digits < min(len(text), maxDigits) && text[digits]-'0' <= 9 && (digits == 0 || n > 0) {
		n = 10*n + int(text[digits]-'0')
		digits++
	}
	return n, digits
}

func (r *record) lines(lines []string) {
	r.put(len(lines))
	for _, line := range lines {
		r.line(line, &r.values)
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
	r.line(b.label, &r.values)
	r.line(b.where, &r.places)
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
