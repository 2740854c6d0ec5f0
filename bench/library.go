package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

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

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

var analyses = []struct {
	name, title string // the name is the timer's
	analyse     func(*gyre.Analysis)
}{
	{"loops", "`Reset`, `Dom`, `Loops`", func(a *gyre.Analysis) { a.Dom(); a.Loops() }},
	{"dom", "`Reset`, `Dom`", func(a *gyre.Analysis) { a.Dom() }},
	{"postdom", "`Reset`, `PostDom`", func(a *gyre.Analysis) { a.PostDom() }},
	{"cycles", "`Reset`, `Cycles`", func(a *gyre.Analysis) { a.Cycles() }},
}

func timeLibrary(dir string, files []string) error {
	var c corpus
	for _, path := range files {
		if err := c.read(path); err != nil {
			return err
		}
	}
	if c.blocks == 0 {
		return errors.New("the files define no function")
	}
	peer, err := startTimer(dir, files, c.blocks)
	if err != nil {
		log.Printf("no times for LLVM's analyses: %v", err)
	} else {
		defer peer.stop()
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()

	perBlock := func(d time.Duration) string { return figure(d, time.Duration(c.blocks), " ns") }
	table(fmt.Sprintf("The library on %d functions with %d blocks: processor time for each block on one core, best of %d passes.\n"+
		"gyre's time includes building each graph; its peers start from theirs. gonum gets its best time for each function.", len(c.functions), c.blocks, 4**runs),
		"Work", "gyre", "Peer", "Peer's time", "Times faster", "Allocations once warm")
	for _, work := range analyses {
		pass := c.pass(work.analyse)
		allocations := fmt.Sprint(testing.AllocsPerRun(1, pass))
		var ours, theirs time.Duration
		for range 4 * *runs {
			if ours = least(ours, busy(pass)); peer != nil {
				took, err := peer.pass(work.name)
				if err != nil {
					return err
				}
				theirs = least(theirs, took)
			}
		}
		row(work.title, perBlock(ours), "LLVM", perBlock(theirs), figure(theirs, ours, ""), allocations)
		if work.name == "dom" {
			gonum, err := timeGonum(&c)
			if err != nil {
				return err
			}
			row(work.title, perBlock(ours), "gonum's `flow.Dominators`", perBlock(gonum), figure(gonum, ours, ""), allocations)
		}
	}
	return nil
}

// timeGonum times gonum's dominators, and checks that they are the same as gyre's.
func timeGonum(c *corpus) (total time.Duration, err error) {
	g := new(graph.Graph)
	a := gyre.New(g)
	for i, succs := range c.functions {
		if err := g.Reset(succs); err != nil {
			return 0, err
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
		var tree flow.DominatorTree
		var best time.Duration
		for range 4 * *runs {
			best = least(best, timed(func() { tree = flow.Dominators(simple.Node(0), theirs) }))
		}
		total += best
		for n := range g.Nodes() {
			idom, ok := a.Dom().Idom(n)
			if other := tree.DominatorOf(int64(n)); ok != (other != nil) || ok && other.ID() != int64(idom) {
				return 0, fmt.Errorf("function %d, block %d: gyre's immediate dominator is %d, and gonum's %v", i, n, idom, other)
			}
		}
	}
	return total, nil
}
