package inspect

import (
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A position is the line, column, scope and inlining of a DILocation, which copies of
// an instruction share even where their nodes differ.
type position [4]string

// positionOf returns the zero position for an instruction without a line.
func (e *examiner) positionOf(v body.Value) position {
	if op := e.Op(v); op == syntax.OpPhi || op == syntax.OpDebug {
		return position{}
	}
	_, at := e.Func.Module.Fields(e.Attachment(v, "!dbg"), "line:", "column:", "scope:", "inlinedAt:")
	if at[0] == "0" {
		return position{}
	}
	return at
}

// addPositions adds those of the own blocks of l to a set.
func (e *examiner) addPositions(l *loop, set map[position]bool) {
	for n := range l.OwnBlocks() {
		for _, v := range e.Instructions(n) {
			if at := e.positionOf(v); at != (position{}) {
				set[at] = true
			}
		}
	}
}

// hasPositionIn reports whether an instruction in the own blocks of l has a position of a set.
func (e *examiner) hasPositionIn(l *loop, set map[position]bool) bool {
	for n := range l.OwnBlocks() {
		for _, v := range e.Instructions(n) {
			if len(set) > 0 && set[e.positionOf(v)] {
				return true
			}
		}
	}
	return false
}
