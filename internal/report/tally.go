package report

import (
	"slices"
	"strconv"

	"github.com/gyre/gyre/canon"
)

// A Tally counts what has been reported, for the closing summary.
type Tally struct {
	Functions, WithLoops int
	Loops, MaxDepth      int // or cycles
	Unsimplified, Stuck  int // loops with a problem, and with one that cannot be mended
	Regions              int // or irreducible cycles
	Violations           int
}

func (t *Tally) count(depth int, problems []canon.Problem) {
	t.Loops++
	t.MaxDepth = max(t.MaxDepth, depth)
	if len(problems) > 0 {
		t.Unsimplified++
	}
	if slices.ContainsFunc(problems, func(p canon.Problem) bool { return !p.Fixable() }) {
		t.Stuck++
	}
}

// Add counts all that u has counted.
func (t *Tally) Add(u Tally) {
	t.Functions += u.Functions
	t.WithLoops += u.WithLoops
	t.Loops += u.Loops
	t.MaxDepth = max(t.MaxDepth, u.MaxDepth)
	t.Unsimplified += u.Unsimplified
	t.Stuck += u.Stuck
	t.Regions += u.Regions
	t.Violations += u.Violations
}

func (t Tally) found(noun string) string {
	if t.Loops == 0 {
		return "No " + noun + "s in " + Count(t.Functions, "function") + "."
	}
	text := Count(t.Loops, noun) + " in "
	if t.WithLoops < t.Functions {
		text += grouped(t.WithLoops) + " of "
	}
	text += Count(t.Functions, "function")
	if t.MaxDepth > 1 {
		text += ", nested up to " + strconv.Itoa(t.MaxDepth) + " deep"
	}
	return text + "."
}

// LoopSummary closes a text report on loops.
func (t Tally) LoopSummary() string {
	text := t.found("loop")
	switch {
	case t.Stuck > 0:
		text += " " + grouped(t.Unsimplified) + " not in simplified form, of which " + grouped(t.Stuck) + " cannot be mended."
	case t.Unsimplified > 0:
		text += " " + grouped(t.Unsimplified) + " not in simplified form, which can be mended."
	}
	if t.Regions > 0 {
		text += " " + Count(t.Regions, "irreducible region") + "."
	}
	return text
}

// CycleSummary closes a text report on cycles.
func (t Tally) CycleSummary() string {
	if t.Regions == 0 {
		return t.found("cycle")
	}
	return t.found("cycle") + " " + grouped(t.Regions) + " irreducible."
}
