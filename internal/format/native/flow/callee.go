package flow

import (
	"sync"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// A Callee is where a call or a tail call leads. The zero value is unknown.
type Callee struct {
	Name     string
	Function *Function // if it is in this image
}

// Callee finds the target of a call or jump, through any stub or slot.
func (p *Program) Callee(in isa.Inst) Callee {
	if !in.Flow.IsDirect() {
		return p.throughSlot(in.Target)
	}
	f := p.FunctionAt(in.Target)
	switch {
	case f != nil && f.Entry() != in.Target:
		return Callee{}
	case f != nil && (f.Name != "" || !f.mayBeStub()):
		return Callee{f.Name, f}
	}
	if known, ok := p.stubs.Load(in.Target); ok {
		return known.(Callee)
	}
	callee := p.throughStub(in.Target)
	if callee == (Callee{}) {
		callee.Function = f
	}
	p.stubs.Store(in.Target, callee)
	return callee
}

const maxStubSize = 24

func (f *Function) mayBeStub() bool { return f.Parts[0].End-f.Entry() <= maxStubSize }

func (p *Program) throughSlot(address uint64) Callee {
	slot, ok := p.Image.Slot(address)
	if !ok {
		// Without a relocation, only the table that the linker makes stays as it is.
		if s := p.Image.Section(address); s == nil || s.Name != ".got" {
			return Callee{}
		}
		slot.Target, _ = p.Image.Pointer(address)
	}
	callee := Callee{Name: slot.Name}
	if slot.Target != 0 {
		callee.Function = p.functionFrom(slot.Target)
	}
	if callee.Name == "" && callee.Function != nil {
		callee.Name = callee.Function.Name
	}
	return callee
}

var machines = sync.Pool{New: func() any { return new(machine) }}

// throughStub follows code that does no more than jump through a slot.
func (p *Program) throughStub(address uint64) Callee {
	if name, ok := p.Image.Imports[address]; ok {
		return Callee{Name: name}
	}
	code := p.Image.From(address)
	m := machines.Get().(*machine)
	defer machines.Put(m)
	m.reset()
	for offset := 0; offset < min(len(code), maxStubSize); {
		in := p.Set.Decode(code[offset:], address+uint64(offset))
		m.run(p.Set.Lift(nil, code[offset:], address+uint64(offset)))
		if slot, ok := m.slotOf(m.jump); ok && in.Flow == isa.IndirectJump {
			return p.throughSlot(slot)
		}
		if in.Flow != isa.Next {
			break
		}
		offset += int(in.Len)
	}
	return Callee{}
}

// A callCache remembers some direct calls by their targets. Most calls go to a few
// functions, and finding one of those costs several misses in the processor's cache.
type callCache struct {
	targets [1 << callCacheBits]uint64 // plus 1, so that 0 is none
	isUsed  bool
}

const callCacheBits = 12

func (c *callCache) slot(target uint64) *uint64 {
	return &c.targets[target*0x9e3779b97f4a7c15>>(64-callCacheBits)]
}

func (c *callCache) holds(in isa.Inst) bool {
	return in.Flow == isa.Call && *c.slot(in.Target) == in.Target+1
}

func (c *callCache) add(in isa.Inst) {
	if in.Flow == isa.Call {
		*c.slot(in.Target), c.isUsed = in.Target+1, true
	}
}

func (c *callCache) clear() {
	if c.isUsed {
		*c = callCache{}
	}
}
