package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/internal/testenv"
)

func writeShapes(t testing.TB, n int) (paths []string) {
	dir := t.TempDir()
	for _, shape := range graphtest.Shapes {
		paths = append(paths, filepath.Join(dir, shape.Name+".ll"))
		if err := writeShape(paths[len(paths)-1], shape.Name, n); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func readCorpus(t testing.TB, paths ...string) *corpus {
	var c corpus
	for _, path := range paths {
		if err := c.read(path); err != nil {
			t.Fatal(err)
		}
	}
	return &c
}

func TestShapesReadBack(t *testing.T) {
	c := readCorpus(t, writeShapes(t, 30)...)
	for i, shape := range graphtest.Shapes {
		graphtest.Equal(t, graphtest.Format(graphtest.Build(c.functions[i])), graphtest.Format(graphtest.ShapeNamed(shape.Name, 30)), shape.Name)
	}
	if _, err := gonumPass(c); err != nil {
		t.Error(err)
	}
}

func TestShapesAreValidIR(t *testing.T) {
	opt := testenv.Tool(t, "opt-22")
	for _, path := range writeShapes(t, 30) {
		if out, err := exec.Command(opt, "-disable-output", "-passes=verify", path).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, out)
		}
	}
}

func TestSmallFileHasAHundredLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "small.ll")
	if err := writeShape(path, "carried", smallBlocks); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(path)
	if lines := strings.Count(string(text), "\n"); err != nil || lines < 100 || lines > 105 {
		t.Errorf("%d lines, error %v", lines, err)
	}
}

func TestRatiosAreMediansOfPairs(t *testing.T) {
	var turns string
	scripted := func(name string, times ...time.Duration) work {
		return func() (cost, error) {
			turns += name
			return cost{time: times[strings.Count(turns, name)-1] * time.Second}, nil
		}
	}
	all, err := interleave(3, scripted("a", 1, 2, 8), nil, scripted("b", 10, 4, 24))
	if err != nil {
		t.Fatal(err)
	}
	graphtest.Equal(t, turns, "ababab", "turns")
	graphtest.Equal(t, all[0].time(), "2000 ms", "median")
	graphtest.Equal(t, all[2].over(all[0], seconds), 3, "ratio") // the medians' ratio is 5
	graphtest.Equal(t, figure(all[1].over(all[0], seconds), ""), "–", "ratio to a missing peer")
	graphtest.Equal(t, figure(geometricMean([]float64{2, 8}), "×"), "4.00×", "geometric mean")
}

// BenchmarkLibrary is for profiles. It runs on the file that $GYRE_BENCH names,
// or else on the shapes.
func BenchmarkLibrary(b *testing.B) {
	paths := []string{os.Getenv("GYRE_BENCH")}
	if paths[0] == "" {
		paths = writeShapes(b, 100_000)
	}
	c := readCorpus(b, paths...)
	run := func(name string, analyse func(*gyre.Analysis)) {
		b.Run(name, func(b *testing.B) {
			pass := c.pass(analyse)
			var passes series
			for b.Loop() {
				passes = append(passes, cost{time: busy(pass)})
			}
			b.ReportMetric(1e9*passes.median(seconds)/float64(c.blocks), "median-ns/block")
		})
	}
	run("reset", func(*gyre.Analysis) {})
	for _, a := range analyses {
		run(a.name, a.analyse)
	}
}
