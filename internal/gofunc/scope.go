package gofunc

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/trips"
)

// maxLookBack limits the assignments, blocks or instructions searched for one name.
const maxLookBack = 128

// loopAt returns the statement of the loop with this header, or nil if gotos make it.
func (c *counter) loopAt(header graph.Node) *loopSyntax {
	if l := c.client.Stmt(header); l != nil {
		return c.loops[l.Pos()]
	}
	return nil
}

// visible reports whether x goes by its name on entry to the loop with this header.
func (c *counter) visible(x variable, header graph.Node) bool {
	if l := c.loopAt(header); l != nil {
		return c.lookup(x.name, l.entry) == x
	}
	return c.lookup(x.name, c.client.Pos(header)) == x
}

// holds reports whether the name of v is sure to mean v on entry to the loop with this header.
func (c *counter) holds(v ssa.Value, header graph.Node) bool {
	given, l := c.names[v], c.loopAt(header)
	writes := c.writes[given.variable]
	loop, _ := c.a.Loops().LoopOf(header)
	if len(writes) > maxLookBack || !c.scope.Holds(c.assignments[given.variable], canonical(v), loop) {
		return false
	}
	if !given.pos.IsValid() && len(writes) == 0 {
		return true // the hidden counter of a range
	}
	since := given.end
	if phi, ok := v.(*ssa.Phi); ok && !since.IsValid() {
		since = c.merged(phi)
	}
	if len(writes) > 0 && c.lookup(given.name, writes[0].end-1) != given.variable {
		since, writes = max(since, writes[0].end), writes[1:] // the declaration comes first
	}
	return c.visible(given.variable, header) && !slices.ContainsFunc(writes, func(w *write) bool {
		if w.placed {
			return false
		} else if l == nil || c.jumps || since < w.end && w.end <= l.entry {
			return true
		}
		for outer, n := l.outer, 0; outer != nil && since < outer.body.Pos(); outer, n = outer.outer, n+1 {
			if n == maxLookBack || outer.entry < w.end && w.end <= outer.End() {
				return true // it comes round the outer loop
			}
		}
		return false
	})
}

// recomputed reports whether the loop with this header computes v anew, but
// perhaps always alike. A formula may then use v, though its variable has
// another value on entry.
func (c *counter) recomputed(v ssa.Value, header graph.Node) bool {
	if header == graph.None {
		return false
	}
	loop, _ := c.a.Loops().LoopOf(header)
	pending := []ssa.Value{counted(v)}
	for i := 0; i < len(pending) && i < maxLookBack; i++ {
		if block := blockOf(pending[i]); block == graph.None || !loop.Contains(block) {
			continue
		}
		in := c.Instr(pending[i])
		if in.Op == trips.Opaque || in.Op == trips.Phi {
			return false
		}
		pending = append(pending, in.Args...)
	}
	return blockOf(v) != graph.None && loop.Contains(blockOf(v))
}

// merged returns a place in the source that is no later than where phi takes its value.
func (c *counter) merged(phi *ssa.Phi) token.Pos {
	b := phi.Block()
	if l := c.loopAt(node(b)); l != nil {
		return l.body.Pos()
	}
	instrs := b.Idom().Instrs
	if branch, ok := instrs[len(instrs)-1].(*ssa.If); ok {
		return c.joins[branch.Cond.Pos()]
	}
	return token.NoPos
}

// fresh reports whether a load or a call is sure to see, on entry to the loop
// with this header, the memory that it did see.
func (c *counter) fresh(v ssa.Value, header graph.Node) bool {
	loop, _ := c.a.Loops().LoopOf(header)
	if loop.Contains(blockOf(v)) {
		return true
	}
	seen, work := map[*ssa.BasicBlock]bool{}, 0
	var pending []*ssa.BasicBlock
	for _, pred := range c.fn.Blocks[header].Preds {
		if !loop.Contains(node(pred)) {
			pending = append(pending, pred)
		}
	}
next:
	for len(pending) > 0 {
		b := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[b] {
			continue
		}
		seen[b] = true
		for _, instr := range slices.Backward(b.Instrs) {
			if instr == v.(ssa.Instruction) {
				continue next
			}
			work++
			if work > maxLookBack || mayChange(instr, v) {
				return false
			}
		}
		pending = append(pending, b.Preds...)
	}
	return true
}

// mayChange reports whether instr may write to memory that v has read.
func mayChange(instr ssa.Instruction, v ssa.Value) bool {
	switch x := instr.(type) {
	case *ssa.Store:
		_, isLoad := v.(*ssa.UnOp)
		stored, isScalar := x.Val.Type().Underlying().(*types.Basic)
		loaded, wasScalar := v.Type().Underlying().(*types.Basic)
		return !isLoad || !isScalar || !wasScalar || stored.Kind() == loaded.Kind()
	case *ssa.Call:
		return !slices.Contains([]string{"len", "cap", "min", "max"}, Builtin(x))
	case *ssa.UnOp:
		return x.Op == token.ARROW
	case *ssa.MapUpdate, *ssa.Send, *ssa.Select, *ssa.Go:
		return true
	}
	return false
}
