package body

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// reading is the state of the parse.
type reading struct {
	pristine bool // nothing but the header has been parsed, and nothing added
	inOrder  bool // all blocks are being parsed or have been, from the first on
	complete bool
	fast     bool  // see fastpath.go
	unsure   bool  // the fast path may have misread something
	next     int64 // if inOrder, the number of the next value without a name
	counted  int   // if fast, how many of listed come before the last number so far

	preds inputPreds

	searchedCalls, mayNeedDefinitions bool // see checkReplaceable
}

// begin forgets everything, and parses the header.
func (b *Body) begin() {
	f, p := b.Func, &b.parser
	b.Changes = Changes{}
	b.reading = reading{pristine: true, preds: b.preds.emptied()}
	b.blocks = dense.Zeroed(b.blocks, len(f.Blocks))
	b.instrs, b.operands, b.phis = append(b.instrs[:0], instr{block: graph.None}), append(b.operands[:0], Operand{}), append(b.phis[:0], phi{})
	b.listed, b.entries, b.params = b.listed[:0], b.entries[:0], b.params[:0]
	b.texts = append(b.texts[:0], "")
	clear(b.constants)
	b.resetNames()

	p.Lexer = syntax.Lex(f.Text)
	p.ClearParts()
	start := f.Parameters
	p.Signature(func(name syntax.Span) {
		b.instrs[b.define(name, name.Start)].op = syntax.OpArgument
		b.params = append(b.params, syntax.Span{Start: start, End: p.PrevEnd})
		start = p.PrevEnd
	})
	b.start = p.PrevEnd
}

// read parses block n to the given depth.
func (b *Body) read(n graph.Node, want depth) {
	if b.blocks[n].depth >= want || b.Failed() {
		return
	}
	b.pristine = false
	from, done := len(b.listed), false
	b.try(func() {
		done = b.parseBlock(n, want)
		b.resolveAll(b.listed[from:])
	})
	if !done {
		b.Complete()
	}
}

// Complete parses all that is left, and reports whether the function is still not refused.
func (b *Body) Complete() bool {
	if b.complete || b.Failed() {
		return !b.Failed()
	}
	b.try(func() {
		if b.pristine {
			b.parseRest(true)
			if !b.unsure {
				return
			}
			b.begin()
		}
		b.parseRest(false)
	})
	b.complete, b.fast = true, false
	return !b.Failed()
}

// parseRest parses every block to its end. With fast set it may give up as unsure.
func (b *Body) parseRest(fast bool) {
	f := b.Func
	b.pristine, b.inOrder, b.fast = false, true, fast
	b.reserve()
	b.declareLabels()
	b.next = 0
	for v := range Value(len(b.params)) {
		b.notice(b.Number(v + 1))
	}
	from := len(b.listed)
	for n := range graph.Node(len(f.Blocks)) {
		b.notice(b.BlockNumber(n))
		for _, v := range b.Parsed(n) {
			b.notice(b.Number(v))
		}
		if b.blocks[n].depth < allRead {
			b.parseBlock(n, allRead)
		}
		if b.unsure {
			return
		}
	}
	if fast && slices.ContainsFunc(b.listed[b.counted:], b.hidesInstruction) {
		b.unsure = true
		return
	}
	b.resolveAll(b.listed[from:])
	for v := 1; !fast && v < len(b.instrs); v++ {
		if in := &b.instrs[v]; in.state&forward != 0 {
			b.refuseName(Value(v), b.Spell(Value(v)))
		}
	}
}

// reserve sizes the tables once, for an instruction on each line that has no label.
func (b *Body) reserve() {
	f := b.Func
	instrs := max(strings.Count(f.Text, "\n")-len(f.Blocks), len(f.Blocks)) + 16
	b.instrs = dense.Reserve(b.instrs, instrs+instrs/4)
	b.operands = dense.Reserve(b.operands, 2*instrs)
	b.listed = dense.Reserve(b.listed, len(b.listed)+instrs)
}

// notice follows the numbering past a value or a block, unless number is -1.
func (b *Body) notice(number int64) {
	if number < 0 {
		return
	}
	if b.fast && number != b.next {
		b.unsure = true
	}
	b.next, b.counted = number+1, len(b.listed)
}

// parseBlock goes on with block n up to the given depth. Out of order it stops,
// and reports false, at an instruction that cannot be understood without the rest
// of the function: one that has a value but no name, or an unknown one.
func (b *Body) parseBlock(n graph.Node, want depth) bool {
	p, block := &b.parser, &b.blocks[n]
	if int(block.first+block.count) != len(b.listed) { // its list must be the last, to grow
		first := len(b.listed)
		b.listed = append(b.listed, b.Parsed(n)...)
		block.first = int32(first)
	}
	p.Src = b.Func.Text
	p.Seek(cmp.Or(block.resume, b.Func.Offsets[n].Start))
	if block.resume == 0 {
		p.Accept(syntax.Label)
	}
	for {
		if want == phisRead && !p.AtPhi() {
			block.depth = phisRead
			return true
		}
		if b.fast {
			b.readPlainLines(n)
		}
		start := p.Tok.Start
		p.Instruction()
		hasValue := p.YieldsValue(b.Func.Module.Unalias)
		if p.Op == syntax.OpUnknown || hasValue && p.Name == (syntax.Span{}) {
			if !b.inOrder {
				return false
			}
			b.unsure = b.fast
		}
		if b.unsure {
			return false
		}
		b.addParsed(n, start, hasValue)
		if p.Op.IsTerminator() {
			b.checkEnd(n)
			block.depth = allRead
			return true
		}
	}
}

// addParsed appends to block n the instruction that the parser has just read from start.
func (b *Body) addParsed(n graph.Node, start int32, hasValue bool) {
	p, block := &b.parser, &b.blocks[n]
	var v Value
	if hasValue {
		v = b.define(p.Name, start)
	} else {
		v = b.newInstr(instr{})
	}
	if p.Op == syntax.OpPhi {
		if block.phis != block.count {
			syntax.FailAt(start, "this phi comes after another instruction")
		}
		block.phis++
	}
	b.record(v, start)
	b.list(v, n, p.Since(start))
}

// list makes v the next instruction of n.
func (b *Body) list(v Value, n graph.Node, span syntax.Span) {
	in, block := &b.instrs[v], &b.blocks[n]
	in.span, in.block = span, n
	in.state |= unresolved
	b.listed = dense.Push(b.listed, v)
	block.count++
	block.resume = span.End
}

// checkEnd holds the terminator that was just parsed to the one that the skim found.
func (b *Body) checkEnd(n graph.Node) {
	if b.parser.Word.Start != b.Func.Offsets[n].Branch {
		syntax.FailAt(b.parser.Word.Start, "this block does not end where its terminator should")
	}
}

func (b *Body) newInstr(in instr) Value {
	b.instrs = dense.Push(b.instrs, in)
	return Value(len(b.instrs) - 1)
}

// define returns the value that is defined at start under name or, if that is
// empty, under the next number.
func (b *Body) define(name syntax.Span, start int32) Value {
	s, state := syntax.Symbol{Number: b.next}, State(0)
	if name != (syntax.Span{}) {
		s, state = syntax.SymbolOf(b.Func.Text[name.Start+1:name.End]), HasName
	}
	b.notice(s.Number)
	if b.fast && b.Func.Module.IsType(s) {
		b.unsure = true
	}
	v := Value(len(b.instrs))
	if b.names.add(s, v, b.nameOf) {
		b.newInstr(instr{block: graph.None})
	} else {
		v = b.names.find(s, b.nameOf)
		if v < None || b.instrs[v].state&forward == 0 {
			syntax.FailAt(start, "%"+syntax.Brief(s.Spelling())+" is defined twice")
		}
	}
	in := &b.instrs[v]
	in.span, in.text, in.state = name, 0, state
	in.setNumber(s.Number)
	return v
}

func (in *instr) setNumber(number int64) {
	in.number = uint32(number)
	in.state &^= numbered
	if number >= 0 {
		in.state |= numbered
	}
}

// record gives v the opcode and the operands of the instruction that the parser
// has just read from start.
func (b *Body) record(v Value, start int32) {
	p, in := &b.parser, &b.instrs[v]
	if p.Op == syntax.OpPhi {
		b.recordPhi(v, start)
		return
	}
	in.op, in.first = p.Op, int32(len(b.operands))
	for _, a := range p.Args {
		if p.Src[a.Text.Start] == '%' {
			b.operands = dense.Push(b.operands, Operand{Text: a.Text.From(start), user: v, debug: a.Debug})
		}
	}
	in.count = int32(len(b.operands)) - in.first
}

func (b *Body) resolveAll(values []Value) {
	for _, v := range values {
		if in := &b.instrs[v]; in.state&unresolved != 0 {
			in.state &^= unresolved
			b.resolve(v)
		}
	}
}

// resolve looks up the names that v uses.
func (b *Body) resolve(v Value) {
	in, text := b.instrs[v], b.text(v)
	if in.op == syntax.OpPhi {
		b.resolvePhi(v)
		return
	}
	// Only the parser of a known instruction tells the names of types from those of values.
	mayBeType := in.op == syntax.OpUnknown || b.fast && !in.op.IsTerminator()
	for i := in.first; i < in.first+in.count; i++ {
		at := b.operands[i].Text
		name := text[at.Start:at.End]
		s := syntax.SymbolOf(name[1:])
		used := b.names.find(s, b.nameOf)
		switch {
		case mayBeType && (used == None || !b.fast) && b.Func.Module.IsType(s):
			b.operands[i].dead = true
			if used != None {
				b.Refuse(v, "it is not known whether "+syntax.Brief(name)+" is a type or a value here")
			}
		case used > None:
			b.link(i, used)
		default:
			b.link(i, b.valueNamed(v, at))
		}
	}
}

// valueNamed returns the value that user means by the name at a place in its text.
func (b *Body) valueNamed(user Value, at syntax.Span) Value {
	name := b.text(user)[at.Start:at.End]
	s := syntax.SymbolOf(name[1:])
	v := b.names.find(s, b.nameOf)
	switch {
	case v > None:
		return v
	case v == None && !b.inOrder && b.instrs[user].text == 0:
		in := instr{span: at.From(-b.instrs[user].span.Start), block: graph.None, state: HasName | forward}
		in.setNumber(s.Number)
		v = b.newInstr(in)
		b.names.add(s, v, b.nameOf)
		return v
	case b.fast:
		b.unsure = true
	default:
		b.refuseName(user, name)
	}
	return None
}

func (b *Body) refuseName(v Value, name string) {
	b.Refuse(v, syntax.Brief(name)+" is not a value of this function")
}
