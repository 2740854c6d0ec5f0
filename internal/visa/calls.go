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
	if blocks := returning[u.routines[0]]; len(blocks) > 0 && blocks[0].last.opcode() == "fret" {
		u.mergeFunctionReturns(blocks)
	} else {
		u.mergeKernelReturns(blocks)
	}
}

// mergeKernelReturns turns each ret that only some lanes may take into a branch
// to a new block that ends the thread.
func (u *unit) mergeKernelReturns(blocks []*block) {
	blocks = slices.DeleteFunc(blocks, func(b *block) bool {
		_, lanes, _ := b.last.lanes()
		return lanes <= 1 && !b.predicated()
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

// mergeFunctionReturns turns each fret into a branch to one that stands alone.
func (u *unit) mergeFunctionReturns(blocks []*block) {
	if len(blocks) == 1 {
		return
	}
	var exit *block
	for _, b := range blocks {
		if b.size == 1 && !b.predicated() {
			exit = b
		}
	}
	if exit == nil {
		exit = &block{routine: u.routines[0], line: blocks[len(blocks)-1].last.line, size: 1, ending: returns}
		u.blocks = append(u.blocks, exit)
	}
	for _, b := range blocks {
		if b != exit {
			b.ending, b.succs = branches, append(b.succs, exit)
		}
	}
}

// separateRoles puts an empty block before one that would have two parts in
// calls, and before a return point or entry that a branch leads to.
func (u *unit) separateRoles() {
	u.countPreds()
	for _, r := range u.routines[1:] {
		if r.entry.roles |= routineEntry; r.exit != nil {
			r.exit.roles |= routineExit
		}
	}
	var blocks []*block
	for _, b := range u.blocks {
		if b.ending == callsRoutine {
			b.roles |= callSite
		}
		standIn := func(part role) *block {
			empty := &block{routine: b.routine, line: b.line, succs: []*block{b}, roles: part}
			b.roles &^= part
			blocks = append(blocks, empty)
			return empty
		}
		if b.roles&routineEntry != 0 && (b.roles != routineEntry || b.preds > 0) {
			b.routine.entry = standIn(routineEntry)
		} else if n := len(blocks); n > 0 && blocks[n-1].ending == callsRoutine && blocks[n-1].succs[0] == b {
			call := blocks[n-1]
			if b.roles |= returnPoint; b.roles != returnPoint || b.preds > 1 {
				call.succs[0] = standIn(returnPoint)
			}
		}
		blocks = append(blocks, b)
	}
	u.blocks = blocks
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
	work := []*block{u.blocks[0]}
	waiting := make(map[*routine][]*block) // return points, until the exit is reached
	for len(work) > 0 {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; b == nil || b.reached == byExecution {
			continue
		}
		b.reached = byExecution
		if b == b.routine.exit {
			work = append(work, waiting[b.routine]...)
		}
		if b.callee != nil {
			work = append(work, b.callee.entry)
			if exit := b.callee.exit; !b.predicated() && (exit == nil || exit.reached != byExecution) {
				waiting[b.callee] = append(waiting[b.callee], b.succs[0])
				continue
			}
		}
		work = append(work, b.succs...)
	}
	for _, b := range u.blocks {
		if b.reached == byExecution && b.callee == nil && slices.Contains(b.succs, nil) {
			return u.errorAt(b.routine.at, "the code of %s runs off its end without a ret; is the file cut short?", b.routine.name)
		}
	}
	for _, r := range u.routines {
		work = append(work, r.entry)
	}
	for seen := make(map[*block]bool); len(work) > 0; {
		b := work[len(work)-1]
		if work = work[:len(work)-1]; !seen[b] {
			seen[b], b.reached = true, max(b.reached, byStepping)
			b.succs = slices.DeleteFunc(b.succs, func(succ *block) bool { return succ == nil })
			work = append(work, b.succs...)
		}
	}
	u.blocks = slices.DeleteFunc(u.blocks, func(b *block) bool { return b.reached == never })
	return nil
}
