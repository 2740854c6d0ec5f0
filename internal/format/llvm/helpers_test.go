package llvm

import (
	"testing"

	"github.com/gyre/gyre"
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
