package trips

const (
	maxSimulated = 257 // iterations: enough for any 8-bit counter
	maxSlots     = 32
)

// A machine runs the part of a loop that one test depends on, if that is all
// made of constants. It counts loops that shift, multiply or wrap around.
type machine struct {
	*solver
	slots []slot // operands come before their users, but for phis
	index map[valueID]int
}

type slot struct {
	*instr
	value valueID
	args  [3]int // for a phi, its first and its next value
}

// simulate returns the first iteration, counting from 1, in which t has its outcome.
func (s *solver) simulate(t test) (int64, bool) {
	m := machine{solver: s, index: map[valueID]int{}}
	result, ok := m.load(t.condition, 0)
	if !ok || !m.closePhis() {
		return 0, false
	}
	var now, before registers
	for trip := int64(1); trip <= maxSimulated && m.iterate(&now, &before, trip == 1); trip++ {
		if (now[result] != 0) == t.outcome {
			return trip, true
		}
		before = now
	}
	return 0, false
}

// closePhis loads the next value of each phi, which may bring in more phis.
func (m *machine) closePhis() bool {
	for i := 0; i < len(m.slots); i++ {
		if m.slots[i].Op != Phi {
			continue
		}
		next, agree := m.common(m.slots[i].value, m.latches)
		if !agree {
			return false
		}
		at, loaded := m.load(next, 0)
		if !loaded {
			return false
		}
		m.slots[i].args[1] = at
	}
	return true
}

// registers hold the value of each slot in one iteration.
type registers [maxSlots]uint64

// iterate computes one iteration. It fails if an operation has no defined result.
func (m *machine) iterate(now, before *registers, first bool) bool {
	for i := range m.slots {
		switch sl := &m.slots[i]; {
		case sl.Op != Phi:
			result, ok := fold(sl.instr, m.slots[sl.args[0]].Width, now[sl.args[0]], now[sl.args[1]], now[sl.args[2]])
			if !ok {
				return false
			}
			now[i] = truncate(result, sl.Width)
		case first:
			now[i] = now[sl.args[0]]
		default:
			now[i] = before[sl.args[1]]
		}
	}
	return true
}

// load gives v a slot.
func (m *machine) load(v valueID, depth int) (int, bool) {
	if i, ok := m.index[v]; ok {
		return i, true
	}
	sl := slot{instr: m.instr(v), value: v}
	args := sl.Args
	if sl.Op == Phi && sl.Block == m.loop.Header() {
		start, ok := m.start(v)
		if !ok {
			return 0, false
		}
		args = []valueID{start}
	} else if sl.Op == Phi || sl.Op == Offset || sl.Op < Constant || depth > maxDepth {
		return 0, false
	}
	for i, arg := range args {
		at, ok := m.load(arg, depth+1)
		if !ok {
			return 0, false
		}
		sl.args[i] = at
	}
	m.index[v] = len(m.slots)
	m.slots = append(m.slots, sl)
	return len(m.slots) - 1, len(m.slots) <= maxSlots
}

// fold computes in from its operands, the first of which has the given width.
func fold(in *instr, width int, x, y, z uint64) (uint64, bool) {
	isSigned := in.Flags&Signed != 0
	sx, sy := signExtend(x, width), signExtend(y, width)
	less := isSigned && sx < sy || !isSigned && x < y
	switch in.Op {
	case Constant:
		return in.bits(), true
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case Shl:
		return x << y, y < uint64(width)
	case Shr:
		return pick(isSigned, uint64(sx>>y), x>>y), y < uint64(width)
	case Div, Rem:
		if y == 0 {
			return 0, false
		}
		q := pick(isSigned, uint64(sx/sy), x/y)
		return pick(in.Op == Div, q, x-q*y), true
	case Min, Max:
		return pick(less == (in.Op == Min), x, y), true
	case Convert:
		return pick(isSigned, uint64(sx), x), true
	case Select:
		return pick(x != 0, y, z), true
	case Equal, NotEqual:
		return pick((x == y) == (in.Op == Equal), 1, 0), true
	}
	return pick(less || x == y && in.Op == LessEqual, 1, 0), true
}

func pick(first bool, a, b uint64) uint64 {
	if first {
		return a
	}
	return b
}
