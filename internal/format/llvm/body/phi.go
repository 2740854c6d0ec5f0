package body

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Phi has one entry for each predecessor. When it is written, an entry is
// repeated for each edge, as LLVM requires.
type Phi struct {
	Entries []int32              // operands, dead ones too
	Index   map[graph.Node]int32 // made for a long list when it is first searched
	List    syntax.Span          // where the entries are in its text
	Changed bool
	// Replacement, once the phi is deleted, is what its uses have yet to be told.
	Replacement Value
}

// resolvePhi turns the operands that record made into entries.
func (b *Body) resolvePhi(v Value) {
	in := b.Instrs[v]
	first, end := len(b.entries), int32(len(in.Text))
	list := syntax.Span{Start: end, End: end}
	for i := in.First; i < in.First+in.Count; i++ {
		text, label := b.Operands[i].Text, syntax.Span{Start: b.Operands[i].prev, End: b.Operands[i].Next}
		if i == in.First {
			list.Start = int32(strings.LastIndexByte(in.Text[:text.Start], '['))
		}
		list.End = label.End + int32(strings.IndexByte(in.Text[label.End:], ']')) + 1
		meaning := b.Find(syntax.SymbolOf(in.Text[label.Start+1 : label.End]))
		if meaning >= None {
			b.Refuse(v, "this phi names "+syntax.Brief(in.Text[label.Start:label.End])+", which is not a block")
		}
		from := graph.Node(^meaning)
		if b.stamps[from] == v {
			continue
		}
		b.stamps[from], b.Operands[i].From = v, from
		b.entries = append(b.entries, i)
		if spelling := in.Text[text.Start:text.End]; spelling[0] == '%' {
			b.Link(i, b.valueNamed(v, spelling))
		} else {
			b.Link(i, b.Constant(spelling))
		}
	}
	preds := b.Graph.Preds(in.Block)
	if len(preds) != int(in.Count) || slices.ContainsFunc(preds, func(n graph.Node) bool { return b.stamps[n] != v }) {
		b.Refuse(v, "this phi does not have one entry for each edge into its block")
	}
	b.Instrs[v].First, b.Instrs[v].Count = int32(len(b.PhiTable)), 0
	b.PhiTable = append(b.PhiTable, Phi{Entries: b.entries[first:len(b.entries):len(b.entries)], List: list})
}

func (b *Body) Phi(v Value) *Phi { return &b.PhiTable[b.Instrs[v].First] }

// Entry returns the operand that p has for pred, or 0.
func (b *Body) Entry(p *Phi, pred graph.Node) int32 {
	if len(p.Entries) > 16 && p.Index == nil {
		p.Index = make(map[graph.Node]int32, len(p.Entries))
		for _, i := range p.Entries {
			if o := &b.Operands[i]; o.Role != DeadUse {
				p.Index[o.From] = i
			}
		}
	}
	if p.Index != nil {
		return p.Index[pred]
	}
	for _, i := range p.Entries {
		if o := &b.Operands[i]; o.From == pred && o.Role != DeadUse {
			return i
		}
	}
	return 0
}

// Incoming returns the value that phi v takes from pred.
func (b *Body) Incoming(v Value, pred graph.Node) Value {
	return b.Used(b.Entry(b.Phi(v), pred))
}

// Used returns the value of operand i, and brings that up to date. Uses of a
// deleted phi are told late, as a chain of them would be told again and again.
func (b *Body) Used(i int32) Value {
	o := &b.Operands[i]
	isReplaced := func(v Value) bool { return b.Instrs[v].Op == syntax.OpPhi && b.Instrs[v].State&Deleted != 0 }
	if !isReplaced(o.Value) {
		return o.Value
	}
	last := o.Value
	for isReplaced(last) {
		last = b.Phi(last).Replacement
	}
	for v := o.Value; v != last; {
		p := b.Phi(v)
		v, p.Replacement = p.Replacement, last
	}
	if o.Value, o.Changed = last, true; b.Instrs[o.User].Op == syntax.OpPhi {
		b.Phi(o.User).Changed = true
	}
	return last
}

// HandOver puts the uses of v on the list of with, in the time it takes to walk
// the shorter of the two.
func (b *Body) HandOver(v, with Value) {
	first, second := b.Instrs[v].Uses, b.Instrs[with].Uses
	if first != 0 && second != 0 {
		x, y := first, second
		for b.Operands[x].Next != 0 && b.Operands[y].Next != 0 {
			x, y = b.Operands[x].Next, b.Operands[y].Next
		}
		if b.Operands[x].Next != 0 {
			first, second, x = second, first, y
		}
		b.Operands[x].Next, b.Operands[second].prev = second, x
	}
	b.Instrs[v].Uses, b.Instrs[with].Uses = 0, cmp.Or(first, second)
}

// Phis returns the phis that the text has in n.
func (b *Body) Phis(n graph.Node) []Value {
	block := &b.Blocks[n]
	return block.Values[:block.NumPhis:block.NumPhis]
}

// BlockOf returns the block that defines v.
func (b *Body) BlockOf(v Value) (graph.Node, bool) {
	n := b.Instrs[v].Block
	return n, n != graph.None
}
