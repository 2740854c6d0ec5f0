// Package body parses the instructions of one LLVM function, links its values to
// their uses, and answers questions about them: types, effects and poison.
package body

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Body is the instructions of one function. It stores little more than where
// each is in the text, and which values it uses; decode reads the rest again.
//
// Methods that read text panic with a fault if it is not understood, so a body
// is used only within With.
type Body struct {
	Func     *module.Function
	Graph    *graph.Graph
	Parser   syntax.Parser // scratch
	lines    *syntax.Scanner
	glancing bool // see glance

	Blocks    []Block   // by node
	Instrs    []Instr   // by value; 0 is none
	Operands  []Operand // 0 is none
	PhiTable  []Phi
	constants map[string]Value // those in phis

	names     syntax.Scope[Value]
	NewBlocks []string // the names of the blocks that a rewrite has added

	Start   int32   // where the text after '{' starts
	End     int32   // where the text after the last instruction starts
	listed  []Value // backs the blocks' lists
	entries []int32 // backs the phis' lists
	stamps  []Value // by node: the last phi with an entry for it
	Counts  []int32 // by node; zero between uses
}

// A Value is an instruction, an argument or a constant in a phi.
type Value int32

const None Value = 0

// An Instr is what a body knows of a value.
type Instr struct {
	Text string // from its name to its last attachment
	// In the function's text it starts at start, and owns the rest of its line, up
	// to end. It also owns what comes before it, from the end of the last value or
	// label: blank lines and comments or, for an argument, its type.
	Start, End int32

	First, Count int32 // its operands, unless it is a phi; then first indexes phis
	Uses         int32 // the first operand that uses it
	Number       int64 // if it is a numbered value, else -1
	Block        graph.Node
	Op           syntax.Opcode
	State        State
}

type State uint8

const (
	HasName State = 1 << iota // its text starts with its name or number
	Deleted
	Moved  // or new: it is not written where the text had it
	Edited // its text is not the input's
)

// An Operand is a local name within an instruction, or a phi's entry.
type Operand struct {
	Text       syntax.Span // within its user's text
	Value      Value
	User       Value
	prev, Next int32      // among the uses of value
	From       graph.Node // a phi entry's predecessor
	Role       Role
	Changed    bool
}

type Role uint8

const (
	PlainUse Role = iota
	DebugUse
	DeadUse
)

// A Block is a block as the text has it.
type Block struct {
	Head    syntax.Span // its label, with the text before it and the rest of its line
	Values  []Value     // the last is the terminator
	NumPhis int32       // how many of them are phis
	Number  int64       // if it is a numbered block, else -1
}

var bodies = sync.Pool{New: func() any { return new(Body) }}

// With parses f, whose graph is g, and calls use. It returns an error if an
// instruction is not understood, then or later.
func With(f *module.Function, g *graph.Graph, use func(*Body)) error {
	b := bodies.Get().(*Body)
	b.Func, b.Graph = f, g
	b.glancing, b.lines = true, syntax.LineScanner()
	problem := syntax.Catch(b.parse)
	if b.glancing = false; problem != nil {
		problem = syntax.Catch(b.parse)
	}
	if problem == nil {
		problem = syntax.Catch(func() { use(b) })
	}
	if len(b.Instrs) < 1<<16 {
		b.Func, b.Graph = nil, nil
		bodies.Put(b)
	}
	if problem != nil {
		return f.ErrorFor(problem)
	}
	return nil
}

func (b *Body) parse() {
	f, p := b.Func, &b.Parser
	lines := strings.Count(f.Text, "\n") + 2
	instrs := max(lines-len(f.Blocks), len(f.Blocks)) + 16
	b.Instrs = append(dense.Resize(b.Instrs, instrs+instrs/2)[:0], Instr{End: f.Parameters})
	b.Operands = append(dense.Resize(b.Operands, 2*instrs)[:0], Operand{})
	b.listed, b.entries, b.PhiTable = dense.Resize(b.listed, instrs)[:0], b.entries[:0], b.PhiTable[:0]
	b.Blocks = dense.Resize(b.Blocks, len(f.Blocks))[:0]
	b.stamps, b.Counts = dense.Zeroed(b.stamps, len(f.Blocks)), dense.Zeroed(b.Counts, len(f.Blocks))
	b.names.Reset(lines)
	b.constants, b.NewBlocks = nil, nil

	p.Lexer = syntax.Lex(f.Text)
	p.ClearParts()
	number := int64(0)
	p.Signature(func(name syntax.Span) {
		b.Instrs = append(b.Instrs, Instr{Text: p.Slice(name), Start: name.Start, End: p.PrevEnd, Op: syntax.OpArgument, Block: graph.None})
		number = b.define(Value(len(b.Instrs)-1), name, number)
	})
	b.Start = syntax.LineEnd(f.Text, p.PrevEnd)
	b.End = b.Start
	for n := range graph.Node(len(f.Blocks)) {
		name := syntax.Symbol{Name: f.BlockName(n), Number: -1}
		if f.Blocks[n].Numbered {
			if name = syntax.SymbolOf(name.Name); name.Number != number {
				b.doubt(None)
			}
			number = name.Number + 1
		}
		b.declare(name, ^Value(n), p.Tok.Start)
		number = b.parseBlock(n, name.Number, number)
	}
	if int(p.Tok.End) != len(f.Text) && !p.AtUseListOrder() || p.Kind == syntax.EOF {
		p.Unexpected("the end of the function")
	}
	for v := Value(1); int(v) < len(b.Instrs); v++ {
		b.Resolve(v)
	}
}

// parseBlock reads block n. next is the number of the next unnamed value.
func (b *Body) parseBlock(n graph.Node, number, next int64) int64 {
	p := &b.Parser
	head := syntax.Span{Start: b.End, End: b.End}
	if p.Accept(syntax.Label) {
		head.End = syntax.LineEnd(p.Src, p.PrevEnd)
	} else { // comments such as "; <label>:5" stand for the label
		head.End += int32(strings.LastIndexByte(p.Src[b.End:p.Tok.Start], '\n') + 1)
	}
	b.End = head.End
	first, phis := len(b.listed), 0
	for p.Op = syntax.OpUnknown; !p.Op.IsTerminator(); {
		if b.glancing {
			before := b.End
			for v, name := b.glance(n); v != None; v, name = b.glance(n) {
				if b.listed = append(b.listed, v); name != (syntax.Span{}) {
					next = b.define(v, name, next)
				}
			}
			if b.End != before {
				p.Seek(b.End)
			}
		}
		start := p.Tok.Start
		if p.Instruction(); p.Op == syntax.OpUnknown {
			b.doubt(None)
		}
		v := Value(len(b.Instrs))
		end := syntax.LineEnd(p.Src, p.PrevEnd)
		b.Instrs = append(b.Instrs, Instr{Start: start, End: end, Number: -1, Block: n})
		b.End, b.listed = end, append(b.listed, v)
		b.Record(v, start)
		if p.YieldsValue(b.Func.Module.Unalias) {
			next = b.define(v, p.Name, next)
		}
		if p.Op == syntax.OpPhi {
			if phis++; phis != len(b.listed)-first {
				syntax.FailAt(start, "this phi comes after another instruction")
			}
		}
	}
	skimmed := b.Func.Blocks[n]
	if p.Op != skimmed.Terminator || int(n)+1 < len(b.Func.Blocks) && p.Tok.Start != b.Func.Blocks[n+1].Start {
		syntax.FailAt(p.Word.Start, "this block does not end where its terminator should")
	}
	values := b.listed[first:len(b.listed):len(b.listed)]
	b.Blocks = append(b.Blocks, Block{Head: head, Values: values, NumPhis: int32(phis), Number: number})
	return next
}

// define enters v under name or, if that is empty, under the next number. It
// returns the number after.
func (b *Body) define(v Value, name syntax.Span, next int64) int64 {
	s := syntax.Symbol{Number: next}
	if name != (syntax.Span{}) {
		s = syntax.SymbolOf(b.Parser.Slice(name)[1:])
		b.Instrs[v].State |= HasName
	}
	if s.IsNumber() && s.Number != next || b.Func.Module.IsType(s) {
		b.doubt(v)
	}
	b.Instrs[v].Number = s.Number
	if b.declare(s, v, b.Instrs[v].Start); s.IsNumber() {
		return s.Number + 1
	}
	return next
}

func (b *Body) declare(name syntax.Symbol, meaning Value, at int32) {
	if !b.Add(name, meaning) {
		syntax.FailAt(at, "%"+syntax.Brief(name.Spelling())+" is defined twice")
	}
}

// Record makes the instruction just parsed, which began at start, the text of v.
func (b *Body) Record(v Value, start int32) {
	p, in := &b.Parser, &b.Instrs[v]
	in.Text, in.Op, in.First = p.Src[start:p.PrevEnd], p.Op, int32(len(b.Operands))
	for i, a := range p.Args {
		o := Operand{Text: syntax.Span{Start: a.Text.Start - start, End: a.Text.End - start}, User: v}
		switch {
		case p.Op == syntax.OpPhi: // until it is resolved, its links hold the place of its label
			o.prev, o.Next = p.Labels[i].Start-start, p.Labels[i].End-start
		case p.Src[a.Text.Start] != '%':
			continue
		case a.Debug:
			o.Role = DebugUse
		}
		b.Operands = append(b.Operands, o)
	}
	in.Count = int32(len(b.Operands)) - in.First
}

// Resolve looks up the names that v uses.
func (b *Body) Resolve(v Value) {
	in := &b.Instrs[v]
	if in.Op == syntax.OpPhi {
		b.resolvePhi(v)
		return
	}
	for i := in.First; i < in.First+in.Count; i++ {
		o := &b.Operands[i]
		name := in.Text[o.Text.Start:o.Text.End]
		s := syntax.SymbolOf(name[1:])
		used := b.Find(s)
		switch unsure := in.Op == syntax.OpUnknown || b.glancing && used == None; {
		case unsure && !in.Op.IsTerminator() && b.Func.Module.IsType(s):
			if o.Role = DeadUse; used != None {
				b.Refuse(v, "it is not known whether "+syntax.Brief(name)+" is a type or a value here")
			}
		case used > None:
			b.Link(i, used)
		default:
			b.Refuse(v, syntax.Brief(name)+" is not a value of this function")
		}
	}
}

// valueNamed returns the value that user means by a local name.
func (b *Body) valueNamed(user Value, name string) Value {
	v := b.Find(syntax.SymbolOf(name[1:]))
	if v <= None {
		b.Refuse(user, syntax.Brief(name)+" is not a value of this function")
	}
	return v
}

// Refuse gives up on the function because of v.
func (b *Body) Refuse(v Value, why string) { syntax.FailAt(b.Instrs[v].Start, why) }

// Link makes operand i a use of v.
func (b *Body) Link(i int32, v Value) {
	o, in := &b.Operands[i], &b.Instrs[v]
	o.Value, o.prev, o.Next = v, 0, in.Uses
	b.Operands[in.Uses].prev, in.Uses = i, i
}

func (b *Body) Unlink(i int32) {
	o := &b.Operands[i]
	if in := &b.Instrs[b.Used(i)]; in.Uses == i {
		in.Uses = o.Next
	} else {
		b.Operands[o.prev].Next = o.Next
	}
	b.Operands[o.Next].prev = o.prev
}

// Constant returns the one value that stands for text, whatever its type.
func (b *Body) Constant(text string) Value {
	v, ok := b.constants[text]
	if !ok {
		if b.constants == nil {
			b.constants = make(map[string]Value)
		}
		v = Value(len(b.Instrs))
		b.Instrs = append(b.Instrs, Instr{Text: text, Op: syntax.OpConstant, Number: -1, Block: graph.None})
		b.constants[text] = v
	}
	return v
}

// Symbol returns the name or number that v has in the input.
func (b *Body) Symbol(v Value) syntax.Symbol {
	in := &b.Instrs[v]
	if in.State&HasName == 0 || in.Number >= 0 {
		return syntax.Symbol{Number: in.Number}
	}
	return syntax.SymbolOf(b.Spell(v)[1:])
}

// Spell returns v as an operand, by the numbers of the input.
func (b *Body) Spell(v Value) string {
	switch in := &b.Instrs[v]; {
	case in.Op == syntax.OpConstant:
		return in.Text
	case in.State&HasName == 0:
		return "%" + syntax.Symbol{Number: in.Number}.String()
	case strings.HasPrefix(in.Text, `%"`):
		return in.Text[:syntax.StringEnd(in.Text, 1)]
	default:
		return in.Text[:syntax.WordEnd(in.Text, 1)]
	}
}

// Terminator returns the last instruction of n, or none for a new block.
func (b *Body) Terminator(n graph.Node) Value {
	if int(n) >= len(b.Blocks) {
		return None
	}
	values := b.Blocks[n].Values
	return values[len(values)-1]
}
