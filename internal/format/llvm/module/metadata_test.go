package module

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/source"
)

func TestLocate(t *testing.T) {
	const metadata = `
!0 = distinct !{!0, !9, !1}
!1 = !DILocation(line: 3, column: 5, scope: !2, inlinedAt: !5)
!2 = distinct !DILexicalBlock(scope: !3, line: 3)
!3 = distinct !DISubprogram(name: "a, b: (", file: !4)
!4 = !DIFile(filename: "h\C3\A9.h", directory: "/src")
!5 = distinct !DILocation(line: 20, column: 1, scope: !3)
!6 = !DILocation(line: 0, scope: !3)
!7 = !DILocation(line: 7, scope: !8, inlinedAt: !7)
!8 = !DILexicalBlock(scope: !8)
!9 = !{!"llvm.loop.mustprogress"}`
	for _, c := range []struct{ entry, latch, want string }{
		{", !dbg !5", ", !llvm.loop !0", "hé.h:3:5 [hé.h:20:1]"},
		{", !dbg !5", ", !dbg !1", "hé.h:20:1 []"},
		{", !dbg !6", ", !dbg !5", "hé.h:20:1 []"},
		{"", ", !dbg !DILocation(line: 9, column: 2, scope: !3)", "hé.h:9:2 []"},
		{"", ", !dbg !77", "none"},
		{"", ", !dbg !7", ":7 []"},
	} {
		m, err := readText("define void @f() {\n br label %h"+c.entry+"\nh: br label %h"+c.latch+"\n}"+metadata, false, 64)
		if err != nil {
			t.Fatal(err)
		}
		l, _ := load(t, m.Functions[0]).Loops().LoopOf(1)
		got := "none"
		if at := m.Functions[0].Locate(l); at != nil {
			got = fmt.Sprint(at, at.InlinedAt[:min(len(at.InlinedAt), 2)])
		}
		graphtest.Equal(t, got, c.want, c.entry, c.latch)
	}
}

// locations reads a function, and returns the position of each loop by its header.
func locations(t *testing.T, text string) map[string]*source.Location {
	f := mustRead(t, text).Functions[0]
	all := make(map[string]*source.Location)
	for l := range load(t, f).Loops().All() {
		all[f.BlockName(l.Header())] = f.Locate(l)
	}
	return all
}

func TestEveryFrameHasItsDirectoryAndFunction(t *testing.T) {
	at := locations(t, `define void @f() { br label %h  h: br label %h, !dbg !0 }
!0 = !DILocation(line: 1, scope: !3, inlinedAt: !1)
!1 = !DILocation(line: 2, scope: !5, inlinedAt: !2)
!2 = !DILocation(line: 3, scope: !8)
!3 = !DILexicalBlockFile(scope: !4, file: !10)
!4 = !DISubprogram(name: "sum", linkageName: "_ZN2ns3sumEPKim", file: !9)
!5 = !DISubprogram(name: "at", scope: !6, file: !9)
!6 = !DICompositeType(name: "Row", scope: !7, file: !10)
!7 = !DINamespace(name: "grid", scope: null)
!8 = !DISubprogram(name: "main", scope: !9, file: !9)
!9 = !DIFile(filename: "src/a.c", directory: "/home/x")
!10 = !DIFile(filename: "b.inc", directory: "/lib")`)["h"]
	var got []string
	for _, frame := range append([]source.Location{*at}, at.InlinedAt...) {
		got = append(got, frame.Directory+" "+frame.String()+" "+frame.Function)
	}
	graphtest.SameList(t, got, []string{"/lib b.inc:1 ns::sum(int const*, unsigned long)", "/home/x src/a.c:2 grid::Row::at", "/home/x src/a.c:3 main"})
}

// This is how rustc leaves a nest: each preheader has the position of what the loop starts with.
func TestLoopHasTheLineOfItsOwnStatement(t *testing.T) {
	at := locations(t, `define void @f(i1 %c) {
  br label %outer, !dbg !1
outer:
  br label %inner, !dbg !2
inner:
  br i1 %c, label %inner, label %next, !dbg !1
next:
  br i1 %c, label %outer, label %done, !dbg !0
done:
  ret void
}
!0 = !DILocation(line: 772, scope: !5, inlinedAt: !DILocation(line: 2, scope: !4))
!1 = !DILocation(line: 772, scope: !5, inlinedAt: !DILocation(line: 3, scope: !4))
!2 = !DILocation(line: 4, scope: !4)
!4 = !DISubprogram(name: "f", file: !DIFile(filename: "f.rs"))
!5 = !DISubprogram(name: "next", file: !DIFile(filename: "range.rs"))`)
	graphtest.Equal(t, fmt.Sprint(at["outer"].InlinedAt, at["inner"].InlinedAt), "[f.rs:2] [f.rs:3]")
}

// Parsing a node allocates, so the count of allocations shows whether it is parsed again.
func TestWideNodesAreParsedOnce(t *testing.T) {
	m := mustRead(t, "!0 = !{!0"+strings.Repeat(", !1", 1000)+"}\n!1 = !DILocation("+strings.Repeat("x: 1, ", 1000)+"line: 7)")
	graphtest.Equal(t, len(m.Tuple("!0")), 1001)
	graphtest.Equal(t, testing.AllocsPerRun(3, func() { m.Tuple("!0") }), 0)
	for range 2 {
		class, values := m.Fields("!1", "line:")
		graphtest.Equal(t, class+values[0], "!DILocation7")
	}
	_, kept := m.memos.records.find("!1")
	graphtest.Equal(t, kept, true)
}

func TestBrokenNodesAreEmpty(t *testing.T) {
	m := mustRead(t, "!1 = !DILocation(line: 1, scope: ]")
	class, _ := m.Fields("!1", "line:")
	graphtest.Equal(t, class, "")
	graphtest.Equal(t, m.Location("!1") == nil, true)
	graphtest.Equal(t, len(m.Tuple("!9")), 0)
}
