package native

import (
	"flag"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/flow"
	"github.com/gyre/gyre/internal/format/native/isa"
)

var traced = flag.String("traced", "", "hold the files that this `command` runs to its trace")

// A transfer goes from the address of an instruction to the next that has run.
type transfer struct{ from, to uint64 }

// callgrind runs a command, and returns the jumps and calls within each file.
func (w workshop) callgrind(command string) map[string][]transfer {
	w.run("GODEBUG=asyncpreemptoff=1 valgrind -q --tool=callgrind --callgrind-out-file=trace --collect-jumps=yes " +
		"--dump-instr=yes --dump-line=no --compress-pos=no --compress-strings=no " + command)
	byFile := map[string][]transfer{}
	var file, calledFile string
	lines := strings.Split(string(w.bytes("trace")), "\n")
	for i, line := range lines {
		key, value, _ := strings.Cut(line, "=")
		switch key {
		case "ob":
			file = value
		case "cob":
			calledFile = value
		case "jump", "jcnd", "calls": // a jump to a cold part counts as a call
			if calledFile == "" || calledFile == file {
				byFile[file] = append(byFile[file], transfer{w.number(strings.Fields(lines[i+1])[0]), w.number(strings.Fields(value)[1])})
			}
			calledFile = ""
		}
	}
	return byFile
}

func (w workshop) number(text string) uint64 {
	n, err := strconv.ParseUint(strings.TrimPrefix(text, "0x"), 16, 64)
	if err != nil {
		w.Fatal(err)
	}
	return n
}

// qemu runs a static program for arm64, and returns the jumps of its first thread.
func (w workshop) qemu(name string) (transfers []transfer) {
	w.run("GODEBUG=asyncpreemptoff=1 qemu-aarch64 -d exec,nochain -D trace " + name)
	program := w.read(name).Functions[0].(*function).image.program
	seen := map[transfer]bool{}
	var last uint64
	for _, match := range regexp.MustCompile(`(?m)^Trace 0: \S+ \[\w+/(\w+)/`).FindAllSubmatch(w.bytes("trace"), -1) {
		start := w.number(string(match[1]))
		// QEMU's blocks also end at a system instruction and at the end of a page.
		if t := (transfer{last, start}); last != 0 && start != last && !seen[t] {
			seen[t], transfers = true, append(transfers, t)
		}
		last = 0
		for address := start; last == 0 && address/4096 == start/4096; address += 4 {
			code := program.Image.From(address)
			if len(code) < 4 || code[3]&^1 == 0xd4 {
				break
			}
			if program.Set.Decode(code, address).Flow != isa.Next {
				last = address
			}
		}
	}
	return transfers
}

// holdToTrace wants an edge for each jump that stays within a function, and returns
// how many there were, and how many of them indirect.
func (w workshop) holdToTrace(name string, transfers []transfer) (jumps, indirect int) {
	module := w.read(name)
	program := module.Functions[0].(*function).image.program
	loaded := map[*flow.Function]analysed{}
	for _, t := range transfers {
		code := program.FunctionAt(t.from)
		if code == nil || program.Image.From(t.to) == nil {
			continue // in the PLT
		}
		kind := program.Set.Decode(program.Image.From(t.from), t.from).Flow
		if kind != isa.Branch && kind != isa.Jump && kind != isa.IndirectJump {
			continue
		}
		if program.FunctionAt(t.to) != code {
			continue
		}
		if _, ok := loaded[code]; !ok {
			loaded[code] = analyse(w.T, module.Functions[slices.Index(program.Functions, code)])
		}
		f := loaded[code]
		if f.image.isGo && t.to == code.Entry() && f.blockEndingAt(t.from) == graph.None {
			continue // the stack has grown, and the call starts again
		}
		if !f.hasEdge(t) {
			w.Errorf("%s: %s has no edge from %#x to %#x", name, f.Name(), t.from, t.to)
		}
		jumps++
		if kind == isa.IndirectJump {
			indirect++
		}
	}
	return jumps, indirect
}

func (f analysed) blockEndingAt(address uint64) graph.Node {
	return graph.Node(slices.IndexFunc(f.blocks, func(b flow.Block) bool { return b.Last() == address }))
}

func (f analysed) hasEdge(t transfer) bool {
	n := f.blockEndingAt(t.from)
	return n != graph.None && slices.ContainsFunc(f.Graph().Succs(n), func(s graph.Node) bool { return f.blocks[s].Start == t.to })
}

func TestTakenJumpsAreEdges(t *testing.T) {
	if *traced != "" {
		w := newWorkshop(t)
		for file, transfers := range w.callgrind(*traced) {
			if filepath.IsAbs(file) && !strings.Contains(file, "valgrind") {
				jumps, indirect := w.holdToTrace(file, transfers)
				t.Logf("%d jumps in %s, %d of them indirect", jumps, file, indirect)
			}
		}
		return
	}
	builds := []string{
		"go build -o program loops.go",
		"rustc -C opt-level=0 -o program loops.rs", "rustc -C opt-level=3 -o program loops.rs",
		"g++ -O0 -o program throw.cpp", "g++ -O2 -o program throw.cpp",
		"clang-14 -O1 -o program flow.c", "clang-14 -O2 -fno-pic -no-pie -o program flow.c",
	}
	for _, flags := range []string{"-O0", "-O0 -fno-pic -no-pie", "-O1", "-O2 -fcf-protection", "-O2 -fno-pic -static", "-O3 -flto", "-Os -fno-pic -no-pie"} {
		builds = append(builds, "gcc -o program flow.c "+flags)
	}
	for i, build := range builds {
		t.Run(build, func(t *testing.T) {
			w := newWorkshop(t)
			w.run(build + " && strip -o stripped program")
			trace := w.callgrind("./program")
			jumps, indirect := w.holdToTrace("program", trace[w.path("program")])
			strippedJumps, _ := w.holdToTrace("stripped", trace[w.path("program")])
			t.Logf("%d jumps, %d of them indirect", jumps, indirect)
			if jumps < 5 || strippedJumps < jumps || indirect < 6 && !strings.Contains(build, ".cpp") {
				t.Errorf("%d jumps, %d of them indirect; %d without symbols", jumps, indirect, strippedJumps)
			}
			for file, transfers := range trace {
				if strings.Contains(file, ".so") && i%2 == 0 {
					jumps, _ := w.holdToTrace(file, transfers)
					t.Logf("%d jumps in %s", jumps, file)
				}
			}
		})
	}
	t.Run("go for arm64", func(t *testing.T) {
		w := newWorkshop(t)
		w.run("GOARCH=arm64 go build -o program loops.go")
		jumps, indirect := w.holdToTrace("program", w.qemu("program"))
		t.Logf("%d jumps, %d of them indirect", jumps, indirect)
		if indirect < 9 {
			t.Error("the trace lacks the cases of the switch")
		}
	})
}
