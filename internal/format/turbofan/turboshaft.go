package turbofan

import (
	"strconv"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A blockGraph is a phase of Turboshaft: an ordinary control-flow graph.
type blockGraph struct {
	*trace
	data   *data
	succs  [][]graph.Node // the trace gives no order, so they rise
	ops    [][]*node      // by block
	inputs map[int][]int  // by id
}

func newBlockGraph(t *trace, s *scanner, d *data) *blockGraph {
	g := &blockGraph{t, d, make([][]graph.Node, len(d.blocks)), make([][]*node, len(d.blocks)), make(map[int][]int)}
	if len(d.blocks) == 0 {
		s.failAt(d.at, "the graph of %s has no blocks", t.name)
	}
	find := func(id, at int) (int, bool) {
		i, ok := d.block(id)
		if !ok {
			s.failAt(at, "there is no block %d", id)
		}
		return i, ok
	}
	for to, b := range d.blocks {
		for _, id := range b.preds {
			if from, ok := find(id, b.at); ok {
				g.succs[from] = append(g.succs[from], graph.Node(to))
			}
		}
	}
	for i, n := range d.nodes {
		if b, ok := find(n.block, n.at); ok {
			g.ops[b] = append(g.ops[b], &d.nodes[i])
		}
	}
	for _, e := range d.edges {
		g.inputs[e.target] = append(g.inputs[e.target], e.source)
	}
	return g
}

func (g *blockGraph) Load(a *gyre.Analysis) error    { return a.Graph().Reset(g.succs) }
func (g *blockGraph) BlockName(n graph.Node) string  { return strconv.Itoa(g.data.blocks[n].id) }
func (g *blockGraph) BlockLabel(n graph.Node) string { return "B" + g.BlockName(n) }
func (g *blockGraph) Line(n graph.Node) int          { return g.data.blocks[n].line }

func (g *blockGraph) BlockText(n graph.Node) (lines []string) {
	for _, op := range g.ops[n] {
		lines = append(lines, op.text(g.inputs[op.id]))
	}
	return lines
}

// Locate gives the first known position in the header.
func (g *blockGraph) Locate(l loops.Loop) *source.Location {
	for _, op := range g.ops[l.Header()] {
		if location, _ := g.locate(op.position); location != nil {
			return location
		}
	}
	return nil
}
