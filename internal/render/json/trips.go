package json

import "github.com/gyre/gyre/internal/ir"

// trips writes the members of a loop that --trips asks for.
func (e encoder) trips(t ir.Trips) {
	e.amount(t.Amount, "trip_count", "trip_formula", "trip_bound")
	e.key("trip_unknown").stringOrNull(unknown(t))
	e.amount(t.Iterations, "iterations", "iterations_formula", "iterations_bound")
	list(e.key("induction"), t.Induction, func(v ir.Induction) {
		e.WriteString(`{"name":`)
		e.string(v.Name)
		e.key("start").string(v.Start)
		e.key("step").string(v.Step)
		e.key("bound").stringOrNull(v.Bound)
		e.WriteByte('}')
	})
}

func (e encoder) amount(n ir.Amount, count, formula, bound string) {
	e.key(count)
	if n.Count == "" {
		e.null()
	} else {
		e.WriteString(n.Count)
	}
	e.key(formula).stringOrNull(n.Formula)
	e.key(bound).stringOrNull(n.AtMost)
}

// unknown says why there is no trip count, and what it would be but for that.
func unknown(t ir.Trips) string {
	switch n := t.TentativeTrips; {
	case n.Formula != "":
		return t.Why + "; if it does not, the count is " + n.Formula
	case n.AtMost != "":
		return t.Why + "; if it does not, the count is at most " + n.AtMost
	}
	return t.Why
}
