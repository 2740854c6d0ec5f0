package body

import (
	"cmp"
	"iter"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// An Operand is a local name within an instruction, or a phi's entry.
type Operand struct {
	Text    syntax.Span // within its user's text
	Value   Value       // None if the name is that of a type
	Changed bool        // Text names another value

	debug, dead bool
	user        Value
	prev, next  int32      // among the uses of Value
	from        graph.Node // a phi entry's predecessor
}

// A Use is one operand that has a given value.
type Use struct {
	Operand int32 // for SetOperand
	User    Value
	Block   graph.Node // where the value is needed: for a phi, the predecessor
	Debug   bool       // the value is wrapped in metadata, and so need not dominate
}

// Uses yields the uses of v, for which it needs all of the function. The one that
// is yielded may be given another value meanwhile.
func (b *Body) Uses(v Value) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !b.IsUsed(v) {
			return
		}
		for i := b.instrs[v].uses; i != 0; {
			o := &b.operands[i]
			user := &b.instrs[o.user]
			use := Use{Operand: i, User: o.user, Block: user.block, Debug: o.debug}
			if user.op == syntax.OpPhi {
				use.Block = o.from
			}
			i = o.next
			if !yield(use) {
				return
			}
		}
	}
}

// Users yields the instruction of each use of v.
func (b *Body) Users(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for use := range b.Uses(v) {
			if !yield(use.User) {
				return
			}
		}
	}
}

// IsUsed reports whether v has any use.
func (b *Body) IsUsed(v Value) bool { return b.Complete() && b.instrs[v].uses != 0 }

// Operands returns those of v, which is not a phi, in the order of its text. They
// are valid until the next call of any method that parses or edits.
func (b *Body) Operands(v Value) []Operand {
	in := b.parsed(v)
	for i := in.first; b.UsesChanged && i < in.first+in.count; i++ {
		b.used(i)
	}
	return b.operands[in.first : in.first+in.count]
}

// link makes operand i a use of v.
func (b *Body) link(i int32, v Value) {
	o, in := &b.operands[i], &b.instrs[v]
	o.Value, o.prev, o.next = v, 0, in.uses
	b.operands[in.uses].prev, in.uses = i, i
}

func (b *Body) unlink(i int32) {
	o := &b.operands[i]
	if in := &b.instrs[b.used(i)]; in.uses == i {
		in.uses = o.next
	} else {
		b.operands[o.prev].next = o.next
	}
	b.operands[o.next].prev = o.prev
}

// used returns the value of operand i, and brings that up to date. The uses of a
// deleted phi are updated late, as along a chain of such phis each would
// otherwise be updated again and again.
func (b *Body) used(i int32) Value {
	o := &b.operands[i]
	if b.isReplaced(o.Value) {
		o.Value, o.Changed = b.Current(o.Value), true
		if b.instrs[o.user].op == syntax.OpPhi {
			b.phi(o.user).changed = true
		}
	}
	return o.Value
}

func (b *Body) isReplaced(v Value) bool {
	in := &b.instrs[v]
	return in.op == syntax.OpPhi && in.state&Deleted != 0
}

// Current returns v or, if that is a deleted phi, the value that has taken its place.
func (b *Body) Current(v Value) Value {
	last := v
	for b.isReplaced(last) {
		last = b.phi(last).replacement
	}
	for v != last {
		p := b.phi(v)
		v, p.replacement = p.replacement, last
	}
	return last
}

// handOver puts the uses of v on the list of with, in the time it takes to walk
// the shorter of the two.
func (b *Body) handOver(v, with Value) {
	first, second := b.instrs[v].uses, b.instrs[with].uses
	if first != 0 && second != 0 {
		x, y := first, second
		for b.operands[x].next != 0 && b.operands[y].next != 0 {
			x, y = b.operands[x].next, b.operands[y].next
		}
		if b.operands[x].next != 0 {
			first, second, x = second, first, y
		}
		b.operands[x].next, b.operands[second].prev = second, x
	}
	b.instrs[v].uses, b.instrs[with].uses = 0, cmp.Or(first, second)
}
