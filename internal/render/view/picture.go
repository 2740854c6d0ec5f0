// Package view draws functions, as one SVG picture or as a page that holds many.
//
// A picture is laid out and drawn here, once. The page's script only shows it,
// and finds in the same Picture what to say when something is clicked.
package view

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/render/words"
)

// Past these limits a picture is of no use, and a browser is slow to show it.
const (
	maxBlocks = 20_000
	maxEdges  = 200_000
)

// maxListed limits a list of a loop's blocks. All lists together can be quadratic.
const maxListed = 40

// A Picture shows one function, in one panel or in a panel before and one after
// a change. Blocks and boxes are numbered through all panels.
type Picture struct {
	// Instructions, if set before Add, puts each block's text into the drawing.
	Instructions bool
	words.Options

	name, title, file      string
	loops, depth, problems int
	panels                 []panel
	blocks                 []block
	boxes                  []box
	refusal                string // why there is no drawing
}

// A panel is the drawing of one graph.
type panel struct {
	*layout.Layout
	firstBlock, firstBox int
}

// The fields with tags are what the script knows. All text in them is printable.
type block struct {
	Label string   `json:"label"`
	Where string   `json:"where,omitempty"`
	Text  []string `json:"text,omitempty"`
	Box   int      `json:"box"`
	Idom  int      `json:"idom"` // -1 for none
	Ipdom int      `json:"ipdom"`
	Succs []int    `json:"succs,omitempty"`

	marks       mark
	lines       []string // under the label in the drawing
	conditional bool     // its successors are for true and for false
}

// A box is a whole panel, a loop, an irreducible region, or a loop that is a
// call and so has no frame in the drawing.
type box struct {
	Kind     string   `json:"kind"`
	Title    string   `json:"title"`
	Parent   int      `json:"parent"` // -1 for a panel
	Head     int      `json:"head"`   // the block that an address names it by
	Summary  string   `json:"summary"`
	Facts    []string `json:"facts,omitempty"`
	Lists    []list   `json:"lists,omitempty"`
	Problems []string `json:"problems,omitempty"`
	Members  []string `json:"members,omitempty"`
	Body     string   `json:"body,omitempty"` // the function that a call runs

	depth         int
	caption, flaw string // in the drawing
}

type list struct {
	Name   string `json:"name"`
	Blocks []int  `json:"blocks"`
	More   bool   `json:"more,omitempty"`
}

// Add gives a function its one panel.
func (p *Picture) Add(f *facts.Function) { p.addPanel(f, "", nil) }

// AddBeforeAndAfter gives a function a panel, and a second if advance changes it.
// advance returns a test for the new blocks, or nil if it has changed nothing.
func (p *Picture) AddBeforeAndAfter(f *facts.Function, advance func(*facts.Function) (isNew func(graph.Node) bool, err error)) {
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

// addPanel marks as new the blocks that isNew accepts, unless it is nil.
func (p *Picture) addPanel(f *facts.Function, heading string, isNew func(graph.Node) bool) {
	if len(p.panels) == 0 {
		p.name, p.title, p.file = words.Printable(f.Name()), words.Printable(f.Title()), words.Printable(f.File())
		t := f.LoopTally()
		p.loops, p.depth, p.problems = t.Loops, t.MaxDepth, t.Problems+t.Regions
	}
	d := describer{f: f, Picture: p, panel: panel{firstBlock: len(p.blocks), firstBox: len(p.boxes)}}
	if err := checkSize(f.Graph()); err != nil {
		p.refusal = err.Error()
		return
	}
	in, groups := layout.Nest(f.Analysis, f.Regions())
	d.describeBlocks(in, isNew)
	d.describeBoxes(in, groups, heading)
	for n := range f.Graph().Nodes() {
		in.Sizes[n] = d.block(n).size()
	}
	for i := 1; i < len(in.Boxes); i++ {
		in.Boxes[i].Left, in.Boxes[i].Right = p.boxes[d.firstBox+i].titleWidths()
	}
	var err error
	d.Layout, err = layout.New(in)
	if err != nil {
		p.refusal = err.Error()
	}
	p.panels = append(p.panels, d.panel)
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
