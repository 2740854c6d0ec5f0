package llvm

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// The methods of canon.SSA and canon.Unwinder that change or list values.

func (e *editor) Values(n graph.Node) []value {
	e.list = e.list[:0]
	e.instructions(n, func(v value, inPlace bool) {
		if e.values[v].uses != 0 && !(inPlace && e.isGone(v)) {
			e.list = append(e.list, v)
		}
	})
	return e.list
}

// Uses leaves out debug records, which may name a value from anywhere, and
// lifetime markers, which must name the alloca itself.
func (e *editor) Uses(v value) []canon.Use[value] {
	e.uses = e.uses[:0]
	for i := e.values[v].uses; i != 0; i = e.operands[i].next {
		o := &e.operands[i]
		user := &e.values[o.user]
		switch {
		case o.role == debugUse:
		case user.op == opPhi:
			e.uses = append(e.uses, canon.Use[value]{User: o.user, Index: int(i), Block: o.from})
		case e.values[v].op != opAlloca || !user.isLifetimeMarker():
			e.uses = append(e.uses, canon.Use[value]{User: o.user, Index: int(i), Block: user.block})
		}
	}
	return e.uses
}

func (in *instr) isLifetimeMarker() bool {
	return in.op == opCall && strings.Contains(in.text, "@llvm.lifetime.")
}

// dropStrandedMarkers removes all lifetime markers of each alloca that no longer
// dominates one of them. It then lives as long as the call does.
func (e *editor) dropStrandedMarkers() {
	for v := range e.values {
		alloca := &e.values[v]
		if alloca.op != opAlloca {
			continue
		}
		var markers []value
		for i := alloca.uses; i != 0; i = e.operands[i].next {
			if user := e.operands[i].user; e.values[user].isLifetimeMarker() {
				markers = append(markers, user)
			}
		}
		if slices.ContainsFunc(markers, func(m value) bool { return !e.a.Dom().Dominates(alloca.block, e.values[m].block) }) {
			for _, m := range markers {
				e.remove(m, none)
			}
		}
	}
}

func (e *editor) SetUse(u canon.Use[value], v value) { e.set(int32(u.Index), v) }

func (e *editor) Undefined(like value) value {
	word := e.f.module.undefined()
	v := e.constant(e.typeOf(like) + " " + word)
	e.values[v].text = word
	return v
}

func (e *editor) AddPhi(n graph.Node, like value, role canon.Role) value {
	if e.IsToken(like) {
		e.refuse(like, e.spell(like)+" would have to pass through a phi, which its type forbids")
	}
	base, suffix := e.symbol(like), ".ph"
	switch role {
	case canon.Latch:
		suffix = ".be"
	case canon.Closing, canon.Join:
		suffix = "." + string(role)
	case canon.Dispatch:
		base, suffix = symbol{}, "dispatch.value"
	}
	v := e.listPhi(e.newPhi(n, base, suffix, e.typeOf(like)))
	if role == canon.Closing && e.f.hasLocations() {
		e.followInDebugInfo(like, v)
	}
	return v
}

// followInDebugInfo gives the phi that closes v its position, and the debug
// records that it dominates.
func (e *editor) followInDebugInfo(v, closing value) {
	in := &e.values[v]
	if in.op != opPhi {
		e.values[closing].text += attach("!dbg", e.reparse(v).attachment("!dbg"))
	} else if after := in.text[e.phi(v).list.end:]; strings.HasPrefix(after, ", !dbg") && strings.Count(after, ",") == 1 {
		e.values[closing].text += after
	}
	for i, budget := in.uses, 256; i != 0 && budget > 0; budget-- { // or each exit would walk all uses
		o, use := e.operands[i], i
		if i = o.next; o.role == debugUse && e.a.Dom().Dominates(e.values[closing].block, e.values[o.user].block) {
			e.set(use, closing)
		}
	}
}

func (e *editor) Phis(n graph.Node) []value {
	switch at := &e.layout[n]; {
	case at.phis != 0:
		list := &e.phiLists[at.phis]
		if at.lostPhi {
			*list, at.lostPhi = slices.DeleteFunc(*list, func(v value) bool { return e.values[v].state&deleted != 0 }), false
		}
		return *list
	case e.isNew(n):
		return nil
	}
	return e.body.Phis(n)
}

// ownPhis returns the list of n's phis, for changing.
func (e *editor) ownPhis(n graph.Node) *[]value {
	if at := &e.layout[n]; at.phis == 0 {
		e.phiLists = append(e.phiLists, slices.Clone(e.Phis(n)))
		at.phis = int32(len(e.phiLists) - 1)
	}
	return &e.phiLists[e.layout[n].phis]
}

func (e *editor) listPhi(v value) value {
	list := e.ownPhis(e.values[v].block)
	*list = append(*list, v)
	return v
}

func (e *editor) newPhi(n graph.Node, base symbol, suffix, typ string) value {
	v := e.newValue(n, base, suffix, "phi "+typ+" ")
	in := &e.values[v]
	in.op, in.first = opPhi, int32(len(e.phis))
	end := int32(len(in.text))
	e.phis = append(e.phis, phi{list: span{end, end}, changed: true})
	return v
}

func (e *editor) SetIncoming(v value, pred graph.Node, incoming value) {
	p := e.phi(v)
	if i := e.entry(p, pred); i != 0 {
		e.set(i, incoming)
		return
	}
	// A new entry takes the place of the first that is dead, if that is near.
	near := p.entries[:min(len(p.entries), 16)]
	i := int32(len(e.operands))
	if at := slices.IndexFunc(near, func(i int32) bool { return e.operands[i].role == deadUse }); at >= 0 {
		i = near[at]
	} else {
		p.entries, e.operands = append(p.entries, i), append(e.operands, operand{})
	}
	e.operands[i] = operand{user: v, from: pred}
	e.link(i, incoming)
	if p.changed, e.changed = true, true; p.index != nil {
		p.index[pred] = i
	}
}

func (e *editor) RemoveIncoming(v value, pred graph.Node) {
	p := e.phi(v)
	i := e.entry(p, pred)
	e.unlink(i)
	e.operands[i].role, p.changed, e.changed = deadUse, true, true
	delete(p.index, pred)
}

func (e *editor) ReplacePhi(v, with value) {
	e.remove(v, with)
	n := e.values[v].block
	e.ownPhis(n)
	e.layout[n].lostPhi = true
}

func (e *editor) ResultEdge(v value) (index int, ok bool) { return 0, e.values[v].op == opInvoke }

// IsToken also covers DirectX's handles and swifterror slots, which LLVM keeps
// out of phis likewise.
func (e *editor) IsToken(v value) bool {
	in := &e.values[v]
	switch in.op {
	case opCatchSwitch, opFuncletPad:
		return true
	case opAlloca:
		return e.decode(v).has("swifterror")
	case opPhi, opUnknown:
		return false
	}
	if in.op != opExtractValue && !strings.Contains(in.text, "token") && !strings.Contains(in.text, "target") {
		return false
	}
	typ := strings.ReplaceAll(e.typeOf(v), " ", "")
	return typ == "token" || strings.HasPrefix(typ, `target("dx.`)
}

func (e *editor) MovePad(pad graph.Node, copies []graph.Node) {
	old := none
	e.instructions(pad, func(v value, inPlace bool) {
		if e.values[v].op == opLandingPad && !(inPlace && e.isGone(v)) {
			old = v
		}
	})
	if old == none {
		e.refuse(e.terminator(pad), "this block is unwound to, but has no landingpad")
	}
	text := e.current(old)
	text = text[e.reparse(old).word.start:]
	joined := none
	if e.values[old].uses != 0 {
		joined = e.listPhi(e.newPhi(pad, symbol{}, "lpad.phi", e.typeOf(old)))
	}
	for _, n := range copies {
		name := e.f.BlockName(n)
		clone := e.insert(n, symbol{name: "lpad"}, strings.TrimRight(name[strings.LastIndexByte(name, '.'):], "0123456789"), text)
		if joined != none {
			e.SetIncoming(joined, n, clone)
		}
	}
	e.remove(old, joined)
}
