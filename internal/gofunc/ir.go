package gofunc

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// An IR is the trips.IR of a function.
type IR struct {
	fn       *ssa.Function
	a        *gyre.Analysis
	wordBits int
	client   Client
	edges    map[[2]graph.Node]int // the index of an edge among the Preds of its target
}

// A Client says what go/ssa alone does not.
type Client struct {
	// Invariant reports whether a load gives the same in every iteration of l.
	Invariant func(load *ssa.UnOp, l loops.Loop) bool
	// Stmt returns the statement of l, or nil.
	Stmt func(l loops.Loop) ast.Stmt
	// Spell returns a call or a load as it should stand in a sentence.
	Spell func(v ssa.Value) string
	// Names is that of trips.Options.
	Names func(v ssa.Value, l loops.Loop) []trips.Name
}

// NewIR returns the IR of fn, whose graph a holds.
func NewIR(fn *ssa.Function, a *gyre.Analysis, sizes types.Sizes, client Client) *IR {
	return &IR{fn: fn, a: a, wordBits: 8 * int(sizes.Sizeof(types.Typ[types.Int])), client: client}
}

// Count returns what is known of each loop.
func (ir *IR) Count() map[loops.Loop]trips.Result[ssa.Value] {
	return trips.Count(ir.a, ir, &trips.Options[ssa.Value]{BeforeBody: ir.beforeBody, Names: ir.client.Names})
}

// beforeBody reports whether n is part of the condition of a for statement, or the
// test of a range. go/ssa names such a header for.loop, rangeindex.loop and so on,
// and the further blocks of a && b after that operator. A range over an integer is
// headed by its body; so is a for without a condition, whatever that block is called.
func (ir *IR) beforeBody(n graph.Node, l loops.Loop) bool {
	stmt := ir.client.Stmt(l)
	for label, ok := stmt.(*ast.LabeledStmt); ok; label, ok = stmt.(*ast.LabeledStmt) {
		stmt = label.Stmt
	}
	loop, isFor := stmt.(*ast.ForStmt)
	b, header := ir.fn.Blocks[n], ir.fn.Blocks[l.Header()]
	if !strings.HasSuffix(header.Comment, ".loop") || header.Comment == "for.loop" && (!isFor || loop.Cond == nil) {
		return false
	}
	const maxOperands = 32
	for i := 0; i < maxOperands && b != header && (strings.HasPrefix(b.Comment, "cond.") || strings.HasPrefix(b.Comment, "binop.")); i++ {
		b = b.Idom()
	}
	return b == header
}

func (ir *IR) Condition(n graph.Node) (ssa.Value, bool) {
	instrs := ir.fn.Blocks[n].Instrs
	if branch, ok := instrs[len(instrs)-1].(*ssa.If); ok && ir.width(branch.Cond.Type()) == 1 {
		return branch.Cond, true
	}
	return nil, false
}

func (ir *IR) Passed(e graph.Edge, phi ssa.Value) ssa.Value {
	if ir.edges == nil {
		ir.edges = map[[2]graph.Node]int{}
		for n, b := range ir.fn.Blocks {
			for i, pred := range b.Preds {
				ir.edges[[2]graph.Node{graph.Node(pred.Index), graph.Node(n)}] = i
			}
		}
	}
	i := ir.edges[[2]graph.Node{e.From, e.To}]
	if length, ok := phi.(Len); ok {
		return Len{length.Of.(*ssa.Phi).Edges[i]}
	}
	return Canonical(phi.(*ssa.Phi).Edges[i])
}

func (ir *IR) Phis(header graph.Node) (list []ssa.Value) {
	for _, instr := range ir.fn.Blocks[header].Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			list = append(list, Counted(RangeIndex(phi)))
		}
	}
	return list
}
