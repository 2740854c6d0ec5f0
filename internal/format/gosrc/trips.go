package gosrc

import (
	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

func (f *function) Trips(a *gyre.Analysis) (map[graph.Node]ir.Trips, error) {
	results := make(map[loops.Loop]trips.Result[ssa.Value])
	for l := range a.Loops().All() {
		results[l] = f.source().byHeader[l.Header()].Trips(f.sizes)
	}
	return ir.TripsOf(results), nil
}
