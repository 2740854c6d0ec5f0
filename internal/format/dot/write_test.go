package dot

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

func simplify(t *canon.Transformer)  { t.Simplify() }
func reducible(t *canon.Transformer) { t.MakeReducible() }

func rewrite(t testing.TB, m *ir.Module, transform func(*canon.Transformer)) string {
	for _, f := range m.Functions {
		if err := f.Features().Rewriter.Rewrite(load(t, f), transform); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	if err := m.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRewrittenText(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"digraph{a->b->b/*!*/}", "digraph{a->b->b/*!*/}"},
		{"digraph{a->h->b->h;dead->b[k=v]x}", "digraph{a->h->b->h;dead; b x}"},
		{
			"digraph {\n\ta:s -> h:n [color=red] // in\n\ta -> x\n\th -> h\n}\n",
			"digraph {\n\ta:s -> \"h.preheader\" [color=red] // in\n\t\"h.preheader\" -> h:n;\n\ta -> x\n\th -> h\n}\n",
		},
		{
			`digraph { a -> h -> h [k=v]; a -> "h.preheader" }`,
			`digraph { a -> "h.preheader.1" [k=v]; h -> h [k=v]; "h.preheader.1" -> h; a -> "h.preheader" }`,
		},
		{
			"digraph { a -> {h x} [k=v]; h -> h; h [label=top] }",
			`digraph { a; {h x}; a -> "h.preheader" [k=v]; a -> x [k=v]; "h.preheader" [label="top.preheader"]; "h.preheader" -> h; h -> h; h [label=top] }`,
		},
		{
			"digraph { charset=l1; a -> \xe9 -> \xe9; a -> x; \xe9 [label=\"\xe0&euro;\"] }",
			"digraph { charset=l1; a -> \"\xe9.preheader\"; \xe9 -> \xe9; \"\xe9.preheader\" [label=\"\xe0&#8364;.preheader\"]; \"\xe9.preheader\" -> \xe9; a -> x; \xe9 [label=\"\xe0&euro;\"] }",
		},
		{
			"digraph {\n  h -> h\n  y; z\n}",
			"digraph {\n  \"h.preheader\";\n  h -> h\n  y; z\n  \"h.preheader\" -> h;\n}",
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			got := rewrite(t, mustRead(t, strings.ReplaceAll(c.text, "\n", newline)), simplify)
			graphtest.Equal(t, got, strings.ReplaceAll(c.want, "\n", newline))
		}
	}
}

// randomText uses all the ways to write edges. Each edge statement has a tag of
// its own, and nodes get theirs from the defaults in force.
func randomText(r *rand.Rand) string {
	var b strings.Builder
	prefix, size := "n", 3+r.IntN(8)
	var statements func(depth, count int)
	operand := func(depth int) {
		switch choice := r.IntN(14); {
		case choice == 0 && depth > 0:
			b.WriteString([]string{"{", "subgraph s {"}[r.IntN(2)])
			statements(depth-1, r.IntN(3))
			b.WriteString("}")
		case choice == 1:
			fmt.Fprintf(&b, "%s%d, %[1]s%[3]d", prefix, r.IntN(size), r.IntN(size))
		default:
			fmt.Fprintf(&b, []string{"%s%d", `"%s%d"`, "%s%d:s"}[r.IntN(3)], prefix, r.IntN(size))
		}
	}
	statements = func(depth, count int) {
		for range count {
			if choice := r.IntN(20); choice < 2 {
				fmt.Fprintf(&b, "node [tag=%d]", b.Len())
			} else if choice == 2 {
				b.WriteString([]string{"edge [style=invis]", "edge [style=bold]"}[r.IntN(2)])
			} else {
				operand(depth)
				arrows := []int{0, 1, 1, 1, 2, 3}[r.IntN(6)]
				for range arrows {
					b.WriteString([]string{"->", " -> ", " // c\n -> "}[r.IntN(3)])
					operand(depth)
				}
				if arrows > 0 {
					fmt.Fprintf(&b, " [tag=%d%s]", b.Len(), []string{"", "", ", style=solid", ", key=k"}[r.IntN(4)])
				}
			}
			if isClosed := strings.ContainsAny(b.String()[b.Len()-1:], `]}"`); !isClosed || r.IntN(4) > 0 {
				b.WriteString([]string{";", " ", "\n", ";\n  ", " // c\n"}[r.IntN(5)])
			}
		}
	}
	b.WriteString([]string{"digraph {", "digraph {\n", "digraph {\n", "strict digraph {"}[r.IntN(4)])
	if r.IntN(4) > 0 {
		statements(2, 2+r.IntN(10))
	} else {
		for _, prefix = range []string{"f", "g"} {
			fmt.Fprintf(&b, "subgraph cluster_%s {", prefix)
			for n := range size {
				fmt.Fprintf(&b, "%s%d ", prefix, n)
			}
			statements(2, r.IntN(8))
			b.WriteString("}")
			statements(0, r.IntN(4))
			if r.IntN(3) == 0 {
				fmt.Fprintf(&b, "subgraph cluster_%s {", prefix)
				statements(1, r.IntN(3))
				b.WriteString("}")
			}
		}
	}
	return b.String() + "}\n"
}

// edgesOf lists the edges of m by label, in order for each node.
func edgesOf(t testing.TB, m *ir.Module) (edges []string) {
	for _, f := range m.Functions {
		g := load(t, f).Graph()
		for _, e := range graphtest.Edges(g) {
			edges = append(edges, fmt.Sprintf("%s: %s %d %s", f.Name(), f.BlockName(e.From), e.Index, f.BlockName(e.To)))
		}
	}
	return edges
}

func TestRewrittenGraphReadsBack(t *testing.T) {
	changed, seeds := 0, 1500
	if testing.Short() {
		seeds = 300
	}
	for seed := range uint64(seeds) {
		text := randomText(rand.New(rand.NewPCG(seed, 0)))
		for _, transform := range []func(*canon.Transformer){simplify, reducible} {
			m := mustRead(t, text)
			out := rewrite(t, m, transform)
			again := mustRead(t, out)
			graphtest.SameBag(t, edgesOf(t, again), edgesOf(t, m), text, out)
			for i, f := range m.Functions {
				g, read := load(t, f).Graph(), again.Functions[i]
				if g.Len() > 0 && len(g.Preds(g.Entry())) == 0 {
					graphtest.Equal(t, read.BlockName(load(t, read).Graph().Entry()), f.BlockName(g.Entry()), "entry", text, out)
				}
			}
			if out != text {
				changed++
			}
		}
	}
	if changed < seeds/3 {
		t.Errorf("only %d graphs were changed", changed)
	}
}

func TestRewrittenDialectsReadBack(t *testing.T) {
	const byGo = `digraph "" { id="g_graph_x"; b1 -> {b2 b3}; b2 -> b3 -> b2; edge [constraint=false]; b3 -> b1 }`
	for _, text := range []string{byGo, spirvGraph, strings.Replace(spirvGraph, "5 -> 10;", "5 -> 10; 5 -> 11; edge [style=dotted]; 5 -> 12; edge [style=bold];", 1)} {
		for _, transform := range []func(*canon.Transformer){simplify, reducible} {
			m := mustRead(t, text)
			out := rewrite(t, m, transform)
			graphtest.SameBag(t, edgesOf(t, mustRead(t, out)), edgesOf(t, m), out)
		}
	}
}

// graphviz returns, for each of texts, the lines that a gvpr program prints.
func graphviz(t *testing.T, texts []string, program string) (lines [][]string) {
	cmd := exec.Command(testenv.Tool(t, "gvpr"), "-q", program+` END_G { print("end") }`)
	cmd.Stdin = strings.NewReader(strings.Join(texts, ""))
	out, err := cmd.Output()
	parts := strings.SplitAfter(string(out), "end\n")
	if err != nil || len(parts) != len(texts)+1 {
		t.Fatalf("gvpr read %d of %d graphs: %v", len(parts)-1, len(texts), err)
	}
	for _, part := range parts[:len(texts)] {
		lines = append(lines, strings.Fields(strings.TrimSuffix(part, "end\n")))
	}
	return lines
}

// TestAgainstGraphviz checks that Graphviz sees the edges that Read does, and the
// same attributes on old nodes and edges after a rewrite.
func TestAgainstGraphviz(t *testing.T) {
	var texts, rewritten []string
	for seed := range uint64(500) {
		// Graphviz tells the edges of a strict graph apart by subgraph too.
		text := strings.TrimPrefix(randomText(rand.New(rand.NewPCG(seed, 1))), "strict ")
		texts = append(texts, text)
		rewritten = append(rewritten, rewrite(t, mustRead(t, text), reducible))
	}
	all := slices.Concat(texts, rewritten)
	for i, want := range graphviz(t, all, `E [style != "invis"] { print(tail.name, ">", head.name) }`) {
		var got []string
		for _, f := range mustRead(t, all[i]).Functions {
			for _, e := range graphtest.Edges(load(t, f).Graph()) {
				got = append(got, f.BlockName(e.From)+">"+f.BlockName(e.To))
			}
		}
		graphtest.SameBag(t, got, want, all[i])
	}
	tags := graphviz(t, all, `N [index(name, ".") < 0] { print(name, "=", tag) } E [index(tail.name, ".") < 0] { print(tail.name, ">", tag, style) }`)
	for i := range texts {
		graphtest.SameBag(t, tags[len(texts)+i], tags[i], texts[i], rewritten[i])
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range slices.Concat(graphCases, errorCases) {
		f.Add(c.text)
	}
	for seed := range uint64(10) {
		f.Add(randomText(rand.New(rand.NewPCG(seed, 2))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text, ""); err != nil {
			if inInput, ok := err.(*source.Error); !ok || inInput.Line == 0 {
				t.Fatalf("%v has no position", err)
			}
			return
		}
		for _, transform := range []func(*canon.Transformer){simplify, reducible} {
			m := mustRead(t, text)
			again := mustRead(t, rewrite(t, m, transform))
			graphtest.Equal(t, len(edgesOf(t, again)), len(edgesOf(t, m)), "edges")
			for _, f := range again.Functions {
				for n := range graph.Node(load(t, f).Graph().Len()) {
					_, _, _ = f.BlockLabel(n), f.BlockText(n), f.Line(n)
				}
			}
		}
	})
}
