package llvmtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

// Each call of @step prints its argument and uses up fuel. When that runs out,
// it jumps back to main, so that the functions need no edges for stopping.
const runtime = `@format = constant [4 x i8] c"%d\0A\00"
@fuel = global i32 0
@escape = global [64 x i64] zeroinitializer, align 16
@_ZTIi = external constant ptr
declare i32 @printf(ptr, ...)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define i32 @step(i32 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %x)
  %fuel = load i32, ptr @fuel
  %less = sub i32 %fuel, 1
  store i32 %less, ptr @fuel
  %out = icmp eq i32 %less, 0
  br i1 %out, label %stop, label %go
stop:
  call void @longjmp(ptr @escape, i32 1)
  unreachable
go:
  %sum = add i32 %x, %fuel
  %mixed = mul i32 %sum, -1640531535
  %high = lshr i32 %mixed, 9
  ret i32 %high
}

define i32 @risk(i32 %x) {
  %y = call i32 @step(i32 %x)
  %bad = trunc i32 %y to i1
  br i1 %bad, label %throw, label %fine
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
fine:
  ret i32 %y
}

define void @try(ptr %f, i32 %x) {
  store i32 60, ptr @fuel
  %back = call i32 @_setjmp(ptr @escape)
  %first = icmp eq i32 %back, 0
  br i1 %first, label %run, label %done
run:
  call void %f(i32 %x)
  ret void
done:
  ret void
}
`

// Generate writes a program of functions with arbitrary control flow. Their
// variables are in memory, for opt to lift into phis. Only with computed set do
// they use indirectbr, whose edges cannot be split.
func Generate(r *rand.Rand, functions int, computed bool) string {
	var out, calls strings.Builder
	out.WriteString(runtime)
	for i := range functions {
		succs := graphtest.RandomSuccs(r, 2+r.IntN(16))
		isPad := make([]bool, len(succs))
		for n := 1; n < len(succs) && i%3 == 0; n++ {
			isPad[n] = r.IntN(4) == 0
		}
		fmt.Fprintf(&out, "\ndefine void @f%d(i32 %%arg) personality ptr @__gxx_personality_v0 {\nentry:\n", i)
		for v := range 3 {
			fmt.Fprintf(&out, "  %%var%d = alloca i32\n  store i32 %%arg, ptr %%var%[1]d\n", v)
		}
		out.WriteString("  br label %b0\n")
		for n := range succs {
			writeBlock(&out, r, i, n, succs[n], isPad, computed)
		}
		out.WriteString("}\n")
		fmt.Fprintf(&calls, "  call void @try(ptr @f%d, i32 %d)\n  call void @try(ptr @f%[1]d, i32 %[3]d)\n", i, r.IntN(99), r.IntN(99))
	}
	return out.String() + "\ndefine i32 @main() {\n" + calls.String() + "  ret i32 0\n}\n"
}

func writeBlock(out *strings.Builder, r *rand.Rand, function, n int, succs []graph.Node, isPad []bool, computed bool) {
	line := func(format string, args ...any) {
		fmt.Fprintln(out, strings.ReplaceAll(fmt.Sprintf(format, args...), "$", fmt.Sprintf("%%b%d.", n)))
	}
	line("b%d:", n)
	if isPad[n] {
		line("  $pad = landingpad { ptr, i32 } catch ptr null")
	}
	line("  $x = load i32, ptr %%var%d", r.IntN(3))
	plain := len(succs) > 0
	for _, to := range succs {
		plain = plain && !isPad[to]
	}
	// A block with only a test, and perhaps something to hoist, can be folded away.
	if plain && len(succs) == 2 && succs[0] > graph.Node(n) && succs[1] > graph.Node(n) && r.IntN(3) > 0 {
		line("  $k = %s i32 %%arg, 7\n  $c = icmp ult i32 $x, %s", []string{"mul", "udiv", "xor"}[r.IntN(3)], []string{"$k", "4000000"}[r.IntN(2)])
		line("  br i1 $c, label %%b%d, label %%b%d", succs[0], succs[1])
		return
	}
	line("  $y = call i32 @step(i32 $x)")
	if r.IntN(2) == 0 {
		line("  store i32 $y, ptr %%var%d", r.IntN(3))
	}

	// An edge to a pad needs an invoke, which goes on to the other successors.
	var labels []string
	for i, to := range succs {
		if !isPad[to] {
			labels = append(labels, fmt.Sprintf("%%b%d", to))
			continue
		}
		line("  $r%d = invoke i32 @risk(i32 $y) to label $n%[1]d unwind label %%b%d\nb%d.n%[1]d:", i, to, n)
		line("  store i32 $r%d, ptr %%var%d", i, r.IntN(3))
	}
	list := "label " + strings.Join(labels, ", label ")
	switch style := r.IntN(12); {
	case len(labels) == 0:
		line("  ret void")
	case style == 0 && computed:
		line("  indirectbr ptr blockaddress(@f%d, %s), [%s]", function, labels[0], list)
	case style == 1 && len(labels) == 2:
		line(`  callbr void asm sideeffect "", "!i"() to label %s [label %s]`, labels[0], labels[1])
	case len(labels) == 1:
		line("  br %s", list)
	case len(labels) == 2 && style > 3:
		line("  $c = icmp ult i32 $y, 4000000\n  br i1 $c, %s", list)
	default:
		line("  $way = urem i32 $y, %d\n  switch i32 $way, label %s [", len(labels), labels[0])
		for i, label := range labels[1:] {
			line("    i32 %d, label %s", i, label)
		}
		line("  ]")
	}
}
