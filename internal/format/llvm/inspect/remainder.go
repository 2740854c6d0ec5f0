package inspect

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
)

// The vectoriser leaves a row of loops: checks, the vector body, perhaps a narrower
// vector epilogue, and the scalar remainder. Each check that fails skips ahead in it.

// maxSkeleton limits a search among the blocks between those loops.
const maxSkeleton = 24

// findVectorMain links l to the vector body whose iterations it finishes, if any.
func (e *examiner) findVectorMain(l *loop) {
	if l.leftOver > 0 {
		if l.Remainder && e.byHeader[l.Main].Vectorized {
			l.Vector, l.Vectorized = e.byHeader[l.Main].Vector, true
		}
		return
	}
	if index, _ := e.indexOf(l); !l.processed && !l.lost || l.Vectorized && index.fromZero {
		return
	}
	main := e.vectorLoopBefore(l)
	if main == nil || l.lost && !slices.ContainsFunc(l.counters, func(c counter) bool { return !c.fromZero }) {
		// Its vector body is no loop any more, or there was only interleaving.
		l.Remainder = l.processed && !l.Vectorized && !e.isInterleavedBody(l)
		if l.Remainder {
			l.Straight = e.straightVector(l)
		}
		return
	}
	l.Remainder, l.Main = true, main.Header()
	if l.Vectorized && (l.processed && !l.noRuntimeUnroll || l.Step >= main.Step) {
		// No epilogue, but a scalar remainder that was unrolled and then packed.
		l.Vectorized, l.Step = false, l.Unrolled
	}
}

// isInterleavedBody reports whether l is what the vectoriser makes with one lane.
func (e *examiner) isInterleavedBody(l *loop) bool {
	index, ok := e.indexOf(l)
	return ok && l.processed && index.fromZero && index.tested && index.step > 1 && l.Unrolled == 0
}

// vectorLoopBefore returns the nearest sibling that leads to l, if the vectoriser made it.
// It looks past the remainders of unrolling.
func (e *examiner) vectorLoopBefore(l *loop) *loop {
	parent, _ := l.Parent()
	blocks := []graph.Node{l.Header()}
	for i := 0; i < len(blocks); i++ {
		for _, pred := range e.Graph.Preds(blocks[i]) {
			if len(blocks) == maxSkeleton || l.Contains(pred) || slices.Contains(blocks, pred) {
				continue
			}
			around, _ := e.forest.LoopOf(pred)
			if around == parent {
				if !e.forest.IsHeader(pred) {
					blocks = append(blocks, pred)
				}
				continue
			}
			if !around.Valid() {
				continue
			}
			other := e.byHeader[around.Header()]
			if other.leftOver > 0 {
				blocks = append(blocks, pred)
			} else if areSiblings(other, l) && (other.Vectorized || e.isInterleavedBody(other)) && e.shareCode(other, l) {
				return other
			}
		}
	}
	return nil
}

// shareCode reports whether two loops have a position in common, or lack positions.
func (e *examiner) shareCode(a, b *loop) bool {
	if !e.hasDebugInfo(a) || !e.hasDebugInfo(b) || a.lost {
		return true
	}
	positions := make(map[position]bool)
	e.addPositions(a, positions)
	return e.hasPositionIn(b, positions)
}

// straightVector looks among the blocks around a remainder for vector code that has its
// positions: a vector body that has been fully unrolled.
func (e *examiner) straightVector(l *loop) ir.Vector {
	positions := make(map[position]bool)
	e.addPositions(l, positions)
	parent, _ := l.Parent()
	var uses []use
	blocks := []graph.Node{l.Header()}
	for i := 0; i < len(blocks); i++ {
		for _, n := range slices.Concat(e.Graph.Preds(blocks[i]), e.Graph.Succs(blocks[i])) {
			if around, _ := e.forest.LoopOf(n); around != parent || len(blocks) == maxSkeleton || slices.Contains(blocks, n) {
				continue
			}
			blocks = append(blocks, n)
			for _, v := range e.Instructions(n) {
				if u, ok := e.useOf(l, v); ok && u.Lanes > 1 && positions[e.positionOf(v)] {
					uses = append(uses, u)
				}
			}
		}
	}
	if len(uses) == 0 {
		return ir.Vector{}
	}
	return mainVector(uses, slices.MinFunc(uses, func(a, b use) int { return a.Lanes - b.Lanes }).Lanes)
}

// isGuarded reports whether a branch on the way to a vector body compares addresses,
// and otherwise skips to where the remainder takes over.
func (e *examiner) isGuarded(l *loop) bool {
	index, _ := e.indexOf(l)
	count := e.ancestors(index.bound)
	after := e.blocksAfter(l)
	n := l.Header()
	for range maxSkeleton {
		var entering []graph.Node
		for _, pred := range e.Graph.Preds(n) {
			if !l.Contains(pred) {
				entering = append(entering, pred)
			}
		}
		if len(entering) != 1 {
			return false
		}
		succs := e.Graph.Succs(entering[0])
		skips := len(succs) == 2 && (slices.Contains(after, succs[0]) || slices.Contains(after, succs[1]))
		if skips && e.comparesAddresses(e.Terminator(entering[0]), count) {
			return true
		}
		n = entering[0]
	}
	return false
}

// blocksAfter returns the first few blocks that follow l, up to the back edge of its parent.
func (e *examiner) blocksAfter(l *loop) []graph.Node {
	blocks := slices.Collect(l.Exits())
	for i := 0; i < len(blocks); i++ {
		for _, succ := range e.Graph.Succs(blocks[i]) {
			if len(blocks) < maxSkeleton && !slices.Contains(blocks, succ) && !e.forest.IsBackEdge(blocks[i], succ) {
				blocks = append(blocks, succ)
			}
		}
	}
	return blocks
}

// comparesAddresses knows the two checks for overlap: the order of two pointers, and
// a small distance between two. A distance that is part of the trip count is rather
// the test for too few iterations.
func (e *examiner) comparesAddresses(branch body.Value, count []body.Value) bool {
	for _, v := range e.ancestors(branch) {
		if e.Op(v) != syntax.OpCompare {
			continue
		}
		test := e.Decode(v)
		if len(test.Args) != 2 || !test.Has("ult") && !test.Has("ugt") {
			continue
		}
		if typ := test.Args[0].Type; typ == "ptr" || typ != "" && typ[len(typ)-1] == '*' {
			if e.isJoined(v) {
				return true
			}
			continue
		}
		for _, part := range e.ancestors(test.Args[0].Value) {
			if e.Op(part) == syntax.OpCast && e.Decode(part).Word == "ptrtoint" && !e.countsWith(count, part) {
				return true
			}
		}
	}
	return false
}

// isJoined reports whether a comparison is one of two, as a test for overlap has.
func (e *examiner) isJoined(test body.Value) bool {
	for user := range e.Users(test) {
		if op := e.Op(user); op == syntax.OpBinary || op == syntax.OpSelect {
			return true
		}
	}
	return false
}

// countsWith reports whether the trip count depends on the pointer that cast converts.
func (e *examiner) countsWith(count []body.Value, cast body.Value) bool {
	args := e.Decode(cast).Args
	return len(args) == 0 || slices.Contains(count, args[0].Value)
}

// ancestors returns v and the nearest values that it is computed from, not looking
// past phis, loads and calls.
func (e *examiner) ancestors(v body.Value) []body.Value {
	const limit = 96
	if v == body.None {
		return nil
	}
	values := []body.Value{v}
	for i := 0; i < len(values); i++ {
		switch e.Op(values[i]) {
		case syntax.OpBr, syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpSelect, syntax.OpCast, syntax.OpUnary:
			for _, arg := range e.Decode(values[i]).Args {
				if arg.Value != body.None && len(values) < limit && !slices.Contains(values, arg.Value) {
					values = append(values, arg.Value)
				}
			}
		}
	}
	return values
}
