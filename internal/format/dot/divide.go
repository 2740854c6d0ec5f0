package dot

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
)

// A part is one graph of a file, divided into functions.
type part struct {
	*digraph
	functions []*function
	owner     []int32      // by node: the index of its function, or none for a legend
	local     []graph.Node // by node: its number in its function
}

// isDecoration reports whether edge i is drawn for another reason than a jump.
func (g *digraph) isDecoration(i int) bool {
	return g.edges[g.edges[i].original].traits&g.dialect.decoration() != 0
}

// isControlFlow reports whether edge i stands for a jump of its own.
func (g *digraph) isControlFlow(i int) bool {
	return int(g.edges[i].original) == i && !g.isDecoration(i)
}

// divide makes the functions of g.
func (f *file) divide(g *digraph) *part {
	p := &part{digraph: g, owner: make([]int32, len(g.nodes)), local: make([]graph.Node, len(g.nodes))}
	if !p.divideAtSPIRVEntries() && !p.divideIntoClusters() {
		clear(p.owner)
		p.functions = []*function{{name: g.name(), body: g.span}}
	}
	for _, fn := range p.functions {
		fn.file, fn.g = f, g
	}
	for n, owner := range p.owner {
		if owner != none {
			fn := p.functions[owner]
			p.local[n] = graph.Node(len(fn.nodes))
			fn.nodes = append(fn.nodes, int32(n))
			fn.additions.Old++
		}
	}
	p.link()
	return p
}

// divideIntoClusters makes a function of each cluster, if each node is in one of
// them and no jump joins two.
func (p *part) divideIntoClusters() bool {
	if p.overlapping || len(p.clusters) == 0 || len(p.clusters) == 1 && p.dialect != byGCC {
		return false
	}
	for n := range p.nodes {
		p.owner[n] = p.nodes[n].cluster
	}
	if slices.Contains(p.owner, none) || !p.jumpsStayInside() {
		return false
	}
	for _, c := range p.clusters {
		p.functions = append(p.functions, &function{name: p.clusterName(c), body: c.span})
	}
	return true
}

// divideAtSPIRVEntries makes the functions of spirv-cfg's graph. That has a
// legend, and then the functions one after the other, each from its entry on.
func (p *part) divideAtSPIRVEntries() bool {
	if p.dialect != bySPIRV {
		return false
	}
	var functions []*function
	for n := range p.nodes {
		node := &p.nodes[n]
		if name, ok := spirvFunction(node); ok {
			if len(functions) > 0 {
				functions[len(functions)-1].body.end = node.top
			}
			functions = append(functions, &function{name: name, body: span{node.top, p.end}})
		}
		if len(functions) == 0 && !strings.HasPrefix(node.id, spirvLegend) {
			return false
		}
		p.owner[n] = int32(len(functions) - 1) // none, before the first
	}
	if !p.jumpsStayInside() {
		return false
	}
	p.functions = functions
	return true
}

// jumpsStayInside reports whether both ends of each jump have one owner.
func (p *part) jumpsStayInside() bool {
	for i, e := range p.edges {
		tail, head := p.owner[e.tail.node], p.owner[e.head.node]
		if (tail != head || tail == none) && p.isControlFlow(i) {
			return false
		}
	}
	return true
}

// link gives the nodes of all functions their successors.
func (p *part) link() {
	degree := make([]int32, len(p.nodes))
	for i, e := range p.edges {
		if p.isControlFlow(i) {
			degree[e.tail.node]++
		}
	}
	targets := make([]graph.Node, len(p.edges))
	for _, fn := range p.functions {
		fn.succs = make([][]graph.Node, len(fn.nodes))
		for i, n := range fn.nodes {
			fn.succs[i], targets = targets[:0:degree[n]], targets[degree[n]:]
		}
	}
	for i, e := range p.edges {
		if p.isControlFlow(i) {
			succs := &p.functionOf(e.tail.node).succs[p.local[e.tail.node]]
			*succs = append(*succs, p.local[e.head.node])
		}
	}
}

// functionOf returns the function of a node that is no part of a legend.
func (p *part) functionOf(n int32) *function { return p.functions[p.owner[n]] }
