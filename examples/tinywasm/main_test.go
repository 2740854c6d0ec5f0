package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/testenv"
)

func calculate(op string, a, b int32) int32 {
	switch {
	case op == "+":
		return a + b
	case op == "-":
		return a - b
	case op == "*":
		return a * b
	case a < b:
		return 1
	}
	return 0
}

// way returns which of its targets a switch or an if takes.
func way(isSwitch bool, test int32, targets int) int {
	switch {
	case isSwitch:
		return int(min(uint32(test), uint32(targets-1)))
	case test != 0:
		return 0
	}
	return 1
}

// interpret runs source code.
func interpret(p Program, input []int32) (output []int32) {
	variables := make(map[string]int32)
	for block := 0; ; {
		for _, s := range p[block].Statements {
			var args [2]int32
			for i, operand := range s.Operands {
				number, _ := strconv.Atoi(operand)
				args[i] = int32(number) + variables[operand] // one of them is 0
			}
			switch s.Op {
			case "return":
				return output
			case "goto":
				block = p.index(s.Labels[0])
			case "if", "switch":
				block = p.index(s.Labels[way(s.Op == "switch", args[0], len(s.Labels))])
			case "print":
				output = append(output, args[0])
			case "read":
				if len(input) == 0 {
					return output
				}
				variables[s.Variable], input = input[0], input[1:]
			case "=":
				variables[s.Variable] = args[0]
			default:
				variables[s.Variable] = calculate(s.Op, args[0], args[1])
			}
		}
	}
}

// randomSource returns blocks that jump at random, some through a counted loop.
// Every other cycle reads, so the program ends.
func randomSource(r *rand.Rand) string {
	var text strings.Builder
	line := func(words ...any) { fmt.Fprintln(&text, words...) }
	name := func() string { return string(rune('a' + r.IntN(4))) }
	operand := func() string { return []string{name(), name(), strconv.Itoa(r.IntN(400) - 200)}[r.IntN(3)] }
	work := func() {
		for range 1 + r.IntN(2) {
			line(name(), "=", operand(), string("++-*<"[r.IntN(5)]), operand())
		}
		line("print", name())
	}
	size := 3 + r.IntN(6)
	for n := range size {
		line(fmt.Sprintf("l%d:", n))
		work()
		if r.IntN(3) == 0 {
			line(fmt.Sprintf("i = %d\ngoto test%d\ntest%[2]d:", r.IntN(3), n))
			line(fmt.Sprintf("more = i < %d\nif more body%d done%[2]d\nbody%[2]d:", r.IntN(7), n))
			work()
			line(fmt.Sprintf("print i\ni = i + 1\ngoto test%d\ndone%[1]d:", n))
		}
		line("way = read")
		labels := []any{fmt.Sprint("l", n+1)}
		for range r.IntN(3) {
			labels = slices.Insert(labels, r.IntN(len(labels)+1), any(fmt.Sprint("l", r.IntN(size+1))))
		}
		jump := []string{"goto", []string{"if way", "if way", "switch way"}[r.IntN(3)], "switch way"}[len(labels)-1]
		line(append([]any{jump}, labels...)...)
	}
	line(fmt.Sprintf("l%d:\nprint a\nprint i\nreturn", size))
	return text.String()
}

// A job is a module to run, as the driver reads it.
type job struct {
	Module []byte
	Input  []int32
}

const driver = `
const { run } = require("./run.js");
const jobs = JSON.parse(require("node:fs").readFileSync(0));
console.log(JSON.stringify(jobs.map((job) => run(Buffer.from(job.Module, "base64"), job.Input))));`

func runUnderNode(t *testing.T, jobs []job) (outputs [][]int32) {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute) // a wrong module may never end
	defer cancel()
	input, err := json.Marshal(jobs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(ctx, testenv.Tool(t, "node"), "-e", driver)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	text, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &outputs); err != nil || len(outputs) != len(jobs) {
		t.Fatalf("%d outputs for %d modules: %v", len(outputs), len(jobs), err)
	}
	return outputs
}

func TestRandomProgramsRunTheSame(t *testing.T) {
	if testing.Short() {
		t.Skip("runs node")
	}
	var jobs []job
	var sources []string
	var total Stats
	for r := rand.New(rand.NewPCG(1, 1)); len(jobs) < 1000; {
		source := randomSource(r)
		p, err := parse(source)
		if err != nil {
			t.Fatal(err)
		}
		f, _ := lower(p)
		if a, _ := f.analyze(); a.Cycles().IsReducible() != (len(jobs)%2 == 0) {
			continue
		}
		out, err := compile(source)
		if err != nil {
			t.Fatalf("%v in\n%s", err, source)
		}
		input := make([]int32, 40)
		for i := range input {
			input[i] = r.Int32N(3)
		}
		jobs, sources = append(jobs, job{out.Module, input}), append(sources, source)
		total.Dispatches += out.Stats.Dispatches
		total.Rotated += out.Stats.Rotated
		total.Hoisted += out.Stats.Hoisted
		total.Unrolled += out.Stats.Unrolled
	}
	for i, got := range runUnderNode(t, jobs) {
		p, _ := parse(sources[i])
		if want := interpret(p, jobs[i].Input); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, for the input %v of\n%s", got, want, jobs[i].Input, sources[i])
		}
	}
	t.Logf("%+v", total)
	if min(total.Dispatches, total.Rotated, total.Hoisted, total.Unrolled) < 500 {
		t.Errorf("too few cases: %+v", total)
	}
}

func TestSample(t *testing.T) {
	source, err := os.ReadFile("sample.txt")
	if err != nil {
		t.Fatal(err)
	}
	out, err := compile(string(source))
	if s := out.Stats; err != nil || s.Dispatches != 1 || s.Rotated == 0 || s.Hoisted == 0 || s.Unrolled != 1 {
		t.Fatalf("got %+v and error %v", s, err)
	}
	if testing.Short() {
		return
	}
	if got := runUnderNode(t, []job{{out.Module, []int32{2, 5}}})[0]; !slices.Equal(got, []int32{2, 1, 150}) {
		t.Errorf("the sample prints %v", got)
	}
}

func TestErrorsNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"a:\ngoto b":             `line 2: there is no label "b"`,
		"a:\nreturn\na:\nreturn": `line 3: there is a label "a" already`,
		"a:\nx = 1 % 2\nreturn":  `line 2: unexpected "x = 1 % 2"`,
		"a:\nb:\nreturn":         `line 2: unexpected "b:"`,
		"a:\nprint 1":            "line 2: the program does not end in a jump or a return",
	} {
		if _, err := compile(source); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
