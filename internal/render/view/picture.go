// Package view draws functions, as one SVG picture or as a page that holds many.
//
// A picture is laid out and drawn here, once. The page's script only shows it,
// and finds in the same Picture what to say when something is clicked.
package view

import (
	"fmt"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/view/layout"
	"github.com/gyre/gyre/internal/report"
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

// Add loads a function and gives it a panel. isNew, unless nil, tells which of
// its blocks to mark as new.
func (p *Picture) Add(s report.Subject, heading string, isNew func(graph.Node) bool) (err error) {
	if sea, ok := s.Function.(ir.Blockless); ok {
		if s.Function, err = sea.Skeleton(); err != nil {
			return err
		}
	}
	if err := s.Load(s.Analysis); err != nil {
		return err
	}
	d := describer{Subject: s, Picture: p, panel: panel{firstBlock: len(p.blocks), firstBox: len(p.boxes)}}
	d.sea, _ = s.Function.(ir.Skeleton)
	if d.sea == nil {
		d.flaws = make(map[graph.Node][]canon.Problem)
		for _, problem := range canon.Problems(s.Analysis) {
			d.flaws[problem.Header] = append(d.flaws[problem.Header], problem)
		}
	}
	regions := s.Regions()
	if len(p.panels) == 0 {
		d.count(len(regions))
	}
	if err := checkSize(s.Graph()); err != nil {
		p.refusal = err.Error()
		return nil
	}
	in, groups := layout.Nest(s.Analysis, regions)
	d.describeBlocks(in, isNew)
	d.describeBoxes(in, groups, heading)
	for n := range s.Graph().Nodes() {
		in.Sizes[n] = d.block(n).size()
	}
	for i := 1; i < len(in.Boxes); i++ {
		in.Boxes[i].Left, in.Boxes[i].Right = p.boxes[d.firstBox+i].titleWidths()
	}
	if d.Layout, err = layout.New(in); err != nil {
		p.refusal = err.Error()
	}
	p.panels = append(p.panels, d.panel)
	return nil
}

func checkSize(g *graph.Graph) error {
	edges := 0
	for n := range g.Nodes() {
		edges += len(g.Succs(n))
	}
	if g.Len() > maxBlocks || edges > maxEdges {
		return fmt.Errorf("it has %s and %s, and the limits are %s and %s", report.Count(g.Len(), "block"),
			report.Count(edges, "edge"), report.Count(maxBlocks, "block"), report.Count(maxEdges, "edge"))
	}
	return nil
}
