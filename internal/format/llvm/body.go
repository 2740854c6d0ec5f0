package llvm

import (
	"strings"
	"sync"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// A body is the instructions of one function. It stores little more than where
// each is in the text, and which values it uses; decode reads the rest again.
//
// Methods that read text panic with a fault if it is not understood, so a body
// is used only within function.withBody.
type body struct {
	f        *function
	g        *graph.Graph
	p        parser // scratch
	lines    *scanner
	glancing bool // see glance

	blocks    []basicBlock // by node
	values    []instr      // by value; 0 is none
	operands  []operand    // 0 is none
	phis      []phi
	constants map[string]value // those in phis

	names scope

	start   int32   // where the text after '{' starts
	end     int32   // where the text after the last instruction starts
	listed  []value // backs the blocks' lists
	entries []int32 // backs the phis' lists
	stamps  []value // by node: the last phi with an entry for it
	counts  []int32 // by node; zero between uses
}

// A value is an instruction, an argument or a constant in a phi.
type value int32

const none value = 0

// An instr is what a body knows of a value.
type instr struct {
	text string // from its name to its last attachment
	// In the function's text it starts at start, and owns the rest of its line, up
	// to end. It also owns what comes before it, from the end of the last value or
	// label: blank lines and comments or, for an argument, its type.
	start, end int32

	first, count int32 // its operands, unless it is a phi; then first indexes phis
	uses         int32 // the first operand that uses it
	number       int32 // if it is a numbered value, else -1
	block        graph.Node
	op           opcode
	state        state
}

type state uint8

const (
	hasName state = 1 << iota // its text starts with its name or number
	deleted
	moved  // or new: it is not written where the text had it
	edited // its text is not the input's
)

// An operand is a local name within an instruction, or a phi's entry.
type operand struct {
	text       span // within its user's text
	value      value
	user       value
	prev, next int32      // among the uses of value
	from       graph.Node // a phi entry's predecessor
	role       role
	changed    bool
}

type role uint8

const (
	plainUse role = iota
	debugUse
	deadUse
)

// A basicBlock is a block as the text has it.
type basicBlock struct {
	head   span    // its label, with the text before it and the rest of its line
	values []value // the last is the terminator
	phis   int32   // how many of them are phis
	number int32   // if it is a numbered block, else -1
}

var bodies = sync.Pool{New: func() any { return new(body) }}

// withBody parses f, whose graph is g, and calls use. It returns an error if an
// instruction is not understood, then or later.
func (f *function) withBody(g *graph.Graph, use func(*body)) error {
	b := bodies.Get().(*body)
	b.f, b.g = f, g
	b.glancing, b.lines = true, lineScanner()
	problem := catch(b.parse)
	if b.glancing = false; problem != nil {
		problem = catch(b.parse)
	}
	if problem == nil {
		problem = catch(func() { use(b) })
	}
	if len(b.values) < 1<<16 {
		b.f, b.g = nil, nil
		bodies.Put(b)
	}
	if problem != nil {
		return problem.in(f.module.file, f.text[:min(int(problem.at), len(f.text))], f.line)
	}
	return nil
}

func (b *body) parse() {
	f, p := b.f, &b.p
	lines := strings.Count(f.text, "\n") + 2
	instrs := max(lines-len(f.blocks), len(f.blocks)) + 16
	b.values = append(dense.Resize(b.values, instrs+instrs/2)[:0], instr{end: f.parameters})
	b.operands = append(dense.Resize(b.operands, 2*instrs)[:0], operand{})
	b.listed, b.entries, b.phis = dense.Resize(b.listed, instrs)[:0], b.entries[:0], b.phis[:0]
	b.blocks = dense.Resize(b.blocks, len(f.blocks))[:0]
	b.stamps, b.counts = dense.Zeroed(b.stamps, len(f.blocks)), dense.Zeroed(b.counts, len(f.blocks))
	b.names.reset(lines)
	b.constants = nil

	p.lexer = lex(f.text)
	p.clearParts()
	number := int32(0)
	p.signature(func(name span) {
		b.values = append(b.values, instr{text: p.slice(name), start: name.start, end: p.prevEnd, op: opArgument, block: graph.None})
		number = b.define(value(len(b.values)-1), name, number)
	})
	b.start = lineEnd(f.text, p.prevEnd)
	b.end = b.start
	for n := range graph.Node(len(f.blocks)) {
		name := symbol{name: f.BlockName(n), number: -1}
		if f.blocks[n].numbered {
			if name = symbolOf(name.name); name.number != number {
				b.doubt(none)
			}
			number = name.number + 1
		}
		b.declare(name, ^value(n), p.tok.start)
		number = b.parseBlock(n, name.number, number)
	}
	if int(p.tok.end) != len(f.text) && !p.atUseListOrder() || p.kind == tEnd {
		p.unexpected("the end of the function")
	}
	for v := value(1); int(v) < len(b.values); v++ {
		b.resolve(v)
	}
}

// parseBlock reads block n. next is the number of the next unnamed value.
func (b *body) parseBlock(n graph.Node, number, next int32) int32 {
	p := &b.p
	head := span{b.end, b.end}
	if p.accept(tLabel) {
		head.end = lineEnd(p.src, p.prevEnd)
	} else { // comments such as "; <label>:5" stand for the label
		head.end += int32(strings.LastIndexByte(p.src[b.end:p.tok.start], '\n') + 1)
	}
	b.end = head.end
	first, phis := len(b.listed), 0
	for p.op = opUnknown; !p.op.isTerminator(); {
		if b.glancing {
			before := b.end
			for v, name := b.glance(n); v != none; v, name = b.glance(n) {
				if b.listed = append(b.listed, v); name != (span{}) {
					next = b.define(v, name, next)
				}
			}
			if b.end != before {
				p.seek(b.end)
			}
		}
		start := p.tok.start
		if p.instruction(); p.op == opUnknown {
			b.doubt(none)
		}
		v := value(len(b.values))
		end := lineEnd(p.src, p.prevEnd)
		b.values = append(b.values, instr{start: start, end: end, number: -1, block: n})
		b.end, b.listed = end, append(b.listed, v)
		b.record(v, start)
		if p.hasValue {
			next = b.define(v, p.name, next)
		}
		if p.op == opPhi {
			if phis++; phis != len(b.listed)-first {
				failAt(start, "this phi comes after another instruction")
			}
		}
	}
	skimmed := b.f.blocks[n]
	if p.op != skimmed.terminator || int(n)+1 < len(b.f.blocks) && p.tok.start != b.f.blocks[n+1].start {
		failAt(p.word.start, "this block does not end where its terminator should")
	}
	values := b.listed[first:len(b.listed):len(b.listed)]
	b.blocks = append(b.blocks, basicBlock{head: head, values: values, phis: int32(phis), number: number})
	return next
}

// lineEnd returns the end of the line at pos if it holds no more code, else pos.
func lineEnd(src string, pos int32) int32 {
	for i := int(pos); i < len(src); i++ {
		switch src[i] {
		case '\n':
			return int32(i + 1)
		case ';':
			i = commentEnd(src, i) - 1
		case ' ', '\t', '\r':
		default:
			return pos
		}
	}
	return pos
}

// define enters v under name or, if that is empty, under the next number. It
// returns the number after.
func (b *body) define(v value, name span, next int32) int32 {
	s := symbol{number: next}
	if name != (span{}) {
		s = symbolOf(b.p.slice(name)[1:])
		b.values[v].state |= hasName
	}
	if s.isNumber() && s.number != next || b.f.module.isType(s) {
		b.doubt(v)
	}
	b.values[v].number = s.number
	if b.declare(s, v, b.values[v].start); s.isNumber() {
		return s.number + 1
	}
	return next
}

func (b *body) declare(name symbol, meaning value, at int32) {
	if !b.add(name, meaning) {
		failAt(at, "%"+brief(name.spelling())+" is defined twice")
	}
}

// record makes the instruction just parsed, which began at start, the text of v.
func (b *body) record(v value, start int32) {
	p, in := &b.p, &b.values[v]
	in.text, in.op, in.first = p.src[start:p.prevEnd], p.op, int32(len(b.operands))
	for i, a := range p.args {
		o := operand{text: span{a.text.start - start, a.text.end - start}, user: v}
		switch {
		case p.op == opPhi: // until it is resolved, its links hold the place of its label
			o.prev, o.next = p.labels[i].start-start, p.labels[i].end-start
		case p.src[a.text.start] != '%':
			continue
		case a.debug:
			o.role = debugUse
		}
		b.operands = append(b.operands, o)
	}
	in.count = int32(len(b.operands)) - in.first
}

// resolve looks up the names that v uses.
func (b *body) resolve(v value) {
	in := &b.values[v]
	if in.op == opPhi {
		b.resolvePhi(v)
		return
	}
	for i := in.first; i < in.first+in.count; i++ {
		o := &b.operands[i]
		name := in.text[o.text.start:o.text.end]
		s := symbolOf(name[1:])
		used := b.find(s)
		switch unsure := in.op == opUnknown || b.glancing && used == none; {
		case unsure && !in.op.isTerminator() && b.f.module.isType(s):
			if o.role = deadUse; used != none {
				b.refuse(v, "it is not known whether "+brief(name)+" is a type or a value here")
			}
		case used > none:
			b.link(i, used)
		default:
			b.refuse(v, brief(name)+" is not a value of this function")
		}
	}
}

// valueNamed returns the value that user means by a local name.
func (b *body) valueNamed(user value, name string) value {
	v := b.find(symbolOf(name[1:]))
	if v <= none {
		b.refuse(user, brief(name)+" is not a value of this function")
	}
	return v
}

// refuse gives up on the function because of v.
func (b *body) refuse(v value, why string) { failAt(b.values[v].start, why) }

// link makes operand i a use of v.
func (b *body) link(i int32, v value) {
	o, in := &b.operands[i], &b.values[v]
	o.value, o.prev, o.next = v, 0, in.uses
	b.operands[in.uses].prev, in.uses = i, i
}

func (b *body) unlink(i int32) {
	o := &b.operands[i]
	if in := &b.values[b.used(i)]; in.uses == i {
		in.uses = o.next
	} else {
		b.operands[o.prev].next = o.next
	}
	b.operands[o.next].prev = o.prev
}

// constant returns the one value that stands for text, whatever its type.
func (b *body) constant(text string) value {
	v, ok := b.constants[text]
	if !ok {
		if b.constants == nil {
			b.constants = make(map[string]value)
		}
		v = value(len(b.values))
		b.values = append(b.values, instr{text: text, op: opConstant, number: -1, block: graph.None})
		b.constants[text] = v
	}
	return v
}

// symbol returns the name or number that v has in the input.
func (b *body) symbol(v value) symbol {
	in := &b.values[v]
	if in.state&hasName == 0 || in.number >= 0 {
		return symbol{number: in.number}
	}
	return symbolOf(b.spell(v)[1:])
}

// spell returns v as an operand, by the numbers of the input.
func (b *body) spell(v value) string {
	switch in := &b.values[v]; {
	case in.op == opConstant:
		return in.text
	case in.state&hasName == 0:
		return "%" + symbol{number: in.number}.String()
	case strings.HasPrefix(in.text, `%"`):
		return in.text[:stringEnd(in.text, 1)]
	default:
		return in.text[:wordEnd(in.text, 1)]
	}
}

// terminator returns the last instruction of n, or none for a new block.
func (b *body) terminator(n graph.Node) value {
	if int(n) >= len(b.blocks) {
		return none
	}
	values := b.blocks[n].values
	return values[len(values)-1]
}
