package body

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A phi has one entry for each predecessor. When it is written, an entry is
// repeated for each edge, as LLVM requires.
type phi struct {
	entries     []int32              // operands, dead ones too
	index       map[graph.Node]int32 // made for a long list when it is first searched
	list        syntax.Span          // where the entries are in its text
	changed     bool
	replacement Value // once it is deleted
}

// longList is the number of entries from which a phi's are not searched one by one.
const longList = 16

// phi returns the entries of v. If the function has been refused, v may be any value.
func (b *Body) phi(v Value) *phi {
	if in := &b.instrs[v]; in.op == syntax.OpPhi {
		return &b.phis[in.first]
	}
	return new(phi)
}

// recordPhi is record for a phi. Until an entry is resolved, its links hold the
// place of its label.
func (b *Body) recordPhi(v Value, start int32) {
	p, in, first := &b.parser, &b.instrs[v], len(b.entries)
	for i, a := range p.Args {
		label := p.Labels[i].From(start)
		b.entries = dense.Push(b.entries, int32(len(b.operands)))
		b.operands = dense.Push(b.operands, Operand{Text: a.Text.From(start), user: v, prev: label.Start, next: label.End})
	}
	in.op, in.first = syntax.OpPhi, int32(len(b.phis))
	b.phis = dense.Push(b.phis, phi{entries: slices.Clip(b.entries[first:]), list: p.Entries.From(start)})
}

// resolvePhi looks up the entries of v, and keeps the first for each predecessor.
func (b *Body) resolvePhi(v Value) {
	text, p := b.text(v), b.phi(v)
	preds := b.preds.of(b.Func, b.instrs[v].block)
	written, stamps := p.entries, b.preds.stamps
	p.entries = written[:0]
	for _, i := range written {
		o := &b.operands[i]
		label := text[o.prev:o.next]
		from, ok := b.BlockNamed(syntax.SymbolOf(label[1:]))
		if !ok || b.IsNew(from) {
			b.Refuse(v, "this phi names "+syntax.Brief(label)+", which is not a block")
			return
		}
		if stamps[from] == v {
			continue
		}
		stamps[from], o.from = v, from
		p.entries = append(p.entries, i)
		if text[o.Text.Start] == '%' {
			b.link(i, b.valueNamed(v, o.Text))
		} else {
			b.link(i, b.Constant(syntax.Tidy(text[o.Text.Start:o.Text.End])))
		}
	}
	if len(preds) != len(written) || slices.ContainsFunc(preds, func(n graph.Node) bool { return stamps[n] != v }) {
		b.Refuse(v, "this phi does not have one entry for each edge into its block")
	}
}

// inputPreds lists the predecessors that blocks have in the input, for the graph
// may have been edited by the time that a phi is parsed.
type inputPreds struct {
	starts []int32 // by node; empty until a phi is parsed
	preds  []graph.Node
	stamps []Value // by node: the last phi with an entry for it
}

func (p inputPreds) emptied() inputPreds { return inputPreds{p.starts[:0], p.preds, p.stamps} }

func (p *inputPreds) of(f *module.Function, n graph.Node) []graph.Node {
	if len(p.starts) == 0 {
		p.build(f)
	}
	return p.preds[p.starts[n]:p.starts[n+1]]
}

func (p *inputPreds) build(f *module.Function) {
	blocks := graph.Node(len(f.Blocks))
	p.starts, p.stamps = dense.Zeroed(p.starts, int(blocks)+1), dense.Zeroed(p.stamps, int(blocks))
	for n := range blocks {
		for _, succ := range f.SuccsOf(n) {
			p.starts[succ]++
		}
	}
	for n := range blocks {
		p.starts[n+1] += p.starts[n]
	}
	p.preds = dense.Resize(p.preds, int(p.starts[blocks]))
	for n := range blocks {
		for _, succ := range f.SuccsOf(n) {
			p.starts[succ]--
			p.preds[p.starts[succ]] = n
		}
	}
}

// entry returns the operand that p has for pred, or 0.
func (b *Body) entry(p *phi, pred graph.Node) int32 {
	if len(p.entries) > longList && p.index == nil {
		p.index = make(map[graph.Node]int32, len(p.entries))
		for _, i := range p.entries {
			if o := &b.operands[i]; !o.dead {
				p.index[o.from] = i
			}
		}
	}
	if p.index != nil {
		return p.index[pred]
	}
	for _, i := range p.entries {
		if o := &b.operands[i]; o.from == pred && !o.dead {
			return i
		}
	}
	return 0
}

// Incoming returns the value that phi v takes from pred.
func (b *Body) Incoming(v Value, pred graph.Node) Value { return b.used(b.entry(b.phi(v), pred)) }

// Entries yields each predecessor of phi v once, with its value, in the order to write them.
func (b *Body) Entries(v Value) iter.Seq2[graph.Node, Value] {
	return func(yield func(graph.Node, Value) bool) {
		for _, i := range b.phi(v).entries {
			if o := b.operands[i]; !o.dead && !yield(o.from, b.used(i)) {
				return
			}
		}
	}
}

// EntryList returns where the entries of phi v are in its text, and whether they have changed.
func (b *Body) EntryList(v Value) (list syntax.Span, changed bool) {
	p := b.phi(v)
	for i := 0; b.UsesChanged && i < len(p.entries); i++ {
		b.used(p.entries[i])
	}
	return p.list, p.changed
}

// NewPhi makes a phi without entries in block n, with a name made of base and
// suffix. attachments is the text that follows the entries.
func (b *Body) NewPhi(n graph.Node, base syntax.Symbol, suffix, typ, attachments string) Value {
	v := b.newValue(n, base, suffix, "phi ", typ, " ", attachments)
	in := &b.instrs[v]
	in.op, in.first = syntax.OpPhi, int32(len(b.phis))
	end := int32(len(b.text(v)) - len(attachments))
	b.phis = dense.Push(b.phis, phi{list: syntax.Span{Start: end, End: end}, changed: true})
	return v
}

// SetIncoming adds or changes the entry of phi v for pred.
func (b *Body) SetIncoming(v Value, pred graph.Node, incoming Value) {
	if b.Failed() {
		return
	}
	p := b.phi(v)
	if i := b.entry(p, pred); i != 0 {
		b.SetOperand(i, incoming)
		return
	}
	// A new entry takes the place of the first that is dead, if that is near.
	near := p.entries[:min(len(p.entries), longList)]
	i := int32(len(b.operands))
	if at := slices.IndexFunc(near, func(i int32) bool { return b.operands[i].dead }); at >= 0 {
		i = near[at]
	} else {
		p.entries, b.operands = append(p.entries, i), dense.Push(b.operands, Operand{})
	}
	b.operands[i] = Operand{user: v, from: pred}
	b.link(i, incoming)
	p.changed, b.Changed = true, true
	if p.index != nil {
		p.index[pred] = i
	}
}

// RemoveIncoming removes the entry of phi v for pred.
func (b *Body) RemoveIncoming(v Value, pred graph.Node) {
	if b.Failed() {
		return
	}
	p := b.phi(v)
	b.drop(b.entry(p, pred))
	p.changed, b.Changed = true, true
	delete(p.index, pred)
}
