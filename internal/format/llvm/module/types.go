package module

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Unalias returns typ with each alias in it replaced by what that stands for. The
// name of a struct is no alias: it is the only way to write that type.
func (m *Module) Unalias(typ string) string {
	if strings.IndexByte(typ, '%') < 0 {
		return typ
	}
	m.aliasOnce.Do(m.findAliases)
	return m.substitute(typ)
}

// findAliases resolves them in order, as LLVM allows no forward reference to one.
func (m *Module) findAliases() {
	m.aliases = make(map[syntax.Symbol]string)
	for _, d := range m.definitions {
		if d.sigil != '%' {
			continue
		}
		l := syntax.Lex(d.text)
		if l.AcceptWord("type") && l.Kind != '{' && !l.Is("opaque") && (l.Kind != '<' || l.Peek() != '{') {
			syntax.Catch(func() { m.aliases[d.name] = m.substitute(syntax.Tidy(l.Slice(l.Type()))) })
		}
	}
}

func (m *Module) substitute(typ string) string {
	if len(m.aliases) == 0 {
		return typ
	}
	const maxGrowth = 1 << 10 // aliases of aliases could double the length at each step
	var out []byte
	at := int32(0)
	for l := syntax.Lex(typ); l.Kind != syntax.EOF; l.Next() {
		if l.Kind != syntax.Local {
			continue
		}
		meaning, ok := m.aliases[syntax.SymbolOf(l.Text()[1:])]
		if ok && l.Text() == typ {
			return meaning
		}
		if ok && len(out)+len(meaning) <= int(at)+maxGrowth {
			out, at = append(append(out, typ[at:l.Tok.Start]...), meaning...), l.Tok.End
		}
	}
	return string(out) + typ[at:]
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
