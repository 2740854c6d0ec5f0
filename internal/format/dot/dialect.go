package dot

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// A dialect is the program that wrote a graph. Compilers make up the ids of
// their nodes, and the names that their users know must be found elsewhere.
type dialect uint8

const (
	plain dialect = iota
	byOpt         // opt -passes=dot-cfg
	byGCC         // gcc -fdump-tree-cfg-graph
)

const (
	llvmPrefix, llvmSuffix = "CFG for '", "' function"
	gccInfix               = "_basic_block_"
	gccEntry               = "ENTRY"
)

func (g *digraph) dialect() dialect {
	switch {
	case strings.HasPrefix(g.id, llvmPrefix) && strings.HasSuffix(g.id[len(llvmPrefix):], llvmSuffix):
		return byOpt
	case len(g.clusters) > 0 && len(g.nodes) > 0 && strings.HasPrefix(g.nodes[0].id, "fn_") && strings.Contains(g.nodes[0].id, gccInfix):
		return byGCC
	}
	return plain
}

func (d dialect) graphName(g *digraph) string {
	if d == byOpt {
		return withoutEscapes(g.id[len(llvmPrefix):len(g.id)-len(llvmSuffix)], "", false)
	}
	return cmp.Or(g.id, "graph")
}

func (d dialect) clusterName(c cluster) string {
	if lines := c.label.lines(c.id, false); d != byGCC && len(lines) > 0 {
		return strings.TrimSpace(lines[0])
	}
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(c.id, "cluster"), "_"), c.id)
}

// describe returns the name that a node has for people, if it has one beside its
// id, and the other lines of its label.
func (d dialect) describe(n *node) (name string, text []string) {
	l := n.label
	if d == byOpt {
		l.text = strings.ReplaceAll(l.text, `\l...`, "") // a line that opt has wrapped
		l.text, _, _ = strings.Cut(l.text, "|{<s0>")     // the captions of the out-edges
	}
	text = l.lines(n.id, n.record)
	if _, number, ok := strings.Cut(n.id, gccInfix); ok && d == byGCC {
		switch name = "bb " + number; number {
		case "0":
			name = gccEntry
		case "1":
			name = "EXIT"
		}
		if len(text) > 0 && (text[0] == name || strings.HasSuffix(text[0], "<"+name+">:")) {
			text = text[1:]
		}
		return name, text
	}
	if len(text) == 0 {
		return "", nil
	}
	const maxName = 40 // a longer first line is more likely code than a name
	if name = strings.TrimSuffix(strings.TrimSpace(text[0]), ":"); d == byOpt {
		name = strings.TrimPrefix(name, "%")
		if len(name) > 2 && name[0] == '"' && name[len(name)-1] == '"' {
			name = unescapeLLVM(name[1 : len(name)-1])
		}
	} else if utf8.RuneCountInString(name) > maxName {
		return "", text
	}
	return name, text[1:]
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
