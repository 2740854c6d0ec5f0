package llvm

import (
	"strconv"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/trips"
	"github.com/gyre/gyre/loops"
)

var _ ir.TripCounter = (*function)(nil)

func (f *function) Trips(a *gyre.Analysis) (counts map[graph.Node]ir.Trips, err error) {
	err = f.withBody(a.Graph(), func(b *body) {
		c := &counter{b: b, a: a, layout: f.module.layout(), literals: map[decodedArg]trips.Value{}, cases: map[trips.Value]trips.Instr{}}
		c.seen = make([]decodedArg, len(b.values))
		counts = trips.Count(a, c)
	})
	return counts, err
}

// A counter shows a body to package trips. A trips.Value is the value with the
// same number or, beyond those, a constant or a case of a switch.
type counter struct {
	b        *body
	a        *gyre.Analysis
	layout   *layout
	seen     []decodedArg // by trips.Value: how it was first used
	literals map[decodedArg]trips.Value
	cases    map[trips.Value]trips.Instr

	// These are worked out when first needed.
	debug               *debugNames
	effects             map[loops.Loop]bool
	unoptimised         *bool
	returns, progresses bool // beside effects: the function's attributes
}

// operand returns the trips.Value of an operand, and notes its type.
func (c *counter) operand(a decodedArg) trips.Value {
	if a.value != none {
		if c.seen[a.value].typ == "" {
			c.seen[a.value] = a
		} else if c.layout.width(a.typ) != c.width(trips.Value(a.value)) {
			c.b.refuse(a.value, brief(c.b.spell(a.value))+" is used with two different types")
		}
		return trips.Value(a.value)
	}
	v, ok := c.literals[a]
	if !ok {
		v = trips.Value(len(c.seen))
		c.seen, c.literals[a] = append(c.seen, a), v
	}
	return v
}

func (c *counter) width(v trips.Value) int      { return c.layout.width(c.seen[v].typ) }
func (c *counter) isLiteral(v trips.Value) bool { return int(v) >= len(c.b.values) }

func (c *counter) Counters(header graph.Node) (phis []trips.Value) {
	for _, v := range c.b.Phis(header) {
		phis = append(phis, c.operand(decodedArg{typ: c.b.typeOf(v), value: v}))
	}
	return phis
}

func (c *counter) Incoming(phi trips.Value, pred graph.Node) trips.Value {
	a := decodedArg{typ: c.seen[phi].typ, value: c.b.Incoming(value(phi), pred)}
	if in := &c.b.values[a.value]; in.op == opConstant {
		a.text, a.value = in.text, none
	}
	return c.operand(a)
}

func (c *counter) Condition(n graph.Node) (trips.Value, bool) {
	v := c.b.terminator(n)
	if c.b.values[v].op != opBr {
		return 0, false
	}
	if d := c.b.decode(v); len(d.args) == 1 && d.args[0].typ == "i1" {
		return c.operand(d.args[0]), true
	}
	return 0, false
}

// Case makes up the comparison that one case of a switch stands for.
func (c *counter) Case(n graph.Node, index int) (trips.Value, bool) {
	v := c.b.terminator(n)
	if c.b.values[v].op != opSwitch || index == 0 {
		return 0, false
	}
	subject := c.b.decode(v).args[0]
	p := parser{lexer: lex(c.b.values[v].text)}
	p.next()
	p.typedValue()
	p.expect(',')
	p.label()
	for p.expect('['); len(p.args) <= index; p.label() {
		p.typedValue()
		p.expect(',')
	}
	test := trips.Instr{Width: 1, Block: n}
	c.operation(&test, decoded{op: opCompare, word: "icmp", flags: []string{"eq"},
		args: []decodedArg{subject, {typ: subject.typ, text: p.slice(p.args[index].text)}}})
	id := c.operand(decodedArg{typ: "i1", text: "case " + strconv.Itoa(index) + " of " + c.b.f.BlockLabel(n)})
	c.cases[id] = test
	return id, true
}

// Assumed looks for llvm.assume near the end of n, where the unroller puts it.
func (c *counter) Assumed(n graph.Node) (conditions []trips.Value) {
	const reach = 16
	values := c.b.blocks[n].values
	for _, v := range values[max(0, len(values)-reach):] {
		if in := &c.b.values[v]; in.op == opCall && strings.Contains(in.text[:min(len(in.text), 64)], "@llvm.assume") {
			if args := c.b.decode(v).args; len(args) == 2 && args[0].text == "@llvm.assume" && args[1].typ == "i1" {
				conditions = append(conditions, c.operand(args[1]))
			}
		}
	}
	return conditions
}
