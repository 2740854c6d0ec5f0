package origin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

func TestOwner(t *testing.T) {
	for _, c := range []struct {
		folder, directory, file string
		own                     bool
	}{
		{"/home/p", "/home/p/build", "../src/k.c", true},
		{"/home/p", "/elsewhere", "k.c", true},
		{"/home/p", "/home/p", "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/vector", false},
		{"/home/p", "/rustc/598", "library/core/src/iter/range.rs", false},
		{"/home/p", "/home/.cargo/registry/src/x/itoa-1.0", "src/lib.rs", false},
		{"/home/p", "/home/p", "third_party/z/z.c", false},
		{"/external/p", "/external/p", "k.c", true},
		{"/external/p", "/external/p", "external/z.c", false},
		{"/usr/include/stb", "/", "/usr/include/stb/stb.h", true},
		{"/home/p", "", "/usr/local/go/src/sort/sort.go", false},
		{"/home/p", "", "runtime/proc.go", false},
		{"/home/p", "", "golang.org/x/text@v0.3.0/width/width.go", false},
		{"/home/p", "", "example.com/p/main.go", true},
		{"/home/p", "", "/home/src/net/mine.go", true},
	} {
		owner := Owner{Folder: c.folder}
		if got := owner.Owns(source.Location{File: c.file, Directory: c.directory}); got != c.own {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

// A sketch is a source loop of a made-up program.
type sketch struct {
	function     string
	line, column int
	lanes        int
}

// build groups one copy of each sketch, compiled in the given folder.
func build(folder string, sketches []sketch) []*Loop {
	var copies []*Copy
	for _, s := range sketches {
		c := &Copy{
			In:       &Function{File: "k.ll", Name: s.function, Title: s.function},
			Location: &source.Location{File: "k.c", Directory: folder, Line: s.line, Column: s.column, Function: s.function},
			Examined: true, Innermost: true,
		}
		c.main, c.Exact, c.Vectorized = c, true, s.lanes > 0
		c.Vector, c.Step = ir.Vector{Lanes: s.lanes, Bits: 32 * s.lanes}, s.lanes
		copies = append(copies, c)
	}
	return Group(copies, &Owner{Folder: folder})
}

func randomProgram(r *rand.Rand) (sketches []sketch) {
	line := 1
	for function := range 1 + r.IntN(5) {
		gaps, columns := 1+8*r.IntN(2), 1+2*r.IntN(2) // a table of macros has neither
		for range 1 + r.IntN(12) {
			line += 1 + r.IntN(gaps)
			sketches = append(sketches, sketch{fmt.Sprint("f", function), line, 3 + 2*r.IntN(columns), 4 * r.IntN(3)})
		}
	}
	return sketches
}

func summary(changes []Change) (rows []string) {
	for _, c := range changes {
		rows = append(rows, fmt.Sprint(c.Loop().Location.Line, c.Aspects))
	}
	return rows
}

// The edit is known, so it is the obvious twin of the matcher.
func TestDiffFindsExactlyTheEdit(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 1))
		before := randomProgram(r)
		after := slices.Clone(before)
		for range 3 { // lines are added in a few places
			from, by := r.IntN(len(after)), r.IntN(20)
			for i := from; i < len(after); i++ {
				after[i].line += by
			}
		}
		var want []string
		if i := r.IntN(len(after)); after[i].lanes > 0 {
			after[i].lanes = 0
			want = []string{fmt.Sprint(after[i].line, []Aspect{LostVector})}
		}
		if got := summary(Diff(build("/old", before), build("/new/src", after))); !slices.Equal(got, want) {
			t.Fatalf("seed %d: got %v, want %v\n%v\n%v", seed, got, want, before, after)
		}
	}
}

func TestDiffFindsTheLoopThatIsGone(t *testing.T) {
	before := []sketch{{"f", 10, 3, 4}, {"f", 14, 3, 0}, {"f", 21, 3, 8}, {"g", 30, 3, 0}, {"h", 40, 3, 4}}
	after := []sketch{{"f", 15, 3, 4}, {"f", 26, 3, 4}, {"g", 35, 3, 0}, {"g", 37, 5, 0}, {"renamed", 45, 3, 4}}
	want := []string{fmt.Sprint(26, []Aspect{Narrower}), fmt.Sprint(37, []Aspect{Added}), fmt.Sprint(14, []Aspect{Removed})}
	if got := summary(Diff(build("/a", before), build("/b", after))); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDiffPrefersTheShiftOfTheFunction(t *testing.T) {
	var before, after []sketch
	for i := range 8 { // a table moves by 7 and its last row further, while most of the file moves by 10
		before = append(before, sketch{"table", 10 + i, 3, 4 * (i % 3)})
		after = append(after, sketch{"table", 17 + i + i/7*3, 3 + i/7, 4 * (i % 3)})
	}
	for i := range 40 {
		before = append(before, sketch{fmt.Sprint("f", i), 100 + 5*i, 3, 0})
		after = append(after, sketch{fmt.Sprint("f", i), 110 + 5*i, 3, 0})
	}
	if got := summary(Diff(build("/a", before), build("/b", after))); got != nil {
		t.Errorf("got %v", got)
	}
}

func TestAnnotations(t *testing.T) {
	for text, want := range map[string]string{
		"x;|for (;;) a; // gyre:vectorized|b;":                               "2-2",
		"// gyre:vectorized||// why|#pragma omp simd|for (;;) {|  for (;;);": "5-5",
		"/* gyre:vectorized */\r|while (p)\r|  p--;\r|x;":                    "2-2",
		"/*| * gyre:vectorised| */|for (;;) x;|y;":                           "4-4",
		"// gyre:vectorized|loop {|  if done { break }|}":                    "2-3",
		"// gyre:vectorized|let s = v.iter()|  .map(f)|  .sum();|x;":         "2-4",
		`puts("\"// gyre:vectorized");`:                                      "",
		`while (*p != '"') p++; // gyre:vectorized`:                          "1-1",
		`puts("gyre:vectorized"); // see gyre:vectorized`:                    "",
	} {
		var got []string
		for _, target := range annotationsIn("k.c", strings.Split(text, "|")) {
			got = append(got, fmt.Sprint(target.Line, "-", target.LastLine))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}
