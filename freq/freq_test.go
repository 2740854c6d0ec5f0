package freq_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/freq"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
)

func near(t *testing.T, got, want, tolerance float64, what ...any) {
	if !(math.Abs(got-want) <= tolerance*want) {
		t.Helper()
		t.Fatalf("%v: got %v, want %v", what, got, want)
	}
}

// weights holds one for each edge, by node and index.
type weights [][]float64

func newWeights(g *graph.Graph, pick func() float64) weights {
	w := make(weights, g.Len())
	for _, e := range gt.Edges(g) {
		w[e.From] = append(w[e.From], pick())
	}
	for _, list := range w {
		if len(list) > 0 && slices.Max(list) == 0 {
			list[0] = 1
		}
	}
	return w
}

func (w weights) of(e graph.Edge) float64 { return w[e.From][e.Index] }

// endless returns the nodes that come back to themselves whatever happens.
func (w weights) endless(g *graph.Graph) gt.Set {
	next := func(n graph.Node) (targets []graph.Node) {
		for e := range g.OutEdges(n) {
			if w.of(e) > 0 {
				targets = append(targets, e.To)
			}
		}
		return targets
	}
	reach, endless := make([]gt.Set, g.Len()), make(gt.Set, g.Len())
	for n := range reach {
		reach[n] = gt.Reach(g, next, graph.None, graph.Node(n))
	}
	for n := range g.Nodes() {
		endless[n] = len(g.Succs(n)) > 0 && !slices.ContainsFunc(reach[n].Nodes(), func(to graph.Node) bool { return !reach[to][n] })
	}
	return endless
}

// denseSolve solves the flow equations by Gauss-Jordan elimination, with so many
// digits that cancellation does no harm. It ignores the edges out of skipped nodes.
func denseSolve(g *graph.Graph, w weights, skipped gt.Set) []float64 {
	value := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(2048) }
	size := g.Len()
	rows := make([][]*big.Float, size) // the last column is the right-hand side
	for n := range rows {
		for range size + 1 {
			rows[n] = append(rows[n], value(0))
		}
		rows[n][n] = value(1)
	}
	rows[g.Entry()][size] = value(1)
	for _, e := range gt.Edges(g) {
		if sum := value(0); !skipped[e.From] {
			for _, weight := range w[e.From] {
				sum.Add(sum, value(weight))
			}
			rows[e.To][e.From].Sub(rows[e.To][e.From], sum.Quo(value(w.of(e)), sum))
		}
	}
	for i, pivot := range rows {
		for k, row := range rows {
			if k != i && row[i].Sign() != 0 {
				factor := value(0).Quo(row[i], pivot[i])
				for j := i; j <= size; j++ {
					row[j].Sub(row[j], value(0).Mul(factor, pivot[j]))
				}
			}
		}
	}
	runs := make([]float64, size)
	for n, row := range rows {
		runs[n], _ = value(0).Quo(row[size], row[n]).Float64()
	}
	return runs
}

// checkFlow checks that each node runs as often as it is entered.
func checkFlow(t *testing.T, g *graph.Graph, f *freq.Frequencies, tolerance float64) {
	for n := range g.Nodes() {
		in := 0.0
		if n == g.Entry() {
			in = 1
		}
		for e := range g.InEdges(n) {
			in += f.OfEdge(e)
		}
		near(t, f.Of(n), in, tolerance, "flow into", n)
	}
}

func TestFrequenciesMatchADenseSolve(t *testing.T) {
	check := func(r *rand.Rand, g *graph.Graph) {
		w := newWeights(g, []func() float64{
			r.Float64,
			func() float64 { return float64(r.IntN(4)) },
			func() float64 { return math.Ldexp(1, -r.IntN(4)*r.IntN(12)) },
		}[r.IntN(3)])
		f := freq.New(gyre.New(g), w.of)
		if g.Len() == 0 {
			return
		}
		endless := w.endless(g)
		for n, want := range denseSolve(g, w, endless) {
			if !endless[n] {
				near(t, f.Of(graph.Node(n)), want, 1e-12, "node", n)
			}
		}
		checkFlow(t, g, f, 1e-3) // an endless cycle loses 1 part in 4,096
		checkFlow(t, g, freq.New(gyre.New(g), nil), 1e-3)
	}
	gt.ForAll(t, 1500, 14, check)
	if !testing.Short() {
		gt.ForAll(t, 300, 50, check)
	}
}

// tangle returns one irreducible cycle whose nodes each have a few successors,
// of which one is the next node. Only the last can leave it.
func tangle(size int, others func(n int) []int) *graph.Graph {
	succs := make([][]graph.Node, size+1)
	for n := range size {
		for _, to := range append(others(n), n+1) {
			succs[n] = append(succs[n], graph.Node(to))
		}
	}
	return gt.Build(succs)
}

func randomTangle(size int) *graph.Graph {
	r := rand.New(rand.NewPCG(1, 2))
	return tangle(size, func(int) []int { return []int{r.IntN(size), r.IntN(size)} })
}

func grid(side int) *graph.Graph {
	size := side * side
	return tangle(size, func(n int) []int { return []int{max(n-1, 0), (n + side) % size, (n + size - side) % size} })
}

// These are large enough that iteration is tried. It converges on the first two.
func TestLargeIrreducibleCycles(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a second")
	}
	const size = 1500
	r := rand.New(rand.NewPCG(3, 4))
	halves := tangle(size, func(n int) []int {
		base := n / (size / 2) * (size / 2)
		return []int{base + r.IntN(size/2), base + r.IntN(size/2), (n + size/2) % size}
	})
	for name, c := range map[string]struct {
		g      *graph.Graph
		isRare func(graph.Edge) bool
	}{
		"random":       {randomTangle(size), func(graph.Edge) bool { return false }},
		"rare exit":    {randomTangle(size), func(e graph.Edge) bool { return e.To == size }},
		"grid":         {grid(50), func(graph.Edge) bool { return false }},
		"rarely cross": {halves, func(e graph.Edge) bool { return e.From < size/2 != (e.To < size/2) || e.To == size }},
	} {
		t.Run(name, func(t *testing.T) {
			f := freq.New(gyre.New(c.g), func(e graph.Edge) float64 {
				if c.isRare(e) {
					return 1e-20
				}
				return 1
			})
			checkFlow(t, c.g, f, 1e-9)
			near(t, f.Of(graph.Node(c.g.Len()-1)), 1, 1e-9, "exit")
			// Each node's equation would hold to rounding with the halves out of balance.
			var forth, back float64
			for _, e := range gt.Edges(c.g) {
				if e.From < size/2 && e.To >= size/2 {
					forth += f.OfEdge(e)
				} else if e.From >= size/2 && e.To < size/2 {
					back += f.OfEdge(e)
				}
			}
			near(t, forth, back+1, 1e-6, "flow between the halves")
		})
	}
}

// In many shapes the loops run more often than a float64 can count.
func TestShapesStayFiniteAndReturnOnce(t *testing.T) {
	for _, shape := range gt.Shapes {
		g := gt.Build(shape.Succs(3000))
		for _, probability := range []func(graph.Edge) float64{nil, func(graph.Edge) float64 { return 1 }} {
			f := freq.New(gyre.New(g), probability)
			for n := range g.Nodes() {
				gt.Equal(t, 0 <= f.Of(n) && f.Of(n) <= 1e300, true, shape.Name, n, f.Of(n))
				if len(g.Succs(n)) == 0 {
					near(t, f.Of(n), 1, 1e-9, shape.Name, "exit")
				}
			}
		}
	}
}

func TestKnownFrequencies(t *testing.T) {
	for _, c := range []struct {
		name, graph string
		weights     weights
		want        []float64
	}{
		{"endless", "0>1 1>2,3 2>1 3>1", nil, []float64{1, 4096, 2048, 2048}},
		{"endless entry", "0>0", nil, []float64{4096}},
		{"endless and irreducible", "0>1,2 1>2 2>1", nil, []float64{1, 4096, 4095.5}},
		{"exit never taken", "0>1 1>1,2", weights{1: {1, 0}}, []float64{1, 4096, 0}},
		{"guess with two exits", "0>1 1>2,1,3", nil, []float64{1, 32, 0.5, 0.5}},
		{"guess for an irreducible cycle", "0>1,2,3 1>2,3 2>1,3 3>1,2,4", nil, []float64{1, 95. / 3, 95. / 3, 32, 1}},
		{"counts", "0>1,2", weights{{30, 10}}, []float64{1, 0.75, 0.25}},
		{"no counts", "0>1,2", weights{{0, math.NaN()}}, []float64{1, 0.5, 0.5}},
		{"negative", "0>1,2", weights{{-1, 0.5}}, []float64{1, 0, 1}},
		{"huge", "0>1,2", weights{{math.Inf(1), math.MaxFloat64}}, []float64{1, 0.5, 0.5}},
		{"unreachable is not asked", "0>1 2>2,1", weights{}, []float64{1, 1, 0}},
	} {
		probability := c.weights.of
		if c.weights == nil {
			probability = nil
		}
		f := freq.New(gyre.New(gt.Parse(c.graph)), probability)
		for n, want := range c.want {
			near(t, f.Of(graph.Node(n)), want, 1e-12, c.name, n)
		}
	}
}

func TestFrequenciesFollowTheGraph(t *testing.T) {
	a := gyre.New(gt.Parse("0>1,2 1>1,2"))
	f := freq.New(a, nil)
	edge := graph.Edge{From: 0, To: 1}
	preheader := a.SplitPreds(1, edge)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if got := f.Of(preheader); got != 0.5 {
				t.Error("the preheader has frequency", got)
			}
		})
	}
	readers.Wait()
	gt.Equal(t, f.Of(graph.None), 0, "no node")
	gt.Panics(t, "no edge 0->1", func() { f.OfEdge(edge) })
}

func BenchmarkNew(b *testing.B) {
	run := func(name string, build func() *graph.Graph) {
		b.Run(name, func(b *testing.B) {
			a := gyre.New(build())
			for b.Loop() {
				freq.New(a, nil)
			}
		})
	}
	for _, size := range []int{10_000, 100_000} {
		for _, shape := range gt.Shapes {
			run(fmt.Sprint(shape.Name, "/", size), func() *graph.Graph { return gt.Build(shape.Succs(size)) })
		}
		run(fmt.Sprint("random/", size), func() *graph.Graph { return randomTangle(size) })
	}
	run("grid/10000", func() *graph.Graph { return grid(100) })
}
