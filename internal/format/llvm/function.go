package llvm

import (
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/ir"
)

// A function is a skimmed definition.
type function struct {
	module *module
	name   symbol
	line   int32
	blocks []block
	succs  []graph.Node // of all blocks, in order
	names  string       // of all blocks, in order
	inline []string     // metadata that is written in place of a reference

	text         string // from "define" to "}", if the text is kept
	parameters   int32  // where in text the name ends
	directives   int32  // where in text its use-list orders start, or 0
	takesAddress bool   // text may hold a blockaddress
	rewritten    *rewritten
}

type block struct {
	start, line      int32 // from the start of the function
	nameEnd, succEnd int32
	loop, dbg        reference // attached to the terminator
	terminator       opcode
	pad              pad
	numbered         bool
}

// A pad is a kind of block that unwinding leads to.
type pad uint8

const (
	noPad pad = iota
	landingPad
	tokenPad // a landing pad whose token is used, and so cannot pass through a phi
	funcletPad
)

func (f *function) File() string { return f.module.file }
func (f *function) Name() string { return f.name.String() }

func (f *function) Features() ir.Features {
	return ir.Features{Unnamed: f.name.isNumber(), Rewriter: f, Values: f, Trips: f, Annotations: f, Positions: f, Contents: f}
}

// Title demangles C++ and Rust names.
func (f *function) Title() string {
	if f.name.isNumber() {
		return "@" + f.Name()
	}
	name := strings.TrimPrefix(f.name.name, "\x01")
	const maxName = 1 << 12 // and 2^10 bytes of output, for a short name can expand without bound
	if len(name) <= maxName {
		if readable, err := demangle.ToString(name, demangle.LLVMStyle, demangle.MaxLength(10)); err == nil {
			return readable
		}
	}
	return name
}

var successorLists = sync.Pool{New: func() any { return new([][]graph.Node) }}

func (f *function) Load(a *gyre.Analysis) error {
	lists := successorLists.Get().(*[][]graph.Node)
	*lists = dense.Resize(*lists, len(f.blocks))
	start, plain := int32(0), true
	for i := range f.blocks {
		b := &f.blocks[i]
		(*lists)[i], start = f.succs[start:b.succEnd], b.succEnd
		plain = plain && b.marks() == 0
	}
	g := a.Graph()
	err := g.Reset(*lists)
	if len(*lists) < 1<<16 {
		successorLists.Put(lists)
	}
	for i := 0; !plain && err == nil && i < len(f.blocks); i++ {
		g.SetMarks(graph.Node(i), f.blocks[i].marks())
	}
	return err
}

// succsOf returns the successors that n has in the input.
func (f *function) succsOf(n graph.Node) []graph.Node {
	start := int32(0)
	if n > 0 {
		start = f.blocks[n-1].succEnd
	}
	return f.succs[start:f.blocks[n].succEnd]
}

func (b *block) marks() (m graph.Mark) {
	if b.terminator == opIndirectBr {
		m = graph.NoRedirect
	} else if b.terminator >= opResume {
		m = graph.NoHoist
	}
	if b.pad == landingPad {
		m |= graph.LandingPad
	} else if b.pad != noPad {
		m |= graph.NoSplit
	}
	return m
}

func (f *function) Explain(n graph.Node, mark graph.Mark) string {
	switch b := f.blocks[n]; {
	case mark == graph.NoRedirect:
		return "ends in indirectbr, whose edges cannot be split"
	case mark == graph.NoHoist:
		return "ends in " + terminatorNames[b.terminator] + ", so nothing can be hoisted into it"
	case b.pad == tokenPad:
		return "is a landing pad whose token cannot pass through a phi"
	}
	return "is a funclet pad, which cannot be split"
}

func (f *function) BlockName(n graph.Node) string {
	if int(n) >= len(f.blocks) {
		return f.rewritten.names[int(n)-len(f.blocks)]
	}
	start := int32(0)
	if n > 0 {
		start = f.blocks[n-1].nameEnd
	}
	return f.names[start:f.blocks[n].nameEnd]
}

func (f *function) BlockLabel(n graph.Node) string {
	if int(n) < len(f.blocks) && f.blocks[n].numbered {
		return "%" + f.BlockName(n)
	}
	return "%" + quoteName(f.BlockName(n))
}

func (f *function) Line(n graph.Node) int {
	if n == 0 || int(n) >= len(f.blocks) {
		return int(f.line)
	}
	return int(f.line + f.blocks[n].line)
}

// BlockText returns the lines of a block, without its label, comments that
// stand alone and debug records.
func (f *function) BlockText(n graph.Node) (lines []string) {
	if f.text == "" || int(n) >= len(f.blocks) {
		return nil
	}
	end := int32(len(f.text) - 1)
	if int(n)+1 < len(f.blocks) {
		end = f.blocks[n+1].start
	}
	text := f.text[f.blocks[n].start:end]
	if l := lex(text); l.kind == tLabel {
		text = text[l.tok.end:]
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != ';' && !strings.HasPrefix(line, "#dbg_") && !strings.Contains(line, "call void @llvm.dbg.") {
			lines = append(lines, line)
		}
	}
	return lines
}
