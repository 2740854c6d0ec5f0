package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/flow"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A corpus holds the successor lists of many functions.
type corpus struct {
	functions [][][]graph.Node
	blocks    int
}

func (c *corpus) read(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	module, err := llvm.Format().Read(source.New(path, file), ir.Options{Workers: 1})
	if err != nil {
		return err
	}
	g := new(graph.Graph)
	a := gyre.New(g)
	for _, f := range module.Functions {
		if err := f.Load(a); err != nil {
			return err
		}
		var flat []graph.Node
		for n := range g.Nodes() {
			flat = append(flat, g.Succs(n)...)
		}
		flat = slices.Clone(flat)
		succs := make([][]graph.Node, g.Len())
		for n := range g.Nodes() {
			succs[n], flat = flat[:len(g.Succs(n))], flat[len(g.Succs(n)):]
		}
		c.functions, c.blocks = append(c.functions, succs), c.blocks+g.Len()
	}
	return nil
}

// pass returns a function that builds each graph and analyses it.
func (c *corpus) pass(analyse func(*gyre.Analysis)) func() {
	a := gyre.New(new(graph.Graph))
	return func() {
		for _, succs := range c.functions {
			if err := a.Graph().Reset(succs); err != nil {
				panic(err) // they came from a graph
			}
			analyse(a)
		}
	}
}

type analysis struct {
	name, title string // the name is the timer's
	analyse     func(*gyre.Analysis)
}

var dominators = analysis{"dom", "`Reset`, `Dom`", func(a *gyre.Analysis) { a.Dom() }}

var analyses = []analysis{
	{"loops", "`Reset`, `Dom`, `Loops`", func(a *gyre.Analysis) { a.Dom(); a.Loops() }},
	dominators,
	{"postdom", "`Reset`, `PostDom`", func(a *gyre.Analysis) { a.PostDom() }},
	{"cycles", "`Reset`, `Cycles`", func(a *gyre.Analysis) { a.Cycles() }},
}

func timeLibrary(s setup) error {
	var c corpus
	for _, path := range s.files {
		if err := c.read(path); err != nil {
			return err
		}
	}
	if c.blocks == 0 {
		return errors.New("the files define no function")
	}
	timer, err := startTimer(s.dir, s.files, c.blocks)
	if err != nil {
		log.Printf("no times for LLVM's analyses: %v", err)
	} else {
		defer timer.stop()
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()

	rounds := 3 * *runs
	table(fmt.Sprintf("The library on %d functions with %d blocks: processor time for each block on one core, medians of %d pairs.\n"+
		"gyre's time includes building each graph; its peers start from theirs.", len(c.functions), c.blocks, rounds),
		"Work", "gyre", "Peer", "Peer's time", "Times faster", "Allocations once warm")
	perBlock := func(s series) string { return figure(1e9*s.median(seconds)/float64(c.blocks), " ns") }
	compare := func(a analysis, peerName string, peer work) error {
		pass := c.pass(a.analyse)
		pass() // warms the buffers
		all, err := interleave(rounds, inProcess(pass), peer)
		if err != nil {
			return err
		}
		// The count is the whole process's, so it is taken once the runtime's own goroutines have settled.
		allocations := fmt.Sprint(testing.AllocsPerRun(1, pass))
		ours, theirs := all[0], all[1]
		row(a.title, perBlock(ours), peerName, perBlock(theirs), figure(theirs.over(ours, seconds), ""), allocations)
		return nil
	}
	for _, a := range analyses {
		if err := compare(a, "LLVM", timer.pass(a.name)); err != nil {
			return err
		}
	}
	// gonum comes last, so that the collector's work on its graphs is charged to no one else.
	gonum, err := gonumPass(&c)
	if err != nil {
		return err
	}
	return compare(dominators, "gonum's `flow.Dominators`", inProcess(gonum))
}

// inProcess returns the work of calling f. It collects the garbage afterwards, untimed.
func inProcess(f func()) work {
	return func() (cost, error) {
		defer runtime.GC()
		return cost{time: busy(f)}, nil
	}
}

// gonumPass returns a function that finds the dominators of each graph with
// gonum, once it has checked that they are the same as gyre's.
func gonumPass(c *corpus) (func(), error) {
	g := new(graph.Graph)
	a := gyre.New(g)
	var graphs []*simple.DirectedGraph
	for i, succs := range c.functions {
		if err := g.Reset(succs); err != nil {
			return nil, err
		}
		theirs := simple.NewDirectedGraph()
		theirs.AddNode(simple.Node(0))
		for from, list := range succs {
			for _, to := range list {
				if int(to) != from { // gonum has no self-loops, which change no dominator
					theirs.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
				}
			}
		}
		graphs = append(graphs, theirs)
		tree := flow.Dominators(simple.Node(0), theirs)
		for n := range g.Nodes() {
			idom, ok := a.Dom().Idom(n)
			if other := tree.DominatorOf(int64(n)); ok != (other != nil) || ok && other.ID() != int64(idom) {
				return nil, fmt.Errorf("function %d, block %d: gyre's immediate dominator is %d, and gonum's %v", i, n, idom, other)
			}
		}
	}
	return func() {
		for _, theirs := range graphs {
			flow.Dominators(simple.Node(0), theirs)
		}
	}, nil
}
