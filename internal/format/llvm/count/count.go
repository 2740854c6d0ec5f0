// Package count describes an LLVM function to the trip-count solver.
package count

import (
	"strconv"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/trips"
	"github.com/gyre/gyre/loops"
)

// Trips has an answer for every loop of f, by header.
func Trips(f *module.Function, a *gyre.Analysis) (counts map[graph.Node]ir.Trips, err error) {
	err = body.With(f, a.Graph(), func(b *body.Body) {
		c := &counter{b: b, a: a, layout: newLayout(f.Module), literals: map[body.Arg]trips.Value{}, cases: map[trips.Value]trips.Instr{}}
		c.seen = make([]body.Arg, b.Len())
		counts = trips.Count(a, c)
	})
	return counts, err
}

// A counter shows a body to package trips. A trips.Value is the value with the
// same number or, beyond those, a constant or a case of a switch.
type counter struct {
	b        *body.Body
	a        *gyre.Analysis
	layout   *layout
	seen     []body.Arg // by trips.Value: how it was first used
	literals map[body.Arg]trips.Value
	cases    map[trips.Value]trips.Instr

	// These are worked out when first needed.
	debug               *debugNames
	effects             map[loops.Loop]bool
	unoptimised         *bool
	returns, progresses bool // beside effects: the function's attributes
}

// operand returns the trips.Value of an operand, and notes its type.
func (c *counter) operand(a body.Arg) trips.Value {
	if a.Value != body.None {
		if c.seen[a.Value].Type == "" {
			c.seen[a.Value] = a
		} else if c.layout.width(a.Type) != c.width(trips.Value(a.Value)) {
			c.b.Refuse(a.Value, syntax.Brief(c.b.Spell(a.Value))+" is used with two different types")
		}
		return trips.Value(a.Value)
	}
	v, ok := c.literals[a]
	if !ok {
		v = trips.Value(len(c.seen))
		c.seen, c.literals[a] = append(c.seen, a), v
	}
	return v
}

func (c *counter) width(v trips.Value) int      { return c.layout.width(c.seen[v].Type) }
func (c *counter) isLiteral(v trips.Value) bool { return int(v) >= c.b.Len() }

func (c *counter) Counters(header graph.Node) (phis []trips.Value) {
	for _, v := range c.b.Phis(header) {
		phis = append(phis, c.operand(body.Arg{Type: c.b.TypeOf(v), Value: v}))
	}
	return phis
}

func (c *counter) Incoming(phi trips.Value, pred graph.Node) trips.Value {
	a := body.Arg{Type: c.seen[phi].Type, Value: c.b.Incoming(body.Value(phi), pred)}
	if c.b.Op(a.Value) == syntax.OpConstant {
		a.Text, a.Value = c.b.Text(a.Value), body.None
	}
	return c.operand(a)
}

func (c *counter) Condition(n graph.Node) (trips.Value, bool) {
	v := c.b.Terminator(n)
	if c.b.Op(v) != syntax.OpBr {
		return 0, false
	}
	if d := c.b.Decode(v); len(d.Args) == 1 && d.Args[0].Type == "i1" {
		return c.operand(d.Args[0]), true
	}
	return 0, false
}

// Case makes up the comparison that one case of a switch stands for.
func (c *counter) Case(n graph.Node, index int) (trips.Value, bool) {
	v := c.b.Terminator(n)
	if c.b.Op(v) != syntax.OpSwitch || index == 0 {
		return 0, false
	}
	subject := c.b.Decode(v).Args[0]
	p := syntax.Parser{Lexer: syntax.Lex(c.b.Text(v))}
	p.Next()
	p.TypedValue()
	p.Expect(',')
	p.Label()
	for p.Expect('['); len(p.Args) <= index; p.Label() {
		p.TypedValue()
		p.Expect(',')
	}
	test := trips.Instr{Width: 1, Block: n}
	c.operation(&test, body.Decoded{Op: syntax.OpCompare, Word: "icmp", Flags: []string{"eq"},
		Args: []body.Arg{subject, {Type: subject.Type, Text: p.Slice(p.Args[index].Text)}}})
	id := c.operand(body.Arg{Type: "i1", Text: "case " + strconv.Itoa(index) + " of " + c.b.Func.BlockLabel(n)})
	c.cases[id] = test
	return id, true
}

// Assumed looks for llvm.assume near the end of n, where the unroller puts it.
func (c *counter) Assumed(n graph.Node) (conditions []trips.Value) {
	const reach = 16
	values := c.b.Instructions(n)
	for _, v := range values[max(0, len(values)-reach):] {
		if c.b.Op(v) == syntax.OpCall && c.b.Callee(v) == "llvm.assume" {
			if args := c.b.Decode(v).Args; len(args) == 2 && args[1].Type == "i1" {
				conditions = append(conditions, c.operand(args[1]))
			}
		}
	}
	return conditions
}
