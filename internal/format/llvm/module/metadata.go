package module

import (
	"slices"
	"strconv"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Reference is 0 for no metadata, n+1 for !n, and -1-i for inline[i] in a function's arrays.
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
		text = m.nodes.text(syntax.SymbolOf(text[1:]).Number)
	}
	l := syntax.Lex(text)
	l.AcceptWord("distinct")
	return l
}

// Tuple returns the members of a node such as !{!0, !1}. Any other node, or a
// broken one, has none. The slice must not be changed.
func (m *Module) Tuple(text string) []string {
	if members, known := m.memos.tuples.find(text); known {
		return members
	}
	var members []string
	l := m.Open(text)
	if l.Text() != "!" || !l.Accept(syntax.Meta) || l.Kind != '{' {
		return nil
	}
	if syntax.Catch(func() { l.Members(func(_, member string) { members = append(members, syntax.Tidy(member)) }) }) != nil {
		members = nil
	}
	members = slices.Clip(members)
	if l.Tok.End > wide {
		m.memos.tuples.put(text, members)
	}
	return members
}

// A record is a node such as !DILocation(line: 1), with the value of each label.
type record struct {
	class  string
	fields map[string]string
}

// Fields returns the class of a node such as !DILocation(line: 1), and the
// values of the named fields, each with its colon. Any other node, or a broken
// one, has no class.
func (m *Module) Fields(text string, names ...string) (class string, values [4]string) {
	if r, known := m.memos.records.find(text); known {
		for i, name := range names {
			values[i] = r.fields[name]
		}
		return r.class, values
	}
	class, length := m.visitFields(text, func(label, value string) {
		if i := slices.Index(names, label); i >= 0 {
			values[i] = syntax.Tidy(value)
		}
	})
	if length > wide {
		r := record{class: class}
		if class != "" {
			r.fields = make(map[string]string)
			m.visitFields(text, func(label, value string) { r.fields[label] = syntax.Tidy(value) })
		}
		m.memos.records.put(text, r)
	}
	if class == "" {
		return "", [4]string{}
	}
	return class, values
}

// visitFields returns the class of a node, and how much text it has read.
func (m *Module) visitFields(text string, visit func(label, value string)) (class string, length int32) {
	l := m.Open(text)
	class = l.Text()
	if !l.Accept(syntax.Meta) || l.Kind != '(' || syntax.Catch(func() { l.Members(visit) }) != nil {
		class = ""
	}
	return class, l.Tok.End
}

// maxChain limits chains of scopes and of inlined calls, which could be cyclic.
const maxChain = 1000
