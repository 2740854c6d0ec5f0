// Package rewrite lets package canon transform LLVM functions, and writes the
// outcome as patches to the input, so that a diff shows only the change.
package rewrite

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
)

// A Result is the outcome of a transform.
type Result struct {
	NewBlocks body.BlockNames
	parts     []string        // the new text, if there is one
	later     *emitter        // or what will write it
	numbers   map[int64]int64 // the new numbers of blocks whose address is taken
}

func (r *Result) isChanged() bool { return r != nil && (r.parts != nil || r.later != nil) }

// Apply calls transform with a Transformer for f, whose graph a holds, and leaves
// the outcome in r, which starts empty. After an error, r has no new text.
func Apply(f *module.Function, a *gyre.Analysis, r *Result, transform func(*canon.Transformer)) error {
	r.NewBlocks.Reserve(likelyNewBlocks(a))
	return body.Open(f, a.Graph(), &r.NewBlocks, func(b *body.Body) {
		e := newEditor(b, a)
		defer e.release()
		e.run(r, transform)
	})
}

func (e *editor) run(r *Result, transform func(*canon.Transformer)) {
	transform(canon.NewSSA(e.a, e))
	if e.dispatched {
		e.dropStrandedMarkers()
	}
	if e.renumbers() {
		e.Complete()
	}
	if e.Changed && !e.Failed() {
		e.emit(r)
	}
}

// Escapes lists the values of f that are used outside their loop without a phi at its exit.
func Escapes(f *module.Function, a *gyre.Analysis) (escapes []ir.Escape, err error) {
	if a.Loops().Len() == 0 {
		return nil, nil
	}
	err = body.With(f, a.Graph(), func(b *body.Body) {
		e := newEditor(b, a)
		defer e.release()
		type found struct{ value, user body.Value }
		var all []found
		for v, u := range canon.Escapes(a, e) {
			all = append(all, found{v, u.User})
		}
		slices.SortStableFunc(all, func(x, y found) int { return cmp.Compare(x.user, y.user) })
		line, at := int(f.StartLine), int32(0)
		for _, x := range slices.Compact(all) {
			l, _ := a.Loops().LoopOf(b.Block(x.value))
			start := b.Span(x.user).Start
			line, at = line+strings.Count(f.Text[at:start], "\n"), start
			escapes = append(escapes, ir.Escape{Value: b.Spell(x.value), Header: l.Header(), Line: line})
		}
	})
	return escapes, err
}

// An editor lets package canon change a body. Edges are read from the graph
// when the text is written, so an editor records only where things now stand.
//
// Once the body has refused the function, its blocks seem empty and its edits do
// nothing. canon then finishes as it would on a bare graph, and nothing is written.
type editor struct {
	*body.Body
	a *gyre.Analysis

	layout     []place                     // by node
	first      graph.Node                  // in the layout
	phiLists   [][]body.Value              // from 1: the phis of blocks that have gained or lost one
	branches   map[graph.Node]branch       // of the new blocks that have more to say than where they go
	added      map[graph.Node][]body.Value // what has been put before a block's terminator
	lostNumber bool                        // a numbered block has gone
	dispatched bool                        // a dispatch block has changed what dominates what

	scratch
}

// scratch is the memory that an editor hands on to the next.
type scratch struct {
	list   []body.Value
	uses   []canon.Use[body.Value]
	nodes  []graph.Node
	counts []int32 // by node; zero between uses
	buffer []byte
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

var editors = sync.Pool{New: func() any { return new(editor) }}

// likelyNewBlocks allows each loop a preheader and two exit blocks, so that a huge
// function's tables are sized once. Pages that stay unused cost nothing.
func likelyNewBlocks(a *gyre.Analysis) int { return 3 * a.Loops().Len() }

func newEditor(b *body.Body, a *gyre.Analysis) *editor {
	e := editors.Get().(*editor)
	blocks := len(b.Func.Blocks)
	layout := dense.Resize(e.layout, blocks+likelyNewBlocks(a))[:blocks]
	for n := range graph.Node(blocks) {
		layout[n] = place{prev: n - 1, next: n + 1}
	}
	layout[blocks-1].next = graph.None
	*e = editor{Body: b, a: a, layout: layout, phiLists: append(e.phiLists[:0], nil), scratch: e.scratch}
	return e
}

func (e *editor) release() {
	if len(e.layout) < hugeBlocks {
		e.Body, e.a = nil, nil
		editors.Put(e)
	}
}

// renumbers reports whether the numbers of the input have gaps now, or are out of order.
func (e *editor) renumbers() bool { return e.Reordered || e.lostNumber }

// insert makes an instruction from text, before the terminator of n.
func (e *editor) insert(n graph.Node, base syntax.Symbol, suffix, text string) body.Value {
	v := e.NewInstruction(n, base, suffix, text)
	e.moveTo(v, n)
	return v
}

// moveTo moves v to just before the terminator of n.
func (e *editor) moveTo(v body.Value, n graph.Node) {
	e.Terminator(n) // is parsed, so that the emitter comes by
	e.Move(v, n)
	if e.added == nil {
		e.added = make(map[graph.Node][]body.Value)
	}
	e.added[n] = append(e.added[n], v)
}

// without returns the current text of v less the attachments that drop picks.
func (e *editor) without(v body.Value, drop func(name string) bool) string {
	text := e.CurrentText(v)
	p := e.Parse(v, text)
	for _, a := range slices.Backward(p.Attached) {
		if drop(p.Slice(a.Name)) {
			text = text[:a.Whole.Start] + text[a.Whole.End:]
		}
	}
	return text
}

// current returns the instructions that n has now, in order, but for the branch of
// a new block. They are in scratch space.
func (e *editor) current(n graph.Node) []body.Value {
	inPlace, list := e.Instructions(n), e.list[:0]
	for _, v := range e.Phis(n) {
		if e.Is(v, body.Moved) {
			list = append(list, v)
		}
	}
	for _, v := range inPlace {
		if e.Op(v).IsTerminator() {
			list = e.appendAdded(list, n)
		}
		if !e.isGone(v) {
			list = append(list, v)
		}
	}
	if e.IsNew(n) {
		list = e.appendAdded(list, n)
	}
	e.list = list
	return list
}

// appendAdded appends what has been put before the terminator of n, and is still there.
func (e *editor) appendAdded(list []body.Value, n graph.Node) []body.Value {
	if len(e.added) == 0 {
		return list
	}
	for _, v := range e.added[n] {
		if e.Block(v) == n && !e.Is(v, body.Deleted) {
			list = append(list, v)
		}
	}
	return list
}

// isGone reports whether v has left the place where the input has it.
func (e *editor) isGone(v body.Value) bool { return e.Is(v, body.Deleted|body.Moved) }
