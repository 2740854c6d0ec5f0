package visa

import "slices"

// An ending is the kind of instruction that ends a block.
type ending uint8

const (
	fallsThrough ending = iota
	branches            // goto or jmp
	switches
	callsRoutine
	callsUnit
	returns
)

func endingOf(opcode string) ending {
	switch opcode {
	case "goto", "jmp":
		return branches
	case "switchjmp":
		return switches
	case "call":
		return callsRoutine
	case "fcall", "ifcall", "fccall":
		return callsUnit
	case "ret", "fret":
		return returns
	}
	return fallsThrough
}

// A role is a part in a call. IGC gives a block at most one.
type role uint8

const (
	callSite role = 1 << iota
	returnPoint
	routineEntry
	routineExit
)

type block struct {
	routine *routine
	label   string
	line    int
	code    []int // its statements but labels
	size    int   // how many of them IGC keeps
	ending  ending
	last    *statement // the one that gives the ending
	// succs stay inside the routine, so a call leads to its return point. The
	// way that a failed predicate takes is first.
	succs  []*block
	callee *routine
	roles  role

	folded  *block // where the edges into it have gone
	preds   int
	reached reach
	number  int
}

func (b *block) predicated() bool { return b.last != nil && b.last.predicate.text != "" }

// targets returns the successors that the last instruction of b names.
func (b *block) targets() []*block {
	switch b.ending {
	case branches:
		return b.succs[len(b.succs)-1:]
	case switches:
		return b.succs
	}
	return nil
}

// buildBlocks takes IGC's steps in IGC's order, since the block numbers depend
// on each of them.
func (u *unit) buildBlocks() error {
	if len(u.routines) == 0 {
		return u.errorAt(u.at, "%s has no code; is the file cut short?", u.name)
	}
	labels, err := u.split()
	if err != nil {
		return err
	}
	if err := u.link(labels); err != nil {
		return err
	}
	u.deleteIdleBranches()
	u.foldEmptyBlocks()
	u.joinBlocks()
	u.mergeReturns()
	u.separateRoles()
	if err := u.dropUnreachable(); err != nil {
		return err
	}
	slices.SortStableFunc(u.blocks, func(a, b *block) int { return int(b.reached) - int(a.reached) })
	for i, b := range u.blocks {
		b.number = i
	}
	return nil
}

// split starts a block at each label and after each branch, call or return.
func (u *unit) split() (labels map[string]*block, err error) {
	labels = make(map[string]*block)
	for i, r := range u.routines {
		end := len(u.statements)
		if i+1 < len(u.routines) {
			end = u.routines[i+1].first
		}
		if r.first == end {
			return nil, u.errorAt(r.at, "%s has no code; is the file cut short?", r.name)
		}
		var b *block
		for n := r.first; n < end; n++ {
			s := &u.statements[n]
			if b == nil || s.label != "" || b.ending != fallsThrough {
				b = &block{routine: r, label: s.label, line: s.line}
				u.blocks = append(u.blocks, b)
			}
			if n == r.first {
				r.entry = b
			}
			if s.label != "" {
				if first, ok := labels[s.label]; ok {
					return nil, u.errorAt(s.span, "label %s is already defined on line %d", s.label, first.line)
				}
				labels[s.label] = b
				continue
			}
			b.code = append(b.code, n)
			if !s.isDebug() {
				b.size++
			}
			b.ending = endingOf(s.opcode())
			if b.ending != fallsThrough {
				b.last = s
			}
		}
	}
	return labels, nil
}

// link adds the edges. A block that runs off its routine gets a nil successor.
func (u *unit) link(labels map[string]*block) error {
	for i, b := range u.blocks {
		if b.ending == fallsThrough || b.ending == callsRoutine || b.ending == callsUnit || b.predicated() && b.ending != switches {
			b.succs = []*block{nil}
			if i+1 < len(u.blocks) && u.blocks[i+1].routine == b.routine {
				b.succs[0] = u.blocks[i+1]
			}
		}
		if b.ending == branches || b.ending == switches || b.ending == callsRoutine {
			if err := u.linkTargets(b, labels); err != nil {
				return err
			}
		}
	}
	return nil
}

// linkTargets resolves the labels that the last instruction of b names.
func (u *unit) linkTargets(b *block, labels map[string]*block) error {
	at := b.last.operands
	targets := []string{unquote(at.text)}
	if b.ending == switches {
		targets = switchLabels(at.text)
	}
	if len(targets) == 0 {
		return u.errorAt(at, "expected an index and a list of labels in parentheses")
	}
	for _, name := range slices.Backward(targets) { // as IGC orders a switch's successors
		switch target := labels[name]; {
		case name == "":
			return u.errorAt(at, "expected a label")
		case target == nil:
			return u.errorAt(at, "label %s is not defined", name)
		case b.ending == callsRoutine && (target != target.routine.entry || target == u.blocks[0]):
			return u.errorAt(at, "%s is not a subroutine", name)
		case b.ending == callsRoutine:
			b.callee = target.routine
		case target.routine != b.routine:
			return u.errorAt(at, "label %s is in another routine, %s", name, target.routine.name)
		case b.ending == switches || !slices.Contains(b.succs, target):
			b.succs = append(b.succs, target)
		}
	}
	return nil
}

// deleteIdleBranches deletes each branch to the next block that has code.
func (u *unit) deleteIdleBranches() {
	for i, b := range u.blocks {
		if b.ending == branches && len(b.succs) == 1 {
			rest := u.blocks[i+1:]
			if j := slices.IndexFunc(rest, func(c *block) bool { return c == b.succs[0] || c.size > 0 }); j >= 0 && rest[j] == b.succs[0] {
				b.ending, b.size, b.succs[0] = fallsThrough, b.size-1, rest[0]
			}
		}
	}
}

// foldEmptyBlocks folds each block that is only a label into the next. It goes
// backwards, so that the next has been folded already, into a block that stays.
func (u *unit) foldEmptyBlocks() {
	for _, b := range slices.Backward(u.blocks) {
		if b.size == 0 && len(b.succs) == 1 && b.succs[0] != nil && b != b.routine.entry {
			b.folded = b.succs[0]
			if b.folded.folded != nil {
				b.folded = b.folded.folded
			}
		}
	}
	u.blocks = slices.DeleteFunc(u.blocks, func(b *block) bool { return b.folded != nil })
}

// joinBlocks joins each block to the one before, if that alone falls into it.
func (u *unit) joinBlocks() {
	u.countPreds()
	kept := u.blocks[:1]
	for _, b := range u.blocks[1:] {
		before := kept[len(kept)-1]
		if b.preds > 1 || before.ending != fallsThrough || len(before.succs) != 1 || before.succs[0] != b {
			kept = append(kept, b)
			continue
		}
		before.code, before.size = append(before.code, b.code...), before.size+b.size
		before.ending, before.last, before.succs, before.callee = b.ending, b.last, b.succs, b.callee
	}
	u.blocks = kept
}

// countPreds counts the edges into each block, after leading them past folded ones.
func (u *unit) countPreds() {
	for _, b := range u.blocks {
		b.preds = 0
	}
	for _, b := range u.blocks {
		for i, succ := range b.succs {
			if succ != nil && succ.folded != nil {
				succ, b.succs[i] = succ.folded, succ.folded
			}
			if succ != nil {
				succ.preds++
			}
		}
	}
}
