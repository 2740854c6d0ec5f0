package body

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Find returns the value that s names, a block's complemented node, or none.
func (b *Body) Find(s syntax.Symbol) Value { return b.names.Find(s, b.nameOf) }

func (b *Body) Add(s syntax.Symbol, meaning Value) bool { return b.names.Add(s, meaning, b.nameOf) }

func (b *Body) nameOf(meaning Value) syntax.Symbol {
	if meaning < None {
		return syntax.Symbol{Name: b.BlockName(graph.Node(^meaning)), Number: -1}
	}
	return b.Symbol(meaning)
}

// BlockName is the name of n, which may be a new block.
func (b *Body) BlockName(n graph.Node) string {
	if int(n) >= len(b.Func.Blocks) {
		return b.NewBlocks[int(n)-len(b.Func.Blocks)]
	}
	return b.Func.BlockName(n)
}
