package count

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
)

// keepsLocalsInMemory reports whether there is a stack slot that could be a register.
func (c *counter) keepsLocalsInMemory() bool {
	if c.unoptimised == nil {
		c.unoptimised = new(slices.ContainsFunc(c.b.Blocks[0].Values, c.isPlainSlot))
	}
	return *c.unoptimised
}

func (c *counter) isPlainSlot(v body.Value) bool {
	b := c.b
	if b.Instrs[v].Op != syntax.OpAlloca {
		return false
	}
	slot, loaded := b.Decode(v).Types, false
	for use := b.Instrs[v].Uses; use != 0; use = b.Operands[use].Next {
		user := b.Operands[use].User
		switch in := &b.Instrs[user]; in.Op {
		case syntax.OpLoad, syntax.OpStore:
			d := b.Decode(user)
			if in.Op == syntax.OpStore && len(d.Args) == 2 && d.Args[0].Value != v {
				d.Types = []string{d.Args[0].Type}
			}
			if d.Has("volatile") || !slices.Equal(d.Types, slot) {
				return false
			}
			loaded = loaded || in.Op == syntax.OpLoad
		case syntax.OpDebug:
		default:
			if !strings.Contains(in.Text[:min(len(in.Text), 64)], "@llvm.lifetime.") {
				return false
			}
		}
	}
	return loaded
}

// MustEnd follows the rule of mustprogress: a loop that nothing can observe ends.
func (c *counter) MustEnd(l loops.Loop) bool {
	f, m := c.b.Func, c.b.Func.Module
	if c.effects == nil {
		c.effects = make(map[loops.Loop]bool)
		for l := range c.a.Loops().Walk(loops.InnerFirst) {
			for n := range l.OwnBlocks() {
				c.effects[l] = c.effects[l] || slices.ContainsFunc(c.b.Blocks[n].Values, c.isObservable)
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
		if !slices.ContainsFunc(m.Tuple(f.Spell(f.Blocks[latch].Loop)), func(hint string) bool {
			return slices.Equal(m.Tuple(hint), []string{`!"llvm.loop.mustprogress"`})
		}) {
			return false
		}
	}
	return true
}

// isObservable reports whether v may count as progress.
func (c *counter) isObservable(v body.Value) bool {
	switch c.b.Instrs[v].Op {
	case syntax.OpLoad, syntax.OpStore:
		d := c.b.Decode(v)
		return d.Has("volatile") || d.Has("atomic")
	case syntax.OpCall:
		d, m := c.b.Decode(v), c.b.Func.Module
		callee := d.Args[0].Text
		if callee[0] != '@' {
			return true
		}
		return !strings.HasPrefix(callee, "@llvm.lifetime.") && !m.HasAttribute(m.CalleeAttributes(callee), "readnone", "memory(none)")
	case syntax.OpUnknown, syntax.OpInvoke, syntax.OpCallBr, syntax.OpFence, syntax.OpCmpXchg, syntax.OpAtomicRMW:
		return true
	}
	return false
}
