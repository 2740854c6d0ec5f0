package rewrite

import (
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

func readText(text string, keep bool, chunk int) (*module.Module, error) {
	return module.Read(source.FromString("t.ll", text), ir.Options{Workers: 3, Instructions: keep}, chunk)
}

func mustRead(t testing.TB, text string) *module.Module {
	t.Helper()
	m, err := readText(text, true, module.ChunkSize)
	if err != nil {
		t.Fatalf("%v in\n%s", err, syntax.Brief(text))
	}
	return m
}

func load(t testing.TB, f *module.Function) *gyre.Analysis {
	a := gyre.New(new(graph.Graph))
	if err := f.Load(a); err != nil {
		t.Fatal(err)
	}
	return a
}

type transform func(*canon.Transformer) canon.Result

var (
	simplify  transform = (*canon.Transformer).Simplify
	closeSSA  transform = (*canon.Transformer).CloseLoops
	reducible transform = (*canon.Transformer).MakeReducible
)

func simplifyClosed(t *canon.Transformer) canon.Result {
	t.KeepLCSSA = true
	return t.Simplify()
}

// tryRewrite transforms every function, and returns the first refusal too.
func tryRewrite(t testing.TB, m *module.Module, do transform) (text string, refusal error) {
	results := make([]*Result, len(m.Functions))
	for i, f := range m.Functions {
		a := load(t, f)
		results[i] = new(Result)
		if err := Apply(f, a, results[i], func(tr *canon.Transformer) { do(tr) }); err != nil && refusal == nil {
			refusal = err
		} else if err == nil {
			if err := a.Loops().Verify(); err != nil {
				t.Fatal(err)
			}
		}
	}
	var out strings.Builder
	if err := Write(&out, m, results); err != nil {
		t.Fatal(err)
	}
	return out.String(), refusal
}

func rewrite(t testing.TB, text string, do transform) string {
	t.Helper()
	out, err := tryRewrite(t, mustRead(t, text), do)
	if err != nil {
		t.Fatal(err)
	}
	return out
}
