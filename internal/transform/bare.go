package transform

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A bare function is one whose graph alone has been simplified. It is the canon.IR
// of that change too, which lets it name the new blocks.
//
// Its reader knows only the old graph, so what it says of loops is asked for before
// the change. That stays true: without phis no loop is split, so each keeps its
// header, and the header runs as often as it did.
type bare struct {
	ir.Function
	old        ir.Features
	added      ir.Additions
	locations  map[graph.Node]*source.Location // by header
	trips      map[graph.Node]ir.Trips         // by header
	treatments map[graph.Node]ir.Treatment     // by header
}

// simplifyGraph changes the graph of f, or returns nil if it is simplified already.
func simplifyGraph(f *facts.Function) *bare {
	b := &bare{
		Function:   f.Code(),
		old:        f.Code().Features(),
		added:      ir.Additions{Old: f.Graph().Len()},
		locations:  make(map[graph.Node]*source.Location),
		trips:      make(map[graph.Node]ir.Trips),
		treatments: make(map[graph.Node]ir.Treatment),
	}
	for l := range f.Loops() {
		if l.Kind == facts.Natural {
			b.locations[l.Header] = l.Location()
			b.trips[l.Header] = l.Trips()
			b.treatments[l.Header], _ = l.Treatment()
		}
	}
	if !canon.New(f.Analysis, b).Simplify().Changed() {
		return nil
	}
	return b
}

func (b *bare) AddBlock(block canon.Block)    { b.added.Add(block.Target, block.Role) }
func (*bare) Redirect(graph.Edge, graph.Node) {}
func (*bare) CutOff(graph.Node)               {}

// Load has nothing to do, as the analysis has followed the change.
func (*bare) Load(*gyre.Analysis) error { return nil }

func (b *bare) base(n graph.Node) graph.Node { return b.added.Of(n).Base }

func (b *bare) BlockName(n graph.Node) string {
	return b.Function.BlockName(b.base(n)) + b.added.Of(n).Suffix
}

func (b *bare) BlockLabel(n graph.Node) string {
	return b.Function.BlockLabel(b.base(n)) + b.added.Of(n).Suffix
}

func (b *bare) BlockText(n graph.Node) []string {
	if b.added.IsNew(n) {
		return nil
	}
	return b.Function.BlockText(n)
}

func (b *bare) Line(n graph.Node) int                { return b.Function.Line(b.base(n)) }
func (b *bare) Locate(l loops.Loop) *source.Location { return b.locations[l.Header()] }

func (b *bare) Explain(n graph.Node, mark graph.Mark) string {
	return b.Function.Explain(b.base(n), mark)
}

// Features are the reader's, but b answers for those that may be asked about a new
// block or the new graph.
func (b *bare) Features() ir.Features {
	features := b.old
	if features.Trips != nil {
		features.Trips = b
	}
	if features.Positions != nil {
		features.Positions = b
	}
	if features.Instructions != nil {
		features.Instructions = b
	}
	if features.Contents != nil {
		features.Contents = b
	}
	if features.Treatments != nil {
		features.Treatments = b
	}
	if features.Machine != nil {
		features.Machine = bareMachine{features.Machine, &b.added}
	}
	return features
}

func (b *bare) Trips(*gyre.Analysis) (map[graph.Node]ir.Trips, error) { return b.trips, nil }

func (b *bare) Examine(*gyre.Analysis) (map[graph.Node]ir.Treatment, error) { return b.treatments, nil }

func (b *bare) LocateBlock(n graph.Node) *source.Location {
	return b.old.Positions.LocateBlock(b.base(n))
}

func (b *bare) LocateInstructions(n graph.Node) []*source.Location {
	if b.added.IsNew(n) {
		return nil
	}
	return b.old.Instructions.LocateInstructions(n)
}

func (b *bare) Contents(n graph.Node) ir.Contents {
	if b.added.IsNew(n) {
		return ir.Contents{}
	}
	return b.old.Contents.Contents(n)
}

// bareMachine gives a new block no bytes, at the start of the block that it leads to.
type bareMachine struct {
	ir.Machine
	added *ir.Additions
}

func (m bareMachine) Place(n graph.Node) string { return m.Machine.Place(m.added.Of(n).Base) }

func (m bareMachine) Range(n graph.Node) ir.Range {
	r := m.Machine.Range(m.added.Of(n).Base)
	if m.added.IsNew(n) {
		r.End = r.Start
	}
	return r
}

func (m bareMachine) Addresses(n graph.Node) []uint64 {
	if m.added.IsNew(n) {
		return nil
	}
	return m.Machine.Addresses(n)
}
