package ir

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// A TripCounter can say how often its loops run.
type TripCounter interface {
	// Trips has an answer for every loop, by header.
	Trips(a *gyre.Analysis) (map[graph.Node]Trips, error)
}

// Trips says how often a loop runs each time it is entered.
type Trips struct {
	Amount            // of the runs of its header
	Iterations Amount // of the runs of its body
	Why        string // why there is no Formula

	// If Why fears something, such as a wrap-around, this is what holds without it.
	TentativeTrips, TentativeIterations Amount

	Induction []Induction
}

// An Amount is a number of times. All its fields are empty if it is unknown.
type Amount struct {
	Count   string // in decimal, if the number is an exact constant
	Formula string // if the number is exact; for a constant it equals Count
	AtMost  string // otherwise an upper bound, if one is known
	Long    bool   // the formula or the bound is too intricate to show to a person
}

// An Induction is a variable that changes by the same amount in each iteration.
type Induction struct {
	Name, Start, Step string
	Bound             string // what an exit test compares it with, if any
}

// TripsOf writes out the results of package trips, by header.
func TripsOf[V comparable](results map[loops.Loop]trips.Result[V]) map[graph.Node]Trips {
	all := make(map[graph.Node]Trips, len(results))
	for l, r := range results {
		t := Trips{Amount: amount(r.Trips, r.MaxTrips), Iterations: amount(r.Iterations, r.MaxIterations), Why: r.Why}
		if hope := r.Tentative; hope != nil {
			t.TentativeTrips, t.TentativeIterations = amount(hope.Trips, hope.MaxTrips), amount(hope.Iterations, hope.MaxIterations)
		}
		for _, v := range r.Induction {
			induction := Induction{Name: v.Name, Start: v.Start.String(), Step: v.Step.String()}
			if v.Bound != nil {
				induction.Bound = v.Bound.String()
			}
			t.Induction = append(t.Induction, induction)
		}
		all[l.Header()] = t
	}
	return all
}

// maxWeight is that of max(0, (n - i + 1) / 2 - 1).
const maxWeight = 5

func amount[V comparable](exact, bound *trips.Expr[V]) Amount {
	switch {
	case bound == nil:
		return Amount{}
	case exact == nil:
		return Amount{AtMost: bound.String(), Long: weight(bound) > maxWeight}
	case exact.Kind == trips.Number:
		return Amount{Count: exact.String(), Formula: exact.String()}
	}
	return Amount{Formula: exact.String(), Long: weight(exact) > maxWeight}
}

// weight measures how hard e is to read. An operation counts 1, but a wrap-around
// of more than a name 3, unless it is a small remainder. A number of more than ten
// digits is too much by itself.
func weight[V comparable](e *trips.Expr[V]) int {
	switch {
	case e.Kind == trips.Number && e.Int.BitLen() > 33:
		return maxWeight
	case e.X == nil:
		return 0
	case e.Kind != trips.LowBits:
		return 1 + weight(e.X) + weight(e.Y)
	case e.X.Kind == trips.Operand || e.Width < 8:
		return 1 + weight(e.X)
	}
	return 3 + weight(e.X)
}
