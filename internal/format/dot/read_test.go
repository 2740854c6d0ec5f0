package dot

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	gonum "gonum.org/v1/gonum/graph/formats/dot"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

func read(text, entry string) (*ir.Module, error) {
	return (&Options{Entry: entry}).Read(source.FromString("g.dot", text), ir.Options{Instructions: true})
}

func mustRead(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := read(text, "")
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return m
}

func load(t testing.TB, f ir.Function) *gyre.Analysis {
	a := gyre.New(new(graph.Graph))
	if err := f.Load(a); err != nil {
		t.Fatal(err)
	}
	return a
}

// outline gives "name@entry: a>b,c b>a" for each function.
func outline(t testing.TB, m *ir.Module) string {
	var functions []string
	for _, f := range m.Functions {
		g, text := load(t, f).Graph(), f.Name()
		if g.Len() > 0 {
			text += "@" + f.BlockName(g.Entry()) + ":"
		}
		for n := range g.Nodes() {
			for i, succ := range g.Succs(n) {
				if i == 0 {
					text += " " + f.BlockName(n) + ">" + f.BlockName(succ)
				} else {
					text += "," + f.BlockName(succ)
				}
			}
		}
		functions = append(functions, text)
	}
	return strings.Join(functions, " | ")
}

const spirvGraph = `digraph {
legend_merge_src -> legend_merge_dest [label=" merge",style=dashed];
5 [label="5
Fn main entry", shape=box];
5 -> 10;
10 -> 11;
10 -> 12;
10 -> 12 [style=dashed];
10 -> 11 [style=dotted];
11 -> 10;
20 [label="20
Fn f entry", shape=box];
20 -> 21;
20 -> 22;
21 -> 21;
21 -> 22;
}`

var graphCases = []struct{ text, want string }{
	{"", ""},
	{"// nothing", ""},
	{"digraph {}", "graph"},
	{"DiGraph G{a->b->c;a->c a->c}", "G@a: a>b,c,c b>c"},
	{"digraph { b -> c; a -> b }", "graph@a: b>c a>b"},
	{"digraph { b -> c; a -> b; z }", "graph@b: b>c a>b"},
	{"digraph { b -> a -> b }", "graph@b: b>a a>b"},
	{"strict digraph { a -> b; a -> b; a -> c; a -> c [style=invis] }", "graph@a: a>b"},
	{"digraph { a -> {c b c} -> d, e }", "graph@a: a>c,b c>d,e b>d,e"},
	{"digraph { a -> subgraph s { b -> c { d } } }", "graph@a: a>b,c,d b>c"},
	{"digraph { a; subgraph s { b } subgraph s { c } a -> subgraph s {} -> {} }", "graph@a: a>b,c"},
	{`digraph { a:s0:n -> b:"x y" [k=v; l=<<b>]</b>>][m="]"] }`, "graph@a: a>b"},
	{`digraph { "a" -> <a> -> "a\"" + /**/ "b" -> "no\` + "\n" + `de" -> "\\" }`, `graph@a: a>a,a"b a"b>node node>\\`},
	{"digraph { 1->-2.5->.5 é->日本 }", "graph@1: 1>-2.5 -2.5>.5 é>日本"},
	{"digraph\u00a0{ a\u00a0->\u3000à\u200b -> a -> \"a\u00a0\" }\ufeffdigraph g {}", "graph@a: a>à,a\u00a0 à>a | g"},
	{"# 1 \"x\"\ndigraph { /* a -> z */ a // -> y\n -> b rankdir=LR; }", "graph@a: a>b"},
	{`digraph { a -> b [style="dashed,invis"]; { edge [style=invis]; a -> c; a -> d [style=bold] } a -> e }`, "graph@a: a>d,e"},
	{"digraph f { a -> b } digraph g { a -> c };", "f@a: a>b | g@a: a>c"},
	{`digraph { subgraph cluster_f { a } subgraph cluster1 { label="g()"; x -> y } a -> a; a -> x [style=invis] }`, "f@a: a>a | g()@x: x>y"},
	{"digraph g { subgraph cluster_1 { a } subgraph cluster_2 { b } a -> b }", "g@a: a>b"},
	{"digraph g { subgraph cluster_1 { a -> b } subgraph cluster_2 { b -> c } }", "g@a: a>b b>c"},
	{"digraph g { subgraph cluster_1 { a -> b } }", "g@a: a>b"},
	{`digraph "CFG for 'f' function" { N1 [shape=record,label="{\"a\\09b\":\l|  br\l|{<s0>T}}"]; N1:s0 -> N2; N2 [shape=record,label="{%lo\l...ng}"] }`, "f@a\tb: a\tb>long"},
	{`digraph { a -> b [style=noinvis]; a -> c [style="setlinewidth(2), invisible"]; a -> d [constraint=false, color=gray] }`, "graph@a: a>b,d"},
	{`digraph { s -> "a" + <b> ; <a> + "b" -> s }`, "graph@s: s>ab ab>s"},
	{"digraph caf\xe9 { \xe0 -> b; charset=\"ISO-8859-1\" } digraph é { à -> b }", "café@à: à>b | é@à: à>b"},

	// An edge with a key can be named again.
	{"digraph { s -> a; a -> s [key=k]; a -> s [key=k, color=red] }", "graph@s: s>a a>s"},
	{"digraph { s -> a [key=k]; s -> a [key=j]; s -> a; s -> b [key=k] }", "graph@s: s>a,a,a,b"},
	{"digraph { s -> a [key=k, style=invis]; s -> {a b} [key=k]; edge [key=k]; s -> b }", "graph@s: s>b,b"},
	{"strict digraph { s -> a [key=k]; s -> a [key=j, style=invis]; s -> b [key=k]; s -> b [style=invis] }", "graph@s: s>a"},

	// A subgraph that is opened again keeps its own defaults, and takes the rest anew.
	{"digraph { subgraph x { s -> a } edge [style=invis]; subgraph x { a -> s } }", "graph@s: s>a"},
	{"digraph { subgraph x { edge [style=bold]; s -> a } edge [style=invis]; subgraph x { a -> s } }", "graph@s: s>a a>s"},

	// All the ways to make a cluster.
	{"digraph { subgraph f { cluster=true; s -> a } subgraph g { t -> b; graph [cluster=1] } }", "f@s: s>a | g@t: t>b"},
	{"digraph { cluster=yes; subgraph f { s -> a } { t -> b } }", "f@s: s>a | cluster@t: t>b"},
	{"digraph { subgraph f { s -> a } subgraph g { t -> b } cluster=true }", "graph@s: s>a t>b"},
	{`digraph { { subgraph Cluster_f { s -> a } subgraph CLUSTER2 { label="\G!"; subgraph cluster_in { t -> b } } } }`, "f@s: s>a | CLUSTER2!@t: t>b"},
	{"digraph { subgraph cluster_f { s } subgraph cluster_g { t } subgraph cluster_f { s -> a } subgraph cluster_g { t -> b } }", "f@s: s>a | g@t: t>b"},

	// An entry that misses a cycle gives way to the candidate that reaches most.
	{"digraph { entry -> body -> entry -> done; dead -> done }", "graph@entry: entry>body,done body>entry dead>done"},
	{"digraph { key -> value; x; s -> a -> b -> a }", "graph@s: key>value s>a a>b b>a"},
	{"digraph { key -> value; s -> a -> b }", "graph@key: key>value s>a a>b"},
	{"digraph { s -> t; a -> b -> c -> a }", "graph@s: s>t a>b b>c c>a"},
	{`digraph "CFG for 'f' function" { s; dead -> a -> a }`, "f@s: dead>a a>a"},

	// Edges that compilers draw, and that are no jumps.
	{`digraph "" { id="g_graph_trim"; b1 -> b2 -> b3 [style=dashed]; edge [constraint=false]; b3 -> b1 }`, "graph@b1: b1>b2 b2>b3"},
	{spirvGraph, "main@5: 5>10 10>11,12 11>10 | f@20: 20>21,22 21>21,22"},

	{ // overloads share the name of their cluster
		`digraph { subgraph "cluster_f" { fn_0_basic_block_2 -> fn_0_basic_block_2; fn_0_basic_block_1; fn_0_basic_block_0 -> fn_0_basic_block_2 }
		subgraph "cluster_f" { fn_1_basic_block_0 -> fn_1_basic_block_1 } }`,
		"f@ENTRY: bb 2>bb 2 ENTRY>bb 2 | f@ENTRY: ENTRY>EXIT",
	},
}

func TestGraphs(t *testing.T) {
	for _, c := range graphCases {
		graphtest.Equal(t, outline(t, mustRead(t, c.text)), c.want, c.text)
		graphtest.Equal(t, outline(t, mustRead(t, strings.ReplaceAll(c.text, "\n", "\r\n"))), c.want, "CRLF", c.text)
	}
}

var errorCases = []struct{ text, want string }{
	{"strict graph { a -- b }", "1:8: this graph is undirected"},
	{"digraph {\n a -- b }", "2:4: this edge is undirected"},
	{"#include <stdio.h>\nint main() {}", "2:1: this is not a DOT graph"},
	{"\x7fELF\x00", "1:1: this is not a DOT graph"},
	{"; ModuleID = 'x'", "1:3: this is not a DOT graph"},
	{"digraph { a -> b\n", `1:17: expected a statement or "}", but the file ends`},
	{"digraph { a -> }", `1:16: expected a node or a subgraph, found "}"`},
	{"digraph { a } }", "1:15: expected another digraph"},
	{"digraph { a -> node }", "1:16: expected a node or"},
	{"digraph { edge -> a }", "1:11: expected [ after the keyword edge"},
	{"digraph { a [label] }", `1:19: expected "="`},
	{"digraph { for.body }", "1:11: for.body is neither"},
	{"digraph { 0x1f }", "1:11: 0x1f is neither"},
	{"digraph { a-1 }", "1:11: a-1 is neither"},
	{"digraph { %1 }", `1:11: unexpected "%"`},
	{`digraph { "a\" }`, "1:11: this string is never closed"},
	{`digraph { "a" + b }`, "1:17: expected a string"},
	{"digraph { <a<b> }", "1:11: this < is never closed"},
	{"/* digraph {}", "1:1: this comment is never closed"},
}

func TestErrors(t *testing.T) {
	for _, c := range errorCases {
		if _, err := read(c.text, ""); err == nil || !strings.HasPrefix(err.Error(), "g.dot:"+c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
	}
}

// numbered repeats format with the numbers below n.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	refuses := func(text, want string) {
		t.Helper()
		if _, err := read(text, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	many := numbered(" n%d", 5000)
	refuses("digraph"+strings.Repeat("{", 1e6), "1:10009: subgraphs are nested more than")
	refuses("digraph { {"+many+"} -> {"+many+"} }", "1:11: the file has more than the limit of 6000000 edges")
	if testing.Short() {
		return
	}
	refuses(strings.Repeat("digraph{}", maxGraphs+1), "limit of 500000 graphs")
	refuses("digraph{"+strings.Repeat("{}", maxSubgraphs+1), "limit of 1000000 subgraphs")
	refuses("digraph{"+strings.Repeat("a,", maxNodes+1), "names more than the limit of 3000000 nodes")
	refuses("digraph{"+numbered(" %d", maxNodes+1), "has more than the limit of 3000000 nodes")
	refuses(strings.Repeat(";", maxTokens+1), "limit of 32000000 tokens")
}

func TestUnreachedCyclesGetNotes(t *testing.T) {
	const left = "g.dot:2: the cycle through a is left out, since the entry of f, s, does not reach it"
	for _, c := range []struct{ text, entry, want string }{
		{"digraph f { s -> t -> t; dead -> x -> t; dead -> y -> x }", "", "[]"},
		{"digraph f { s -> t -> u -> v -> t\n dead -> a -> b -> a }", "", "[" + left + "; --entry chooses another]"},
		{"digraph f {\n a -> a -> s }", "s", "[" + left + "]"},
	} {
		m, err := read(c.text, c.entry)
		if err != nil {
			t.Fatal(err)
		}
		graphtest.Equal(t, fmt.Sprint(m.Notes), c.want, c.text)
	}
	notes := mustRead(t, strings.Repeat("digraph { s -> t; a -> a }", 100)).Notes
	graphtest.Equal(t, fmt.Sprint(notes[5:]), "[g.dot: more functions with a cycle that their entry does not reach: 95]")
}

// TestEntryByDefinition compares with the rule, worked out from all pairs of nodes.
func TestEntryByDefinition(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 3))
		const size = 8
		var reaches [size][size]bool // by one edge or more
		var hasPred [size]bool
		text := "digraph {" + numbered(" %d", size)
		for range r.IntN(12) {
			from, to := r.IntN(size), r.IntN(size)
			text += fmt.Sprintf(" %d -> %d", from, to)
			reaches[from][to], hasPred[to] = true, true
		}
		for via := range size {
			for from := range size {
				for to := range size {
					reaches[from][to] = reaches[from][to] || reaches[from][via] && reaches[via][to]
				}
			}
		}
		var count [size]int
		var misses [size]bool
		var roots []int
		for from := range size {
			for to := range size {
				if from == to || reaches[from][to] {
					count[from]++
				} else if reaches[to][to] {
					misses[from] = true
				}
			}
			if !hasPred[from] {
				roots = append(roots, from)
			}
		}
		want := 0
		if len(roots) == 1 {
			want = roots[0]
		}
		if misses[want] {
			want = slices.MaxFunc(append([]int{want, 0}, roots...), func(a, b int) int { return count[a] - count[b] })
		}
		m := mustRead(t, text+" }")
		graphtest.Equal(t, load(t, m.Functions[0]).Graph().Entry(), graph.Node(want), text)
		graphtest.Equal(t, len(m.Notes) > 0, misses[want], text)
	}
}

func TestSharedLabelIsCutShort(t *testing.T) {
	long := strings.Repeat("é", 5000)
	f := mustRead(t, `digraph { node [label="x`+long+`"]; a; b, c [label="x`+long+`"]; d [label="x`+long+`"] }`).Functions[0]
	for n, want := range []int{1023, 1023, 1023, 10001} {
		graphtest.Equal(t, len(f.BlockText(graph.Node(n))[0]), want)
	}
}

func TestLabels(t *testing.T) {
	f := mustRead(t, `digraph {
		a -> b -> c -> d -> e -> f -> g -> h
		a [label="start:\l  x = &param &lt; 1\l"]
		b [shape=record, label="{<in> head | {x\|y | <out> z}}"]
		c [label=<<table><tr><td>bb3</td></tr><tr><td>a &amp; b<br/>c</td></tr></table>>]
		node [label="late"]
		d [label="same"]; e [label="same"]; f [label="h"]; g [label="\N!"]
	}`).Functions[0]
	for n, want := range []string{
		`start 3 ["  x = &param < 1"]`, `head 4 ["x|y" "  z"]`, `bb3 5 ["a & b" "c"]`,
		`d 7 ["same"]`, `e 7 ["same"]`, `f 7 ["h"]`, `g! 7 []`, `h 2 []`,
	} {
		n := graph.Node(n)
		graphtest.Equal(t, fmt.Sprintf("%s %d %q", f.BlockLabel(n), f.Line(n), f.BlockText(n)), want)
	}
}

func TestEntry(t *testing.T) {
	const text = `digraph f { a -> b; b [label=second] } digraph g { x -> y }`
	for _, entry := range []string{"b", "second"} {
		m, err := read(text, entry)
		if err != nil {
			t.Fatal(err)
		}
		graphtest.Equal(t, outline(t, m), "f@b: a>b | g@x: x>y")
	}
	_, err := read(text, "z")
	graphtest.Equal(t, fmt.Sprint(err), `g.dot: --entry "z": no node has that id or label`)
}

func BenchmarkRead(b *testing.B) {
	var text strings.Builder
	text.WriteString("digraph {\n")
	for _, e := range graphtest.Edges(graphtest.ShapeNamed("siblings", 100_000)) {
		fmt.Fprintf(&text, "\tn%d -> n%d [color=red];\n", e.From, e.To)
	}
	text.WriteString("}\n")
	b.Run("gyre", func(b *testing.B) {
		for b.Loop() {
			mustRead(b, text.String())
		}
	})
	b.Run("gonum", func(b *testing.B) {
		for b.Loop() {
			if _, err := gonum.ParseString(text.String()); err != nil {
				b.Fatal(err)
			}
		}
	})
}
