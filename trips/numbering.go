package trips

import (
	"fmt"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// A valueID stands for one of the client's values. They are numbered from 0 as
// they are met, so that the solver needs no type parameter.
type valueID int32

type (
	instr   = Instr[valueID]
	formula = Expr[valueID]
)

// A function is an IR with its Options, as the solver sees them. Every condition
// is a comparison or has one bit, and every operation but Pure works on integers.
type function interface {
	instr(v valueID) *instr
	phis(header graph.Node) []valueID
	passed(e graph.Edge, phi valueID) valueID
	condition(n graph.Node) (valueID, bool)
	taken(e graph.Edge) (valueID, bool)
	assumed(n graph.Node) []valueID
	mustEnd(l loops.Loop) bool
	beforeBody(n graph.Node, l loops.Loop) bool
	names(v valueID, l loops.Loop) []Name
}

// A numbering makes a function of an IR.
type numbering[V comparable] struct {
	ir      IR[V]
	options Options[V]
	ids     map[V]valueID
	values  []numbered[V]
}

type numbered[V comparable] struct {
	value   V
	instr   *instr // nil until it is asked for
	checked bool   // the widths of its operands have been looked at
}

func newNumbering[V comparable](ir IR[V], options *Options[V]) *numbering[V] {
	f := &numbering[V]{ir: ir, ids: map[V]valueID{}}
	if options != nil {
		f.options = *options
	}
	return f
}

func (f *numbering[V]) add(n numbered[V]) valueID {
	f.values = append(f.values, n)
	return valueID(len(f.values) - 1)
}

func (f *numbering[V]) id(v V) valueID {
	id, ok := f.ids[v]
	if !ok {
		id = f.add(numbered[V]{value: v})
		f.ids[v] = id
	}
	return id
}

func (f *numbering[V]) list(values []V) []valueID {
	ids := make([]valueID, len(values))
	for i, v := range values {
		ids[i] = f.id(v)
	}
	return ids
}

func (f *numbering[V]) instr(v valueID) *instr {
	in := f.read(v)
	if f.values[v].checked {
		return in
	}
	f.values[v].checked = true
	for i := 0; i < len(in.Args) && in.Op > Pure; i++ {
		if f.read(in.Args[i]).Width == 0 { // as when floats are compared
			in.Op = Pure
		}
	}
	return in
}

// read asks the client about v, once.
func (f *numbering[V]) read(v valueID) *instr {
	if in := f.values[v].instr; in != nil {
		return in
	}
	given := f.ir.Instr(f.values[v].value)
	if want, fixed := given.arity(); fixed && len(given.Args) != want {
		panic(fmt.Sprintf("trips: the Instr of %v has %d Args, but its Op takes %d", f.values[v].value, len(given.Args), want))
	}
	in := &instr{
		Op: given.Op, Flags: given.Flags, Width: given.Width, Bits: given.Bits, Block: given.Block,
		Args: f.list(given.Args), Const: given.Const, Scales: given.Scales, Why: given.Why,
	}
	if in.Op == Constant {
		in.Block = graph.None
	}
	if in.Op.compares() && in.Width == 0 {
		in.Width = 1
	}
	if in.Width < 1 || in.Width > 64 { // all that matters is whether it changes
		in.Width = 0
		if in.Op == Phi {
			in.Op = Opaque
		}
		in.Op = min(in.Op, Pure)
	}
	f.values[v].instr = in
	return in
}

// arity returns the number of operands that in must have, if that is fixed.
func (in *Instr[V]) arity() (n int, fixed bool) {
	switch in.Op {
	case Opaque, Undefined, Pure:
		return 0, false
	case Constant, Phi:
		return 0, true
	case Convert:
		return 1, true
	case Select:
		return 3, true
	case Offset:
		return 1 + len(in.Scales), true
	}
	return 2, true
}

// truth returns a value that is 1 if v is not zero, and else 0.
func (f *numbering[V]) truth(v V) valueID {
	id := f.id(v)
	in := f.instr(id)
	if in.Width <= 1 || in.Op.compares() {
		return id
	}
	zero := f.add(numbered[V]{v, &instr{Op: Constant, Width: in.Width, Block: graph.None}, true})
	return f.add(numbered[V]{v, &instr{Op: NotEqual, Width: 1, Block: in.Block, Args: []valueID{id, zero}}, true})
}

func (f *numbering[V]) phis(header graph.Node) []valueID { return f.list(f.ir.Phis(header)) }

func (f *numbering[V]) passed(e graph.Edge, phi valueID) valueID {
	return f.id(f.ir.Passed(e, f.values[phi].value))
}

func (f *numbering[V]) condition(n graph.Node) (valueID, bool) {
	if v, ok := f.ir.Condition(n); ok {
		return f.truth(v), true
	}
	return 0, false
}

func (f *numbering[V]) taken(e graph.Edge) (valueID, bool) {
	if f.options.Case != nil {
		if v, ok := f.options.Case(e); ok {
			return f.truth(v), true
		}
	}
	return 0, false
}

func (f *numbering[V]) assumed(n graph.Node) (conditions []valueID) {
	if f.options.Assumed != nil {
		for _, v := range f.options.Assumed(n) {
			conditions = append(conditions, f.truth(v))
		}
	}
	return conditions
}

func (f *numbering[V]) mustEnd(l loops.Loop) bool {
	return f.options.MustEnd != nil && f.options.MustEnd(l)
}

func (f *numbering[V]) beforeBody(n graph.Node, l loops.Loop) bool {
	if f.options.BeforeBody != nil {
		return f.options.BeforeBody(n, l)
	}
	return n == l.Header() && !l.IsLatch(n)
}

func (f *numbering[V]) names(v valueID, l loops.Loop) []Name {
	if f.options.Names != nil {
		if names := f.options.Names(f.values[v].value, l); len(names) > 0 {
			return names
		}
	}
	return []Name{{Text: fmt.Sprint(f.values[v].value), Unsigned: f.instr(v).Width == 1}}
}

// result returns r in terms of the client's values.
func (f *numbering[V]) result(r Result[valueID]) Result[V] {
	out := Result[V]{Trips: f.expr(r.Trips), Iterations: f.expr(r.Iterations), Why: r.Why}
	out.MaxTrips, out.MaxIterations = out.Trips, out.Iterations
	if r.Trips == nil {
		out.MaxTrips = f.expr(r.MaxTrips)
	}
	if r.Iterations == nil {
		out.MaxIterations = f.expr(r.MaxIterations)
	}
	if r.Tentative != nil {
		out.Tentative = new(f.result(*r.Tentative))
	}
	for _, v := range r.Induction {
		out.Induction = append(out.Induction, Induction[V]{f.values[v.Value].value, v.Name, f.expr(v.Start), f.expr(v.Step), f.expr(v.Bound)})
	}
	return out
}

func (f *numbering[V]) expr(e *formula) *Expr[V] {
	if e == nil {
		return nil
	}
	out := &Expr[V]{Kind: e.Kind, X: f.expr(e.X), Y: f.expr(e.Y), Int: e.Int, Name: e.Name, Width: e.Width, Signed: e.Signed}
	if e.Kind == Operand {
		out.Value = f.values[e.Value].value
	}
	return out
}
