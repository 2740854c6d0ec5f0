package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

const needsHoister = "canon: hoisting needs an SSA or a ParamSSA that is a Hoister"

// Hoist moves every invariant value of l, inner loops included, to the preheader,
// which it inserts if there is none. It needs a [Hoister]. To take each value as far
// out as it can go, call it for all loops, outer ones first.
func (t *Transformer) Hoist(l loops.Loop) Result {
	return t.run(func() {
		preheader, ok := t.preheader(l)
		if !ok {
			t.result.Left = []Problem{t.noPreheader(l)}
			return
		}
		t.values.hoistAll(l, preheader)
	})
}

// IsInvariant reports whether v is the same throughout one run of l: it is defined
// outside l or, if the IR is a [Hoister], it is speculatable and its operands are
// invariant. It changes nothing, and panics unless t has values of type V.
func IsInvariant[V comparable](t *Transformer, l loops.Loop, v V) bool {
	s := valuesOf[V](t)
	seen := map[V]bool{v: true}
	for work := []V{v}; len(work) > 0; work = work[1:] {
		if n, ok := s.BlockOf(work[0]); !ok || !l.Contains(n) {
			continue
		}
		if s.hoister == nil {
			return false
		}
		operands, ok := s.hoister.Speculatable(work[0])
		if !ok {
			return false
		}
		for _, operand := range operands {
			if !seen[operand] {
				seen[operand] = true
				work = append(work, operand)
			}
		}
	}
	return true
}

func (s *ssa[V]) hoistAll(l loops.Loop, preheader graph.Node) {
	if s.hoister == nil {
		panic(needsHoister)
	}
	s.tried = nil
	for n := range l.Blocks() {
		for _, v := range slices.Clone(s.Values(n)) {
			s.hoist(l, preheader, v)
		}
	}
	if s.result.Hoisted > 0 {
		s.touch(l)
	}
}

// hoist makes v invariant in l by moving it to the preheader, if any, after its
// operands. Operands that have moved stay there even if v cannot follow.
func (s *ssa[V]) hoist(l loops.Loop, preheader graph.Node, v V) bool {
	type task struct {
		v     V
		ready bool // its operands are invariant
	}
	for work := []task{{v: v}}; len(work) > 0; {
		top := work[len(work)-1]
		work = work[:len(work)-1]
		if n, ok := s.BlockOf(top.v); !ok || !l.Contains(n) {
			continue
		}
		if top.ready {
			s.hoister.Hoist(top.v, preheader)
			s.result.Hoisted++
			continue
		}
		if s.tried[top.v] { // and it is still in the loop
			return false
		}
		operands, ok := s.hoister.Speculatable(top.v)
		if !ok || preheader == graph.None {
			return false
		}
		if s.tried == nil {
			s.tried = make(map[V]bool)
		}
		s.tried[top.v], work = true, append(work, task{top.v, true})
		for _, operand := range slices.Backward(operands) {
			work = append(work, task{v: operand})
		}
	}
	return true
}
