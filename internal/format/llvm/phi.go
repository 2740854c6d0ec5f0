package llvm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
)

// A phi has one entry for each predecessor. When it is written, an entry is
// repeated for each edge, as LLVM requires.
type phi struct {
	entries []int32              // operands, dead ones too
	index   map[graph.Node]int32 // made for a long list when it is first searched
	list    span                 // where the entries are in its text
	changed bool
	// replacement, once the phi is deleted, is what its uses have yet to be told.
	replacement value
}

// resolvePhi turns the operands that record made into entries.
func (b *body) resolvePhi(v value) {
	in := b.values[v]
	first, end := len(b.entries), int32(len(in.text))
	list := span{end, end}
	for i := in.first; i < in.first+in.count; i++ {
		text, label := b.operands[i].text, span{b.operands[i].prev, b.operands[i].next}
		if i == in.first {
			list.start = int32(strings.LastIndexByte(in.text[:text.start], '['))
		}
		list.end = label.end + int32(strings.IndexByte(in.text[label.end:], ']')) + 1
		meaning := b.find(symbolOf(in.text[label.start+1 : label.end]))
		if meaning >= none {
			b.refuse(v, "this phi names "+brief(in.text[label.start:label.end])+", which is not a block")
		}
		from := graph.Node(^meaning)
		if b.stamps[from] == v {
			continue
		}
		b.stamps[from], b.operands[i].from = v, from
		b.entries = append(b.entries, i)
		if spelling := in.text[text.start:text.end]; spelling[0] == '%' {
			b.link(i, b.valueNamed(v, spelling))
		} else {
			b.link(i, b.constant(spelling))
		}
	}
	preds := b.g.Preds(in.block)
	if len(preds) != int(in.count) || slices.ContainsFunc(preds, func(n graph.Node) bool { return b.stamps[n] != v }) {
		b.refuse(v, "this phi does not have one entry for each edge into its block")
	}
	b.values[v].first, b.values[v].count = int32(len(b.phis)), 0
	b.phis = append(b.phis, phi{entries: b.entries[first:len(b.entries):len(b.entries)], list: list})
}

func (b *body) phi(v value) *phi { return &b.phis[b.values[v].first] }

// entry returns the operand that p has for pred, or 0.
func (b *body) entry(p *phi, pred graph.Node) int32 {
	if len(p.entries) > 16 && p.index == nil {
		p.index = make(map[graph.Node]int32, len(p.entries))
		for _, i := range p.entries {
			if o := &b.operands[i]; o.role != deadUse {
				p.index[o.from] = i
			}
		}
	}
	if p.index != nil {
		return p.index[pred]
	}
	for _, i := range p.entries {
		if o := &b.operands[i]; o.from == pred && o.role != deadUse {
			return i
		}
	}
	return 0
}

// Incoming returns the value that phi v takes from pred.
func (b *body) Incoming(v value, pred graph.Node) value {
	return b.used(b.entry(b.phi(v), pred))
}

// used returns the value of operand i, and brings that up to date. Uses of a
// deleted phi are told late, as a chain of them would be told again and again.
func (b *body) used(i int32) value {
	o := &b.operands[i]
	isReplaced := func(v value) bool { return b.values[v].op == opPhi && b.values[v].state&deleted != 0 }
	if !isReplaced(o.value) {
		return o.value
	}
	last := o.value
	for isReplaced(last) {
		last = b.phi(last).replacement
	}
	for v := o.value; v != last; {
		p := b.phi(v)
		v, p.replacement = p.replacement, last
	}
	if o.value, o.changed = last, true; b.values[o.user].op == opPhi {
		b.phi(o.user).changed = true
	}
	return last
}

// handOver puts the uses of v on the list of with, in the time it takes to walk
// the shorter of the two.
func (b *body) handOver(v, with value) {
	first, second := b.values[v].uses, b.values[with].uses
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
	b.values[v].uses, b.values[with].uses = 0, cmp.Or(first, second)
}

// Phis returns the phis that the text has in n.
func (b *body) Phis(n graph.Node) []value {
	block := &b.blocks[n]
	return block.values[:block.phis:block.phis]
}

// BlockOf returns the block that defines v.
func (b *body) BlockOf(v value) (graph.Node, bool) {
	n := b.values[v].block
	return n, n != graph.None
}
