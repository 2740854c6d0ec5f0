package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/graphtest"
)

// randomFunc makes valid SSA on random control flow. Each block prints a value.
func randomFunc(r *rand.Rand, size int) (adapter, *gyre.Analysis) {
	succs := graphtest.RandomSuccs(r, size)
	fn := &Func{[]*Block{{Name: "entry"}}}
	for i := range succs {
		fn.Blocks = append(fn.Blocks, &Block{Name: fmt.Sprint("b", i)})
	}
	fn.Blocks[0].Succs = []*Block{fn.Blocks[1]}
	for i, list := range succs {
		for _, to := range list {
			fn.Blocks[i+1].Succs = append(fn.Blocks[i+1].Succs, fn.Blocks[to+1])
		}
	}
	g, blocks, _ := graph.FromBlocks(fn.Blocks, func(b *Block) []*Block { return b.Succs })
	ir, a := adapter{fn, blocks}, gyre.New(g)

	pick := func(n graph.Node) *Value {
		values := []*Value{{Name: strconv.Itoa(r.IntN(9))}}
		for d := range a.Dom().Dominators(n) {
			values = append(values, slices.DeleteFunc(slices.Clone(ir.Values(d)), func(v *Value) bool { return v.Name == "" })...)
		}
		return values[r.IntN(len(values))]
	}
	for _, n := range g.Search().Preorder() {
		b := blocks.Value(n)
		for i := range r.IntN(3) * min(int(n), 1) {
			b.Add(fmt.Sprint("p", n, "_", i), "phi")
		}
		b.Add(fmt.Sprint("v", n), "add", pick(n), pick(n), b.Add(fmt.Sprint("in", n), "input"))
		b.Add("", "print", pick(n))
		b.Add("", "switch", b.Values[1])
	}
	for n := range g.Nodes() {
		for _, phi := range ir.Phis(n) {
			for _, pred := range g.Preds(n) {
				ir.SetIncoming(phi, pred, pick(pred))
				if a.Dom().Dominates(n, pred) && r.IntN(3) == 0 {
					ir.SetIncoming(phi, pred, phi)
				}
			}
		}
	}
	return ir, a
}

// run interprets fn until it has printed enough.
func run(t *testing.T, fn *Func) (printed []int) {
	const unset = -1
	input, state := rand.New(rand.NewPCG(1, 1)), map[*Value]int{undefined: unset}
	get := func(v *Value) int {
		if n, err := strconv.Atoi(v.Name); err == nil {
			return n
		}
		return state[v]
	}
	for b, from := fn.Blocks[0], (*Block)(nil); len(printed) < 150; {
		incoming := make([]int, len(b.Phis))
		for i, phi := range b.Phis {
			incoming[i] = get(phi.Args[slices.Index(phi.From, from)])
		}
		for i, phi := range b.Phis {
			state[phi] = incoming[i]
		}
		way := 0
		for _, v := range b.Values {
			sum := 0
			for _, arg := range v.Args {
				sum += get(arg)
				if get(arg) == unset {
					t.Fatalf("%v reads an undefined value in\n%v", v, fn)
				}
			}
			state[v] = sum % 1000003
			switch v.Op {
			case "input":
				state[v] = input.IntN(1000)
			case "print":
				printed = append(printed, sum)
			case "switch":
				way = sum
			}
		}
		if len(b.Succs) == 0 {
			break
		}
		b, from = b.Succs[way%len(b.Succs)], b
	}
	return printed
}

// verify checks by definition that the IR matches the graph and is valid SSA.
// It reports whether it is loop-closed too.
func verify(t *testing.T, ir adapter, a *gyre.Analysis) (closed bool) {
	g := a.Graph()
	if err := a.Loops().Verify(); err != nil {
		t.Fatal(err)
	}
	dominates, bodies := graphtest.Dominance(g, g.Succs, g.Entry()), graphtest.NaturalLoops(g)
	closed = true
	for n := range g.Nodes() {
		for e := range g.OutEdges(n) {
			graphtest.Equal(t, ir.blocks.Value(n).Succs[e.Index], ir.blocks.Value(e.To), "edge", e)
		}
		for _, phi := range ir.Phis(n) {
			var from []graph.Node
			for _, b := range phi.From {
				pred, _ := ir.blocks.Node(b)
				from = append(from, pred)
			}
			graphtest.SameBag(t, from, slices.Compact(slices.Sorted(slices.Values(g.Preds(n)))), "entries of", phi)
		}
		for _, v := range ir.Values(n) {
			for _, u := range ir.Uses(v) {
				if !dominates[g.Entry()][u.Block] {
					continue
				}
				graphtest.Equal(t, dominates[n][u.Block], true, v, "dominates", u.User)
				closed = closed && !slices.ContainsFunc(bodies, func(body graphtest.Set) bool { return body != nil && body[n] && !body[u.Block] })
			}
		}
	}
	escapes := false
	for range canon.Escapes(a, ir) {
		escapes = true
	}
	graphtest.Equal(t, escapes, !closed, "Escapes")
	return closed
}

func TestTransformsKeepBehaviour(t *testing.T) {
	var separated, dispatched, cut int
	seeds := uint64(1200)
	if testing.Short() {
		seeds = 400
	}
	for seed := range seeds {
		r := rand.New(rand.NewPCG(seed, 0))
		ir, a := randomFunc(r, 2+r.IntN(18))
		want := run(t, ir.fn)
		check := func(step string) (closed bool) {
			graphtest.SameList(t, run(t, ir.fn), want, "output after", step, "with seed", seed)
			return verify(t, ir, a)
		}
		tr := canon.NewSSA(a, ir)
		if seed%2 == 0 {
			dispatched += tr.MakeReducible().Dispatches
			check("MakeReducible")
			graphtest.Equal(t, a.Cycles().IsReducible(), true, "reducible with seed", seed)
		}
		tr.KeepLCSSA = seed%3 != 0
		if tr.KeepLCSSA {
			tr.CloseLoops()
			graphtest.Equal(t, check("CloseLoops"), true, "closed with seed", seed)
		}
		result := tr.Simplify()
		separated, cut = separated+result.LoopsSeparated, cut+result.DeadBlocksCut
		graphtest.Equal(t, check("Simplify") || !tr.KeepLCSSA, true, "still closed with seed", seed)
		graphtest.Equal(t, len(canon.Problems(a)), 0, "problems with seed", seed)
	}
	if min(separated, dispatched, cut) < 5 {
		t.Errorf("too few cases: %d separated, %d dispatched, %d cut", separated, dispatched, cut)
	}
}
