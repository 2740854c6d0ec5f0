package gossa

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
)

// position returns where instr is written. A phi is written nowhere: its own
// Pos is the declaration of its variable.
func position(instr ssa.Instruction) token.Pos {
	if _, ok := instr.(*ssa.Phi); ok {
		return token.NoPos
	}
	return instr.Pos()
}

// Pos returns the source position of node n: that of its loop if it is the
// header of a natural one, else that of its first instruction that has any.
// A block that only jumps has token.NoPos.
func (f *Function) Pos(n graph.Node) token.Pos {
	if stmt := f.headedStmt(n); stmt != nil {
		return stmt.Pos()
	}
	for _, instr := range f.Block(n).Instrs {
		if pos := position(instr); pos.IsValid() {
			return pos
		}
	}
	return token.NoPos
}

// headedStmt returns the statement of the natural loop that n heads, or nil.
func (f *Function) headedStmt(n graph.Node) ast.Stmt {
	if l := f.loopOf[n]; l != nil && l.f == f && l.header == n {
		return l.stmt
	}
	return nil
}

// InstrAt returns the instruction for the source at pos, and so its block. That
// is the instruction with this very position, or else the first in the smallest
// expression or statement around pos that has any. It may belong to a function
// nested in f.
//
// There is none in a statement that leaves no trace in SSA form, such as
// "break" or "x = 1".
func (f *Function) InstrAt(pos token.Pos) (instr ssa.Instruction, ok bool) {
	if f.fn.Syntax() == nil {
		return nil, false
	}
	var around []ast.Node // from the innermost statement inwards
	ast.Inspect(f.fn.Syntax(), func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || pos >= n.End() {
			return false
		}
		if _, ok := n.(ast.Stmt); ok {
			around = around[:0]
		}
		if _, ok := n.(*ast.BlockStmt); !ok {
			around = append(around, n)
		}
		return true
	})
	instr, ok = f.firstIn(pos, pos+1)
	for i := len(around) - 1; i >= 0 && !ok; i-- {
		instr, ok = f.firstIn(around[i].Pos(), around[i].End())
	}
	return instr, ok
}

func (f *Function) firstIn(from, end token.Pos) (ssa.Instruction, bool) {
	placed := f.placed()
	i, _ := slices.BinarySearchFunc(placed, from, func(instr ssa.Instruction, pos token.Pos) int {
		return cmp.Compare(instr.Pos(), pos)
	})
	if i == len(placed) || placed[i].Pos() >= end {
		return nil, false
	}
	return placed[i], true
}

func (f *Function) sortInstructions() (placed []ssa.Instruction) {
	for fn := range withNested(f.fn) {
		for _, b := range fn.Blocks {
			for _, instr := range b.Instrs {
				if position(instr).IsValid() {
					placed = append(placed, instr)
				}
			}
		}
	}
	slices.SortStableFunc(placed, func(a, b ssa.Instruction) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return placed
}
