package module

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Unalias returns the type that typ stands for, if it names one that is not a struct.
func (m *Module) Unalias(typ string) string {
	for hops := 0; hops < maxChain && strings.HasPrefix(typ, "%"); hops++ {
		name := syntax.Lex(typ)
		l := syntax.Lex(m.lookup(name.Text()))
		if name.Peek() != syntax.EOF || !l.AcceptWord("type") || l.Kind == '{' || l.Is("opaque") || l.Kind == '<' && l.Peek() == '{' {
			break
		}
		typ = l.Slice(l.Type())
	}
	return typ
}

// Members returns the types within a struct, or the one within an array or a
// vector, whose length is then in count. Names of types are looked up.
func (m *Module) Members(typ string) (members []string, count string, packed bool) {
	l := syntax.Lex(typ)
	for hops := 0; l.Kind == syntax.Local && hops < maxChain; hops++ {
		l = syntax.Lex(m.lookup(l.Text()))
		l.AcceptWord("type")
	}
	if packed = l.Kind == '<' && l.Peek() == '{'; packed {
		l.Next()
	}
	switch {
	case l.Accept('{'):
		for ; l.Kind != '}'; l.Accept(',') {
			members = append(members, l.Slice(l.Type()))
		}
	case l.Accept('[') || l.Accept('<'):
		start := l.Tok.Start
		if l.AcceptWord("vscale") {
			l.ExpectWord("x")
		}
		l.Next()
		count = l.Slice(l.Since(start))
		l.ExpectWord("x")
		members = append(members, l.Slice(l.Type()))
	}
	return members, count, packed
}
