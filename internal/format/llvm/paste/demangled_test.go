package paste

import (
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
)

// Each name stands between « and », which are to become its quotes.
func TestQuoteNames(t *testing.T) {
	for _, marked := range []string{
		`define i32 @«square(int)»(i32 %0) #0 {`,
		`define void @«f()»() personality ptr @«ns::p(int, void*)» !dbg !5 {`,
		`define { ptr, i64 } @«<T as core::fmt::Debug>::fmt::{closure#0}»(ptr %self) unnamed_addr #0 {`,
		`define void @«(anonymous namespace)::A::operator()(int) const &»(ptr %0) comdat($«A::A()») align 2 {`,
		`define i1 @«bool operator< <int>(A<int> const&, int)»(ptr %0) {`,
		`define i1 @«bool operator<<int>(A<int> const&)»(ptr %0) {`,
		`define ptr @«A::operator->()»(ptr %0) {`,
		`define ptr @«A::operator,(int)»(ptr %0) {`,
		`define i64 @«operator"" _km(unsigned long long)»(i64 %0) {`,
		`define i1 @«decltype(fp[0] > 3) t<(char)34, 3>(int (&) [3], void (*)(int))»(ptr %0) {`,
		`define void @«void (*get<int>(int))(char)»(i32 %0) {`,
		`define void @«f(int) [clone .cold]»(i32 %0) {`,
		`define void @«K<'('>::n::<extern "C" fn(u8) -> u8>»(i32 %0) {`,
		`  br label %«auto f<int>(int) requires requires { {fp < fp} -> C; } (.exit)», !dbg !4`,
		`  %v = call <2 x double> @«double __vector(2) A<int>::load<16>(long) const»(ptr %0)`,
		`declare !dbg !3 void @«operator delete[](void*)»(ptr) #1`,
		`  %5 = call i32 (ptr, ...) @«log(char const*, ...)»(ptr @.str, ptr @«ns::name[abi:cxx11]»), !dbg !7 ; @a::b(`,
		`  invoke void @«main::{lambda(int)#1}::operator()(int) const»(ptr @«std::cout») to label %«A::f() const (.exit)» unwind label %9`,
		`  call void %f(ptr @«ns::f(int)»)`,
		`  store atomic ptr @«ns::f(int)», ptr @«guard variable for f()::x» release, align 8`,
		`  %x = phi ptr [ @«ns::a», %«std::vector<int, std::allocator<int> >::size() const [clone .exit]» ], [ %y, %3 ]`,
		`  %p = bitcast i32* @«var<int>» to i8*`,
		`«A::f(int) const (.exit)»:                 ; preds = %A::g() (.exit), %3`,
		`@«vtable for D» = constant [2 x ptr] [ptr @«typeinfo for D», ptr @«non-virtual thunk to D::g()»], comdat`,
		`$«void f<int>(int)» = comdat any`,
	} {
		var want strings.Builder
		for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
			if i%2 == 1 {
				part = quote(part)
			}
			want.WriteString(part)
		}
		line := strings.NewReplacer("«", "", "»", "").Replace(marked)
		for _, end := range []string{"", "\n", "\r\n"} {
			if got := quoteNames(line + end); got != want.String()+end {
				t.Errorf("got  %q\nwant %q", got, want.String()+end)
			}
		}
	}
}

func TestQuotesWithinQuotes(t *testing.T) {
	for line, want := range map[string]string{
		`call void @"drop<extern "C" fn()>"(ptr @"a")`: `call void @"drop<extern \22C\22 fn()>"(ptr @"a")`,
		`call void @"f::operator"" _x(int)"()`:         `call void @"f::operator\22\22 _x(int)"()`,
		`"drop<extern "C" fn()>.exit":`:                `"drop<extern \22C\22 fn()>.exit":`,
		`!1 = !DISubprogram(linkageName: "K<'"'>::n")`: `!1 = !DISubprogram(linkageName: "K<'\22'>::n")`,
	} {
		if got := quoteNames(line); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOtherLinesStay(t *testing.T) {
	lines := []string{
		`define void @f g(i32 %x) {`,
		`define void @f(i32 %x(i32 %y) {`,
		`@s = constant [7 x i8] c"@x::y(\00"`,
		`  call void @f (i32 1)`,
		`  call void bitcast (void ()* @f to void (i32)*)(i32 1)`,
		`  %x = phi { i32, %T (i32)* } [ %a, %b ], [ %c, %d ]`,
		`  %x = cmpxchg ptr @g, ptr @a, ptr @b syncscope("x") acquire monotonic`,
		`  callbr void asm "jmp ${0:l}", "!i"() to label %a [label %b]`,
	}
	for _, text := range llvmtest.Samples(t) {
		lines = append(lines, strings.SplitAfter(strings.TrimSpace(text), "\n")...)
	}
	for _, line := range lines {
		if got := quoteNames(line); got != line {
			t.Errorf("%s became\n%s", line, got)
		}
	}
}
