// Package view draws functions, as one SVG picture or as a page that holds many.
//
// All is laid out and put into words here. The page's script draws one function at
// a time from that, and moves things only to close the gaps that folding leaves.
package view

import (
	"fmt"
	"sync"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// Past these limits a picture is of no use, and a browser is slow to show it.
const (
	maxBlocks = 20_000
	maxEdges  = 200_000
)

// A list of a loop's blocks names maxListed, and counts as far as words.ListLimit.
// All lists together can be quadratic.
const maxListed = 40

// Settings say what a Picture is to hold.
type Settings struct {
	words.Options
	Instructions bool // each block's text, in the drawing
	Source       bool // the source lines of its loops, in a page
	// Owns tells the user's own code from that of libraries.
	Owns func(source.Location) bool
	Heat *origin.FunctionHeat // nil without samples
}

// A Picture shows one function, in one panel or in a panel before and one after
// a change. Blocks and boxes are numbered through all panels. All text in it is
// printable, but for that of its blocks.
type Picture struct {
	Settings

	listed    Entry
	panels    []panel
	blocks    []block
	boxes     []box
	listing   *origin.Listing
	routines  []routine
	hotBlocks map[int]blockHeat
	refusal   string // why there is no drawing
	compared  bool   // it is to show the function before and after simplifying
}

// spareBlocks has the empty tables of pictures that have been embedded.
var spareBlocks = sync.Pool{New: func() any { return new([]block) }}

func (p *Picture) release() {
	clear(p.blocks)
	spare := p.blocks[:0]
	p.blocks = nil
	spareBlocks.Put(&spare)
}

// A panel is the drawing of one graph.
type panel struct {
	*layout.Layout
	firstBlock, firstBox int
}

type block struct {
	node        graph.Node
	succs       []graph.Node
	label       string
	where       string   // see shortWhere
	text        []string // not yet printable
	lines       []string // under the label in the drawing
	source      []origin.Line
	marks       mark
	heat        warmth
	box         int
	idom, ipdom int // -1 for none
}

// A box is a whole panel, a loop, an irreducible region, or a loop that is a
// call and so has no frame in the drawing.
type box struct {
	Kind     string   `json:"kind"`
	Title    string   `json:"title,omitempty"`
	Panel    int      `json:"panel,omitempty"` // the box that is its panel
	Parent   int      `json:"parent"`          // -1 for a panel
	Head     int      `json:"head"`            // the block that an address names it by
	Summary  string   `json:"summary,omitempty"`
	Role     string   `json:"role,omitempty"`
	Heat     warmth   `json:"heat,omitzero"`
	Samples  string   `json:"samples,omitempty"`
	Line     int      `json:"line,omitempty"`
	Anchors  [][2]int `json:"anchors,omitempty"` // see describer.anchor
	Where    []string `json:"where,omitempty"`
	Facts    []string `json:"facts,omitempty"`
	Lists    []list   `json:"lists,omitempty"`
	Problems []string `json:"problems,omitempty"`
	Members  []string `json:"members,omitempty"`
	Body     string   `json:"body,omitempty"` // the function that a call runs
	Twin     int      `json:"twin,omitempty"` // its counterpart in the other panel
	Change   string   `json:"change,omitempty"`

	// These are for the drawing.
	Frame     [4]int `json:"frame,omitzero"` // x, y, width and height
	Caption   string `json:"caption,omitempty"`
	Flaw      string `json:"flaw,omitempty"`
	CaptionAt int    `json:"captionAt,omitempty"` // from its left side
	depth     int
}

type list struct {
	Name   string `json:"name"`
	Blocks []int  `json:"blocks"`
	Total  string `json:"total,omitempty"` // if there are more
}

// Add gives a function its one panel.
func (p *Picture) Add(f *facts.Function) { p.addPanel(f, "", nil) }

// addPanel adds the first panel, or with a test for the new blocks the second.
func (p *Picture) addPanel(f *facts.Function, heading string, isNew func(graph.Node) bool) {
	d := describer{f: f, Picture: p, panel: panel{firstBlock: len(p.blocks), firstBox: len(p.boxes)}}
	if isNew == nil {
		p.begin(f)
	}
	if err := checkSize(f.Graph()); err != nil {
		p.refusal = err.Error()
		return
	}
	in, groups := layout.Nest(f.Analysis, f.Regions())
	copies := d.copies() // first, since a reader that has examined a function knows its blocks' contents sooner
	d.describeBlocks(in, isNew)
	d.heatBlocks()
	d.describeBoxes(in, groups, copies, heading)
	d.describeSource()
	if isNew != nil {
		d.linkPanels()
	}
	err := d.place(in)
	if err != nil {
		p.refusal = err.Error()
	}
	p.panels = append(p.panels, d.panel)
}

// begin takes in what is said of a function as a whole.
func (p *Picture) begin(f *facts.Function) {
	t := f.LoopTally()
	p.listed = Entry{
		Name: words.Printable(f.Name()), Title: words.Printable(f.Title()), file: words.Printable(f.File()),
		Loops: t.Loops, Depth: t.MaxDepth, Problems: t.Regions,
	}
	if p.showsForm(f) {
		p.listed.Problems += t.Unsimplified
	}
	p.blocks = *spareBlocks.Get().(*[]block)
	p.listing = origin.NewListing(f, p.Owns)
	p.listHeat()
}

// showsForm reports whether to mark the loops that are not in simplified form. In machine
// code that is no fault: the compiler has given up the form on purpose.
func (p *Picture) showsForm(f *facts.Function) bool {
	_, isMachineCode := f.Address()
	return p.compared || !isMachineCode
}

func (d *describer) place(in layout.Input) (err error) {
	for n := range d.f.Graph().Nodes() {
		in.Sizes[n] = d.block(n).size()
	}
	for i := 1; i < len(in.Boxes); i++ {
		in.Boxes[i].Left, in.Boxes[i].Right = d.boxes[d.firstBox+i].titleWidths()
	}
	d.Layout, err = layout.New(in)
	if err != nil {
		return err
	}
	for i, f := range d.Boxes {
		b := &d.boxes[d.firstBox+i]
		b.Frame, b.CaptionAt = [4]int{f.X, f.Y, f.W, f.H}, in.Boxes[i].Left
		if len(f.Entries) > 0 {
			b.CaptionAt = f.Entries[len(f.Entries)-1] - f.X + 10
		}
	}
	return nil
}

func checkSize(g *graph.Graph) error {
	edges := 0
	for n := range g.Nodes() {
		edges += len(g.Succs(n))
	}
	if g.Len() > maxBlocks || edges > maxEdges {
		return fmt.Errorf("it has %s and %s, and the limits are %s and %s", words.Count(g.Len(), "block"),
			words.Count(edges, "edge"), words.Count(maxBlocks, "block"), words.Count(maxEdges, "edge"))
	}
	return nil
}
