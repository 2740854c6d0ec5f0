package llvm

import (
	"strings"
	"sync"
)

// A module is all that the skim found in one file.
type module struct {
	file         string
	functions    []*function
	nodes        []node // by rising id
	hasLocations bool   // a node may hold a source position

	// These are filled only if the text is kept.
	pieces           []textPiece
	definitions      []definition
	declarations     []string
	hasNumberedTypes bool

	// These are worked out when first needed.
	indexOnce, calleeOnce, dialectOnce sync.Once
	addressOnce, convergentOnce        sync.Once
	addressed                          map[blockAddress]bool
	hasConvergent                      bool
	isDXIL, hasTypedPointers           bool
	index                              map[definitionKey]string
	callees                            map[symbol]string // the attributes of each function
}

// A textPiece is some text between functions, and the function after it, if any.
type textPiece struct {
	text     string
	function *function
	// takesAddress and ordersUses are set if text may hold blockaddress or uselistorder.
	takesAddress, ordersUses bool
}

// A definition is a named type or an attribute group. Like every text in a
// module's tables, its text starts after the '=' and runs on past its end.
type definition struct {
	sigil byte
	name  symbol
	text  string
}

type definitionKey struct {
	sigil byte
	name  symbol
}

// add appends a chunk that follows the given number of lines.
func (m *module) add(c *chunk, lines int32) {
	for i := range c.functions {
		f := &c.functions[i]
		f.module, f.line = m, f.line+lines+1
		m.functions = append(m.functions, f)
	}
	for i, piece := range c.between {
		if piece.ordersUses = c.ordersUses; i < len(c.functions) {
			piece.function = &c.functions[i]
		}
		m.pieces = append(m.pieces, piece)
	}
	m.hasConvergent = m.hasConvergent || c.hasConvergent
	m.hasLocations = m.hasLocations || c.hasLocations
	m.nodes = append(m.nodes, c.nodes...)
	m.definitions = append(m.definitions, c.definitions...)
	for _, d := range c.definitions {
		m.hasNumberedTypes = m.hasNumberedTypes || d.sigil == '%' && d.name.isNumber()
	}
	m.declarations = append(m.declarations, c.declarations...)
}

// lookup returns the definition of a name such as %struct.s or #0, or "".
func (m *module) lookup(name string) string {
	return m.indexed()[definitionKey{name[0], symbolOf(name[1:])}]
}

// isType reports whether a type has the name s.
func (m *module) isType(s symbol) bool {
	return (!s.isNumber() || m.hasNumberedTypes) && m.indexed()[definitionKey{'%', s}] != ""
}

func (m *module) indexed() map[definitionKey]string {
	m.indexOnce.Do(func() {
		m.index = make(map[definitionKey]string, len(m.definitions))
		for _, d := range m.definitions {
			m.index[definitionKey{d.sigil, d.name}] = d.text
		}
	})
	return m.index
}

// calleeAttributes returns the text after the parameters of a function such as @f.
func (m *module) calleeAttributes(name string) string {
	m.calleeOnce.Do(func() {
		m.callees = make(map[symbol]string, len(m.declarations)+len(m.functions))
		for _, text := range m.declarations {
			catch(func() { // a broken declaration has no attributes
				l := lex(text)
				name := l.functionName()
				m.callees[symbolOf(l.slice(name)[1:])] = text[l.tok.start:]
			})
		}
		for _, f := range m.functions {
			m.callees[f.name] = f.text[f.parameters:]
		}
	})
	text := m.callees[symbolOf(name[1:])]
	if text == "" {
		return ""
	}
	l := lex(text)
	l.skip()
	start := l.prevEnd
	for (l.kind == tWord || l.kind == tHash || l.kind == tString || l.kind == '=' || l.kind == '(') &&
		!l.is("declare") && !l.is("define") && !l.is("attributes") {
		l.skip()
	}
	return l.slice(l.since(start))
}

// hasAttribute reports whether attrs, or a group that it names, holds one of
// words. A word may include its arguments, as in "memory(none)".
func (m *module) hasAttribute(attrs string, words ...string) bool {
	var groups []string
	search := func(l lexer) bool {
		for l.kind != tEnd && l.kind != '}' {
			start, k := l.tok.start, l.kind
			if l.skip(); l.kind == '(' {
				l.skip()
			}
			text := l.slice(l.since(start))
			if k == tHash {
				groups = append(groups, text)
			}
			for _, word := range words {
				if k == tWord && strings.ReplaceAll(text, " ", "") == word {
					return true
				}
			}
		}
		return false
	}
	if search(lex(attrs)) {
		return true
	}
	for _, group := range groups {
		if l := lex(m.lookup(group)); l.accept('{') && search(l) {
			return true
		}
	}
	return false
}

// dialect looks at what tells old IR from new.
func (m *module) dialect() {
	m.dialectOnce.Do(func() {
		m.isDXIL = len(m.pieces) > 0 && strings.Contains(m.pieces[0].text, `triple = "dxil-ms-dx"`)
		for _, piece := range m.pieces {
			texts := []string{piece.text}
			if piece.function != nil {
				texts = append(texts, piece.function.text)
			}
			for _, text := range texts {
				for l := lex(text); l.kind != tEnd; l.next() {
					if m.hasTypedPointers = l.kind == '*'; m.hasTypedPointers || l.is("ptr") {
						return
					}
				}
			}
		}
	})
}

// typedPointers reports whether m writes i8* rather than ptr.
func (m *module) typedPointers() bool {
	m.dialect()
	return m.hasTypedPointers
}

// undefined returns the constant that stands for any value. LLVM 3.7, on which
// DXIL rests, has no poison.
func (m *module) undefined() string {
	if m.dialect(); m.isDXIL || m.hasTypedPointers {
		return "undef"
	}
	return "poison"
}
