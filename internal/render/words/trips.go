package words

import "github.com/gyre/gyre/internal/ir"

// TripLines says in words how often a loop runs.
func TripLines(t ir.Trips) []string {
	var lines []string
	switch {
	case t.Formula == "1":
		lines = append(lines, "runs once")
	case t.Formula != "":
		lines = append(lines, "runs "+t.Formula+" times")
	case t.AtMost != "":
		lines = append(lines, "runs at most "+t.AtMost+" times: "+t.Why)
	default:
		lines = append(lines, "trip count unknown: "+t.Why)
	}
	for _, v := range t.Induction {
		line := v.Name + " starts at " + v.Start + ", steps by " + v.Step
		if v.Bound != "" {
			line += ", is tested against " + v.Bound
		}
		lines = append(lines, line)
	}
	return lines
}
