package defuse_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

func Example() {
	g, _ := graph.FromSuccs([][]graph.Node{{1}, {1, 2}, {}})
	loop, _ := loops.New(g).LoopOf(1)

	var b defuse.Builder
	pair, limit := b.Declare(), b.Declare()
	high := b.Alias(pair, 4)
	b.Define(limit, defuse.Site{Instruction: 1, Block: 0}, 0, 3)
	b.Define(pair, defuse.Site{Instruction: 2, Block: 0}, 0, 3)
	b.Define(high, defuse.Site{Instruction: 3, Block: 1}, 0, 3)
	b.Use(limit, defuse.Site{Instruction: 3, Block: 1})

	t := b.Table()
	for _, d := range t.Defs(pair) {
		fmt.Printf("instruction %d writes bytes %d-%d, unique: %v\n", d.Instruction, d.First, d.Last, d.Unique)
	}
	fmt.Println(t.WrittenIn(pair, loop), t.WrittenIn(limit, loop), len(t.Uses(limit)))
	// Output:
	// instruction 2 writes bytes 0-3, unique: true
	// instruction 3 writes bytes 4-7, unique: true
	// true false 1
}

type only graph.Node

func (o only) Contains(n graph.Node) bool { return n == graph.Node(o) }

// The twin follows alias chains link by link, and counts writes byte by byte.
func TestAgainstCountingBytes(t *testing.T) {
	for seed := range uint64(2000) {
		r := rand.New(rand.NewPCG(seed, 0))
		var b defuse.Builder
		bases, offsets := []defuse.Var{b.Declare()}, []int{0}
		for range r.IntN(6) {
			if base, offset := defuse.Var(r.IntN(len(bases))), r.IntN(9); r.IntN(2) == 0 {
				b.Alias(base, offset)
				bases, offsets = append(bases, base), append(offsets, offset)
			} else {
				bases, offsets = append(bases, b.Declare()), append(offsets, 0)
			}
		}
		resolve := func(v defuse.Var) (root defuse.Var, offset int) {
			for ; bases[v] != v; v = bases[v] {
				offset += offsets[v]
			}
			return v, offset
		}
		defs, uses, writes := map[defuse.Var][]defuse.Def{}, map[defuse.Var][]defuse.Site{}, map[[2]int]int{}
		for i := range r.IntN(16) {
			v, at := defuse.Var(r.IntN(len(bases))), defuse.Site{Instruction: i, Block: graph.Node(r.IntN(3))}
			root, offset := resolve(v)
			if r.IntN(3) == 0 {
				b.Use(v, at)
				uses[root] = append(uses[root], at)
				continue
			}
			first, size := r.IntN(24), 1+r.IntN(8)
			b.Define(v, at, first, first+size-1)
			defs[root] = append(defs[root], defuse.Def{Site: at, First: offset + first, Last: offset + first + size - 1})
			for j := range size {
				writes[[2]int{int(root), offset + first + j}]++
			}
		}
		table := b.Table()
		for v := range defuse.Var(len(bases)) {
			root, offset := resolve(v)
			written := false
			for i := range defs[root] {
				d := &defs[root][i]
				d.Unique, written = true, written || d.Block == 1
				for j := d.First; j <= d.Last; j++ {
					d.Unique = d.Unique && writes[[2]int{int(root), j}] == 1
				}
			}
			if gotRoot, gotOffset := table.Root(v); gotRoot != root || gotOffset != offset || table.WrittenIn(v, only(1)) != written ||
				!slices.Equal(table.Defs(v), defs[root]) || !slices.Equal(table.Uses(v), uses[root]) {
				t.Fatalf("seed %d, variable %d: got %v and %v, want %v and %v", seed, v, table.Defs(v), table.Uses(v), defs[root], uses[root])
			}
		}
	}
}
