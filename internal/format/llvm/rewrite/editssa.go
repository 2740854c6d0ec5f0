package rewrite

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The methods of canon.SSA and canon.Unwinder that the body does not have itself.

func (e *editor) Values(n graph.Node) []body.Value {
	if !e.Complete() {
		return nil
	}
	return slices.DeleteFunc(e.current(n), func(v body.Value) bool { return !e.IsUsed(v) })
}

func (e *editor) BlockOf(v body.Value) (graph.Node, bool) {
	n := e.Block(v)
	return n, n != graph.None && !e.Failed()
}

// Uses leaves out debug records, which may name a value from anywhere, and
// lifetime markers, which must name the alloca itself.
func (e *editor) Uses(v body.Value) []canon.Use[body.Value] {
	e.uses = e.uses[:0]
	isAlloca := e.Op(v) == syntax.OpAlloca
	for use := range e.Body.Uses(v) {
		if !use.Debug && !(isAlloca && e.IsLifetimeMarker(use.User)) {
			e.uses = append(e.uses, canon.Use[body.Value]{User: use.User, Index: int(use.Operand), Block: use.Block})
		}
	}
	return e.uses
}

// dropStrandedMarkers removes all lifetime markers of each alloca that no longer
// dominates one of them. It then lives as long as the call does.
func (e *editor) dropStrandedMarkers() {
	for v := range body.Value(e.Len()) {
		if e.Op(v) != syntax.OpAlloca {
			continue
		}
		markers := slices.DeleteFunc(slices.Collect(e.Users(v)), func(user body.Value) bool { return !e.IsLifetimeMarker(user) })
		if slices.ContainsFunc(markers, func(m body.Value) bool { return !e.a.Dom().Dominates(e.Block(v), e.Block(m)) }) {
			for _, m := range markers {
				e.Remove(m, body.None)
			}
		}
	}
}

func (e *editor) SetUse(u canon.Use[body.Value], v body.Value) { e.SetOperand(int32(u.Index), v) }

func (e *editor) Undefined(like body.Value) body.Value { return e.Body.Undefined(e.TypeOf(like)) }

func (e *editor) AddPhi(n graph.Node, like body.Value, role canon.Role) body.Value {
	if e.IsToken(like) {
		e.Refuse(like, e.Spell(like)+" would have to pass through a phi, which its type forbids")
	}
	if !e.IsNew(n) && e.Func.Blocks[n].Pad == module.AsmPad {
		e.Refuse(like, e.Spell(like)+" would have to pass through a phi in "+e.Func.BlockLabel(n)+", which must start with llvm.callbr.landingpad")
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
	if role != canon.Closing || !e.Func.HasLocations() {
		return e.addPhi(n, base, suffix, e.TypeOf(like), "")
	}
	closing := e.addPhi(n, base, suffix, e.TypeOf(like), attach("!dbg", e.Attachment(like, "!dbg")))
	e.handOverDebugUses(like, closing)
	return closing
}

// handOverDebugUses gives the phi that closes v the debug records that it dominates.
func (e *editor) handOverDebugUses(v, closing body.Value) {
	budget := 256 // or each exit would walk all uses
	for use := range e.Body.Uses(v) {
		if use.Debug && e.a.Dom().Dominates(e.Block(closing), use.Block) {
			e.SetOperand(use.Operand, closing)
		}
		budget--
		if budget == 0 {
			break
		}
	}
}

func (e *editor) Phis(n graph.Node) []body.Value {
	at := &e.layout[n]
	if at.phis == 0 || e.Failed() {
		return e.Body.Phis(n)
	}
	list := &e.phiLists[at.phis]
	if at.lostPhi {
		*list = slices.DeleteFunc(*list, func(v body.Value) bool { return e.Is(v, body.Deleted) })
		at.lostPhi = false
	}
	return *list
}

// ownPhis returns the list of n's phis, for changing.
func (e *editor) ownPhis(n graph.Node) *[]body.Value {
	at := &e.layout[n]
	if at.phis == 0 {
		e.phiLists = dense.Push(e.phiLists, slices.Clone(e.Phis(n)))
		at.phis = int32(len(e.phiLists) - 1)
	}
	return &e.phiLists[at.phis]
}

func (e *editor) addPhi(n graph.Node, base syntax.Symbol, suffix, typ, attachments string) body.Value {
	v := e.NewPhi(n, base, suffix, typ, attachments)
	list := e.ownPhis(n)
	*list = append(*list, v)
	return v
}

func (e *editor) ReplacePhi(v, with body.Value) {
	e.Remove(v, with)
	if n, ok := e.BlockOf(v); ok {
		e.ownPhis(n)
		e.layout[n].lostPhi = true
	}
}

func (e *editor) ResultEdge(v body.Value) (index int, ok bool) { return 0, e.Op(v) == syntax.OpInvoke }

func (e *editor) MovePad(pad graph.Node, copies []graph.Node) {
	instructions := e.current(pad)
	i := slices.IndexFunc(instructions, func(v body.Value) bool { return e.Op(v) == syntax.OpLandingPad })
	if i < 0 {
		e.Refuse(e.Terminator(pad), "this block is unwound to, but has no landingpad")
		return
	}
	old := instructions[i]
	text := e.CurrentText(old)
	text = text[e.Parse(old, text).Word.Start:]
	joined := body.None
	if e.IsUsed(old) {
		joined = e.addPhi(pad, syntax.Symbol{}, "lpad.phi", e.TypeOf(old), "")
	}
	for _, n := range copies {
		name := e.BlockSymbol(n).Name
		role := strings.TrimRight(name[strings.LastIndexByte(name, '.'):], "0123456789")
		clone := e.insert(n, syntax.Symbol{Name: "lpad"}, role, text)
		if joined != body.None {
			e.SetIncoming(joined, n, clone)
		}
	}
	e.Remove(old, joined)
}
