package module

import (
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Function is a skimmed definition.
type Function struct {
	Module    *Module
	Symbol    syntax.Symbol
	StartLine int32
	Blocks    []Block
	succs     []graph.Node // of all blocks, in order
	names     string       // of all blocks, in order, each after a '%'
	inline    []string     // metadata that is written in place of a reference

	Text         string // from "define" to "}", if the text is kept
	Parameters   int32  // where in text the name ends
	Directives   int32  // where in text its use-list orders start, or 0
	TakesAddress bool   // text may hold a blockaddress
}

type Block struct {
	Start, Line      int32 // from the start of the function
	Branch           int32 // where the opcode of its terminator starts, likewise
	nameEnd, succEnd int32
	Loop, Dbg        Reference // attached to the terminator
	Terminator       syntax.Opcode
	Pad              Pad
	Numbered         bool
	callsIntrinsic   bool // its terminator is a callbr, whose targets LLVM then prescribes
}

// A Pad is a kind of block that unwinding, or a callbr, leads to.
type Pad uint8

const (
	NoPad Pad = iota
	LandingPad
	TokenPad // a landing pad whose token is used, and so cannot pass through a phi
	FuncletPad
	AsmPad // it starts with llvm.callbr.landingpad, so only its callbr may lead to it
)

var successorLists = sync.Pool{New: func() any { return new([][]graph.Node) }}

func (f *Function) Load(a *gyre.Analysis) error {
	lists := successorLists.Get().(*[][]graph.Node)
	*lists = dense.Resize(*lists, len(f.Blocks))
	start, plain := int32(0), true
	for i := range f.Blocks {
		b := &f.Blocks[i]
		(*lists)[i], start = f.succs[start:b.succEnd], b.succEnd
		plain = plain && b.marks() == 0
	}
	g := a.Graph()
	err := g.Reset(*lists)
	if len(*lists) < 1<<16 {
		successorLists.Put(lists)
	}
	for i := 0; !plain && err == nil && i < len(f.Blocks); i++ {
		g.SetMarks(graph.Node(i), f.Blocks[i].marks())
	}
	return err
}

// SuccsOf returns the successors that n has in the input.
func (f *Function) SuccsOf(n graph.Node) []graph.Node {
	start := int32(0)
	if n > 0 {
		start = f.Blocks[n-1].succEnd
	}
	return f.succs[start:f.Blocks[n].succEnd]
}

func (b *Block) marks() (m graph.Mark) {
	if b.Terminator == syntax.OpIndirectBr || b.callsIntrinsic {
		m = graph.NoRedirect
	}
	if b.Terminator >= syntax.OpResume {
		m |= graph.NoHoist
	}
	if b.Pad == LandingPad {
		m |= graph.LandingPad
	} else if b.Pad != NoPad {
		m |= graph.NoSplit
	}
	return m
}

// sigilAndName returns the name of n after a '%', and without quotes.
func (f *Function) sigilAndName(n graph.Node) string {
	start := int32(0)
	if n > 0 {
		start = f.Blocks[n-1].nameEnd
	}
	return f.names[start:f.Blocks[n].nameEnd]
}

func (f *Function) BlockName(n graph.Node) string { return f.sigilAndName(n)[1:] }

func (f *Function) BlockLabel(n graph.Node) string {
	label := f.sigilAndName(n)
	if f.Blocks[n].Numbered {
		return label
	}
	if quoted := syntax.QuoteName(label[1:]); quoted[0] == '"' {
		return "%" + quoted
	}
	return label
}

// ErrorFor returns a fault in the text of f as an error with its position in the file.
func (f *Function) ErrorFor(fault *syntax.Fault) error {
	return faultError(fault, f.Module.File, f.Text[:min(int(fault.At), len(f.Text))], f.StartLine)
}
