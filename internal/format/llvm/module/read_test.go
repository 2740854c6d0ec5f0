package module

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/source"
)

func TestRead(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"empty", "; nothing\n", ""},
		{"one line", `define void @f(i1 %c){a:br i1 %c,label %a,label %b b:ret void}define void @g(){unreachable}`, "f: a>a,b b g: 0"},
		{"terminator after other code", "define void @f() {\n %x = add i32 1, 2 br label %1\n ret void\n}", "f: 0>1 1"},
		{"glued tokens", "define void @f(i1 %0) { br label %2\n2: %a = add i32 1, 2br i1 %0, label %2, label %3ret void}", "f: 1>2 2>2,3 3"},
		{"keywords glued to every kind of number", `define void @f() { a: fneg float 1.0e+1br label %b  b: fneg double 0x3FF000000000000Aswitch i8-1, label %c []
			c: bitcast i8 0 to i8br label %"2br"  2br: call void @g() #0br label %e  e: call void @g(), !dbg !0unreachable }`, "f: a>b b>c c>2br 2br>e e"},
		{"numbers beyond the array", "define void @f() {\n  br label %4000000000\n4000000000:\n  br label %007\n07:\n  ret void\n}", "f: 0>4000000000 4000000000>7 7"},
		{"a numbered type comes last", "define void @f(i32, %7) {\n  ret void\n}", "f: 2"},
		{"unnamed values count", `define i32 @f(i32, ptr %p, ...) {
			call i32 @g()  call void @h()  call void (i32, ...) @v(i32 1)  store i32 0, ptr %p  add i32 1, 2
			br label %4
			; <label>:4
			%5 = call void ()* @r()  tail call void ()* () @r()  br label %7
			ret i32 0 }`, "f: 1>4 4>7 7"},
		{"big numbers", "define void @f() { br label %4000000000\n4000000000: add i32 1, 1 br label %4000000002\n br label %4000000000 }", "f: 0>4000000000 4000000000>4000000002 4000000002>4000000000"},
		{"empty names", `define void @f(i32 %"") { br label %2 "": %"" = add i32 1, 1 br label %4  ret void }`, "f: 1>2 2>4 4"},
		{"function type alias", "%F = type void ()\n%G = type %F\n%S = type {}\ndefine void @f() { call %G @g() call %S @h() br label %2\n ret void }", "f: 0>2 2"},
		{"gaps in numbers", "define void @f(i32 %3) { br label %9\n9: %20 = add i32 1, 1 br label %21\n ret void }", "f: 4>9 9>21 21"},
		{"quoted", `define void @"a\22b"() { "x: y": br label %"\41" A: br label %"5" "5": br label %5 5: br label %"é\\" "é\\": ret void }`, `a"b: x: y>A A>5 5>5 5>é\ é\`},
		{"keywords as names", `define void @ret() { br: %ret = call i32 @br(i32 %switch), !ret !0 br label %ret.x ret.x: br label %unreachable unreachable: unreachable }`, "ret: br>ret.x ret.x>unreachable unreachable"},
		{"code in strings and comments", "@s = constant [9 x i8] c\"\ndefine }\n\"\ndefine void @f() { ; br label %x }\n call void asm \"ret;\n}\", \"\"() /* ret void \" */ ret void }", "f: 0"},
		{"colons and braces", `define { i32 } @f() prefix { i8 } { i8 1 } personality ptr @p !dbg !{} {
			call void @g(ptr captures(ret: address) null) memory(argmem: read), !dbg !DILocation(line: 1, scope: !1)
			ret { i32 } { i32 1 } }`, "f: 0"},
		{"constant conditions", `define i8* @f() { br i1 icmp eq (i8* @a, i8* null), label %a, label %a a: ret i8* getelementptr inbounds ([1 x i8], [1 x i8]* @s, i64 0, i64 0) }`, "f: 0>a,a a"},
		{"switch", `define void @f() { switch i8 0, label %a [ i8 1, label %b i8 -2, label %a ], !prof !0 a: indirectbr ptr null, [label %b] b: indirectbr ptr null, [] }`, "f: 0>a,b,a a>b/2 b/2"},
		{"callbr", `define void @f() { callbr void asm "", "i"(i8* blockaddress(@f, %b)) to label %a [label %b] a: ret void b: ret void }`, "f: 0>a,b/1 a b"},
		{"landing pads", `define void @f() personality ptr @p {
			invoke void @g(i32 trunc (i64 1 to i32)) #0 [ "deopt"(i32 0) ] to label %a unwind label %plain
			a: invoke void null() to label %b unwind label %used  b: invoke void @g() to label %a unwind label %unused
			plain: %x = phi i32 [ 0, %0 ]  %l = landingpad i32 cleanup  resume i32 %l
			used: %t = landingpad token cleanup  call void @g(token %t)  ret void
			unused: %u = landingpad token cleanup  ret void }`, "f: 0>a,plain/1 a>b,used/1 b>a,unused/1 plain/9 used/4 unused/8"},
		{"funclets", `define void @f() personality ptr @p { invoke void @g() to label %ok unwind label %s
			s: %cs = catchswitch within none [label %c] unwind label %u  c: %cp = catchpad within %cs []  catchret from %cp to label %ok
			u: %up = cleanuppad within none []  cleanupret from %up unwind to caller  ok: ret void }`, "f: 0>ok,s/1 s>u,c/5 c>ok/5 u/5 ok"},
		{"use-list orders", "define void @f(i32 %a) { ret void\n uselistorder i32 %a, { 1, 0 } }\nuselistorder_bb @f, %x, { 1, 0 }", "f: 0"},
		{"the next LLVM", "define shiny void @f(i32 novel(3) %a) {\n %x = frobnicate exact i32 %a, 1\n twiddle i32 %x\n br label %1\n ret void }", "f: 0>1 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, chunk := range []int{ChunkSize, 7} {
				m, err := readText(c.text, false, chunk)
				if err != nil {
					t.Fatal(err)
				}
				graphtest.Equal(t, outline(t, m), c.want, "in chunks of", chunk)
			}
		})
	}
}

func TestReadErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"define void @f() {\n  br label %x\n}", "t.ll:2:12: no block of @f has the label %x"},
		{"define void @f() {\n1:\n  ret void\n}\ndefine void @g() {\n  br label %1\n}", "t.ll:6:12: no block of @g has the label %1"},
		{"define void @f() {\n1:\n  br label %1\n1:\n  ret void\n}", "t.ll:4:1: label %1 is defined twice"},
		{"define void @f() {\na:\n  br label %a\n\"a\":\n  ret void\n}", "t.ll:4:1: label %a is defined twice"},
		{"define void @f() {\na:\n  call void @g()\nb:\n  ret void\n}", "t.ll:4:1: block %a ends here without a terminator"},
		{"define void @f() {\n  call void @g()\n}", "t.ll:3:1: block %0 ends here without a terminator"},
		{"define void @f() {\n}", "t.ll:2:1: block %0 ends here without a terminator"},
		{"define void @f() {\n  call void @g()\n", "t.ll:2:17: function @f is cut short"},
		{"define void @f() {\n  ret void\n\ndefine void @g() {\n  ret void\n}", "t.ll:2:11: function @f is cut short"},
		{"define void @f() {\n  br i1 %c, label", "t.ll:2:18: expected a block such as %name, but the file ends here"},
		{"define void @f() {\n  br i1 %c, label %a\na:\n  ret void\n}", "t.ll:3:1: expected ',', found 'a:'"},
		{"define void @f() {\n  ret\n}", "t.ll:3:1: expected a type"},
		{"define void @f()\n  %x = add i32 1, 2", "t.ll:2:3: expected '{'"},
		{"@s = constant c\"abc", "t.ll:1:16: this string has no closing quote"},
		{"@g = global i32 0\ndefin void @f() {\n  ret void\n}", "t.ll:3:3: this instruction is outside any function"},
		{"@a = global {{i8}} {{i8 1}, {i8 2}}\n}\n", "t.ll:2:1: this '}' closes nothing"},
		{"@a = global {{i8}} {{i8 1}, {i8 2}\ndefine void @f() { ret void }", "t.ll:2:1: expected '}' before this function"},
		{"@a = global {{i8}} {{i8 1},\n{c\"}\"}, {i8 2} ; }\n", "t.ll:3:1: expected '}', but the file ends here"},
		{"define void @f() { ret void }\n}", "t.ll:2:1: expected a definition"},
		{"@g = global i32 0\ndefine\u00a0void @f() {", "t.ll:2:7: unexpected character U+00A0"},
		{"define void @f() {\n\x1b[32mret void\n}", "t.ll:2:1: unexpected character U+001B"},
		{"uselistorder i32* @g, { 1, 0 }(", "t.ll:1:31: expected a definition"},
		{"#include <stdio.h>\nint main() {}", "t.ll:1:1: this is not LLVM IR"},
		{"/* a */\nint main() {}", "t.ll:2:1: this is not LLVM IR"},
		{"\x7fELF\x02\x01\x01\x00\x00", "t.ll:1:1: this is binary data"},
	} {
		for _, chunk := range []int{ChunkSize, 9} {
			_, err := readText(c.text, false, chunk)
			if inInput := new(source.Error); !errors.As(err, &inInput) || !strings.HasPrefix(err.Error(), c.want) && (chunk > 9 || !strings.Contains(c.want, "this is")) {
				t.Errorf("%q in chunks of %d: got %v, want %s", c.text, chunk, err, c.want)
			}
		}
	}
}

// Neither the layout of the text nor where it is cut may change what is read.
func TestLayoutDoesNotMatter(t *testing.T) {
	all := llvmtest.Samples(t)
	all["generated"] = llvmtest.Generate(rand.New(rand.NewPCG(1, 0)), 10, true)
	for name, text := range all {
		want := outline(t, mustRead(t, text))
		variants := []string{text, strings.ReplaceAll(text, "\n", "\r\n")}
		for _, gap := range []string{" ", "\n", "\t", "\r", " ; br label %x\n", "/*\ndefine ret: */"} {
			variants = append(variants, llvmtest.Respace(text, gap))
		}
		for i, variant := range variants {
			for _, chunk := range []int{ChunkSize, 200, 23} {
				m, err := readText(variant, chunk == 200, chunk)
				if err != nil {
					t.Fatalf("%s, variant %d, chunks of %d: %v", name, i, chunk, err)
				}
				graphtest.Equal(t, outline(t, m), want, name, "variant", i, "in chunks of", chunk)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range llvmtest.Samples(f) {
		f.Add(text, uint8(40))
	}
	f.Fuzz(func(t *testing.T, text string, chunk uint8) {
		whole, err := readText(text, true, ChunkSize)
		cut, cutErr := readText(text, false, int(chunk)+1)
		graphtest.Equal(t, cutErr == nil, err == nil, "read in chunks:", cutErr, "whole:", err)
		if err != nil {
			return
		}
		graphtest.Equal(t, outline(t, cut), outline(t, whole))
		for _, f := range whole.Functions {
			for l := range load(t, f).Loops().All() {
				f.Locate(l)
			}
		}
	})
}

// outline gives functions, blocks and edges as "f: a>b,c b c".
func outline(t testing.TB, m *Module) string {
	var words []string
	for _, f := range m.Functions {
		words = append(words, f.Symbol.String()+":")
		g := load(t, f).Graph()
		for n := range g.Nodes() {
			word, separator := f.BlockName(n), ">"
			for _, succ := range g.Succs(n) {
				word, separator = word+separator+f.BlockName(succ), ","
			}
			if g.Marks(n) != 0 {
				word += fmt.Sprintf("/%d", g.Marks(n))
			}
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
