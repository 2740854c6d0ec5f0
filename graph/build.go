package graph

import (
	"fmt"
	"math"

	"github.com/gyre/gyre/internal/dense"
)

// maxSize leaves edits room within 32-bit offsets.
const maxSize = math.MaxInt32 / 4

// FromSuccs builds the graph in which node n has the successors succs[n] and
// node 0 is the entry. The lists are copied.
func FromSuccs(succs [][]Node) (*Graph, error) {
	g := new(Graph)
	if err := g.Reset(succs); err != nil {
		return nil, err
	}
	return g, nil
}

// Reset makes g what FromSuccs would build, in the memory that g already has.
// After an error g is empty.
func (g *Graph) Reset(succs [][]Node) error {
	g.version++
	g.entry, g.resetAt = 0, g.version
	g.marks, g.succs.spans, g.preds.spans = g.marks[:0], g.succs.spans[:0], g.preds.spans[:0]
	edges := 0
	for _, list := range succs {
		edges += len(list)
	}
	if len(succs) > maxSize || edges > maxSize {
		return fmt.Errorf("graph: %d nodes and %d edges; the limit is %d of each", len(succs), edges, maxSize)
	}

	g.succs.resize(len(succs), edges)
	g.preds.resize(len(succs), edges)
	g.marks = dense.Resize(g.marks, len(succs))
	g.copySuccs(succs)
	if bad := g.countPreds(); bad.From != None {
		g.marks, g.succs.spans, g.preds.spans = g.marks[:0], g.succs.spans[:0], g.preds.spans[:0]
		return fmt.Errorf("graph: node %d has successor %d, but the nodes are 0 to %d", bad.From, bad.To, len(succs)-1)
	}
	g.fillPreds()
	return nil
}

// copySuccs fills in the successor lists, and clears the marks and the spans of
// predecessors. For the next steps it leaves each edge's source in its twin. They
// take the edges in one flat loop, because a loop for each node would end unpredictably.
func (g *Graph) copySuccs(succs [][]Node) {
	out, in, marks, targets := g.succs.spans[:len(succs)], g.preds.spans[:len(succs)], g.marks[:len(succs)], g.succs.nodes
	sources, at := g.succs.twins[:len(targets)], 0
	for from, list := range succs {
		end := at + len(list)
		out[from], in[from], marks[from] = span{int32(at), int32(end)}, span{}, 0
		if dense.OneOrTwo(list) {
			targets[at], targets[end-1] = list[0], list[len(list)-1]
			sources[at], sources[end-1] = int32(from), int32(from)
		} else {
			for i, to := range list {
				targets[at+i], sources[at+i] = to, int32(from)
			}
		}
		at = end
	}
}

// countPreds leaves each node's number of predecessors in the end of its span,
// or returns an edge to no node.
func (g *Graph) countPreds() (bad Edge) {
	in := g.preds.spans
	for at, to := range g.succs.nodes {
		if uint(to) >= uint(len(in)) {
			return Edge{From: Node(g.succs.twins[at]), To: to}
		}
		in[to].end++
	}
	return Edge{From: None}
}

// fillPreds makes the predecessor lists, and pairs each edge with its twin.
func (g *Graph) fillPreds() {
	out, in, at := g.succs.spans, g.preds.spans, int32(0)
	for i := range in {
		count := in[i].end
		in[i] = span{at, at}
		at += count
	}
	targets, sources := g.succs.nodes, g.preds.nodes
	places, indexes := g.succs.twins[:len(targets)], g.preds.twins[:len(sources)]
	for at, to := range targets {
		from, s := places[at], &in[to]
		end := s.end
		sources[end], indexes[end] = Node(from), int32(at)-out[from].start
		places[at], s.end = end-s.start, end+1
	}
}

// A Mapping translates between a caller's blocks and the nodes of a graph.
type Mapping[B comparable] struct {
	blocks []B // by node
	nodes  map[B]Node
}

// Value returns the block of n, or the zero B if n has none.
func (m *Mapping[B]) Value(n Node) (block B) {
	if uint(n) < uint(len(m.blocks)) {
		block = m.blocks[n]
	}
	return block
}

// Node returns the node of block.
func (m *Mapping[B]) Node(block B) (n Node, ok bool) {
	n, ok = m.nodes[block]
	if !ok {
		return None, false
	}
	return n, true
}

// Set pairs n with block, in place of n's earlier block. Call it for the nodes
// that an edit adds.
func (m *Mapping[B]) Set(n Node, block B) {
	if m.nodes == nil {
		m.nodes = make(map[B]Node)
	}
	if int(n) < len(m.blocks) && m.nodes[m.blocks[n]] == n {
		delete(m.nodes, m.blocks[n])
	}
	m.blocks = dense.Extend(m.blocks, int(n)+1)
	m.blocks[n], m.nodes[block] = block, n
}

// Explore builds the graph of all blocks reachable from entry, numbered
// breadth first. It calls succs once for each.
func Explore[B comparable](entry B, succs func(B) []B) (*Graph, *Mapping[B]) {
	g, m := new(Graph), new(Mapping[B])
	m.Set(g.AddNode(), entry)
	for from := Node(0); int(from) < g.Len(); from++ {
		for _, block := range succs(m.blocks[from]) {
			to, ok := m.nodes[block]
			if !ok {
				to = g.AddNode()
				m.Set(to, block)
			}
			g.AddEdge(from, to)
		}
	}
	return g, m
}

// FromBlocks builds the graph in which blocks[n] is node n and blocks[0] is the
// entry. Unlike Explore it keeps dead blocks, which transforms must see. It is
// an error if a block is listed twice, or a successor not at all.
func FromBlocks[B comparable](blocks []B, succs func(B) []B) (*Graph, *Mapping[B], error) {
	m := &Mapping[B]{make([]B, 0, len(blocks)), make(map[B]Node, len(blocks))}
	for n, block := range blocks {
		if first, ok := m.nodes[block]; ok {
			return nil, nil, fmt.Errorf("graph: blocks %d and %d are the same block", first, n)
		}
		m.Set(Node(n), block)
	}
	all, flat := make([][]Node, len(blocks)), make([]Node, 0, 2*len(blocks))
	for from, block := range blocks {
		start := len(flat)
		for i, succ := range succs(block) {
			to, ok := m.nodes[succ]
			if !ok {
				return nil, nil, fmt.Errorf("graph: successor %d of block %d is not among the blocks", i, from)
			}
			flat = append(flat, to)
		}
		all[from] = flat[start:]
	}
	g, err := FromSuccs(all)
	if err != nil {
		return nil, nil, err
	}
	return g, m, nil
}
