// Package trips connects the readers to the public package of the same name.
package trips

import (
	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// A Value is a reader's number for an SSA value.
type Value int32

type (
	Instr = trips.Instr[Value]
	Name  = trips.Name
	Op    = trips.Op
	Flags = trips.Flags
)

const (
	Opaque         = trips.Opaque
	Undefined      = trips.Undefined
	Pure           = trips.Pure
	Constant       = trips.Constant
	Phi            = trips.Phi
	Add            = trips.Add
	Sub            = trips.Sub
	Mul            = trips.Mul
	Div            = trips.Div
	Rem            = trips.Rem
	Shl            = trips.Shl
	Shr            = trips.Shr
	And            = trips.And
	Or             = trips.Or
	Xor            = trips.Xor
	Min            = trips.Min
	Max            = trips.Max
	Convert        = trips.Convert
	Offset         = trips.Offset
	Select         = trips.Select
	Equal          = trips.Equal
	NotEqual       = trips.NotEqual
	Less           = trips.Less
	LessEqual      = trips.LessEqual
	Signed         = trips.Signed
	NoSignedWrap   = trips.NoSignedWrap
	NoUnsignedWrap = trips.NoUnsignedWrap
	SameSign       = trips.SameSign
	Exact          = trips.Exact
)

// A Function is a trips.IR with all its Options.
type Function interface {
	Instr(v Value) Instr
	Incoming(phi Value, pred graph.Node) Value
	Condition(n graph.Node) (Value, bool)
	Case(n graph.Node, index int) (Value, bool)
	Assumed(n graph.Node) []Value
	Counters(header graph.Node) []Value
	Names(v Value, header graph.Node) []Name
	MustEnd(l loops.Loop) bool
}

type adapter struct{ Function }

func (f adapter) Phis(header graph.Node) []Value       { return f.Counters(header) }
func (f adapter) Passed(e graph.Edge, phi Value) Value { return f.Incoming(phi, e.From) }

// Count says how often each loop of f runs, by header. a holds the graph of f.
func Count(a *gyre.Analysis, f Function) map[graph.Node]ir.Trips {
	all := map[graph.Node]ir.Trips{}
	for l, r := range trips.Count(a, adapter{f}, &trips.Options[Value]{
		Case:    func(e graph.Edge) (Value, bool) { return f.Case(e.From, e.Index) },
		Names:   func(v Value, l loops.Loop) []Name { return f.Names(v, l.Header()) },
		Assumed: f.Assumed,
		MustEnd: f.MustEnd,
	}) {
		all[l.Header()] = report(r)
	}
	return all
}

func report(r trips.Result[Value]) ir.Trips {
	t := ir.Trips{Why: r.Why}
	switch {
	case r.Trips != nil && r.Trips.Kind == trips.Number:
		t.Count, t.Formula = r.Trips.String(), r.Trips.String()
	case r.Trips != nil:
		t.Formula = r.Trips.String()
	case r.MaxTrips != nil:
		t.AtMost = r.MaxTrips.String()
	}
	if r.Tentative != nil && r.Tentative.Trips != nil {
		t.Why += "; if it does not, the count is " + r.Tentative.Trips.String()
	} else if r.Tentative != nil {
		t.Why += "; if it does not, the count is at most " + r.Tentative.MaxTrips.String()
	}
	for _, v := range r.Induction {
		induction := ir.Induction{Name: v.Name, Start: v.Start.String(), Step: v.Step.String()}
		if v.Bound != nil {
			induction.Bound = v.Bound.String()
		}
		t.Induction = append(t.Induction, induction)
	}
	return t
}
