package llvm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

func TestLoopsMatchOpt(t *testing.T) {
	text := llvmtest.Program(t, 1, 500, true)
	var got strings.Builder
	for _, f := range mustRead(t, text).Functions {
		fmt.Fprintf(&got, "Loop info for function '%s':\n", f.Symbol.String())
		if err := load(t, f).Loops().Print(&got, loops.Style{Block: f.BlockLabel}); err != nil {
			t.Fatal(err)
		}
	}
	want := llvmtest.Tool(t, "opt-22", text, "-disable-output", "-passes=print<loops>")
	graphtest.SameList(t, strings.Split(got.String(), "Loop info"), strings.Split(want, "Loop info"))
}

// printed runs a printer pass, and returns for each function the matches of pattern.
func printed(t *testing.T, text, pass, pattern string) (all [][][]string) {
	lines := regexp.MustCompile(pattern)
	for _, part := range strings.Split(llvmtest.Tool(t, "opt-22", text, "-disable-output", "-passes=print<"+pass+">"), " for function: ")[1:] {
		all = append(all, lines.FindAllStringSubmatch(part, -1))
	}
	return all
}

func TestCyclesMatchOpt(t *testing.T) {
	text := llvmtest.Program(t, 2, 500, true)
	theirs := printed(t, text, "cycles", `depth=(\d+): entries\((\S+?)((?: \S+)*?)\)(.*)`)
	sorted := func(names []string) string { return strings.Join(slices.Sorted(slices.Values(names)), " ") }
	for i, f := range mustRead(t, text).Functions {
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
		graphtest.SameBag(t, got, want, "cycles of", f.Symbol.String())
	}
}

func TestDominatorsMatchOpt(t *testing.T) {
	text := llvmtest.Program(t, 4, 500, true)
	for pass, newTree := range map[string]func(*graph.Graph) *dom.Tree{"domtree": dom.New, "postdomtree": dom.NewPost} {
		theirs := printed(t, text, pass, `\[(\d+)\] +(%\S+|<<exit)`)
		for i, f := range mustRead(t, text).Functions {
			var got, want []string
			path := []string{"<<exit"}
			for _, m := range theirs[i] {
				level := int(syntax.SymbolOf(m[1]).Number)
				path = append(path[:level], m[2])
				if m[2] != "<<exit" {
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
			graphtest.SameBag(t, got, want, pass, "of", f.Symbol.String())
		}
	}
}
