// Package rewrite lets package canon transform LLVM functions, and writes the
// outcome as patches to the input, so that a diff shows only the change.
package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
)

// An editor lets package canon change a body. Edges are read from the graph
// when the text is written, so an editor records only what else has changed.
type editor struct {
	*body.Body
	a      *gyre.Analysis
	result *Result

	layout      []place                     // by node
	phiLists    [][]body.Value              // from 1: the phis of blocks that have gained or lost one
	branches    map[graph.Node]branch       // of the new blocks that have more to say than where they go
	added       map[graph.Node][]body.Value // what has been put before a block's terminator
	first       graph.Node                  // in the layout
	clashes     int                         // numbers the names that were taken
	renumber    bool                        // a numbered value or block has moved or gone
	changed     bool
	usesChanged bool // not only in phis
	dispatched  bool // a dispatch block has changed what dominates what

	list []body.Value // scratch
	uses []canon.Use[body.Value]
}

var (
	_ canon.SSA[body.Value]       = (*editor)(nil)
	_ canon.Unwinder[body.Value]  = (*editor)(nil)
	_ canon.Optimizer[body.Value] = (*editor)(nil)
	_ canon.Dispatcher            = (*editor)(nil)
)

// A place is where a block stands, and what has happened to it.
type place struct {
	prev, next   graph.Node
	phis         int32 // an index of phiLists, or 0
	lostPhi      bool  // that list holds deleted ones
	predsChanged bool
	succsChanged bool
}

func newEditor(b *body.Body, a *gyre.Analysis) *editor {
	e := &editor{Body: b, a: a, layout: make([]place, len(b.Blocks), 2*len(b.Blocks)), phiLists: make([][]body.Value, 1, 8)}
	for n := range graph.Node(len(e.layout)) {
		e.layout[n] = place{prev: n - 1, next: n + 1}
	}
	e.layout[len(e.layout)-1].next = graph.None
	return e
}

// isNew reports whether n is not a block of the input.
func (e *editor) isNew(n graph.Node) bool { return int(n) >= len(e.Blocks) }

// Apply calls transform with a Transformer for f, whose graph a holds, and leaves
// the outcome in r. After an error, r has no new text.
func Apply(f *module.Function, a *gyre.Analysis, r *Result, transform func(*canon.Transformer)) error {
	*r = Result{}
	return body.With(f, a.Graph(), func(b *body.Body) {
		e := newEditor(b, a)
		e.result = r
		if transform(canon.NewSSA(a, e)); e.dispatched {
			e.dropStrandedMarkers()
		}
		if e.changed {
			e.emit(r)
		}
	})
}

// Escapes lists the values of f that are used outside their loop without a phi at its exit.
func Escapes(f *module.Function, a *gyre.Analysis) (escapes []ir.Escape, err error) {
	if a.Loops().Len() == 0 {
		return nil, nil
	}
	err = body.With(f, a.Graph(), func(b *body.Body) {
		type found struct{ value, user body.Value }
		var all []found
		for v, u := range canon.Escapes(a, newEditor(b, a)) {
			all = append(all, found{v, u.User})
		}
		slices.SortStableFunc(all, func(x, y found) int { return int(x.user - y.user) })
		line, at := int(f.StartLine), int32(0)
		for _, x := range slices.Compact(all) {
			l, _ := a.Loops().LoopOf(b.Instrs[x.value].Block)
			start := b.Instrs[x.user].Start
			line, at = line+strings.Count(f.Text[at:start], "\n"), start
			escapes = append(escapes, ir.Escape{Value: b.Spell(x.value), Header: l.Header(), Line: line})
		}
	})
	return escapes, err
}

// freshName declares a name made of base and suffix, and returns it. As in LLVM,
// a numbered base counts as empty and a name that is taken gets a number.
func (e *editor) freshName(base syntax.Symbol, suffix string, meaning body.Value) string {
	stem := base.Name
	if len(stem) > 48 { // or each level of a deep nest would add to it
		stem, _, _ = strings.Cut(stem[:min(len(stem), 200)], suffix)
	}
	name := stem + suffix
	for !e.Add(syntax.Symbol{Name: name, Number: -1}, meaning) {
		e.clashes++
		name = stem + suffix + strconv.Itoa(e.clashes)
	}
	e.changed = true
	return name
}

// newValue names a value in block n. Its text is yet to follow the name and " = ".
func (e *editor) newValue(n graph.Node, base syntax.Symbol, suffix, rest string) body.Value {
	v := body.Value(len(e.Instrs))
	text := "%" + syntax.QuoteName(e.freshName(base, suffix, v)) + " = " + rest
	e.Instrs = append(e.Instrs, body.Instr{Text: text, Number: -1, Block: n, State: body.HasName | body.Moved})
	return v
}

// insert makes an instruction from text, before the terminator of n.
func (e *editor) insert(n graph.Node, base syntax.Symbol, suffix, text string) body.Value {
	v := e.newValue(n, base, suffix, text)
	e.replaceText(v, e.Instrs[v].Text)
	e.moveTo(v, n)
	return v
}

// moveTo moves v to just before the terminator of n.
func (e *editor) moveTo(v body.Value, n graph.Node) {
	in := &e.Instrs[v]
	in.Block, in.State = n, in.State|body.Moved
	e.renumber, e.changed = e.renumber || in.Number >= 0, true
	if e.added == nil {
		e.added = make(map[graph.Node][]body.Value)
	}
	e.added[n] = append(e.added[n], v)
}

// replaceText makes text the instruction v, which is not a phi. Names in it have
// the input's numbers. Its labels do not matter, only how many there are.
func (e *editor) replaceText(v body.Value, text string) {
	e.dropOperands(v)
	e.Parser.Lexer = syntax.Lex(text)
	e.Parser.Instruction()
	e.Record(v, 0)
	e.Instrs[v].State |= body.Edited
	e.Resolve(v)
	e.changed = true
}

// current returns the text of v, which is not a phi, with the operands it has now.
func (e *editor) current(v body.Value) string {
	in := &e.Instrs[v]
	var text []byte
	at := int32(0)
	for i := in.First; i < in.First+in.Count; i++ {
		if used, o := e.Used(i), &e.Operands[i]; o.Changed {
			text, at = append(append(text, in.Text[at:o.Text.Start]...), e.Spell(used)...), o.Text.End
		}
	}
	return string(text) + in.Text[at:]
}

// without returns the current text of v less the attachments that drop picks.
func (e *editor) without(v body.Value, drop func(name string) bool) string {
	text := e.current(v)
	e.Parser.Lexer = syntax.Lex(text)
	e.Parser.Instruction()
	for _, a := range slices.Backward(e.Parser.Attached) {
		if drop(e.Parser.Slice(a.Name)) {
			text = text[:a.Whole.Start] + text[a.Whole.End:]
		}
	}
	return text
}

func (e *editor) dropOperands(v body.Value) {
	drop := func(i int32) {
		if o := &e.Operands[i]; o.Role != body.DeadUse {
			e.Unlink(i)
			o.Role = body.DeadUse
		}
	}
	if in := &e.Instrs[v]; in.Op == syntax.OpPhi {
		for _, i := range e.Phi(v).Entries {
			drop(i)
		}
	} else {
		for i := range in.Count {
			drop(in.First + i)
		}
	}
}

// remove deletes v, after giving its uses to with.
func (e *editor) remove(v, with body.Value) {
	e.dropOperands(v)
	if e.Instrs[v].Op == syntax.OpPhi {
		e.HandOver(v, with)
		e.Phi(v).Replacement, e.usesChanged = with, true
	} else {
		e.replaceUses(v, with)
	}
	in := &e.Instrs[v]
	in.State |= body.Deleted
	e.renumber, e.changed = e.renumber || in.Number >= 0, true
}

func (e *editor) replaceUses(v, with body.Value) {
	for i := e.Instrs[v].Uses; i != 0; i = e.Instrs[v].Uses {
		e.set(i, with)
	}
}

// set makes operand i use v.
func (e *editor) set(i int32, v body.Value) {
	e.Unlink(i)
	e.Link(i, v)
	o := &e.Operands[i]
	o.Changed, e.changed = true, true
	if e.Instrs[o.User].Op == syntax.OpPhi {
		e.Phi(o.User).Changed = true
	} else {
		e.usesChanged = true
	}
}

// instructions calls visit for each instruction of n in order, but for the
// branch of a new block. inPlace is false for those that were put there.
func (e *editor) instructions(n graph.Node, visit func(v body.Value, inPlace bool)) {
	for _, v := range e.Phis(n) {
		if e.Instrs[v].State&body.Moved != 0 {
			visit(v, false)
		}
	}
	var values []body.Value
	if !e.isNew(n) {
		values = e.Blocks[n].Values
	}
	for _, v := range values[:max(len(values)-1, 0)] {
		visit(v, true)
	}
	if len(e.added) > 0 {
		for _, v := range e.added[n] {
			if in := &e.Instrs[v]; in.Block == n && in.State&body.Deleted == 0 {
				visit(v, false)
			}
		}
	}
	if len(values) > 0 {
		visit(values[len(values)-1], true)
	}
}

// isGone reports whether v has left the place where the text had it.
func (e *editor) isGone(v body.Value) bool { return e.Instrs[v].State&(body.Deleted|body.Moved) != 0 }
