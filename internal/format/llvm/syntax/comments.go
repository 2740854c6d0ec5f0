package syntax

// The comments that LLVM prints on the line of a label.
const (
	PredsComment   = "; preds = "
	NoPredsComment = "; No predecessors!"
	LabelComment   = "; <label>:" // LLVM 8 and older, in place of a numbered label
	CommentColumn  = 50
)
