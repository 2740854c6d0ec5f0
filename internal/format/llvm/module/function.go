package module

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Function is a skimmed definition.
type Function struct {
	*arrays
	*Code
	Symbol    syntax.Symbol
	Blocks    []Block
	StartLine int32
	first     position // of its part of the arrays
}

// Code is the text of a function. It is empty unless the module's text is kept.
type Code struct {
	Text         string    // from "define" to "}"
	Offsets      []Offsets // by block
	Parameters   int32     // where in Text the name ends
	Directives   int32     // where in Text its use-list orders start, or 0
	TakesAddress bool      // Text may hold a blockaddress
}

// Offsets say where in the text of its function a block starts, and the opcode
// of its terminator.
type Offsets struct{ Start, Branch int32 }

// A Block counts its line, and the ends of its name and its successors, from the
// start of its function.
type Block struct {
	Line             int32
	nameEnd, succEnd int32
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
	succs, start, plain := f.succs[f.first.succs:], int32(0), true
	for i := range f.Blocks {
		b := &f.Blocks[i]
		(*lists)[i], start = succs[start:b.succEnd], b.succEnd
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
	return f.succs[f.first.succs+start : f.first.succs+f.Blocks[n].succEnd]
}

// LoopNode returns the !llvm.loop of the terminator of n, or 0 if n is a new block.
func (f *Function) LoopNode(n graph.Node) Reference { return f.attachedTo(n).loop }

// Dbg returns the !dbg of the terminator of n, or 0 if n is a new block.
func (f *Function) Dbg(n graph.Node) Reference { return f.attachedTo(n).dbg }

// HasLoopNodes reports whether any block has a LoopNode.
func (f *Function) HasLoopNodes() bool {
	first, _ := f.findAttached(0)
	end, _ := f.findAttached(graph.Node(len(f.Blocks)))
	return slices.ContainsFunc(f.attached[first:end], func(a attachments) bool { return a.loop != 0 })
}

func (f *Function) attachedTo(n graph.Node) attachments {
	if i, found := f.findAttached(n); found && uint(n) < uint(len(f.Blocks)) {
		return f.attached[i]
	}
	return attachments{}
}

func (f *Function) findAttached(n graph.Node) (index int, found bool) {
	compare := func(a attachments, block int32) int { return cmp.Compare(a.block, block) }
	return slices.BinarySearchFunc(f.attached, f.first.blocks+int32(n), compare)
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
	return f.names[f.first.names+start : f.first.names+f.Blocks[n].nameEnd]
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
