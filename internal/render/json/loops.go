package json

import (
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/words"
)

// Loops writes the loop forest.
func Loops(w *words.Writer, f *facts.Function) error {
	e := open(w, f)
	if f.Sea() == nil {
		e.key("reducible").bool(len(f.Regions()) == 0)
	}
	e.key("loops").raw("[")
	if !f.IsAcyclic() {
		e.loops()
	}
	e.raw("]")
	e.close()
	return nil
}

func (e encoder) loops() {
	i := 0
	for l := range e.f.Loops() {
		if e.Failed() {
			break
		}
		e.comma(i)
		e.loop(l)
		i++
	}
}

func (e encoder) loop(l facts.Loop) {
	e.openNested(l.Header, l.Parent(), l.Depth())
	if l.Kind == facts.Call {
		e.key("kind").string(l.Call().Kind)
		e.key("body").string(l.Call().Body)
	}
	if l.Kind == facts.Sea {
		e.nodeMembers(l)
	} else {
		e.blockMembers(l)
	}
	e.key("location").location(l.Location())
	if _, ok := e.f.Address(); ok {
		list(e.key("own_ranges"), l.OwnRanges(), func(r ir.Range) { e.addresses(r.Start, r.End) })
	}
	if l.IsAnnotated() {
		e.key("parallel").parallel(l)
	}
	if e.Trips {
		e.trips(l.Trips())
	}
	if e.PerBackEdge {
		e.key("bodies").bodies(l)
	}
	e.raw("}")
}

func (e encoder) blockMembers(l facts.Loop) {
	lists := l.Lists()
	e.key("block_count").int(l.Size())
	e.key("own_blocks").blocks(lists.OwnBlocks)
	e.key("latches").blocks(lists.Latches)
	e.key("back_edges").int(l.NumBackEdges())
	e.key("exiting").blocks(lists.Exiting)
	e.key("exits").blocks(lists.Exits)
	e.key("preheader").block(l.Preheader())
	e.key("dedicated_exits").bool(l.HasDedicatedExits())
	problems := l.Problems()
	e.key("simplified").bool(len(problems) == 0)
	list(e.key("problems"), problems, func(p canon.Problem) {
		e.raw(`{"kind":`)
		e.string(p.Kind.String())
		e.key("fixable").bool(p.Fixable())
		e.key("why").why(p)
		e.raw("}")
	})
}

func (e encoder) why(p canon.Problem) {
	var room [128]byte
	e.Pending = appendString(e.Pending, words.AppendWhy(room[:0], e.f, p))
}

func (e encoder) nodeMembers(l facts.Loop) {
	rising := func(falling []graph.Node) []graph.Node {
		nodes := e.Collect(slices.Values(falling))
		slices.Reverse(nodes)
		return nodes
	}
	e.key("node_count").int(l.Size())
	e.key("header_nodes").blocks(rising(l.Nodes().HeaderNodes()))
	e.key("own_nodes").blocks(rising(l.Nodes().OwnBody()))
	e.key("exit_nodes").blocks(rising(l.Nodes().ExitNodes()))
}

func (e encoder) bodies(l facts.Loop) {
	list(e, e.Collect(l.Latches()), func(latch graph.Node) {
		if e.Failed() {
			return
		}
		e.raw(`{"latch":`)
		e.block(latch)
		e.key("blocks").blocks(l.Body(latch))
		e.raw("}")
	})
}

func (e encoder) parallel(l facts.Loop) {
	if parallel, err := l.IsParallel(); err == nil {
		e.bool(parallel)
	} else {
		e.null()
	}
}
