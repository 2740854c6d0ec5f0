// Package inspect says what LLVM's blocks hold, and what its optimiser has done to loops.
package inspect

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/mangled"
)

// Contents describes block n, up to its first instruction that is not understood.
func Contents(f *module.Function, n graph.Node) (c ir.Contents) {
	if f.Text == "" || int(n) >= len(f.Blocks) {
		return c
	}
	parse(func(p *syntax.Parser) {
		p.Lexer = syntax.Lex(f.Text[f.Offsets[n].Start:])
		p.Accept(syntax.Label)
		for !p.Op.IsTerminator() {
			p.Instruction()
			count(p, &c)
		}
	})
	return c
}

var parsers = sync.Pool{New: func() any { return new(syntax.Parser) }}

// parse lends a parser to read, which ends at the first fault.
func parse(read func(*syntax.Parser)) {
	p := parsers.Get().(*syntax.Parser)
	p.ClearParts()
	syntax.Catch(func() { read(p) })
	p.Lexer = syntax.Lexer{} // which would keep the input alive
	parsers.Put(p)
}

// count adds the instruction that p has just read.
func count(p *syntax.Parser, c *ir.Contents) {
	if p.Op == syntax.OpDebug {
		return
	}
	c.Instructions++
	switch word := p.Slice(p.Word); {
	case p.Op == syntax.OpBr:
		c.Conditional = len(p.Labels) == 2
	case p.Op == syntax.OpCall || p.Op == syntax.OpInvoke:
		countCall(p, c)
	case word == "fdiv" || word == "frem":
		c.Divisions++
	case p.Op == syntax.OpDivide && isVariable(p, 1): // dividing by a constant is multiplying
		c.Divisions++
	}
}

func isVariable(p *syntax.Parser, arg int) bool {
	return arg < len(p.Args) && strings.HasPrefix(p.Slice(p.Args[arg].Text), "%")
}

func countCall(p *syntax.Parser, c *ir.Contents) {
	name := p.Callee()
	intrinsic, isIntrinsic := strings.CutPrefix(name, "llvm.")
	if !isIntrinsic {
		if name != "" || isVariable(p, 0) { // and is no inline assembly
			title, _ := mangled.Demangle(name)
			c.Calls = append(c.Calls, ir.Call{Name: name, Title: title})
		}
		if kind := ir.PanicOf(name); kind != ir.NoPanic {
			c.Panic = kind
		}
		return
	}
	if strings.Contains(intrinsic, "gather") || strings.Contains(intrinsic, "scatter") {
		c.Gathers++
	}
	stem, _, _ := strings.Cut(intrinsic, ".")
	switch stem {
	case "trap", "ubsantrap":
		c.Panic = ir.OtherPanic
	case "memcpy", "memmove", "memset":
		const size = 3 // after the callee and two operands
		if isVariable(p, size) {
			c.Calls = append(c.Calls, ir.Call{Name: stem})
		}
	case "sin", "cos", "tan", "pow", "exp", "exp2", "log", "log2", "log10":
		c.Calls = append(c.Calls, ir.Call{Name: stem})
	}
}
