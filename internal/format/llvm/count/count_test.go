package count

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/gyre/gyre/internal/format/llvm/module"
)

func TestSizesFollowTheDataLayout(t *testing.T) {
	const x86, i386, avr = "e-i64:64-i128:128-f80:128", "e-p:32:32-f64:32:64-f80:32", "e-p:16:8-p1:32:8-i16:8-i32:8-a:8"
	for _, c := range []struct {
		layout, typ string
		size        int64
	}{
		{x86, "i1", 1}, {x86, "i24", 4}, {x86, "x86_fp80", 16}, {i386, "x86_fp80", 12},
		{x86, "%pair", 16}, {i386, "%pair", 12}, {"", "%pair", 12}, {x86, "[3 x %pair]", 48},
		{x86, "{ i8, double }", 16}, {i386, "{ i8, double }", 12}, {x86, "<{ i8, double }>", 9},
		{x86, "{ i64, i8 }", 16}, {x86, "{ i8, i128 }", 32}, {x86, "<3 x float>", 16},
		{x86, "ptr", 8}, {i386, "i8**", 4}, {avr, "{ i8, ptr, i32 }", 7}, {avr, "ptr addrspace(1)", 4},
		{x86, "<vscale x 4 x i32>", 0}, {x86, "%self", 0}, {x86, "%hidden", 0},
		{x86, "[2000000000 x [2000000000 x i64]]", 0},
	} {
		m, err := readText(`target datalayout = "`+c.layout+`"
			%pair = type { i8, i64 }
			%self = type { %self }
			%hidden = type opaque`, true, module.ChunkSize)
		if err != nil {
			t.Fatal(err)
		}
		if got := newLayout(m).extent(c.typ, 0).size; got != c.size {
			t.Errorf("%s takes %d bytes under %q, want %d", c.typ, got, c.layout, c.size)
		}
	}
}

func FuzzTrips(f *testing.F) {
	script, err := os.ReadFile("../../../../cmd/gyre/testdata/trips_llvm.txtar")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range txtar.Parse(script).Files {
		if strings.HasSuffix(file.Name, ".ll") {
			f.Add(string(file.Data))
			for definition := range strings.SplitAfterSeq(string(file.Data), "\n}\n") {
				f.Add(definition)
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readText(text, true, module.ChunkSize)
		if err != nil {
			return
		}
		for _, f := range m.Functions {
			a := load(t, f)
			counts, err := Trips(f, a) // it may refuse, but not panic
			for l := range a.Loops().All() {
				if c := counts[l.Header()]; err == nil && (c.Formula == "") == (c.Why == "") {
					t.Errorf("%+v needs either a formula or a reason", c)
				}
			}
		}
	})
}
