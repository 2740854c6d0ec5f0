package gosrc

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// Contents describes a block as the source has it, before any inlining.
func (f *function) Contents(n graph.Node) (c ir.Contents) {
	for _, instr := range f.block(n).Instrs {
		c.Instructions++
		switch instr := instr.(type) {
		case *ssa.If:
			c.Conditional = true
		case *ssa.Panic:
			if instr.Pos().IsValid() { // and is not one of those around a range over a function
				c.Panic = ir.OtherPanic
			}
		case *ssa.BinOp:
			if _, isConstant := instr.Y.(*ssa.Const); !isConstant && (instr.Op == token.QUO || instr.Op == token.REM) {
				c.Divisions++
			}
		case *ssa.Call:
			if _, isBuiltin := instr.Call.Value.(*ssa.Builtin); !isBuiltin {
				c.Calls = append(c.Calls, f.callOf(instr.Call))
			}
		}
	}
	return c
}

// callOf names a callee as the caller's package would.
func (f *function) callOf(call ssa.CallCommon) ir.Call {
	if call.IsInvoke() {
		return ir.Call{Name: call.Method.FullName(), Title: call.Method.Name()}
	}
	callee := call.StaticCallee()
	if callee == nil {
		return ir.Call{}
	}
	title := callee.RelString(f.fn.Pkg.Pkg)
	if object, ok := callee.Object().(*types.Func); ok && object.Pkg() != nil {
		title = strings.Replace(title, object.Pkg().Path()+".", object.Pkg().Name()+".", 1)
	}
	return ir.Call{Name: callee.String(), Title: title}
}
