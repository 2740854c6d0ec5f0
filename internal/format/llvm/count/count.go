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
	"github.com/gyre/gyre/loops"
	"github.com/gyre/gyre/trips"
)

// Trips has an answer for every loop of f, by header. layout is that of its module.
func Trips(f *module.Function, a *gyre.Analysis, layout *Layout) (counts map[graph.Node]ir.Trips, err error) {
	err = body.With(f, a.Graph(), func(b *body.Body) {
		c := &counter{
			b: b, a: a, layout: layout, values: b.Len(),
			seen: map[value]body.Arg{}, literals: map[body.Arg]value{}, cases: map[value]instr{},
			assumptions: map[graph.Node][]value{},
		}
		counts = ir.TripsOf(trips.Count(a, c, &trips.Options[value]{
			Case: c.switchCase, Assumed: c.assumed, MustEnd: c.mustEnd, BeforeBody: c.beforeBody, Names: c.names,
		}))
	})
	return counts, err
}

// A value is the body's value with the same number or, beyond those, a constant
// or a case of a switch.
type value int32

type instr = trips.Instr[value]

// A counter shows a body to package trips.
type counter struct {
	b           *body.Body
	a           *gyre.Analysis
	layout      *Layout
	values      int                // of the body
	seen        map[value]body.Arg // how each was first used
	literals    map[body.Arg]value
	cases       map[value]instr
	assumptions map[graph.Node][]value

	// These are worked out when first needed.
	debug               *debugInfo
	effects             map[loops.Loop]bool
	unoptimised         *bool
	returns, progresses bool // beside effects: the function's attributes
}

// operand returns the value of an operand, and notes its type.
func (c *counter) operand(a body.Arg) value {
	if a.Value != body.None {
		if c.seen[value(a.Value)].Type == "" {
			c.seen[value(a.Value)] = a
		} else if c.layout.width(a.Type) != c.width(value(a.Value)) {
			c.b.Refuse(a.Value, syntax.Brief(c.b.Spell(a.Value))+" is used with two different types")
		}
		return value(a.Value)
	}
	v, ok := c.literals[a]
	if !ok {
		v = value(c.values + len(c.literals))
		c.seen[v] = a
		c.literals[a] = v
	}
	return v
}

func (c *counter) width(v value) int      { return c.layout.width(c.seen[v].Type) }
func (c *counter) isLiteral(v value) bool { return int(v) >= c.values }

func (c *counter) Phis(header graph.Node) (phis []value) {
	for _, v := range c.b.Phis(header) {
		phis = append(phis, c.operand(body.Arg{Type: c.b.TypeOf(v), Value: v}))
	}
	return phis
}

func (c *counter) Passed(e graph.Edge, phi value) value {
	a := body.Arg{Type: c.seen[phi].Type, Value: c.b.Incoming(body.Value(phi), e.From)}
	if c.b.Op(a.Value) == syntax.OpConstant {
		a.Text, a.Value = c.b.Text(a.Value), body.None
	}
	return c.operand(a)
}

func (c *counter) Condition(n graph.Node) (value, bool) {
	v := c.b.Terminator(n)
	if c.b.Op(v) != syntax.OpBr {
		return 0, false
	}
	if d := c.b.Decode(v); len(d.Args) == 1 && d.Args[0].Type == "i1" {
		return c.operand(d.Args[0]), true
	}
	return 0, false
}

// switchCase makes up the comparison that one case of a switch stands for.
func (c *counter) switchCase(e graph.Edge) (value, bool) {
	n, index := e.From, e.Index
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
	p.Expect('[')
	for len(p.Args) <= index {
		p.TypedValue()
		p.Expect(',')
		p.Label()
	}
	test := instr{Width: 1, Block: n}
	c.operation(&test, body.Decoded{Op: syntax.OpCompare, Word: "icmp", Flags: []string{"eq"},
		Args: []body.Arg{subject, {Type: subject.Type, Text: p.Slice(p.Args[index].Text)}}})
	id := c.operand(body.Arg{Type: "i1", Text: "case " + strconv.Itoa(index) + " of " + c.b.Func.BlockLabel(n)})
	c.cases[id] = test
	return id, true
}

// assumed returns the conditions of the calls of llvm.assume that findAssumed sees.
func (c *counter) assumed(n graph.Node) []value {
	conditions, ok := c.assumptions[n]
	if !ok {
		conditions = c.findAssumed(n)
		c.assumptions[n] = conditions
	}
	return conditions
}

// findAssumed looks for llvm.assume near the end of n, where the unroller and rustc put it.
func (c *counter) findAssumed(n graph.Node) (conditions []value) {
	const reach = 16
	values := c.b.Instructions(n)
	seen := 0
	for i := len(values) - 1; i >= 0 && seen < reach && len(values)-i < 16*reach; i-- {
		v := values[i]
		if c.b.Op(v) != syntax.OpDebug { // so that -g changes nothing
			seen++
		}
		if c.b.Op(v) == syntax.OpCall && c.b.Callee(v) == "llvm.assume" {
			if args := c.b.Decode(v).Args; len(args) == 2 && args[1].Type == "i1" {
				conditions = append(conditions, c.operand(args[1]))
			}
		}
	}
	return conditions
}
