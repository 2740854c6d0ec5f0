package rewrite

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// labelOf returns the label of block n of the input, which is empty if it has none.
func (w *emitter) labelOf(n graph.Node) syntax.Span {
	l := syntax.Lexer{Src: w.old}
	l.Seek(w.Func.Offsets[n].Start)
	if l.Kind != syntax.Label {
		return syntax.Span{}
	}
	return l.Tok
}

// headEnd returns the end of the text that the label of n owns. Without a label,
// the lines before the first instruction stand for it.
func (w *emitter) headEnd(n graph.Node) int32 {
	if label := w.labelOf(n); label.End != 0 {
		return syntax.LineEnd(w.old, label.End)
	}
	return syntax.LastLine(w.old, syntax.Span{Start: w.startOf(n), End: w.Func.Offsets[n].Start})
}

// updateHead keeps the label of n, and the comment that lists its predecessors, true.
func (w *emitter) updateHead(n graph.Node) {
	var comment syntax.Span
	label := w.labelOf(n)
	if label.End != 0 {
		comment = syntax.LastComment(w.old, syntax.Span{Start: label.End, End: syntax.LineEnd(w.old, label.End)})
	} else {
		comment = syntax.LastComment(w.old, syntax.Span{Start: w.startOf(n), End: w.headEnd(n)})
		if strings.HasPrefix(w.old[comment.Start:comment.End], syntax.LabelComment) {
			label.Start = comment.Start + int32(len(syntax.LabelComment))
		}
	}
	if w.blockMoved(n) && label.Start != 0 && syntax.IsDigit(w.old[label.Start]) {
		w.keep(label.Start)
		w.label("", n)
		w.skip(int32(syntax.WordEnd(w.old, int(label.Start))))
	}

	text := w.old[comment.Start:comment.End]
	i := 0
	if !strings.HasPrefix(text, syntax.PredsComment) {
		i = max(strings.Index(text, syntax.PredsComment), strings.Index(text, syntax.NoPredsComment))
	}
	comment.Start += int32(i)
	switch {
	case i < 0:
	case w.layout[n].predsChanged:
		w.keep(comment.Start)
		w.predsComment(n)
		w.skip(comment.End)
	default:
		w.renumberComment(comment)
	}
}

// renumberComment updates the blocks in a comment whose numbers have changed.
func (w *emitter) renumberComment(comment syntax.Span) {
	text := w.old[:comment.End]
	for i := int(comment.Start); i < len(text); i++ {
		if text[i] != '%' {
			continue
		}
		end := syntax.WordEnd(text, i+1)
		if n, ok := w.BlockNamed(syntax.SymbolOf(text[i+1 : end])); ok && w.blockMoved(n) {
			w.keep(int32(i))
			w.label("%", n)
			w.skip(int32(end))
		}
	}
}

func (w *emitter) newHead(n graph.Node) {
	const padding = "                                                  "
	name := w.BlockSymbol(n).Spelling()
	w.startLine()
	w.write(w.newline, name, ":")
	if w.showsPreds {
		w.write(padding[:max(syntax.CommentColumn-len(name)-1, 1)])
		w.predsComment(n)
	}
	w.write(w.newline)
}

// predsComment lists the predecessors, the last one first as LLVM does.
func (w *emitter) predsComment(n graph.Node) {
	w.nodes = append(w.nodes[:0], w.edges.Preds(n)...)
	slices.Sort(w.nodes)
	if len(w.nodes) == 0 {
		w.write(syntax.NoPredsComment)
	}
	before := syntax.PredsComment + "%"
	for _, pred := range slices.Backward(w.nodes) {
		w.label(before, pred)
		before = ", %"
	}
}
