package llvm

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

// spin returns five lines: a function with a loop whose metadata is !0.
func spin(name string) string {
	return "define void @" + name + "() {\n  br label %l\nl:\n  br label %l, !llvm.loop !0\n}\n"
}

// placed returns four lines, which put that loop at a line of x.c.
func placed(line int) string {
	return fmt.Sprintf("!0 = distinct !{!0, !1}\n!1 = !DILocation(line: %d, scope: !2)\n"+
		"!2 = distinct !DISubprogram(file: !3)\n!3 = !DIFile(filename: \"x.c\")\n", line)
}

// readPiped reads text as from a pipe.
func readPiped(text string, options ir.Options) (*ir.Module, error) {
	options.Workers = 2
	return Format().Read(source.New("t", io.MultiReader(strings.NewReader(text))), options)
}

// overview lists each function as name:line with its pass and its loops' source lines, and then the notes.
func overview(t testing.TB, m *ir.Module) string {
	var items []string
	for _, f := range m.Functions {
		item := fmt.Sprintf("%s:%d", f.Name(), f.Line(0))
		if pass := f.Features().Pass; pass != "" {
			item += " after " + pass
		}
		a := gyre.New(new(graph.Graph))
		if err := f.Load(a); err != nil {
			t.Fatal(err)
		}
		for l := range a.Loops().All() {
			if at := f.Locate(l); at != nil {
				item += " at " + at.String()
			}
		}
		items = append(items, item)
	}
	for _, note := range m.Notes {
		message, _, _ := strings.Cut(note.Error(), ";")
		items = append(items, message)
	}
	return strings.Join(items, " | ")
}

const moduleStart = "; ModuleID = 'x'\nsource_filename = \"x\"\n"

// filler is one line, which moves what follows past the start of a file.
var filler = ";" + strings.Repeat(" ", 5000) + "x\n"

var pastes = []struct {
	name, text, want string
	refusedAt        int // by a rewrite
}{
	{"Julia", "julia> @code_llvm f()\n" + spin("f") + "\njulia> ", "f:2 | t:1: skipped 2 lines that are not LLVM IR: 1, 8", 1},
	{"a macro", "@code_llvm f()\n" + spin("f"), "f:2 | t:1: skipped 1 line that is not LLVM IR", 1},
	{"a shell", "$ clang \"src/*.c\n" + spin("f") + placed(7), "f:2 at x.c:7 | t:1: skipped 1 line that is not LLVM IR", 1},
	{"a late prompt", filler + spin("f") + "$ say \"\n" + spin("g") + "$ say \"\n", "f:2 | g:8 | t:7: skipped 2 lines that are not LLVM IR: 7, 13", 7},
	{"Numba", "----LLVM DUMP <f>----\n" + moduleStart + spin("f") + placed(7) + "====\n----OPTIMIZED DUMP f----\n" + moduleStart + spin("f") + placed(8),
		"f:4 at x.c:7 | f:17 at x.c:8 | t:1: skipped 3 lines that are not LLVM IR: 1, 13-14", 1},
	{"Markdown", "It's slow:\n```llvm\n" + spin("f") + "```\nbut not\n```\n" + spin("g") + placed(7) + "```\n",
		"f:3 | g:11 at x.c:7 | t:1: skipped 6 lines that are not LLVM IR: 1-2, 8-10, 20", 1},
	{"indented", "See\n    " + strings.ReplaceAll(spin("f")+placed(7), "\n", "\n    "), "f:2 at x.c:7 | t:1: skipped 1 line that is not LLVM IR", 1},
	{"warnings", spin("f") + "x.c:1:2: warning: \" [-W]\n    1 | int f() {\n      |     ^\n" + strings.Replace(spin("g"), "l:", "x.c:3:4: warning: w\nl:", 1) + placed(7),
		"f:1 at x.c:7 | g:9 at x.c:7 | t:6: skipped 4 lines that are not LLVM IR: 6-8, 11", 6},
	{"a constant over several lines", ">>> f\n@a = global [1 x i8] [\n  i8 1\n]\n" + spin("f"), "f:5 | t:1: skipped 1 line that is not LLVM IR", 1},
	{"demangled", filler + spin("f(int)"), "f(int):2", 2},
	{"joined modules", moduleStart + spin("f") + placed(7) + moduleStart + spin("g") + placed(8), "f:3 at x.c:7 | g:14 at x.c:8", 12},
	{"a log without its first banner", filler + spin("f") + placed(7) + "; *** IR Dump After B on f ***\n" + spin("f"), "f:2 at x.c:7 | f:12 after B", 11},
	{"a log", "*** IR Dump At Start ***\n" + moduleStart + spin("f") + placed(7) +
		"*** IR Dump After A on f omitted because no change ***\n*** IR Dump After B (b) ***" + spin("f") +
		"; *** IR Dump After C on loop %l in function f ***\n\n; Preheader:\n  br label %l\n\n; Loop:\nl:\n  br label %l\n" +
		"; *** IR Dump Before D on f ***\n" + spin("f") +
		"*** IR Dump After E on f ***\n \n-  br label %l\n+  ret void\n" +
		"# *** IR Dump After F (f) ***:\n# Machine code for function f: IsSSA\nbb.0:\n# End machine code for function f.\n",
		"f:4 at x.c:7 | f:14 after B (b) | f:28 after the passes before D | t:21: skipped 1 loop fragment | t:34: skipped 1 diff | t:38: skipped 1 dump of machine IR", 1},
}

func TestPastes(t *testing.T) {
	for _, c := range pastes {
		for _, text := range []string{c.text, "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			m, err := readPiped(text, ir.Options{})
			if err != nil {
				t.Errorf("%s: %v", c.name, err)
			} else if got := overview(t, m); got != c.want {
				t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, c.want)
			}
			_, err = readPiped(text, ir.Options{Instructions: true, Rewrite: true})
			if got := fmt.Sprint(err); !strings.HasPrefix(got, fmt.Sprintf("t:%d: ", c.refusedAt)) || !strings.Contains(got, "a rewrite needs") {
				t.Errorf("%s: a rewrite gives %v", c.name, err)
			}
		}
	}
}

func TestRewriteOfAlmostPlainIR(t *testing.T) {
	options := ir.Options{Instructions: true, Rewrite: true}
	dump := "; a comment\n; *** IR Dump After A on f ***\n" + spin("f")
	m, err := readPiped(dump, options)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := m.Write(&out); err != nil || out.String() != dump {
		t.Errorf("one dump, which is valid IR, is written as %q, %v", &out, err)
	}
	_, err = readPiped(filler+spin("f")+placed(7)+"julia> ", options)
	if !strings.HasPrefix(fmt.Sprint(err), "t:11: this line is not LLVM IR") {
		t.Errorf("a prompt at the end gives %v", err)
	}
}

func TestPastesThatAreRefused(t *testing.T) {
	const prompt = "julia> f\n"
	for _, c := range []struct{ text, want string }{
		{"int main() {\n  return 0;\n}\n", "t:1:1: this is not LLVM IR"},
		{"#include <x>\nauto ir = R\"(\n" + spin("f") + ")\";\n", "t:1:1: this is not LLVM IR"},
		{"\x7fELF\x02\x00\n" + spin("f"), "t:1:1: this is binary data"},
		{prompt + filler + spin("f") + "\x00\x01\n", "t:8: this is binary data"},
		{prompt + "ERROR: no such function\n", "this text holds no LLVM IR"},
		{prompt + spin("f")[:40], "t:5:"},
		{prompt + spin("f") + "defi", "t:7: this line seems to be part of a function"},
		{prompt + spin("f") + "}\n", "t:7: this line seems to be part of a function"},
		{prompt + spin("f") + spin("g")[1:], "t:8: this line seems to be part of a function"},
		{prompt + spin("f") + "> " + spin("g"), "t:7: this line seems to be part of a function"},
		{prompt + spin("f") + fmt.Sprintf("%q\n", spin("g")), "t:7: this line seems to be part of a function"},
		{prompt + strings.Replace(spin("f"), "l:", "m:", 1), "t:3:12: no block of @f has the label %l"},
		{"Look:\n" + spin("f") + strings.Replace(spin("g"), "l:", "m:", 1), "t:8:12: no block of @g has the label %l"},
		{"*** IR Dump After A on f ***\n" + strings.TrimSuffix(spin("f"), "}\n") + "*** IR Dump After B on f ***\n" + spin("f"), "t:5:"},
		{prompt + strings.Replace(spin("f"), "l:", "  7 | ret void\nl:", 1), "t:4: cannot tell"},
		{prompt + strings.Repeat("noise"+filler, 4000), "this text holds no LLVM IR"},
		{spin("f") + "}\n", "t:6:1: expected a definition"},
	} {
		if _, err := readPiped(c.text, ir.Options{}); !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%.200q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestLateFault(t *testing.T) {
	text := strings.Repeat(filler, maxKept/len(filler)+2) + spin("f") + "done\n"
	if _, err := readPiped(text, ir.Options{}); !strings.Contains(fmt.Sprint(err), "past the first 8 MiB of a pipe") {
		t.Errorf("a pipe gives %v", err)
	}
	m, err := Format().Read(source.FromString("t", text), ir.Options{Workers: 2})
	if err != nil || len(m.Functions) != 1 || len(m.Notes) != 1 {
		t.Errorf("a file gives %v, %v", m, err)
	}
}

func TestMagic(t *testing.T) {
	for text, want := range map[string]bool{
		moduleStart:                           true,
		"```\n" + spin("f"):                   true,
		"*** IR Dump At Start ***\n":          true,
		"x.c:1:2: warning: unused\n":          true,
		"":                                    false,
		"We define a loop as\n":               false,
		"package p\nvar s = `\n" + spin("f"):  false,
		"digraph { a [label=\"\n" + spin("f"): false,
		"\x7fELF\x00\n" + spin("f"):           false,
	} {
		if got := Format().Magic([]byte(text)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

// Whatever is read lies at the line that it says, and no function is lost without a word.
func FuzzPaste(f *testing.F) {
	for _, c := range pastes {
		f.Add(strings.ReplaceAll(c.text, filler, ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = "julia> f\n" + text
		m, err := readPiped(text, ir.Options{Instructions: true})
		if err != nil {
			return
		}
		overview(t, m)
		lines := strings.Split(text, "\n")
		for _, f := range m.Functions {
			if line := lines[f.Line(0)-1]; !strings.Contains(line, "define") {
				t.Errorf("%s is said to start at %q", f.Name(), line)
			}
		}
		if len(m.Notes) == 0 && strings.Contains(text, "\ndefine ") && len(m.Functions) == 0 {
			t.Error("a function was lost in silence")
		}
	})
}

// compile runs a compiler in a new folder on one file of testdata, and returns all that it prints.
func compile(t *testing.T, tool, file string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs a compiler")
	}
	path, err := filepath.Abs(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(testenv.Tool(t, tool), append(args, path)...)
	cmd.Dir = t.TempDir()
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%.2000s", cmd, err, out)
	}
	return string(out)
}

func TestRealLogs(t *testing.T) {
	for _, clang := range []string{"clang-22", "clang-14"} {
		for _, flags := range []string{
			"-print-after-all", "-print-before-all", "-print-changed", "-print-after=loop-rotate,loop-vectorize",
			"-print-changed -print-module-scope", "-print-after-all -filter-print-funcs=nest",
		} {
			t.Run(clang+flags, func(t *testing.T) {
				args := []string{"-O2", "-g", "-Wall", "-c"}
				for flag := range strings.FieldsSeq(flags) {
					args = append(args, "-mllvm", flag)
				}
				checkLog(t, compile(t, clang, "logged.c", args...))
			})
		}
	}
}

func checkLog(t *testing.T, log string) {
	m, err := readPiped(log, ir.Options{Instructions: true})
	if err != nil {
		t.Fatal(err)
	}
	if want := strings.Count(log, "\ndefine "); len(m.Functions) != want || want == 0 {
		t.Fatalf("%d functions of %d", len(m.Functions), want)
	}
	fragments := strings.Count(log, "\n; Loop:\n")
	if fragments > 0 && !strings.Contains(fmt.Sprint(m.Notes), fmt.Sprintf("skipped %d loop fragment", fragments)) {
		t.Errorf("%d fragments, but the notes are %v", fragments, m.Notes)
	}
	lines := strings.Split(log, "\n")
	for _, f := range m.Functions {
		at := f.Line(0) - 1
		if !strings.Contains(lines[at], "@"+f.Name()+"(") {
			t.Fatalf("%s is said to start at %q", f.Name(), lines[at])
		}
		for !strings.Contains(lines[at], "*** IR Dump") {
			at--
		}
		banner, pass := lines[at], f.Features().Pass
		if strings.Contains(banner, "After") && !strings.Contains(banner, "After "+pass+" ") || (pass == "") != strings.Contains(banner, "At Start") {
			t.Fatalf("%q gives the pass %q", banner, pass)
		}
		// Only a whole module has metadata, and so positions.
		got := overview(t, &ir.Module{Functions: []ir.Function{f}})
		place := map[string]string{"sum": "logged.c:5:", "nest": "logged.c:10:"}[f.Name()]
		if isModule := strings.HasPrefix(lines[at+1], "; ModuleID"); isModule != strings.Contains(got, place) || !isModule && strings.Contains(got, "logged.c") {
			t.Fatalf("under %q: %s", banner, got)
		}
	}
}

// Demangled IR has the graphs of the original, and the names that the demangler gives.
func TestRealDemanglers(t *testing.T) {
	for _, c := range [][]string{
		{"clang++-22", "names.cpp", "-std=c++20", "-w", "-S", "-emit-llvm", "-o-"},
		{"clang++-22", "names.cpp", "-std=c++20", "-w", "-S", "-emit-llvm", "-o-", "-O1", "-fno-discard-value-names"},
		{"rustc", "names.rs", "--crate-type=lib", "--emit=llvm-ir", "-o-", "-g"},
		{"rustc", "names.rs", "--crate-type=lib", "--emit=llvm-ir", "-o-", "-g", "-Csymbol-mangling-version=v0"},
	} {
		t.Run(strings.Join(c, " "), func(t *testing.T) {
			text := compile(t, c[0], c[1], c[2:]...)
			original, err := Read(source.FromString("t", text), ir.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for _, demangler := range []string{"llvm-cxxfilt-22", "c++filt"} {
				want := llvmtest.Tool(t, demangler, graphs(t, original))
				m, err := readPiped(llvmtest.Tool(t, demangler, text), ir.Options{Instructions: true})
				if err != nil {
					t.Fatalf("%s: %v", demangler, err)
				}
				got := strings.Split(graphs(t, m), "\n")
				for i, line := range strings.Split(want, "\n") {
					graphtest.Equal(t, got[i], line, demangler)
				}
			}
		})
	}
}

// graphs prints each function's name, and the name, line and successors of each block.
func graphs(t *testing.T, m *ir.Module) string {
	var out strings.Builder
	for _, f := range m.Functions {
		a := gyre.New(new(graph.Graph))
		if err := f.Load(a); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintln(&out, f.Name())
		for n := range graph.Node(a.Graph().Len()) {
			fmt.Fprintln(&out, f.BlockName(n), f.Line(n), a.Graph().Succs(n))
		}
	}
	return out.String()
}

// A dump of one function has no data layout of its own, and LLVM's default would be a guess.
func TestDumpsHaveTheLayoutOfTheirModule(t *testing.T) {
	const dump = `*** IR Dump After A on f ***
define void @f(ptr %p) {
e:
  %end = getelementptr inbounds ptr, ptr %p, i32 10
  br label %l
l:
  %at = phi ptr [ %p, %e ], [ %next, %l ]
  %next = getelementptr inbounds i8, ptr %at, i32 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %l, label %x
x:
  ret void
}
`
	for before, want := range map[string]string{
		"": "",
		"*** IR Dump At Start ***\n" + moduleStart + "target datalayout = \"e-p:32:32\"\n": "40",
	} {
		m, err := readPiped(before+dump, ir.Options{Instructions: true})
		if err != nil {
			t.Fatal(err)
		}
		f, a := m.Functions[0], gyre.New(new(graph.Graph))
		if err := f.Load(a); err != nil {
			t.Fatal(err)
		}
		if trips, err := f.Features().Trips.Trips(a); err != nil || trips[1].Count != want {
			t.Errorf("after %q: got %+v, %v", before, trips[1], err)
		}
	}
}

func BenchmarkLogOfSmallDumps(b *testing.B) {
	log := strings.Repeat("*** IR Dump After A on f ***\n"+spin("f"), 10_000)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := readPiped(log, ir.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
