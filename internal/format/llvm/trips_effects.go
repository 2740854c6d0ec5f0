package llvm

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/loops"
)

// keepsLocalsInMemory reports whether there is a stack slot that could be a register.
func (c *counter) keepsLocalsInMemory() bool {
	if c.unoptimised == nil {
		c.unoptimised = new(slices.ContainsFunc(c.b.blocks[0].values, c.isPlainSlot))
	}
	return *c.unoptimised
}

func (c *counter) isPlainSlot(v value) bool {
	b := c.b
	if b.values[v].op != opAlloca {
		return false
	}
	slot, loaded := b.decode(v).types, false
	for use := b.values[v].uses; use != 0; use = b.operands[use].next {
		user := b.operands[use].user
		switch in := &b.values[user]; in.op {
		case opLoad, opStore:
			d := b.decode(user)
			if in.op == opStore && len(d.args) == 2 && d.args[0].value != v {
				d.types = []string{d.args[0].typ}
			}
			if d.has("volatile") || !slices.Equal(d.types, slot) {
				return false
			}
			loaded = loaded || in.op == opLoad
		case opDebug:
		default:
			if !strings.Contains(in.text[:min(len(in.text), 64)], "@llvm.lifetime.") {
				return false
			}
		}
	}
	return loaded
}

// MustEnd follows the rule of mustprogress: a loop that nothing can observe ends.
func (c *counter) MustEnd(l loops.Loop) bool {
	f, m := c.b.f, c.b.f.module
	if c.effects == nil {
		c.effects = make(map[loops.Loop]bool)
		for l := range c.a.Loops().Walk(loops.InnerFirst) {
			for n := range l.OwnBlocks() {
				c.effects[l] = c.effects[l] || slices.ContainsFunc(c.b.blocks[n].values, c.isObservable)
			}
			if parent, ok := l.Parent(); ok && c.effects[l] {
				c.effects[parent] = true
			}
		}
		attributes := m.calleeAttributes("@" + f.name.spelling())
		c.returns, c.progresses = m.hasAttribute(attributes, "willreturn"), m.hasAttribute(attributes, "mustprogress")
	}
	if c.returns || c.effects[l] || c.progresses {
		return c.returns || !c.effects[l]
	}
	for latch := range l.Latches() {
		if !slices.ContainsFunc(m.tuple(f.spell(f.blocks[latch].loop)), func(hint string) bool {
			return slices.Equal(m.tuple(hint), []string{`!"llvm.loop.mustprogress"`})
		}) {
			return false
		}
	}
	return true
}

// isObservable reports whether v may count as progress.
func (c *counter) isObservable(v value) bool {
	switch c.b.values[v].op {
	case opLoad, opStore:
		d := c.b.decode(v)
		return d.has("volatile") || d.has("atomic")
	case opCall:
		d, m := c.b.decode(v), c.b.f.module
		callee := d.args[0].text
		if callee[0] != '@' {
			return true
		}
		return !strings.HasPrefix(callee, "@llvm.lifetime.") && !m.hasAttribute(m.calleeAttributes(callee), "readnone", "memory(none)")
	case opUnknown, opInvoke, opCallBr, opFence, opCmpXchg, opAtomicRMW:
		return true
	}
	return false
}
