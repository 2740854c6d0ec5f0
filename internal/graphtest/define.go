package graphtest

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre/graph"
)

// A Set is a set of nodes, indexed by node.
type Set []bool

// Nodes lists the members in rising order.
func (s Set) Nodes() (nodes []graph.Node) {
	for n, in := range s {
		if in {
			nodes = append(nodes, graph.Node(n))
		}
	}
	return nodes
}

// Reach returns what the starts reach by next, themselves included, on paths
// that avoid one node, which may be graph.None.
func Reach(g *graph.Graph, next func(graph.Node) []graph.Node, avoid graph.Node, starts ...graph.Node) Set {
	seen := make(Set, g.Len())
	for work := slices.Clone(starts); len(work) > 0; work = work[1:] {
		if n := work[0]; n != avoid && n != graph.None && !seen[n] {
			seen[n] = true
			work = append(work, next(n)...)
		}
	}
	return seen
}

// Dominance returns for each node the set that it dominates: what the roots
// reach by next, but not without it.
func Dominance(g *graph.Graph, next func(graph.Node) []graph.Node, roots ...graph.Node) []Set {
	reached := Reach(g, next, graph.None, roots...)
	dominated := make([]Set, g.Len())
	for a := range dominated {
		dominated[a] = Reach(g, next, graph.Node(a), roots...)
		for b, without := range dominated[a] {
			dominated[a][b] = reached[b] && !without
		}
	}
	return dominated
}

// NaturalLoops returns for each node the blocks of the loop that it heads, or nil.
func NaturalLoops(g *graph.Graph) []Set {
	loops := make([]Set, g.Len())
	dominated := Dominance(g, g.Succs, g.Entry())
	for header := range g.Nodes() {
		latches := slices.DeleteFunc(slices.Clone(g.Preds(header)), func(n graph.Node) bool { return !dominated[header][n] })
		if len(latches) > 0 {
			loops[header] = Reach(g, g.Preds, header, latches...)
			for n, reachable := range dominated[g.Entry()] {
				loops[header][n] = loops[header][n] && reachable
			}
			loops[header][header] = true
		}
	}
	return loops
}

// Equal ends the test unless got is want. The words of what name the query.
func Equal[T comparable](t testing.TB, got, want T, what ...any) {
	if got != want {
		t.Helper()
		t.Fatalf("%v: got %v, want %v", what, got, want)
	}
}

// SameList is Equal for lists.
func SameList[T comparable](t testing.TB, got, want []T, what ...any) {
	if !slices.Equal(got, want) {
		t.Helper()
		t.Fatalf("%v: got %v, want %v", what, got, want)
	}
}

// SameBag is SameList in any order.
func SameBag[T cmp.Ordered](t testing.TB, got, want []T, what ...any) {
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Helper()
		t.Fatalf("%v: got %v, want %v in any order", what, got, want)
	}
}

// List collects seq. It also stops a second range halfway, which panics if seq
// goes on regardless.
func List[T any](seq iter.Seq[T]) []T {
	list := slices.Collect(seq)
	left := len(list) / 2
	for range seq {
		left--
		if left < 0 {
			break
		}
	}
	return list
}

// Maybe folds an "at most one" answer into a node, and panics unless a false ok
// comes with graph.None and only with that.
func Maybe(n graph.Node, ok bool) graph.Node {
	if ok == (n == graph.None) {
		panic("graphtest: a node and its ok disagree")
	}
	return n
}

// Panics ends the test unless f panics with a message that holds want.
func Panics(t testing.TB, want string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
			t.Fatalf("got panic %q, want one with %q", got, want)
		}
	}()
	f()
}
