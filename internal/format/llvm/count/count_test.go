package count

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/llvmtest"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/triptest"
	"github.com/gyre/gyre/loops"
)

// samples returns the files of testdata by name.
func samples(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.ll")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	all := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = string(text)
	}
	return all
}

// eachLoop calls visit with the count of every loop of text, in order.
func eachLoop(t testing.TB, text string, visit func(*module.Function, loops.Loop, ir.Trips)) {
	m, err := readText(text, true, module.ChunkSize)
	if err != nil {
		t.Fatal(err)
	}
	layout := NewLayout(m)
	for _, f := range m.Functions {
		a := load(t, f)
		counts, err := Trips(f, a, layout)
		if err != nil {
			t.Fatal(err)
		}
		for l := range a.Loops().All() {
			visit(f, l, counts[l.Header()])
		}
	}
}

func summaries(t testing.TB, text string) (all string) {
	eachLoop(t, text, func(_ *module.Function, _ loops.Loop, trips ir.Trips) { all += triptest.Summary(trips) + "\n" })
	return all
}

func TestSamples(t *testing.T) {
	for name, text := range samples(t) {
		got := map[int]ir.Trips{}
		eachLoop(t, text, func(f *module.Function, l loops.Loop, trips ir.Trips) {
			got[int(f.StartLine+f.Blocks[l.Header()].Line)] = trips
		})
		triptest.Check(t, name, text, got)
		if want, respaced := summaries(t, text), summaries(t, llvmtest.Respace(text, " ; noundef nuw\n ")); respaced != want {
			t.Errorf("%s with comments between its tokens gives\n%s\nwant\n%s", name, respaced, want)
		}
	}
}

func TestMistypedValue(t *testing.T) {
	m, err := readText(`define void @f() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ne i32 %next, 7
  br i1 %more, label %loop, label %done
done:
  ret void
}`, true, module.ChunkSize)
	if err != nil {
		t.Fatal(err)
	}
	_, err = Trips(m.Functions[0], load(t, m.Functions[0]), NewLayout(m))
	if want := "t.ll:5:3: %i is used with two different types"; err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func FuzzTrips(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
		for definition := range strings.SplitAfterSeq(text, "\n}\n") {
			f.Add(definition)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readText(text, true, module.ChunkSize)
		if err != nil {
			return
		}
		for _, f := range m.Functions {
			a := load(t, f)
			counts, err := Trips(f, a, NewLayout(m)) // it may refuse, but not panic
			for l := range a.Loops().All() {
				if c := counts[l.Header()]; err == nil && (c.Formula == "") == (c.Why == "") {
					t.Errorf("%+v needs either a formula or a reason", c)
				}
			}
		}
	})
}
