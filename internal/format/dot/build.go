package dot

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/dense"
)

// This file gives the statements that the parser has read their meaning.

// mention returns the node with the given name, which it creates if need be.
func (p *parser) mention(name token) int32 {
	g, f := p.g, p.top()
	n, ok := g.index[name.value]
	if !ok {
		p.spend(&p.quotas.nodes, 1, name.start)
		n = int32(len(g.nodes))
		g.index[name.value] = n
		g.nodes = dense.Push(g.nodes, node{
			id: name.value, label: f.defaults.node.label, record: f.defaults.node.traits&record != 0,
			line: name.line, first: name.span, top: p.stack[0].start, cluster: none,
		})
	}
	if f.subgraph != nil {
		p.mentions = dense.Push(p.mentions, n)
	}
	return n
}

// subgraph returns the subgraph of what is open that has the given id, and
// creates it if need be. Each one without an id is new.
func (p *parser) subgraph(id string) *subgraph {
	key := subgraphKey{p.top().subgraph, id}
	if s := p.named[key]; s != nil {
		return s
	}
	s := &subgraph{parent: key.parent, id: id}
	if s.parent == nil { // a new subgraph inherits cluster=true
		s.attributes.set(clustered, p.g.traits&clustered != 0)
	} else {
		s.attributes.set(clustered, s.parent.attributes.traits&clustered != 0)
	}
	if id != "" {
		p.named[key] = s
	}
	return s
}

func (p *parser) setDefaults(keyword token, set settings) {
	var d defaults
	switch {
	case keyword.is("node"):
		d.node = set.attributes
		d.node.label = d.node.label.shared()
	case keyword.is("edge"):
		d.edge = set.attributes
		p.g.edgeDefaults |= set.traits
	default:
		p.setGraph(set)
	}
	f := p.top()
	f.defaults = d.over(f.defaults)
	if f.subgraph != nil {
		f.subgraph.defaults = d.over(f.subgraph.defaults)
	}
}

// setGraph sets attributes of the graph or subgraph that is open.
func (p *parser) setGraph(set settings) {
	if s := p.top().subgraph; s != nil {
		s.attributes = set.over(s.attributes)
	} else {
		p.g.traits = set.applyTo(p.g.traits)
	}
}

func (p *parser) setNodes(ends []end, set settings) {
	if len(ends) > 1 {
		set.label = set.label.shared()
	}
	for _, e := range ends {
		n := &p.g.nodes[e.node]
		if set.given&labelled != 0 {
			n.label, n.line = set.label, set.labelLine
		}
		if set.given&record != 0 {
			n.record = set.traits&record != 0
		}
	}
}

// spendEdges counts edges against the limit, and reports whether they are within it.
func (p *parser) spendEdges(n int64) bool { return p.spend(&p.quotas.edges, n, p.top().start) }

// addEdges joins each node of an operand to each node of the next.
func (p *parser) addEdges(s statement, operands []operand, set settings) {
	g := p.g
	s.edges.start = int32(len(g.edges))
	key := p.keyNumber(set)
	tails := p.endsOf(operands[0])
	for _, o := range operands[1:] {
		heads := p.endsOf(o)
		if !p.spendEdges(int64(len(tails)) * int64(len(heads))) {
			return
		}
		for _, tail := range tails {
			for _, head := range heads {
				p.addEdge(tail, head, key, set.attributes)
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
	g.statements = dense.Push(g.statements, s)
}

// An edgeKey is the same for two statements of one edge.
type edgeKey struct{ tail, head, key int32 }

type keyedEdge struct{ index, key int32 }

// keyNumber stands for the key of a statement's edges. It is 0 if they have none.
func (p *parser) keyNumber(set settings) int32 {
	if !set.keyed {
		return 0
	}
	if p.keys[set.key] == 0 {
		p.keys[set.key] = int32(len(p.keys) + 1)
	}
	return p.keys[set.key]
}

func (p *parser) addEdge(tail, head end, key int32, set attributes) {
	g := p.g
	original := keyedEdge{int32(len(g.edges)), key}
	if g.strict || key != 0 {
		identity := edgeKey{tail.node, head.node, key}
		if g.strict {
			identity.key = 0
		}
		if earlier, ok := p.distinct[identity]; ok {
			original = earlier
		} else {
			p.distinct[identity] = original
		}
	}
	g.edges = dense.Push(g.edges, edge{tail, head, original.index, p.top().defaults.edge.traits})
	// A strict graph drops a second edge that has a key of its own, attributes and all.
	if key == 0 || key == original.key {
		e := &g.edges[original.index]
		e.traits = set.applyTo(e.traits)
	}
}

// endsOf returns the nodes of an operand. Those of a subgraph come once each, in
// the order in which the graph got them.
func (p *parser) endsOf(o operand) []end {
	s := o.subgraph
	if s == nil {
		return p.ends[o.ends.start:o.ends.end]
	}
	if len(s.unread) == 0 || !p.spendEdges(int64(len(s.members))) {
		return s.members
	}
	p.listing++
	p.listed = append(p.listed, make([]int32, max(len(p.g.nodes)-len(p.listed), 0))...)
	for _, e := range s.members {
		p.listed[e.node] = p.listing
	}
	for _, part := range s.unread {
		if !p.spendEdges(int64(part.end - part.start)) {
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

// finishGraph does what must wait for the closing brace, since an attribute of a
// graph or subgraph may stand anywhere in it.
func (p *parser) finishGraph() {
	g := p.g
	if g.traits&latin1 != 0 {
		g.id = g.decode(g.id)
		clear(g.index)
		for i := range g.nodes {
			g.nodes[i].id = g.decode(g.nodes[i].id)
			g.index[g.nodes[i].id] = int32(i)
		}
	}
	g.dialect = g.findDialect(len(p.openings) > 0)
	p.findClusters()
}

func (s *subgraph) isCluster() bool {
	return s.attributes.traits&clustered != 0 || hasClusterPrefix(s.id)
}

const clusterPrefix = "cluster"

func hasClusterPrefix(id string) bool {
	return len(id) >= len(clusterPrefix) && strings.EqualFold(id[:len(clusterPrefix)], clusterPrefix)
}

// findClusters lists the clusters that are in no other, and puts the nodes in them.
func (p *parser) findClusters() {
	g := p.g
	index := make(map[*subgraph]int32)
	var covered int32 // the end of the last cluster; openings are in the order of the text
	for _, o := range p.openings {
		if o.body.start < covered || !o.subgraph.isCluster() {
			continue
		}
		covered = o.body.end
		c, reopened := index[o.subgraph]
		if !reopened || g.dialect == byGCC { // GCC gives overloaded functions one name
			c = int32(len(g.clusters))
			index[o.subgraph] = c
			g.clusters = dense.Push(g.clusters, cluster{id: g.decode(o.subgraph.id), label: o.subgraph.attributes.label})
		}
		g.clusters[c].span = o.body
		for _, n := range p.mentions[o.mentions.start:o.mentions.end] {
			in := &g.nodes[n].cluster
			g.overlapping = g.overlapping || *in != none && *in != c
			*in = c
		}
	}
}
