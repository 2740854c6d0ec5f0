package module

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A node is a numbered metadata definition. Its text starts after the '='.
type node struct {
	id   int32
	text string
}

// A Reference is 0 for no metadata, n+1 for !n, and -1-i for a function's inline[i].
type Reference int32

// Spell returns r as it is written in f, or "".
func (f *Function) Spell(r Reference) string {
	switch {
	case r > 0:
		return "!" + strconv.Itoa(int(r-1))
	case r < 0:
		return f.inline[-1-r]
	}
	return ""
}

// Open returns a lexer at the start of the node that text is or refers to.
func (m *Module) Open(text string) syntax.Lexer {
	if len(text) > 1 && text[0] == '!' && syntax.IsDigit(text[1]) {
		id := syntax.SymbolOf(text[1:]).Number
		i, found := int(id), id >= 0 && int(id) < len(m.nodes) && m.nodes[id].id == id
		if !found {
			i, found = slices.BinarySearchFunc(m.nodes, id, func(n node, id int32) int { return cmp.Compare(n.id, id) })
		}
		if text = ""; found {
			text = m.nodes[i].text
		}
	}
	l := syntax.Lex(text)
	l.AcceptWord("distinct")
	return l
}

// Tuple returns the members of a node such as !{!0, !1}.
func (m *Module) Tuple(text string) (members []string) {
	if l := m.Open(text); l.Text() == "!" && l.Accept(syntax.Meta) && l.Kind == '{' {
		for _, member := range l.Members() {
			members = append(members, member)
		}
	}
	return members
}

// Fields returns the class of a node such as !DILocation(line: 1), and the
// values of the named fields, each with its colon.
func (m *Module) Fields(text string, names ...string) (class string, values [4]string) {
	l := m.Open(text)
	if class = l.Text(); !l.Accept(syntax.Meta) || l.Kind != '(' {
		return "", values
	}
	for label, value := range l.Members() {
		if i := slices.Index(names, label); i >= 0 {
			values[i] = value
		}
	}
	return class, values
}

// maxChain limits chains of scopes and of inlined calls, which could be cyclic.
const maxChain = 1000

// location decodes a DILocation. It returns nil for other nodes and for line 0.
func (m *Module) location(text string) *source.Location {
	var chain []source.Location
	for text != "" && len(chain) < maxChain {
		class, v := m.Fields(text, "line:", "column:", "scope:", "inlinedAt:")
		line, _ := strconv.Atoi(v[0])
		column, _ := strconv.Atoi(v[1])
		if class != "!DILocation" || line == 0 && chain == nil {
			break
		}
		chain, text = append(chain, source.Location{File: m.fileOf(v[2]), Line: line, Column: column}), v[3]
	}
	if chain == nil {
		return nil
	}
	chain[0].InlinedAt = chain[1:]
	return &chain[0]
}

func (m *Module) fileOf(scope string) string {
	for i := 0; scope != "" && i < maxChain; i++ {
		_, v := m.Fields(scope, "filename:", "file:", "scope:")
		if l := syntax.Lex(v[0]); l.Kind == syntax.String {
			return syntax.Unquote(l.Text())
		}
		scope = cmp.Or(v[1], v[2])
	}
	return ""
}

func (f *Function) HasLocations() bool { return f.Module.hasLocations || len(f.inline) > 0 }

// Locate follows LLVM: the position in the loop's llvm.loop metadata, else that
// of the preheader's branch or the header's. Failing those, any branch will do.
// Metadata that is missing or broken gives no position.
func (f *Function) Locate(l loops.Loop) (location *source.Location) {
	if !f.HasLocations() {
		return nil
	}
	at := func(n graph.Node) bool {
		location = f.LocateBlock(n)
		return location != nil
	}
	syntax.Catch(func() {
		for e := range l.BackEdges() {
			if int(e.From) < len(f.Blocks) && f.Blocks[e.From].Loop != 0 {
				if _, location = f.Module.LoopStart(f.Spell(f.Blocks[e.From].Loop)); location != nil {
					return
				}
			}
		}
		if preheader, ok := l.Preheader(); ok && at(preheader) {
			return
		}
		for n := range l.OwnBlocks() {
			if at(n) {
				return
			}
		}
	})
	return location
}

// LocateBlock returns the position of the terminator of n.
func (f *Function) LocateBlock(n graph.Node) (location *source.Location) {
	if int(n) < len(f.Blocks) && f.Blocks[n].Dbg != 0 {
		syntax.Catch(func() { location = f.Module.location(f.Spell(f.Blocks[n].Dbg)) })
	}
	return location
}

// LoopStart returns the first position in an llvm.loop node.
func (m *Module) LoopStart(id string) (text string, location *source.Location) {
	for _, member := range m.Tuple(id) {
		if location = m.location(member); location != nil {
			return member, location
		}
	}
	return "", nil
}
