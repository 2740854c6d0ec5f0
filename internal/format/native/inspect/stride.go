package inspect

import (
	"math"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// A stride is how much a value changes from one iteration to the next.
type stride int64

// irregular is the stride of a value that changes by no constant.
const irregular stride = math.MinInt64

func (s stride) isRegular() bool { return s != 0 && s != irregular }

func (s stride) length() int64 { return int64(max(s, -s)) }

// An access is one whose address changes from one iteration to the next.
type access struct {
	*instruction
	stride stride
}

// strides are those of the symbols that one innermost loop makes. As it is in one
// piece in the layout, these are consecutive, and all that come before are invariant.
type strides struct {
	first    symbolID
	bySymbol []stride
}

func (s *strides) of(v value) stride {
	if v.symbol < s.first {
		return 0
	}
	if own := s.bySymbol[v.symbol-s.first]; own != irregular {
		return own * stride(v.scale)
	}
	return irregular
}

func (e *evaluation) findStrides(l *loop) {
	stored := make(map[value]bool)
	for in := range e.instructionsIn(l.blocks) {
		if in.Stores {
			stored[in.address] = true
		}
	}
	s := &l.strides
	s.first = e.blocks[l.blocks[0]].firstSymbol
	for id := s.first; id < e.blocks[l.blocks[len(l.blocks)-1]].past; id++ {
		own := irregular
		switch made := &e.symbols[id]; made.kind {
		case carried:
			own = e.stepOf(id)
			l.steps = append(l.steps, own)
		case sum:
			if a, b := s.of(made.a), s.of(made.b); a != irregular && b != irregular {
				own = a + b
			}
		case loaded:
			if s.of(made.a) == 0 && !stored[made.a] {
				own = 0
			}
		}
		s.bySymbol = append(s.bySymbol, own)
	}
	for in := range e.instructionsIn(l.blocks) {
		switch moves := s.of(in.address); {
		case in.Scattered:
			l.accesses = append(l.accesses, access{in, irregular})
		case in.Touches() && moves != 0:
			l.accesses = append(l.accesses, access{in, moves})
		}
	}
}

// stepOf returns what all latches have added to a carried symbol.
func (e *evaluation) stepOf(id symbolID) stride {
	l, _ := e.Loops().LoopOf(e.symbols[id].header)
	start, step := e.symbols[id].a, irregular
	for latch := range l.Latches() {
		added := irregular
		switch v := e.blocks[latch].after[e.symbols[id].register]; {
		case v.symbol == id && v.scale == 1:
			added = stride(v.offset)
		case v.symbol == 0 && start.symbol == 0: // GCC sets the counter of a loop that runs twice
			added = stride(v.offset - start.offset)
		}
		if added == irregular || step != irregular && step != added {
			return irregular
		}
		step = added
	}
	return step
}

// hasFixedCount reports whether the only exit of l tests a counter against a limit
// that is a constant distance from its start.
func (e *evaluation) hasFixedCount(l *loop) bool {
	exiting, ok := l.ExitingBlock()
	if !ok {
		return false
	}
	sides, ok := e.testOf(l, exiting)
	if l.strides.of(sides[0]) == 0 {
		sides[0], sides[1] = sides[1], sides[0]
	}
	counter, limit := sides[0], sides[1]
	if !ok || e.symbols[counter.symbol].kind != carried || !l.strides.of(counter).isRegular() || counter.scale != 1 {
		return false
	}
	start := e.symbols[counter.symbol].a
	return start.symbol == limit.symbol && start.scale == limit.scale
}

// testOf returns what the branch that ends n compares. Without a comparison, it
// tests whether the counter that was changed last has reached zero.
func (e *evaluation) testOf(l *loop, n graph.Node) (sides [2]value, ok bool) {
	b := &e.blocks[n]
	next := b.firstOp
	for _, in := range e.instructionsOf(n) {
		if in.compares {
			return e.lastComparison(n), true
		}
		for _, op := range e.ops[next:in.opsEnd] {
			if op.Writes() && op.Reg != isa.Temp && l.strides.of(b.after[op.Reg]).isRegular() {
				sides[0], ok = b.after[op.Reg], true
			}
		}
		next = in.opsEnd
	}
	return sides, ok
}

func (e *evaluation) lastComparison(n graph.Node) (sides [2]value) {
	for _, in := range e.instructionsOf(n) {
		if in.compares {
			sides = in.compared
		}
	}
	return sides
}
