package flow

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/format/native/object"
)

// A Graph is the control flow of one function. Its entry is block 0.
type Graph struct {
	Blocks []Block
	// Succs lists, for a block that ends in a branch, the target first.
	Succs [][]graph.Node
	// Unresolved lists the addresses at which control could not be followed:
	// indirect jumps other than tail calls, and bytes that do not decode.
	Unresolved []uint64
}

// A Block is a run of instructions that is entered only at its start. A call
// ends one only if it has a landing pad or does not return.
type Block struct {
	Start    uint64
	Size     uint32
	LastSize uint8    // of its last instruction
	Flow     isa.Flow // of its last instruction
	IsPad    bool
}

// Range gives the addresses of b.
func (b Block) Range() Range { return Range{b.Start, b.Start + uint64(b.Size)} }

// Last is the address of the last instruction of b.
func (b Block) Last() uint64 { return b.Start + uint64(b.Size) - uint64(b.LastSize) }

// A Builder builds graphs, reusing its memory. The zero value is ready to use.
//
// It numbers the bytes of a function's parts consecutively, and calls such a
// number an offset.
type Builder struct {
	Graph
	program  *Program
	function *Function
	parts    []partCode
	sites    []object.CallSite // by start
	pads     []int32           // sorted

	marks   []mark  // by offset
	numbers []int32 // by offset: for a leader its block, and for an ending its index
	leaders []int32
	work    []int32
	endings []ending
	exits   []ending // by block
	edges   []graph.Node
	jumps   []indirectJump

	derailed  bool   // control reaches something that no compiler would write
	tablesEnd uint64 // the end of the last jump table inside the first part

	returning callCache // the callees in program that are known to return
	inference inference
	resolver  resolver
}

type partCode struct {
	Part
	offset int32
	code   []byte // to the end of the section
}

// A mark describes the byte at an offset.
type mark uint8

const (
	length   mark = 0x0f // of the instruction that starts here; 0 if none is known to
	isLeader mark = 0x10
	isEnding mark = 0x20
)

const nowhere = -1

// An ending is an instruction that ends its block.
type ending struct {
	offset int32
	flow   isa.Flow
	// The offsets of its successors, or nowhere. other is the target of a branch
	// or the landing pad of a call.
	next, other int32
	jump        int32 // for an indirect jump, its index in jumps
}

// Build returns the graph of f, which is valid until the next use of b.
func (b *Builder) Build(p *Program, f *Function) *Graph {
	b.reset(p, f)
	b.lead(0)
	for {
		b.explore()
		b.formBlocks()
		if len(b.jumps) == 0 || !b.resolver.resolve(b) {
			break
		}
	}
	if slices.ContainsFunc(b.endings, func(e ending) bool { return e.flow == isa.Jump && e.other == 0 }) {
		b.resolver.dropSelfCalls(b)
	}
	for _, jump := range b.jumps {
		if jump.state == unresolved {
			b.Unresolved = append(b.Unresolved, jump.address)
		}
	}
	slices.Sort(b.Unresolved)
	return &b.Graph
}

// reach returns the end of what control reaches in a function of one part,
// whose size is not known.
func (b *Builder) reach(p *Program, f *Function) uint64 {
	end := f.Entry()
	for _, block := range b.Build(p, f).Blocks {
		if f.Parts[0].holds(block.Start) {
			end = max(end, block.Range().End)
		}
	}
	if len(b.Unresolved) > 0 && !b.derailed { // so the rest may be its own
		return f.Parts[0].End
	}
	return min(max(end, b.tablesEnd), f.Parts[0].End)
}

func (b *Builder) reset(p *Program, f *Function) {
	// Only what the last function has marked is cleared, as a function without a
	// size may be far shorter than its range.
	for _, block := range b.Blocks {
		offset := b.offsetOf(block.Start)
		clear(b.marks[offset:min(int(offset)+int(block.Size), len(b.marks))])
	}
	if b.program != p {
		b.returning.clear()
	}
	b.program, b.function = p, f
	b.parts = b.parts[:0]
	size := 0
	for _, part := range f.Parts {
		b.parts = append(b.parts, partCode{part, int32(size), p.Image.From(part.Start)})
		size += int(part.End - part.Start)
	}
	if size > len(b.marks) {
		b.marks, b.numbers = make([]mark, size+size/2), make([]int32, size+size/2)
	}
	b.readCallSites()
	b.leaders, b.endings, b.jumps, b.Unresolved = b.leaders[:0], b.endings[:0], b.jumps[:0], b.Unresolved[:0]
	b.derailed, b.tablesEnd = false, 0
	b.resolver.reset(size)
}

// offsetOf returns the offset of an address, or nowhere if it is not the function's.
func (b *Builder) offsetOf(address uint64) int32 {
	for i := range b.parts {
		if part := &b.parts[i]; part.holds(address) {
			return part.offset + int32(address-part.Start)
		}
	}
	return nowhere
}

func (b *Builder) partOf(offset int32) *partCode {
	i := len(b.parts) - 1
	for b.parts[i].offset > offset {
		i--
	}
	return &b.parts[i]
}

// lead makes a block start at an offset, which it returns.
func (b *Builder) lead(offset int32) int32 {
	if offset != nowhere && b.marks[offset]&isLeader == 0 {
		b.marks[offset] |= isLeader
		b.leaders = append(b.leaders, offset)
		b.work = append(b.work, offset)
	}
	return offset
}

// explore decodes all that the leaders in work reach without an indirect jump.
func (b *Builder) explore() {
	for len(b.work) > 0 {
		offset := b.work[len(b.work)-1]
		b.work = b.work[:len(b.work)-1]
		if b.marks[offset]&length == 0 {
			b.decodeFrom(offset)
		}
	}
}

// decodeFrom decodes up to the next ending, or to code that is decoded already.
func (b *Builder) decodeFrom(offset int32) {
	part, set := b.partOf(offset), b.program.Set
	address := part.Start + uint64(offset-part.offset)
	for {
		in := set.Decode(part.code[address-part.Start:], address)
		next := address + uint64(in.Len)
		b.marks[offset] |= mark(in.Len)
		if in.Flow > isa.Breakpoint || next >= part.End {
			if e, ends := b.endingOf(part, address, in); ends {
				b.marks[offset] |= isEnding
				e.offset = offset
				b.endings = append(b.endings, e)
				return
			}
		}
		offset, address = offset+int32(in.Len), next
		if b.marks[offset]&length != 0 {
			b.lead(offset) // which it is already, unless instructions overlap
			return
		}
	}
}

// endingOf finds the successors of an instruction, if it ends a block.
func (b *Builder) endingOf(part *partCode, address uint64, in isa.Inst) (e ending, ends bool) {
	e = ending{flow: in.Flow, next: nowhere, other: nowhere}
	next := address + uint64(in.Len)
	if in.Flow.IsDirect() && b.offsetOf(in.Target) == nowhere && b.function.Name == "" {
		// A function without a name may be data, whose "branches" lead anywhere.
		s := b.program.Image.Section(in.Target)
		_, isImport := b.program.Image.Imports[in.Target]
		b.derailed = b.derailed || !isImport && (s == nil || s.Kind < object.Code)
	}
	switch in.Flow {
	case isa.Next, isa.Breakpoint: // at the end of a part
		e.next = b.lead(b.offsetOf(next))
		b.derailed = b.derailed || e.next == nowhere && !in.Padding
	case isa.Call, isa.IndirectCall:
		if len(b.sites) == 0 && b.returning.holds(in) && b.goesOnAfter(part, next) {
			return e, false
		}
		callee := b.program.Callee(in)
		pad := b.padOf(Range{address, next}, callee)
		returns := b.goesOnAfter(part, next) && b.inference.returns(b.program, callee)
		if returns && pad == nowhere {
			b.returning.add(in)
			return e, false
		}
		if returns {
			e.next = b.lead(b.offsetOf(next))
		}
		e.other = b.lead(pad)
	case isa.Branch:
		e.next, e.other = b.lead(b.offsetOf(next)), b.lead(b.offsetOf(in.Target))
	case isa.Jump:
		e.other = b.lead(b.offsetOf(in.Target))
	case isa.IndirectJump:
		e.jump = int32(len(b.jumps))
		b.jumps = append(b.jumps, indirectJump{address: address})
	case isa.Invalid:
		b.Unresolved = append(b.Unresolved, address)
		b.derailed = true
	}
	return e, true
}

// goesOnAfter reports whether the address after a call can be where it returns to.
func (b *Builder) goesOnAfter(part *partCode, address uint64) bool {
	return !part.endsAt(b.program, part.code, address) && !b.isPad(part.offset+int32(address-part.Start))
}

// endsColdPath reports whether control stops at an instruction of a cold part, after
// which comes the target of some jump.
//
// A function such as PostgreSQL's errfinish returns from some calls, and the compiler
// is told that it does not from others. A cold part is mostly a row of such ends, with
// nothing between them. The sign of such a callee is that a call of it ends some part.
func (b *Builder) endsColdPath(address uint64) bool {
	in := b.program.Set.Decode(b.program.Image.From(address), address)
	return in.Flow == isa.Call && b.program.lastCallees()[in.Target]
}

// formBlocks makes the graph of what has been explored.
func (b *Builder) formBlocks() {
	slices.Sort(b.leaders)
	for i, e := range b.endings {
		b.numbers[e.offset] = int32(i)
	}
	b.Blocks, b.exits = b.Blocks[:0], b.exits[:0]
	for _, leader := range b.leaders {
		last := leader
		e := ending{flow: isa.Next, other: nowhere}
		for {
			m := b.marks[last]
			e.next = last + int32(m&length)
			if m&isEnding != 0 {
				e = b.endings[b.numbers[last]]
				break
			}
			if b.marks[e.next]&isLeader != 0 {
				break
			}
			last = e.next
		}
		part, lastSize := b.partOf(leader), uint8(b.marks[last]&length)
		if part.offset > 0 && e.flow == isa.Next && b.endsColdPath(part.Start+uint64(last-part.offset)) {
			e.flow, e.next = isa.Call, nowhere
		}
		b.Blocks = append(b.Blocks, Block{
			Start: part.Start + uint64(leader-part.offset), Size: uint32(last-leader) + uint32(lastSize),
			LastSize: lastSize, Flow: e.flow, IsPad: b.isPad(leader),
		})
		b.exits = append(b.exits, e)
	}
	for n, leader := range b.leaders {
		b.numbers[leader] = int32(n)
	}
	b.connect()
}

func (b *Builder) connect() {
	b.Succs, b.edges = b.Succs[:0], b.edges[:0]
	add := func(offsets ...int32) {
		for _, offset := range offsets {
			if offset != nowhere {
				b.edges = append(b.edges, graph.Node(b.numbers[offset]))
			}
		}
	}
	for n, e := range b.exits {
		first := len(b.edges)
		switch {
		case e.flow == isa.IndirectJump:
			b.jumps[e.jump].block = graph.Node(n)
			add(b.jumps[e.jump].targets...)
		case e.flow.IsCall():
			add(e.next, e.other)
		default:
			add(e.other, e.next)
		}
		b.Succs = append(b.Succs, b.edges[first:]) // edges may move, but what it leaves stays valid
	}
}
