// Package body holds the instructions of one LLVM function. It links values to
// their uses, edits them, and answers questions about types, effects and poison.
//
// A body is parsed as far as its methods need: the phis of one block, a whole
// block, or, for anything that depends on all uses of a value, all of it.
//
// No method panics at text that it does not understand. It refuses the function
// and gives a harmless answer, so that a caller in the middle of an algorithm can
// run to its end; With and Open then return the first reason.
package body

import (
	"sync"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Body stores little more than where each instruction is in the text, and which
// values it uses. Decode reads the rest again. Its large tables hold no pointers.
type Body struct {
	Func  *module.Function
	Graph *graph.Graph
	Changes

	blocks    []block   // by node
	instrs    []instr   // by value; 0 is None, and the arguments come next
	operands  []Operand // 0 is none
	phis      []phi     // 0 is none
	listed    []Value   // backs the blocks' lists
	entries   []int32   // backs the phis' lists
	texts     []string  // from 1: those that are not in the input
	constants map[string]Value
	params    []syntax.Span // by argument, from 0: its type, attributes and name
	start     int32         // where the '{' ends

	naming
	reading
	parser  syntax.Parser // scratch
	scratch []byte
	fault   *syntax.Fault
	kept    bool
	version uint64 // of Graph, when the body was opened
}

// A Value is an instruction, an argument or a constant in a phi.
type Value int32

// None is no value.
const None Value = 0

// An instr is what a body knows of a value.
type instr struct {
	span         syntax.Span // in the input, from its name to its last attachment
	text         int32       // an index of texts, or 0 if it is still as in span
	first, count int32       // its operands, unless it is a phi; then first indexes phis
	uses         int32       // the first operand that uses it
	number       uint32      // if it is numbered
	block        graph.Node
	op           syntax.Opcode
	state        State
}

// A State is a set of facts about a value.
type State uint8

// The facts that a State may hold.
const (
	HasName State = 1 << iota // its text starts with its name or number
	Deleted
	Moved  // or new: it is not written where the input has it
	Edited // its text is not the input's

	numbered
	unresolved // the names in it have not been looked up yet
	// forward marks a value that was used, but whose definition is in text that has
	// not been parsed. Its span is that of the use, and it has no opcode or block.
	forward
)

// A block lists the instructions that have been parsed of it.
type block struct {
	first, count int32 // in listed
	phis         int32 // how many of them are phis
	resume       int32 // where the last of them ends, or 0
	depth        depth
}

// A depth says how much of a block has been parsed.
type depth uint8

const (
	unread depth = iota
	phisRead
	allRead
)

var bodies = sync.Pool{New: func() any { return new(Body) }}

// With parses all of f, whose graph is g, and calls use, which must not edit it. Values
// then have the order of the text. It returns an error if the function is refused, then
// or later.
//
// One function is often asked several questions in a row, so a body goes back to the pool
// as it is. The next call needs no parse if it happens to get the same one.
func With(f *module.Function, g *graph.Graph, use func(*Body)) error {
	b := bodies.Get().(*Body)
	if b.Func != f || b.Graph != g || b.version != g.Version() {
		b.open(f, g, nil)
	}
	if b.Complete() {
		use(b)
	}
	return b.close(!b.Failed())
}

// Open is With, but parses only what use asks about, so a fault elsewhere goes
// unnoticed; and use may edit. names receives those of the blocks that it adds.
func Open(f *module.Function, g *graph.Graph, names *BlockNames, use func(*Body)) error {
	b := bodies.Get().(*Body)
	b.open(f, g, names)
	if !b.Failed() {
		use(b)
	}
	return b.close(false)
}

func (b *Body) open(f *module.Function, g *graph.Graph, names *BlockNames) {
	b.Func, b.Graph, b.version, b.newBlocks, b.fault = f, g, g.Version(), names, nil
	b.try(b.begin)
}

// close returns the reason why the function was refused, if it was.
func (b *Body) close(isReusable bool) (err error) {
	if b.fault != nil {
		err = b.Func.ErrorFor(b.fault)
	}
	if b.kept || max(len(b.instrs), len(b.blocks)) >= 1<<16 {
		return err
	}
	if !isReusable {
		b.Func, b.Graph, b.newBlocks = nil, nil, nil
	}
	bodies.Put(b)
	return err
}

// Keep lets b be used after Open has returned. Its memory is otherwise used again.
func (b *Body) Keep() { b.kept = true }

// Refuse gives up on the function because of v.
func (b *Body) Refuse(v Value, why string) {
	b.fail(&syntax.Fault{At: b.instrs[v].span.Start, Message: why})
}

// Failed reports whether the function has been refused.
func (b *Body) Failed() bool { return b.fault != nil }

func (b *Body) fail(fault *syntax.Fault) {
	if b.fault == nil {
		b.fault = fault
	}
}

// try runs a parser, and refuses the function if that finds a fault.
func (b *Body) try(parse func()) { b.fail(syntax.Catch(parse)) }
