package llvm

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/testenv"
	"github.com/gyre/gyre/loops"
)

// These tests hold gyre to the real LLVM.

// tool runs one of LLVM's programs on input, and returns all that it writes.
func tool(t *testing.T, name, input string, args ...string) string {
	t.Helper()
	cmd := exec.Command(testenv.Tool(t, name), args...)
	var out bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &out
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s %v: %v\n%.2000s", name, args, err, &out)
	}
	return out.String()
}

// program returns generated SSA, with names or with numbers.
func program(t *testing.T, seed uint64, functions int, computed bool) string {
	passes := []string{"-passes=mem2reg", "-passes=function(mem2reg),strip"}[seed%2]
	return tool(t, "opt-22", generate(rand.New(rand.NewPCG(seed, 0)), functions, computed), "-S", passes)
}

func TestLoopsMatchOpt(t *testing.T) {
	text := program(t, 1, 500, true)
	var got strings.Builder
	for _, f := range mustRead(t, text).functions {
		fmt.Fprintf(&got, "Loop info for function '%s':\n", f.Name())
		if err := load(t, f).Loops().Print(&got, loops.Style{Block: f.BlockLabel}); err != nil {
			t.Fatal(err)
		}
	}
	want := tool(t, "opt-22", text, "-disable-output", "-passes=print<loops>")
	graphtest.SameList(t, strings.Split(got.String(), "Loop info"), strings.Split(want, "Loop info"))
}

// printed runs a printer pass, and returns for each function the matches of pattern.
func printed(t *testing.T, text, pass, pattern string) (all [][][]string) {
	lines := regexp.MustCompile(pattern)
	for _, part := range strings.Split(tool(t, "opt-22", text, "-disable-output", "-passes=print<"+pass+">"), " for function: ")[1:] {
		all = append(all, lines.FindAllStringSubmatch(part, -1))
	}
	return all
}

func TestCyclesMatchOpt(t *testing.T) {
	text := program(t, 2, 500, true)
	theirs := printed(t, text, "cycles", `depth=(\d+): entries\((\S+?)((?: \S+)*?)\)(.*)`)
	sorted := func(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), " ") }
	for i, f := range mustRead(t, text).functions {
		var got, want []string
		for _, m := range theirs[i] {
			want = append(want, fmt.Sprint(m[1], " ", m[2], "; ", sorted(strings.Fields(m[3])), "; ", sorted(strings.Fields(m[2]+m[3]+m[4]))))
		}
		for c := range load(t, f).Cycles().All() {
			names := func(nodes []graph.Node) (list []string) {
				for _, n := range nodes {
					list = append(list, f.BlockName(n))
				}
				return list
			}
			entries := names(slices.Collect(c.Entries()))
			got = append(got, fmt.Sprint(c.Depth(), " ", entries[0], "; ", sorted(entries[1:]), "; ", sorted(names(c.Blocks()))))
		}
		graphtest.SameBag(t, got, want, "cycles of", f.Name())
	}
}

func TestDominatorsMatchOpt(t *testing.T) {
	text := program(t, 4, 500, true)
	for pass, newTree := range map[string]func(*graph.Graph) *dom.Tree{"domtree": dom.New, "postdomtree": dom.NewPost} {
		theirs := printed(t, text, pass, `\[(\d+)\] +(%\S+|<<exit)`)
		for i, f := range mustRead(t, text).functions {
			var got, want []string
			path := []string{"<<exit"}
			for _, m := range theirs[i] {
				level := int(symbolOf(m[1]).number)
				if path = append(path[:level], m[2]); m[2] != "<<exit" {
					want = append(want, m[2]+" "+path[level-1])
				}
			}
			g := load(t, f).Graph()
			tree := newTree(g)
			for n := range g.Nodes() {
				if idom, ok := tree.Idom(n); ok {
					got = append(got, f.BlockLabel(n)+" "+f.BlockLabel(idom))
				} else if tree.Has(n) {
					got = append(got, f.BlockLabel(n)+" <<exit")
				}
			}
			graphtest.SameBag(t, got, want, pass, "of", f.Name())
		}
	}
}

func TestProgramsPrintTheSame(t *testing.T) {
	var total canon.Result
	counted := func(do transform) transform {
		return func(tr *canon.Transformer) canon.Result {
			r := do(tr)
			total.LoopsSeparated += r.LoopsSeparated
			total.Hoisted += r.Hoisted
			total.Dispatches += r.Dispatches
			total.BlocksRemoved += r.BlocksRemoved
			return r
		}
	}
	for seed := range uint64(3) {
		computed := seed == 2
		text := program(t, seed, 150, computed)
		want := tool(t, "lli-22", text, "-O0")
		check := func(step, input string, do transform) string {
			output := rewrite(t, input, counted(do))
			if tool(t, "lli-22", output, "-O0") != want { // lli verifies it too
				t.Fatalf("seed %d prints something else after %s", seed, step)
			}
			return output
		}
		check("simplify", text, simplify)
		text = check("reducible", text, reducible)
		text = check("lcssa", text, closeSSA)
		text = check("simplify --keep-lcssa", text, simplifyClosed)
		for _, f := range mustRead(t, text).functions {
			a := load(t, f)
			if escapes, err := f.Escapes(a); err != nil || len(escapes) > 0 {
				t.Fatalf("seed %d, @%s is not closed: %v %v", seed, f.Name(), escapes, err)
			}
			if !computed && (len(canon.Problems(a)) > 0 || !a.Cycles().IsReducible()) {
				t.Fatalf("seed %d, @%s is irreducible or has %v", seed, f.Name(), canon.Problems(a))
			}
		}
	}
	if min(total.LoopsSeparated, total.Hoisted, total.Dispatches) < 10 {
		t.Errorf("too few cases: %+v", total)
	}
}

func TestSamplesStayValid(t *testing.T) {
	for name, text := range samples(t) {
		for _, variant := range []string{text, respace(text, " ")} {
			opt := "opt-22"
			if strings.HasPrefix(name, "llvm14") {
				opt = "opt-14"
			}
			for _, do := range []transform{closeSSA, reducible, simplify} {
				variant = rewrite(t, variant, do)
				tool(t, opt, variant, "-disable-output", "-passes=verify")
			}
		}
	}
}
