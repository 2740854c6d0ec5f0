package inspect

import (
	"math"
	"slices"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// An instruction has been evaluated.
type instruction struct {
	isa.Detail
	pc      uint64
	flow    isa.Flow
	opsEnd  int32 // in evaluation.ops
	address value // of its access
	target  value // of an indirect call
	// compared are the two sides of a comparison or subtraction, if it compares.
	compared [2]value
	compares bool
	steps    bool // it adds a constant to a register, as to a counter or a pointer
}

type registers [isa.NumRegs]value

// A registerSet has a bit for each register.
type registerSet uint64

type block struct {
	rank              int32 // in the layout
	start, end        int32 // in evaluation.instructions
	firstOp           int32
	firstSymbol, past symbolID    // those that it has made
	loopWrites        registerSet // for a header: by any block of its loop
	after             registers
}

// An evaluation gives every address and comparison of a function a value, in one
// pass over its blocks. That is enough to tell how far each moves in an iteration.
type evaluation struct {
	*Code
	*gyre.Analysis
	symbolTable
	layout       []graph.Node
	blocks       []block
	instructions []instruction
	ops          []isa.Op
	inMemory     map[value]roots // by address: of what was last seen there
}

var evaluations = sync.Pool{New: func() any { return new(evaluation) }}

// evaluate also sets c.wide.
func (c *Code) evaluate(a *gyre.Analysis) *evaluation {
	e := evaluations.Get().(*evaluation)
	e.Code, e.Analysis, e.layout = c, a, a.Loops().Layout()
	e.blocks = slices.Grow(e.blocks[:0], len(c.Blocks))[:len(c.Blocks)]
	clear(e.blocks)
	e.instructions, e.ops, e.inMemory = e.instructions[:0], e.ops[:0], make(map[value]roots)
	e.reset()
	c.wide = new(wideFacts)
	e.decode()
	for _, n := range e.layout {
		e.run(n)
	}
	e.findSlots()
	return e
}

func (e *evaluation) release() {
	e.Code, e.Analysis = nil, nil
	evaluations.Put(e)
}

func (e *evaluation) instructionsOf(n graph.Node) []instruction {
	return e.instructions[e.blocks[n].start:e.blocks[n].end]
}

// decode reads all instructions, and finds the registers that each loop writes.
func (e *evaluation) decode() {
	setsFrame, usesFrameOtherwise := false, false
	for rank, n := range e.layout {
		e.blocks[n].rank = int32(rank)
		var writes registerSet
		for _, op := range e.decodeBlock(n) {
			if !op.Writes() {
				continue
			}
			writes |= 1 << op.Reg
			switch {
			case op.Reg != e.Set.FramePointer():
			case op.Kind == isa.Assign && op.Base == isa.SP:
				setsFrame = true
			case op.Kind == isa.Assign || e.Loops().Depth(n) > 0 || len(e.Graph().Succs(n)) > 1: // and so is no epilogue's
				usesFrameOtherwise = true
			}
		}
		if l, ok := e.Loops().LoopOf(n); ok {
			e.blocks[l.Header()].loopWrites |= writes
		}
	}
	e.wide.hasFramePointer = setsFrame && !usesFrameOtherwise
	for _, n := range slices.Backward(e.layout) { // which has inner loops first
		l, ok := e.Loops().LoopOf(n)
		if !ok || l.Header() != n {
			continue
		}
		if parent, ok := l.Parent(); ok {
			e.blocks[parent.Header()].loopWrites |= e.blocks[n].loopWrites
		}
	}
}

func (e *evaluation) decodeBlock(n graph.Node) []isa.Op {
	b, start := &e.blocks[n], e.Blocks[n].Start
	b.start, b.firstOp = int32(len(e.instructions)), int32(len(e.ops))
	code := e.Program.Image.From(start)
	e.Program.Sweep(e.Blocks[n].Range(), func(pc uint64, in isa.Inst) {
		detail := e.Set.Describe(code[pc-start:], pc)
		if detail.Counts.Reg != isa.None {
			e.ops = append(e.ops, detail.Counts)
		} else {
			e.ops = e.Program.Set.Lift(e.ops, code[pc-start:], pc)
		}
		e.instructions = append(e.instructions, instruction{Detail: detail, pc: pc, flow: in.Flow, opsEnd: int32(len(e.ops))})
	})
	b.end = int32(len(e.instructions))
	return e.ops[b.firstOp:]
}

func (e *evaluation) run(n graph.Node) {
	b := &e.blocks[n]
	b.firstSymbol = symbolID(len(e.symbols))
	e.enter(n)
	r, next := &b.after, b.firstOp
	instructions := e.instructionsOf(n)
	for i := range instructions {
		in := &instructions[i]
		if in.Touches() {
			in.address = e.valueOf(in.Address, r)
		}
		if in.Compares[0] != isa.None {
			in.compared, in.compares = [2]value{r[in.Compares[0]], r[in.Compares[1]]}, true
		}
		for ; next < in.opsEnd; next++ {
			e.apply(&e.ops[next], in, r)
		}
	}
	b.past = symbolID(len(e.symbols))
}

// enter sets the registers of n to what they hold at its start.
func (e *evaluation) enter(n graph.Node) {
	b := &e.blocks[n]
	known, irreducible := false, false
	for _, pred := range e.Graph().Preds(n) {
		from := &e.blocks[pred]
		switch {
		case e.Loops().IsBackEdge(pred, n):
		case from.rank >= b.rank:
			irreducible = true
		case !known:
			b.after, known = from.after, true
		default:
			e.join(b, &from.after)
		}
	}
	for r := isa.None + 1; r < isa.NumRegs; r++ {
		if !known {
			b.after[r] = e.unknown()
		} else if irreducible { // the cycle may change it, but seldom makes it point into another array
			b.after[r] = e.add(symbol{roots: e.rootsOf(b.after[r])})
		}
		if b.loopWrites&(1<<r) != 0 {
			b.after[r] = e.add(symbol{kind: carried, header: n, register: r, a: b.after[r], roots: e.rootsOf(b.after[r])})
		}
	}
}

// join gives each register of b that has another value in other a symbol of its own.
func (e *evaluation) join(b *block, other *registers) {
	for r, v := range &b.after {
		if v == other[r] || isa.Reg(r) == isa.Temp {
			continue
		}
		both := e.rootsOf(v).union(e.rootsOf(other[r]))
		if v.symbol < b.firstSymbol {
			b.after[r] = e.add(symbol{})
		}
		e.symbols[b.after[r].symbol].roots = both
	}
}

func (e *evaluation) valueOf(o isa.Operand, r *registers) value {
	return e.combine(r[o.Base], r[o.Index], o.Scale, o.Disp)
}

func (e *evaluation) apply(op *isa.Op, in *instruction, r *registers) {
	switch op.Kind {
	case isa.Assign:
		r[op.Reg] = e.valueOf(op.Operand, r)
		in.steps = in.steps || op.Index == isa.None && op.Disp != 0 && !in.Touches()
		// A mask that is too wide for an immediate is put into a register first.
		if v := r[op.Reg]; v.symbol == 0 && v.offset > math.MaxUint32 {
			in.LowBits = isa.LowBitsOf(uint64(v.offset))
		}
	case isa.SignExtend:
		r[op.Reg] = r[op.Base]
	case isa.Load:
		r[op.Reg] = e.load(e.valueOf(op.Operand, r))
	case isa.Store:
		if op.Size == 8 {
			e.inMemory[e.valueOf(op.Operand, r)] = e.rootsOf(r[op.Reg])
		}
	case isa.Compare:
		in.compared, in.compares = [2]value{r[op.Base], {offset: op.Disp}}, true
	case isa.JumpTo:
		in.target = r[op.Base]
	default:
		if op.Writes() {
			r[op.Reg] = e.unknown()
		}
	}
}

// load gives a pointer that was spilled, or is loaded again, the roots that it had.
func (e *evaluation) load(address value) value {
	r, ok := e.inMemory[address]
	if !ok {
		r = roots{symbolID(len(e.symbols))}
		e.inMemory[address] = r
	}
	return e.add(symbol{kind: loaded, a: address, roots: r})
}

// findSlots finds the calls through a register that holds a pointer from a fixed address.
func (e *evaluation) findSlots() {
	for i := range e.instructions {
		in := &e.instructions[i]
		if in.flow != isa.IndirectCall {
			continue
		}
		v := in.target
		for v.offset == 0 && e.symbols[v.symbol].kind == carried && e.stepOf(v.symbol) == 0 {
			v = e.symbols[v.symbol].a
		}
		if s := &e.symbols[v.symbol]; s.kind == loaded && s.a.symbol == 0 && v.offset == 0 {
			if e.wide.slots == nil {
				e.wide.slots = make(map[uint64]uint64)
			}
			e.wide.slots[in.pc] = uint64(s.a.offset)
		}
	}
}
