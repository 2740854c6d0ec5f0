package gyre_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

// A subject is what the sequences under test are asked of.
type subject struct {
	*gyre.Analysis
	node  graph.Node // in loop and cycle
	loop  loops.Loop
	cycle cycles.Cycle
}

// keys turns a sequence into one of numbers that no edit changes.
func keys[T any](seq iter.Seq[T], key func(T) graph.Node) iter.Seq[graph.Node] {
	return func(yield func(graph.Node) bool) {
		for x := range seq {
			if !yield(key(x)) {
				return
			}
		}
	}
}

func source(e graph.Edge) graph.Node { return e.From }
func index(e graph.Edge) graph.Node  { return graph.Node(e.Index) }

var sequences = map[string]func(subject) iter.Seq[graph.Node]{
	"Nodes":            func(s subject) iter.Seq[graph.Node] { return s.Graph().Nodes() },
	"OutEdges":         func(s subject) iter.Seq[graph.Node] { return keys(s.Graph().OutEdges(s.node), index) },
	"InEdges":          func(s subject) iter.Seq[graph.Node] { return keys(s.Graph().InEdges(s.node), source) },
	"ReversePostorder": func(s subject) iter.Seq[graph.Node] { return s.Graph().Search().ReversePostorder() },
	"Children":         func(s subject) iter.Seq[graph.Node] { return s.Dom().Children(s.node) },
	"Roots":            func(s subject) iter.Seq[graph.Node] { return s.PostDom().Roots() },
	"Dominators":       func(s subject) iter.Seq[graph.Node] { return s.Dom().Dominators(s.node) },
	"OwnBlocks":        func(s subject) iter.Seq[graph.Node] { return s.loop.OwnBlocks() },
	"Blocks":           func(s subject) iter.Seq[graph.Node] { return s.loop.Blocks() },
	"BackEdges":        func(s subject) iter.Seq[graph.Node] { return keys(s.loop.BackEdges(), source) },
	"Latches":          func(s subject) iter.Seq[graph.Node] { return s.loop.Latches() },
	"ExitEdges":        func(s subject) iter.Seq[graph.Node] { return keys(s.loop.ExitEdges(), source) },
	"ExitingBlocks":    func(s subject) iter.Seq[graph.Node] { return s.loop.ExitingBlocks() },
	"Exits":            func(s subject) iter.Seq[graph.Node] { return s.loop.Exits() },
	"NonLatchExits":    func(s subject) iter.Seq[graph.Node] { return s.loop.NonLatchExits() },
	"SharedExits":      func(s subject) iter.Seq[graph.Node] { return s.loop.SharedExits() },
	"Cycles":           func(s subject) iter.Seq[graph.Node] { return keys(s.Cycles().All(), cycles.Cycle.Header) },
	"Entries":          func(s subject) iter.Seq[graph.Node] { return s.cycle.Entries() },
}

// rangeWithEdits collects seq, and edits after each item. It returns the panic
// that ended the range, if any.
func rangeWithEdits(t *testing.T, seq iter.Seq[graph.Node], edit func()) (got []graph.Node, reason string) {
	defer func() {
		if r := recover(); r != nil {
			reason = fmt.Sprint(r)
		}
	}()
	for n := range seq {
		got = append(got, n)
		if len(got) > 1000 {
			t.Fatal("the range does not end")
		}
		edit()
	}
	return got, ""
}

// Under splits a range yields the old items that it would have yielded anyway, and
// under any edits it ends. Otherwise it panics with the reason.
func TestRangesAreSafeUnderEditsOrSayWhyNot(t *testing.T) {
	for name, sequence := range sequences {
		t.Run(name, func(t *testing.T) {
			gt.ForAll(t, 400, 16, func(r *rand.Rand, g *graph.Graph) {
				s := subject{Analysis: gyre.New(g)}
				all := slices.Collect(s.Loops().All())
				if len(all) == 0 {
					return
				}
				s.loop = all[r.IntN(len(all))]
				s.node = s.loop.Header()
				s.cycle, _ = s.Cycles().CycleOf(s.node)
				for range r.IntN(2) * 600 { // enough for the forest to index its exits
					s.loop.NumBlocks()
				}
				want, firstNew, onlySplits := slices.Collect(sequence(s)), graph.Node(g.Len()), r.IntN(2) == 0
				got, reason := rangeWithEdits(t, sequence(s), func() {
					switch e, ok := gt.Edge(r, g); {
					case onlySplits && ok:
						s.SplitPreds(e.To, e)
						s.SplitEntry()
					case r.IntN(8) == 0:
						g.AddEdge(gt.Node(r, g), gt.Node(r, g))
					default:
						edits[r.IntN(len(edits))].make(r, s.Analysis)
					}
					g.Search()
				})
				if reason != "" && !strings.Contains(reason, "while ranging") && !strings.Contains(reason, "graph has changed") {
					t.Fatalf("the panic does not say why: %s", reason)
				}
				if name == "Blocks" {
					got = slices.DeleteFunc(got, func(n graph.Node) bool { return n >= firstNew })
				}
				if reason != "" {
					want = want[:min(len(want), len(got))]
				}
				if onlySplits {
					gt.SameList(t, got, want, "items")
				}
			})
		})
	}
}

func TestSplitPredsAlongChildren(t *testing.T) {
	g := gt.Parse("0>1,2,3")
	a := gyre.New(g)
	got, reason := rangeWithEdits(t, a.Dom().Children(0), func() {
		e := graph.Edge{From: 0, To: g.Succs(0)[0]}
		a.SplitPreds(e.To, e)
	})
	gt.SameList(t, got, []graph.Node{1, 2, 3}, "children")
	gt.Equal(t, reason, "", "panic")
}
