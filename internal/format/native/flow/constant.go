package flow

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// A location is a register, or a word in memory at a distance from one, plus a
// number.
type location struct {
	register isa.Reg
	inMemory bool
	distance int64
	addend   int64
}

// locationOf returns where v is at the start of the path that m has run.
func (m *machine) locationOf(v value) (l location, ok bool) {
	s := &m.symbols[v.symbol]
	switch {
	case v.scale != 1:
	case s.kind == liveIn:
		return location{register: isa.Reg(v.symbol), addend: v.offset}, true
	case s.kind == loaded && s.size == 8 && s.b.isConstant() && s.a.scale == 1 && m.symbols[s.a.symbol].kind == liveIn:
		return location{isa.Reg(s.a.symbol), true, s.a.offset + s.b.offset, v.offset}, true
	}
	return location{}, false
}

func (m *machine) valueAt(l location) value {
	v := m.registers[l.register]
	if l.inMemory {
		v = m.load(v.plus(l.distance), number(0), 8, false)
	}
	return v.plus(l.addend)
}

// A constantSearch finds an address that was computed once and then kept in a
// register or spilled, as that of a table is when its jump is in a loop.
type constantSearch struct {
	machine  machine
	seen     []uint32 // by block: the search that last met it
	searches uint32
	work     []query
	deferred []query
}

// A query asks what a location holds at the end of a block.
type query struct {
	block graph.Node
	location
}

// addressAt returns the value of v, which belongs to a path that starts at the
// given block, if that is one address whichever way control has come.
func (r *resolver) addressAt(v value, start graph.Node) (address int64, ok bool) {
	if v.isConstant() {
		return v.offset, true
	}
	l, ok := r.machine.locationOf(v)
	if !ok {
		return 0, false
	}
	s := &r.search
	s.searches++
	s.seen = append(s.seen, make([]uint32, max(len(r.Blocks)-len(s.seen), 0))...)
	s.work, s.deferred = s.work[:0], s.deferred[:0]
	if !s.askPreds(r, start, l) {
		return 0, false
	}
	found := false
	for len(s.work) > 0 || !found && len(s.deferred) > 0 {
		if len(s.work) == 0 {
			s.work, s.deferred = s.deferred, s.work
		}
		q := s.work[len(s.work)-1]
		s.work = s.work[:len(s.work)-1]
		if s.seen[q.block] == s.searches {
			continue
		}
		s.seen[q.block] = s.searches
		v := s.answer(r, q)
		if v.isConstant() && (!found || v.offset == address) {
			address, found = v.offset, true
			continue
		}
		l, ok := s.machine.locationOf(v)
		if !ok || !s.askPreds(r, q.block, l) || r.budget < 0 {
			return 0, false
		}
	}
	return address, found && r.program.Image.Section(uint64(address)) != nil
}

// answer returns a value of s.machine.
func (s *constantSearch) answer(r *resolver, q query) value {
	ops, writes := r.lift(q.block)
	r.budget--
	if !q.inMemory && writes&(1<<q.register) == 0 && len(s.machine.symbols) > 0 {
		return value{symbolID(q.register), 1, q.addend}
	}
	r.budget -= len(ops)
	s.machine.reset()
	s.machine.run(ops)
	return s.machine.valueAt(q.location)
}

// askPreds reports false at the entry, where nothing is known.
//
// A call at the end of a block may be one that only the compiler knew not to
// return. The registers hold anything on such a false edge, so it counts only if
// there is no other way.
func (s *constantSearch) askPreds(r *resolver, n graph.Node, l location) bool {
	for _, pred := range r.preds[n] {
		r.budget--
		if r.fallsOutOfCall(pred, n) {
			s.deferred = append(s.deferred, query{pred, l})
		} else {
			s.work = append(s.work, query{pred, l})
		}
	}
	return n != 0
}

// fallsOutOfCall reports whether the edge between two blocks is the return of a
// call, with at most padding after it.
func (r *resolver) fallsOutOfCall(from, to graph.Node) bool {
	r.lift(from)
	return r.exits[from].next == r.leaders[to] && r.lifted[from].endsInCall
}
