package count

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

func compile(t *testing.T, source string, flags ...string) string {
	if testing.Short() {
		t.Skip("runs clang")
	}
	return llvmtest.Tool(t, "clang-22", source, append(flags, "-w", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-")...)
}

func TestClang(t *testing.T) {
	const source = `void visit(int, int);
		void triangle(int n) {
			for (int i = 3; i < n; i++)
				for (int j = 0; j < i; j++)
					visit(i, j);
		}`
	expect := func(text, want string) {
		t.Helper()
		if got := summaries(t, text); !strings.Contains(got, want) {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
	// At -O0 the counter is in memory. The command that the reason gives lifts it.
	plain := compile(t, source, "-O0", "-g")
	expect(plain, "as at -O0; lift them with: opt -S -passes='forceattrs,function(mem2reg)' -force-remove-attribute=optnone\n")
	expect(llvmtest.Tool(t, "opt-22", plain, "-S", "-passes=forceattrs,function(mem2reg)", "-force-remove-attribute=optnone"),
		"max(1, n - 2) trips, max(0, n - 3) iterations | i = 3, +1, n\ni + 1 trips, i iterations | j = 0, +1, i\n")
	// Rotation moves the test to the bottom, so the header runs once less.
	expect(compile(t, source, "-O1", "-g"), "n - 3 trips | i = 3, +1, n\ni trips | j = 0, +1, i\n")
}

// scopedProgram returns the lines of a C program whose functions and blocks reuse a
// few names. Each loop has a line of its own, and each function is called once.
func scopedProgram(r *rand.Rand, functions int) []string {
	name := func() string { return []string{"n", "k", "m"}[r.IntN(3)] }
	operand := func() string { return name() + []string{"", "", " + 1", " + 5", " * 2"}[r.IntN(5)] }
	lines, count := []string{"volatile int sink;"}, 0
	var function func(prefix string, depth int) string
	var block func(depth int) []string
	block = func(depth int) (body []string) {
		for range 1 + r.IntN(3) {
			switch kind := r.IntN(6); {
			case kind == 0:
				body = append(body, name()+" = "+operand()+";")
			case kind < 3 && depth < 3:
				body = append(body, "{ int t = "+[]string{operand(), "3"}[r.IntN(2)]+";", "{ int "+name()+" = t;")
				body = append(append(body, block(depth+1)...), "} }")
			case kind == 3 && depth < 3:
				body = append(body, function("static inline __attribute__((always_inline))", depth+1)+"("+operand()+", "+operand()+", "+operand()+");")
			default:
				body = append(body, "for (int i = 0; i < "+operand()+"; i++) sink++;")
			}
		}
		return body
	}
	function = func(prefix string, depth int) string {
		body := block(depth)
		count++
		lines = append(lines, fmt.Sprintf("%s void f%d(int n, int k, int m) {", prefix, count))
		lines = append(append(lines, body...), "}")
		return fmt.Sprint("f", count)
	}
	calls := ""
	for range functions {
		calls += function("__attribute__((noinline))", 0) + "(sink % 2 + 11, sink % 2 + 47, sink % 2 + 101);"
	}
	return append(lines, "int main(void) { "+calls+" return 0; }")
}

// TestNamesAreInScope compiles each formula into the program at its loop, so that
// the C compiler decides what its bare names mean there.
func TestNamesAreInScope(t *testing.T) {
	lines := scopedProgram(rand.New(rand.NewPCG(1, 0)), 150)
	qualified, checked, skipped := regexp.MustCompile(`[@%:]`), 0, 0
	// Further passes would lose some debug records, and leave others wrong.
	plain := compile(t, strings.Join(lines, "\n"), "-O0", "-g", "-Xclang", "-disable-O0-optnone")
	lifted := llvmtest.Tool(t, "opt-22", plain, "-S", "-passes=always-inline,function(mem2reg)")
	eachLoop(t, lifted, func(f *module.Function, l loops.Loop, trips ir.Trips) {
		formula := trips.Iterations.Formula
		if formula == "" || qualified.MatchString(formula) {
			skipped++
			return
		}
		checked++
		line := &lines[f.Locate(l).Line-1]
		*line = fmt.Sprintf(`{ int end = sink + (%s); %s if (sink != end) printf("line %%d: not %[1]s\n", __LINE__); }`, formula, *line)
	})
	const prelude = `int printf(const char *, ...);
		int max(int a, int b) { return a > b ? a : b; } int int32(int a) { return a; } int uint32(int a) { return a; }`
	instrumented := strings.ReplaceAll(prelude, "\n", "") + strings.Join(lines, "\n")
	if wrong := llvmtest.Tool(t, "lli-22", compile(t, instrumented, "-O0")); wrong != "" {
		t.Error(wrong)
	}
	t.Logf("checked %d formulas; %d have qualified names", checked, skipped)
	if checked < 100 || skipped < 20 {
		t.Error("too few formulas of one kind")
	}
}
