package native

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/object"
	"github.com/gyre/gyre/internal/graphtest"
)

// markedLines lists the lines of a source file that end in the comment "loop".
func (w workshop) markedLines(name string) (lines []int) {
	for i, line := range strings.Split(string(w.bytes(name)), "\n") {
		if strings.HasSuffix(line, "// loop") {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// holdToMarks wants loops at the marked lines of a source file and at no others, no
// unresolved jump in its functions, and a function called row to be inlined.
func (w workshop) holdToMarks(name, sourceName string) {
	w.Helper()
	marked, found, isInlined := w.markedLines(sourceName), map[int]bool{}, false
	for _, f := range w.load(name) {
		if at := f.LocateBlock(0); at == nil || filepath.Base(at.File) != sourceName {
			continue
		}
		if len(f.unresolved) > 0 {
			w.Errorf("%s: %s has unresolved jumps at %#x", name, f.Name(), f.unresolved)
		}
		// Compilers copy the indirect jumps of these, into cycles that have no statement.
		base, _, _ := strings.Cut(f.Name(), ".")
		isThreaded := slices.Contains([]string{"unbounded", "indexed", "threaded"}, base)
		for l := range f.Loops().All() {
			at := f.Locate(l)
			if at == nil || filepath.Base(at.File) != sourceName || isThreaded && !slices.Contains(marked, at.Line) {
				continue
			}
			found[at.Line] = true
			if strings.HasSuffix(at.Function, "row") {
				isInlined = len(at.InlinedAt) == 1 && strings.HasSuffix(at.InlinedAt[0].Function, "nest")
			}
		}
	}
	graphtest.Equal(w, fmt.Sprint(slices.Sorted(maps.Keys(found))), fmt.Sprint(marked), name, "lines")
	if !isInlined && strings.Contains(string(w.bytes(sourceName)), "row(") {
		w.Errorf("%s: the loop of row is not inlined in nest", name)
	}
}

// edges spells out the graph of a function.
func (f analysed) edges() string {
	var text strings.Builder
	for n := range f.Graph().Nodes() {
		fmt.Fprintln(&text, f.BlockName(n), f.Graph().Succs(n))
	}
	return text.String()
}

// holdToUnstripped wants each function with a loop to have the same graph in both files.
func (w workshop) holdToUnstripped(stripped, whole string) {
	w.Helper()
	graphs := map[uint64]string{}
	for _, f := range w.load(stripped) {
		graphs[f.Address()] = f.edges()
	}
	for _, f := range w.load(whole) {
		if f.Loops().Len() > 0 && graphs[f.Address()] != f.edges() {
			w.Errorf("%s is\n%sbut without symbols\n%s", f.Name(), f.edges(), graphs[f.Address()])
		}
	}
}

func (w workshop) function(file, name string) analysed {
	w.Helper()
	for _, code := range w.read(file).Functions {
		if code.Name() == name {
			return analyse(w.T, code)
		}
	}
	w.Fatalf("%s has no function %s", file, name)
	return analysed{}
}

// bare compiles flow.c without any library.
const bare = "clang-22 -w -O2 -fno-unroll-loops -fno-stack-protector -gdwarf -DBARE flow.c "

func TestContainers(t *testing.T) {
	const strip = " && llvm-strip-22 -o stripped program"
	for _, arch := range []string{"x86_64", "aarch64"} {
		for target, link := range map[string]string{
			"linux-gnu":       "clang-22 -fuse-ld=lld -nostdlib -Wl,-e,main -o program flow.o --target=" + arch + "-linux-gnu",
			"apple-macos11":   "ld64.lld-22 -platform_version macos 11 11 -o program flow.o -arch " + strings.Replace(arch, "aarch", "arm", 1) + " && dsymutil-22 program",
			"apple-macos13":   "ld64.lld-22 -platform_version macos 13 13 -fixup_chains -o program flow.o -arch " + strings.Replace(arch, "aarch", "arm", 1) + " && dsymutil-22 program",
			"windows-msvc":    "lld-link-22 /entry:main /subsystem:console /debug:dwarf /out:program flow.o",
			"w64-windows-gnu": "lld-link-22 /lldmingw /alternatename:__main=use /entry:main /subsystem:console /debug:dwarf /out:program flow.o",
		} {
			t.Run(arch+"-"+target, func(t *testing.T) {
				w := newWorkshop(t)
				w.run(bare + "-c --target=" + arch + "-" + target + " && " + link + strip + " && llvm-ar-22 rc lib.a flow.o")
				for _, name := range []string{"flow.o", "lib.a", "program"} {
					w.holdToMarks(name, "flow.c")
				}
				w.holdToUnstripped("stripped", "program")
			})
		}
	}
}

func TestGoPrograms(t *testing.T) {
	// Each target costs a build of the runtime, so not every pair is here.
	for _, target := range []string{"GOOS=linux GOARCH=amd64", "GOOS=linux GOARCH=arm64", "GOOS=darwin GOARCH=arm64", "GOOS=windows GOARCH=amd64"} {
		t.Run(target, func(t *testing.T) {
			w := newWorkshop(t)
			w.run(target + " go build -o program loops.go && " + target + " go build -ldflags=-s -o stripped loops.go")
			for _, name := range []string{"program", "stripped"} {
				w.holdToMarks(name, "loops.go")
				graphtest.Equal(t, w.function(name, "main.straight").Loops().Len(), 0, name, "loops of a stack check")
			}
		})
	}
}

func TestDebugInformation(t *testing.T) {
	const gcc = "gcc -w -O2 -o program flow.c "
	const separate = " && objcopy --only-keep-debug program program.debug && strip program && objcopy --add-gnu-debuglink=program.debug program"
	for _, build := range []string{
		gcc + "-gdwarf-4", gcc + "-gdwarf-5 -gz=zlib", gcc + "-g -gz=zlib-gnu", gcc + "-g -flto", gcc + "-g -O0", gcc + "-g -c -ffunction-sections",
		gcc + "-g" + separate, gcc + "-g -Wl,--build-id=none" + separate,
		bare + "-o program -gdwarf-4", bare + "-o program -gline-tables-only -gz=zstd -fuse-ld=lld", bare + "-o program -c -gz=zlib",
		"clang-14 -w -O1 -g -o program flow.c",
	} {
		t.Run(build, func(t *testing.T) {
			w := newWorkshop(t)
			w.run(build)
			w.holdToMarks("program", "flow.c")
		})
	}
	t.Run("rustc", func(t *testing.T) {
		w := newWorkshop(t)
		w.run("rustc -g -C opt-level=2 -o program loops.rs")
		w.holdToMarks("program", "loops.rs")
	})
}

func TestDebugFileOfAnotherBuildIsNotUsed(t *testing.T) {
	w := newWorkshop(t)
	w.run("gcc -w -O1 -g -o program.debug flow.c && gcc -w -O2 -o program flow.c && objcopy --add-gnu-debuglink=program.debug program")
	f := w.function("program", "rarely")
	l := slices.Collect(f.Loops().All())[0]
	if at := f.Locate(l); at != nil {
		t.Errorf("the loop is at %v", at)
	}
	graphtest.Equal(t, f.Place(l.Header()), fmt.Sprintf("rarely+%#x", f.blocks[l.Header()].Start-f.Address()))
}

func TestDebugFileIsFoundByBuildID(t *testing.T) {
	w := newWorkshop(t)
	w.run("gcc -w -O2 -g -Wl,--build-id=0xabcdef01 -o program flow.c && mkdir -p root/.build-id/ab && " +
		"objcopy --only-keep-debug program root/.build-id/ab/cdef01.debug && strip program")
	im, err := object.Open(w.bytes("program"))
	if err != nil {
		t.Fatal(err)
	}
	im.UseSeparateDebugFile(w.path("program"), w.path("root"))
	i := slices.IndexFunc(im.Symbols, func(s object.Symbol) bool { return s.Name == "nest" })
	if i < 0 || debuginfo.New(im, nil).Unit(im.Symbols[i].Address) == nil {
		t.Error("the symbols or the positions of the debug file are missing")
	}
}

func TestUniversalFile(t *testing.T) {
	w := newWorkshop(t)
	for _, arch := range []string{"x86_64", "arm64", "i386"} {
		w.run(bare + "-c --target=" + arch + "-apple-macos10.13 -o " + arch)
	}
	w.run("llvm-lipo-22 -create x86_64 arm64 i386 -output program")
	w.holdToMarks("program", "flow.c")
	module := w.read("program")
	var members []string
	for _, code := range module.Functions {
		if code.Name() == "nest" {
			members = append(members, filepath.Base(code.File()))
		}
	}
	graphtest.Equal(t, fmt.Sprint(members), "[program(x86_64) program(arm64)]")
	if len(module.Notes) != 1 || !strings.Contains(module.Notes[0].Error(), "left out: this is code for i386") {
		t.Errorf("the notes are %v", module.Notes)
	}
}

func TestRefusals(t *testing.T) {
	for build, want := range map[string]string{
		bare + "-c -o file --target=riscv64-linux-gnu":           "code for RISC-V",
		bare + "-c -o file --target=i686-linux-gnu":              "code for 32-bit x86",
		bare + "-c -o file --target=arm-linux-gnueabi":           "code for 32-bit arm",
		bare + "-c -o file --target=powerpc64-linux-gnu":         "code for big-endian ppc64",
		bare + "-c -o file --target=i686-windows-msvc":           "code for 32-bit x86",
		bare + "-c && ar rcT file flow.o":                        "thin archive",
		bare + "-c -flto && llvm-ar-22 rc file flow.o":           "LLVM bitcode",
		"gcc -w -c -O2 -flto -o file flow.c":                     "-ffat-lto-objects",
		bare + "&& objcopy --only-keep-debug a.out file":         "only debug information",
		bare + "&& llvm-strip-22 --strip-sections -o file a.out": "no section headers",
	} {
		t.Run(build, func(t *testing.T) {
			w := newWorkshop(t)
			w.run(build)
			if _, err := w.tryToRead("file"); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the error is %v, without %q", err, want)
			}
		})
	}
}

func TestColdPartBelongsToItsFunction(t *testing.T) {
	w := newWorkshop(t)
	w.run("gcc -w -O2 -o program flow.c && strip -o stripped program")
	f := w.function("program", "rarely")
	isCold := func(n graph.Node) bool {
		return strings.HasPrefix(f.Place(n), "rarely.cold+") && f.Loops().Depth(n) == 1
	}
	if !slices.ContainsFunc(slices.Collect(f.Graph().Nodes()), isCold) {
		t.Errorf("no block of the loop is in rarely.cold:\n%s", f.edges())
	}
	for _, code := range w.read("program").Functions {
		if strings.HasSuffix(code.Name(), ".cold") {
			t.Errorf("%s is a function", code.Name())
		}
	}
	w.holdToUnstripped("stripped", "program")
}

func TestAssembly(t *testing.T) {
	w := newWorkshop(t)
	w.run("gcc -c odd.s && gcc -shared -nostdlib -o odd.so odd.o")
	for _, name := range []string{"odd.o", "odd.so"} {
		var got []string
		for _, f := range w.load(name) {
			got = append(got, fmt.Sprintf("%s: %d loops, %d unresolved", f.Name(), f.Loops().Len(), len(f.unresolved)))
		}
		graphtest.Equal(t, strings.Join(got, "\n"), `spin: 1 loops, 0 unresolved
around_data: 1 loops, 0 unresolved
undecodable: 1 loops, 1 unresolved
anywhere: 0 loops, 1 unresolved
relative_tail: 0 loops, 0 unresolved
fails: 0 loops, 0 unresolved
sizeless: 1 loops, 0 unresolved`, name)
	}
}
