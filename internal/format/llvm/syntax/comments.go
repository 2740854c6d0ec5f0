package syntax

// The comments that LLVM prints on the line of a label.
const (
	PredsComment   = "; preds = "
	NoPredsComment = "; No predecessors!"
	LabelComment   = "; <label>:" // LLVM 8 and older, in place of a numbered label
	CommentColumn  = 50
)

// LastLine returns where the last line starts in a gap between tokens, or gap.Start
// if none does. A line end within a /* comment */ starts none.
func LastLine(src string, gap Span) int32 {
	start := gap.Start
	for i := int(gap.Start); i < int(gap.End); i = CommentEnd(src, i) {
		if src[i] == '\n' {
			start = int32(i + 1)
		}
	}
	return start
}

// LastComment returns the last comment in a gap between tokens, if that starts
// with a semicolon, and otherwise an empty span.
func LastComment(src string, gap Span) (last Span) {
	for i := skipPadding(src, int(gap.Start)); i < int(gap.End); {
		end := CommentEnd(src, i)
		switch src[i] {
		case ';':
			last = Span{int32(i), int32(end)}
		case '/':
			last = Span{}
		}
		i = end
	}
	return last
}
