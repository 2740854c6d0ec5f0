package gossa_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/gossa"
	"github.com/gyre/gyre/internal/graphtest"
)

// analyzeBody analyses a function with this body, in which SEQ is replaced by seq.
func analyzeBody(body, seq string) *gossa.Function {
	const head = `package p; type T struct{ n int }; func (*T) set(); func use(int); func get() int; func keep(*int)
		func f(n, m int, s []int, p *T, t T, table map[int]int, list []int, seq func(func(int, int) bool)) {`
	return gossa.Analyze(build(head+strings.ReplaceAll(body, "SEQ", seq)+"\n}", 0).Func("f"))
}

func family(f *gossa.Function) []*gossa.Function { return append(slices.Collect(f.Nested()), f) }

func instructions(f *gossa.Function) (all []ssa.Instruction) {
	for _, member := range family(f) {
		for _, b := range member.SSA().Blocks {
			all = append(all, b.Instrs...)
		}
	}
	return all
}

// callOfUse returns the one call of use.
func callOfUse(f *gossa.Function) *ssa.Call {
	all := instructions(f)
	return all[slices.IndexFunc(all, func(instr ssa.Instruction) bool {
		call, ok := instr.(*ssa.Call)
		return ok && call.Call.Value.Name() == "use"
	})].(*ssa.Call)
}

// Each answer is the same for a range over a function as for one over a slice.
func TestInvariant(t *testing.T) {
	// For each loop around use, from the inside, y says that its argument is invariant.
	for body, want := range map[string]string{
		"for range SEQ { use(7) }":                                       "y",
		"for range SEQ { use(n*2 + len(s[1:]) + min(m, 3)) }":            "y",
		"for i := range SEQ { use(i) }":                                  "n",
		"for range SEQ { use(n); n++ }":                                  "n",
		"for range SEQ { use(n); m++ }; n++":                             "y",
		"for range SEQ { use(n); if get() > 0 { n = 0; break } }; m = n": "y",
		"for range SEQ { use(get()) }":                                   "n",
		"for range SEQ { use(p.n) }":                                     "n",
		"for range SEQ { use(s[0]) }":                                    "n",
		"for range SEQ { use(len(table)) }":                              "n",
		"for range SEQ { use(len([]byte(string(rune(n))))) }":            "n",
		"keep(&n); for range SEQ { use(n) }":                             "n",
		"g := func() { n++ }; for range SEQ { use(n); g() }":             "n",
		"g := func() int { return n }; for range SEQ { use(n); g() }":    "y",
		"q := &n; if m > 0 { q = &m }; for range SEQ { use(n); *q = 1 }": "n",
		"for i := range SEQ { for range SEQ { use(i + n) } }":            "yn",
		"for i := range SEQ { for range 3 { use(i) } }":                  "yn",
		"for i := 0; i < 9; i++ { for range SEQ { use(i) } }":            "yn",
		"for i := 0; i < 9; i++ { for range SEQ { use(i); i++ } }":       "nn",
		"for range 3 { for range SEQ { use(n) }; n++ }":                  "yn",
		"for range 3 { for range SEQ { n++ }; use(n) }":                  "n",
		"for range 3 { for _, x := range SEQ { use(x); break } }":        "n",
		"for range SEQ { for range SEQ { for range SEQ { use(n) } } }":   "yyy",
		"func() { for range SEQ { use(n); get() } }(); n++":              "n",
	} {
		for _, seq := range []string{"list", "seq"} {
			f := analyzeBody(body, seq)
			call, got := callOfUse(f), ""
			for l, ok := f.LoopOf(call); ok; l, ok = l.Parent() {
				got += map[bool]string{true: "y", false: "n"}[l.Invariant(call.Call.Args[0])]
			}
			graphtest.Equal(t, got, want, body, "over", seq)
		}
	}
}

func TestTrips(t *testing.T) {
	for body, want := range map[string]string{
		"for r := 0; r < 30; r++ { use(r) }":                                   "31 trips, 30 iterations",
		"for range t.n { use(0) }":                                             "t.n trips, t.n iterations",
		"for range 30 { use(0) }":                                              "30 trips, 30 iterations",
		"for range s { use(0) }":                                               "len(s) + 1 trips, len(s) iterations",
		"for i := uint(1); i != 0; i <<= 1 { use(0) }":                         "65 trips, 64 iterations",
		"for range SEQ { use(0) }":                                             "the function that is called decides",
		"for range SEQ { for i := 0; i < n; i++ { use(i) } }":                  "max(1, n + 1) trips, max(0, n) iterations",
		"for range SEQ { for i := 0; i < len(s); i++ { use(i) } }":             "len(s) + 1 trips, len(s) iterations",
		"for i := 0; i < n; i++ { use(0); for range SEQ { n-- } }":             "the exit depends on n, which is loaded from memory in the loop",
		"for range 9 { use(0); for range SEQ { if m > 0 { return } } }":        "at most 9",
		"for range 9 { use(0); for range SEQ { m++ } }":                        "9 trips, 9 iterations",
		"for range s { use(0); for range SEQ { if m > 0 { break } } }":         "len(s) + 1 trips, len(s) iterations",
		"L: for range 9 { use(0); for range SEQ { if m > 0 { continue L } } }": "9 trips, 9 iterations",
		"L: for range 9 { use(0); for range SEQ { if m > 0 { break L } } }":    "at most 9",
		"for { use(0); for range SEQ { m++ } }":                                "the loop has no exit",
	} {
		f := analyzeBody(body, "seq")
		l, _ := f.LoopOf(callOfUse(f))
		r := l.Trips(types.SizesFor("gc", "amd64"))
		got := r.Why
		if r.Trips != nil {
			got = fmt.Sprint(r.Trips, " trips, ", r.Iterations, " iterations")
		} else if r.MaxIterations != nil {
			got = fmt.Sprint("at most ", r.MaxIterations)
		}
		graphtest.Equal(t, got, want, body)
	}

	f := analyzeBody("for i := uint(1); i != 0; i <<= 1 { for range s { use(0) } }", "")
	inner, _ := f.LoopOf(callOfUse(f))
	outer, _ := inner.Parent()
	for arch, want := range map[string]string{"386": "32", "arm64": "64"} {
		graphtest.Equal(t, outer.Trips(types.SizesFor("gc", arch)).Iterations.String(), want, arch)
	}
	operand, _ := gossa.LenOf(inner.Trips(types.SizesFor("gc", "386")).Iterations.Value)
	graphtest.Equal(t, operand, ssa.Value(f.SSA().Params[2]))
}

// TestContainsAndInstrs holds both to LoopOf, on random functions.
func TestContainsAndInstrs(t *testing.T) {
	members := 0
	for seed := range uint64(60) {
		source := strings.NewReplacer("SEQ", "seq", "PAD;", "pad();").Replace(randomSource(seed))
		root := gossa.Analyze(build(source, 0).Func("f"))
		all := instructions(root)
		want := map[*gossa.Loop][]ssa.Instruction{}
		for _, instr := range all {
			for l, ok := root.LoopOf(instr); ok; l, ok = l.Parent() {
				want[l] = append(want[l], instr)
			}
		}
		for _, f := range family(root) {
			for l := range f.AllLoops() {
				contained := slices.DeleteFunc(slices.Clone(all), func(instr ssa.Instruction) bool { return !l.Contains(instr) })
				listed := slices.Collect(l.Instrs())
				missing := slices.ContainsFunc(contained, func(instr ssa.Instruction) bool { return !slices.Contains(listed, instr) })
				if !slices.Equal(contained, want[l]) || len(listed) != len(contained) || missing {
					t.Fatalf("seed %d: a loop contains %d instructions and lists %d, want %d", seed, len(contained), len(listed), len(want[l]))
				}
				members += len(listed)
			}
		}
	}
	if members < 1000 {
		t.Errorf("only %d instructions were in loops", members)
	}
}
