package canontest_test

import (
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/canon/canontest"
	"github.com/gyre/gyre/graph"
)

// These methods serve both kinds of adapter.

func (f *function) AddBlock(b canon.Block) {
	f.newBlock(b.Node, b.Target)
	if b.Target == f.entry && b.After == graph.None {
		f.entry = b.Node
	}
}

func (f *function) Redirect(e graph.Edge, to graph.Node) { f.blocks[e.From].succs[e.Index] = to }

func (f *function) CutOff(n graph.Node) {
	b := f.blocks[n]
	for _, v := range append(b.passes, b.branch) {
		v.setOperands()
	}
	b.succs, b.passes = nil, nil
}

func (f *function) Values(n graph.Node) []*value {
	isWrite := func(v *value) bool { return v.op == canontest.Write }
	return slices.DeleteFunc(slices.Concat(f.blocks[n].phis, f.blocks[n].instrs), isWrite)
}

func (f *function) BlockOf(v *value) (graph.Node, bool) { return v.block, v.block != graph.None }

func (f *function) CloneBlock(n, clone graph.Node) {
	b, c := f.blocks[n], f.newBlock(clone, f.blocks[n].succs...)
	for _, v := range slices.Concat(b.phis, b.instrs) {
		f.add(clone, v.op, v.number).setOperands(v.operands...).from = slices.Clone(v.from)
	}
	for i, pass := range b.passes {
		c.passes[i].setOperands(pass.operands...)
	}
	c.branch.setOperands(b.branch.operands...)
	c.isTable = b.isTable
}

func (f *function) Speculatable(v *value) ([]*value, bool) {
	return v.operands, v.op == canontest.Const || v.op == canontest.Add
}

func (f *function) Hoist(v *value, n graph.Node) {
	from := f.blocks[v.block]
	from.instrs = slices.DeleteFunc(from.instrs, func(w *value) bool { return w == v })
	f.blocks[n].instrs, v.block = append(f.blocks[n].instrs, v), n
}

func (f *function) newDispatch(n graph.Node, targets []graph.Node) (selector *value) {
	b := f.newBlock(n, targets...)
	selector = f.add(n, opPhi, 0)
	b.branch.setOperands(selector)
	return selector
}

// A phiAdapter has an undef, and constants that are in no block.
type phiAdapter struct {
	*function
	undefined *value
}

func withPhis(p canontest.Program) phiAdapter {
	return phiAdapter{translate(p, true), &value{op: opUndefined, number: -77, block: graph.None}}
}

func (a phiAdapter) Phis(n graph.Node) []*value                         { return a.blocks[n].phis }
func (a phiAdapter) Undefined(*value) *value                            { return a.undefined }
func (a phiAdapter) SetUse(u canon.Use[*value], v *value)               { u.User.setOperand(u.Index, v) }
func (a phiAdapter) AddPhi(n graph.Node, _ *value, _ canon.Role) *value { return a.add(n, opPhi, 0) }

func (a phiAdapter) Uses(v *value) (uses []canon.Use[*value]) {
	for at, user := range v.users {
		if slices.Index(v.users, user) < at {
			continue
		}
		for i, operand := range user.operands {
			u := canon.Use[*value]{User: user, Index: i, Block: user.block}
			if user.op == opPhi {
				u.Block = user.from[i]
			}
			if operand == v {
				uses = append(uses, u)
			}
		}
	}
	return uses
}

func (a phiAdapter) Incoming(phi *value, pred graph.Node) *value {
	return phi.operands[slices.Index(phi.from, pred)]
}

func (a phiAdapter) SetIncoming(phi *value, pred graph.Node, v *value) {
	if i := slices.Index(phi.from, pred); i >= 0 {
		phi.setOperand(i, v)
		return
	}
	phi.from = append(phi.from, pred)
	phi.setOperands(append(slices.Clip(phi.operands), v)...)
}

func (a phiAdapter) RemoveIncoming(phi *value, pred graph.Node) {
	i := slices.Index(phi.from, pred)
	phi.from = slices.Delete(phi.from, i, i+1)
	phi.setOperands(slices.Delete(slices.Clone(phi.operands), i, i+1)...)
}

func (a phiAdapter) ReplacePhi(phi, with *value) {
	for _, u := range a.Uses(phi) {
		a.SetUse(u, with)
	}
	phi.setOperands()
	b := a.blocks[phi.block]
	b.phis = slices.DeleteFunc(b.phis, func(v *value) bool { return v == phi })
}

func (a phiAdapter) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	selector := a.newDispatch(n, targets)
	for i, route := range routes {
		a.SetIncoming(selector, route, &value{op: canontest.Const, number: int32(choice[i]), block: graph.None})
	}
}

// A paramAdapter has no undef, and its branches with over two successors are tables.
type paramAdapter struct{ *function }

func withParams(p canontest.Program) paramAdapter { return paramAdapter{translate(p, false)} }

func (a paramAdapter) Params(n graph.Node) []*value { return a.blocks[n].phis }
func (a paramAdapter) SameType(_, _ *value) bool    { return true }
func (a paramAdapter) Args(e graph.Edge) []*value   { return a.blocks[e.From].passes[e.Index].operands }
func (a paramAdapter) CanPass(e graph.Edge) bool    { return a.blocks[e.From].canPass() }
func (a paramAdapter) AddParam(n graph.Node, _ *value, _ canon.Role) *value {
	return a.add(n, opPhi, 0)
}

func (a paramAdapter) RemoveParam(n graph.Node, i int) {
	if len(a.blocks[n].phis[i].users) > 0 {
		panic("the parameter has uses")
	}
	a.blocks[n].phis = slices.Delete(a.blocks[n].phis, i, i+1)
}

func (a paramAdapter) SetArgs(e graph.Edge, args []*value) {
	if b := a.blocks[e.From]; b.succs[e.Index] != e.To || len(args) > 0 && !b.canPass() {
		panic("arguments for a table, or for an edge that is not there")
	}
	a.blocks[e.From].passes[e.Index].setOperands(args...)
}

func (a paramAdapter) Users(v *value) (blocks []graph.Node) {
	for _, user := range v.users {
		blocks = append(blocks, user.block)
	}
	return blocks
}

func (a paramAdapter) Replace(n graph.Node, old, with *value) {
	for _, user := range slices.Clone(old.users) {
		if user.block == n {
			user.setOperand(slices.Index(user.operands, old), with)
		}
	}
}

func (a paramAdapter) Placeholder(*value) *value {
	v, b := &value{op: canontest.Const, number: -77, block: a.entry}, a.blocks[a.entry]
	b.instrs = slices.Insert(b.instrs, 0, v)
	return v
}

func (a paramAdapter) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	a.newDispatch(n, targets)
	for i, route := range routes {
		selector := a.add(route, canontest.Const, int32(choice[i]))
		for j, to := range a.blocks[route].succs {
			if to == targets[choice[i]] {
				a.SetArgs(graph.Edge{From: route, To: to, Index: j}, []*value{selector})
			}
		}
	}
}
