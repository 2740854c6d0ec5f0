package rewrite

import (
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
)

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
		text := llvmtest.Program(t, seed, 150, computed)
		want := llvmtest.Tool(t, "lli-22", text, "-O0")
		check := func(step, input string, do transform) string {
			output := rewrite(t, input, counted(do))
			if llvmtest.Tool(t, "lli-22", output, "-O0") != want { // lli verifies it too
				t.Fatalf("seed %d prints something else after %s", seed, step)
			}
			return output
		}
		check("simplify", text, simplify)
		text = check("reducible", text, reducible)
		text = check("lcssa", text, closeSSA)
		text = check("simplify --keep-lcssa", text, simplifyClosed)
		for _, f := range mustRead(t, text).Functions {
			a := load(t, f)
			if escapes, err := Escapes(f, a); err != nil || len(escapes) > 0 {
				t.Fatalf("seed %d, @%s is not closed: %v %v", seed, f.Symbol.String(), escapes, err)
			}
			if !computed && (len(canon.Problems(a)) > 0 || !a.Cycles().IsReducible()) {
				t.Fatalf("seed %d, @%s is irreducible or has %v", seed, f.Symbol.String(), canon.Problems(a))
			}
		}
	}
	if min(total.LoopsSeparated, total.Hoisted, total.Dispatches) < 10 {
		t.Errorf("too few cases: %+v", total)
	}
}

func TestSamplesStayValid(t *testing.T) {
	for name, text := range llvmtest.Samples(t) {
		for _, variant := range []string{text, llvmtest.Respace(text, " ")} {
			opt := "opt-22"
			if strings.HasPrefix(name, "llvm14") {
				opt = "opt-14"
			}
			for _, do := range []transform{closeSSA, reducible, simplify} {
				variant = rewrite(t, variant, do)
				llvmtest.Tool(t, opt, variant, "-disable-output", "-passes=verify")
			}
		}
	}
}
