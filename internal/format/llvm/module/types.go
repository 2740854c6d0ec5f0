package module

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Unalias returns the type that typ stands for, if it names one that is not a
// struct, and otherwise typ. Aliases within that type stay.
func (m *Module) Unalias(typ string) string {
	for hops := 0; hops < maxChain && strings.HasPrefix(typ, "%"); hops++ {
		name := syntax.Lex(typ)
		if name.Peek() != syntax.EOF {
			break
		}
		meaning := m.aliased(name.Text())
		if meaning == "" {
			break
		}
		typ = meaning
	}
	return typ
}

// aliased returns the type that a name such as %T is defined as, or "" if that
// is a struct, which the name then identifies.
func (m *Module) aliased(name string) string {
	return m.memos.types.get(syntax.SymbolOf(name[1:]), func() (typ string) {
		l := syntax.Lex(m.lookup(name))
		if l.AcceptWord("type") && l.Kind != '{' && !l.Is("opaque") && (l.Kind != '<' || l.Peek() != '{') {
			syntax.Catch(func() { typ = syntax.Tidy(l.Slice(l.Type())) })
		}
		return typ
	})
}

// An aggregate is what Members returns.
type aggregate struct {
	members []string
	count   string
	packed  bool
}

// Members returns the types within a struct, or the one within an array or a
// vector, whose length is then in count. Names of types are looked up. Any other
// type, or a broken one, has no members. The slice must not be changed.
func (m *Module) Members(typ string) (members []string, count string, packed bool) {
	a := m.memos.aggregates.get(typ, func() (a aggregate) {
		syntax.Catch(func() { a = m.parseAggregate(typ) })
		return a
	})
	return a.members, a.count, a.packed
}

func (m *Module) parseAggregate(typ string) (a aggregate) {
	l := syntax.Lex(m.Unalias(typ))
	if l.Kind == syntax.Local {
		l = syntax.Lex(m.lookup(l.Text()))
		l.AcceptWord("type")
	}
	member := func() { a.members = append(a.members, m.Unalias(syntax.Tidy(l.Slice(l.Type())))) }
	a.packed = l.Kind == '<' && l.Peek() == '{'
	if a.packed {
		l.Next()
	}
	switch {
	case l.Accept('{'):
		for l.Kind != '}' {
			member()
			l.Accept(',')
		}
	case l.Accept('[') || l.Accept('<'):
		if l.AcceptWord("vscale") {
			l.ExpectWord("x")
			a.count = "vscale x "
		}
		a.count += l.Text()
		l.Next()
		l.ExpectWord("x")
		member()
	}
	return a
}
