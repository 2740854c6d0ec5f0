package origin

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/facts"
)

// A Dump is one function as a log of passes shows it at one time.
type Dump struct {
	Name, Title string
	Pass        string // that it follows
	Unseen      int    // how many passes before that one were printed only in part
	Copies      []*Copy
}

// DumpOf returns the dump that f is.
func DumpOf(f *facts.Function) (Dump, error) {
	copies, err := Collect(f)
	return Dump{strings.Clone(f.Name()), strings.Clone(f.Title()), strings.Clone(f.Pass()), f.Unseen(), copies}, err
}

// A History is what passes have done to the loops of one function.
type History struct {
	Name, Title string
	Steps       []Step
}

// A Step is a pass that has changed loops.
type Step struct {
	Pass          string
	Unseen        int // passes before it that may have made the change instead
	Changes       []Change
	Before, After int // how many compiled loops the function has
}

// Histories returns those of the functions whose loops some pass has changed, in the
// order of their first dumps.
func Histories(dumps []Dump, owner *Owner) (histories []History) {
	var names []string
	byName := make(map[string][]Dump)
	for _, d := range dumps {
		if byName[d.Name] == nil {
			names = append(names, d.Name)
		}
		byName[d.Name] = append(byName[d.Name], d)
	}
	for _, name := range names {
		if steps := stepsOf(byName[name], owner); len(steps) > 0 {
			histories = append(histories, History{name, byName[name][0].Title, steps})
		}
	}
	return histories
}

func stepsOf(dumps []Dump, owner *Owner) (steps []Step) {
	states := make([][]*Loop, len(dumps))
	for i, d := range dumps {
		states[i] = Group(d.Copies, owner)
	}
	for i := 1; i < len(states); i++ {
		lendPositions(states[i-1], states[i])
	}
	for i := len(states) - 1; i > 0; i-- {
		lendPositions(states[i], states[i-1])
	}
	for i := 1; i < len(dumps); i++ {
		step := Step{Pass: dumps[i].Pass, Unseen: dumps[i].Unseen, Before: len(dumps[i-1].Copies), After: len(dumps[i].Copies)}
		for _, p := range matchStates(states[i-1], states[i]) {
			if change, ok := p.inOnePass(step.Before != step.After); ok {
				step.Changes = append(step.Changes, change)
			}
		}
		if len(step.Changes) > 0 {
			steps = append(steps, step)
		}
	}
	return steps
}

func isPlaced(l *Loop) bool { return l.Location != nil }

// inText orders loops as the dump has their first headers. Passes seldom change that,
// while they often change the order of flow.
func inText(loops []*Loop) []*Loop {
	first := func(l *Loop) int {
		return int(slices.MinFunc(l.Copies(), func(a, b *Copy) int { return int(a.Node - b.Node) }).Node)
	}
	return slices.SortedStableFunc(slices.Values(loops), func(a, b *Loop) int { return first(a) - first(b) })
}

// areAlike reports whether two dumps have as many loops, nested alike and with the same calls.
func areAlike(a, b []*Loop) bool {
	return slices.EqualFunc(inText(a), inText(b), func(a, b *Loop) bool {
		x, y := a.Fate(), b.Fate()
		return x.Outer == y.Outer && (len(Without(x.Callees, y.Callees))+len(Without(y.Callees, x.Callees)) == 0)
	})
}

// lendPositions gives the loops of a function that was dumped alone, and so without
// its metadata, the positions that they have in a neighbouring dump, if both are alike.
func lendPositions(from, to []*Loop) {
	if slices.ContainsFunc(to, isPlaced) || !slices.ContainsFunc(from, isPlaced) || !areAlike(from, to) {
		return
	}
	lenders := inText(from)
	for i, l := range inText(to) {
		l.Location, l.Function, l.Own, l.Via, l.nesting = lenders[i].Location, lenders[i].Function, lenders[i].Own, lenders[i].Via, lenders[i].nesting
	}
	Sort(to)
}

// matchStates pairs the loops of two dumps, of which only one may have positions.
func matchStates(before, after []*Loop) []pair {
	if slices.ContainsFunc(before, isPlaced) == slices.ContainsFunc(after, isPlaced) {
		return match(before, after)
	}
	originals := map[*Loop]*Loop{nil: nil}
	unplace := func(loops []*Loop) (bare []*Loop) {
		for _, l := range inText(loops) {
			bare = append(bare, &Loop{Places: l.Places})
			originals[bare[len(bare)-1]] = l
		}
		return bare
	}
	pairs := match(unplace(before), unplace(after))
	for i, p := range pairs {
		pairs[i] = pair{originals[p.before], originals[p.after]}
	}
	return pairs
}

// inOnePass returns what one pass has done to a loop. Passes that tidy up change how a
// loop counts, and with that what its code shows of its past. So a new shape counts
// only if loops have come or gone, the vectors are others, or the body has grown.
func (p pair) inOnePass(recounted bool) (Change, bool) {
	change := Change{p.before, p.after, p.aspects()}
	if p.before == nil || p.after == nil {
		return change, recounted
	}
	before, after := p.before.Copies(), p.after.Copies()
	recounted = recounted && len(before) != len(after)
	oldBits, oldSize := extent(before)
	bits, size := extent(after)
	change.Aspects = slices.DeleteFunc(change.Aspects, func(aspect Aspect) bool {
		switch aspect {
		case LostVector, GainedVector, Narrower, Wider:
			return !recounted && bits == oldBits
		case OtherShape:
			return 2*size < 3*oldSize
		}
		return false
	})
	return change, recounted || len(change.Aspects) > 0
}

// extent returns the widest vector and the longest body among copies.
func extent(copies []*Copy) (bits, instructions int) {
	for _, c := range copies {
		bits = max(bits, c.Vector.Bits)
		instructions = max(instructions, c.Instructions)
	}
	return bits, instructions
}
