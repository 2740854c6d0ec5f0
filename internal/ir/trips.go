package ir

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
)

// A TripCounter can say how often its loops run.
type TripCounter interface {
	// Trips has an answer for every loop, by header.
	Trips(a *gyre.Analysis) (map[graph.Node]Trips, error)
}

// Trips says how many times a loop's header runs each time the loop is entered.
type Trips struct {
	Count     string // in decimal, if the number is an exact constant
	Formula   string // if the number is exact; for a constant it equals Count
	AtMost    string // otherwise an upper bound, if one is known
	Why       string // why there is no Formula
	Induction []Induction
}

// An Induction is a variable that changes by the same amount in each iteration.
type Induction struct {
	Name, Start, Step string
	Bound             string // what an exit test compares it with, if any
}
