package cli

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	pprof "github.com/google/pprof/profile"
)

// A forgery is a made-up profile of testdata/hot/made.s.
type forgery struct {
	workshop
	*pprof.Profile
	labels map[string]uint64
	bias   uint64 // from an address as linked to one in the process
}

const madeID = "0123456789abcdef"

func (w workshop) link(flags string) {
	w.run("clang-22 --target=x86_64-linux-gnu -g -nostdlib -fuse-ld=lld -Wl,-e,driver,-Bsymbolic made.s " + flags)
}

// newForgery links a program whose offsets differ from its addresses, and loads it elsewhere.
func newForgery(t *testing.T) *forgery {
	f := &forgery{workshop: newWorkshop(t), labels: make(map[string]uint64), bias: 0x7f0000000000}
	t.Chdir(f.dir)
	f.link("-pie -o app -Wl,--build-id=0x" + madeID)
	file, err := elf.Open("app")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	symbols, _ := file.Symbols()
	for _, s := range symbols {
		f.labels[s.Name] = s.Value
	}
	text := file.Section(".text")
	f.Profile = &pprof.Profile{
		SampleType: []*pprof.ValueType{{Type: "samples", Unit: "count"}},
		Mapping: []*pprof.Mapping{
			{ID: 1, Start: f.bias + text.Addr, Limit: f.bias + text.Addr + text.Size, Offset: text.Offset, File: f.path("app"), BuildID: madeID},
			{ID: 2, Start: 0x1000, Limit: 0x2000, File: "/nowhere/libgone.so"},
		},
	}
	return f
}

// add takes frames such as "inner", "again+4", "gone" and "kernel", the running one first.
func (f *forgery) add(weight int64, frames ...string) {
	sample := &pprof.Sample{Value: []int64{weight}}
	for _, frame := range frames {
		label, distance, _ := strings.Cut(frame, "+")
		n, _ := strconv.ParseUint(distance, 10, 64)
		l := &pprof.Location{ID: uint64(len(f.Location) + 1), Mapping: f.Mapping[0], Address: f.bias + f.labels[label] + n}
		switch label {
		case "gone":
			l.Mapping, l.Address = f.Mapping[1], 0x1800
		case "kernel":
			l.Mapping, l.Address = nil, 0xffffffff81000000
		}
		f.Location, sample.Location = append(f.Location, l), append(sample.Location, l)
	}
	f.Sample = append(f.Sample, sample)
}

func (f *forgery) save() {
	var data bytes.Buffer
	_ = f.Write(&data)
	if err := os.WriteFile("p", data.Bytes(), 0o666); err != nil {
		f.Fatal(err)
	}
}

// shares spells the rows of a command's JSON, each by the label of its header.
func (f *forgery) shares(args ...string) string {
	f.Helper()
	var rows []string
	for _, row := range objects[hotRow](f.T, outputOf(f.T, append(args, "--format", "json")...)) {
		name := row.Function
		for label, address := range f.labels {
			if len(row.Copies) > 0 && row.Copies[0].Header == fmt.Sprintf("%#x", address) {
				name = label
			}
		}
		rows = append(rows, fmt.Sprintf("%s%s %.4g %.4g", strings.Repeat(">", row.Depth), name, 100*row.Self, 100*row.Total))
	}
	return strings.Join(rows, ", ")
}

// fill adds 100 samples.
func (f *forgery) fill() {
	f.add(30, "inner", "again+4", "again+4") // recursion
	f.add(20, "spin", "outer")               // a return address: the call is before the loop
	f.add(10, "spin+2", "tail+4")
	f.add(8, "again", "again") // a caller at the start of its call
	f.add(9, "after")
	f.add(7, "kernel", "inner") // an interrupt
	f.add(6, "gone", "last")    // a return address
	f.add(6, "left")
	f.add(4, "dead")
	f.save()
}

func TestSharesOfAMadeUpProfile(t *testing.T) {
	f := newForgery(t)
	f.fill()
	for command, want := range map[string]string{
		"hot p":                   "inner 30 37, spin 30 30, outer 8 61, last 0 16",
		"hot p app --top 2":       "inner 30 37, spin 30 30",
		"hot p --sort total":      "outer 8 61, inner 30 37, spin 30 30, last 0 16",
		"hot p --tree":            ">outer 8 61, >>inner 30 37, >>last 0 16, >spin 30 30",
		"hot p --tree --top 3":    ">outer 8 61, >>inner 30 37, >spin 30 30",
		"hot p --function leaf":   "spin 30 30",
		"hot p --functions":       "driver 47 90, leaf 30 30, tangle 6 6, cold 4 4",
		"explain app --profile p": "inner 30 37, spin 30 30, outer 8 61, last 0 16, unused 0 0",
	} {
		if got := f.shares(strings.Fields(command)...); got != want {
			t.Errorf("%s: got  %s\nwant %s", command, got, want)
		}
	}
}

func TestSummaryAccountsForEverySample(t *testing.T) {
	f := newForgery(t)
	f.fill()
	stdout, stderr, status := gyre("", "hot", "p", "--top", "1")
	const row, summary = "  self  total\n 30.0%  37.0%  ███░  made.s:", `

1 of 4 loops with samples; --top 0 shows all.
100 samples:
 68.0%  in loops; 81.0% with what they call
  9.0%  outside any loop (driver 9.0%)
  6.0%  in irreducible regions, which are not loops (tangle 6.0%)
  4.0%  in code that no known edge leads to, which may hold loops (cold 4.0%)
  7.0%  in the kernel
  6.0%  in /nowhere/libgone.so, which was not found
`
	if status != 0 || !strings.HasPrefix(stdout, row) || !strings.HasSuffix(stdout, summary) || !strings.Contains(stderr, "libgone.so: the profile has samples in this file") {
		t.Errorf("exit status %d\n%s%s", status, stdout, stderr)
	}
	if text := outputOf(t, "hot", "p", "--function", "leaf"); !strings.Contains(text, " 57.0%  in functions that were left out\n") {
		t.Error(text)
	}
}

func (w workshop) wantFailure(command, message string) {
	w.Helper()
	stdout, stderr, status := gyre("", strings.Fields(command)...)
	if status != statusFailure || stdout != "" || !strings.Contains(stderr, message) {
		w.Errorf("%s: exit status %d, and %q; want %q", command, status, stdout+stderr, message)
	}
}

func TestProgramMustBeTheOneThatWasProfiled(t *testing.T) {
	f := newForgery(t)
	f.link("-pie -o rebuilt -Wl,--build-id=0xfeed")
	f.run("clang-22 --target=x86_64-linux-gnu -c made.s")
	f.add(1, "inner")
	f.save()
	const otherBuild = "this is not the build that was profiled: its build id is feed, and the profile has " + madeID
	f.wantFailure("hot p rebuilt", "rebuilt: "+otherBuild)
	f.wantFailure("explain rebuilt --profile p", otherBuild)
	f.wantFailure("hot p app ./app", "name it once")
	f.wantFailure("hot p made.o", "cannot be found in an object file")
	f.wantFailure("hot p absent", "absent: ")
	f.wantFailure("explain --profile p", "name the program")
	f.wantFailure("explain app --sample-type cpu", "needs --profile")
	f.wantFailure("hot p --sample-type cpu", "one of samples")
	if stdout, stderr, _ := gyre("digraph { a -> a }", "explain", "-", "--from", "dot", "--profile", "p"); stdout != "" || !strings.Contains(stderr, "those of p are in "+f.path("app")) {
		t.Errorf("on a graph: %q", stdout+stderr)
	}

	rename := func(from, to string) {
		if err := os.Rename(from, to); err != nil {
			t.Fatal(err)
		}
	}
	rename("app", "moved")
	f.wantFailure("hot p", "was not found; if it has moved, name it: gyre hot p FILE")
	rename("rebuilt", "app")
	f.wantFailure("hot p", otherBuild)
	if got := f.shares("hot", "p", "moved"); got != "inner 100 100, outer 0 100" {
		t.Errorf("after a move: %s", got)
	}

	// go test runs its program in a folder that it then removes, and leaves a copy here.
	f.Mapping[0].File = "/nowhere/moved"
	f.save()
	if got := f.shares("hot", "p"); got != "inner 100 100, outer 0 100" {
		t.Errorf("beside the profile: %s", got)
	}
}

func TestProgramWithoutABuildID(t *testing.T) {
	f := newForgery(t)
	f.Mapping[0].BuildID = ""
	f.add(1, "inner")
	f.save()
	if got := f.shares("hot", "p"); got != "inner 100 100, outer 0 100" {
		t.Errorf("got %s", got)
	}
	later := time.Now().Add(time.Hour)
	if err := os.Chtimes("app", later, later); err != nil {
		t.Fatal(err)
	}
	f.wantFailure("hot p", "newer than the profile")
	if stdout, stderr, status := gyre("", "hot", "p", "app"); status != 0 || stdout == "" || !strings.Contains(stderr, "newer than the profile") {
		t.Errorf("exit status %d, and %q", status, stdout+stderr)
	}

	// Without mappings, the addresses are as linked.
	f.Mapping, f.Location[0].Mapping, f.Location[0].Address = nil, nil, f.labels["spin"]
	f.save()
	f.wantFailure("hot p", "does not name its program")
	if got := f.shares("hot", "p", "app"); got != "spin 100 100" {
		t.Errorf("without mappings: %s", got)
	}
}

// Go's profiles have no build ids on macOS and Windows, and count from the start of the image.
func TestGoProfileOfAnotherSystem(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles Go's library for two systems")
	}
	for system, base := range map[string]uint64{"darwin/arm64": 0x100000000, "windows/amd64": 0x140000000} {
		t.Run(system, func(t *testing.T) {
			f := &forgery{workshop: newWorkshop(t), labels: make(map[string]uint64), bias: 0x7f0000000000}
			t.Chdir(f.dir)
			const text = "package main\n\nfunc main() {\n\tfor i := 0; ; i++ {\n\t\tprintln(i)\n\t}\n}\n"
			if err := os.WriteFile("count.go", []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			f.run("go build -ldflags=-s -o app count.go", "GOOS="+filepath.Dir(system), "GOARCH="+filepath.Base(system))
			loop := objects[hotRow](t, outputOf(t, "explain", "app", "--function", `^main\.main$`, "--format", "json"))[0]
			f.labels["loop"], _ = strconv.ParseUint(loop.Copies[0].Header, 0, 64)
			f.Profile = &pprof.Profile{
				SampleType: []*pprof.ValueType{{Type: "samples"}},
				Mapping:    []*pprof.Mapping{{ID: 1, Start: f.bias + base, Limit: f.bias + base + 1<<24, File: f.path("app")}},
				Function:   []*pprof.Function{{ID: 1, Name: "main.main", Filename: "count.go"}},
			}
			f.add(1, "loop")
			accepted := 0
			for line := range int64(7) { // of which the header is on one
				f.Location[0].Line = []pprof.Line{{Function: f.Function[0], Line: line + 1}}
				f.save()
				if _, stderr, _ := gyre("", "hot", "p"); strings.Contains(stderr, "not the build that was profiled") {
					continue
				}
				accepted++
				if got := f.shares("hot", "p"); got != "loop 100 100" {
					t.Errorf("got %s", got)
				}
			}
			if accepted != 1 {
				t.Errorf("%d lines are taken for the header's", accepted)
			}
		})
	}
}

func TestPerfIsMissing(t *testing.T) {
	w := newWorkshop(t)
	t.Chdir(w.dir)
	t.Setenv("PATH", w.dir)
	if err := os.WriteFile("perf.data", []byte("PERFILE2"), 0o666); err != nil {
		t.Fatal(err)
	}
	w.wantFailure("hot perf.data", "install it (linux-perf on Debian")
}
