package count

import (
	"slices"

	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
)

// keepsLocalsInMemory reports whether there is a stack slot that could be a register.
func (c *counter) keepsLocalsInMemory() bool {
	if c.unoptimised == nil {
		c.unoptimised = new(slices.ContainsFunc(c.b.Instructions(0), c.isPlainSlot))
	}
	return *c.unoptimised
}

func (c *counter) isPlainSlot(v body.Value) bool {
	b := c.b
	if b.Op(v) != syntax.OpAlloca {
		return false
	}
	slot, loaded := b.Decode(v).Types, false
	for user := range b.Users(v) {
		switch op := b.Op(user); op {
		case syntax.OpLoad, syntax.OpStore:
			d := b.Decode(user)
			if op == syntax.OpStore && len(d.Args) == 2 && d.Args[0].Value != v {
				d.Types = []string{d.Args[0].Type}
			}
			if d.Has("volatile") || !slices.Equal(d.Types, slot) {
				return false
			}
			loaded = loaded || op == syntax.OpLoad
		case syntax.OpDebug:
		default:
			if !b.IsLifetimeMarker(user) {
				return false
			}
		}
	}
	return loaded
}

// mustEnd follows the rule of mustprogress: a loop that nothing can observe ends.
func (c *counter) mustEnd(l loops.Loop) bool {
	f, m := c.b.Func, c.b.Func.Module
	if c.effects == nil {
		c.effects = make(map[loops.Loop]bool)
		for l := range c.a.Loops().Walk(loops.InnerFirst) {
			for n := range l.OwnBlocks() {
				c.effects[l] = c.effects[l] || slices.ContainsFunc(c.b.Instructions(n), c.isObservable)
			}
			if parent, ok := l.Parent(); ok && c.effects[l] {
				c.effects[parent] = true
			}
		}
		attributes := m.CalleeAttributes("@" + f.Symbol.Spelling())
		c.returns, c.progresses = m.HasAttribute(attributes, "willreturn"), m.HasAttribute(attributes, "mustprogress")
	}
	if c.returns || c.effects[l] || c.progresses {
		return c.returns || !c.effects[l]
	}
	for latch := range l.Latches() {
		if !slices.ContainsFunc(m.Tuple(f.Spell(f.LoopNode(latch))), func(hint string) bool {
			return slices.Equal(m.Tuple(hint), []string{`!"llvm.loop.mustprogress"`})
		}) {
			return false
		}
	}
	return true
}

// isObservable reports whether v may count as progress.
func (c *counter) isObservable(v body.Value) bool {
	switch c.b.Op(v) {
	case syntax.OpLoad, syntax.OpStore:
		d := c.b.Decode(v)
		return d.Has("volatile") || d.Has("atomic")
	case syntax.OpCall:
		return !c.b.IsLifetimeMarker(v) && c.b.TouchesMemory(v)
	case syntax.OpUnknown, syntax.OpInvoke, syntax.OpCallBr, syntax.OpFence, syntax.OpCmpXchg, syntax.OpAtomicRMW:
		return true
	}
	return false
}
