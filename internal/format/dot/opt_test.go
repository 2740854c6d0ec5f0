package dot

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

var moreIR = flag.String("ir", "", "a glob of further .ll files to compare with their dot-cfg")

// forest describes the loops of f by names, in an order that does not depend on numbering.
func forest(t *testing.T, f ir.Function) (lines []string) {
	for l := range load(t, f).Loops().All() {
		var blocks []string
		for n := range l.OwnBlocks() {
			blocks = append(blocks, f.BlockName(n))
		}
		slices.Sort(blocks[1:])
		if parent, ok := l.Parent(); ok {
			blocks = append(blocks, "in", f.BlockName(parent.Header()))
		}
		lines = append(lines, fmt.Sprintf("%s: %q, %d back edges", f.Name(), blocks, l.NumBackEdges()))
	}
	return lines
}

func TestSameLoopsAsIR(t *testing.T) {
	if testing.Short() {
		t.Skip("runs clang and opt")
	}
	clang, opt := testenv.Tool(t, "clang-22", "clang"), testenv.Tool(t, "opt-22", "opt")
	var modules [][]byte
	for _, flags := range [][]string{{"-O1", "-g"}, {"-O2", "-fno-discard-value-names"}, {"-Xclang", "-disable-O0-optnone"}} {
		text, err := exec.Command(clang, append(flags, "-S", "-emit-llvm", "-o", "-", "testdata/loops.c")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, text)
	}
	paths, _ := filepath.Glob(*moreIR)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		modules = append(modules, text)
	}
	for _, text := range modules {
		m, err := llvm.Format().Read(source.New("x.ll", bytes.NewReader(text)), ir.Options{Workers: 1})
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, f := range m.Functions {
			want = append(want, forest(t, f)...)
		}
		for _, pass := range []string{"dot-cfg", "dot-cfg-only"} {
			cmd := exec.Command(opt, "-passes="+pass, "-disable-output")
			cmd.Dir, cmd.Stdin = t.TempDir(), bytes.NewReader(text)
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			files, _ := filepath.Glob(filepath.Join(cmd.Dir, "*.dot"))
			var got []string
			for _, path := range files {
				text, err := os.ReadFile(path)
				if err != nil {
					t.Fatal(err)
				}
				got = append(got, forest(t, mustRead(t, string(text)).Functions[0])...)
			}
			graphtest.SameBag(t, got, want, pass)
		}
		t.Logf("%d functions, %d loops", len(m.Functions), len(want))
		if len(want) == 0 {
			t.Error("there was no loop to compare")
		}
	}
}
