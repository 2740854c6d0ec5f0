package flow

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// classify says what a jump without a table is.
//
// It is a tail call if it goes through a slot, or the function has just released its
// stack frame. A function without a frame gives no such sign; there it is a tail call
// if no code is left that it could lead to.
func (r *resolver) classify(jump *indirectJump) jumpState {
	r.runPath([]graph.Node{jump.block})
	target := r.machine.jump
	if _, ok := r.machine.slotOf(target); ok && r.program.Callee(r.lastOf(jump.block)) != (Callee{}) {
		return tailCall
	}
	s := &r.machine.symbols[target.symbol]
	mayBeTable := s.kind == sum || s.kind == loaded && s.size < 8
	switch r.frameAt(jump.block) {
	case released:
		if !mayBeTable || !r.hasUnreachedCode() {
			return tailCall
		}
	case absent:
		if !mayBeTable && !r.hasComputedGoto && !r.hasUnreachedCode() {
			return tailCall
		}
	}
	return computed
}

// dropSelfCalls removes the jumps to the entry that follow the release of the stack
// frame. They are recursion, which a compiler has not turned into a loop.
func (r *resolver) dropSelfCalls(b *Builder) {
	r.Builder = b
	r.prepare()
	for _, n := range r.preds[0] {
		if r.Blocks[n].Flow == isa.Jump && r.frameAt(n) == released {
			r.Succs[n] = nil
		}
	}
}

func (r *resolver) lastOf(n graph.Node) isa.Inst {
	address := r.Blocks[n].Last()
	return r.program.Set.Decode(r.program.Image.From(address), address)
}

type frameState uint8

const (
	absent frameState = iota
	held
	released
)

// frameAt tells the state of the stack frame at the end of a block. All paths to it
// agree on the height of the stack, so a shortest one will do.
func (r *resolver) frameAt(n graph.Node) frameState {
	path := r.pathTo(n)
	height, hasChanged := location{register: isa.SP}, false
	for _, n := range path {
		ops, writes := r.lift(n)
		r.budget -= len(ops) + 1
		hasChanged = hasChanged || writes&(1<<isa.SP) != 0
		var known bool
		height, known = height.before(ops)
		if !known || r.budget < 0 {
			return held
		}
	}
	switch {
	case height != location{register: isa.SP}:
		return held
	case hasChanged:
		return released
	}
	return absent
}

// pathTo lists the blocks of a shortest path from the entry to n, from n backwards.
func (r *resolver) pathTo(n graph.Node) (path []graph.Node) {
	if len(r.parents) == 0 {
		r.parents = append(r.parents, slices.Repeat([]graph.Node{nowhere}, len(r.Blocks))...)
		for work := []graph.Node{0}; len(work) > 0; work = work[1:] {
			for _, succ := range r.Succs[work[0]] {
				if succ != 0 && r.parents[succ] == nowhere {
					r.parents[succ], work = work[0], append(work, succ)
				}
			}
		}
	}
	for ; n != nowhere; n = r.parents[n] {
		path = append(path, n)
	}
	return path
}

// hasUnreachedCode reports whether more than padding lies between the blocks.
// After the last block of a function without a size, there is another function.
func (r *resolver) hasUnreachedCode() bool {
	r.budget -= len(r.Blocks)
	for n, block := range r.Blocks {
		part := r.partOf(r.leaders[n])
		gap := Range{block.Range().End, part.End}
		if n+1 < len(r.Blocks) && part.holds(r.Blocks[n+1].Start) {
			gap.End = r.Blocks[n+1].Start
		} else if r.function.open {
			continue
		}
		if block.Flow.IsCall() && r.exits[n].next == nowhere {
			continue // the compiler need not have known that the call does not return
		}
		code := r.program.skipPadding(gap)
		if code > gap.Start {
			r.budget -= int(code - gap.Start)
		}
		if r.budget < 0 || code < gap.End {
			return true
		}
	}
	return false
}
