package native

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

var recorded = flag.String("recorded", "", "hold this `file`, built with "+recordFlags+", to clang's record")

// recordFlags make clang keep a record of its blocks and edges.
const recordFlags = "-fbasic-block-address-map -mllvm -pgo-analysis-map=br-prob"

// An analysed is a function with an Analysis of its own.
type analysed struct {
	*function
	*gyre.Analysis
}

func analyse(t testing.TB, code ir.Function) analysed {
	t.Helper()
	f := analysed{code.(*function), gyre.New(new(graph.Graph))}
	if err := f.Load(f.Analysis); err != nil {
		t.Fatal(err)
	}
	return f
}

// An edge goes from the start of one of the compiler's blocks to that of another.
type edge struct{ from, to uint64 }

func (e edge) String() string { return fmt.Sprintf("%#x→%#x", e.from, e.to) }

// A record is the compiler's own graph of a function, without its empty blocks.
type record struct {
	name   string
	entry  uint64
	starts []uint64 // sorted
	succs  map[uint64][]uint64
}

func (w workshop) records(name string) (all []record) {
	var files []struct {
		BBAddrMap []struct {
			Function struct {
				Name   string
				At     uint64
				Ranges []struct {
					Base   uint64                              `json:"Base Address"`
					Blocks []struct{ ID, Offset, Size uint64 } `json:"BB Entries"`
				} `json:"BB Ranges"`
				Analyses struct {
					Blocks []struct{ Successors []struct{ ID uint64 } } `json:"PGO BB entries"`
				} `json:"PGO analyses"`
			}
		}
	}
	if err := json.Unmarshal([]byte(w.run("llvm-readobj-22 --bb-addr-map --elf-output-style=JSON "+name)), &files); err != nil {
		w.Fatal(err)
	}
	for _, item := range files[0].BBAddrMap {
		f := item.Function
		addresses, succs, i := map[uint64]uint64{}, map[uint64][]uint64{}, 0
		for _, part := range f.Ranges {
			for _, block := range part.Blocks {
				if block.Size > 0 {
					addresses[block.ID] = part.Base + block.Offset
				}
				for _, succ := range f.Analyses.Blocks[i].Successors {
					succs[block.ID] = append(succs[block.ID], succ.ID)
				}
				i++
			}
		}
		var after func(id uint64) []uint64
		after = func(id uint64) (found []uint64) {
			for _, succ := range succs[id] {
				if address, ok := addresses[succ]; ok {
					found = append(found, address)
				} else {
					found = append(found, after(succ)...)
				}
			}
			return found
		}
		r := record{f.Name, f.At, slices.Sorted(maps.Values(addresses)), map[uint64][]uint64{}}
		for id, address := range addresses {
			r.succs[address] = after(id)
		}
		all = append(all, r)
	}
	return all
}

// edges returns those that the entry reaches.
func (r record) edges() map[edge]bool {
	edges, seen := map[edge]bool{}, map[uint64]bool{r.entry: true}
	for work := []uint64{r.entry}; len(work) > 0; work = work[1:] {
		for _, succ := range r.succs[work[0]] {
			edges[edge{work[0], succ}] = true
			if !seen[succ] {
				seen[succ], work = true, append(work, succ)
			}
		}
	}
	return edges
}

// edgesOf translates gyre's graph, whose blocks may be longer or shorter, to r's blocks.
func (r record) edgesOf(f analysed) map[edge]bool {
	around := func(address uint64) uint64 {
		i, _ := slices.BinarySearch(r.starts, address+1)
		return r.starts[max(i-1, 0)]
	}
	edges := map[edge]bool{}
	for n, block := range f.blocks {
		for i, start := range r.starts {
			if start > block.Start && block.Range().Holds(start) {
				edges[edge{r.starts[i-1], start}] = true
			}
		}
		for _, succ := range f.Graph().Succs(graph.Node(n)) {
			if to := f.blocks[succ].Start; around(to) == to {
				edges[edge{around(block.Last()), to}] = true
			}
		}
	}
	return edges
}

// holdToRecord compares the edges of a file, whole and stripped, with clang's.
func (w workshop) holdToRecord(name string) {
	records := w.records(name)
	if len(records) == 0 {
		w.Fatal("the file has no record")
	}
	w.run("llvm-objcopy-22 --strip-all --remove-section=.llvm_bb_addr_map " + name + " stripped")
	for _, file := range []string{name, "stripped"} {
		byEntry := map[uint64]ir.Function{}
		for _, code := range w.read(file).Functions {
			byEntry[code.Features().Machine.Address()] = code
		}
		for _, r := range records {
			if byEntry[r.entry] == nil {
				w.Errorf("%s: %s is missing", file, r.name)
				continue
			}
			f := analyse(w.T, byEntry[r.entry])
			want, got := r.edges(), r.edgesOf(f)
			if missed, invented := without(want, got), without(got, want); len(missed)+len(invented)+len(f.unresolved) > 0 {
				w.Errorf("%s: %s: missed %v, invented %v, unresolved %#x", file, r.name, missed, invented, f.unresolved)
			}
		}
	}
}

func without(all, others map[edge]bool) (rest []string) {
	for e := range all {
		if !others[e] {
			rest = append(rest, e.String())
		}
	}
	slices.Sort(rest)
	return rest
}

func TestEdgesAreClangs(t *testing.T) {
	if *recorded != "" {
		newWorkshop(t).holdToRecord(*recorded)
		return
	}
	const arm64 = "--target=aarch64-linux-gnu -nostdlib -shared -fPIC "
	for _, flags := range []string{
		"-O0", "-O1 -fno-pic -no-pie", "-O2 -fcf-protection -fno-plt", "-O3 -march=x86-64-v4", "-Os -fno-pic -static", "-Oz",
		"-O2 -mretpoline",
		"-O2 -flto -Wl,--lto-basic-block-address-map,-mllvm,-pgo-analysis-map=br-prob",
		arm64 + "-O0", arm64 + "-O2 -mbranch-protection=standard", arm64 + "-O3 -march=armv9-a", arm64 + "-Os",
	} {
		for _, compile := range []string{"clang-22 flow.c", "clang++-22 throw.cpp"} {
			t.Run(strings.Fields(compile)[1]+" "+flags, func(t *testing.T) {
				w := newWorkshop(t)
				w.run(compile + " -w -fuse-ld=lld -o program " + recordFlags + " " + flags)
				w.holdToRecord("program")
			})
		}
	}
}
