package llvm

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

func readText(text string, keep bool, chunk int) (*module, error) {
	return read(source.FromString("t.ll", text), ir.Options{Workers: 3, Instructions: keep}, chunk)
}

func mustRead(t testing.TB, text string) *module {
	t.Helper()
	m, err := readText(text, true, chunkSize)
	if err != nil {
		t.Fatalf("%v in\n%s", err, brief(text))
	}
	return m
}

func load(t testing.TB, f *function) *gyre.Analysis {
	a := gyre.New(new(graph.Graph))
	if err := f.Load(a); err != nil {
		t.Fatal(err)
	}
	return a
}

// outline gives functions, blocks and edges as "f: a>b,c b c".
func outline(t testing.TB, m *module) string {
	var words []string
	for _, f := range m.functions {
		words = append(words, f.Name()+":")
		g := load(t, f).Graph()
		for n := range g.Nodes() {
			word, separator := f.BlockName(n), ">"
			for _, succ := range g.Succs(n) {
				word, separator = word+separator+f.BlockName(succ), ","
			}
			if g.Marks(n) != 0 {
				word += fmt.Sprintf("/%d", g.Marks(n))
			}
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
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
func tryRewrite(t testing.TB, m *module, do transform) (text string, refusal error) {
	for _, f := range m.functions {
		a := load(t, f)
		if err := f.Rewrite(a, func(tr *canon.Transformer) { do(tr) }); err != nil && refusal == nil {
			refusal = err
		} else if err == nil {
			if err := a.Loops().Verify(); err != nil {
				t.Fatal(err)
			}
		}
	}
	var out strings.Builder
	if err := m.write(&out); err != nil {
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

// samples returns the files of testdata by name.
func samples(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.ll")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	all := make(map[string]string)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = string(text)
	}
	return all
}

// respace writes the tokens of text with gap between them, and no comments.
func respace(text, gap string) string {
	var out strings.Builder
	for l := lex(text); l.kind != tEnd; l.next() {
		if l.prevEnd != l.tok.start {
			out.WriteString(gap)
		}
		out.WriteString(l.text())
	}
	return out.String()
}
