package dot

import (
	"fmt"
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
	var many strings.Builder
	for i := range 5000 {
		fmt.Fprint(&many, " n", i)
	}
	for _, c := range append(errorCases, []struct{ text, want string }{
		{"digraph" + strings.Repeat("{", 1e6), "1:10009: subgraphs are nested more than"},
		{"digraph { {" + many.String() + "} -> {" + many.String() + "} }", "1:11: the file has more than the limit"},
	}...) {
		if _, err := read(c.text, ""); err == nil || !strings.HasPrefix(err.Error(), "g.dot:"+c.want) {
			t.Errorf("%.60q: got %v, want %s", c.text, err, c.want)
		}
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
