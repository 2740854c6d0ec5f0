package module

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// findPads marks the blocks that unwinding or a callbr leads to, in the function
// that ends at end. Its labels have been resolved.
func (s *skimmer) findPads(end int32) {
	pads := padFinder{src: s.Src[s.origin:end], unalias: s.unalias}
	blocks, offsets, succs := s.blocks[s.base.blocks:], s.offsets[s.base.blocks:], s.succs[s.base.succs:]
	start := int32(0)
	for i := range blocks {
		targets := succs[start:blocks[i].succEnd]
		start = blocks[i].succEnd
		switch blocks[i].Terminator {
		case syntax.OpInvoke:
			targets = targets[1:]
			fallthrough
		case syntax.OpCatchSwitch, syntax.OpCleanupRet:
			for _, n := range targets {
				if blocks[n].Pad == NoPad {
					blocks[n].Pad = pads.classify(offsets[n].Start)
				}
			}
		case syntax.OpCallBr:
			for _, n := range targets[1:] {
				if blocks[n].Pad == NoPad && !pads.checked[n] {
					blocks[n].Pad = pads.classifyIndirect(n, offsets[n].Start)
				}
			}
		}
	}
}

// A padFinder tells what kind of pad a block of one function is.
type padFinder struct {
	src      string
	unalias  func(typ string) string
	checked  map[graph.Node]bool   // the indirect targets of callbr that were looked at
	mentions map[syntax.Symbol]int // how often each local name occurs, once a token pad asks
}

func (f *padFinder) classify(start int32) Pad {
	l := syntax.Lexer{Src: f.src}
	name := ""
	l.Seek(start)
	for ; l.Kind != syntax.EOF; l.Next() {
		if l.Kind == syntax.Local && l.Peek() == '=' {
			name = l.Text()
		} else if l.Kind == syntax.Word {
			switch op := syntax.OpcodeOf(l.Text()); {
			case op == syntax.OpPhi:
				name = ""
			case op == syntax.OpLandingPad:
				l.Next()
				if l.Kind != syntax.EOF && f.unalias(l.Text()) == "token" && (name == "" || name == `%""` || f.isUsed(name)) {
					return TokenPad
				}
				return LandingPad
			case op == syntax.OpFuncletPad || op.IsTerminator():
				return FuncletPad
			}
		}
	}
	return FuncletPad
}

// classifyIndirect looks at block n, which a callbr may jump to.
func (f *padFinder) classifyIndirect(n graph.Node, start int32) Pad {
	if f.checked == nil {
		f.checked = make(map[graph.Node]bool)
	}
	f.checked[n] = true
	p := syntax.Parser{Lexer: syntax.Lexer{Src: f.src}}
	p.Seek(start)
	p.Accept(syntax.Label)
	if syntax.Catch(p.Instruction) == nil && strings.HasPrefix(p.Callee(), "llvm.callbr.landingpad") {
		return AsmPad
	}
	return NoPad
}

func (f *padFinder) isUsed(name string) bool {
	if f.mentions == nil {
		f.mentions = make(map[syntax.Symbol]int)
		for l := syntax.Lex(f.src); l.Kind != syntax.EOF; l.Next() {
			if l.Kind == syntax.Local {
				f.mentions[syntax.SymbolOf(l.Text()[1:])]++
			}
		}
	}
	return f.mentions[syntax.SymbolOf(name[1:])] > 1
}
