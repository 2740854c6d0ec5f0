package module

import (
	"fmt"
	"testing"

	"github.com/gyre/gyre/internal/graphtest"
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
		{"", ", !dbg !7", ":7 [:7 :7]"},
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
