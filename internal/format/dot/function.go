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
	file *file
	g    *digraph
	name string
	body span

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

// ownName returns the name that the label of n gives it. It is empty if there is
// none, or if it would fit another node too.
func (f *function) ownName(n graph.Node) string {
	f.naming.Do(f.findNames)
	if f.names == nil {
		return ""
	}
	return f.names[n]
}

func (f *function) findNames() {
	if !f.g.dialect.makesUpIDs() && !slices.ContainsFunc(f.nodes, func(n int32) bool { return f.g.nodes[n].label.text != "" }) {
		return
	}
	f.names = make([]string, len(f.nodes))
	count := make(map[string]int32)
	for n := range f.names {
		f.names[n], _ = f.g.nodeName(f.node(graph.Node(n)))
		count[f.names[n]]++
	}
	for n, name := range f.names {
		if other, isID := f.g.index[name]; count[name] > 1 || isID && other != f.nodes[n] {
			f.names[n] = ""
		}
	}
}

// BlockName is the node's id, unless a compiler has made that up.
func (f *function) BlockName(n graph.Node) string {
	if added := f.additions.Of(n); added.Base != n {
		return f.BlockName(added.Base) + added.Suffix
	}
	if f.g.dialect.makesUpIDs() && f.ownName(n) != "" {
		return f.ownName(n)
	}
	return f.node(n).id
}

func (f *function) BlockLabel(n graph.Node) string {
	if added := f.additions.Of(n); added.Base != n {
		return f.BlockLabel(added.Base) + added.Suffix
	}
	switch name := f.ownName(n); {
	case name == "":
		return f.node(n).id
	case f.g.dialect == byOpt:
		return "%" + name
	default:
		return name
	}
}

// BlockText is the label, without the line that BlockLabel shows.
func (f *function) BlockText(n graph.Node) []string {
	if f.additions.IsNew(n) {
		return nil
	}
	node := f.node(n)
	name, isFirstLine := f.g.nodeName(node)
	if name != f.ownName(n) {
		return slices.Collect(f.g.lines(node.label, subject{node.id, f.g.id, node.record}))
	}
	text := slices.Collect(f.g.labelLines(node))
	if isFirstLine {
		text = text[1:]
	}
	if f.g.dialect == byOpt {
		for i, line := range text {
			text[i] = strings.TrimPrefix(line, "  ")
		}
	}
	return text
}

func (f *function) Line(n graph.Node) int {
	if n == graph.None {
		return 0
	}
	return int(f.node(f.additions.Of(n).Base).line)
}

// Locate returns nil: a graph has no source but itself.
func (f *function) Locate(loops.Loop) *source.Location { return nil }

// Explain has nothing to say, since nodes have no marks.
func (f *function) Explain(graph.Node, graph.Mark) string { return "" }
