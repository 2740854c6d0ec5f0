package flow

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// An indirectJump is one of a function's, with what is known of it so far.
type indirectJump struct {
	address uint64
	block   graph.Node
	state   jumpState
	targets []int32 // offsets, sorted

	dispatches []dispatch
}

type jumpState uint8

const (
	unresolved jumpState = iota
	resolved
	tailCall
)

// A resolver finds the targets of indirect jumps.
//
// It runs the jump's block on symbols. If the target comes out as an entry of a
// table whose index a branch has bounded, that is the answer. Otherwise it puts
// each predecessor before the block and tries again, up to a small depth. The
// address of the table may have been computed anywhere, so that is looked for in
// the whole function.
type resolver struct {
	*Builder
	budget int // in instructions and table entries, which keeps the time linear
	paths  int // that the current jump may still try

	preds   [][]graph.Node
	lifted  []liftedBlock // by block
	ops     []isa.Op
	machine machine
	search  constantSearch
}

// A liftedBlock has the Ops from start up to end.
type liftedBlock struct {
	done       bool
	endsInCall bool // but for padding
	start, end int32
	writes     uint64 // a bit for each register
}

const (
	maxPathLength = 6
	maxPaths      = 24 // beside one for each predecessor
	workPerByte   = 256
)

func (r *resolver) reset(size int) { r.budget = 1<<14 + workPerByte*size }

// resolve works out all jumps afresh, since new edges may have opened new paths
// to them, and reports whether the graph has changed.
func (r *resolver) resolve(b *Builder) (changed bool) {
	r.Builder = b
	r.prepare()
	for i := range r.jumps {
		jump := &r.jumps[i]
		jump.dispatches, jump.state = jump.dispatches[:0], unresolved
		r.paths = maxPaths + len(r.preds[jump.block])
		if r.followPaths(jump, []graph.Node{jump.block}) {
			jump.state = resolved
		}
	}
	if r.budget < 0 { // the graph stays as it is, with every jump reported
		for i := range r.jumps {
			r.jumps[i].state = unresolved
		}
		return false
	}
	for i := range r.jumps {
		jump := &r.jumps[i]
		targets := r.targetsOf(jump)
		changed = changed || !slices.Equal(targets, jump.targets)
		jump.targets = targets
	}
	for i := range r.jumps {
		jump := &r.jumps[i]
		for _, target := range jump.targets {
			r.lead(target)
		}
		if !changed && jump.state == unresolved && len(jump.targets) == 0 && r.isTailCall(jump) {
			jump.state = tailCall
		}
	}
	return changed
}

func (r *resolver) prepare() {
	count := len(r.Blocks)
	r.budget -= count + len(r.edges)
	r.preds = slices.Grow(r.preds[:0], count)[:count]
	for n := range r.preds {
		r.preds[n] = r.preds[n][:0]
	}
	for n, succs := range r.Succs {
		for _, succ := range succs {
			r.preds[succ] = append(r.preds[succ], graph.Node(n))
		}
	}
	r.lifted = append(r.lifted[:0], make([]liftedBlock, count)...)
	r.ops = r.ops[:0]
}

// lift returns the Ops of a block, and the registers that they write.
func (r *resolver) lift(n graph.Node) (ops []isa.Op, writes uint64) {
	l := &r.lifted[n]
	if !l.done {
		l.done, l.start = true, int32(len(r.ops))
		block, part := r.Blocks[n], r.partOf(r.leaders[n])
		for address := block.Start; address <= block.Last(); {
			code := part.code[address-part.Start:]
			in := r.program.Set.Decode(code, address)
			r.ops = r.program.Set.Lift(r.ops, code, address)
			l.endsInCall = in.Flow.IsCall() || l.endsInCall && in.Padding
			address += uint64(in.Len)
		}
		l.end = int32(len(r.ops))
		for _, op := range r.ops[l.start:] {
			if op.Writes() {
				l.writes |= 1 << op.Reg
			}
		}
		r.budget -= int(l.end - l.start)
	}
	return r.ops[l.start:l.end], l.writes
}

// followPaths adds the dispatches of all paths that end in the given one, which
// lists its blocks from the jump backwards. It reports whether each has one.
func (r *resolver) followPaths(jump *indirectJump, path []graph.Node) bool {
	if r.budget < 0 {
		return false
	}
	first := path[len(path)-1]
	r.runPath(path)
	d, found := r.dispatchOf(r.machine.jump, first)
	if found && d.exact {
		jump.add(d)
		return true
	}

	preds, before := r.preds[first], len(jump.dispatches)
	complete := first != 0 && len(path) < maxPathLength && len(preds) <= r.paths && (found || r.dependsOnStart(r.machine.jump))
	if complete {
		r.paths -= len(preds)
		for _, pred := range preds {
			complete = r.followPaths(jump, append(path, pred)) && complete
		}
	}
	if found && !complete {
		jump.dispatches = jump.dispatches[:before]
		jump.add(d)
	}
	return found || complete
}

func (jump *indirectJump) add(d dispatch) {
	if !slices.Contains(jump.dispatches, d) {
		jump.dispatches = append(jump.dispatches, d)
	}
}

func (r *resolver) runPath(path []graph.Node) {
	r.machine.reset()
	for i, n := range slices.Backward(path) {
		ops, _ := r.lift(n)
		r.budget -= len(ops) + 8
		r.machine.run(ops)
		if e := r.exits[n]; i > 0 && e.other != e.next {
			r.machine.leave(e.other == r.leaders[path[i-1]])
		}
		r.machine.branches = false
	}
}

// dependsOnStart reports whether a longer path could show v to be a dispatch. A
// pointer that is loaded from a plain address, as in a virtual call, is none.
func (r *resolver) dependsOnStart(v value) bool {
	s := &r.machine.symbols[v.symbol]
	if s.kind == loaded && s.b.isConstant() {
		return r.machine.symbols[s.a.symbol].kind != loaded && !s.a.isConstant()
	}
	return s.kind != opaque
}

// isTailCall reports whether a jump without known targets leaves the function.
//
// It does if it goes through a slot, or the function has just released its stack
// frame. A function without a frame gives no such sign; there it is a tail call
// if no code is left that it could lead to.
func (r *resolver) isTailCall(jump *indirectJump) bool {
	r.runPath([]graph.Node{jump.block})
	target := r.machine.jump
	if _, ok := r.machine.slotOf(target); ok && r.program.Callee(r.lastOf(jump.block)) != (Callee{}) {
		return true
	}
	if s := &r.machine.symbols[target.symbol]; s.kind == sum || s.kind == loaded && s.size < 8 {
		return false
	}
	switch r.frameAt(jump.block) {
	case released:
		return true
	case held:
		return false
	}
	return !r.hasUnreachedCode()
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

// frameAt looks for the last change of the stack pointer before the end of a
// block. All paths to it agree on the height of the stack, so any one will do.
func (r *resolver) frameAt(n graph.Node) frameState {
	seen := map[graph.Node]bool{n: true}
	for work := []graph.Node{n}; len(work) > 0; work = work[1:] {
		ops, _ := r.lift(work[0])
		r.budget -= len(ops) + 1
		for _, op := range slices.Backward(ops) {
			switch {
			case op.Reg != isa.SP || !op.Writes():
			case op.Kind == isa.Assign && op.Index == isa.None && op.Disp > 0:
				return released
			default:
				return held
			}
		}
		if r.budget < 0 {
			return held
		}
		if work[0] == 0 {
			break
		}
		for _, pred := range r.preds[work[0]] {
			if !seen[pred] {
				seen[pred] = true
				work = append(work, pred)
			}
		}
	}
	return absent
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
		if r.budget < 0 || r.program.skipPadding(gap) < gap.End {
			return true
		}
	}
	return false
}
