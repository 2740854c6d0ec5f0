// Package module skims a file of LLVM IR. It finds functions, blocks and edges,
// in parallel, and parses nothing but headers and terminators. Types, attributes
// and metadata are only located, and are decoded when someone asks for them.
package module

import (
	"sync"

	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Module is all that the skim found in one file.
type Module struct {
	File         string
	Functions    []*Function
	nodes        nodeTable
	hasLocations bool // a node may hold a source position
	// HasParallelHints is set if a node may hold llvm.loop.parallel_accesses.
	HasParallelHints bool

	// These are filled only if the text is kept.
	Pieces           []Piece
	definitions      []definition
	declarations     []string
	hasNumberedTypes bool

	// These are worked out when first needed.
	memos                              memos
	indexOnce, calleeOnce, dialectOnce sync.Once
	addressOnce, convergentOnce        sync.Once
	aliasOnce                          sync.Once
	aliases                            map[syntax.Symbol]string
	addressed                          map[syntax.BlockAddress]bool
	hasConvergent                      bool
	hasTypedPointers                   bool
	index                              map[definitionKey]string
	callees                            map[syntax.Symbol]string // the attributes of each function
}

// A Piece is some text between functions, and the function after it, if any.
type Piece struct {
	Text     string
	Function *Function
	// TakesAddress and OrdersUses are set if text may hold blockaddress or uselistorder.
	TakesAddress, OrdersUses bool
}

// A definition is a named type or an attribute group. Like every text in a
// module's tables, its text starts after the '=' and runs on past its end.
type definition struct {
	sigil byte
	name  syntax.Symbol
	text  string
}

type definitionKey struct {
	sigil byte
	name  syntax.Symbol
}

// add appends a chunk that follows the given number of lines.
func (m *Module) add(c *chunk, lines int32) {
	m.Functions = dense.Reserve(m.Functions, len(m.Functions)+len(c.functions)) // append alone leaves much garbage
	m.Pieces = dense.Reserve(m.Pieces, len(m.Pieces)+len(c.between))
	for i := range c.functions {
		f := &c.functions[i]
		f.Module, f.StartLine = m, f.StartLine+lines+1
		m.Functions = append(m.Functions, f)
	}
	for i, piece := range c.between {
		piece.OrdersUses = c.ordersUses
		if i < len(c.functions) {
			piece.Function = &c.functions[i]
		}
		m.Pieces = append(m.Pieces, piece)
	}
	m.hasConvergent = m.hasConvergent || c.hasConvergent
	m.hasLocations = m.hasLocations || c.hasLocations
	m.HasParallelHints = m.HasParallelHints || c.hasParallelHints
	m.nodes.add(c.nodes)
	m.definitions = append(m.definitions, c.definitions...)
	for _, d := range c.definitions {
		m.hasNumberedTypes = m.hasNumberedTypes || d.sigil == '%' && d.name.IsNumber()
	}
	m.declarations = append(m.declarations, c.declarations...)
}

// lookup returns the definition of a name such as %struct.s or #0, or "".
func (m *Module) lookup(name string) string {
	return m.indexed()[definitionKey{name[0], syntax.SymbolOf(name[1:])}]
}

// IsType reports whether a type has the name s.
func (m *Module) IsType(s syntax.Symbol) bool {
	return (!s.IsNumber() || m.hasNumberedTypes) && m.indexed()[definitionKey{'%', s}] != ""
}

func (m *Module) indexed() map[definitionKey]string {
	m.indexOnce.Do(func() {
		m.index = make(map[definitionKey]string, len(m.definitions))
		for _, d := range m.definitions {
			m.index[definitionKey{d.sigil, d.name}] = d.text
		}
	})
	return m.index
}

// Target returns the string of "target datalayout" or "target triple", which LLVM
// wants before all definitions. As there, the last one counts.
func (m *Module) Target(property string) (value string, ok bool) {
	for _, piece := range m.Pieces {
		l := syntax.Lex(piece.Text)
		for l.AcceptWord("source_filename") || l.AcceptWord("target") {
			wanted := l.Is(property)
			l.Accept(syntax.Word)
			if l.Accept('=') && l.Kind == syntax.String && wanted {
				value, ok = syntax.Unquote(l.Text()), true
			}
			l.Next()
		}
		if l.Kind != syntax.EOF || piece.Function != nil {
			break
		}
	}
	return value, ok
}
