package module

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

func IsGPUIntrinsic(name string) bool {
	return slices.ContainsFunc([]string{"llvm.amdgcn.", "llvm.nvvm.", "llvm.dx.", "llvm.spv.", "llvm.experimental.convergence."},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func (m *Module) MentionsConvergent() bool {
	m.convergentOnce.Do(func() {
		m.hasConvergent = m.hasConvergent ||
			slices.ContainsFunc(m.Functions, func(f *Function) bool { return strings.Contains(f.Text[:f.Blocks[0].Start], "vergent") }) ||
			slices.ContainsFunc(m.declarations, func(text string) bool {
				_, name, _ := strings.Cut(text, "@")
				return IsGPUIntrinsic(name)
			})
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
	text := m.callees[syntax.SymbolOf(name[1:])]
	if text == "" {
		return ""
	}
	l := syntax.Lex(text)
	l.Skip()
	start := l.PrevEnd
	for (l.Kind == syntax.Word || l.Kind == syntax.Hash || l.Kind == syntax.String || l.Kind == '=' || l.Kind == '(') &&
		!l.Is("declare") && !l.Is("define") && !l.Is("attributes") {
		l.Skip()
	}
	return l.Slice(l.Since(start))
}

// HasAttribute reports whether attrs, or a group that it names, holds one of
// words. A word may include its arguments, as in "memory(none)".
func (m *Module) HasAttribute(attrs string, words ...string) bool {
	var groups []string
	search := func(l syntax.Lexer) bool {
		for l.Kind != syntax.EOF && l.Kind != '}' {
			start, k := l.Tok.Start, l.Kind
			if l.Skip(); l.Kind == '(' {
				l.Skip()
			}
			text := l.Slice(l.Since(start))
			if k == syntax.Hash {
				groups = append(groups, text)
			}
			for _, word := range words {
				if k == syntax.Word && strings.ReplaceAll(text, " ", "") == word {
					return true
				}
			}
		}
		return false
	}
	if search(syntax.Lex(attrs)) {
		return true
	}
	for _, group := range groups {
		if l := syntax.Lex(m.lookup(group)); l.Accept('{') && search(l) {
			return true
		}
	}
	return false
}
