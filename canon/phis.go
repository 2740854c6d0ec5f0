package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
)

// A phiForm updates the phis of an [SSA], which have one entry for each predecessor.
type phiForm[V comparable] struct {
	s  *ssa[V]
	ir SSA[V]

	passed []V // scratch
	preds  []graph.Node
}

func (f *phiForm[V]) canPass(graph.Edge) bool              { return true }
func (f *phiForm[V]) incoming(phi V, e graph.Edge) V       { return f.ir.Incoming(phi, e.From) }
func (f *phiForm[V]) setIncoming(phi V, e graph.Edge, v V) { f.ir.SetIncoming(phi, e.From, v) }

// A phi keeps its entries when an edge is redirected, so they need no reading ahead.
func (f *phiForm[V]) readEntries([]graph.Edge) {}
func (f *phiForm[V]) readRoutes(*dispatch)     {}

func (f *phiForm[V]) enter(header, entry graph.Node) {
	for _, phi := range f.s.phisOf(header) {
		f.ir.SetIncoming(phi, entry, f.ir.Undefined(phi))
	}
}

func (f *phiForm[V]) moveEntries(target graph.Node, g *group) {
	s, ir := f.s, f.ir
	phis := s.phisOf(target)
	if len(phis) == 0 {
		return
	}
	f.preds = distinct(f.preds[:0], s.g.Preds(g.node))
	closes := s.mustClose(g.edges)
	for _, phi := range phis {
		f.passed = f.passed[:0]
		same := true
		for _, pred := range f.preds {
			v := ir.Incoming(phi, pred)
			f.passed = append(f.passed, v)
			same = same && v == f.passed[0]
			if !g.partial {
				ir.RemoveIncoming(phi, pred)
			}
		}
		v := f.passed[0]
		if !same || closes {
			v = s.addPhi(g.node, phi, g.role)
			for i, pred := range f.preds {
				ir.SetIncoming(v, pred, f.passed[i])
			}
		}
		ir.SetIncoming(phi, g.node, v)
	}
}

func (f *phiForm[V]) dropEntries(n, pred graph.Node) {
	for _, phi := range f.s.phisOf(n) {
		f.ir.RemoveIncoming(phi, pred)
	}
}

func (f *phiForm[V]) passOn(n, tail graph.Node) {
	for _, succ := range distinct(nil, f.s.g.Succs(tail)) {
		for _, phi := range f.s.phisOf(succ) {
			f.ir.SetIncoming(phi, tail, f.ir.Incoming(phi, n))
			f.ir.RemoveIncoming(phi, n)
		}
	}
}

func (f *phiForm[V]) copyEntries(r region) {
	g := f.s.g
	for _, n := range r.blocks {
		clone := r.copies[n]
		for _, pred := range distinct(nil, g.Preds(n)) {
			if pred < r.firstCopy {
				f.dropEntries(clone, pred)
			}
		}
		for e := range g.OutEdges(n) {
			phis := slices.Clone(f.ir.Phis(e.To))
			for i, phi := range f.s.phisOf(g.Succs(clone)[e.Index]) {
				f.ir.SetIncoming(phi, clone, f.ir.Incoming(phis[i], n))
			}
		}
	}
}

// dispatchPhis lets the targets share the dispatch block's phis, type by type.
// A phi there has an entry for every route, so one for each phi of each target
// would be quadratic.
func (f *phiForm[V]) dispatchPhis(d *dispatch) {
	s, ir := f.s, f.ir
	if len(ir.Phis(d.node)) == 0 { // it tells its predecessors apart by means that cannot be updated
		s.g.SetMarks(d.node, s.g.Marks(d.node)|graph.NoSplit)
	}
	type slots struct {
		phis         []V
		target, used int
	}
	byType := make(map[V]*slots)
	for first, end := 0, 0; first < len(d.routes); first = end {
		i := d.choice[first]
		for end < len(d.routes) && d.choice[end] == i {
			end++
		}
		for _, phi := range s.phisOf(d.targets[i]) {
			undefined := ir.Undefined(phi)
			free := byType[undefined]
			if free == nil {
				free = new(slots)
				byType[undefined] = free
			}
			if free.target != i {
				free.target, free.used = i, 0
			}
			if free.used == len(free.phis) {
				free.phis = append(free.phis, s.addPhi(d.node, phi, Dispatch))
				for _, route := range d.routes {
					ir.SetIncoming(free.phis[free.used], route, undefined)
				}
			}
			slot := free.phis[free.used]
			free.used++
			for _, route := range d.routes[first:end] {
				ir.SetIncoming(slot, route, ir.Incoming(phi, route))
				ir.RemoveIncoming(phi, route)
			}
			ir.SetIncoming(phi, d.node, slot)
		}
	}
}
