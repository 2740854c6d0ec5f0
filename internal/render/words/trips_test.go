package words

import (
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/ir"
)

func TestTripLines(t *testing.T) {
	counter := []ir.Induction{{Name: "i", Start: "0", Step: "1", Bound: "n"}}
	const counterLine = " / i starts at 0, steps by 1, is tested against n"
	for want, trips := range map[string]ir.Trips{
		"30 iterations":                {Amount: ir.Amount{Formula: "31"}, Iterations: ir.Amount{Formula: "30"}},
		"1 iteration":                  {Iterations: ir.Amount{Formula: "1"}},
		"at most 1 iteration":          {Iterations: ir.Amount{AtMost: "1"}},
		"at most n iterations: why":    {Iterations: ir.Amount{AtMost: "n"}, Why: "why"},
		"j iterations / j steps by -1": {Iterations: ir.Amount{Formula: "j"}, Induction: []ir.Induction{{Name: "j", Start: "j", Step: "-1"}}},
		"long iterations":              {Iterations: ir.Amount{Formula: "long", Long: true}},
		"trip count unknown: why":      {Why: "why"},
		"trip count unknown: i may wrap around; if it does not, n + 1 iterations": {
			Why: "i may wrap around", TentativeIterations: ir.Amount{Formula: "n + 1"},
		},
		"runs until a counter reaches its bound (--format json has the formula)" + counterLine: {
			Iterations: ir.Amount{Formula: "long", Long: true}, Induction: counter,
		},
		"may stop before a counter reaches its bound: why" + counterLine: {
			Iterations: ir.Amount{AtMost: "long", Long: true}, Why: "why", Induction: counter,
		},
	} {
		if got := strings.Join(TripLines(trips), " / "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
