package rewrite

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The methods of canon.SSA and canon.Unwinder that change or list values.

func (e *editor) Values(n graph.Node) []body.Value {
	e.list = e.list[:0]
	e.instructions(n, func(v body.Value, inPlace bool) {
		if e.Instrs[v].Uses != 0 && !(inPlace && e.isGone(v)) {
			e.list = append(e.list, v)
		}
	})
	return e.list
}

// Uses leaves out debug records, which may name a value from anywhere, and
// lifetime markers, which must name the alloca itself.
func (e *editor) Uses(v body.Value) []canon.Use[body.Value] {
	e.uses = e.uses[:0]
	for i := e.Instrs[v].Uses; i != 0; i = e.Operands[i].Next {
		o := &e.Operands[i]
		user := &e.Instrs[o.User]
		switch {
		case o.Role == body.DebugUse:
		case user.Op == syntax.OpPhi:
			e.uses = append(e.uses, canon.Use[body.Value]{User: o.User, Index: int(i), Block: o.From})
		case e.Instrs[v].Op != syntax.OpAlloca || !e.IsLifetimeMarker(o.User):
			e.uses = append(e.uses, canon.Use[body.Value]{User: o.User, Index: int(i), Block: user.Block})
		}
	}
	return e.uses
}

// dropStrandedMarkers removes all lifetime markers of each alloca that no longer
// dominates one of them. It then lives as long as the call does.
func (e *editor) dropStrandedMarkers() {
	for v := range e.Instrs {
		alloca := &e.Instrs[v]
		if alloca.Op != syntax.OpAlloca {
			continue
		}
		var markers []body.Value
		for i := alloca.Uses; i != 0; i = e.Operands[i].Next {
			if user := e.Operands[i].User; e.IsLifetimeMarker(user) {
				markers = append(markers, user)
			}
		}
		if slices.ContainsFunc(markers, func(m body.Value) bool { return !e.a.Dom().Dominates(alloca.Block, e.Instrs[m].Block) }) {
			for _, m := range markers {
				e.remove(m, body.None)
			}
		}
	}
}

func (e *editor) SetUse(u canon.Use[body.Value], v body.Value) { e.set(int32(u.Index), v) }

func (e *editor) Undefined(like body.Value) body.Value {
	word := e.Func.Module.Undefined()
	v := e.Constant(e.TypeOf(like) + " " + word)
	e.Instrs[v].Text = word
	return v
}

func (e *editor) AddPhi(n graph.Node, like body.Value, role canon.Role) body.Value {
	if e.IsToken(like) {
		e.Refuse(like, e.Spell(like)+" would have to pass through a phi, which its type forbids")
	}
	base, suffix := e.Symbol(like), ".ph"
	switch role {
	case canon.Latch:
		suffix = ".be"
	case canon.Closing, canon.Join:
		suffix = "." + string(role)
	case canon.Dispatch:
		base, suffix = syntax.Symbol{}, "dispatch.value"
	}
	v := e.listPhi(e.newPhi(n, base, suffix, e.TypeOf(like)))
	if role == canon.Closing && e.Func.HasLocations() {
		e.followInDebugInfo(like, v)
	}
	return v
}

// followInDebugInfo gives the phi that closes v its position, and the debug
// records that it dominates.
func (e *editor) followInDebugInfo(v, closing body.Value) {
	in := &e.Instrs[v]
	if in.Op != syntax.OpPhi {
		e.Instrs[closing].Text += attach("!dbg", e.Reparse(v).Attachment("!dbg"))
	} else if after := in.Text[e.Phi(v).List.End:]; strings.HasPrefix(after, ", !dbg") && strings.Count(after, ",") == 1 {
		e.Instrs[closing].Text += after
	}
	for i, budget := in.Uses, 256; i != 0 && budget > 0; budget-- { // or each exit would walk all uses
		o, use := e.Operands[i], i
		if i = o.Next; o.Role == body.DebugUse && e.a.Dom().Dominates(e.Instrs[closing].Block, e.Instrs[o.User].Block) {
			e.set(use, closing)
		}
	}
}

func (e *editor) Phis(n graph.Node) []body.Value {
	switch at := &e.layout[n]; {
	case at.phis != 0:
		list := &e.phiLists[at.phis]
		if at.lostPhi {
			*list, at.lostPhi = slices.DeleteFunc(*list, func(v body.Value) bool { return e.Instrs[v].State&body.Deleted != 0 }), false
		}
		return *list
	case e.isNew(n):
		return nil
	}
	return e.Body.Phis(n)
}

// ownPhis returns the list of n's phis, for changing.
func (e *editor) ownPhis(n graph.Node) *[]body.Value {
	if at := &e.layout[n]; at.phis == 0 {
		e.phiLists = append(e.phiLists, slices.Clone(e.Phis(n)))
		at.phis = int32(len(e.phiLists) - 1)
	}
	return &e.phiLists[e.layout[n].phis]
}

func (e *editor) listPhi(v body.Value) body.Value {
	list := e.ownPhis(e.Instrs[v].Block)
	*list = append(*list, v)
	return v
}

func (e *editor) newPhi(n graph.Node, base syntax.Symbol, suffix, typ string) body.Value {
	v := e.newValue(n, base, suffix, "phi "+typ+" ")
	in := &e.Instrs[v]
	in.Op, in.First = syntax.OpPhi, int32(len(e.PhiTable))
	end := int32(len(in.Text))
	e.PhiTable = append(e.PhiTable, body.Phi{List: syntax.Span{Start: end, End: end}, Changed: true})
	return v
}

func (e *editor) SetIncoming(v body.Value, pred graph.Node, incoming body.Value) {
	p := e.Phi(v)
	if i := e.Entry(p, pred); i != 0 {
		e.set(i, incoming)
		return
	}
	// A new entry takes the place of the first that is dead, if that is near.
	near := p.Entries[:min(len(p.Entries), 16)]
	i := int32(len(e.Operands))
	if at := slices.IndexFunc(near, func(i int32) bool { return e.Operands[i].Role == body.DeadUse }); at >= 0 {
		i = near[at]
	} else {
		p.Entries, e.Operands = append(p.Entries, i), append(e.Operands, body.Operand{})
	}
	e.Operands[i] = body.Operand{User: v, From: pred}
	e.Link(i, incoming)
	if p.Changed, e.changed = true, true; p.Index != nil {
		p.Index[pred] = i
	}
}

func (e *editor) RemoveIncoming(v body.Value, pred graph.Node) {
	p := e.Phi(v)
	i := e.Entry(p, pred)
	e.Unlink(i)
	e.Operands[i].Role, p.Changed, e.changed = body.DeadUse, true, true
	delete(p.Index, pred)
}

func (e *editor) ReplacePhi(v, with body.Value) {
	e.remove(v, with)
	n := e.Instrs[v].Block
	e.ownPhis(n)
	e.layout[n].lostPhi = true
}

func (e *editor) ResultEdge(v body.Value) (index int, ok bool) {
	return 0, e.Instrs[v].Op == syntax.OpInvoke
}

// IsToken also covers DirectX's handles and swifterror slots, which LLVM keeps
// out of phis likewise.
func (e *editor) IsToken(v body.Value) bool {
	in := &e.Instrs[v]
	switch in.Op {
	case syntax.OpCatchSwitch, syntax.OpFuncletPad:
		return true
	case syntax.OpAlloca:
		return e.Decode(v).Has("swifterror")
	case syntax.OpPhi, syntax.OpUnknown:
		return false
	}
	if in.Op != syntax.OpExtractValue && !strings.Contains(in.Text, "token") && !strings.Contains(in.Text, "target") {
		return false
	}
	typ := strings.ReplaceAll(e.TypeOf(v), " ", "")
	return typ == "token" || strings.HasPrefix(typ, `target("dx.`)
}

func (e *editor) MovePad(pad graph.Node, copies []graph.Node) {
	old := body.None
	e.instructions(pad, func(v body.Value, inPlace bool) {
		if e.Instrs[v].Op == syntax.OpLandingPad && !(inPlace && e.isGone(v)) {
			old = v
		}
	})
	if old == body.None {
		e.Refuse(e.Terminator(pad), "this block is unwound to, but has no landingpad")
	}
	text := e.current(old)
	text = text[e.Reparse(old).Word.Start:]
	joined := body.None
	if e.Instrs[old].Uses != 0 {
		joined = e.listPhi(e.newPhi(pad, syntax.Symbol{}, "lpad.phi", e.TypeOf(old)))
	}
	for _, n := range copies {
		name := e.BlockName(n)
		clone := e.insert(n, syntax.Symbol{Name: "lpad"}, strings.TrimRight(name[strings.LastIndexByte(name, '.'):], "0123456789"), text)
		if joined != body.None {
			e.SetIncoming(joined, n, clone)
		}
	}
	e.remove(old, joined)
}
