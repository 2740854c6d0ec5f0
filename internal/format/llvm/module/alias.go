package module

import (
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The skim must know two kinds of type even under another name: a call of a
// function type that returns void takes no number, and a landing pad of type
// token cannot be split. No compiler writes such aliases, so a chunk is skimmed
// as if there were none, and again in its turn if that may have been wrong.

// aliases holds the names of those types. Each stands for another such name,
// or for the type's own text, such as "token" or "void ()".
type aliases map[syntax.Symbol]string

// noteAlias looks at the definition of a type, whose text follows the '='.
func (s *skimmer) noteAlias(name syntax.Symbol, text string) {
	l := syntax.Lex(text)
	if !l.AcceptWord("type") || !l.Is("void") && !l.Is("token") && l.Kind != syntax.Local {
		return
	}
	var typ string
	if syntax.Catch(func() { typ = l.Slice(l.Type()) }) == nil {
		s.count(&s.out.count.others)
		name.Name = strings.Clone(name.Name)
		s.out.aliases = append(s.out.aliases, definition{'%', name, strings.Clone(typ)})
	}
}

// unalias returns what typ stands for, if it is among the aliases.
func (s *skimmer) unalias(typ string) string {
	if typ[0] != '%' {
		return typ
	}
	s.out.usesAliases = true
	return s.aliases.resolve(typ)
}

func (a aliases) resolve(typ string) string {
	if meaning, ok := a[syntax.SymbolOf(typ[1:])]; ok && typ[0] == '%' {
		return meaning
	}
	return typ
}

// learn adds definitions in their order. LLVM allows no forward reference to an
// alias, so each is resolved at once.
func (a *aliases) learn(definitions []definition) {
	for _, d := range definitions {
		if *a == nil {
			*a = make(aliases)
		}
		(*a)[d.name] = a.resolve(d.text)
	}
}
