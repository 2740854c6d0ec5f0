package flow

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/isa"
)

// A location is a register, or a word in memory at a distance from one, plus a
// number. Without a register it is that number alone.
type location struct {
	register isa.Reg
	inMemory bool
	distance int64
	addend   int64
}

func (l location) isConstant() bool { return l.register == isa.None && !l.inMemory }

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

// before returns where the value that l has after ops was before them. ok is false
// if they compute it in any other way than by copying and by adding numbers.
func (l location) before(ops []isa.Op) (_ location, ok bool) {
	for i := len(ops) - 1; i >= 0 && !l.isConstant(); i-- {
		op := &ops[i]
		isPlain := op.Index == isa.None
		switch {
		case op.Kind == isa.Store:
			if l.inMemory && isPlain && op.Base == l.register && op.Disp == l.distance {
				l = location{register: op.Reg, addend: l.addend}
			}
		case op.Reg != l.register || !op.Writes():
		case op.Kind == isa.Assign && isPlain && l.inMemory:
			l.register, l.distance = op.Base, l.distance+op.Disp
		case op.Kind == isa.Assign && isPlain:
			l.register, l.addend = op.Base, l.addend+op.Disp
		case op.Kind == isa.Load && isPlain && op.Size == 8 && !l.inMemory && op.Base != isa.None:
			l = location{op.Base, true, op.Disp, l.addend}
		default:
			return l, false
		}
	}
	return l, true
}

// A constantSearch finds an address that was computed once and then kept in a
// register or spilled, as that of a table is when its jump is in a loop.
type constantSearch struct {
	seen     []visit // by block
	searches uint32
	work     []query
	deferred []query
}

// A visit is what the last search that met a block has asked there.
type visit struct {
	search uint32
	location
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
	s.seen = slices.Grow(s.seen[:0], len(r.Blocks))[:len(r.Blocks)] // with no number as high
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
		if earlier := s.seen[q.block]; earlier.search == s.searches {
			if earlier.register == q.register && earlier.distance == q.distance && earlier.addend != q.addend {
				return 0, false // it moves on in a loop
			}
			continue
		}
		s.seen[q.block] = visit{s.searches, q.location}
		l, ok := r.answer(q)
		switch {
		case !ok || r.budget < 0:
			return 0, false
		case !l.isConstant():
			if !s.askPreds(r, q.block, l) {
				return 0, false
			}
		case found && l.addend != address:
			return 0, false
		default:
			address, found = l.addend, true
		}
	}
	return address, found && r.program.Image.Section(uint64(address)) != nil
}

// answer returns where the value is at the start of the block.
func (r *resolver) answer(q query) (_ location, ok bool) {
	ops, writes := r.lift(q.block)
	r.budget--
	if !q.inMemory && writes&(1<<q.register) == 0 {
		return q.location, true
	}
	r.budget -= len(ops) / 4
	return q.before(ops)
}

// askPreds reports false at the entry, where nothing is known.
//
// A call at the end of a block may be one that only the compiler knew not to
// return. The registers hold anything on such a false edge, so it counts only if
// there is no other way.
func (s *constantSearch) askPreds(r *resolver, n graph.Node, l location) bool {
	for _, pred := range r.preds[n] {
		r.budget--
		switch {
		case s.seen[pred] == visit{s.searches, l}:
		case r.fallsOutOfCall(pred, n):
			s.deferred = append(s.deferred, query{pred, l})
		default:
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
