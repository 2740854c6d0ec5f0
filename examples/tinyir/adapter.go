package main

import (
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// An adapter lets package canon edit a Func.
type adapter struct {
	fn     *Func
	blocks *graph.Mapping[*Block]
}

// These three methods make it a canon.IR.

func (a adapter) AddBlock(b canon.Block) {
	target := a.blocks.Value(b.Target)
	block := &Block{Name: target.Name + "." + string(b.Role), Succs: []*Block{target}}
	at := slices.Index(a.fn.Blocks, target)
	if b.After != graph.None {
		at = slices.Index(a.fn.Blocks, a.blocks.Value(b.After)) + 1
	}
	a.fn.Blocks = slices.Insert(a.fn.Blocks, at, block)
	a.blocks.Set(b.Node, block)
}

func (a adapter) Redirect(e graph.Edge, to graph.Node) {
	a.blocks.Value(e.From).Succs[e.Index] = a.blocks.Value(to)
}

func (a adapter) CutOff(n graph.Node) { a.blocks.Value(n).Succs = nil }

// The rest make it a canon.SSA[*Value].

var undefined = &Value{Name: "undef"}

func (a adapter) Values(n graph.Node) []*Value        { return a.blocks.Value(n).All() }
func (a adapter) Phis(n graph.Node) []*Value          { return a.blocks.Value(n).Phis }
func (a adapter) BlockOf(v *Value) (graph.Node, bool) { return a.blocks.Node(v.Block) }
func (a adapter) Undefined(*Value) *Value             { return undefined }

// Uses searches the whole function. A real IR would keep lists of uses.
func (a adapter) Uses(v *Value) (uses []canon.Use[*Value]) {
	for _, b := range a.fn.Blocks {
		for _, user := range b.All() {
			for i, arg := range user.Args {
				if arg != v {
					continue
				}
				n, _ := a.blocks.Node(b)
				if user.Op == "phi" {
					n, _ = a.blocks.Node(user.From[i])
				}
				uses = append(uses, canon.Use[*Value]{User: user, Index: i, Block: n})
			}
		}
	}
	return uses
}

func (a adapter) SetUse(u canon.Use[*Value], v *Value) { u.User.Args[u.Index] = v }

func (a adapter) AddPhi(n graph.Node, like *Value, role canon.Role) *Value {
	return a.blocks.Value(n).Add(like.Name+"."+string(role), "phi")
}

func (a adapter) Incoming(phi *Value, pred graph.Node) *Value {
	return phi.Args[slices.Index(phi.From, a.blocks.Value(pred))]
}

func (a adapter) SetIncoming(phi *Value, pred graph.Node, v *Value) {
	a.RemoveIncoming(phi, pred)
	phi.Args, phi.From = append(phi.Args, v), append(phi.From, a.blocks.Value(pred))
}

func (a adapter) RemoveIncoming(phi *Value, pred graph.Node) {
	if i := slices.Index(phi.From, a.blocks.Value(pred)); i >= 0 {
		phi.Args, phi.From = slices.Delete(phi.Args, i, i+1), slices.Delete(phi.From, i, i+1)
	}
}

func (a adapter) ReplacePhi(phi, with *Value) {
	for _, u := range a.Uses(phi) {
		a.SetUse(u, with)
	}
	phi.Block.Phis = slices.DeleteFunc(phi.Block.Phis, func(v *Value) bool { return v == phi })
}
