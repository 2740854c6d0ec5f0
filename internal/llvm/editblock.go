package llvm

import (
	"slices"
	"strconv"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// The methods of canon.IR and canon.Dispatcher.

// A newBlock ends in a branch to its one successor or, if it has a selector, in
// a switch on that.
type newBlock struct {
	role      canon.Role
	dbg, loop string // attached to its terminator
	selector  value
}

func (e *editor) newBlock(n graph.Node) *newBlock {
	if int(n) < len(e.f.blocks) {
		return nil
	}
	return &e.newBlocks[int(n)-len(e.f.blocks)]
}

// blockSymbol returns the name or number that n has in the input.
func (e *editor) blockSymbol(n graph.Node) symbol {
	if number := e.blocks[n].number; number >= 0 {
		return symbol{number: number}
	}
	return symbol{e.f.BlockName(n), -1}
}

func (e *editor) AddBlock(b canon.Block) {
	after := b.After
	if after == graph.None {
		after = e.blocks[b.Target].prev
	}
	e.addBlock(b.Node, after, e.blockSymbol(b.Target), "."+string(b.Role), newBlock{role: b.Role, dbg: e.positionFor(b)})
	e.blocks[b.Target].predsChanged = true
	if len(e.f.module.nodes) > 0 || len(e.f.inline) > 0 {
		e.moveLoopHints(b)
	}
}

func (e *editor) addBlock(n, after graph.Node, base symbol, suffix string, b newBlock) {
	e.f.rewritten.names = append(e.f.rewritten.names, e.freshName(base, suffix, ^value(n)))
	e.newBlocks = append(e.newBlocks, b)
	link := &e.first
	if after != graph.None {
		link = &e.blocks[after].next
	}
	next := *link
	if *link = n; next != graph.None {
		e.blocks[next].prev = n
	}
	e.blocks = append(e.blocks, basicBlock{number: -1, prev: after, next: next})
}

func (e *editor) removeBlock(n graph.Node) {
	b := &e.blocks[n]
	if e.blocks[b.prev].next = b.next; b.next != graph.None {
		e.blocks[b.next].prev = b.prev
	}
	e.renumber = e.renumber || b.number >= 0
}

func (e *editor) Redirect(edge graph.Edge, to graph.Node) {
	e.blocks[edge.To].predsChanged, e.blocks[to].predsChanged = true, true
}

func (e *editor) CutOff(n graph.Node) {
	if b := e.newBlock(n); b != nil {
		return // it is written by its successors
	}
	v := e.terminator(n)
	in := &e.values[v]
	for _, o := range e.operands[in.first : in.first+in.count] {
		if o.role == labelUse && o.from != graph.None {
			e.blocks[o.from].predsChanged = true
		}
	}
	if in.uses != 0 {
		with := e.constant("none")
		if !e.IsToken(v) {
			with = e.Undefined(v)
		}
		e.replaceUses(v, with)
	}
	e.replaceText(v, "unreachable"+attach("!dbg", e.f.spell(e.f.blocks[n].dbg)))
	in = &e.values[v]
	e.renumber = e.renumber || in.number >= 0
	in.number, in.state = -1, in.state&^hasName
}

func attach(name, node string) string {
	if node == "" {
		return ""
	}
	return ", " + name + " " + node
}

// positionFor returns the !dbg for the branch of a new block: where the loop
// starts, for a preheader, and otherwise where the target does.
func (e *editor) positionFor(b canon.Block) string {
	if len(e.f.module.nodes) == 0 {
		return ""
	}
	if l, ok := e.a.Loops().LoopOf(b.Target); ok && b.Role == canon.Preheader {
		for edge := range l.BackEdges() {
			if start, _ := e.f.module.loopStart(e.loopHint(edge.From)); start != "" {
				return start
			}
		}
	}
	if target := e.newBlock(b.Target); target != nil {
		return target.dbg
	}
	values := e.blocks[b.Target].values
	for _, v := range values[:len(values)-1] {
		if op := e.values[v].op; op != opPhi && op != opDebug {
			return e.reparse(v).attachment("!dbg")
		}
	}
	return e.f.spell(e.f.blocks[b.Target].dbg)
}

// loopHint returns the llvm.loop node on the terminator of n, or "".
func (e *editor) loopHint(n graph.Node) string {
	if b := e.newBlock(n); b != nil {
		return b.loop
	}
	if v := e.terminator(n); e.values[v].state&edited != 0 {
		return e.reparse(v).attachment("!llvm.loop")
	}
	return e.f.spell(e.f.blocks[n].loop)
}

func (e *editor) dropLoopHint(n graph.Node) {
	if b := e.newBlock(n); b != nil {
		b.loop = ""
	} else if v := e.terminator(n); e.loopHint(n) != "" {
		e.replaceText(v, e.without(v, func(name string) bool { return name == "!llvm.loop" }))
	}
}

// moveLoopHints keeps llvm.loop on the latch when b has become one.
func (e *editor) moveLoopHints(b canon.Block) {
	preds, added := e.g.Preds(b.Node), e.newBlock(b.Node)
	switch {
	case b.Role == canon.Latch:
		for _, latch := range slices.Compact(slices.Sorted(slices.Values(preds))) {
			if hint := e.loopHint(latch); hint != "" {
				added.loop = hint
				e.dropLoopHint(latch)
			}
		}
	case b.Role == canon.DedicatedExit && len(preds) == 1 && e.g.Marks(b.Target)&graph.LandingPad == 0:
		isSoleLatch := func(n graph.Node) bool {
			l, ok := e.a.Loops().LoopOf(n)
			if ok && l.IsLatch(n) {
				_, ok = l.Latch()
				return ok
			}
			return false
		}
		if hint := e.loopHint(preds[0]); hint != "" && isSoleLatch(b.Node) {
			if added.loop = hint; !isSoleLatch(preds[0]) {
				e.dropLoopHint(preds[0])
			}
		}
	}
}

func (e *editor) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	e.addBlock(n, e.blocks[slices.Min(routes)].prev, symbol{}, "dispatch", newBlock{role: canon.Dispatch, dbg: e.newBlock(routes[0]).dbg})
	selector := e.newPhi(n, symbol{}, "dispatch.target", "i32")
	for i, route := range routes {
		e.SetIncoming(selector, route, e.constant(strconv.Itoa(choice[i])))
	}
	e.newBlock(n).selector = selector
}
