package facts

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

type tripCounts struct {
	byHeader map[graph.Node]ir.Trips
	err      error
}

// HasTrips reports whether the format can say how often loops run.
func (f *Function) HasTrips() bool { return f.features.Trips != nil }

func (f *Function) tripCounts() tripCounts {
	return f.trips.get(func() (counts tripCounts) {
		if f.HasTrips() && f.Analysis.Loops().Len() > 0 {
			counts.byHeader, counts.err = f.features.Trips.Trips(f.Analysis)
		}
		return counts
	})
}

// CountTrips returns the error, if the function cannot be read deeply enough for
// trip counts. Loop.Trips gives the same as its reason.
func (f *Function) CountTrips() error { return f.tripCounts().err }

// Trips says how often l runs, if its function HasTrips.
func (l Loop) Trips() ir.Trips {
	if l.Kind == Call {
		return ir.Trips{Why: "the function that is called decides"}
	}
	counts := l.f.tripCounts()
	if counts.err != nil {
		return ir.Trips{Why: counts.err.Error()}
	}
	return counts.byHeader[l.Header]
}
