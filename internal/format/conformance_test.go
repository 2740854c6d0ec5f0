package format

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// Every format is held to the contract of package ir on its samples, testdata/NAME*.
// Each sample must have a loop. A format without an extension gets a built program.
func samplesOf(t *testing.T, f *ir.Format) (samples []string) {
	paths, _ := filepath.Glob("testdata/" + f.Name + "*")
	if testing.Short() && (f.Loader != nil || len(f.Extensions) == 0) {
		t.Skip("it runs the Go tool")
	}
	if len(f.Extensions) == 0 {
		paths = []string{filepath.Join(t.TempDir(), "program")}
		if out, err := exec.Command("go", "build", "-o", paths[0], "testdata/go.go").CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples = append(samples, string(text))
	}
	if samples == nil {
		t.Fatalf("add a sample, testdata/%s%s", f.Name, f.Extensions[0])
	}
	return samples
}

const sampleName = "sample"

func read(f *ir.Format, text string, instructions bool) (*ir.Module, error) {
	return f.Read(source.FromString(sampleName, text), ir.Options{Workers: 2, Instructions: instructions})
}

// outline says what reports rest on: names, edges, lines, loops and positions.
func outline(m *ir.Module) (string, error) {
	var out strings.Builder
	f := facts.New()
	describe := func() {
		fmt.Fprintln(&out, f.File(), f.Name(), f.Title())
		for l := range f.Loops() {
			fmt.Fprintln(&out, "loop", f.BlockName(l.Header), l.Depth(), l.Size(), l.Location())
		}
	}
	for _, code := range m.Functions {
		if err := f.Open(code); err != nil {
			return "", err
		}
		describe()
		for n := range f.Graph().Nodes() {
			fmt.Fprintln(&out, f.BlockName(n), f.BlockLabel(n), f.Line(n), f.Graph().Succs(n), f.Graph().Marks(n))
		}
	}
	for _, sea := range m.Seas {
		if err := f.OpenSea(sea); err != nil {
			return "", err
		}
		describe()
	}
	return out.String(), nil
}

func mustOutline(t *testing.T, f *ir.Format, text string, instructions bool) string {
	t.Helper()
	m, err := read(f, text, instructions)
	if err != nil {
		t.Fatal(err)
	}
	lines, err := outline(m)
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestConformance(t *testing.T) {
	for _, f := range All() {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			for _, sample := range samplesOf(t, f) {
				m, err := read(f, sample, true)
				if err != nil {
					t.Fatal(err)
				}
				want := checkReadings(t, f, m, sample)
				checkFunctions(t, f, m)
				checkWrite(t, f, m, sample)
				if len(f.Extensions) > 0 {
					checkSpellings(t, f, sample, want)
				}
				checkDamage(t, f, sample)
			}
		})
	}
}

// checkReadings wants the same outline from concurrent users, and at either depth.
func checkReadings(t *testing.T, f *ir.Format, m *ir.Module, sample string) (want string) {
	want = mustOutline(t, f, sample, false)
	if !strings.Contains(want, "\nloop ") {
		t.Error("the sample has no loop")
	}
	var halves [2]string
	var both sync.WaitGroup
	middle := len(m.Functions) / 2
	both.Go(func() { halves[0], _ = outline(&ir.Module{Functions: m.Functions[:middle]}) })
	both.Go(func() { halves[1], _ = outline(&ir.Module{Functions: m.Functions[middle:], Seas: m.Seas}) })
	both.Wait()
	if halves[0]+halves[1] != want {
		t.Errorf("with instructions, the outline is\n%s\nbut without\n%s", halves[0]+halves[1], want)
	}
	return want
}

func checkFunctions(t *testing.T, format *ir.Format, m *ir.Module) {
	f, described := facts.New(), false
	for _, code := range m.Functions {
		features := code.Features()
		for ability, has := range map[ir.Ability]bool{
			ir.Rewriting: features.Rewriter != nil, ir.Values: features.Values != nil,
			ir.Counting: features.Trips != nil, ir.Referring: features.Variables != nil,
		} {
			if has != (format.Offers&ability != 0) {
				t.Errorf("%s: Offers and Features disagree on ability %d", code.Name(), ability)
			}
		}
		if err := errors.Join(f.Open(code), f.CountTrips(), f.Examine()); err != nil {
			t.Fatal(err)
		}
		names := make(map[string]bool)
		for n := range f.Graph().Nodes() {
			if name := f.BlockName(n); name == "" || names[name] {
				t.Errorf("%s: block %d has the name %q, which is empty or taken", code.Name(), n, name)
			}
			names[f.BlockName(n)] = true
			if f.Contents(n).Conditional && len(f.Graph().Succs(n)) != 2 {
				t.Errorf("%s: %s ends in a test, but has not two edges", code.Name(), f.BlockLabel(n))
			}
			if located := len(f.InstructionLocations(n)); located > 0 && located != len(f.BlockText(n)) {
				t.Errorf("%s: %s has %d positions for %d lines", code.Name(), f.BlockLabel(n), located, len(f.BlockText(n)))
			}
			described = described || len(f.BlockText(n)) > 0
		}
		checkLoops(t, f, features)
	}
	if !described && len(m.Functions) > 0 {
		t.Error("no block has any text")
	}
}

func checkLoops(t *testing.T, f *facts.Function, features ir.Features) {
	for l := range f.Loops() {
		if at := l.Location(); at != nil && (at.Line < 1 || at.File == "") {
			t.Errorf("%s: a loop is at %v", f.Name(), at)
		}
		if trips := l.Trips(); f.HasTrips() && trips.Formula == "" && trips.Why == "" {
			t.Errorf("%s: a loop has neither a trip count nor a reason", f.Name())
		}
		treatment, ok := l.Treatment()
		if l.Kind == facts.Natural && ok != (features.Treatments != nil) || ok && (treatment.Main == graph.None || !f.Analysis.Loops().IsHeader(treatment.Main)) {
			t.Errorf("%s: a loop has the treatment %+v", f.Name(), treatment)
		}
	}
}

func checkWrite(t *testing.T, f *ir.Format, m *ir.Module, sample string) {
	if (m.Write != nil) != (f.Offers&ir.Rewriting != 0) {
		t.Fatal("Offers and Write disagree")
	}
	var out strings.Builder
	if m.Write != nil && (m.Write(&out) != nil || out.String() != sample) {
		t.Error("without a change, the text is not written as it was")
	}
}

func checkSpellings(t *testing.T, f *ir.Format, sample, want string) {
	for _, variant := range []string{"\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"), strings.TrimRight(sample, "\n")} {
		if got := mustOutline(t, f, variant, true); got != want {
			t.Errorf("another spelling gives\n%s\nrather than\n%s", got, want)
		}
	}
}

// checkDamage wants an answer or an error for a file that is cut short, and an error for junk.
func checkDamage(t *testing.T, f *ir.Format, sample string) {
	cuts := 40
	if f.Loader != nil || len(f.Extensions) == 0 {
		cuts = 3 // as each is slow
	}
	for i := 1; i < cuts; i++ {
		if m, err := read(f, sample[:len(sample)*i/cuts], true); err == nil {
			_, _ = outline(m) // which must not panic
		} else if fault, ok := errors.AsType[*source.Error](err); ok && fault.Line > 0 && fault.File != sampleName {
			t.Errorf("%v does not name the input", err)
		}
	}
	for _, junk := range []string{"\x00\x01\x02\xff\xfe junk", "int main(void) { for (;;); }\n"} {
		if _, err := read(f, junk, false); err == nil {
			t.Errorf("%q is accepted", junk)
		}
	}
}

func TestFormatsDoNotCollide(t *testing.T) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	var taken []string
	for _, f := range All() {
		if f.Flags != nil {
			f.Flags(flags) // which panics on a name that is taken
		}
		for _, word := range append([]string{f.Name, f.Title}, f.Extensions...) {
			if word == "" || slices.Contains(taken, word) {
				t.Errorf("%s: %q is empty or taken", f.Name, word)
			}
			taken = append(taken, word)
		}
	}
}

func TestFeaturesDoNotAllocate(t *testing.T) {
	for _, f := range All() {
		t.Run(f.Name, func(t *testing.T) {
			m, err := read(f, samplesOf(t, f)[0], false)
			if err != nil {
				t.Fatal(err)
			}
			for _, code := range m.Functions[:min(len(m.Functions), 3)] {
				if allocs := testing.AllocsPerRun(5, func() { code.Features() }); allocs > 0 {
					t.Errorf("%s: %v allocations", code.Name(), allocs)
				}
			}
		})
	}
}
