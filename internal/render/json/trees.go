package json

import (
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// Cycles writes the cycle forest.
func Cycles(w *words.Writer, f *facts.Function) error {
	e, forest := open(w, f), f.Analysis.Cycles()
	e.key("reducible").bool(forest.IsReducible())
	e.key("cycles").raw("[")
	i := 0
	for c := range forest.All() {
		if e.Failed() {
			break
		}
		parent := graph.None
		if p, ok := c.Parent(); ok {
			parent = p.Header()
		}
		e.comma(i)
		e.openNested(c.Header(), parent, c.Depth())
		e.key("entries").blocks(e.Collect(c.Entries()))
		e.key("own_blocks").blocks(c.OwnBlocks())
		e.raw("}")
		i++
	}
	e.raw("]")
	e.close()
	return nil
}

// Dom writes dominators and post-dominators.
func Dom(w *words.Writer, f *facts.Function) error {
	e := open(w, f)
	parent := func(t *dom.Tree, n graph.Node) {
		idom, _ := t.Idom(n)
		e.block(idom)
	}
	f.WhileFindingPostDom(func() { e.key("idom").byBlock(f.Analysis.Dom(), parent) })
	e.key("ipdom").byBlock(f.Analysis.PostDom(), parent)
	if e.Frontiers {
		frontier := func(t *dom.Tree, n graph.Node) { e.blocks(t.Frontier(n)) }
		e.key("frontiers").byBlock(f.Analysis.Dom(), frontier)
		e.key("control_dependence").byBlock(f.Analysis.PostDom(), frontier)
	}
	e.close()
	return nil
}

// byBlock writes an object with a member for each block of t.
func (e encoder) byBlock(t *dom.Tree, value func(*dom.Tree, graph.Node)) {
	e.raw("{")
	i := 0
	for n := range e.f.Graph().Nodes() {
		if t.Has(n) && !e.Failed() {
			e.comma(i)
			e.block(n)
			e.raw(":")
			value(t, n)
			i++
		}
	}
	e.raw("}")
}
