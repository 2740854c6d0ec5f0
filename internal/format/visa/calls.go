package visa

import "slices"

// mergeReturns gives each routine one exit, where IGC does.
func (u *unit) mergeReturns() {
	returning := make(map[*routine][]*block)
	for _, b := range u.blocks {
		if b.ending == returns {
			returning[b.routine] = append(returning[b.routine], b)
		}
	}
	for _, r := range u.routines[1:] {
		if blocks := returning[r]; len(blocks) == 1 {
			r.exit = blocks[0]
		} else if len(blocks) > 1 {
			r.exit = &block{routine: r, line: blocks[len(blocks)-1].last.line}
			u.blocks = append(u.blocks, r.exit)
			for _, b := range blocks {
				b.succs = append(b.succs, r.exit)
			}
		}
	}
	u.mergeKernelReturns(returning[u.routines[0]])
}

// mergeKernelReturns turns each ret that only some lanes may take into a branch
// to a new block that ends the thread.
func (u *unit) mergeKernelReturns(blocks []*block) {
	blocks = slices.DeleteFunc(blocks, func(b *block) bool {
		_, lanes, _ := b.last.lanes()
		return b.last.opcode() == "fret" || lanes <= 1 && !b.predicated()
	})
	if len(blocks) == 0 {
		return
	}
	exit := &block{routine: u.routines[0], line: blocks[len(blocks)-1].last.line, size: 1, ending: returns}
	for _, b := range blocks {
		b.ending, b.succs = branches, append(b.succs, exit)
	}
	end := slices.IndexFunc(u.blocks, func(b *block) bool { return b.routine != exit.routine })
	if end < 0 {
		end = len(u.blocks)
	}
	u.blocks = slices.Insert(u.blocks, end, exit)
}

// separateRoles puts an empty block before one that would have two parts in
// calls, and before a return point or entry that has another way in.
func (u *unit) separateRoles() {
	u.countPreds()
	for _, r := range u.routines[1:] {
		r.entry.roles |= routineEntry
		if r.exit != nil {
			r.exit.roles |= routineExit
		}
	}
	var blocks []*block
	for _, b := range u.blocks {
		if b.ending == callsRoutine {
			b.roles |= callSite
		}
		n := len(blocks)
		switch {
		case b.roles&routineEntry != 0 && (b.roles != routineEntry || b.preds > 0):
			b.routine.entry = emptyBefore(b, routineEntry)
			blocks = append(blocks, b.routine.entry)
		case n > 0 && blocks[n-1].ending == callsRoutine && blocks[n-1].succs[0] == b:
			blocks = append(blocks, returnPath(blocks[n-1], b)...)
		}
		blocks = append(blocks, b)
	}
	u.blocks = blocks
}

// emptyBefore returns a new block that falls into b, and takes over a role.
func emptyBefore(b *block, part role) *block {
	b.roles &^= part
	return &block{routine: b.routine, line: b.line, succs: []*block{b}, roles: part}
}

// returnPath gives call a return point that nothing else leads to, and returns
// the blocks that this puts before next.
func returnPath(call, next *block) (added []*block) {
	if next.preds > 1 || next.roles != 0 && !call.predicated() {
		next = emptyBefore(next, 0)
		added = []*block{next}
	}
	next.roles |= returnPoint
	call.succs[0] = next
	if call.predicated() {
		point := emptyBefore(next, returnPoint)
		call.succs, added = append(call.succs, point), append([]*block{point}, added...)
	}
	return added
}

// afterCall divides the successors of a call: where it goes if its predicate
// fails, and its return point. Each is one block or none.
func (b *block) afterCall() (skip, returnPoint []*block) {
	last := max(len(b.succs)-1, 0)
	return b.succs[:last], b.succs[last:]
}

// A reach says how a block can be reached.
type reach uint8

const (
	never reach = iota
	// byStepping is from the entry of its own routine, if every call returns.
	// IGC drops such a block, so it is numbered after all that IGC keeps.
	byStepping
	byExecution
)

func (u *unit) dropUnreachable() error {
	u.markExecuted()
	for _, b := range u.blocks {
		if b.reached == byExecution && u.runsOff(b) {
			return u.errorAt(b.routine.at, "the code of %s runs off its end without a ret; is the file cut short?", b.routine.name)
		}
	}
	u.markStepped()
	u.drop(func(b *block) bool { return b.reached == never })
	return nil
}

// runsOff reports whether execution can go on past the last block of a routine.
// A call may be last, if its callee does not return.
func (u *unit) runsOff(b *block) bool {
	if b.callee != nil || !slices.Contains(b.succs, nil) {
		return false
	}
	for _, i := range slices.Backward(b.code) {
		if s := &u.statements[i]; !s.isDebug() {
			return !s.stops()
		}
	}
	return true
}

// drop removes blocks, and remembers those that may close a loop. Only a branch
// leads upwards in the text, so each cycle has one that does.
func (u *unit) drop(unwanted func(*block) bool) {
	for _, b := range u.blocks {
		if unwanted(b) && slices.ContainsFunc(b.targets(), func(to *block) bool { return unwanted(to) && to.line <= b.line && len(to.succs) > 0 }) {
			u.dropped = append(u.dropped, b)
		}
	}
	u.blocks = slices.DeleteFunc(u.blocks, unwanted)
}

// markExecuted marks what the unit's entry reaches. A return point counts only
// once the exit of its callee does.
func (u *unit) markExecuted() {
	work := []*block{u.blocks[0]}
	waiting := make(map[*routine][]*block) // return points, until the exit is reached
	for len(work) > 0 {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if b == nil || b.reached == byExecution {
			continue
		}
		b.reached = byExecution
		if b == b.routine.exit {
			work = append(work, waiting[b.routine]...)
		}
		if b.callee != nil {
			work = append(work, b.callee.entry)
			if exit := b.callee.exit; exit == nil || exit.reached != byExecution {
				skip, returnPoint := b.afterCall()
				work, waiting[b.callee] = append(work, skip...), append(waiting[b.callee], returnPoint...)
				continue
			}
		}
		work = append(work, b.succs...)
	}
}

// markStepped marks what each routine's entry reaches if every call returns, and
// removes the edges that run off a routine.
func (u *unit) markStepped() {
	var work []*block
	for _, r := range u.routines {
		work = append(work, r.entry)
	}
	for seen := make(map[*block]bool); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if !seen[b] {
			seen[b], b.reached = true, max(b.reached, byStepping)
			b.succs = slices.DeleteFunc(b.succs, func(succ *block) bool { return succ == nil })
			work = append(work, b.succs...)
		}
	}
}
