package words

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/symbol"
)

// nameWidth is the room for a function's name within a sentence.
const nameWidth = 40

// Name gives a function's name in a sentence.
func Name(title string) string { return symbol.Fit(symbol.Short(title), nameWidth) }

// Fate says in one line what the compiler made of a source loop.
func (o Options) Fate(l *origin.Loop) string {
	f := l.Fate()
	clauses := slices.Concat([]string{Shape(f)}, o.vectorClauses(f), goneClauses(f), workClauses(f))
	if len(f.Reasons) > 0 && !f.Outer {
		clauses = append(clauses, "not vectorised: "+plainReason(l, f))
	}
	text := strings.Join(slices.DeleteFunc(clauses, func(clause string) bool { return clause == "" }), "; ")
	text = cmp.Or(text, "loop")
	if via := l.ViaFunction(); via != "" {
		return "via " + symbol.Tail(via) + ": " + text
	}
	return text
}

// plainReason says why a loop is not vectorised. rustc lacks the flags that it may advise.
func plainReason(l *origin.Loop, f origin.Fate) string {
	reason := remarks.Plain(f.Reasons[0])
	if l.Location != nil && strings.HasSuffix(l.Location.File, ".rs") {
		reason, _, _ = strings.Cut(reason, "; try -f")
	}
	return reason
}

// Vector gives "8 × f32", or "256 bits" if the elements are not known.
func Vector(v ir.Vector) string {
	text := strconv.Itoa(v.Bits) + " bits"
	if v.Lanes > 0 && v.Element != "" {
		text = strconv.Itoa(v.Lanes) + " × " + v.Element
	}
	if v.Scalable {
		return "vscale × " + text
	}
	return text
}

// Shape says how many iterations a loop does at a time. It is empty if that is not known.
func Shape(f origin.Fate) string {
	var text string
	switch {
	case f.Vectorized():
		text = "vectorised, " + Vector(f.Vector)
	case f.VectorPlaces > 0:
		text = "vectorised in " + Grouped(f.VectorPlaces) + " of " + Count(f.VectorPlaces+len(f.ScalarPlaces), "place") + ", " + Vector(f.Vector)
	case f.Outer:
		text = "outer loop"
	case !f.Examined:
		return ""
	case f.Skipped:
		return "not optimised (-O0 or optnone)"
	case f.OnlyRemainder:
		return "only a scalar remainder is left as a loop"
	case f.Vector.Bits > 0 && f.Untraced:
		text = "vector code (" + Vector(f.Vector) + "), not known to be vectorised"
	case f.Vector.Bits > 0:
		text = "one iteration at a time, with vector code (" + Vector(f.Vector) + ")"
	default:
		text = "scalar"
	}
	return strings.Join(append([]string{text}, repetition(f)...), ", ")
}

// repetition says how often a loop's body stands in it.
func repetition(f origin.Fate) (parts []string) {
	if f.Interleaved > 0 {
		parts = append(parts, "interleaved "+strconv.Itoa(f.Interleaved))
	}
	if f.Unrolled > 0 {
		parts = append(parts, "unrolled "+strconv.Itoa(f.Unrolled))
	}
	if f.Straight {
		parts = append(parts, "fully unrolled")
	}
	return parts
}

// reshaping says how a loop's shape has changed, without what has stayed.
func reshaping(before, after origin.Fate) string {
	if before.VectorPlaces > 0 && !origin.IsSameVector(before.Vector, after.Vector) {
		return Shape(before) + " → " + Shape(after)
	}
	was, is := repetition(before), repetition(after)
	spell := func(parts []string, others []string) string {
		if own := origin.Without(parts, others); len(own) > 0 {
			return strings.Join(own, ", ")
		}
		word, _, _ := strings.Cut(strings.TrimPrefix(origin.Without(others, parts)[0], "fully "), " ")
		return "not " + word
	}
	return spell(was, is) + " → " + spell(is, was)
}

func (o Options) vectorClauses(f origin.Fate) (clauses []string) {
	if f.VectorPlaces == 0 {
		return nil
	}
	if f.Guarded {
		clauses = append(clauses, "a run-time check guards it")
	}
	if f.Epilogue {
		clauses = append(clauses, "vector epilogue")
	}
	if f.RemainderChecks {
		clauses = append(clauses, "scalar remainder, with bounds checks")
	} else if f.Remainder {
		clauses = append(clauses, "scalar remainder")
	}
	if f.ScalarVersion {
		clauses = append(clauses, "another version is scalar")
	}
	if len(f.ScalarPlaces) > 0 {
		clauses = append(clauses, "scalar "+o.Places(f.ScalarPlaces))
	}
	return clauses
}

// Places names the first of some places, as in "in main, inlined at k.c:40, and 2 more places".
func (o Options) Places(places []*origin.Place) string {
	text := "in " + Name(places[0].In.Title)
	if sites := places[0].Sites; len(sites) > 0 {
		text += ", inlined at " + o.Line(sites[len(sites)-1])
	}
	if len(places) > 1 {
		text += ", and " + Count(len(places)-1, "more place")
	}
	return text
}

func goneClauses(f origin.Fate) (clauses []string) {
	for _, r := range f.Gone {
		var text string
		switch {
		case r.Kind == remarks.Replaced:
			text = "replaced by " + r.Callee
		case r.Kind == remarks.Deleted:
			text = "deleted"
		case f.Lanes > 0:
			text = "vectorised, " + Count(f.Lanes, "lane") + ", then fully unrolled"
		default:
			text = "fully unrolled (" + strconv.Itoa(r.Count) + ")"
		}
		if !f.IsGone() && (!f.OnlyRemainder || f.Lanes == 0) {
			text = "another copy is " + text
		}
		clauses = append(clauses, text)
	}
	return clauses
}

func workClauses(f origin.Fate) (clauses []string) {
	if f.Iterations == "1" {
		clauses = append(clauses, "1 iteration")
	} else if f.Iterations != "" {
		clauses = append(clauses, f.Iterations+" iterations")
	}
	if len(f.Callees) > 0 {
		clauses = append(clauses, "calls "+Callees(f.Callees))
	}
	if f.BoundsChecks > 0 {
		clauses = append(clauses, Count(f.BoundsChecks, "bounds check"))
	}
	if f.OtherChecks > 0 {
		clauses = append(clauses, Count(f.OtherChecks, "check")+" that can panic")
	}
	if f.Divisions > 0 {
		clauses = append(clauses, Count(f.Divisions, "division"))
	}
	if f.Gathers > 0 {
		clauses = append(clauses, Count(f.Gathers, "gather/scatter"))
	}
	if f.Bytes > 0 && !f.Outer {
		clauses = append(clauses, machineCode(f))
	}
	return clauses
}

// machineCode gives "15 instructions, 72 bytes, 2 stack loads".
func machineCode(f origin.Fate) string {
	text := Count(f.Instructions, "instruction") + ", " + Count(f.Bytes, "byte")
	if f.StackLoads > 0 {
		text += ", " + Count(f.StackLoads, "stack load")
	}
	if f.StackStores > 0 {
		text += ", " + Count(f.StackStores, "stack store")
	}
	return text
}

// Callees lists the first few of some short names.
func Callees(names []string) string {
	const shown = 3
	var parts []string
	for _, name := range names[:min(len(names), shown)] {
		parts = append(parts, symbol.Fit(cmp.Or(name, "through a pointer"), nameWidth))
	}
	if len(names) > shown {
		return strings.Join(parts, ", ") + " and " + Grouped(len(names)-shown) + " more"
	}
	return strings.Join(parts, ", ")
}

// Change says in one line how a loop differs between two builds.
func (o Options) Change(c origin.Change) string {
	switch {
	case c.Before == nil:
		return "new loop: " + o.Fate(c.After)
	case c.After == nil:
		return "no loop any more; was " + cmp.Or(Shape(c.Before.Fate()), "one")
	}
	before, after := c.Before.Fate(), c.After.Fate()
	var clauses []string
	for _, aspect := range c.Aspects {
		var clause string
		switch aspect {
		case origin.NewCall:
			clause = "now calls " + Callees(origin.Without(after.Callees, before.Callees))
		case origin.FewerCalls:
			clause = "no longer calls " + Callees(origin.Without(before.Callees, after.Callees))
		case origin.NewBoundsCheck, origin.FewerBoundsChecks:
			clause = Grouped(before.BoundsChecks) + " → " + Count(after.BoundsChecks, "bounds check")
		case origin.OtherShape:
			clause = reshaping(before, after)
		default:
			clause = Shape(before) + " → " + Shape(after)
		}
		if !slices.Contains(clauses, clause) {
			clauses = append(clauses, clause)
		}
	}
	return strings.Join(clauses, "; ")
}

// Failure says why the gate fails for a target.
func (o Options) Failure(failure origin.Failure) string {
	switch {
	case failure.Loop != nil:
	case failure.Nearest != nil:
		return "there is no loop on this line; the nearest is on line " + strconv.Itoa(failure.Nearest.Line)
	default:
		return "the input has no loop from this file; was it compiled with -g?"
	}
	f, in := failure.Loop.Fate(), "in "+Name(failure.Loop.Function)+", the loop is "
	var text string
	switch {
	case f.IsGone():
		return in + "not there: " + strings.Join(goneClauses(f), "; ")
	case !f.Examined:
		return in + "not known to be vectorised: this input does not show what an optimiser did"
	case f.Skipped:
		return in + "not vectorised, since it was compiled with -O0 or optnone"
	case f.Outer:
		return in + "an outer loop, and not vectorised"
	case f.VectorPlaces > 0 || len(f.ScalarPlaces[0].Sites) > 0:
		text = in + "not vectorised " + o.Places(f.ScalarPlaces)
	default:
		text = in + "not vectorised"
	}
	if len(f.Reasons) > 0 {
		text += ": " + plainReason(failure.Loop, f)
	}
	return text
}
