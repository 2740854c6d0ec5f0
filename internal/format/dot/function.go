package dot

import (
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A function is a graph, or one of its clusters.
type function struct {
	file    *file
	g       *digraph
	dialect dialect
	name    string
	body    span

	nodes      []int32 // by graph.Node: its index in g.nodes
	succs      [][]graph.Node
	entry      graph.Node
	entryGiven bool // by --entry

	naming sync.Once
	names  []string // by graph.Node; nil if no node has a label

	changes // of a rewrite
}

func (f *function) File() string  { return f.file.name }
func (f *function) Name() string  { return f.name }
func (f *function) Title() string { return f.name }

func (f *function) Features() ir.Features { return ir.Features{Rewriter: f, Contents: f} }

func (f *function) Load(a *gyre.Analysis) error {
	if err := a.Graph().Reset(f.succs); err != nil || len(f.succs) == 0 {
		return err
	}
	a.Graph().SetEntry(f.entry)
	return nil
}

// node returns the syntax of n, which no rewrite has added.
func (f *function) node(n graph.Node) *node { return &f.g.nodes[f.nodes[n]] }

// find returns the node that --entry names.
func (f *function) find(name string) (graph.Node, bool) {
	if name == "" {
		return graph.None, false
	}
	if n := slices.IndexFunc(f.nodes, func(n int32) bool { return f.g.nodes[n].id == name }); n >= 0 {
		return graph.Node(n), true
	}
	for n := range graph.Node(len(f.nodes)) {
		if f.BlockName(n) == name || f.BlockLabel(n) == name {
			return n, true
		}
	}
	return graph.None, false
}

// defaultEntry returns the only node without predecessors, or else the first.
// GCC says which it is.
func (f *function) defaultEntry() graph.Node {
	if f.dialect == byGCC {
		if n := slices.IndexFunc(f.nodes, func(n int32) bool { return strings.HasSuffix(f.g.nodes[n].id, gccInfix+"0") }); n >= 0 {
			return graph.Node(n)
		}
	}
	reached := make([]bool, len(f.succs))
	for _, succs := range f.succs {
		for _, n := range succs {
			reached[n] = true
		}
	}
	if n := slices.Index(reached, false); n >= 0 && !slices.Contains(reached[n+1:], false) {
		return graph.Node(n)
	}
	return 0
}

// ownName returns the name that the label of n gives it. It is empty if there is
// none, or if it would fit another node too.
func (f *function) ownName(n graph.Node) string {
	f.naming.Do(func() {
		if f.dialect == plain && !slices.ContainsFunc(f.nodes, func(n int32) bool { return f.g.nodes[n].label.text != "" }) {
			return
		}
		f.names = make([]string, len(f.nodes))
		count := make(map[string]int32)
		for n := range f.names {
			f.names[n], _ = f.dialect.describe(f.node(graph.Node(n)))
			count[f.names[n]]++
		}
		for n, name := range f.names {
			if other, isID := f.g.index[name]; count[name] > 1 || isID && other != f.nodes[n] {
				f.names[n] = ""
			}
		}
	})
	if f.names == nil {
		return ""
	}
	return f.names[n]
}

// BlockName is the node's id, unless a compiler has made that up.
func (f *function) BlockName(n graph.Node) string {
	if added, ok := f.addition(n); ok {
		return f.BlockName(added.base) + added.suffix
	}
	if f.dialect != plain && f.ownName(n) != "" {
		return f.ownName(n)
	}
	return f.node(n).id
}

func (f *function) BlockLabel(n graph.Node) string {
	if added, ok := f.addition(n); ok {
		return f.BlockLabel(added.base) + added.suffix
	}
	switch name := f.ownName(n); {
	case name == "":
		return f.node(n).id
	case f.dialect == byOpt:
		return "%" + name
	default:
		return name
	}
}

// BlockText is the label, without the line that BlockLabel shows.
func (f *function) BlockText(n graph.Node) []string {
	if _, ok := f.addition(n); ok {
		return nil
	}
	node := f.node(n)
	name, text := f.dialect.describe(node)
	if name != f.ownName(n) {
		return node.label.lines(node.id, node.record)
	}
	if f.dialect == byOpt {
		for i, line := range text {
			text[i] = strings.TrimPrefix(line, "  ")
		}
	}
	return text
}

func (f *function) Line(n graph.Node) int {
	if added, ok := f.addition(n); ok {
		n = added.base
	}
	if n == graph.None {
		return 0
	}
	return int(f.node(n).line)
}

// Locate returns nil: a graph has no source but itself.
func (f *function) Locate(loops.Loop) *source.Location { return nil }

// Explain has nothing to say, since nodes have no marks.
func (f *function) Explain(graph.Node, graph.Mark) string { return "" }
