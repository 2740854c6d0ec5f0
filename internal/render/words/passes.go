package words

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/origin"
)

// Pass names the pass of a step, or those of which it may be any.
func Pass(s origin.Step) string {
	switch s.Unseen {
	case 0:
		return s.Pass
	case 1:
		return s.Pass + ", or the loop pass before it"
	}
	return s.Pass + ", or the " + Count(s.Unseen, "loop pass") + " before it"
}

// Step says what a pass has done to one loop, as in "k.c:9 vectorised, 1 → 2 loops".
func (o Options) Step(c origin.Change) string {
	name := "loop " + c.Loop().Copies()[0].Label
	for _, l := range []*origin.Loop{c.Before, c.After} {
		if l != nil && l.Location != nil {
			name = o.Line(*l.Location)
		}
	}
	switch {
	case c.Before == nil:
		return name + " appears"
	case c.After == nil:
		return name + " is gone"
	}
	var clauses []string
	repeats := func(f origin.Fate) int { return max(f.Interleaved, 1) * max(f.Unrolled, 1) }
	factor := repeats(c.After.Fate()) / repeats(c.Before.Fate())
	switch {
	case slices.Contains(c.Aspects, origin.GainedVector):
		clauses = append(clauses, "vectorised")
	case slices.Contains(c.Aspects, origin.OtherShape) && factor > 1:
		clauses = append(clauses, "unrolled "+strconv.Itoa(factor))
	case len(c.Aspects) > 0:
		clauses = append(clauses, o.Change(c))
	}
	if was, is := len(c.Before.Copies()), len(c.After.Copies()); was != is {
		clauses = append(clauses, Grouped(was)+" → "+Count(is, "loop"))
	}
	return name + " " + strings.Join(clauses, ", ")
}
