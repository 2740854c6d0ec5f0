// Package canontest finds the mistakes in an adapter for package canon.
//
// Write one function that translates a [Program] into your IR, and returns its
// adapter and a way to run it:
//
//	func TestAdapter(t *testing.T) {
//		if err := canontest.CheckParamSSA(build); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// The check builds some hundreds of random programs, small ones first and the same
// each time. It applies random transforms, all that the adapter's interfaces allow.
// After each it holds the adapter's answers to the rules of SSA form, and the
// function's output to that of the Program. An error names the transforms and shows
// the program.
//
// If it reports only a wrong output or a value used before its definition, look first
// for a use that Uses or Users leaves out: that of a store, a branch or a return.
//
// Let your [Run] call your IR's verifier, and compare each block's successors with
// those in the Program's Graph. Only that can see a mistake that changes no answer and
// no output, such as a phi's entry that was not removed or a dead block that was not
// cut off. All values have one type and the entry heads no loop, so mistakes about
// types or a new entry go unseen. So do those in an Unwinder.
package canontest

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
)

// A Run runs a function as it is now, and returns what it wrote. It may panic to
// report a fault, for example one that your IR's own verifier finds.
type Run func(input []int32) (output []int32)

// CheckSSA checks an adapter for an IR with phis, and returns its first mistake. In
// the adapter that build returns, node n must be block n of the Program.
func CheckSSA[V comparable](build func(Program) (canon.SSA[V], Run)) error {
	return check(false, func(p Program, a *gyre.Analysis) subject {
		ir, run := build(p)
		return subject{canon.NewSSA(a, ir), run, stepsFor[V](ir), func() error { return inspectPhis(a, ir) }}
	})
}

// CheckParamSSA is [CheckSSA] for an IR with block parameters.
func CheckParamSSA[V comparable](build func(Program) (canon.ParamSSA[V], Run)) error {
	return check(true, func(p Program, a *gyre.Analysis) subject {
		ir, run := build(p)
		return subject{canon.NewParamSSA(a, ir), run, stepsFor[V](ir), func() error { return inspectParams(a, ir) }}
	})
}

// A subject is one program in the client's IR.
type subject struct {
	transformer *canon.Transformer
	run         Run
	steps       []step // those that its adapter allows
	inspect     func() error
}

const (
	programs     = 800
	largest      = 16 // blocks in a program
	stepsOfEach  = 5
	inputsOfEach = 3
)

func check(byEdge bool, build func(Program, *gyre.Analysis) subject) error {
	for seed := range programs {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		p := random(r, 3+seed*(largest-2)/programs, byEdge)
		text := p.String()
		t := trial{r: r, a: gyre.New(p.Graph)}
		if err := t.try(p, build); err != nil {
			return fmt.Errorf("canontest: after %s: %w\n\nThe program was:\n%s", strings.Join(t.done, ", "), err, text)
		}
	}
	return nil
}

// A trial is the transforms of one program.
type trial struct {
	subject
	r               *rand.Rand
	a               *gyre.Analysis
	inputs, outputs [][]int32
	done            []string // the steps so far
}

func (t *trial) try(p Program, build func(Program, *gyre.Analysis) subject) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("panic: %v\n\n%s", reason, debug.Stack())
		}
	}()
	for range inputsOfEach {
		input := randomInput(t.r)
		t.inputs, t.outputs = append(t.inputs, input), append(t.outputs, p.run(input))
	}
	t.done = append(t.done, "building")
	t.subject = build(p, t.a)
	for range stepsOfEach {
		if err := t.judge(); err != nil {
			return err
		}
		t.steps[t.r.IntN(len(t.steps))](t)
	}
	return t.judge()
}

func (t *trial) judge() error {
	if err := t.inspect(); err != nil {
		return err
	}
	for i, input := range t.inputs {
		if got := t.run(slices.Clone(input)); !slices.Equal(got, t.outputs[i]) {
			return fmt.Errorf("the output is %v, but should be %v, for the input %v", got, t.outputs[i], input)
		}
	}
	if t.transformer.KeepLCSSA && !t.transformer.IsClosed() {
		return fmt.Errorf("the loops are not closed; does the adapter update every use that it lists?")
	}
	return nil
}
