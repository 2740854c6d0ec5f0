package rewrite

import "github.com/gyre/gyre/graph"

// edges is what an emitter needs of a graph.
type edges interface {
	Succs(graph.Node) []graph.Node
	Preds(graph.Node) []graph.Node
}

// savedEdges outlive a graph, which its owner goes on to use for other functions.
type savedEdges struct{ succs, preds nodeLists }

func (e *savedEdges) Succs(n graph.Node) []graph.Node { return e.succs.of(n) }
func (e *savedEdges) Preds(n graph.Node) []graph.Node { return e.preds.of(n) }

// nodeLists hold a list for each node.
type nodeLists struct {
	starts []int32
	nodes  []graph.Node
}

func (l *nodeLists) of(n graph.Node) []graph.Node { return l.nodes[l.starts[n]:l.starts[n+1]] }

func saveLists(count int, list func(graph.Node) []graph.Node) nodeLists {
	l := nodeLists{starts: make([]int32, count+1)}
	for n := range graph.Node(count) {
		l.starts[n+1] = l.starts[n] + int32(len(list(n)))
	}
	l.nodes = make([]graph.Node, l.starts[count])
	for n := range graph.Node(count) {
		copy(l.of(n), list(n))
	}
	return l
}

// saveEdges copies what w will ask of the graph. Only phis and comments need predecessors.
func (w *emitter) saveEdges() *savedEdges {
	preds := func(n graph.Node) []graph.Node {
		if w.showsPreds || w.layout[n].phis != 0 || len(w.Parsed(n)) > 0 {
			return w.Graph.Preds(n)
		}
		return nil
	}
	return &savedEdges{saveLists(len(w.layout), w.Graph.Succs), saveLists(len(w.layout), preds)}
}
