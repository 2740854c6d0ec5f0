package module

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// arrays hold the parts of all functions of a chunk, one function after another.
//
// A module is kept small, because a fresh page of memory costs as much as skimming
// a page of text. So what only some blocks or some commands need is stored apart.
type arrays struct {
	Module   *Module
	succs    []graph.Node
	names    string        // of the blocks, each after a '%'
	attached []attachments // in the order of their blocks
	inline   []string      // metadata that is written in place of a reference
}

// A position is a place in each of a chunk's arrays.
type position struct{ blocks, succs, names int32 }

// attachments are the nodes on a terminator that has either.
type attachments struct {
	block     int32 // within the chunk
	loop, dbg Reference
}

// A draft is what a skimmer has found in its chunk so far. Its memory is reused.
type draft struct {
	functions []Function
	codes     []Code // beside functions, if the text is kept
	blocks    []Block
	offsets   []Offsets    // beside blocks
	succs     []graph.Node // or labels, in the function being read
	names     []byte
	attached  []attachments
	inline    []string
}

// hugeChunk is the size from which a chunk is mostly one entity.
const hugeChunk = 8 * ChunkSize

// start empties d for a chunk. It sizes the arrays once, since growing them would leave
// several times their size as garbage. Pages that are never written cost nothing.
func (d *draft) start(src string) {
	// These are twice what is usual.
	functions, blocks, succs, names := len(src)/2048, len(src)/128, len(src)/64, len(src)/16
	if len(src) >= hugeChunk {
		// A label has a colon, and its use a percent sign.
		blocks = min(strings.Count(src, ":"), len(src)/16) + 1
		functions, succs, names = 1, min(strings.Count(src, "%"), len(src)/8), min(16*blocks+8, len(src)/2)
	}
	*d = draft{
		functions: dense.Reserve(d.functions[:0], functions),
		codes:     d.codes[:0],
		blocks:    dense.Reserve(d.blocks[:0], blocks),
		offsets:   dense.Reserve(d.offsets[:0], blocks),
		succs:     dense.Reserve(d.succs[:0], succs),
		names:     dense.Reserve(d.names[:0], names),
		attached:  d.attached[:0],
	}
}

func (d *draft) end() position {
	return position{int32(len(d.blocks)), int32(len(d.succs)), int32(len(d.names))}
}

// attach notes the nodes on the terminator of the last block.
func (d *draft) attach(loop, dbg Reference) {
	if loop != 0 || dbg != 0 {
		d.attached = dense.Push(d.attached, attachments{int32(len(d.blocks) - 1), loop, dbg})
	}
}

// keepOnlyEntry drops the edges and all but the first block of the last function.
func (d *draft) keepOnlyEntry(first position) {
	entry := &d.blocks[first.blocks]
	entry.succEnd = 0
	d.blocks, d.offsets = d.blocks[:first.blocks+1], d.offsets[:first.blocks+1]
	d.succs = d.succs[:first.succs]
	d.names = d.names[:first.names+entry.nameEnd]
	for len(d.attached) > 0 && d.attached[len(d.attached)-1].block > first.blocks {
		d.attached = d.attached[:len(d.attached)-1]
	}
}

// noCode is the Code of every function whose text is not kept.
var noCode Code

// finish returns the functions, in memory that d will not use again. It copies
// the arrays, unless they are huge.
func (d *draft) finish(huge bool) []Function {
	functions, codes := slices.Clone(d.functions), slices.Clone(d.codes)
	blocks, offsets := d.blocks, d.offsets
	shared := &arrays{succs: d.succs, names: view(d.names), attached: d.attached, inline: d.inline}
	if huge {
		*d = draft{}
	} else {
		blocks = slices.Clone(blocks)
		shared.succs = slices.Clone(shared.succs)
		shared.names = strings.Clone(shared.names)
		shared.attached = slices.Clone(shared.attached)
		if len(codes) > 0 {
			offsets = slices.Clone(offsets)
		}
	}
	for i := range functions {
		f := &functions[i]
		f.arrays, f.Code, f.Blocks = shared, &noCode, blocks[f.first.blocks:][:len(f.Blocks)]
		if len(codes) > 0 {
			f.Code = &codes[i]
			f.Offsets = offsets[f.first.blocks:][:len(f.Blocks)]
		}
	}
	cloneSymbols(functions)
	return functions
}

// cloneSymbols copies the functions' names, so that none needs a mapped page.
func cloneSymbols(functions []Function) {
	size := 0
	for i := range functions {
		size += len(functions[i].Symbol.Name)
	}
	var all strings.Builder
	all.Grow(size)
	for i := range functions {
		start := all.Len()
		all.WriteString(functions[i].Symbol.Name)
		functions[i].Symbol.Name = all.String()[start:]
	}
}

// forget drops all that points into a text.
func (d *draft) forget() {
	clear(d.functions[:cap(d.functions)])
	clear(d.codes[:cap(d.codes)])
}
