package dot

import "strings"

const (
	maxNesting = 10_000 // of subgraphs
	// maxEdges bounds a file's edges, as {a b c} -> {d e f} can make very many
	// from little text. Listing a subgraph's nodes counts towards it.
	maxEdges = 20_000_000
)

// A parser reads the DOT language as Graphviz does. Open subgraphs are on a
// stack of its own.
type parser struct {
	lexer
	rewritable bool
	edgesLeft  int64
	// Growing these lists step by step would take several times their memory.
	spareEdges      []edge
	spareStatements []statement

	g        *digraph
	stack    []frame
	ends     []end     // of the operands below
	operands []operand // of the unfinished statements of all frames
	mentions []int32   // the nodes named inside subgraphs, in order
	named    map[subgraphKey]*subgraph
	pairs    map[[2]int32]int32 // the edges of a strict graph
	listed   []int32            // by node: the listing that last took it
	listing  int32
}

// A frame is a pair of braces that is open.
type frame struct {
	subgraph *subgraph // nil for the graph itself
	defaults defaults
	opened   int32
	mentions int32 // their number when it opened
	cluster  int32 // the top-level cluster that it is or is in, or none

	// The statement in progress.
	start          int32
	operands, ends int // where its own begin
	arrows         []span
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
	p := &parser{lexer: lexer{name: name, text: text, line: 1}, rewritable: rewritable, edgesLeft: maxEdges}
	if p.skipSpace(); p.err != nil {
		return nil, p.err
	}
	if p.next(); p.err != nil { // what is wrong with the first token is beside the point
		p.err = nil
		p.notDOT()
	}
	arrows := min(strings.Count(text, "->"), 1<<22)
	if p.spareEdges = make([]edge, 0, arrows); rewritable {
		p.spareStatements = make([]statement, 0, arrows)
	}
	var graphs []*digraph
	for p.token.kind != endOfFile {
		if !p.accept(';') {
			graphs = append(graphs, p.digraph())
		}
	}
	return graphs, p.err
}

func (p *parser) notDOT() {
	if p.g != nil {
		p.expected("another digraph or the end of the file")
		return
	}
	p.failAt(p.token.start, `this is not a DOT graph, which starts with "digraph"; if it is another kind of input, name that with --from`)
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
	if p.next(); p.token.isName() {
		g.id = p.next().value
	}
	g.start = p.token.start
	p.expect('{')
	p.g, p.mentions = g, nil
	p.named, p.pairs = make(map[subgraphKey]*subgraph), make(map[[2]int32]int32)
	p.stack = append(p.stack[:0], frame{opened: g.start, cluster: none})
	for p.err == nil && (len(p.stack) > 1 || p.token.kind != '}') {
		p.statement()
	}
	g.end = p.next().start
	p.spareEdges, p.spareStatements = g.edges[len(g.edges):], g.statements[len(g.statements):]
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
		if p.next(); p.token.kind != '[' {
			p.failAt(t.start, "expected [ after the keyword %s; as a name it needs double quotes", t.value)
		}
		p.setDefaults(t, p.attributes())
	case t.kind == '{' || t.is("subgraph"):
		p.openSubgraph()
	default:
		if name := p.expectName(`a statement or "}"`); !p.accept('=') {
			p.nodeList(name)
			p.restOfStatement()
		} else if value := p.expectName("a value"); name.value == "label" {
			p.setLabel(labelOf(value))
		}
	}
}

// restOfStatement goes on after an operand.
func (p *parser) restOfStatement() {
	f := p.top()
	for p.token.kind == arrow {
		f.arrows = append(f.arrows, span{p.lastEnd, p.token.end})
		if p.next(); p.token.kind == '{' || p.token.is("subgraph") {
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
		p.ends = append(p.ends, end{p.mention(name), span{name.start, p.lastEnd}})
		if !p.accept(',') {
			break
		}
		name = p.expectName("a node")
	}
	p.operands = append(p.operands, operand{ends: span{int32(first), int32(len(p.ends))}})
}

func (p *parser) openSubgraph() {
	outer, id := p.top(), ""
	if p.token.is("subgraph") {
		if p.next(); p.token.isName() {
			id = p.next().value
		}
	}
	f := frame{defaults: outer.defaults, opened: p.token.start, mentions: int32(len(p.mentions)), cluster: outer.cluster}
	if len(p.stack) > maxNesting {
		p.failAt(f.opened, "subgraphs are nested more than %d deep", maxNesting)
	}
	p.expect('{')
	key := subgraphKey{outer.subgraph, id}
	if f.subgraph = p.named[key]; f.subgraph != nil {
		f.defaults = f.subgraph.defaults
	} else if f.subgraph = (&subgraph{parent: outer.subgraph}); id != "" {
		p.named[key] = f.subgraph
	}
	if len(p.stack) == 1 && strings.HasPrefix(id, "cluster") {
		f.cluster = int32(len(p.g.clusters))
		p.g.clusters = append(p.g.clusters, cluster{id: id, span: span{start: f.opened}})
	}
	p.stack = append(p.stack, f)
}

func (p *parser) closeSubgraph() {
	f, brace := p.top(), p.next()
	if len(p.stack) == 2 && f.cluster != none {
		p.g.clusters[f.cluster].end = brace.start
	}
	f.subgraph.defaults = f.defaults
	f.subgraph.unread = append(f.subgraph.unread, span{f.mentions, int32(len(p.mentions))})
	p.operands = append(p.operands, operand{subgraph: f.subgraph})
	p.stack = p.stack[:len(p.stack)-1]
}

// settings are the attributes that matter here, of those in some brackets.
// The kind of one that is not set is endOfFile.
type settings struct{ label, shape, style token }

func (p *parser) attributes() (set settings) {
	for p.accept('[') {
		for p.err == nil && !p.accept(']') {
			name := p.expectName(`an attribute or "]"`)
			p.expect('=')
			switch value := p.expectName("a value"); name.value {
			case "label":
				set.label = value
			case "shape":
				set.shape = value
			case "style":
				set.style = value
			}
			if !p.accept(',') {
				p.accept(';')
			}
		}
	}
	return set
}
