package rewrite

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// head writes the label of a block of the input, and keeps its comments true.
func (w *emitter) head(n graph.Node) {
	b, text, predsChanged := &w.Blocks[n], w.Func.Text, w.layout[n].predsChanged
	if !predsChanged && w.blockNumbers == nil {
		w.copy(b.Head.Start, b.Head.End)
		return
	}
	at := w.Func.Blocks[n].Start // of the label
	if at >= b.Head.End {
		lines := strings.TrimRight(text[b.Head.Start:b.Head.End], "\r\n")
		at = b.Head.Start + int32(strings.LastIndexByte(lines, '\n')+1)
		if strings.HasPrefix(text[at:b.Head.End], syntax.LabelComment) {
			at += int32(len(syntax.LabelComment))
		}
	}
	w.copy(b.Head.Start, at)
	if w.blockMoved(n) && at < b.Head.End && syntax.IsDigit(text[at]) {
		w.label("", n)
		at = int32(syntax.WordEnd(text, int(at)))
	}
	line := strings.TrimRight(text[at:b.Head.End], "\r\n")
	if i := max(strings.LastIndex(line, syntax.PredsComment), strings.LastIndex(line, syntax.NoPredsComment)); i >= 0 && !strings.Contains(line[i:], `":`) {
		if predsChanged {
			w.copy(at, at+int32(i))
			w.predsComment(n)
			at += int32(len(line))
		} else {
			at = w.renumberComment(at, syntax.Span{Start: at + int32(i), End: at + int32(len(line))})
		}
	}
	w.copy(at, b.Head.End)
}

// renumberComment writes from at on, as far as the last block in comment whose
// number has changed, and returns where it stopped.
func (w *emitter) renumberComment(at int32, comment syntax.Span) int32 {
	text := w.Func.Text[:comment.End]
	for i := int(comment.Start); i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		end := syntax.WordEnd(text, i+1)
		if found := w.Find(syntax.SymbolOf(text[i+1 : end])); found < body.None {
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
	name := syntax.QuoteName(w.BlockName(n))
	w.startLine()
	w.write(w.newline, name, ":")
	if w.showsPreds {
		w.write(strings.Repeat(" ", max(syntax.CommentColumn-len(name)-1, 1)))
		w.predsComment(n)
	}
	w.write(w.newline)
}

// PredsComment lists the predecessors, the last one first as LLVM does.
func (w *emitter) predsComment(n graph.Node) {
	w.preds = append(w.preds[:0], w.Graph.Preds(n)...)
	if slices.Sort(w.preds); len(w.preds) == 0 {
		w.write(syntax.NoPredsComment)
	}
	before := syntax.PredsComment + "%"
	for _, pred := range slices.Backward(w.preds) {
		w.label(before, pred)
		before = ", %"
	}
}
