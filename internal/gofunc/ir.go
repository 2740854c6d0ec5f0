package gofunc

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// Count returns what is known of each loop of fn, whose graph a holds, in the
// program's own names.
func Count(fn *ssa.Function, a *gyre.Analysis, sizes types.Sizes, client Client) map[loops.Loop]trips.Result[ssa.Value] {
	c := &counter{fn: fn, a: a, wordBits: 8 * int(sizes.Sizeof(types.Typ[types.Int])), client: client}
	c.readNames()
	return trips.Count(a, c, &trips.Options[ssa.Value]{BeforeBody: c.beforeBody, Names: c.namesOf})
}

// A Client says what go/ssa alone does not.
type Client struct {
	// Invariant reports whether a load is invariant in the loop with this header.
	Invariant func(load *ssa.UnOp, header graph.Node) bool
	// Stmt returns the statement of the loop that n heads, or nil.
	Stmt func(n graph.Node) ast.Stmt
	// Pos returns the position of a block, if it has one.
	Pos func(n graph.Node) token.Pos
}

// A counter is the trips.IR of a function.
type counter struct {
	fn       *ssa.Function
	a        *gyre.Analysis
	wordBits int
	client   Client
	edges    map[[2]graph.Node]int // the index of an edge among the Preds of its target
	variables
}

func node(b *ssa.BasicBlock) graph.Node { return graph.Node(b.Index) }

func (c *counter) line(pos token.Pos) int { return c.fn.Prog.Fset.Position(pos).Line }

func (c *counter) blockLine(n graph.Node) int {
	return c.line(NearestPos(c.fn, n, c.client.Pos, token.Pos.IsValid))
}

// beforeBody reports whether n is part of the condition of a for statement, or the
// test of a range. go/ssa names such a header for.loop, rangeindex.loop and so on,
// and the further blocks of a && b after that operator. A range over an integer is
// headed by its body; so is a for without a condition, whatever that block is called.
func (c *counter) beforeBody(n graph.Node, l loops.Loop) bool {
	stmt := c.client.Stmt(l.Header())
	for label, ok := stmt.(*ast.LabeledStmt); ok; label, ok = stmt.(*ast.LabeledStmt) {
		stmt = label.Stmt
	}
	loop, isFor := stmt.(*ast.ForStmt)
	b, header := c.fn.Blocks[n], c.fn.Blocks[l.Header()]
	if !strings.HasSuffix(header.Comment, ".loop") || header.Comment == "for.loop" && (!isFor || loop.Cond == nil) {
		return false
	}
	const maxOperands = 32
	for i := 0; i < maxOperands && b != header && (strings.HasPrefix(b.Comment, "cond.") || strings.HasPrefix(b.Comment, "binop.")); i++ {
		b = b.Idom()
	}
	return b == header
}

func (c *counter) Condition(n graph.Node) (ssa.Value, bool) {
	instrs := c.fn.Blocks[n].Instrs
	if branch, ok := instrs[len(instrs)-1].(*ssa.If); ok && c.width(branch.Cond.Type()) == 1 {
		return branch.Cond, true
	}
	return nil, false
}

func (c *counter) Passed(e graph.Edge, phi ssa.Value) ssa.Value {
	if c.edges == nil {
		c.edges = map[[2]graph.Node]int{}
		for n, b := range c.fn.Blocks {
			for i, pred := range b.Preds {
				c.edges[[2]graph.Node{node(pred), graph.Node(n)}] = i
			}
		}
	}
	i := c.edges[[2]graph.Node{e.From, e.To}]
	if length, ok := phi.(Len); ok {
		return Len{length.Of.(*ssa.Phi).Edges[i]}
	}
	return canonical(phi.(*ssa.Phi).Edges[i])
}

func (c *counter) Phis(header graph.Node) (list []ssa.Value) {
	for _, instr := range c.fn.Blocks[header].Instrs {
		if phi, ok := instr.(*ssa.Phi); ok {
			list = append(list, counted(rangeIndex(phi)))
		}
	}
	return list
}
