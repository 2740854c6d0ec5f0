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
	read   []instruction   // those that counting is not enough for
}

type instruction struct {
	start  int32 // in the function's text
	isCall bool
}

type outlinedBlock struct {
	first, end  int32 // in read
	others      int32 // how many more instructions it has
	conditional bool
}

func outline(b *body.Body) *Outline {
	o := &Outline{blocks: make([]outlinedBlock, len(b.Func.Blocks))}
	for n := range graph.Node(len(o.blocks)) {
		block := &o.blocks[n]
		block.first = int32(len(o.read))
		for _, v := range b.Instructions(n) {
			if mayCallOrDivide(b, v) {
				o.read = append(o.read, instruction{b.Span(v).Start, b.Op(v) == syntax.OpCall})
			} else if b.Op(v) != syntax.OpDebug {
				block.others++
			}
		}
		block.end = int32(len(o.read))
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
		for _, in := range o.read[block.first:block.end] {
			in.parse(p, f.Text)
			count(p, &c)
		}
	})
	return c
}

// parse leaves out the arguments of a call, but for the intrinsics whose size matters.
func (in instruction) parse(p *syntax.Parser, text string) {
	p.Lexer = syntax.Lex(text[in.start:])
	if in.isCall {
		p.UpToCallee()
		if !strings.HasPrefix(p.Callee(), "llvm.mem") {
			return
		}
		p.Seek(0)
	}
	p.Instruction()
}
