package json

import "github.com/gyre/gyre/internal/ir"

// trips writes the members of a loop that --trips asks for.
func (e encoder) trips(t ir.Trips) {
	e.key("trip_count")
	if t.Count == "" {
		e.null()
	} else {
		e.WriteString(t.Count)
	}
	e.key("trip_formula").stringOrNull(t.Formula)
	e.key("trip_bound").stringOrNull(t.AtMost)
	e.key("trip_unknown").stringOrNull(t.Why)
	list(e.key("induction"), t.Induction, func(v ir.Induction) {
		e.WriteString(`{"name":`)
		e.string(v.Name)
		e.key("start").string(v.Start)
		e.key("step").string(v.Step)
		e.key("bound").stringOrNull(v.Bound)
		e.WriteByte('}')
	})
}
