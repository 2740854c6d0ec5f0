package llvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// An editor lets package canon change a body. Edges are read from the graph
// when the text is written, so an editor records only what else has changed.
type editor struct {
	*body
	a *gyre.Analysis

	layout      []place                // by node
	phiLists    [][]value              // from 1: the phis of blocks that have gained or lost one
	branches    map[graph.Node]branch  // of the new blocks that have more to say than where they go
	added       map[graph.Node][]value // what has been put before a block's terminator
	first       graph.Node             // in the layout
	clashes     int                    // numbers the names that were taken
	renumber    bool                   // a numbered value or block has moved or gone
	changed     bool
	usesChanged bool // not only in phis
	dispatched  bool // a dispatch block has changed what dominates what

	list []value // scratch
	uses []canon.Use[value]
}

var (
	_ canon.SSA[value]       = (*editor)(nil)
	_ canon.Unwinder[value]  = (*editor)(nil)
	_ canon.Optimizer[value] = (*editor)(nil)
	_ canon.Dispatcher       = (*editor)(nil)
)

// A place is where a block stands, and what has happened to it.
type place struct {
	prev, next   graph.Node
	phis         int32 // an index of phiLists, or 0
	lostPhi      bool  // that list holds deleted ones
	predsChanged bool
	succsChanged bool
}

func newEditor(b *body, a *gyre.Analysis) *editor {
	e := &editor{body: b, a: a, layout: make([]place, len(b.blocks), 2*len(b.blocks)), phiLists: make([][]value, 1, 8)}
	for n := range graph.Node(len(e.layout)) {
		e.layout[n] = place{prev: n - 1, next: n + 1}
	}
	e.layout[len(e.layout)-1].next = graph.None
	return e
}

// isNew reports whether n is not a block of the input.
func (e *editor) isNew(n graph.Node) bool { return int(n) >= len(e.blocks) }

// Rewrite implements ir.Rewriter.
func (f *function) Rewrite(a *gyre.Analysis, transform func(*canon.Transformer)) error {
	r := new(rewritten)
	f.rewritten = r
	return f.withBody(a.Graph(), func(b *body) {
		e := newEditor(b, a)
		if transform(canon.NewSSA(a, e)); e.dispatched {
			e.dropStrandedMarkers()
		}
		if e.changed {
			e.emit(r)
		}
	})
}

// Escapes implements ir.ValueTracker.
func (f *function) Escapes(a *gyre.Analysis) (escapes []ir.Escape, err error) {
	if a.Loops().Len() == 0 {
		return nil, nil
	}
	err = f.withBody(a.Graph(), func(b *body) {
		type found struct{ value, user value }
		var all []found
		for v, u := range canon.Escapes(a, newEditor(b, a)) {
			all = append(all, found{v, u.User})
		}
		slices.SortStableFunc(all, func(x, y found) int { return int(x.user - y.user) })
		line, at := int(f.line), int32(0)
		for _, x := range slices.Compact(all) {
			l, _ := a.Loops().LoopOf(b.values[x.value].block)
			start := b.values[x.user].start
			line, at = line+strings.Count(f.text[at:start], "\n"), start
			escapes = append(escapes, ir.Escape{Value: b.spell(x.value), Header: l.Header(), Line: line})
		}
	})
	return escapes, err
}

// freshName declares a name made of base and suffix, and returns it. As in LLVM,
// a numbered base counts as empty and a name that is taken gets a number.
func (e *editor) freshName(base symbol, suffix string, meaning value) string {
	stem := base.name
	if len(stem) > 48 { // or each level of a deep nest would add to it
		stem, _, _ = strings.Cut(stem[:min(len(stem), 200)], suffix)
	}
	name := stem + suffix
	for !e.add(symbol{name, -1}, meaning) {
		e.clashes++
		name = stem + suffix + strconv.Itoa(e.clashes)
	}
	e.changed = true
	return name
}

// newValue names a value in block n. Its text is yet to follow the name and " = ".
func (e *editor) newValue(n graph.Node, base symbol, suffix, rest string) value {
	v := value(len(e.values))
	text := "%" + quoteName(e.freshName(base, suffix, v)) + " = " + rest
	e.values = append(e.values, instr{text: text, number: -1, block: n, state: hasName | moved})
	return v
}

// insert makes an instruction from text, before the terminator of n.
func (e *editor) insert(n graph.Node, base symbol, suffix, text string) value {
	v := e.newValue(n, base, suffix, text)
	e.replaceText(v, e.values[v].text)
	e.moveTo(v, n)
	return v
}

// moveTo moves v to just before the terminator of n.
func (e *editor) moveTo(v value, n graph.Node) {
	in := &e.values[v]
	in.block, in.state = n, in.state|moved
	e.renumber, e.changed = e.renumber || in.number >= 0, true
	if e.added == nil {
		e.added = make(map[graph.Node][]value)
	}
	e.added[n] = append(e.added[n], v)
}

// replaceText makes text the instruction v, which is not a phi. Names in it have
// the input's numbers. Its labels do not matter, only how many there are.
func (e *editor) replaceText(v value, text string) {
	e.dropOperands(v)
	e.p.lexer = lex(text)
	e.p.instruction()
	e.record(v, 0)
	e.values[v].state |= edited
	e.resolve(v)
	e.changed = true
}

// current returns the text of v, which is not a phi, with the operands it has now.
func (e *editor) current(v value) string {
	in := &e.values[v]
	var text []byte
	at := int32(0)
	for i := in.first; i < in.first+in.count; i++ {
		if used, o := e.used(i), &e.operands[i]; o.changed {
			text, at = append(append(text, in.text[at:o.text.start]...), e.spell(used)...), o.text.end
		}
	}
	return string(text) + in.text[at:]
}

// without returns the current text of v less the attachments that drop picks.
func (e *editor) without(v value, drop func(name string) bool) string {
	text := e.current(v)
	e.p.lexer = lex(text)
	e.p.instruction()
	for _, a := range slices.Backward(e.p.attached) {
		if drop(e.p.slice(a.name)) {
			text = text[:a.whole.start] + text[a.whole.end:]
		}
	}
	return text
}

func (e *editor) dropOperands(v value) {
	drop := func(i int32) {
		if o := &e.operands[i]; o.role != deadUse {
			e.unlink(i)
			o.role = deadUse
		}
	}
	if in := &e.values[v]; in.op == opPhi {
		for _, i := range e.phi(v).entries {
			drop(i)
		}
	} else {
		for i := range in.count {
			drop(in.first + i)
		}
	}
}

// remove deletes v, after giving its uses to with.
func (e *editor) remove(v, with value) {
	e.dropOperands(v)
	if e.values[v].op == opPhi {
		e.handOver(v, with)
		e.phi(v).replacement, e.usesChanged = with, true
	} else {
		e.replaceUses(v, with)
	}
	in := &e.values[v]
	in.state |= deleted
	e.renumber, e.changed = e.renumber || in.number >= 0, true
}

func (e *editor) replaceUses(v, with value) {
	for i := e.values[v].uses; i != 0; i = e.values[v].uses {
		e.set(i, with)
	}
}

// set makes operand i use v.
func (e *editor) set(i int32, v value) {
	e.unlink(i)
	e.link(i, v)
	o := &e.operands[i]
	o.changed, e.changed = true, true
	if e.values[o.user].op == opPhi {
		e.phi(o.user).changed = true
	} else {
		e.usesChanged = true
	}
}

// instructions calls visit for each instruction of n in order, but for the
// branch of a new block. inPlace is false for those that were put there.
func (e *editor) instructions(n graph.Node, visit func(v value, inPlace bool)) {
	for _, v := range e.Phis(n) {
		if e.values[v].state&moved != 0 {
			visit(v, false)
		}
	}
	var values []value
	if !e.isNew(n) {
		values = e.blocks[n].values
	}
	for _, v := range values[:max(len(values)-1, 0)] {
		visit(v, true)
	}
	if len(e.added) > 0 {
		for _, v := range e.added[n] {
			if in := &e.values[v]; in.block == n && in.state&deleted == 0 {
				visit(v, false)
			}
		}
	}
	if len(values) > 0 {
		visit(values[len(values)-1], true)
	}
}

// isGone reports whether v has left the place where the text had it.
func (e *editor) isGone(v value) bool { return e.values[v].state&(deleted|moved) != 0 }
