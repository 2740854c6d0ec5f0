package gosrc

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/text"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

func TestBlocksHaveTextAndLines(t *testing.T) {
	const text = "package p\r\n\r\nfunc café(n int) {\r\n\tfor i := 0; i < n; i++ {\r\n\t\tprintln(i)\r\n\t}\r\n}"
	m, err := new(Options).Read(source.FromString("p.go.gz", text), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	f := m.Functions[0]
	graphtest.Equal(t, f.File()+" "+f.Name(), "p.go.gz p.café")
	graphtest.SameList(t, []int{f.Line(0), f.Line(1), f.Line(2)}, []int{3, 4, 5})
	graphtest.Equal(t, f.BlockLabel(2), "2.for.body")
	graphtest.SameList(t, f.BlockText(2), []string{"t2 = println(t0)", "t3 = t0 + 1:int", "jump 1"})
}

func TestLocationsNameTheirFunction(t *testing.T) {
	const text = `package p
func f(seq func(func() bool)) {
	for range seq {
		for {}
	}
	go func() { for {} }()
}`
	m, err := new(Options).Read(source.FromString("p.go", text), ir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range m.Functions {
		a := gyre.New(new(graph.Graph))
		if err := f.Load(a); err != nil {
			t.Fatal(err)
		}
		for l := range a.Loops().All() {
			got = append(got, f.Name()+" in "+f.Locate(l).Function)
		}
	}
	graphtest.SameList(t, got, []string{"p.f$1 in p.f", "p.f$2 in p.f$2"})
}

func TestBinaryDataIsNamed(t *testing.T) {
	_, err := new(Options).Read(source.FromString("a.go", "\x7fELF\x02\x00"), ir.Options{})
	if err == nil || !strings.Contains(err.Error(), "binary data") {
		t.Errorf("got %v", err)
	}
}

func TestProgressShowsOnlyForLongLoads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		showProgress(&terminal).stop()
		graphtest.Equal(t, terminal.String(), "")

		p := showProgress(&terminal)
		p.parsedFile()
		p.parsedFile()
		time.Sleep(progressInterval + time.Millisecond)
		p.stop()
		graphtest.Equal(t, terminal.String(), eraseLine+"Loading Go packages: 2 files read (1s)"+eraseLine)
	})
}

// BenchmarkStd does the work of "gyre loops std". It reports the share of the
// time that goes to finding and printing loops, on one core, rather than to loading.
func BenchmarkStd(b *testing.B) {
	var own time.Duration
	for b.Loop() {
		m, err := new(Options).Load([]string{"std"}, ir.Options{})
		if err != nil {
			b.Fatal(err)
		}
		start := time.Now()
		w, a := words.NewWriter(io.Discard, words.Options{}), facts.New()
		total := 0
		for _, f := range m.Functions {
			if err := a.Open(f); err != nil {
				b.Fatal(err)
			}
			total += a.NumLoops()
			if err := text.Loops(w, a); err != nil {
				b.Fatal(err)
			}
		}
		own += time.Since(start)
		b.ReportMetric(float64(total), "loops")
	}
	b.ReportMetric(100*own.Seconds()/b.Elapsed().Seconds(), "%analysis")
}
