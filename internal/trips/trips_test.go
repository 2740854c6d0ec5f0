package trips

import (
	"cmp"
	"flag"
	"math"
	"math/big"
	"slices"
	"strconv"
	"testing"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

var (
	programs   = flag.Uint64("programs", 1500, "how many loops to generate")
	exhaustive = flag.Bool("exhaustive", false, "try every value of the second parameter too")
)

// TestGeneratedLoops holds every constant, formula, bound and induction variable
// to what an interpreter sees.
func TestGeneratedLoops(t *testing.T) {
	var constants, formulas, bounds, visits uint64
	for seed := range *programs {
		answer, n := checkProgram(t, seed)
		visits += n
		switch {
		case n == 0:
		case answer.Count != "":
			constants++
		case answer.Formula != "":
			formulas++
		case answer.AtMost != "":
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
func checkProgram(t *testing.T, seed uint64) (answer ir.Trips, visits uint64) {
	p := generate(seed)
	a := p.analysis()
	answers := Count(a, p)
	answer = answers[header]
	if (answer.Formula == "") == (answer.Why == "") || answer.Count != "" && answer.Count != answer.Formula {
		t.Fatalf("seed %d: %+v is not well formed\n%v", seed, answer, p)
	}
	if answer.Formula == "" && answer.AtMost == "" {
		return answer, 0
	}
	checks := map[graph.Node]func(*visit) bool{}
	for h, answer := range answers {
		checks[h] = checker(p, answer)
	}
	it := newInterpreter(p, a)
	for _, y := range inputs(p, 1, *exhaustive) {
		for _, x := range inputs(p, 0, true) {
			it.run(x, y, func(v *visit) {
				visits++
				if !checks[v.header](v) {
					t.Fatalf("seed %d: with v0=%d v1=%d, block %d runs %d times: %+v\n%v", seed, x, y, v.header, v.trips, answers[v.header], p)
				}
			})
		}
	}
	return answer, visits
}

// inputs returns the values to try for a parameter.
func inputs(p *program, parameter Value, all bool) (list []int64) {
	used := slices.ContainsFunc(p.instrs, func(in Instr) bool { return slices.Contains(in.Args, parameter) })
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

// checker returns a function that reports whether a visit agrees with answer.
func checker(p *program, answer ir.Trips) func(*visit) bool {
	count := parseFormula(cmp.Or(answer.Formula, answer.AtMost, strconv.Itoa(endless)))
	var starts, steps []formula
	for _, induction := range answer.Induction {
		starts, steps = append(starts, parseFormula(induction.Start)), append(steps, parseFormula(induction.Step))
	}
	return func(v *visit) bool {
		valueOf := func(name Value) int64 {
			c := v.last[name]
			if p.instrs[name].Block == v.header {
				c = v.first[name]
			}
			return readAs(c.bits, p.instrs[name].Width, !p.unsigned[name])
		}
		for i, induction := range answer.Induction {
			name, _ := strconv.Atoi(induction.Name[1:])
			start, last := starts[i](valueOf), v.last[name]
			reached := readAs(start+(v.trips-1)*steps[i](valueOf), p.instrs[name].Width, false)
			if !last.poison && (start != valueOf(Value(name)) || reached != last.bits) {
				return false
			}
		}
		return count(valueOf) == v.trips && v.trips != endless || answer.Formula == "" && count(valueOf) >= v.trips && (v.trips != endless || answer.AtMost == "")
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
