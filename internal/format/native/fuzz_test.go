package native

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

// askEverything reads data, and asks its functions all that a command may. The only
// failure allowed is an error that names the file.
func askEverything(t *testing.T, data []byte) (isRead bool) {
	module, err := Read(source.FromString("file", string(data)), ir.Options{Workers: 1})
	if err != nil {
		if fault, ok := errors.AsType[*source.Error](err); !ok || !strings.HasPrefix(fault.File, "file") {
			t.Errorf("%v does not name the file", err)
		}
		return false
	}
	module.Sources()
	for _, code := range module.Functions {
		f := analyse(t, code)
		f.Title()
		for n := range f.Graph().Nodes() {
			f.Place(n)
			f.LocateBlock(n)
			f.Contents(n)
			if text, addresses := f.BlockText(n), f.Addresses(n); len(text) != len(addresses) {
				t.Errorf("%d lines for %d instructions", len(text), len(addresses))
			}
		}
		for l := range f.Loops().All() {
			f.Locate(l)
		}
		if _, err := f.Examine(f.Analysis); err != nil {
			t.Error(err)
		}
	}
	return true
}

// seeds builds small files of every kind.
func seeds(t testing.TB) (files [][]byte) {
	if testing.Short() {
		t.Skip("it runs compilers")
	}
	out := filepath.Join(t.TempDir(), "out")
	for _, flags := range []string{
		"flow.c --target=x86_64-linux-gnu -c", "flow.c --target=aarch64-linux-gnu -shared -fPIC", "throw.cpp --target=x86_64-linux-gnu -shared -fPIC -s",
		"throw.cpp --target=x86_64-apple-macos11 -c", "flow.c --target=arm64-apple-macos11",
		"flow.c --target=aarch64-windows-msvc -c", "flow.c --target=x86_64-windows-msvc -Wl,/entry:main,/subsystem:console,/debug:dwarf",
	} {
		cmd := exec.Command(testenv.Tool(t, "clang-22"), strings.Fields("-w -O2 -gdwarf -DBARE -fno-stack-protector -nostdlib -fuse-ld=lld "+flags)...)
		cmd.Args, cmd.Dir = append(cmd.Args, "-o", out), "testdata/programs"
		if complaints, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", flags, err, complaints)
		}
		data, err := os.ReadFile(out)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, data)
	}
	return files
}

func FuzzRead(f *testing.F) {
	for _, data := range seeds(f) {
		f.Add(data)
	}
	f.Add([]byte("!<arch>\n//                                              4         `\nab/\n/0                                              4         `\n\x7fELF"))
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x01\x01\x00\x00\x07\x00\x00\x00\x03\x00\x00\x00\x1c\x00\x00\x00\x04\x00\x00\x00\x00\xcf\xfa\xed\xfe"))
	f.Fuzz(func(t *testing.T, data []byte) { askEverything(t, data) })
}

func TestDamagedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i, whole := range seeds(t) {
		if !askEverything(t, whole) {
			t.Fatalf("file %d is not read", i)
		}
		for range 50 {
			// A PE file's last section is padded, so only an earlier cut must be noticed.
			if size := random.IntN(len(whole) - 512); askEverything(t, whole[:size]) {
				t.Errorf("the first %d of the %d bytes of file %d pass for a file", size, len(whole), i)
			}
			damaged := slices.Clone(whole)
			for range 1 + random.IntN(40) {
				damaged[random.IntN(len(damaged))] = byte(random.Uint32())
			}
			askEverything(t, damaged)
		}
	}
}
