package gosrc

import (
	"go/ast"

	"golang.org/x/tools/go/ssa"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/gofunc"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

func (f *function) Trips(a *gyre.Analysis) (map[graph.Node]ir.Trips, error) {
	c := &counter{function: f, a: a}
	c.ir = gofunc.NewIR(f.fn, a, f.sizes, gofunc.Client{
		Invariant: func(load *ssa.UnOp, l loops.Loop) bool { return f.source().byHeader[l.Header()].Invariant(load) },
		Stmt:      func(l loops.Loop) ast.Stmt { return f.source().byHeader[l.Header()].Stmt() },
		Spell:     func(v ssa.Value) string { return c.spell(v, graph.None, 0) },
		Names:     c.namesOf,
	})
	c.readNames()
	return ir.TripsOf(c.ir.Count()), nil
}

// A counter gives the values in a function's trip counts the program's own names.
type counter struct {
	*function
	variables
	a  *gyre.Analysis
	ir *gofunc.IR
}
