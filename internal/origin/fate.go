package origin

import (
	"cmp"
	"slices"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/symbol"
)

// A Fate is what the compiler made of a source loop.
type Fate struct {
	Examined bool // its format shows what an optimiser has done
	Skipped  bool // by the optimiser, as at -O0
	Outer    bool // it has loops inside it, wherever it is
	// Untraced is set for machine code without positions, where a vectorised loop cannot
	// always be told from one that only has vector code.
	Untraced bool

	VectorPlaces int      // where it is vectorised
	ScalarPlaces []*Place // where it is not

	// Vector is the widest of its vector bodies; or, if it has none, the widest that
	// it computes with all the same.
	Vector                       ir.Vector
	Interleaved, Unrolled        int // 0 if it is not
	Guarded, Epilogue, Remainder bool
	RemainderChecks              bool // the scalar remainder has bounds checks
	// ScalarVersion is set if a place has, beside a vector body, a scalar loop that is no
	// remainder, as when unswitching leaves one version with a call.
	ScalarVersion bool
	// Straight is set if the vector body has been fully unrolled, wherever there is one.
	Straight bool
	// OnlyRemainder is set if all that is left as a loop is the remainder of code that
	// does several iterations at a time.
	OnlyRemainder bool

	// Work is that of one iteration of its main copies, at most. Its Calls are empty.
	facts.Work
	Callees    []string // by their short names; "" for a call through a pointer
	Iterations string

	// These come from remarks. Gone says how copies have ceased to be loops, one
	// remark for each way. Lanes is set if some were vectorised before that.
	Gone    []remarks.Remark
	Lanes   int
	Reasons []string // why it is not vectorised
}

// Vectorized reports whether the loop is vectorised wherever it is.
func (f Fate) Vectorized() bool { return f.VectorPlaces > 0 && len(f.ScalarPlaces) == 0 }

// IsGone reports whether no compiled loop is left of it.
func (f Fate) IsGone() bool { return f.VectorPlaces+len(f.ScalarPlaces) == 0 }

// Fate works out the fate of l.
func (l *Loop) Fate() (f Fate) {
	for _, p := range l.Places {
		if p.IsVectorized() {
			f.VectorPlaces++
			f.ScalarVersion = f.ScalarVersion || slices.ContainsFunc(p.Copies, isScalarVersion)
		} else {
			f.ScalarPlaces = append(f.ScalarPlaces, p)
		}
	}
	copies := l.Copies()
	mains := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return c.Remainder })
	if len(mains) == 0 {
		mains, f.OnlyRemainder = copies, len(copies) > 0 && f.VectorPlaces == 0
	}
	if len(mains) > 0 {
		f.describe(slices.MaxFunc(mains, compareTreatment), copies)
		f.Outer = !slices.ContainsFunc(mains, func(c *Copy) bool { return c.Innermost })
		f.addWork(mains)
		f.addSize(mains)
	}
	if f.VectorPlaces > 0 && !slices.ContainsFunc(copies, func(c *Copy) bool { return c.Vectorized }) {
		best := slices.MaxFunc(copies, func(a, b *Copy) int { return a.Straight.Bits - b.Straight.Bits })
		f.Vector, f.Straight, f.Remainder, f.Unrolled = best.Straight, true, true, 0
	}
	f.addRemarks(l.Remarks)
	return f
}

// isScalarVersion is false for the loop that runs when a guard fails, as that goes without saying.
func isScalarVersion(c *Copy) bool {
	return c.Innermost && !c.Vectorized && !c.Remainder && !c.main.Guarded
}

// compareTreatment orders copies by how much they do at a time.
func compareTreatment(a, b *Copy) int {
	return cmp.Or(compareBools(a.Vectorized, b.Vectorized), a.Vector.Bits-b.Vector.Bits, a.Step-b.Step)
}

// compareBools puts false before true.
func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// describe takes the shape of the best main copy, and of its remainders.
func (f *Fate) describe(best *Copy, copies []*Copy) {
	f.Examined, f.Vector, f.Unrolled, f.Guarded = best.Examined, best.Vector, best.Unrolled, best.Guarded
	f.Skipped, f.Untraced = best.Skipped, best.isMachineCode() && best.Location == nil
	f.Remainder = best.ScalarTail
	if !best.Vectorized && best.Step > 1 {
		f.Unrolled = best.Step
	}
	if perStep := best.Vector.Lanes * max(best.Unrolled, 1); best.Vectorized && perStep > 0 && best.Step/perStep > 1 {
		f.Interleaved = best.Step / perStep
	}
	for _, c := range copies {
		// A remainder whose main copy is not known counts for any in its function.
		if c.Remainder && c != best && (c.main == best || c.main.Remainder && c.In == best.In) {
			f.Epilogue = f.Epilogue || c.Vectorized
			f.Remainder = f.Remainder || !c.Vectorized
			f.RemainderChecks = f.RemainderChecks || !c.Vectorized && c.BoundsChecks > 0
		}
	}
	f.Iterations = best.Iterations
	if slices.ContainsFunc(copies, func(c *Copy) bool { return c.Iterations != best.Iterations }) {
		f.Iterations = ""
	}
}

func (f *Fate) addWork(mains []*Copy) {
	called := make(map[string]bool)
	for _, c := range mains {
		repeats := max(c.Step/max(c.Vector.Lanes, 1), 1) // of each instruction
		if !c.Vectorized {
			repeats = max(c.Step, 1)
		}
		each := func(count int) int { return (count + repeats - 1) / repeats }
		f.Divisions = max(f.Divisions, each(c.Divisions))
		f.Gathers = max(f.Gathers, each(c.Gathers))
		f.BoundsChecks = max(f.BoundsChecks, each(c.BoundsChecks))
		f.OtherChecks = max(f.OtherChecks, each(c.OtherChecks))
		for _, call := range c.Calls {
			name := symbol.Short(cmp.Or(call.Title, call.Name))
			if !called[name] {
				called[name] = true
				f.Callees = append(f.Callees, name)
			}
		}
	}
}

// addSize takes the size of one copy, so that its figures belong together: the one that
// the row describes, and in machine code if there is any.
func (f *Fate) addSize(mains []*Copy) {
	c := slices.MaxFunc(mains, func(a, b *Copy) int {
		return cmp.Or(compareBools(a.isMachineCode(), b.isMachineCode()), compareTreatment(a, b),
			compareBools(a.Innermost, b.Innermost), a.Instructions-b.Instructions)
	})
	f.Instructions, f.Bytes, f.StackLoads, f.StackStores = c.Instructions, c.Bytes, c.StackLoads, c.StackStores
}

func (f *Fate) addRemarks(all []remarks.Remark) {
	for _, r := range all {
		switch r.Kind {
		case remarks.Vectorized:
			f.Lanes = max(f.Lanes, r.Count)
		case remarks.NotVectorized:
			if len(f.Reasons) == 0 && len(f.ScalarPlaces) > 0 {
				f.Reasons = r.Reasons
			}
		default:
			sameWay := func(other remarks.Remark) bool { return other.Kind == r.Kind }
			if !slices.ContainsFunc(f.Gone, sameWay) {
				f.Gone = append(f.Gone, r)
			}
		}
	}
	if f.VectorPlaces > 0 { // then a remark on unrolling is most likely about its remainder
		f.Lanes = 0
		f.Gone = slices.DeleteFunc(f.Gone, func(r remarks.Remark) bool { return r.Kind != remarks.Replaced })
	}
}
