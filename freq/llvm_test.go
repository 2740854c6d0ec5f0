package freq_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/freq"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/testenv"
)

// writeFunction writes g as LLVM IR, with w for its branch weights.
func writeFunction(ir *strings.Builder, name int, g *graph.Graph, w weights) {
	fmt.Fprintf(ir, "define void @f%d(i32 %%k) {\n  br label %%b%d\n", name, g.Entry())
	for n := range g.Nodes() {
		succs := g.Succs(n)
		if len(succs) == 0 {
			fmt.Fprintf(ir, "b%d:\n  ret void\n", n)
			continue
		}
		fmt.Fprintf(ir, "b%d:\n  switch i32 %%k, label %%b%d [", n, succs[0])
		for i, to := range succs[1:] {
			fmt.Fprintf(ir, " i32 %d, label %%b%d", i, to)
		}
		ir.WriteString(` ], !prof !{!"branch_weights"`)
		for _, weight := range w[n] {
			fmt.Fprintf(ir, ", i32 %v", weight)
		}
		ir.WriteString("}\n")
	}
	ir.WriteString("}\n")
}

// LLVM is exact, but for rounding, on a reducible graph whose loops all end.
func TestFrequenciesMatchLLVM(t *testing.T) {
	if testing.Short() {
		t.Skip("runs opt")
	}
	opt := testenv.Tool(t, "opt-22")
	var ir strings.Builder
	var ours []*freq.Frequencies
	blocks := 0
	gt.ForAll(t, 1000, 30, func(r *rand.Rand, g *graph.Graph) {
		w := newWeights(g, func() float64 { return float64(1 + r.IntN(9)) })
		if g.Len() > 0 && cycles.New(g).IsReducible() && !slices.Contains(w.endless(g), true) {
			writeFunction(&ir, len(ours), g, w)
			ours = append(ours, freq.New(gyre.New(g), w.of))
			blocks += len(gt.List(g.Nodes()))
		}
	})

	cmd := exec.Command(opt, "-disable-output", "-passes=print<block-freq>")
	cmd.Stdin = strings.NewReader(ir.String())
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	function := 0
	for line := range strings.Lines(string(out)) {
		var n graph.Node
		var theirs float64
		if name, ok := strings.CutPrefix(line, "block-frequency-info: f"); ok {
			function, _ = strconv.Atoi(strings.TrimSpace(name))
		} else if _, err := fmt.Sscanf(line, " - b%d: float = %g,", &n, &theirs); err == nil {
			near(t, ours[function].Of(n), theirs, 1e-3, "function", function, "block", n)
			blocks--
		}
	}
	gt.Equal(t, blocks, 0, "blocks that opt did not print")
	gt.Equal(t, len(ours) > 200, true, "enough functions:", len(ours))
}
