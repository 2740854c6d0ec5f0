// Package dot reads directed graphs in Graphviz's DOT language as functions, and
// writes them back with the edits of package canon.
//
// It has a parser of its own because blocks need their lines and rewriting needs
// byte offsets, neither of which gonum's syntax tree keeps.
package dot

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A file is one input.
type file struct {
	name, text string
	graphs     []*part
}

// A part is one graph of a file, divided into functions.
type part struct {
	*digraph
	functions []*function
	split     bool         // each cluster is a function
	local     []graph.Node // by node: its number in its function
}

// Read reads one input. Each graph is a function, unless it falls apart into clusters.
func (o *Options) Read(in *source.File, options ir.Options) (*ir.Module, error) {
	text, err := in.ReadText(source.MaxSize)
	if err != nil {
		return nil, err
	}
	if len(text) >= math.MaxInt32 {
		return nil, errors.New("larger than the limit of 2 GiB of text; split it")
	}
	f := &file{name: in.Name, text: text}
	graphs, err := parse(f.name, f.text, options.Instructions)
	if err != nil {
		return nil, err
	}
	module := &ir.Module{Write: f.write}
	entryFound := false
	for _, g := range graphs {
		for _, fn := range f.divide(g).functions {
			if n, ok := fn.find(o.Entry); ok {
				fn.entry, fn.entryGiven, entryFound = n, true, true
			} else {
				fn.entry = fn.defaultEntry()
			}
			module.Functions = append(module.Functions, fn)
		}
		if !options.Instructions {
			g.edges = nil // only a rewrite needs them again
		}
	}
	if o.Entry != "" && !entryFound {
		return nil, &source.Error{File: f.name, Message: fmt.Sprintf("--entry %q: no node has that id or label", o.Entry)}
	}
	return module, nil
}

// isControlFlow reports whether edge i stands for a jump of its own. Invisible
// edges only steer the layout.
func (g *digraph) isControlFlow(i int) bool {
	return !g.edges[i].invisible && int(g.edges[i].original) == i
}

// fallsApart reports whether each node is in one top-level cluster, and no edge
// joins two of them.
func (g *digraph) fallsApart() bool {
	return !g.overlapping && !slices.ContainsFunc(g.nodes, func(n node) bool { return n.cluster == none }) &&
		!slices.ContainsFunc(g.edges, func(e edge) bool {
			return !g.edges[e.original].invisible && g.nodes[e.tail.node].cluster != g.nodes[e.head.node].cluster
		})
}

// divide makes the functions of g.
func (f *file) divide(g *digraph) *part {
	d := g.dialect()
	p := &part{digraph: g, local: make([]graph.Node, len(g.nodes))}
	f.graphs = append(f.graphs, p)
	if p.split = (len(g.clusters) > 1 || d == byGCC) && g.fallsApart(); p.split {
		for _, c := range g.clusters {
			p.functions = append(p.functions, &function{file: f, g: g, dialect: d, name: d.clusterName(c), body: c.span})
		}
	} else {
		p.functions = []*function{{file: f, g: g, dialect: d, name: d.graphName(g), body: g.span}}
	}
	for n := range int32(len(g.nodes)) {
		fn := p.functionOf(n)
		p.local[n] = graph.Node(len(fn.nodes))
		fn.nodes = append(fn.nodes, n)
	}
	degree := make([]int32, len(g.nodes))
	for i, e := range g.edges {
		if g.isControlFlow(i) {
			degree[e.tail.node]++
		}
	}
	targets := make([]graph.Node, len(g.edges))
	for _, fn := range p.functions {
		fn.succs = make([][]graph.Node, len(fn.nodes))
		for i, n := range fn.nodes {
			fn.succs[i], targets = targets[:0:degree[n]], targets[degree[n]:]
		}
	}
	for i, e := range g.edges {
		if g.isControlFlow(i) {
			succs := &p.functionOf(e.tail.node).succs[p.local[e.tail.node]]
			*succs = append(*succs, p.local[e.head.node])
		}
	}
	return p
}

func (p *part) functionOf(n int32) *function {
	if p.split {
		return p.functions[p.nodes[n].cluster]
	}
	return p.functions[0]
}
