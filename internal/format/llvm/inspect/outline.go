package inspect

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
)

// An Outline keeps enough of a parsed body to give a block's contents from its calls and
// divisions alone. Most instructions only need to be counted.
type Outline struct {
	blocks []outlinedBlock // by node
	starts []int32         // of the instructions that must be read, in the function's text
}

type outlinedBlock struct {
	first, end  int32 // in starts
	others      int32 // how many more instructions it has
	conditional bool
}

func outline(b *body.Body) *Outline {
	o := &Outline{blocks: make([]outlinedBlock, len(b.Func.Blocks))}
	for n := range graph.Node(len(o.blocks)) {
		block := &o.blocks[n]
		block.first = int32(len(o.starts))
		for _, v := range b.Instructions(n) {
			if mayCallOrDivide(b, v) {
				o.starts = append(o.starts, b.Span(v).Start)
			} else if b.Op(v) != syntax.OpDebug {
				block.others++
			}
		}
		block.end = int32(len(o.starts))
		block.conditional = b.Func.Blocks[n].Terminator == syntax.OpBr && len(b.Graph.Succs(n)) == 2
	}
	return o
}

func mayCallOrDivide(b *body.Body, v body.Value) bool {
	switch b.Op(v) {
	case syntax.OpCall, syntax.OpInvoke, syntax.OpDivide:
		return true
	case syntax.OpBinary:
		return strings.Contains(b.Text(v), "fdiv") || strings.Contains(b.Text(v), "frem")
	}
	return false
}

// Contents is the function of that name, for the f that o was made of.
func (o *Outline) Contents(f *module.Function, n graph.Node) (c ir.Contents) {
	if int(n) >= len(o.blocks) {
		return c
	}
	block := o.blocks[n]
	c.Instructions, c.Conditional = int(block.others), block.conditional
	parse(func(p *syntax.Parser) {
		for _, start := range o.starts[block.first:block.end] {
			p.Lexer = syntax.Lex(f.Text[start:])
			p.Instruction()
			count(p, &c)
		}
	})
	return c
}
