package gyre_test

import (
	"flag"
	"iter"
	"runtime"
	"slices"
	"testing"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	gt "github.com/gyre/gyre/internal/graphtest"
	"github.com/gyre/gyre/loops"
)

var shapeSize = flag.Int("nodes", 100_000, "the size of the graphs of BenchmarkShapes")

// few takes the first items of seq, as the whole of some answers is quadratic.
func few[T any](seq iter.Seq[T]) {
	left := 4
	for range seq {
		left--
		if left == 0 {
			break
		}
	}
}

func askTree(g *graph.Graph, tree *dom.Tree) {
	for n := range g.Nodes() {
		far := graph.Node(g.Len()-1) - n
		tree.Depth(n)
		tree.Dominates(n, far)
		tree.Common(n, far)
		few(tree.Children(n))
		if int(n)%(g.Len()/4) == 0 {
			tree.Frontier(n)
			tree.Dependents(n)
		}
	}
	tree.IteratedFrontier(slices.Collect(g.Nodes())...)
}

func askLoops(a *gyre.Analysis) {
	var last loops.Loop
	for l := range a.Loops().Walk(loops.InnerFirst) {
		l.Outermost()
		l.Depth()
		l.NumBlocks()
		l.IsSimplified()
		l.HasDedicatedExits()
		l.ExitingBlock()
		l.UniqueExit()
		l.LatchExit()
		l.Exit()
		few(l.Blocks())
		few(l.Latches())
		few(l.ExitEdges())
		few(l.NonLatchExits())
		a.Loops().Common(l, last)
		last = l
	}
}

func askCycles(a *gyre.Analysis) {
	few(a.Cycles().Regions())
	for c := range a.Cycles().All() {
		c.Blocks()
		few(c.Entries())
	}
}

// workloads are runs of queries and edits that should be near-linear on every shape.
var workloads = []struct {
	name string
	run  func(*gyre.Analysis)
}{
	{"dom", func(a *gyre.Analysis) { askTree(a.Graph(), a.Dom()) }},
	{"postdom", func(a *gyre.Analysis) { askTree(a.Graph(), a.PostDom()) }},
	{"loops", askLoops},
	{"cycles", askCycles},
	{"split-edges", func(a *gyre.Analysis) {
		for _, e := range gt.Edges(a.Graph()) {
			a.SplitPreds(e.To, e)
		}
	}},
	{"split-blocks", func(a *gyre.Analysis) {
		for n := range graph.Node(a.Graph().Len()) {
			a.SplitBlock(n)
		}
	}},
	{"add-exits", func(a *gyre.Analysis) {
		trap := a.AddNode()
		for n := range trap {
			a.AddEdge(n, trap)
		}
	}},
	{"add-continues", func(a *gyre.Analysis) {
		for n := range a.Graph().Nodes() {
			if l, ok := a.Loops().LoopOf(n); ok {
				a.AddEdge(n, l.Outermost().Header())
			}
		}
	}},
	{"batch", func(a *gyre.Analysis) {
		a.Batch(func() {
			for _, e := range gt.Edges(a.Graph()) {
				if e.From%3 == 0 {
					a.Redirect(e, min(e.To+1, graph.Node(a.Graph().Len()-1)))
				}
			}
		})
	}},
}

// The shapes are deep enough for every fallback that real code seldom needs.
func TestWorkloadsKeepResultsCurrent(t *testing.T) {
	for _, shape := range gt.Shapes {
		for _, work := range workloads {
			t.Run(shape.Name+"/"+work.name, func(t *testing.T) {
				a := gyre.New(gt.Build(shape.Succs(300)))
				work.run(a)
				checkCurrent(t, newRand(), a)
			})
		}
	}
}

// BenchmarkShapes shows cliffs: compare -nodes 100000 with -nodes 1000000.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range gt.Shapes {
		for _, work := range workloads {
			b.Run(shape.Name+"/"+work.name, func(b *testing.B) {
				succs, before := shape.Succs(*shapeSize), liveBytes()
				var a *gyre.Analysis
				for b.Loop() {
					a = gyre.New(gt.Build(succs))
					work.run(a)
				}
				b.ReportMetric((liveBytes()-before)/1e6, "live-MB")
				runtime.KeepAlive(a)
				runtime.KeepAlive(succs)
			})
		}
	}
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
