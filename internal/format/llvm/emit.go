package llvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
)

// A rewritten is the outcome of a transform.
type rewritten struct {
	names   []string        // of the new blocks
	parts   []string        // the new text, or nil if nothing has changed
	numbers map[int32]int32 // the new numbers of blocks whose address is taken
}

// An emitter writes an edited body. What has not changed is not even copied:
// long runs of the old text become parts of the new.
type emitter struct {
	*editor
	parts   []string
	fresh   []byte // the part being written
	run     span   // the old text that follows it
	newline string
	indent  string

	valueNumbers, blockNumbers []int32 // nil unless they differ from the input's
	showsPreds                 bool
	preds                      []graph.Node
}

func (e *editor) emit(r *rewritten) {
	text := e.f.text
	w := &emitter{editor: e, newline: "\n", indent: "  ", showsPreds: strings.Contains(text, predsComment)}
	sample := text
	if !strings.Contains(text, "\n") {
		sample = e.f.module.pieces[0].text + e.f.module.pieces[len(e.f.module.pieces)-1].text
	}
	if line, _, _ := strings.Cut(sample, "\n"); strings.HasSuffix(line, "\r") {
		w.newline = "\r\n"
	}
	if first := e.values[e.blocks[0].values[0]]; text[first.start-1] == '\t' {
		w.indent = "\t"
	}
	for i := 0; e.usesChanged && i < len(e.operands); i++ {
		e.used(int32(i))
	}
	e.counts = dense.Extend(e.counts, len(e.layout))
	if e.renumber {
		w.renumberAll(r)
	}
	w.copy(0, e.start)
	for n := e.first; n != graph.None; n = e.layout[n].next {
		w.block(n)
	}
	if e.f.directives != 0 { // the uses have changed, and their order means nothing
		w.startLine()
		w.write("}")
	} else {
		w.copy(e.end, int32(len(text)))
	}
	w.flush()
	r.parts = append(w.parts, string(w.fresh))
}

// renumberAll closes the gaps and restores the order of numbers, as LLVM before 18 demands.
func (w *emitter) renumberAll(r *rewritten) {
	w.valueNumbers, w.blockNumbers = make([]int32, len(w.values)), make([]int32, len(w.layout))
	next := int32(0)
	give := func(old int32) int32 {
		if old < 0 {
			return old
		}
		next++
		return next - 1
	}
	for v := range w.values {
		if w.valueNumbers[v] = w.values[v].number; w.values[v].op == opArgument && w.values[v].number >= 0 {
			next = w.values[v].number + 1
		}
	}
	for n := w.first; n != graph.None; n = w.layout[n].next {
		old := w.number(n)
		if w.blockNumbers[n] = give(old); w.blockNumbers[n] != old && w.f.module.isAddressed(w.f.name, symbol{number: old}) {
			if r.numbers == nil {
				r.numbers = make(map[int32]int32)
			}
			r.numbers[old] = w.blockNumbers[n]
		}
		w.instructions(n, func(v value, inPlace bool) {
			if !inPlace || !w.isGone(v) {
				w.valueNumbers[v] = give(w.values[v].number)
			}
		})
	}
}

func (w *emitter) valueMoved(v value) bool {
	return w.valueNumbers != nil && w.valueNumbers[v] != w.values[v].number
}

func (w *emitter) blockMoved(n graph.Node) bool {
	return w.blockNumbers != nil && w.blockNumbers[n] != w.number(n)
}

// copy writes a piece of the old text.
func (w *emitter) copy(start, end int32) {
	if start != w.run.end {
		w.flush()
		w.run.start = start
	}
	w.run.end = end
}

func (w *emitter) flush() {
	run := w.f.text[w.run.start:w.run.end]
	switch w.run.start = w.run.end; {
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

func (w *emitter) writeNumber(prefix string, n int32) {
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

func (w *emitter) value(v value) {
	if w.valueMoved(v) {
		w.writeNumber("%", w.valueNumbers[v])
	} else {
		w.write(w.spell(v))
	}
}

func (w *emitter) label(sigil string, n graph.Node) {
	switch {
	case w.blockMoved(n):
		w.writeNumber(sigil, w.blockNumbers[n])
	case w.number(n) >= 0:
		w.writeNumber(sigil, w.number(n))
	default:
		w.write(sigil, quoteName(w.f.BlockName(n)))
	}
}

func (w *emitter) block(n graph.Node) {
	var end branch
	var lead int32 // where the text that the next instruction owns starts
	if w.isNew(n) {
		w.newHead(n)
		if end = w.branches[n]; end.selector != none {
			w.newLine(end.selector)
		}
	} else {
		w.head(n)
		lead = w.blocks[n].head.end
	}
	w.instructions(n, func(v value, inPlace bool) {
		in := &w.values[v]
		switch {
		case !inPlace:
			w.newLine(v)
			return
		case w.isGone(v): // keep the comments before it
			w.copy(lead, lead+int32(strings.LastIndexByte(w.f.text[lead:in.start], '\n')+1))
			w.startLine()
		case w.differs(v):
			w.copy(lead, in.start)
			w.instruction(v)
			w.copy(w.oldEnd(v), in.end)
		default:
			w.copy(lead, in.end)
		}
		lead = in.end
	})
	if w.isNew(n) {
		w.newTerminator(n, end)
	}
}

// oldEnd returns where the input's text of v ends.
func (w *emitter) oldEnd(v value) int32 {
	in := &w.values[v]
	if in.state&edited == 0 {
		return in.start + int32(len(in.text))
	}
	w.p.lexer = lexer{src: w.f.text}
	w.p.seek(in.start)
	w.p.instruction()
	return w.p.prevEnd
}

func (w *emitter) newLine(v value) {
	w.startLine()
	w.write(w.indent)
	w.instruction(v)
	w.write(w.newline)
}

func (w *emitter) operandDiffers(o *operand) bool {
	return o.role != deadUse && (o.changed || w.valueMoved(o.value))
}

func (w *emitter) differs(v value) bool {
	in := &w.values[v]
	if in.state&edited != 0 || in.state&hasName != 0 && w.valueMoved(v) {
		return true
	}
	if in.op == opPhi {
		return w.phiDiffers(w.phi(v))
	}
	for i := in.first; i < in.first+in.count && (w.usesChanged || w.renumber); i++ {
		if w.operandDiffers(&w.operands[i]) {
			return true
		}
	}
	return in.op.isTerminator() && w.labelsDiffer(in)
}

func (w *emitter) labelsDiffer(in *instr) bool {
	return in.state&edited != 0 || w.layout[in.block].succsChanged || w.blockNumbers != nil && slices.ContainsFunc(w.g.Succs(in.block), w.blockMoved)
}

func (w *emitter) phiDiffers(p *phi) bool {
	return p.changed || w.valueNumbers != nil && slices.ContainsFunc(p.entries, func(i int32) bool {
		return w.valueMoved(w.operands[i].value) || w.blockMoved(w.operands[i].from)
	})
}

// instruction writes the text of v, with the names that have changed.
func (w *emitter) instruction(v value) {
	in, at := &w.values[v], int32(0)
	if in.state&hasName != 0 && w.valueMoved(v) {
		w.value(v)
		at = int32(len(w.spell(v)))
	}
	if in.op == opPhi {
		if p := w.phi(v); w.phiDiffers(p) {
			w.write(in.text[at:p.list.start])
			w.phiEntries(in.block, p)
			at = p.list.end
		}
		w.write(in.text[at:])
		return
	}
	for i := in.first; i < in.first+in.count; i++ {
		if o := &w.operands[i]; w.operandDiffers(o) {
			w.write(in.text[at:o.text.start])
			w.value(o.value)
			at = o.text.end
		}
	}
	if in.op.isTerminator() && w.labelsDiffer(in) { // labels follow all operands
		labels, succs := w.reparse(v).labels, w.g.Succs(in.block)
		first := 0
		if len(labels) > 1 && labels[0].start > labels[1].start { // a catchswitch's first edge is written last
			first = 1
		}
		for k := range labels {
			i := (first + k) % len(labels)
			if old := in.text[labels[i].start+1 : labels[i].end]; w.blockMoved(succs[i]) || symbolOf(old) != w.blockSymbol(succs[i]) {
				w.write(in.text[at:labels[i].start])
				w.label("%", succs[i])
				at = labels[i].end
			}
		}
	}
	w.write(in.text[at:])
}

func (w *emitter) phiEntries(n graph.Node, p *phi) {
	for _, pred := range w.g.Preds(n) {
		w.counts[pred]++
	}
	open := "[ "
	for _, i := range p.entries {
		for o := &w.operands[i]; o.role != deadUse && w.counts[o.from] > 0; w.counts[o.from]-- {
			w.write(open)
			w.value(o.value)
			w.label(", %", o.from)
			w.write(" ]")
			open = ", [ "
		}
	}
}

func (w *emitter) newTerminator(n graph.Node, b branch) {
	switch succs := w.g.Succs(n); {
	case len(succs) == 0:
		w.write(w.indent, "unreachable")
	case b.selector == none:
		w.write(w.indent)
		w.label("br label %", succs[0])
	default:
		w.write(w.indent, "switch i32 ", w.spell(b.selector))
		w.label(", label %", succs[0])
		w.write(" [", w.newline)
		for i, succ := range succs[1:] {
			w.write(w.indent, w.indent)
			w.writeNumber("i32 ", int32(i+1))
			w.label(", label %", succ)
			w.write(w.newline)
		}
		w.write(w.indent, "]")
	}
	w.write(attach("!dbg", b.dbg), attach("!llvm.loop", b.loop), w.newline)
}
