package dot

import (
	"slices"
	"strings"
)

// This file gives the statements that the parser has read their meaning.

// mention returns the node with the given name, which it creates if need be.
func (p *parser) mention(name token) int32 {
	g, f := p.g, p.top()
	n, ok := g.index[name.value]
	if !ok {
		n = int32(len(g.nodes))
		g.index[name.value] = n
		if len(g.nodes) == cap(g.nodes) {
			g.nodes = slices.Grow(g.nodes, len(g.nodes)) // append would add only a quarter
		}
		g.nodes = append(g.nodes, node{
			id: name.value, label: f.defaults.label, record: f.defaults.record,
			line: name.line, first: name.span, top: p.stack[0].start, cluster: none,
		})
	}
	if f.subgraph != nil {
		p.mentions = append(p.mentions, n)
	}
	if cluster := &g.nodes[n].cluster; f.cluster != none {
		g.overlapping = g.overlapping || *cluster != none && *cluster != f.cluster
		*cluster = f.cluster
	}
	return n
}

func (set settings) applyToNode(l *label, record *bool) {
	if set.label.isName() {
		*l = labelOf(set.label)
	}
	if set.shape.isName() {
		*record = set.shape.value == "record" || set.shape.value == "Mrecord"
	}
}

func (set settings) applyToEdge(invisible *bool) {
	if set.style.isName() {
		*invisible = strings.Contains(set.style.value, "invis")
	}
}

func (p *parser) setDefaults(keyword token, set settings) {
	switch d := &p.top().defaults; {
	case keyword.is("node"):
		set.applyToNode(&d.label, &d.record)
	case keyword.is("edge"):
		set.applyToEdge(&d.invisible)
		p.g.hidesByStyle = p.g.hidesByStyle || d.invisible
	case set.label.isName():
		p.setLabel(labelOf(set.label))
	}
}

// setLabel labels what is open, if it is a top-level cluster.
func (p *parser) setLabel(l label) {
	if cluster := p.top().cluster; len(p.stack) == 2 && cluster != none {
		p.g.clusters[cluster].label = l
	}
}

func (p *parser) setNodes(ends []end, set settings) {
	for _, e := range ends {
		n := &p.g.nodes[e.node]
		if set.applyToNode(&n.label, &n.record); set.label.isName() {
			n.line = set.label.line
		}
	}
}

// spend counts edges against the limit, and reports whether they are within it.
func (p *parser) spend(edges int64) bool {
	if p.edgesLeft -= edges; p.edgesLeft < 0 {
		p.failAt(p.top().start, "the file has more than the limit of %d million edges", maxEdges/1_000_000)
	}
	return p.edgesLeft >= 0
}

// addEdges joins each node of an operand to each node of the next.
func (p *parser) addEdges(s statement, operands []operand, set settings) {
	g := p.g
	s.edges.start = int32(len(g.edges))
	tails := p.endsOf(operands[0])
	for _, o := range operands[1:] {
		heads := p.endsOf(o)
		if !p.spend(int64(len(tails)) * int64(len(heads))) {
			return
		}
		for _, tail := range tails {
			for _, head := range heads {
				p.addEdge(tail, head, set)
			}
		}
		tails = heads
	}
	if !p.rewritable {
		return
	}
	s.edges.end = int32(len(g.edges))
	if slices.ContainsFunc(operands, func(o operand) bool { return o.ends.end-o.ends.start != 1 }) {
		s.compound = &compound{arrows: slices.Clone(p.top().arrows)}
		for _, o := range operands {
			if o.subgraph != nil {
				s.compound.subgraphs = append(s.compound.subgraphs, o.subgraph)
			}
		}
	}
	g.statements = append(g.statements, s)
}

func (p *parser) addEdge(tail, head end, set settings) {
	g := p.g
	e := edge{tail, head, int32(len(g.edges)), p.top().defaults.invisible}
	if g.strict {
		pair := [2]int32{tail.node, head.node}
		if original, ok := p.pairs[pair]; ok {
			e.original = original
		}
		p.pairs[pair] = e.original
	}
	g.edges = append(g.edges, e)
	set.applyToEdge(&g.edges[e.original].invisible)
}

// endsOf returns the nodes of an operand. Those of a subgraph come once each, in
// the order in which the graph got them.
func (p *parser) endsOf(o operand) []end {
	s := o.subgraph
	if s == nil {
		return p.ends[o.ends.start:o.ends.end]
	}
	if len(s.unread) == 0 || !p.spend(int64(len(s.members))) {
		return s.members
	}
	p.listing++
	p.listed = append(p.listed, make([]int32, max(len(p.g.nodes)-len(p.listed), 0))...)
	for _, e := range s.members {
		p.listed[e.node] = p.listing
	}
	for _, part := range s.unread {
		if !p.spend(int64(part.end - part.start)) {
			return nil
		}
		for _, n := range p.mentions[part.start:part.end] {
			if p.listed[n] != p.listing {
				p.listed[n] = p.listing
				s.members = append(s.members, end{n, p.g.nodes[n].first})
			}
		}
	}
	s.unread = nil
	slices.SortFunc(s.members, func(a, b end) int { return int(a.node - b.node) })
	return s.members
}
