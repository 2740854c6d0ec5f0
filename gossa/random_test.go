package gossa_test

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/gossa"
	"github.com/gyre/gyre/internal/graphtest"
)

// A generator writes a random function, a statement to a line. SEQ stands for
// what some loops range over, and PAD for an optional call at each loop's start.
type generator struct {
	*rand.Rand
	lines  []string
	labels int
}

func (g *generator) line(format string, args ...any) {
	g.lines = append(g.lines, fmt.Sprintf(format, args...))
}

// block writes statements, which may use the given jumps.
func (g *generator) block(depth int, jumps []string) {
	labels := make([]int, g.IntN(4))
	for i := range labels {
		if g.IntN(4) == 0 {
			g.labels++
			labels[i] = g.labels
			jumps = append(slices.Clip(jumps), fmt.Sprintf("goto L%d;", g.labels))
		}
	}
	for _, label := range labels {
		if label > 0 {
			g.line("L%d: PAD;", label)
		}
		switch choice := g.IntN(8); {
		case choice < 4 && depth > 0:
			g.labels++
			heads := []string{"", "b", "i := 0; i < 3; i++", "range 3", "range SEQ", "range SEQ"}
			g.line("L%d: for %s { PAD;", g.labels, heads[g.IntN(len(heads))])
			g.block(depth-1, append(slices.Clip(jumps), "break", fmt.Sprintf("break L%d;", g.labels), fmt.Sprintf("continue L%d;", g.labels)))
			g.line("}")
		case choice < 6 && depth > 0:
			g.line("if b {")
			g.block(depth-1, jumps)
			g.line("}")
		case choice == 6 && depth > 0:
			form := [][]string{
				{"switch {", "case b:", "case !b:"},
				{"switch any(b).(type) {", "case int:", "case bool:"},
				{"select {", "case <-c:", "case c <- 1:"},
			}[g.IntN(3)]
			g.line("%s", form[0])
			for _, clause := range slices.Insert(form[1:], g.IntN(3), "default:") {
				g.line("%s", clause)
				g.block(depth-1, append(slices.Clip(jumps), "break"))
			}
			g.line("}")
		default:
			g.line("mark()")
		}
	}
	if g.IntN(3) == 0 {
		g.line("PAD; %s", jumps[g.IntN(len(jumps))])
	}
}

func randomSource(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.block(4, []string{"return", "panic(0)"})
	body := strings.Join(g.lines, "\n")
	for label := 1; label <= g.labels; label++ {
		if !strings.Contains(body, fmt.Sprintf("L%d;", label)) {
			body = strings.Replace(body, fmt.Sprintf("L%d: ", label), "", 1)
		}
	}
	return "package p; func mark(); func pad(); func f(b bool, c chan int, list []int, seq func(func() bool)) {\n" + body + "\n}"
}

// facts are what is known of a function, by line.
type facts struct {
	loops map[int]bool
	depth map[int]int // of each call
}

// statements gives the line of each loop, or for a label that of what it labels:
// a goto to a for can share its header.
func (f facts) statements(lines []string) (list []int) {
	for n := range f.loops {
		for strings.HasSuffix(lines[n-1], ": PAD;") {
			n++
		}
		list = append(list, n)
	}
	return list
}

func factsOf(t *testing.T, source, seq, pad string) facts {
	pkg := build(strings.NewReplacer("SEQ", seq, "PAD;", pad).Replace(source), 0)
	root := gossa.Analyze(pkg.Func("f"))
	found := facts{make(map[int]bool), make(map[int]int)}
	line := func(at interface{ Pos() token.Pos }) int { return pkg.Prog.Fset.Position(at.Pos()).Line }
	for _, f := range append(slices.Collect(root.Nested()), root) {
		for l := range f.AllLoops() {
			found.loops[line(l)] = true
		}
		padded := make(map[*gossa.Loop]bool)
		for _, b := range f.SSA().Blocks {
			for _, instr := range b.Instrs {
				if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
					found.depth[line(call)] = root.Depth(call)
					if l, ok := root.LoopOf(call); ok && line(l) == line(call) {
						padded[l] = true
					}
				}
			}
		}
		for l := range f.AllLoops() {
			if _, natural := l.Natural(); natural && (l.Stmt() == nil || pad != "" && !padded[l]) {
				t.Fatalf("the loop of block %s in %s is said to be on line %d", l.Header(), f.SSA(), line(l))
			}
		}
	}
	return found
}

// TestRandomFunctions holds the two hard cases to easy twins: a range over a
// function to one over a slice, and a loop that may have no instruction with a
// position to one that starts with a call.
func TestRandomFunctions(t *testing.T) {
	source, compared, depths := "", 0, 0
	defer func() {
		if t.Failed() {
			t.Log(source)
		}
	}()
	seeds := uint64(400)
	if testing.Short() {
		seeds = 100
	}
	for seed := range seeds {
		source = randomSource(seed)
		easy := factsOf(t, source, "list", "pad();")
		hard, allLive := factsOf(t, source, "seq", "pad();"), true
		lines := strings.Split(source, "\n")
		for i, line := range lines {
			_, live := easy.depth[i+1]
			allLive = allLive && (live || !strings.HasPrefix(line, "PAD; "))
		}
		if allLive { // go/ssa keeps the edge for a dead jump out of a range over a function
			for line, want := range easy.depth {
				graphtest.Equal(t, hard.depth[line], want, "depth on line", line)
			}
			depths += len(easy.depth)
			graphtest.SameBag(t, hard.statements(lines), easy.statements(lines), "lines of loops over a function")
		}
		if bare := factsOf(t, source, "list", ""); len(bare.loops) == len(easy.loops) { // else some share a header
			graphtest.SameBag(t, bare.statements(lines), easy.statements(lines), "lines of loops")
			compared += len(bare.loops)
		}
		factsOf(t, source, "seq", "")
	}
	if min(compared, depths) < 2*int(seeds) {
		t.Errorf("only %d loops and %d depths were compared", compared, depths)
	}
}
