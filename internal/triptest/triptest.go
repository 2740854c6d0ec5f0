// Package triptest holds a reader's trip counts to the comments in its test input.
package triptest

import (
	"regexp"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/ir"
)

var wanted = regexp.MustCompile(`(?:;|//) want (.*)$`)

// Check compares the counts of the loops of text, by line, with the comments that
// start with "want". Each loop must have one on its line, as Summary writes it.
func Check(t *testing.T, name, text string, got map[int]ir.Trips) {
	t.Helper()
	if len(got) == 0 {
		t.Errorf("%s has no loops", name)
	}
	for i, line := range strings.Split(text, "\n") {
		var have, want string
		if trips, ok := got[i+1]; ok {
			have = Summary(trips)
		}
		if comment := wanted.FindStringSubmatch(line); comment != nil {
			want = comment[1]
		}
		if have != want {
			t.Errorf("%s:%d:\n got %s\nwant %s", name, i+1, have, want)
		}
	}
}

// Summary writes all of t on one line, as in "31 trips, 30 iterations | i = 0, +1, 30".
// The iterations are left out if they equal the trips.
func Summary(t ir.Trips) string {
	var parts []string
	if t.Amount != (ir.Amount{}) {
		parts = append(parts, counts(t.Amount, t.Iterations))
	}
	if t.Why != "" {
		parts = append(parts, t.Why)
	}
	if t.TentativeTrips != (ir.Amount{}) {
		parts = append(parts, "else "+counts(t.TentativeTrips, t.TentativeIterations))
	}
	for _, v := range t.Induction {
		part := v.Name + " = " + v.Start + ", " + strings.Replace("+"+v.Step, "+-", "-", 1)
		if v.Bound != "" {
			part += ", " + v.Bound
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " | ")
}

func counts(trips, iterations ir.Amount) string {
	if trips == iterations {
		return amount(trips) + " trips"
	}
	return amount(trips) + " trips, " + amount(iterations) + " iterations"
}

func amount(n ir.Amount) string {
	if n.Formula != "" {
		return n.Formula
	}
	return "at most " + n.AtMost
}
