package body

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Changes sums up the edits of a body.
type Changes struct {
	Changed     bool
	UsesChanged bool // not only in the entries of phis that were named
	Reordered   bool // a numbered value has moved or gone
}

// Constant returns the one value that stands for text, whatever its type.
func (b *Body) Constant(text string) Value { return b.constant(text, text) }

// Undefined returns the constant that stands for any value of a type.
func (b *Body) Undefined(typ string) Value {
	word := b.Func.Module.Undefined()
	return b.constant(typ+" "+word, word)
}

func (b *Body) constant(key, text string) Value {
	v, ok := b.constants[key]
	if !ok {
		if b.constants == nil {
			b.constants = make(map[string]Value)
		}
		b.pristine = false
		v = b.newInstr(instr{text: b.newText(text), op: syntax.OpConstant, block: graph.None})
		b.constants[key] = v
	}
	return v
}

func (b *Body) newText(text string) int32 {
	b.texts = dense.Push(b.texts, text)
	return int32(len(b.texts) - 1)
}

// newValue names a value in block n. rest is its text after the name and " = ".
func (b *Body) newValue(n graph.Node, base syntax.Symbol, suffix string, rest ...string) Value {
	name := syntax.QuoteName(string(b.freshName(base, suffix, func() Value { return Value(len(b.instrs)) })))
	b.scratch = append(append(append(b.scratch[:0], '%'), name...), " = "...)
	for _, part := range rest {
		b.scratch = append(b.scratch, part...)
	}
	return b.newInstr(instr{text: b.newText(string(b.scratch)), block: n, state: HasName | Moved})
}

// NewInstruction makes one from text, which is no phi, with a name made of base and suffix.
func (b *Body) NewInstruction(n graph.Node, base syntax.Symbol, suffix, text string) Value {
	v := b.newValue(n, base, suffix, text)
	b.Replace(v, b.text(v))
	return v
}

// Move makes n the block of v.
func (b *Body) Move(v Value, n graph.Node) {
	in := b.parsed(v)
	in.block = n
	in.state |= Moved
	b.noteLeaving(v)
}

// noteLeaving notes that v is no longer where the input has it.
func (b *Body) noteLeaving(v Value) {
	b.Changed = true
	b.Reordered = b.Reordered || b.Number(v) >= 0
}

// Replace makes text the instruction v, which is not a phi. Names in it have
// the input's numbers. Its labels do not matter, only how many there are.
func (b *Body) Replace(v Value, text string) {
	b.parsed(v)
	p := b.Parse(v, text)
	if b.Failed() {
		return
	}
	b.dropOperands(v)
	b.record(v, 0)
	in := &b.instrs[v]
	in.text = b.newText(text)
	in.state |= Edited
	if !p.HasValue {
		b.noteLeaving(v)
		in.state &^= HasName | numbered
	}
	b.resolve(v)
	b.Changed = true
}

// CurrentText returns the text of v, which is not a phi, with the operands that it has now.
func (b *Body) CurrentText(v Value) string {
	text := b.Text(v)
	var out []byte
	at := int32(0)
	for _, o := range b.Operands(v) {
		if o.Changed {
			out = syntax.AppendApart(out, text[at:o.Text.Start])
			out = syntax.AppendApart(out, b.Spell(o.Value))
			at = o.Text.End
		}
	}
	return string(syntax.AppendApart(out, text[at:]))
}

func (b *Body) drop(i int32) {
	if o := &b.operands[i]; !o.dead {
		b.unlink(i)
		o.dead = true
	}
}

func (b *Body) dropOperands(v Value) {
	for _, i := range b.phi(v).entries {
		b.drop(i)
	}
	in := &b.instrs[v]
	for i := range in.count {
		b.drop(in.first + i)
	}
}

// Remove deletes v, after giving its uses to with.
func (b *Body) Remove(v, with Value) {
	if !b.Complete() {
		return
	}
	b.dropOperands(v)
	if b.instrs[v].op == syntax.OpPhi {
		b.handOver(v, with)
		b.phi(v).replacement, b.UsesChanged = with, true
	} else {
		b.ReplaceUses(v, with)
	}
	b.instrs[v].state |= Deleted
	b.noteLeaving(v)
}

// ReplaceUses gives the uses of v to with.
func (b *Body) ReplaceUses(v, with Value) {
	for b.IsUsed(v) {
		b.SetOperand(b.instrs[v].uses, with)
	}
}

// SetOperand makes v the value at the Operand of a Use.
func (b *Body) SetOperand(i int32, v Value) {
	if b.Failed() {
		return
	}
	user := b.operands[i].user
	if b.instrs[user].op == syntax.OpPhi {
		b.phi(user).changed = true
	} else {
		b.checkReplaceable(b.used(i), user)
		b.UsesChanged = true
	}
	b.unlink(i)
	b.link(i, v)
	b.operands[i].Changed, b.Changed = true, true
}
