package bitcode

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/testenv"
)

// sample returns what clang-22 -c -flto=thin -fsplit-lto-unit makes of testdata/split-lto.cpp.
func sample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/split-lto.bc")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wrapped(data []byte) []byte {
	header := []byte(wrapperMagic)
	for _, word := range []int{0, 20, len(data), 7} {
		header = binary.LittleEndian.AppendUint32(header, uint32(word))
	}
	return slices.Concat(header, data, []byte("junk"))
}

func TestSplit(t *testing.T) {
	data := sample(t)
	for name, c := range map[string]struct {
		data      []byte
		functions []int
	}{
		"bare":    {data, []int{2, 0}},
		"wrapped": {wrapped(data), []int{2, 0}},
		"padded":  {slices.Concat(data, make([]byte, 13), []byte("\n")), []int{2, 0}},
		"joined":  {slices.Concat(data, data), []int{2, 0, 2, 0}},
	} {
		modules, err := Split(c.data)
		var functions []int
		for _, m := range modules {
			functions = append(functions, m.Functions)
			if !bytes.Contains(m.names, []byte("_ZN1A1fEi")) {
				t.Errorf("%s: a module lacks its names", name)
			}
		}
		if err != nil || !slices.Equal(functions, c.functions) {
			t.Errorf("%s: got %v, %v", name, functions, err)
		}
	}
}

// A cut between two blocks leaves the modules without names, which llvm-dis refuses.
func TestSplitNoticesEveryCut(t *testing.T) {
	for _, data := range [][]byte{sample(t), wrapped(sample(t))} {
		for size := range len(data) - len("junk") {
			if modules, err := Split(data[:size]); err == nil && modules[0].names != nil {
				t.Fatalf("%d of %d bytes pass", size, len(data))
			}
		}
	}
}

func TestTooManyModules(t *testing.T) {
	if _, err := Split(bytes.Repeat(sample(t), maxModules/2+1)); err == nil || !strings.Contains(err.Error(), "limit of 4096 modules") {
		t.Errorf("got %v", err)
	}
}

func FuzzSplit(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		modules, _ := Split(data)
		for _, m := range modules {
			alone, _ := io.ReadAll(m.file())
			if again, err := Split(alone); err != nil || len(again) != 1 || again[0].Functions != m.Functions {
				t.Errorf("a module by itself gives %d modules, %v", len(again), err)
			}
		}
	})
}

func TestExitStatusIsNotYetSuccess(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for llvm-dis are shell scripts")
	}
	for _, utility := range []string{"cat", "sleep", "yes"} {
		testenv.Tool(t, utility)
	}
	const whole = `printf '; ModuleID\ndefine\ndefine\n'`
	cases := map[string]string{
		whole:                                 "",
		whole + "; echo careful >&2":          "careful",
		"true":                                "llvm-dis failed: its output is empty or cut short",
		`printf '; ModuleID\ndefine\ndefine'`: "llvm-dis failed: its output is empty or cut short",
		`printf '; ModuleID\ndefine\n'`:       "llvm-dis failed: it printed 1 of the module's 2 functions",
		"exec yes":                            "llvm-dis failed: what it printed is not a module",
		whole + "; echo 'a\nb' >&2; exit 1":   "llvm-dis failed: a (exit status 1)",
		whole + "; kill -9 $$":                "llvm-dis failed: (signal: killed)",
		whole + "; exec sleep 60":             "llvm-dis did not finish within the limit of 100ms; the bitcode may be damaged",
	}
	if runtime.GOOS == "linux" {
		cases["cat >/dev/null; ulimit -v >&2; "+whole] = "2097152"
	}
	for script, want := range cases {
		tool := filepath.Join(t.TempDir(), "llvm-dis")
		if err := os.WriteFile(tool, []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
		d := Disassembler{tools: []string{tool}}
		if strings.Contains(script, "sleep") {
			d.patience = 100 * time.Millisecond
		}
		got, err := d.Run(Module{Functions: 2}, func(r io.Reader) (int, error) {
			text, err := io.ReadAll(r)
			return bytes.Count(text, []byte("define")), err
		})
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}
