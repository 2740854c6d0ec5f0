package llvm

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A node is a numbered metadata definition. Its text starts after the '='.
type node struct {
	id   int32
	text string
}

// A reference is 0 for no metadata, n+1 for !n, and -1-i for a function's inline[i].
type reference int32

// spell returns r as it is written in f, or "".
func (f *function) spell(r reference) string {
	switch {
	case r > 0:
		return "!" + strconv.Itoa(int(r-1))
	case r < 0:
		return f.inline[-1-r]
	}
	return ""
}

// open returns a lexer at the start of the node that text is or refers to.
func (m *module) open(text string) lexer {
	if len(text) > 1 && text[0] == '!' && isDigit(text[1]) {
		id := symbolOf(text[1:]).number
		i, found := int(id), id >= 0 && int(id) < len(m.nodes) && m.nodes[id].id == id
		if !found {
			i, found = slices.BinarySearchFunc(m.nodes, id, func(n node, id int32) int { return cmp.Compare(n.id, id) })
		}
		if text = ""; found {
			text = m.nodes[i].text
		}
	}
	l := lex(text)
	l.acceptWord("distinct")
	return l
}

// members yields the label, if any, and the text of each member of the group at l.
func (l lexer) members() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for l.next(); l.kind != ')' && l.kind != '}'; l.accept(',') {
			label := ""
			if l.kind == tLabel {
				label = l.text()
				l.next()
			}
			start := l.tok.start
			for l.skip(); l.kind != ',' && l.kind != ')' && l.kind != '}'; {
				l.skip()
			}
			if !yield(label, l.slice(l.since(start))) {
				return
			}
		}
	}
}

// tuple returns the members of a node such as !{!0, !1}.
func (m *module) tuple(text string) (members []string) {
	if l := m.open(text); l.text() == "!" && l.accept(tMeta) && l.kind == '{' {
		for _, member := range l.members() {
			members = append(members, member)
		}
	}
	return members
}

// fields returns the class of a node such as !DILocation(line: 1), and the
// values of the named fields, each with its colon.
func (m *module) fields(text string, names ...string) (class string, values [4]string) {
	l := m.open(text)
	if class = l.text(); !l.accept(tMeta) || l.kind != '(' {
		return "", values
	}
	for label, value := range l.members() {
		if i := slices.Index(names, label); i >= 0 {
			values[i] = value
		}
	}
	return class, values
}

// maxChain limits chains of scopes and of inlined calls, which could be cyclic.
const maxChain = 1000

// location decodes a DILocation. It returns nil for other nodes and for line 0.
func (m *module) location(text string) *source.Location {
	var chain []source.Location
	for text != "" && len(chain) < maxChain {
		class, v := m.fields(text, "line:", "column:", "scope:", "inlinedAt:")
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

func (m *module) fileOf(scope string) string {
	for i := 0; scope != "" && i < maxChain; i++ {
		_, v := m.fields(scope, "filename:", "file:", "scope:")
		if l := lex(v[0]); l.kind == tString {
			return unquote(l.text())
		}
		scope = cmp.Or(v[1], v[2])
	}
	return ""
}

func (f *function) hasLocations() bool { return f.module.hasLocations || len(f.inline) > 0 }

// Locate follows LLVM: the position in the loop's llvm.loop metadata, else that
// of the preheader's branch or the header's. Failing those, any branch will do.
// Metadata that is missing or broken gives no position.
func (f *function) Locate(l loops.Loop) (location *source.Location) {
	if !f.hasLocations() {
		return nil
	}
	at := func(n graph.Node) bool {
		location = f.LocateBlock(n)
		return location != nil
	}
	catch(func() {
		for e := range l.BackEdges() {
			if int(e.From) < len(f.blocks) && f.blocks[e.From].loop != 0 {
				if _, location = f.module.loopStart(f.spell(f.blocks[e.From].loop)); location != nil {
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
func (f *function) LocateBlock(n graph.Node) (location *source.Location) {
	if int(n) < len(f.blocks) && f.blocks[n].dbg != 0 {
		catch(func() { location = f.module.location(f.spell(f.blocks[n].dbg)) })
	}
	return location
}

// loopStart returns the first position in an llvm.loop node.
func (m *module) loopStart(id string) (text string, location *source.Location) {
	for _, member := range m.tuple(id) {
		if location = m.location(member); location != nil {
			return member, location
		}
	}
	return "", nil
}
