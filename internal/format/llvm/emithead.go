package llvm

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
)

// The comments that LLVM prints on the line of a label.
const (
	predsComment   = "; preds = "
	noPredsComment = "; No predecessors!"
	labelComment   = "; <label>:" // LLVM 8 and older, in place of a numbered label
	commentColumn  = 50
)

// head writes the label of a block of the input, and keeps its comments true.
func (w *emitter) head(n graph.Node) {
	b, text, predsChanged := &w.blocks[n], w.f.text, w.layout[n].predsChanged
	if !predsChanged && w.blockNumbers == nil {
		w.copy(b.head.start, b.head.end)
		return
	}
	at := w.f.blocks[n].start // of the label
	if at >= b.head.end {
		lines := strings.TrimRight(text[b.head.start:b.head.end], "\r\n")
		at = b.head.start + int32(strings.LastIndexByte(lines, '\n')+1)
		if strings.HasPrefix(text[at:b.head.end], labelComment) {
			at += int32(len(labelComment))
		}
	}
	w.copy(b.head.start, at)
	if w.blockMoved(n) && at < b.head.end && isDigit(text[at]) {
		w.label("", n)
		at = int32(wordEnd(text, int(at)))
	}
	line := strings.TrimRight(text[at:b.head.end], "\r\n")
	if i := max(strings.LastIndex(line, predsComment), strings.LastIndex(line, noPredsComment)); i >= 0 && !strings.Contains(line[i:], `":`) {
		if predsChanged {
			w.copy(at, at+int32(i))
			w.predsComment(n)
			at += int32(len(line))
		} else {
			at = w.renumberComment(at, span{at + int32(i), at + int32(len(line))})
		}
	}
	w.copy(at, b.head.end)
}

// renumberComment writes from at on, as far as the last block in comment whose
// number has changed, and returns where it stopped.
func (w *emitter) renumberComment(at int32, comment span) int32 {
	text := w.f.text[:comment.end]
	for i := int(comment.start); i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		end := wordEnd(text, i+1)
		if found := w.find(symbolOf(text[i+1 : end])); found < none {
			if n := graph.Node(^found); w.blockMoved(n) {
				w.copy(at, int32(i))
				w.label("%", n)
				at = int32(end)
			}
		}
	}
	return at
}

func (w *emitter) newHead(n graph.Node) {
	name := quoteName(w.f.BlockName(n))
	w.startLine()
	w.write(w.newline, name, ":")
	if w.showsPreds {
		w.write(strings.Repeat(" ", max(commentColumn-len(name)-1, 1)))
		w.predsComment(n)
	}
	w.write(w.newline)
}

// predsComment lists the predecessors, the last one first as LLVM does.
func (w *emitter) predsComment(n graph.Node) {
	w.preds = append(w.preds[:0], w.g.Preds(n)...)
	if slices.Sort(w.preds); len(w.preds) == 0 {
		w.write(noPredsComment)
	}
	before := predsComment + "%"
	for _, pred := range slices.Backward(w.preds) {
		w.label(before, pred)
		before = ", %"
	}
}
