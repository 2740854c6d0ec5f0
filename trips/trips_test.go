package trips

import (
	"flag"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

var (
	programs   = flag.Uint64("programs", 1500, "how many loops to generate")
	exhaustive = flag.Bool("exhaustive", false, "try every value of the second parameter too")
)

// TestGeneratedLoops holds every constant, formula, bound and induction variable
// to what an interpreter sees.
func TestGeneratedLoops(t *testing.T) {
	var constants, formulas, bounds, visits uint64
	if testing.Short() {
		*programs = min(*programs, 250)
	}
	for seed := range *programs {
		answer, n := checkProgram(t, seed)
		visits += n
		switch {
		case n == 0:
		case answer.Trips != nil && answer.Trips.Kind == Number:
			constants++
		case answer.Trips != nil:
			formulas++
		case answer.MaxTrips != nil:
			bounds++
		}
	}
	t.Logf("%d constants, %d formulas and %d bounds held in %d visits", constants, formulas, bounds, visits)
	if constants < *programs/10 || formulas < *programs/10 || bounds < *programs/50 {
		t.Error("too few loops were counted")
	}
}

func FuzzGeneratedLoops(f *testing.F) {
	f.Add(uint64(math.MaxUint64))
	f.Fuzz(func(t *testing.T, seed uint64) { checkProgram(t, seed) })
}

// checkProgram returns the answer for the inner loop, and how many visits it checked.
func checkProgram(t *testing.T, seed uint64) (answer Result[valueID], visits uint64) {
	p := generate(seed)
	a := p.analysis()
	answers, checks := map[graph.Node]Result[valueID]{}, map[graph.Node]func(*visit) bool{}
	for l, r := range Count(a, p, p.options()) {
		answers[l.Header()], checks[l.Header()] = r, checker(p, l, r)
	}
	answer = answers[header]
	if (answer.Trips == nil) == (answer.Why == "") || answer.Trips != nil && answer.MaxTrips != answer.Trips {
		t.Fatalf("seed %d: %+v is not well formed\n%v", seed, answer, p)
	}
	if answer.MaxTrips == nil {
		return answer, 0
	}
	it := newInterpreter(p, a)
	run := func(x, y cell) {
		it.run(x, y, func(v *visit) {
			visits++
			if !checks[v.header](v) {
				t.Fatalf("seed %d: with v0=%v v1=%v, block %d runs %d times: %+v\n%v", seed, x, y, v.header, v.trips, answers[v.header], p)
			}
		})
	}
	for _, y := range inputs(p, 1, *exhaustive) {
		for _, x := range inputs(p, 0, true) {
			run(cell{bits: x}, cell{bits: y})
		}
		// A run that never branches on a poison operand is defined, whatever its bits.
		for _, x := range inputs(p, 0, false) {
			run(cell{x, true}, cell{y, false})
			run(cell{x, false}, cell{y, true})
		}
	}
	return answer, visits
}

// inputs returns the values to try for a parameter.
func inputs(p *program, parameter valueID, all bool) (list []int64) {
	used := slices.ContainsFunc(p.instrs, func(in instr) bool { return slices.Contains(in.Args, parameter) })
	for _, ways := range p.incoming {
		used = used || ways[guardBlock] == parameter || ways[sideDoor] == parameter
	}
	switch {
	case !used:
		return []int64{0}
	case !all:
		return []int64{0, 1, 6, 127, 128, 201, 255}
	}
	for x := range int64(256) {
		list = append(list, x)
	}
	return list
}

// checker returns a function that reports whether a visit to l agrees with r.
func checker(p *program, l loops.Loop, r Result[valueID]) func(*visit) bool {
	trips, iterations := parseFormula(r.MaxTrips), parseFormula(r.MaxIterations)
	var starts, steps []printed
	for _, induction := range r.Induction {
		starts = append(starts, parseFormula(induction.Start))
		steps = append(steps, parseFormula(induction.Step))
	}
	testsAtTop, visits := !l.IsLatch(l.Header()), 0
	return func(v *visit) bool {
		valueOf := func(name valueID) int64 {
			c := v.last[name]
			if p.instrs[name].Block == v.header {
				c = v.first[name]
			}
			return readAs(c.bits, p.instrs[name].Width, !p.unsigned[name])
		}
		for i, induction := range r.Induction {
			start, last := starts[i](valueOf), v.last[induction.Value]
			reached := readAs(start+(v.trips-1)*steps[i](valueOf), p.instrs[induction.Value].Width, false)
			if !last.poison && (start != valueOf(induction.Value) || reached != last.bits) {
				return false
			}
		}
		if r.MaxTrips == nil {
			return true
		}
		visits++
		if visits%16 == 1 && r.MaxTrips.Eval(func(v valueID) uint64 { return uint64(valueOf(v)) }).Int64() != trips(valueOf) {
			return false // the tree and its text differ
		}
		holds := func(claimed, seen int64, exact bool) bool { return claimed == seen || !exact && claimed > seen }
		return v.trips != endless && holds(trips(valueOf), v.trips, r.Trips != nil) &&
			holds(iterations(valueOf), v.trips-truth(testsAtTop && v.left == v.header), r.Iterations != nil)
	}
}

func TestNumAgreesWithBig(t *testing.T) {
	var edges []*big.Int
	for _, shift := range []uint{0, 1, 31, 32, 62, 63, 64, 100} {
		for d := int64(-1); d <= 1; d++ {
			n := new(big.Int).Add(new(big.Int).Lsh(big.NewInt(1), shift), big.NewInt(d))
			edges = append(edges, n, new(big.Int).Neg(n))
		}
	}
	for _, x := range edges {
		for _, y := range edges {
			a, b := fromBig(x), fromBig(y)
			same := func(what string, got num, want *big.Int) {
				if got.String() != want.String() || (got.large == nil) != want.IsInt64() {
					t.Errorf("%v %s %v = %v, want %v", x, what, y, got, want)
				}
			}
			same("+", a.add(b), new(big.Int).Add(x, y))
			same("-", a.sub(b), new(big.Int).Sub(x, y))
			same("neg", a.neg(), new(big.Int).Neg(x))
			same("*", a.mul(b), new(big.Int).Mul(x, y))
			same("cmp", number(int64(a.cmp(b))), big.NewInt(int64(x.Cmp(y))))
			same("gcd", a.gcd(b), new(big.Int).GCD(nil, nil, x, y))
			if y.Sign() > 0 {
				same("/", a.div(b), new(big.Int).Div(x, y))
				same("mod", a.mod(b), new(big.Int).Mod(x, y))
			}
		}
	}
}

func TestPowersOfTwo(t *testing.T) {
	for n := range 130 {
		want := fromBig(new(big.Int).Lsh(big.NewInt(1), uint(n)))
		if pow2(n).cmp(want) != 0 || lowBits(n).add(one).cmp(want) != 0 || pow2(n).neg().add(want) != zero {
			t.Errorf("for %d bits, pow2 is %v and lowBits %v", n, pow2(n), lowBits(n))
		}
	}
}
