package llvm

import (
	"fmt"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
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
		}
	})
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
