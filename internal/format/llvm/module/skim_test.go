package module

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// printed has everything that a fast path reads.
const printed = `define dso_local range(i32 0, 9) i32 @f(ptr captures(none) %0, i32 %1) #0 !dbg !3 {
  %3 = icmp eq i32 %1, 0
  br i1 %3, label %4, label %next, !dbg !5, !prof !6

4:                                                ; preds = %2, %next
  switch i32 %1, label %5 [
    i32 -1, label %4
    i32 7, label %next
  ], !llvm.loop !7

next:                                             ; preds = %2, %4
  br label %4, !dbg !8, !llvm.loop !9

5:
  ret i32 %1, !dbg !10
6:
  unreachable
}

define void @g(i1 %c) {
entry:
  ret void
  ret ptr %p
}

define void @h(i1 %c) {
1:                                                ; preds = %2
  br i1 %c, label %a, label %2, !dbg !1

a:
  br label %1

b:                                                ; No predecessors!
  unreachable, !dbg !1

a.label.that.leaves.little.room.for.it:           ; No predecessors!
  unreachable

2:                                                ; No predecessors!
  br label %3, !llvm.loop !2
3:
  ret void
}

define void @i(i1 %0) local_unnamed_addr #0 {
  br label %2

2:                                                ; preds = %1, %100
  br i1 %0, label %100, label %12345678

100:                                              ; preds = %2
  br i1 %0, label %2, label %100, !llvm.loop !2

12345678:                                         ; preds = %2
  br label %12345678

a.label.that.is.longer.than.the.margin.so.that.a.text.can.end.within.it:
  unreachable

12345679:
  ret void ; and text enough to keep the blocks above within the margin
}
`

// compareFastPaths holds the fast paths to the parser, and the lines to a count.
func compareFastPaths(t *testing.T, text string) {
	t.Helper()
	fast, fastFault := (&skimmer{keep: true}).skim(text)
	slow, slowFault := (&skimmer{keep: true, parsesAll: true}).skim(text)
	if slowFault != nil {
		// Only a header may have faults that the fast path does not look for.
		line := text[strings.LastIndexByte(text[:slowFault.At], '\n')+1:]
		line, _, _ = strings.Cut(line, "\n")
		if fastFault == nil && !strings.Contains(line, "define") {
			t.Fatalf("missed %v in\n%s", slowFault, text)
		}
		return
	}
	if fastFault != nil || !reflect.DeepEqual(fast, slow) {
		t.Fatalf("got %+v and fault %v, want %+v, in\n%s", fast, fastFault, slow, text)
	}
	graphtest.Equal(t, int(fast.lines), strings.Count(text, "\n"), "lines of", text)
	offset := 0
	for i, f := range fast.functions {
		offset += len(fast.between[i].Text)
		for n, b := range f.Blocks {
			graphtest.Equal(t, int(f.StartLine+b.Line), strings.Count(text[:offset+int(f.Offsets[n].Start)], "\n"), "line of a block in", text)
		}
		offset += len(f.Text)
	}
}

func TestFastPathsAgreeWithTheParser(t *testing.T) {
	for _, text := range llvmtest.Samples(t) {
		compareFastPaths(t, text)
	}
	insertions := []string{"", " ", "\n", "\r", ",", ":", "0", "x", "-", "*", "%", "!", "}", "(", ")", "\"\n\"", "; c\n", "/*\n*/",
		"12345", "123456", "99999999999", "\xff", ", !dbg !1", " addrspace(1)"}
	texts := []string{printed, strings.ReplaceAll(printed, "\n", "\r\n")}
	if testing.Short() {
		texts = texts[:1]
	}
	for _, text := range texts {
		for at := range len(text) {
			compareFastPaths(t, text[:at])
			compareFastPaths(t, text[:at]+text[at+1:])
			for _, insertion := range insertions {
				compareFastPaths(t, text[:at]+insertion+text[at:])
			}
		}
	}
}

func FuzzFastPaths(f *testing.F) {
	f.Add(printed)
	f.Fuzz(compareFastPaths)
}

// readFile reads text from disk, where it is large enough to be mapped.
func readFile(t *testing.T, text string, keep bool, chunk int) (*Module, error) {
	path := filepath.Join(t.TempDir(), "t.ll")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	opened, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	file := source.New("t.ll", opened)
	t.Cleanup(file.Close)
	return Read(file, ir.Options{Workers: 3, Instructions: keep}, chunk)
}

func TestAFileIsReadAsAStreamIs(t *testing.T) {
	const falseCuts = "@s = constant c\"\ndefine void @no() {\n!1 = \"\ndefine void @h() {\n call void\n@x = ()\n ret void\n}\n"
	half := strings.Repeat(printed+falseCuts, 300)
	text := half + "!7 = !{!\"seven\"}\n" + strings.Repeat(" ", releaseSize) + "\n" + half // so !7 is read after its release
	want := mustRead(t, text)
	for _, chunk := range []int{ChunkSize, 5000, 1} {
		for _, keep := range []bool{false, true} {
			got, err := readFile(t, text, keep, chunk)
			if err != nil {
				t.Fatal(err)
			}
			graphtest.Equal(t, outline(t, got), outline(t, want), "chunks of", chunk)
			graphtest.Equal(t, got.Functions[2399].StartLine, want.Functions[2399].StartLine)
			graphtest.SameList(t, got.Tuple("!7"), []string{`!"seven"`})
		}
		_, err := readFile(t, text+"define void @cut() {\n", false, chunk)
		where := fmt.Sprintf("t.ll:%d:21: function @cut is cut short", strings.Count(text, "\n")+1)
		if err == nil || !strings.HasPrefix(err.Error(), where) {
			t.Errorf("chunks of %d: got %v, want %s", chunk, err, where)
		}
	}
}

// A huge function has arrays of its own, and several workers resolve its labels.
func TestAHugeFunction(t *testing.T) {
	const blocks = 100_000
	r := rand.New(rand.NewPCG(1, 0))
	label := func(n int) string { return fmt.Sprintf([]string{"%d", "block.%d", `"b %d"`}[n%3], n) }
	var text strings.Builder
	want := make([][]graph.Node, blocks)
	text.WriteString("define void @f(i1 %c) {\n")
	for n := range blocks {
		next, other := (n+1)%blocks, r.IntN(blocks)
		want[n] = []graph.Node{graph.Node(next), graph.Node(other)}
		fmt.Fprintf(&text, "%s:\n  br i1 %%c, label %%%s, label %%%s\n", label(n), label(next), label(other))
	}
	graphtest.Equal(t, text.Len() >= hugeChunk, true, "the function is huge")
	f := mustRead(t, text.String()+"}\n"+printed).Functions[0]
	for n := range graph.Node(blocks) {
		if !slices.Equal(f.SuccsOf(n), want[n]) {
			t.Fatalf("block %d leads to %v, want %v", n, f.SuccsOf(n), want[n])
		}
	}
	_, err := readText(text.String()+"last:\n  br label %none\n}", false, ChunkSize)
	graphtest.Equal(t, fmt.Sprint(err), fmt.Sprintf("t.ll:%d:12: no block of @f has the label %%none", 2*blocks+3))
}

// Only a function without a cycle may lose its blocks.
func TestOnlyCycles(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	var forward []bool
	for i := range 500 {
		size, onlyForward := 1+r.IntN(5), true
		fmt.Fprintf(&text, "define void @f%d() {\n", i)
		for from := range size {
			var targets []string
			for range r.IntN(3) {
				to := r.IntN(size)
				targets = append(targets, fmt.Sprint("label %", to))
				onlyForward = onlyForward && to > from
			}
			fmt.Fprintf(&text, "%d:\n  indirectbr ptr null, [%s]\n", from, strings.Join(targets, ", "))
		}
		text.WriteString("}\n")
		forward = append(forward, onlyForward)
	}
	whole := mustRead(t, text.String())
	part, err := Read(source.FromString("t.ll", text.String()), ir.Options{OnlyCycles: true}, ChunkSize)
	if err != nil {
		t.Fatal(err)
	}
	for i := range part.Functions {
		want := outline(t, &Module{Functions: whole.Functions[i : i+1]})
		if forward[i] {
			want = fmt.Sprintf("f%d: 0/%d", i, graph.NoRedirect)
		}
		graphtest.Equal(t, outline(t, &Module{Functions: part.Functions[i : i+1]}), want)
	}
}

// The functions of a chunk share one list of attachments.
func TestEachBlockHasItsOwnAttachments(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	var want [][]attachments // by function and block
	for i := range 300 {
		nodes := make([]attachments, 1+r.IntN(4))
		fmt.Fprintf(&text, "define void @f%d() {\n", i)
		for n := range nodes {
			if n+1 < len(nodes) || i%2 == 1 {
				fmt.Fprintf(&text, "%d:\n  br label %%%d", n+1, min(n+2, len(nodes)))
			} else {
				fmt.Fprintf(&text, "%d:\n  unreachable", n+1)
			}
			if id := r.IntN(1000); id%3 == 0 {
				fmt.Fprint(&text, ", !dbg !", id)
				nodes[n].dbg = Reference(id + 1)
			}
			if id := r.IntN(1000); id%3 == 0 {
				fmt.Fprint(&text, ", !llvm.loop !", id)
				nodes[n].loop = Reference(id + 1)
			}
			text.WriteString("\n\n")
		}
		text.WriteString("}\n")
		want = append(want, nodes)
	}
	for _, options := range []ir.Options{{}, {Instructions: true}, {OnlyCycles: true}} {
		m, err := Read(source.FromString("t.ll", text.String()), options, 4000)
		if err != nil {
			t.Fatal(err)
		}
		for i, f := range m.Functions {
			hasLoopNodes := false
			for n := range graph.Node(len(f.Blocks)) {
				graphtest.Equal(t, attachments{loop: f.LoopNode(n), dbg: f.Dbg(n)}, want[i][n], f.Symbol, n)
				hasLoopNodes = hasLoopNodes || want[i][n].loop != 0
			}
			graphtest.Equal(t, f.HasLoopNodes(), hasLoopNodes, f.Symbol)
			graphtest.Equal(t, f.Dbg(graph.Node(len(f.Blocks))), 0, "a new block of", f.Symbol)
		}
	}
}

func TestNodesAreFoundInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for round := range 200 {
		defined := make(map[int]bool)
		for range r.IntN(12) {
			defined[r.IntN(15)] = true
		}
		ids := slices.Sorted(maps.Keys(defined))
		if round%2 == 1 {
			r.Shuffle(len(ids), reflect.Swapper(ids))
		}
		text := ""
		for _, id := range ids {
			text += fmt.Sprintf("!%d = !{i32 %[1]d}\n", id) + []string{"", printed}[r.IntN(2)]
		}
		m, err := readText(text, false, 1+r.IntN(100))
		if err != nil || m.RedefinesMetadata() {
			t.Fatalf("a node is defined twice, or error %v, in\n%s", err, text)
		}
		for id := range 16 {
			var want []string
			if defined[id] {
				want = []string{fmt.Sprint("i32 ", id)}
			}
			graphtest.SameList(t, m.Tuple(fmt.Sprint("!", id)), want, syntax.Brief(text))
		}
		graphtest.Equal(t, mustRead(t, text+text).RedefinesMetadata(), len(ids) > 0)
	}
}

// Each limit holds across chunks. The count starts near it, since reaching it takes seconds.
func TestLimitsOnEntities(t *testing.T) {
	for _, c := range []struct {
		before     census
		text, want string
	}{
		{census{functions: maxFunctions - 1}, "define void @f() { ret void }\n", "4000000 functions"},
		{census{nodes: maxNodes - 1}, "!0=!{}\n", "40000000 metadata nodes"},
		{census{others: maxOthers - 1}, "%t = type {}\n", "4000000 types"},
		{census{others: maxOthers - 1}, "declare void @f()\n", "4000000 types, attribute groups and declarations"},
	} {
		r, s := &reading{module: new(Module), count: c.before}, &skimmer{keep: true}
		p := piece{text: c.text}
		p.chunk, p.fault = s.skim(p.text)
		graphtest.Equal(t, r.add(s, p), nil)
		if err := r.add(s, p); err == nil || !strings.Contains(err.Error(), "more than the limit of "+c.want) {
			t.Errorf("%q: got %v, want the limit of %s", c.text, err, c.want)
		}
	}
}
