package dot

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gyre/gyre/graph"
)

// A dialect is the program that wrote a graph. Compilers make up the ids of their
// nodes, mark entries in their own ways, and draw edges that are no jumps.
type dialect uint8

const (
	plain   dialect = iota
	byOpt           // opt -passes=dot-cfg
	byGCC           // gcc -fdump-tree-cfg-graph
	byGo            // Go's compiler, with GOSSAFUNC=name:phase
	bySPIRV         // spirv-cfg
)

const (
	llvmPrefix, llvmSuffix = "CFG for '", "' function"
	gccInfix               = "_basic_block_"
	spirvLegend            = "legend_"
)

func (g *digraph) findDialect(hasSubgraphs bool) dialect {
	first := ""
	if len(g.nodes) > 0 {
		first = g.nodes[0].id
	}
	switch {
	case strings.HasPrefix(g.id, llvmPrefix) && strings.HasSuffix(g.id[len(llvmPrefix):], llvmSuffix):
		return byOpt
	case hasSubgraphs && strings.HasPrefix(first, "fn_") && strings.Contains(first, gccInfix):
		return byGCC
	case g.traits&goID != 0:
		return byGo
	case first == spirvLegend+"merge_src":
		return bySPIRV
	}
	return plain
}

// decoration returns the traits of edges that are no jumps.
func (d dialect) decoration() trait {
	switch d {
	case byGo: // they join the blocks in the order of their layout
		return invisible | unconstrained
	case bySPIRV: // they point to merge blocks and continue targets
		return invisible | dashed
	}
	return invisible // they only steer the layout
}

// makesUpIDs reports whether the names that users know are only in the labels.
func (d dialect) makesUpIDs() bool { return d == byOpt || d == byGCC }

// markedEntry returns the entry if the graph's compiler says which it is.
func (f *function) markedEntry() (graph.Node, bool) {
	switch f.g.dialect {
	case byGCC:
		n := slices.IndexFunc(f.nodes, func(n int32) bool { return strings.HasSuffix(f.g.nodes[n].id, gccInfix+"0") })
		return graph.Node(max(n, 0)), n >= 0
	case byOpt, byGo:
		return 0, true
	case bySPIRV:
		if len(f.nodes) > 0 {
			_, ok := spirvFunction(f.node(0))
			return 0, ok
		}
	}
	return 0, false
}

// spirvFunction returns the name of the function whose entry spirv-cfg says n is.
func spirvFunction(n *node) (name string, ok bool) {
	_, caption, _ := strings.Cut(n.label.text, "\nFn ")
	return strings.CutSuffix(caption, " entry")
}

func (g *digraph) name() string {
	if g.dialect == byOpt {
		return withoutEscapes(g.id[len(llvmPrefix):len(g.id)-len(llvmSuffix)], subject{})
	}
	return cmp.Or(g.id, "graph")
}

func (g *digraph) clusterName(c cluster) string {
	if g.dialect != byGCC {
		if line := firstLine(g.lines(c.label, subject{node: c.id, graph: c.id})); line != "" {
			return strings.TrimSpace(line)
		}
	}
	name := c.id
	if hasClusterPrefix(name) {
		name = strings.TrimPrefix(name[len(clusterPrefix):], "_")
	}
	return cmp.Or(name, c.id, clusterPrefix)
}

// labelLines yields the lines of a node's label.
func (g *digraph) labelLines(n *node) iter.Seq[string] {
	l := n.label
	if g.dialect == byOpt {
		l.text = strings.ReplaceAll(l.text, `\l...`, "") // a line that opt has wrapped
		l.text, _, _ = strings.Cut(l.text, "|{<s0>")     // the captions of the out-edges
	}
	return g.lines(l, subject{n.id, g.id, n.record})
}

// nodeName returns the name that a node has for people, if it has one beside its
// id, and whether the first line of its label says no more than that.
func (g *digraph) nodeName(n *node) (name string, isFirstLine bool) {
	line := firstLine(g.labelLines(n))
	if _, number, ok := strings.Cut(n.id, gccInfix); ok && g.dialect == byGCC {
		name = gccName(number)
		return name, line == name || strings.HasSuffix(line, "<"+name+">:")
	}
	const maxName = 40 // a longer first line is more likely code than a name
	name = strings.TrimSuffix(strings.TrimSpace(line), ":")
	if g.dialect == byOpt {
		name = strings.TrimPrefix(name, "%")
		if len(name) > 2 && name[0] == '"' && name[len(name)-1] == '"' {
			name = unescapeLLVM(name[1 : len(name)-1])
		}
	} else if utf8.RuneCountInString(name) > maxName {
		return "", false
	}
	return strings.Clone(name), line != "" // a clone lets go of the rest of the label
}

func gccName(number string) string {
	switch number {
	case "0":
		return "ENTRY"
	case "1":
		return "EXIT"
	}
	return "bb " + number
}

// unescapeLLVM decodes the \XX in a quoted name.
func unescapeLLVM(name string) string {
	const digits = "0123456789ABCDEF"
	var b strings.Builder
	for i := 0; i < len(name); i++ {
		c := name[i]
		if c == '\\' && i+1 < len(name) && name[i+1] == '\\' {
			i++
		} else if c == '\\' && i+2 < len(name) {
			if high, low := strings.IndexByte(digits, name[i+1]), strings.IndexByte(digits, name[i+2]); high >= 0 && low >= 0 {
				c, i = byte(high<<4|low), i+2
			}
		}
		b.WriteByte(c)
	}
	return b.String()
}
