package module

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// MentionsConvergent reports whether a declaration, the header of a definition or
// an attribute group may have the attribute convergent.
func (m *Module) MentionsConvergent() bool {
	m.convergentOnce.Do(func() {
		m.hasConvergent = m.hasConvergent ||
			slices.ContainsFunc(m.Functions, func(f *Function) bool { return strings.Contains(f.Text[:f.Offsets[0].Start], "vergent") })
	})
	return m.hasConvergent
}

// CalleeAttributes returns the text after the parameters of a function such as @f.
func (m *Module) CalleeAttributes(name string) string {
	m.calleeOnce.Do(func() {
		m.callees = make(map[syntax.Symbol]string, len(m.declarations)+len(m.Functions))
		for _, text := range m.declarations {
			syntax.Catch(func() { // a broken declaration has no attributes
				l := syntax.Lex(text)
				name := l.FunctionName()
				m.callees[syntax.SymbolOf(l.Slice(name)[1:])] = text[l.Tok.Start:]
			})
		}
		for _, f := range m.Functions {
			m.callees[f.Symbol] = f.Text[f.Parameters:]
		}
	})
	symbol := syntax.SymbolOf(name[1:])
	return m.memos.attributes.get(symbol, func() (attributes string) {
		l := syntax.Lex(m.callees[symbol])
		syntax.Catch(func() {
			l.Skip()
			start := l.PrevEnd
			for (l.Kind == syntax.Word || l.Kind == syntax.Hash || l.Kind == syntax.String || l.Kind == '=' || l.Kind == '(') &&
				!l.Is("declare") && !l.Is("define") && !l.Is("attributes") {
				l.Skip()
			}
			attributes = l.Slice(l.Since(start))
		})
		return attributes
	})
}

// HasAttribute reports whether attrs, or a group that it names, holds one of
// words. A word may include its arguments, without spaces, as in "memory(none)".
func (m *Module) HasAttribute(attrs string, words ...string) bool {
	set := m.memos.attributeSets.get(attrs, func() attributeSet { return parseAttributes(syntax.Lex(attrs)) })
	return set.hasAny(words) || slices.ContainsFunc(set.groups, func(group string) bool { return m.group(group).hasAny(words) })
}

// An attributeSet is a list of function attributes, less those that are strings.
type attributeSet struct {
	words  map[string]bool
	groups []string // such as #0
}

func (s attributeSet) hasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return s.words[word] })
}

func (m *Module) group(name string) attributeSet {
	return m.memos.groups.get(name, func() attributeSet {
		l := syntax.Lex(m.lookup(name))
		if !l.Accept('{') {
			return attributeSet{}
		}
		return parseAttributes(l)
	})
}

// parseAttributes reads up to a closing brace, or the end.
func parseAttributes(l syntax.Lexer) attributeSet {
	set := attributeSet{words: make(map[string]bool)}
	for l.Kind != syntax.EOF && l.Kind != '}' {
		kind, text := l.Kind, []byte(l.Text())
		l.Next()
		for depth := 0; l.Kind == '(' || depth > 0 && l.Kind != syntax.EOF; l.Next() {
			switch l.Kind {
			case '(':
				depth++
			case ')':
				depth--
			}
			text = append(text, l.Text()...)
		}
		switch kind {
		case syntax.Word:
			set.words[string(text)] = true
		case syntax.Hash:
			set.groups = append(set.groups, string(text))
		}
	}
	return set
}
