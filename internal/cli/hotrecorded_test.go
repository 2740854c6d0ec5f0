package cli

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/testenv"
)

// A workshop builds and profiles the programs of testdata/hot in a folder of its own.
type workshop struct {
	*testing.T
	dir string
}

func newWorkshop(t *testing.T) workshop {
	w := workshop{t, t.TempDir()}
	if err := os.CopyFS(w.dir, os.DirFS("testdata/hot")); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w workshop) path(name string) string { return filepath.Join(w.dir, name) }

// run runs a tool, or a program that starts with "./", and returns its output.
func (w workshop) run(line string, environment ...string) string {
	w.Helper()
	words := strings.Fields(line)
	if !strings.HasPrefix(line, "./") {
		words[0] = testenv.Tool(w, words[0])
	}
	var complaints strings.Builder
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = w.dir, &complaints, append(os.Environ(), environment...)
	out, err := cmd.Output()
	if err != nil {
		w.Fatalf("%s: %v\n%s", line, err, &complaints)
	}
	return string(out)
}

// A hotRow is an object of hot's JSON, for a loop or a function.
type hotRow struct {
	Location *struct {
		File string
		Line int
	}
	File, Function, Address string
	Self, Total             float64
	InLoops                 float64 `json:"in_loops"`
	Depth                   int
	Copies                  []struct {
		File, Function, Header string
		Self, Total            float64
	}
}

func hotRows(t *testing.T, args ...string) []hotRow {
	t.Helper()
	return objects[hotRow](t, outputOf(t, append([]string{"hot", "--format", "json"}, args...)...))
}

// wantMarked holds the rows to the comments in some sources. A mark's first number is
// the loop's self, and its last its total, in percent.
func (w workshop) wantMarked(rows []hotRow, mark string, samples int, withTotals bool, sources ...string) {
	w.Helper()
	marks := 0
	for _, source := range sources {
		text, err := os.ReadFile(w.path(source))
		if err != nil {
			w.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			numbers := regexp.MustCompile(mark).FindStringSubmatch(line)
			if numbers == nil {
				continue
			}
			marks++
			var got hotRow
			for _, row := range rows {
				if at := row.Location; at != nil && filepath.Base(at.File) == source && at.Line == i+1 {
					got.Self, got.Total = got.Self+row.Self, got.Total+row.Total
				}
			}
			where := fmt.Sprintf("%s:%d", source, i+1)
			w.wantNear(where+" self", got.Self, numbers[1], samples)
			if withTotals {
				w.wantNear(where+" total", got.Total, numbers[len(numbers)-1], samples)
			}
		}
	}
	if marks == 0 {
		w.Errorf("no marks in %v", sources)
	}
}

// wantNear allows four standard errors, and 3% for start-up and the kernel.
func (w workshop) wantNear(what string, got float64, percent string, samples int) {
	w.Helper()
	want, _ := strconv.ParseFloat(percent, 64)
	want /= 100
	standardError := math.Sqrt(want * (1 - want) / float64(samples))
	w.Logf("%s: %.1f%% for %s%%, standard error %.1f", what, 100*got, percent, 100*standardError)
	if math.Abs(got-want) > 4*standardError+0.03 {
		w.Errorf("%s is %.1f%% of %d samples; want %s%%", what, 100*got, samples, percent)
	}
}

func (w workshop) countSamples(profile string) int {
	w.Helper()
	text := outputOf(w.T, "hot", profile)
	count := regexp.MustCompile(`([\d,]+) samples of`).FindStringSubmatch(text)
	if count == nil {
		w.Fatalf("no count of samples in\n%s", text)
	}
	n, _ := strconv.Atoi(strings.ReplaceAll(count[1], ",", ""))
	return n
}

// beforeStubs is a function whose symbol has no size. perf stretches it over the PLT
// that follows, and so gives it samples that are not its own.
const beforeStubs = "_init"

// wantFunctions holds the samples of each function to a peer's, which has the same weights
// by name. It also wants the copies of all loops to add up to what the functions have in loops.
func (w workshop) wantFunctions(profile string, files func(path string) bool, peer map[string]float64, whole float64) {
	w.Helper()
	ours, inLoops := make(map[string]float64), make(map[string]float64)
	for _, f := range hotRows(w.T, profile, "--functions") {
		if files(f.File) && f.Function != beforeStubs {
			ours[strings.TrimSuffix(f.Function, ".abi0")] += f.Self * whole
		}
		inLoops[f.Function] += f.InLoops
	}
	for name := range peer {
		ours[name] += 0
	}
	for name, weight := range ours {
		if math.Abs(weight-peer[name]) > 0.01 {
			w.Errorf("%s has a weight of %.0f; the peer says %.0f", name, weight, peer[name])
		}
	}
	for _, l := range hotRows(w.T, profile) {
		for _, c := range l.Copies {
			inLoops[c.Function] -= c.Self
		}
	}
	for name, rest := range inLoops {
		if math.Abs(rest) > 1e-9 {
			w.Errorf("the loops of %s are off by %g", name, rest)
		}
	}
	if len(peer) == 0 {
		w.Error("the peer has no functions")
	}
}

// wantAsPerfReport compares the files that the workshop has built. The system's have
// several names for one function.
func (w workshop) wantAsPerfReport() {
	w.Helper()
	peer, whole := make(map[string]float64), 0.0
	report := w.run("perf report -i perf.data --stdio --quiet --no-children --no-demangle --no-inline --call-graph=none --field-separator=; --fields=period,dso,symbol")
	for line := range strings.Lines(report) {
		fields := strings.Split(line, ";")
		if len(fields) != 3 {
			continue
		}
		period, _ := strconv.ParseFloat(strings.TrimSpace(fields[0]), 64)
		whole += period
		file, name := strings.TrimSpace(fields[1]), strings.TrimSpace(strings.TrimPrefix(fields[2], "[.]"))
		isStub := strings.HasSuffix(name, "@plt") || strings.HasPrefix(name, "0x") || name == beforeStubs
		if (file == "app" || file == "library.so") && !isStub {
			peer[strings.TrimSuffix(name, ".abi0")] += period
		}
	}
	isBuilt := func(path string) bool { return filepath.Base(path) == "app" || filepath.Base(path) == "library.so" }
	w.wantFunctions(w.path("perf.data"), isBuilt, peer, whole)
}

// noPreemption keeps a Go program's samples in its loops. On a busy machine, many would
// be taken in the signal that preempts it.
const noPreemption = "GODEBUG=asyncpreemptoff=1"

// record profiles ./app, unless the system forbids that, as many containers do.
func (w workshop) record(flags string) {
	w.Helper()
	args := strings.Fields("record -o perf.data --no-buildid-cache -e cpu-clock:u -F 3001 " + flags + " ./app")
	cmd := exec.Command(testenv.Tool(w, "perf"), args...)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), noPreemption)
	out, err := cmd.CombinedOutput()
	if err != nil && regexp.MustCompile(`perf_event_paranoid|not permitted|No permission|not implemented`).Match(out) {
		w.Skipf("this system does not let perf record: %s", out)
	}
	if err != nil {
		w.Fatalf("perf record: %v\n%s", err, out)
	}
}

const timeMark = `// self (\d+), total (\d+)`

func TestKnownSharesWithPerf(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("runs programs under perf")
	}
	const library = "gcc -O2 -g -shared -fPIC library.c -o library.so"
	const link = " -g -pthread -o app ./library.so"
	// GCC sets up no frame in a leaf function, so only unwinding finds the leaf's caller.
	const unwound = "--call-graph dwarf,2048"
	for _, c := range []struct {
		name, record string
		build        []string
		sources      []string
	}{
		{"C", unwound, []string{library, "gcc -O2 shares.c" + link}, []string{"shares.c", "library.c"}},
		{"C at a fixed address, without stacks", "", []string{library, "clang-22 -O2 -no-pie shares.c" + link}, []string{"shares.c", "library.c"}},
		{"C++", unwound, []string{library, "clang++-22 -O2 -fuse-ld=lld -Wl,--build-id shares.cpp" + link}, []string{"shares.cpp", "library.c"}},
		{"Rust", "-g", []string{"rustc -O -g -C force-frame-pointers=yes shares.rs -o app"}, []string{"shares.rs"}},
		{"Go", "-g", []string{"go build -o app shares.go"}, []string{"shares.go"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorkshop(t)
			for _, line := range c.build {
				w.run(line)
			}
			w.record(c.record)
			profile := w.path("perf.data")
			// Go sets up no frame in a leaf either, and has no tables for perf to unwind by.
			withTotals := c.record != "" && c.name != "Go"
			w.wantMarked(hotRows(t, profile), timeMark, w.countSamples(profile), withTotals, c.sources...)
			w.wantAsPerfReport()
		})
	}
}

func TestKnownSharesWithPprof(t *testing.T) {
	if testing.Short() {
		t.Skip("runs a program for some seconds")
	}
	w := newWorkshop(t)
	w.run("go build -o app.exe shares.go")
	w.run("./app.exe cpu.pprof heap.pprof", noPreemption)
	cpu := w.path("cpu.pprof")
	w.wantMarked(hotRows(t, cpu), timeMark, w.countSamples(cpu), true, "shares.go")
	const blocks = 200 // nearly each of which is sampled
	w.wantMarked(hotRows(t, w.path("heap.pprof")), `// allocates (\d+)`, blocks, true, "shares.go")

	peer, whole := make(map[string]float64), 0.0
	top := w.run("go tool pprof -top -noinlines -nodefraction=0 -sample_index=samples cpu.pprof")
	for _, row := range regexp.MustCompile(`(?m)^ *(\d+) +\S+% +\S+% +\d+ +\S+% +(.*)$`).FindAllStringSubmatch(top, -1) {
		flat, _ := strconv.ParseFloat(row[1], 64)
		peer[row[2]] += flat
		whole += flat
	}
	w.wantFunctions(cpu, func(string) bool { return true }, peer, whole)
}
