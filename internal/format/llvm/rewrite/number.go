package rewrite

import (
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// renumber closes the gaps and restores the order of numbers, as LLVM before 18 demands.
// It returns the new numbers of the blocks whose address is taken.
func (w *emitter) renumber() (addressed map[int64]int64) {
	w.valueNumbers, w.blockNumbers = make([]int64, w.Len()), make([]int64, len(w.layout))
	next := int64(0)
	for v := range body.Value(w.Len()) {
		w.valueNumbers[v] = w.Number(v)
		if int(v) <= w.NumArguments() {
			next = max(next, w.Number(v)+1)
		}
	}
	give := func(old int64) int64 {
		if old < 0 {
			return old
		}
		next++
		return next - 1
	}
	for n := w.first; n != graph.None; n = w.layout[n].next {
		old := w.BlockNumber(n)
		w.blockNumbers[n] = give(old)
		if w.blockMoved(n) && w.Func.Module.IsAddressed(w.Func.Symbol, syntax.Symbol{Number: old}) {
			if addressed == nil {
				addressed = make(map[int64]int64)
			}
			addressed[old] = w.blockNumbers[n]
		}
		for _, v := range w.current(n) {
			w.valueNumbers[v] = give(w.Number(v))
		}
	}
	return addressed
}

func (w *emitter) valueMoved(v body.Value) bool {
	return w.valueNumbers != nil && w.valueNumbers[v] != w.Number(v)
}

func (w *emitter) blockMoved(n graph.Node) bool {
	return w.blockNumbers != nil && w.blockNumbers[n] != w.BlockNumber(n)
}

// value writes v as an operand.
func (w *emitter) value(v body.Value) {
	if w.valueMoved(v) {
		w.writeNumber("%", w.valueNumbers[v])
	} else {
		w.writeApart(w.Spell(v))
	}
}

// label writes the name or the number of n, after prefix.
func (w *emitter) label(prefix string, n graph.Node) {
	if w.blockMoved(n) {
		w.writeNumber(prefix, w.blockNumbers[n])
	} else if s := w.BlockSymbol(n); s.IsNumber() {
		w.writeNumber(prefix, s.Number)
	} else {
		w.write(prefix, s.Spelling())
	}
}
