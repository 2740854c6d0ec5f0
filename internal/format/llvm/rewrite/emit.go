package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A Result is the outcome of a transform.
type Result struct {
	NewBlocks []string        // of the new blocks
	parts     []string        // the new text, or nil if nothing has changed
	numbers   map[int64]int64 // the new numbers of blocks whose address is taken
}

// An emitter writes an edited body. What has not changed is not even copied:
// long runs of the old text become parts of the new.
type emitter struct {
	*editor
	parts   []string
	fresh   []byte      // the part being written
	run     syntax.Span // the old text that follows it
	newline string
	indent  string

	valueNumbers, blockNumbers []int64 // nil unless they differ from the input's
	showsPreds                 bool
	preds                      []graph.Node
}

func (e *editor) emit(r *Result) {
	text := e.Func.Text
	w := &emitter{editor: e, newline: "\n", indent: "  ", showsPreds: strings.Contains(text, syntax.PredsComment)}
	sample := text
	if !strings.Contains(text, "\n") {
		sample = e.Func.Module.Pieces[0].Text + e.Func.Module.Pieces[len(e.Func.Module.Pieces)-1].Text
	}
	if line, _, _ := strings.Cut(sample, "\n"); strings.HasSuffix(line, "\r") {
		w.newline = "\r\n"
	}
	if first := e.Instrs[e.Blocks[0].Values[0]]; text[first.Start-1] == '\t' {
		w.indent = "\t"
	}
	for i := 0; e.usesChanged && i < len(e.Operands); i++ {
		e.Used(int32(i))
	}
	e.Counts = dense.Extend(e.Counts, len(e.layout))
	if e.renumber {
		w.renumberAll(r)
	}
	w.copy(0, e.Start)
	for n := e.first; n != graph.None; n = e.layout[n].next {
		w.block(n)
	}
	if e.Func.Directives != 0 { // the uses have changed, and their order means nothing
		w.startLine()
		w.write("}")
	} else {
		w.copy(e.End, int32(len(text)))
	}
	w.flush()
	r.parts = append(w.parts, string(w.fresh))
}

// renumberAll closes the gaps and restores the order of numbers, as LLVM before 18 demands.
func (w *emitter) renumberAll(r *Result) {
	w.valueNumbers, w.blockNumbers = make([]int64, len(w.Instrs)), make([]int64, len(w.layout))
	next := int64(0)
	give := func(old int64) int64 {
		if old < 0 {
			return old
		}
		next++
		return next - 1
	}
	for v := range w.Instrs {
		if w.valueNumbers[v] = w.Instrs[v].Number; w.Instrs[v].Op == syntax.OpArgument && w.Instrs[v].Number >= 0 {
			next = w.Instrs[v].Number + 1
		}
	}
	for n := w.first; n != graph.None; n = w.layout[n].next {
		old := w.number(n)
		if w.blockNumbers[n] = give(old); w.blockNumbers[n] != old && w.Func.Module.IsAddressed(w.Func.Symbol, syntax.Symbol{Number: old}) {
			if r.numbers == nil {
				r.numbers = make(map[int64]int64)
			}
			r.numbers[old] = w.blockNumbers[n]
		}
		w.instructions(n, func(v body.Value, inPlace bool) {
			if !inPlace || !w.isGone(v) {
				w.valueNumbers[v] = give(w.Instrs[v].Number)
			}
		})
	}
}

func (w *emitter) valueMoved(v body.Value) bool {
	return w.valueNumbers != nil && w.valueNumbers[v] != w.Instrs[v].Number
}

func (w *emitter) blockMoved(n graph.Node) bool {
	return w.blockNumbers != nil && w.blockNumbers[n] != w.number(n)
}

// copy writes a piece of the old text.
func (w *emitter) copy(start, end int32) {
	if start != w.run.End {
		w.flush()
		w.run.Start = start
	}
	w.run.End = end
}

func (w *emitter) flush() {
	run := w.Func.Text[w.run.Start:w.run.End]
	switch w.run.Start = w.run.End; {
	case len(run) >= 256:
		w.parts, w.fresh = append(w.parts, string(w.fresh), run), w.fresh[:0]
	case len(w.fresh) >= 64<<10:
		w.parts, w.fresh = append(w.parts, string(w.fresh)), append(w.fresh[:0], run...)
	default:
		w.fresh = append(w.fresh, run...)
	}
}

func (w *emitter) write(parts ...string) {
	w.flush()
	for _, part := range parts {
		w.fresh = append(w.fresh, part...)
	}
}

func (w *emitter) writeNumber(prefix string, n int64) {
	w.write(prefix)
	w.fresh = strconv.AppendInt(w.fresh, int64(n), 10)
}

// startLine ends the line, unless it is empty.
func (w *emitter) startLine() {
	w.flush()
	if n := len(w.fresh); n > 0 && w.fresh[n-1] != '\n' || n == 0 && !strings.HasSuffix(w.parts[len(w.parts)-1], "\n") {
		w.write(w.newline)
	}
}

func (w *emitter) value(v body.Value) {
	if w.valueMoved(v) {
		w.writeNumber("%", w.valueNumbers[v])
	} else {
		w.write(w.Spell(v))
	}
}

func (w *emitter) label(sigil string, n graph.Node) {
	switch {
	case w.blockMoved(n):
		w.writeNumber(sigil, w.blockNumbers[n])
	case w.number(n) >= 0:
		w.writeNumber(sigil, w.number(n))
	default:
		w.write(sigil, syntax.QuoteName(w.BlockName(n)))
	}
}

func (w *emitter) block(n graph.Node) {
	var end branch
	var lead int32 // where the text that the next instruction owns starts
	if w.isNew(n) {
		w.newHead(n)
		if end = w.branches[n]; end.selector != body.None {
			w.newLine(end.selector)
		}
	} else {
		w.head(n)
		lead = w.Blocks[n].Head.End
	}
	w.instructions(n, func(v body.Value, inPlace bool) {
		in := &w.Instrs[v]
		switch {
		case !inPlace:
			w.newLine(v)
			return
		case w.isGone(v): // keep the comments before it
			w.copy(lead, lead+int32(strings.LastIndexByte(w.Func.Text[lead:in.Start], '\n')+1))
			w.startLine()
		case w.differs(v):
			w.copy(lead, in.Start)
			w.instruction(v)
			w.copy(w.oldEnd(v), in.End)
		default:
			w.copy(lead, in.End)
		}
		lead = in.End
	})
	if w.isNew(n) {
		w.newTerminator(n, end)
	}
}

// oldEnd returns where the input's text of v ends.
func (w *emitter) oldEnd(v body.Value) int32 {
	in := &w.Instrs[v]
	if in.State&body.Edited == 0 {
		return in.Start + int32(len(in.Text))
	}
	w.Parser.Lexer = syntax.Lexer{Src: w.Func.Text}
	w.Parser.Seek(in.Start)
	w.Parser.Instruction()
	return w.Parser.PrevEnd
}

func (w *emitter) newLine(v body.Value) {
	w.startLine()
	w.write(w.indent)
	w.instruction(v)
	w.write(w.newline)
}

func (w *emitter) operandDiffers(o *body.Operand) bool {
	return o.Role != body.DeadUse && (o.Changed || w.valueMoved(o.Value))
}

func (w *emitter) differs(v body.Value) bool {
	in := &w.Instrs[v]
	if in.State&body.Edited != 0 || in.State&body.HasName != 0 && w.valueMoved(v) {
		return true
	}
	if in.Op == syntax.OpPhi {
		return w.phiDiffers(w.Phi(v))
	}
	for i := in.First; i < in.First+in.Count && (w.usesChanged || w.renumber); i++ {
		if w.operandDiffers(&w.Operands[i]) {
			return true
		}
	}
	return in.Op.IsTerminator() && w.labelsDiffer(in)
}

func (w *emitter) labelsDiffer(in *body.Instr) bool {
	return in.State&body.Edited != 0 || w.layout[in.Block].succsChanged || w.blockNumbers != nil && slices.ContainsFunc(w.Graph.Succs(in.Block), w.blockMoved)
}

func (w *emitter) phiDiffers(p *body.Phi) bool {
	return p.Changed || w.valueNumbers != nil && slices.ContainsFunc(p.Entries, func(i int32) bool {
		return w.valueMoved(w.Operands[i].Value) || w.blockMoved(w.Operands[i].From)
	})
}

// instruction writes the text of v, with the names that have changed.
func (w *emitter) instruction(v body.Value) {
	in, at := &w.Instrs[v], int32(0)
	if in.State&body.HasName != 0 && w.valueMoved(v) {
		w.value(v)
		at = int32(len(w.Spell(v)))
	}
	if in.Op == syntax.OpPhi {
		if p := w.Phi(v); w.phiDiffers(p) {
			w.write(in.Text[at:p.List.Start])
			w.phiEntries(in.Block, p)
			at = p.List.End
		}
		w.write(in.Text[at:])
		return
	}
	for i := in.First; i < in.First+in.Count; i++ {
		if o := &w.Operands[i]; w.operandDiffers(o) {
			w.write(in.Text[at:o.Text.Start])
			w.value(o.Value)
			at = o.Text.End
		}
	}
	if in.Op.IsTerminator() && w.labelsDiffer(in) { // labels follow all operands
		labels, succs := w.Reparse(v).Labels, w.Graph.Succs(in.Block)
		first := 0
		if len(labels) > 1 && labels[0].Start > labels[1].Start { // a catchswitch's first edge is written last
			first = 1
		}
		for k := range labels {
			i := (first + k) % len(labels)
			if old := in.Text[labels[i].Start+1 : labels[i].End]; w.blockMoved(succs[i]) || syntax.SymbolOf(old) != w.blockSymbol(succs[i]) {
				w.write(in.Text[at:labels[i].Start])
				w.label("%", succs[i])
				at = labels[i].End
			}
		}
	}
	w.write(in.Text[at:])
}

func (w *emitter) phiEntries(n graph.Node, p *body.Phi) {
	for _, pred := range w.Graph.Preds(n) {
		w.Counts[pred]++
	}
	open := "[ "
	for _, i := range p.Entries {
		for o := &w.Operands[i]; o.Role != body.DeadUse && w.Counts[o.From] > 0; w.Counts[o.From]-- {
			w.write(open)
			w.value(o.Value)
			w.label(", %", o.From)
			w.write(" ]")
			open = ", [ "
		}
	}
}

func (w *emitter) newTerminator(n graph.Node, b branch) {
	switch succs := w.Graph.Succs(n); {
	case len(succs) == 0:
		w.write(w.indent, "unreachable")
	case b.selector == body.None:
		w.write(w.indent)
		w.label("br label %", succs[0])
	default:
		w.write(w.indent, "switch i32 ", w.Spell(b.selector))
		w.label(", label %", succs[0])
		w.write(" [", w.newline)
		for i, succ := range succs[1:] {
			w.write(w.indent, w.indent)
			w.writeNumber("i32 ", int64(i+1))
			w.label(", label %", succ)
			w.write(w.newline)
		}
		w.write(w.indent, "]")
	}
	w.write(attach("!dbg", b.dbg), attach("!llvm.loop", b.loop), w.newline)
}
