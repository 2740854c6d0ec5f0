package count

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
)

// The limits of a loop's condition. Anything larger is taken for its body.
const (
	maxConditionBlocks = 8
	maxConditionSize   = 256 // instructions and debug records in a block
	maxUsersSeen       = 64
)

// beforeBody reports whether the exit from n is that of a loop which tests at the
// top. IR does not say so, but then nothing happens up to n but the test, and
// something comes after it.
func (c *counter) beforeBody(n graph.Node, l loops.Loop) bool {
	g := c.a.Graph()
	if !slices.ContainsFunc(g.Succs(n), func(next graph.Node) bool { return l.Contains(next) && !c.goesRound(next, l) }) {
		return false
	}
	condition := []graph.Node{n}
	for i := 0; i < len(condition); i++ {
		if condition[i] == l.Header() {
			continue
		}
		for _, pred := range g.Preds(condition[i]) {
			if len(condition) == maxConditionBlocks {
				return false
			}
			if l.Contains(pred) && !slices.Contains(condition, pred) {
				condition = append(condition, pred)
			}
		}
	}
	for _, block := range condition {
		values := c.b.Instructions(block)
		if len(values) > maxConditionSize || slices.ContainsFunc(values, func(v body.Value) bool { return !c.servesTest(v, condition, l) }) {
			return false
		}
	}
	return true
}

// goesRound reports whether n is the header of l, or only jumps there.
func (c *counter) goesRound(n graph.Node, l loops.Loop) bool {
	succs := c.a.Graph().Succs(n)
	return n == l.Header() || len(succs) == 1 && succs[0] == l.Header() && !slices.ContainsFunc(c.b.Instructions(n), func(v body.Value) bool {
		return c.b.Op(v) != syntax.OpDebug && c.b.Op(v) != syntax.OpBr
	})
}

// servesTest reports whether v may be part of a condition made of these blocks of
// l: it is used there, or it steps a counter, as in "while (n--)".
func (c *counter) servesTest(v body.Value, condition []graph.Node, l loops.Loop) bool {
	switch c.b.Op(v) {
	case syntax.OpPhi, syntax.OpDebug, syntax.OpBr, syntax.OpSwitch, syntax.OpCast:
		return true
	case syntax.OpBinary, syntax.OpGEP:
		if args := c.b.Decode(v).Args; len(args) == 2 && args[1].Value == body.None && c.b.Op(args[0].Value) == syntax.OpPhi {
			return true
		}
	case syntax.OpCall:
		if c.b.IsLifetimeMarker(v) || c.b.Callee(v) == "llvm.assume" {
			return true
		}
	}
	seen := 0
	for user := range c.b.Users(v) {
		op, block := c.b.Op(user), c.b.Block(user)
		nextIteration := op == syntax.OpPhi && block == l.Header()
		if op != syntax.OpDebug && !nextIteration && slices.Contains(condition, block) {
			return true
		}
		seen++
		if seen == maxUsersSeen {
			break
		}
	}
	return false
}
