package flow

import (
	"slices"
	"sync"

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
	context    jumpContext // in which they were found
	isComputed bool        // it has been given the labels, in this round or an earlier one
}

// A jumpContext changes when new edges lead to the block of a jump, or split it.
type jumpContext struct {
	start uint64
	preds int
}

// isSettled reports whether the jump's one table is whole, so that no new path to
// its predecessors can add to it.
func (jump *indirectJump) isSettled() bool {
	if jump.state != resolved || len(jump.dispatches) != 1 {
		return false
	}
	d := jump.dispatches[0]
	return d.isSelfRelative || d.isTight && d.count != 1
}

type jumpState uint8

const (
	unresolved jumpState = iota
	resolved
	partial  // some paths to it have a table, and others could not be followed
	computed // it goes to the labels whose addresses are taken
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

	hasComputedGoto bool

	switchTables []Range // those with a bound
	preds        [][]graph.Node
	parents      []graph.Node  // by block, on a shortest path from the entry; empty until needed
	lifted       []liftedBlock // by block
	ops          []isa.Op
	machine      machine
	search       constantSearch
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

func (r *resolver) reset(size int) { r.budget, r.hasComputedGoto = 1<<12+workPerByte*size, false }

// resolve works out the jumps afresh, since new edges may have opened new paths
// to them, and reports whether the graph has changed.
func (r *resolver) resolve(b *Builder) (changed bool) {
	r.Builder = b
	r.prepare()
	for i := range r.jumps {
		jump := &r.jumps[i]
		context := jumpContext{r.Blocks[jump.block].Start, len(r.preds[jump.block])}
		if jump.isSettled() && jump.context == context {
			continue
		}
		jump.dispatches, jump.state, jump.context = jump.dispatches[:0], unresolved, context
		r.paths = maxPaths + len(r.preds[jump.block])
		switch {
		case jump.isComputed:
		case r.followPaths(jump, []graph.Node{jump.block}, false):
			jump.state = resolved
		case len(jump.dispatches) > 0:
			jump.state = partial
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
		if jump.isComputed {
			continue
		}
		targets := r.targetsOf(jump)
		changed = changed || !slices.Equal(targets, jump.targets)
		jump.targets = targets
	}
	if !changed {
		changed = r.resolveWithoutTables()
	}
	for i := range r.jumps {
		for _, target := range r.jumps[i].targets {
			r.lead(target)
		}
	}
	return changed
}

// resolveWithoutTables deals with the tail calls and computed gotos, and reports
// whether the graph has changed.
func (r *resolver) resolveWithoutTables() (changed bool) {
	labels := sync.OnceValue(r.takenLabels)
	// If code is left over, the labels are not all that a jump leads to.
	isComplete := sync.OnceValue(func() bool { return !r.hasUnreachedCode() })
	for i := range r.jumps {
		jump := &r.jumps[i]
		if jump.state == partial {
			// The lookup was hoisted out of a loop, if the jump has nowhere else to go.
			jump.state = unresolved
			if len(labels()) == 0 && isComplete() {
				jump.state = resolved
			}
		}
		if jump.state != unresolved || len(jump.targets) > 0 && !jump.isComputed {
			continue
		}
		jump.state = r.classify(jump)
		if jump.state != computed {
			continue
		}
		changed = changed || !slices.Equal(labels(), jump.targets)
		jump.targets, jump.isComputed = labels(), len(labels()) > 0
		r.hasComputedGoto = r.hasComputedGoto || jump.isComputed
		if !jump.isComputed || !isComplete() {
			jump.state = unresolved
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
	r.ops, r.parents, r.switchTables = r.ops[:0], r.parents[:0], r.switchTables[:0]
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
// hasTable says that a shorter path has shown a table already, without a bound.
func (r *resolver) followPaths(jump *indirectJump, path []graph.Node, hasTable bool) bool {
	if r.budget < 0 {
		return false
	}
	first := path[len(path)-1]
	r.runPath(path)
	d, found := r.dispatchOf(r.machine.jump, first)
	d.isTight = d.exact && len(path) <= 2
	isWhole := d.isTight && d.first == d.tables[0].base
	if found && d.isSelfRelative && !isWhole && (len(path) > 1 || len(r.preds[first]) > 2) {
		// An earlier test may allow more than the switch does, or less, and the end of
		// such a table is plain to see.
		jump.add(selfRelative(d.tables[0].base))
		return true
	}
	if found && hasTable && d.count == 1 {
		return false // a fixed index, which may be wrong as values have no width
	}
	if found && d.exact {
		jump.add(d)
		return true
	}

	// Longer paths may bound the index. If any does not, the table without a bound stands.
	preds, before := r.preds[first], len(jump.dispatches)
	complete := first != 0 && len(path) < maxPathLength && len(preds) <= r.paths && (found || r.dependsOnStart(r.machine.jump))
	if complete {
		r.paths -= len(preds)
		for _, pred := range preds {
			complete = r.followPaths(jump, append(path, pred), hasTable || found) && complete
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
