package words

import (
	"slices"

	"github.com/gyre/gyre/internal/ir"
)

// TripLines says in words how often a loop runs: its iterations, which is what a
// person counts, and then each induction variable.
func TripLines(t ir.Trips) []string {
	lines := []string{iterationLine(t)}
	for _, v := range t.Induction {
		line := v.Name + " starts at " + v.Start + ", steps by " + v.Step
		if v.Start == v.Name { // with whatever value it had
			line = v.Name + " steps by " + v.Step
		}
		if v.Bound != "" {
			line += ", is tested against " + v.Bound
		}
		lines = append(lines, line)
	}
	return lines
}

func iterationLine(t ir.Trips) string {
	// A long formula says less than the start, step and bound that follow.
	hasBound := slices.ContainsFunc(t.Induction, func(v ir.Induction) bool { return v.Bound != "" })
	switch n := t.Iterations; {
	case n.Long && hasBound && n.Formula != "":
		return "runs until a counter reaches its bound (--format json has the formula)"
	case n.Long && hasBound && t.Why != "":
		return "may stop before a counter reaches its bound: " + t.Why
	case n != ir.Amount{} && t.Why != "":
		return iterations(n) + ": " + t.Why
	case n != ir.Amount{}:
		return iterations(n)
	}
	line := "trip count unknown: " + t.Why
	if n := t.TentativeIterations; n != (ir.Amount{}) && !n.Long {
		line += "; if it does not, " + iterations(n)
	}
	return line
}

// iterations gives "30 iterations", "at most n iterations" and so on.
func iterations(n ir.Amount) string {
	prefix, number := "", n.Formula
	if number == "" {
		prefix, number = "at most ", n.AtMost
	}
	if number == "1" {
		return prefix + "1 iteration"
	}
	return prefix + number + " iterations"
}
