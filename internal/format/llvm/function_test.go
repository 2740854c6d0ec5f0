package llvm

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/inspect"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
)

func TestTitle(t *testing.T) {
	for name, want := range map[string]string{
		"_ZN2ns3sumEPKim": "ns::sum(int const*, unsigned long)",
		"_ZN4core3ptr13drop_in_place17h0123456789abcdefE": "core::ptr::drop_in_place",
		"_RNvCs15kBYyAo9fc_7mycrate7example":              "mycrate::example",
		"_Zbroken":                                        "_Zbroken",
		"7":                                               "@7",
	} {
		graphtest.Equal(t, (&function{Function: mustRead(t, "define void @"+name+"() { ret void }").Functions[0]}).Title(), want)
	}
}

// FuzzDescribe wants all that the commands ask of a function answered or refused.
func FuzzDescribe(f *testing.F) {
	f.Add(`define void @f(float %x, i32 %fdiv, i1 %c) {
  %a = fdiv float %x, %x  %b = frem float %a, %x
  %d = add i32 %fdiv, 1
  %e = udiv i32 %d, %fdiv
  call void @g()
  tail call void @llvm.memset.p0.i32(ptr null, i8 0, i32 %e, i1 false)
  call void @llvm.memset.p0.i32(ptr null, i8 0, i32 8, i1 false)
  br i1 %c, label %1, label %1
1:
  call void @llvm.trap()
  unreachable
}`)
	for _, text := range llvmtest.Samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readText(text, true, module.ChunkSize)
		if err != nil {
			return
		}
		for _, skimmed := range m.Functions {
			f, a := &function{Function: skimmed}, load(t, skimmed)
			f.Title()
			for l := range a.Loops().All() {
				f.BlockText(l.Header())
				f.LocateInstructions(l.Header())
			}
			_, _ = f.Parallel(a) // they may refuse, but not panic
			_, _ = f.Escapes(a)
			wantContentsAsParsed(t, f, a)
		}
	})
}

// isUnderstood reports whether all of a block parses. An outline counts what does not.
// A stray word after an instruction, on the same line, parses only as an unknown instruction.
func isUnderstood(f *function, n graph.Node) bool {
	stray := false
	fault := syntax.Catch(func() {
		p := syntax.Parser{Lexer: syntax.Lex(f.Text[f.Offsets[n].Start:])}
		p.Accept(syntax.Label)
		for !p.Op.IsTerminator() {
			startsLine := strings.Contains(p.Src[p.PrevEnd:p.Tok.Start], "\n")
			p.Instruction()
			stray = stray || p.Op == syntax.OpUnknown && !startsLine
		}
	})
	return fault == nil && !stray
}

// wantContentsAsParsed holds the outline that Examine leaves to a parse of every instruction.
func wantContentsAsParsed(t *testing.T, f *function, a *gyre.Analysis) {
	if _, err := f.Examine(a); err != nil {
		return
	}
	for n := range graph.Node(len(f.Blocks)) {
		got, want := f.Contents(n), inspect.Contents(f.Function, n)
		if isUnderstood(f, n) && !reflect.DeepEqual(got, want) {
			t.Errorf("%s of %s holds %+v; want %+v", f.BlockLabel(n), f.Name(), got, want)
		}
	}
}

func TestBlockText(t *testing.T) {
	f := &function{Function: mustRead(t, `define void @f() {
a: /* a
  remark */
  #dbg_value(i32 0,
     !1, !2, !3)
  call void asm "call void @llvm.dbg.x", ""() ; stays
  ; goes
  switch i32 0, label %b [
  ]
b:
  %x = add
  ret void
}`).Functions[0]}
	graphtest.SameList(t, f.BlockText(0), []string{`call void asm "call void @llvm.dbg.x", ""() ; stays`, "switch i32 0, label %b [", "]"})
	graphtest.SameList(t, f.BlockText(1), []string{"%x = add", "ret void"})
}

func TestLocateInstructions(t *testing.T) {
	f := &function{Function: mustRead(t, `define void @f() {
  call void asm "!dbg !1", ""()
  #dbg_value(i32 0, !1, !1, !1)
  fence acquire, !dbg !1, !other !1
  ret void, !dbg !DILocation(line: 9, scope: !2), !other !1
}
!1 = !DILocation(line: 7, scope: !2)
!2 = !DIFile(filename: "a.c", directory: "")`).Functions[0]}
	graphtest.Equal(t, fmt.Sprint(f.LocateInstructions(0)), "[<nil> a.c:7 a.c:9]")
}
