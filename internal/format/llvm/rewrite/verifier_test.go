package rewrite

import (
	"os"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/graphtest"
)

// Each file here is at the edge of what LLVM's parser or verifier allows.
func TestEdgesOfTheLanguage(t *testing.T) {
	for _, c := range []struct {
		file         string
		do           transform
		has, refusal string
	}{
		{"comment-eats-code", simplify, "loop:\n  store i32 7, ptr %p  /* the result */\n", ""},
		{"convergent-intrinsic", simplify, "%p = phi i32 [ 0, %e ], [ %p.be, %l.backedge ]", ""},
		{"token-alias", closeSSA, "x:\n call void @g()", ""},
		{"big-number", closeSSA, "phi i32 [ %2000000001, %2000000000 ]", ""},
		{"empty-name", closeSSA, "phi i32 [ %2, %1 ]", ""},
		{"function-type-alias", simplify, "br i1 %c, label %1, label %2", ""},
		{"gcroot", closeSSA, "@llvm.gcroot(ptr %a,", "%a would have to be replaced, but @llvm.gcroot needs it as it is"},
		{"gcroot-cast", closeSSA, "bitcast ptr %a to", "@llvm.gcroot needs it as it is"},
		{"callbr-landingpad", closeSSA, "x:\n  %z = call", "must start with llvm.callbr.landingpad"},
		{"callbr-shared-target", closeSSA, "x:\n  %z = call", "must start with llvm.callbr.landingpad"},
		{"callbr-intrinsic", simplify, "h.preheader:\n  br label %h\nh:\n  callbr void @llvm.amdgcn.kill(i1 %c) to label %h2 [label %k]", ""},
		{"label-constraint", simplify, "blockaddress(@f, %x)) to label %a [label %x.loopexit]", ""},
		{"names-elsewhere", simplify, "label %h.preheader1, label %x\n", ""},
	} {
		t.Run(c.file, func(t *testing.T) {
			text, err := os.ReadFile("testdata/verifier/" + c.file + ".ll")
			if err != nil {
				t.Fatal(err)
			}
			got, refusal := tryRewrite(t, mustRead(t, string(text)), c.do)
			graphtest.Equal(t, strings.Contains(got, c.has), true, c.has, "in\n", got)
			if (refusal == nil) != (c.refusal == "") || refusal != nil && !strings.Contains(refusal.Error(), c.refusal) {
				t.Errorf("refused with %v, want %q", refusal, c.refusal)
			}
			if !testing.Short() {
				llvmtest.Tool(t, "opt-22", got, "-disable-output", "-passes=verify")
			}
		})
	}
}

func TestHoistedCallNoLongerForbidsPoison(t *testing.T) {
	graphtest.Equal(t, withoutPoisonGuards(`%p = call noundef dereferenceable(8) ptr @f(ptr nonnull noundef %noundef)`), `%p = call ptr @f(ptr nonnull %noundef)`)
	graphtest.Equal(t, withoutPoisonGuards(`%p=call ptr@f(ptr dereferenceable(8)null)`), `%p=call ptr@f(ptr null)`)
}

// Parsing on demand must give what parsing everything first does.
func TestLazyParseAgreesWithFullParse(t *testing.T) {
	all := llvmtest.Samples(t)
	if !testing.Short() {
		all["named"], all["numbered"] = llvmtest.Program(t, 6, 200, true), llvmtest.Program(t, 7, 200, true)
	}
	for name, text := range all {
		m := mustRead(t, text)
		results := make([]*Result, len(m.Functions))
		for i, f := range m.Functions {
			a := load(t, f)
			results[i] = new(Result)
			err := body.Open(f, a.Graph(), &results[i].NewBlocks, func(b *body.Body) {
				b.Complete()
				newEditor(b, a).run(results[i], func(tr *canon.Transformer) { tr.Simplify() })
			})
			if err != nil {
				t.Fatal(err)
			}
		}
		var want strings.Builder
		if err := Write(&want, m, results); err != nil {
			t.Fatal(err)
		}
		graphtest.Equal(t, rewrite(t, text, simplify), want.String(), name)
	}
}
