// Package graphtest supplies what tests and benchmarks of graph algorithms
// share: seeded random graphs, shapes that break careless algorithms, and slow
// definitions to compare fast answers with.
package graphtest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
)

// Build is graph.FromSuccs for lists that are known to be right.
func Build(succs [][]graph.Node) *graph.Graph {
	g, err := graph.FromSuccs(succs)
	if err != nil {
		panic(err)
	}
	return g
}

// Parse builds a graph from text such as "0>1 1>1,2", in which node 1 has the
// successors 1 and 2. The nodes are 0 up to the highest one named.
func Parse(text string) *graph.Graph {
	var succs [][]graph.Node
	for item := range strings.FieldsSeq(text) {
		var nodes []graph.Node
		for word := range strings.FieldsFuncSeq(item, func(r rune) bool { return r == '>' || r == ',' }) {
			n, err := strconv.Atoi(word)
			if err != nil {
				panic(err)
			}
			nodes = append(nodes, graph.Node(n))
			for len(succs) <= n {
				succs = append(succs, nil)
			}
		}
		succs[nodes[0]] = append(succs[nodes[0]], nodes[1:]...)
	}
	return Build(succs)
}

// Format writes g as Parse reads it. An entry other than 0 is named at the end.
func Format(g *graph.Graph) string {
	var items []string
	for n := range g.Nodes() {
		item, sep := fmt.Sprint(n), ">"
		for _, to := range g.Succs(n) {
			item, sep = fmt.Sprint(item, sep, to), ","
		}
		items = append(items, item)
	}
	if g.Entry() > 0 {
		items = append(items, fmt.Sprintf("(entry %d)", g.Entry()))
	}
	return strings.Join(items, " ")
}

// ForAll calls check with count random graphs of up to maxSize nodes, small
// ones first. The graphs are the same on every run. It stops at the first
// failure or panic, and logs that graph.
func ForAll(t *testing.T, count, maxSize int, check func(r *rand.Rand, g *graph.Graph)) {
	t.Helper()
	for seed := range count {
		r := rand.New(rand.NewPCG(uint64(seed), uint64(maxSize)))
		limit := 1 + maxSize*(seed+1)/count
		g := Random(r, limit-1-r.IntN((limit+1)/2))
		before, passed := Format(g), false
		func() {
			defer func() {
				if !passed {
					t.Logf("seed %d, graph: %s", seed, before)
					if now := Format(g); now != before {
						t.Logf("which became: %s", now)
					}
				}
			}()
			check(r, g)
			passed = !t.Failed()
		}()
		if !passed {
			t.FailNow()
		}
	}
}

// Random returns a graph with size node ids, in one of the styles of
// RandomSuccs. Some have removed nodes, an entry other than 0, and lists of
// predecessors that edits have reordered.
func Random(r *rand.Rand, size int) *graph.Graph {
	g := Build(RandomSuccs(r, size))
	if size == 0 || r.IntN(4) > 0 {
		return g
	}
	if r.IntN(3) == 0 {
		g.SetEntry(Node(r, g))
	}
	for range r.IntN(3) {
		if n := Node(r, g); n != g.Entry() {
			g.RemoveNode(n)
		}
		if e, ok := Edge(r, g); ok {
			g.Redirect(e, e.To)
		}
	}
	return g
}

// RandomSuccs returns the successors of size nodes. The graph is arbitrary,
// structured like a program, or a deep nest; stray edges then make some
// irreducible. Repeated edges, self-loops, unreachable nodes, endless loops and
// edges to the entry all occur.
func RandomSuccs(r *rand.Rand, size int) [][]graph.Node {
	succs := make([][]graph.Node, size)
	if size == 0 {
		return succs
	}
	add := func(from, to int) { succs[from] = append(succs[from], graph.Node(min(to, size-1))) }
	switch r.IntN(5) {
	case 0:
		for range size + r.IntN(size+1) {
			add(r.IntN(size), r.IntN(size))
		}
	case 1: // short jumps, which make deep trees
		for n := range size - 1 {
			add(n, n+1)
			for r.IntN(5) < 2 {
				add(n, max(0, n+r.IntN(8)-4))
			}
		}
	case 2: // loops that nest nearly size/2 deep, with breaks and continues
		for n := range size - 1 {
			add(n, n+1)
			if 2*n >= size && r.IntN(8) > 0 {
				add(n, size-1-n)
			}
			if out := r.IntN(min(n, size-1-n) + 1); r.IntN(4) == 0 {
				add(n, []int{out, size - 1 - out}[r.IntN(2)])
			}
		}
	default:
		structured(r, size, add)
	}
	for r.IntN(2) == 0 {
		switch n := r.IntN(size); r.IntN(4) {
		case 0:
			succs[n] = succs[n][:len(succs[n])/2]
		case 1:
			succs[n] = append(succs[n], succs[n]...)
		default:
			add(n, r.IntN(size))
		}
	}
	return shuffled(r, succs)
}

// structured adds the edges of nested loops, branches, breaks and continues.
func structured(r *rand.Rand, size int, add func(from, to int)) {
	type span struct{ first, last int }
	open := []span{{0, size - 1}}
	for n := range size - 1 {
		if r.IntN(3) == 0 {
			open = append(open, span{n, n + r.IntN(open[len(open)-1].last-n+1)})
		}
		add(n, n+1)
		switch around := open[r.IntN(len(open))]; r.IntN(6) {
		case 0:
			add(n, around.first)
		case 1:
			add(n, around.last+1)
		}
		for len(open) > 1 && open[len(open)-1].last == n {
			if r.IntN(4) > 0 {
				add(n, open[len(open)-1].first)
			} else if first := open[len(open)-1].first; first > 0 {
				add(first-1, n+1)
			}
			open = open[:len(open)-1]
		}
	}
}

// shuffled reorders each list, and renumbers all nodes but the entry.
func shuffled(r *rand.Rand, succs [][]graph.Node) [][]graph.Node {
	name := r.Perm(len(succs))
	name[slices.Index(name, 0)], name[0] = name[0], 0
	out := make([][]graph.Node, len(succs))
	for n, list := range succs {
		for _, i := range r.Perm(len(list)) {
			out[name[n]] = append(out[name[n]], graph.Node(name[list[i]]))
		}
	}
	return out
}

// Node picks a node of g, which must not be empty.
func Node(r *rand.Rand, g *graph.Graph) graph.Node {
	for {
		if n := graph.Node(r.IntN(g.Len())); g.Has(n) {
			return n
		}
	}
}

// Edge picks an edge of g, if it has any.
func Edge(r *rand.Rand, g *graph.Graph) (e graph.Edge, ok bool) {
	edges := Edges(g)
	if len(edges) == 0 {
		return e, false
	}
	return edges[r.IntN(len(edges))], true
}

// Edges lists the edges of g by source and index.
func Edges(g *graph.Graph) (edges []graph.Edge) {
	for n := range g.Nodes() {
		edges = slices.AppendSeq(edges, g.OutEdges(n))
	}
	return edges
}
