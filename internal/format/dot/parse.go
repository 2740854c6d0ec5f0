package dot

import (
	"strings"

	"github.com/gyre/gyre/internal/dense"
)

// A parser reads the DOT language as Graphviz does. Open subgraphs are on a
// stack of its own.
type parser struct {
	lexer
	rewritable bool
	quotas     struct{ graphs, subgraphs, nodes, edges quota }
	// Growing these lists step by step would take several times their memory.
	spareEdges      []edge
	spareStatements []statement

	g        *digraph
	stack    []frame
	ends     []end     // of the operands below
	operands []operand // of the unfinished statements of all frames
	mentions []int32   // the nodes named inside subgraphs, in order
	openings []opening
	named    map[subgraphKey]*subgraph
	keys     map[string]int32 // numbers the keys of edges, from 1
	distinct map[edgeKey]keyedEdge
	listed   []int32 // by node: the listing that last took it
	listing  int32
}

// A frame is a pair of braces that is open.
type frame struct {
	subgraph *subgraph // nil for the graph itself
	defaults defaults  // in force
	opened   int32
	opening  int // its index in parser.openings

	// The statement in progress.
	start          int32
	operands, ends int // where its own begin
	arrows         []span
}

// An opening is one pair of braces of a subgraph.
type opening struct {
	subgraph *subgraph
	body     span // from { up to }
	mentions span // as indices in parser.mentions
}

// An operand is what stands on one side of an arrow: nodes, or a subgraph.
type operand struct {
	ends     span // as indices in parser.ends
	subgraph *subgraph
}

type subgraphKey struct {
	parent *subgraph
	id     string
}

func parse(name, text string, rewritable bool) ([]*digraph, error) {
	p := newParser(name, text, rewritable)
	p.skipSpace()
	if p.err != nil {
		return nil, p.err
	}
	p.next()
	if p.err != nil { // what is wrong with the first token is beside the point
		p.err = nil
		p.notDOT()
	}
	var graphs []*digraph
	for p.token.kind != endOfFile {
		if !p.accept(';') {
			graphs = append(graphs, p.digraph())
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return graphs, nil
}

func newParser(name, text string, rewritable bool) *parser {
	p := &parser{lexer: lexer{name: name, text: text, line: 1}, rewritable: rewritable}
	p.tokens = quota{what: "tokens", limit: maxTokens}
	p.quotas.graphs = quota{what: "graphs", limit: maxGraphs}
	p.quotas.subgraphs = quota{what: "subgraphs", limit: maxSubgraphs}
	p.quotas.nodes = quota{what: "nodes", limit: maxNodes}
	p.quotas.edges = quota{what: "edges", limit: maxEdges}
	arrows := min(strings.Count(text, "->"), maxEdges)
	p.spareEdges = make([]edge, 0, arrows)
	if rewritable {
		p.spareStatements = make([]statement, 0, arrows)
	}
	return p
}

func (p *parser) notDOT() {
	if p.g != nil {
		p.expected("another digraph or the end of the file")
		return
	}
	p.failAt(p.token.start, `this is not a DOT graph, which starts with "digraph"; if it is another kind of input, name that with --from`)
	p.err.Foreign = true
}

func (p *parser) expected(what string) {
	if p.token.kind == endOfFile {
		p.failAt(p.lastEnd, "expected %s, but the file ends", what)
	} else {
		p.failAt(p.token.start, "expected %s, found %.40q", what, p.text[p.token.start:p.token.end])
	}
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.expected(`"` + string(rune(k)) + `"`)
	}
}

func (p *parser) expectName(what string) token {
	if t := p.token; !t.isName() || isKeyword(t) {
		p.expected(what)
	}
	return p.next()
}

func isKeyword(t token) bool {
	return t.is("node") || t.is("edge") || t.is("graph") || t.is("digraph") || t.is("subgraph") || t.is("strict")
}

func (p *parser) digraph() *digraph {
	g := &digraph{index: make(map[string]int32), strict: p.token.is("strict"), edges: p.spareEdges, statements: p.spareStatements}
	if g.strict {
		p.next()
	}
	switch {
	case p.token.is("graph"):
		p.failAt(p.token.start, `this graph is undirected, but loops need edges with a direction: write "digraph" and "->"`)
	case !p.token.is("digraph"):
		p.notDOT()
	}
	p.spend(&p.quotas.graphs, 1, p.token.start)
	p.next()
	if p.token.isName() {
		g.id = p.next().value
	}
	g.start = p.token.start
	p.expect('{')
	p.g, p.mentions, p.openings = g, p.mentions[:0], p.openings[:0]
	p.named, p.keys, p.distinct = make(map[subgraphKey]*subgraph), make(map[string]int32), make(map[edgeKey]keyedEdge)
	p.stack = append(p.stack[:0], frame{opened: g.start})
	for p.err == nil && (len(p.stack) > 1 || p.token.kind != '}') {
		p.statement()
	}
	g.end = p.next().start
	p.spareEdges, p.spareStatements = g.edges[len(g.edges):], g.statements[len(g.statements):]
	if p.err == nil {
		p.finishGraph()
	}
	return g
}

func (p *parser) top() *frame { return &p.stack[len(p.stack)-1] }

// statement reads up to the end of a statement, or into the next subgraph.
func (p *parser) statement() {
	if p.token.kind == '}' {
		p.closeSubgraph()
		p.restOfStatement()
		return
	}
	f := p.top()
	f.start, f.operands, f.ends, f.arrows = p.token.start, len(p.operands), len(p.ends), f.arrows[:0]
	switch t := p.token; {
	case p.accept(';'):
	case t.is("node") || t.is("edge") || t.is("graph"):
		p.next()
		if p.token.kind != '[' {
			p.failAt(t.start, "expected [ after the keyword %s; as a name it needs double quotes", t.value)
		}
		p.setDefaults(t, p.attributes())
	case t.kind == '{' || t.is("subgraph"):
		p.openSubgraph()
	default:
		name := p.expectName(`a statement or "}"`)
		if p.accept('=') {
			var set settings
			set.add(name.value, p.expectName("a value"))
			p.setGraph(set)
			return
		}
		p.nodeList(name)
		p.restOfStatement()
	}
}

// restOfStatement goes on after an operand.
func (p *parser) restOfStatement() {
	f := p.top()
	for p.token.kind == arrow {
		f.arrows = append(f.arrows, span{p.lastEnd, p.token.end})
		p.next()
		if p.token.kind == '{' || p.token.is("subgraph") {
			p.openSubgraph()
			return
		}
		p.nodeList(p.expectName("a node or a subgraph"))
	}
	if p.token.kind == undirected {
		p.failAt(p.token.start, `this edge is undirected; in a digraph write "->"`)
	}
	s := statement{in: f.subgraph, opened: f.opened}
	s.start, s.attributes.start = f.start, p.lastEnd
	set := p.attributes()
	s.end, s.attributes.end = p.lastEnd, p.lastEnd
	p.accept(';')
	s.stop = p.lastEnd
	if operands := p.operands[f.operands:]; p.err == nil && len(operands) == 1 {
		p.setNodes(p.ends[f.ends:], set)
	} else if p.err == nil {
		p.addEdges(s, operands, set)
	}
	p.operands, p.ends = p.operands[:f.operands], p.ends[:f.ends]
}

// nodeList reads an operand such as "a:port, b", whose first name has been read.
func (p *parser) nodeList(name token) {
	first := len(p.ends)
	for {
		for i := 0; i < 2 && p.accept(':'); i++ {
			p.expectName("a port")
		}
		if len(p.ends) == maxNodes {
			p.failAt(name.start, "this statement names more than the limit of %d nodes; split it", maxNodes)
		}
		p.ends = dense.Push(p.ends, end{p.mention(name), span{name.start, p.lastEnd}})
		if !p.accept(',') {
			break
		}
		name = p.expectName("a node")
	}
	p.operands = dense.Push(p.operands, operand{ends: span{int32(first), int32(len(p.ends))}})
}

func (p *parser) openSubgraph() {
	id := ""
	if p.token.is("subgraph") {
		p.next()
		if p.token.isName() {
			id = p.next().value
		}
	}
	brace := p.token.start
	if len(p.stack) > maxNesting {
		p.failAt(brace, "subgraphs are nested more than %d deep", maxNesting)
	}
	p.spend(&p.quotas.subgraphs, 1, brace)
	p.expect('{')
	s := p.subgraph(id)
	p.stack = append(p.stack, frame{subgraph: s, defaults: s.defaults.over(p.top().defaults), opened: brace, opening: len(p.openings)})
	p.openings = dense.Push(p.openings, opening{s, span{start: brace}, span{start: int32(len(p.mentions))}})
}

func (p *parser) closeSubgraph() {
	o := &p.openings[p.top().opening]
	o.body.end, o.mentions.end = p.next().start, int32(len(p.mentions))
	o.subgraph.unread = append(o.subgraph.unread, o.mentions)
	p.operands = dense.Push(p.operands, operand{subgraph: o.subgraph})
	p.stack = p.stack[:len(p.stack)-1]
}

// attributes reads any number of lists in brackets.
func (p *parser) attributes() (set settings) {
	for p.accept('[') {
		for p.err == nil && !p.accept(']') {
			name := p.expectName(`an attribute or "]"`)
			p.expect('=')
			set.add(name.value, p.expectName("a value"))
			if !p.accept(',') {
				p.accept(';')
			}
		}
	}
	return set
}
