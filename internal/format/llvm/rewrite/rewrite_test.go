package rewrite

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/graphtest"
)

func TestRewrites(t *testing.T) {
	all := llvmtest.Samples(t)
	for _, c := range []struct {
		sample      string
		do          transform
		has, hasNot []string
	}{
		{"exit-tests.ll", simplify, []string{
			"entry:\n  %limit = udiv i32 %n, 3\n  br label %head\n",
			"  %low = icmp uge i32 %i, 100\n  %stop = icmp eq i32 %next, %limit\n" +
				"  %or.cond = select i1 %low, i1 true, i1 %stop\n  br i1 %or.cond, label %done, label %head, " +
				`!prof !{!"branch_weights", i32 2002, i32 2000}, !llvm.loop !0` + "\ndone:",
			"divide:\n  %q = sdiv", "read:\n  %v = load",
			"dead:\n  unreachable\n", "br i1 false, label %head.backedge, label %done",
		}, []string{"test:", "head.outer"}},
		{"shared-header-metadata.ll", simplify, []string{
			"head.outer:\n  %row.ph = phi i32 [ 0, %start ], [ %row.up, %row.step ]\n",
			"br label %head, !llvm.loop !0", "label %head.outer, label %done, !llvm.loop !2", "%row.up = add i32 %row.ph, %col",
		}, []string{"%row = "}},
		{"duplicate-switch-edges.ll", simplify, []string{"%n = phi i32 [ 0, %read.preheader ], [ %n1, %read.backedge ]"}, nil},
		{"shared-landingpad-exit.ll", simplify, []string{"pad.loopexit:\n  %lpad.loopexit = landingpad", "resume { ptr, i32 } %lpad.phi"}, []string{"%exn"}},
		{"token-live-out.ll", closeSSA, []string{"%i1.lcssa = phi i32 [ %i1, %body ]"}, []string{"mark.lcssa", "buf.lcssa"}},
		{"irreducible-switch-entry.ll", reducible, []string{"switch i32 %dispatch.target", "%dispatch.value = phi i32"}, []string{"dispatch.value1"}},
		{"llvm14-numbers-and-types.ll", simplify, []string{
			"blockaddress(@walk, %13)", "%4 = load i32, i32* @counter", "%5 = getelementptr %0, %0* %0,",
			"; <label>:3                                       ; preds = %.preheader, %3\n",
			"13:                                               ; preds = %11, %2\n", "br i1 %10, label %3, label %11",
		}, []string{"uselistorder"}},
		{"types-and-debug.ll", closeSSA, []string{
			"phi <2 x i1> [ %same,", "phi <2 x ptr addrspace(1)> [ %fields,", "%x.lcssa = phi i32 [ %x, %h ], !dbg !7\n", "#dbg_value(i32 %x.lcssa,",
		}, nil},
		{"types-and-debug.ll", simplify, []string{"h.backedge:", "ret i32 %first"}, []string{"h.outer"}},
		{"stuck-exit-moves.ll", simplify, []string{"h.outer.loopexit:"}, nil},
		{"llvm14-asm-goto.ll", simplify, []string{"blockaddress(@f, %fail.loopexit)) to label %next [label %fail.loopexit]"}, nil},
		{"llvm14-numbers-and-types.ll", closeSSA, []string{"phi %pair* [ %6,", "phi <2 x float> [ %8,", "phi <2 x i1> [ %9,", "phi %0* [ %10,"}, nil},
	} {
		got := rewrite(t, all[c.sample], c.do)
		_, code, _ := strings.Cut(got[strings.Index(got, "\n")+1:], "\n")
		for _, want := range c.has {
			graphtest.Equal(t, strings.Contains(code, want), true, c.sample, "has", want, "in\n", got)
		}
		for _, unwanted := range c.hasNot {
			graphtest.Equal(t, strings.Contains(code, unwanted), false, c.sample, "has", unwanted, "in\n", got)
		}
	}
}

func TestLatchTakesHintAndPosition(t *testing.T) {
	got := rewrite(t, `define void @f(i1 %c) {
a:
  br i1 %c, label %h, label %x
h:
  call void @g(), !dbg !2
  br i1 %c, label %h, label %t, !llvm.loop !0
t:
  br label %h, !llvm.loop !0, !dbg !1
x:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !DILocation(line: 1, scope: !3)
!2 = !DILocation(line: 2, scope: !3)`, simplify)
	for _, want := range []string{"h.preheader:\n  br label %h, !dbg !1\n", "label %t\nt:\n  br label %h.backedge, !dbg !1\n", "h.backedge:\n  br label %h, !dbg !2, !llvm.loop !0\n"} {
		graphtest.Equal(t, strings.Contains(got, want), true, want, "in\n", got)
	}
}

func TestRewriteKeepsText(t *testing.T) {
	for name, text := range llvmtest.Samples(t) {
		for _, do := range []transform{simplify, closeSSA, reducible} {
			once := rewrite(t, text, do)
			graphtest.Equal(t, rewrite(t, once, do), once, name, "rewritten twice")
			crlf := func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }
			graphtest.Equal(t, rewrite(t, crlf(text), do), crlf(once), name, "with CRLF")
		}
		graphtest.Equal(t, rewrite(t, text, func(*canon.Transformer) canon.Result { return canon.Result{} }), text, name, "untouched")
	}
}

// An argument that the entry branches on cannot be poison, so undef may become it.
func TestUndefFoldsOnlyIntoWhatCannotBePoison(t *testing.T) {
	for entry, want := range map[string]bool{
		"%c = icmp eq i32 %a, 0":                 true,
		"%c = icmp eq i32 %b, 0":                 false,
		"%c = icmp eq i32 %a, 0  call void @g()": false,
	} {
		got := rewrite(t, "define i32 @f(i32 %a, i32 %b) { e: "+entry+` br i1 %c, label %h, label %x
			h: %p = phi i32 [ %a, %e ], [ undef, %h ]  call void @g(i32 %p)  br label %h  x: ret i32 0 }`, simplify)
		graphtest.Equal(t, strings.Contains(got, "@g(i32 %a)"), want, got)
	}
}

func TestUseListOrdersOfOtherValuesStay(t *testing.T) {
	got := rewrite(t, `define void @changed(i1 %c) { br i1 %c, label %h, label %h  h: call void @used() br label %h }
define void @same(i32 %a) {
  ret void
  uselistorder i32 %a, { 1, 0 }
  uselistorder ptr @used, { 1, 0 }
  uselistorder { i8, i8 } { i8 1, i8 2 }, { 1, 0 }
}
uselistorder ptr @other, { 1, 0 }
uselistorder_bb @changed, %h, { 1, 0 }
`, simplify)
	_, rest, _ := strings.Cut(got, "ret void\n")
	graphtest.Equal(t, rest, "  uselistorder i32 %a, { 1, 0 }\n}\nuselistorder ptr @other, { 1, 0 }\n")
}

func TestDeadCatchSwitchIsRefused(t *testing.T) {
	const text = `define void @f() personality ptr @p { br label %h
		h: invoke void @g() to label %h unwind label %pad
		pad: %c = cleanuppad within none []  br label %h
		dead: %s = catchswitch within none [label %handler] unwind label %pad
		handler: %k = catchpad within %s []  unreachable }`
	if got, err := tryRewrite(t, mustRead(t, text), simplify); got != text || err == nil || !strings.Contains(err.Error(), "dead catchswitch") {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestRefusalLeavesFunction(t *testing.T) {
	const before, after = "define void @f(i1 %c) {\n  br label %h\nh:\n  ", "\n  br i1 %c, label %h, label %x\nx:\n  call void @g(i32 %v)\n  ret void\n}\n"
	for instruction, want := range map[string]string{
		"%v = frobnicate i32 1":                "t.ll:4:3: the type of this frobnicate instruction is not known",
		"%v = add i32 %missing, 1":             "t.ll:4:3: %missing is not a value of this function",
		"%v = phi i32 [ 0, %0 ]":               "t.ll:4:3: this phi does not have one entry for each edge into its block",
		"%v = add i32 1":                       "t.ll:4:3: this instruction is not understood",
		"%v = add i32 1, 1  %v = add i32 1, 1": "t.ll:4:22: %v is defined twice",
	} {
		text := before + instruction + after
		got, err := tryRewrite(t, mustRead(t, text), closeSSA)
		if err == nil || err.Error() != want || got != text {
			t.Errorf("%s: got %v, want %s, with the text\n%s", instruction, err, want, got)
		}
	}
}

// FuzzRewrite wants any text that reads to be rewritten or refused, and the
// outcome to read again.
func FuzzRewrite(f *testing.F) {
	for _, text := range llvmtest.Samples(f) {
		for i := range uint8(4) {
			f.Add(text, i)
		}
	}
	f.Add(llvmtest.Generate(rand.New(rand.NewPCG(1, 0)), 1, true), uint8(3))
	f.Fuzz(func(t *testing.T, text string, which uint8) {
		m, err := readText(text, true, module.ChunkSize)
		if err != nil {
			return
		}
		out, _ := tryRewrite(t, m, []transform{simplify, closeSSA, simplifyClosed, reducible}[which%4])
		if _, err := readText(out, false, module.ChunkSize); err != nil {
			t.Fatalf("%v in\n%s", err, out)
		}
	})
}

// A refusal may come at any point of a transform, which must then still run to its end.
func TestDamagedFunctionsAreRefusedOrRewritten(t *testing.T) {
	all := llvmtest.Samples(t)
	if !testing.Short() {
		all["named"], all["numbered"] = llvmtest.Program(t, 10, 12, true), llvmtest.Program(t, 11, 12, true)
	}
	refusals := 0
	for _, text := range all {
		var tokens []syntax.Span
		for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
			tokens = append(tokens, l.Tok)
		}
		r := rand.New(rand.NewPCG(5, 0))
		for i := range 150 {
			at, other := tokens[r.IntN(len(tokens))], tokens[r.IntN(len(tokens))]
			damage := []string{"", "%missing", "frobnicate", text[other.Start:other.End]}[r.IntN(4)]
			m, err := readText(text[:at.Start]+damage+text[at.End:], true, module.ChunkSize)
			if err != nil {
				continue
			}
			if _, err := tryRewrite(t, m, []transform{simplify, closeSSA, simplifyClosed, reducible}[i%4]); err != nil {
				refusals++
			}
		}
	}
	if refusals < 100 {
		t.Errorf("only %d refusals", refusals)
	}
}

func TestHugeFunctionsAreWrittenLateButTheSame(t *testing.T) {
	all := llvmtest.Samples(t)
	if !testing.Short() {
		all["named"], all["numbered"] = llvmtest.Program(t, 12, 60, false), llvmtest.Program(t, 13, 60, false)
	}
	usual := hugeBlocks
	defer func() { hugeBlocks = usual }()
	for name, text := range all {
		for _, do := range []transform{simplify, closeSSA, reducible} {
			hugeBlocks = usual
			want := rewrite(t, text, do)
			hugeBlocks = 0
			graphtest.Equal(t, rewrite(t, text, do), want, name)
		}
	}
}
