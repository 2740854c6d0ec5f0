package rewrite

import (
	"iter"
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// An emitter writes an edited body. It walks the layout, in which the blocks of
// the input keep their order, and looks at the text only where something has changed.
//
// An instruction owns the rest of its line if that holds no more code, and so
// does a label. The blank lines and comments after that belong to what follows.
type emitter struct {
	*editor
	patcher
	edges      edges
	indent     string
	showsPreds bool

	valueNumbers, blockNumbers []int64 // nil unless they differ from the input's

	// The terminator of block peeked ends at peekedEnd.
	peeked    graph.Node
	peekedEnd int32
}

// hugeBlocks is the size from which a function's new text is not held in memory.
// Tests lower it.
var hugeBlocks = 1 << 16

// emit leaves the new text in r or, for a huge function, the means to write it.
func (e *editor) emit(r *Result) {
	w := newEmitter(e)
	if e.renumbers() {
		r.numbers = w.renumber()
	}
	if len(e.layout) >= hugeBlocks && !e.Func.TakesAddress {
		w.edges, r.later = w.saveEdges(), w
		e.Keep()
		e.a, e.Graph = nil, nil
		return
	}
	w.function()
	r.parts, e.buffer = w.parts, w.fresh
}

// function writes the text. All that it parses has been parsed before, by the
// body or the skim, so it cannot be refused.
func (w *emitter) function() {
	e := w.editor
	next := graph.Node(0) // the first block of the input that has not been passed
	for n := e.first; n != graph.None; n = e.layout[n].next {
		if e.IsNew(n) {
			w.keep(w.startOf(next))
			w.newBlock(n)
			continue
		}
		w.skipBlocks(next, n)
		w.oldBlock(n)
		next = n + 1
	}
	end := graph.Node(len(e.Func.Blocks))
	w.skipBlocks(next, end)
	if e.Func.Directives != 0 { // the uses have changed, and their order means nothing
		w.keep(w.startOf(end))
		w.startLine()
		w.write("}")
	} else {
		w.keep(int32(len(w.old)))
	}
	w.finish()
}

// newEmitter takes the line ends, the indent and the comments after labels from the input.
func newEmitter(e *editor) *emitter {
	text, pieces := e.Func.Text, e.Func.Module.Pieces
	w := &emitter{editor: e, patcher: patcher{old: text, newline: "\n", fresh: e.buffer}, edges: e.Graph, indent: "  ", peeked: graph.None}
	w.showsPreds = strings.Contains(text, syntax.PredsComment)
	for _, sample := range [...]string{text, pieces[0].Text, pieces[len(pieces)-1].Text} {
		if line, _, found := strings.Cut(sample, "\n"); found {
			if strings.HasSuffix(line, "\r") {
				w.newline = "\r\n"
			}
			break
		}
	}
	l := syntax.Lexer{Src: text}
	l.Seek(e.Func.Offsets[0].Start)
	l.Accept(syntax.Label)
	if text[l.Tok.Start-1] == '\t' {
		w.indent = "\t"
	}
	return w
}

// startOf returns where the text that block n of the input owns starts, which is
// where that of the block before ends.
func (w *emitter) startOf(n graph.Node) int32 {
	switch {
	case n == 0:
		return syntax.LineEnd(w.old, w.Start())
	case w.IsParsed(n - 1):
		return syntax.LineEnd(w.old, w.Span(w.Terminator(n-1)).End)
	case w.peeked != n-1:
		w.peek(n - 1)
	}
	return syntax.LineEnd(w.old, w.peekedEnd)
}

func (w *emitter) peek(n graph.Node) *syntax.Parser {
	p := w.PeekTerminator(n)
	w.peeked, w.peekedEnd = n, p.PrevEnd
	return p
}

// skipBlocks leaves out those from first up to end, which have been removed.
func (w *emitter) skipBlocks(first, end graph.Node) {
	if first < end {
		w.keep(w.startOf(first))
		w.skip(w.startOf(end))
	}
}

// oldBlock patches a block of the input.
func (w *emitter) oldBlock(n graph.Node) {
	at := w.layout[n]
	if at.predsChanged || w.blockNumbers != nil {
		w.updateHead(n)
	}
	before := body.None
	lead := func() int32 { // where the text that the next instruction owns starts
		if before == body.None {
			return w.headEnd(n)
		}
		return syntax.LineEnd(w.old, w.Span(before).End)
	}
	if at.phis != 0 {
		for _, v := range w.Phis(n) {
			if w.Is(v, body.Moved) {
				w.keep(lead())
				w.newLine(v)
			}
		}
	}
	for _, v := range w.Parsed(n) {
		if w.Op(v).IsTerminator() {
			for _, added := range w.appendAdded(w.list[:0], n) {
				w.keep(lead())
				w.newLine(added)
			}
		}
		switch span := w.Span(v); {
		case w.isGone(v): // the comments on the lines before it stay
			w.keep(syntax.LastLine(w.old, syntax.Span{Start: lead(), End: span.Start}))
			w.skip(syntax.LineEnd(w.old, span.End))
			w.startLine()
		case w.differs(v):
			w.keep(span.Start)
			w.instruction(v)
			w.skip(span.End)
		}
		before = v
	}
	if at.succsChanged && !w.IsParsed(n) {
		for label, succ := range w.changedLabels(n, w.peek(n)) {
			w.keep(label.Start)
			w.label("%", succ)
			w.skip(label.End)
		}
	}
}

func (w *emitter) newBlock(n graph.Node) {
	w.newHead(n)
	if w.layout[n].phis != 0 || len(w.added) > 0 {
		for _, v := range w.current(n) {
			w.newLine(v)
		}
	}
	end := w.branches[n]
	switch succs := w.edges.Succs(n); {
	case len(succs) == 0:
		w.write(w.indent, "unreachable")
	case end.selector == body.None:
		w.write(w.indent)
		w.label("br label %", succs[0])
	default:
		w.write(w.indent, "switch i32 ")
		w.value(w.Current(end.selector))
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
	w.write(attach("!dbg", end.dbg), attach("!llvm.loop", end.loop), w.newline)
}

func (w *emitter) newLine(v body.Value) {
	w.startLine()
	w.write(w.indent)
	w.instruction(v)
	w.write(w.newline)
}

// differs reports whether v can no longer be written as the input has it.
func (w *emitter) differs(v body.Value) bool {
	switch op := w.Op(v); {
	case w.Is(v, body.Edited) || w.Is(v, body.HasName) && w.valueMoved(v):
		return true
	case op == syntax.OpPhi:
		return w.entriesDiffer(v)
	case op.IsTerminator() && w.labelsDiffer(v):
		return true
	}
	return (w.UsesChanged || w.valueNumbers != nil) && slices.ContainsFunc(w.Operands(v), w.operandDiffers)
}

func (w *emitter) operandDiffers(o body.Operand) bool { return o.Changed || w.valueMoved(o.Value) }

func (w *emitter) labelsDiffer(terminator body.Value) bool {
	n := w.Block(terminator)
	return w.Is(terminator, body.Edited) || w.layout[n].succsChanged || w.blockNumbers != nil && slices.ContainsFunc(w.edges.Succs(n), w.blockMoved)
}

func (w *emitter) entriesDiffer(phi body.Value) bool {
	if _, changed := w.EntryList(phi); changed || w.valueNumbers == nil {
		return changed
	}
	for pred, v := range w.Entries(phi) {
		if w.valueMoved(v) || w.blockMoved(pred) {
			return true
		}
	}
	return false
}

// instruction writes the text of v, with the names that have changed.
func (w *emitter) instruction(v body.Value) {
	text, at := w.Text(v), int32(0)
	replace := func(place syntax.Span) {
		w.writeApart(text[at:place.Start])
		at = place.End
	}
	if w.Is(v, body.HasName) && w.valueMoved(v) {
		replace(syntax.Span{End: int32(len(w.Spell(v)))})
		w.value(v)
	}
	op := w.Op(v)
	if op != syntax.OpPhi {
		for _, o := range w.Operands(v) {
			if w.operandDiffers(o) {
				replace(o.Text)
				w.value(o.Value)
			}
		}
	} else if w.entriesDiffer(v) {
		list, _ := w.EntryList(v)
		replace(list)
		w.entries(v)
	}
	if op.IsTerminator() && w.labelsDiffer(v) { // labels follow all operands
		for label, succ := range w.changedLabels(w.Block(v), w.Reparse(v)) {
			replace(label)
			w.label("%", succ)
		}
	}
	w.writeApart(text[at:])
}

// changedLabels yields the labels in p, the terminator of n, that no longer name
// the successor, in the order of the text.
func (w *emitter) changedLabels(n graph.Node, p *syntax.Parser) iter.Seq2[syntax.Span, graph.Node] {
	return func(yield func(syntax.Span, graph.Node) bool) {
		labels, succs := p.Labels, w.edges.Succs(n)
		first := 0
		if len(labels) > 1 && labels[0].Start > labels[1].Start { // a catchswitch's first edge is written last
			first = 1
		}
		for k := range labels {
			i := (first + k) % len(labels)
			same := !w.blockMoved(succs[i]) && syntax.SymbolOf(p.Slice(labels[i])[1:]) == w.BlockSymbol(succs[i])
			if !same && !yield(labels[i], succs[i]) {
				return
			}
		}
	}
}

// entries writes those of a phi, each once for every edge from its block.
func (w *emitter) entries(phi body.Value) {
	w.counts = dense.Extend(w.counts, len(w.layout))
	for _, pred := range w.edges.Preds(w.Block(phi)) {
		w.counts[pred]++
	}
	open := "[ "
	for pred, v := range w.Entries(phi) {
		for range w.counts[pred] {
			w.write(open)
			w.value(v)
			w.label(", %", pred)
			w.write(" ]")
			open = ", [ "
		}
		w.counts[pred] = 0
	}
}
