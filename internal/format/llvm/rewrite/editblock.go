package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The methods of canon.IR and canon.Dispatcher.

// A branch ends a new block. If it has a selector, it is a switch on that.
type branch struct {
	dbg, loop string // its attachments
	selector  body.Value
}

func (e *editor) setBranch(n graph.Node, b branch) {
	if e.branches == nil {
		e.branches = make(map[graph.Node]branch)
	}
	e.branches[n] = b
}

// number returns that of a numbered block in the input, or else -1.
func (e *editor) number(n graph.Node) int64 {
	if e.isNew(n) {
		return -1
	}
	return e.Blocks[n].Number
}

// blockSymbol returns the name or number that n has in the input.
func (e *editor) blockSymbol(n graph.Node) syntax.Symbol {
	if number := e.number(n); number >= 0 {
		return syntax.Symbol{Number: number}
	}
	return syntax.Symbol{Name: e.BlockName(n), Number: -1}
}

func (e *editor) AddBlock(b canon.Block) {
	after := b.After
	if after == graph.None {
		after = e.layout[b.Target].prev
	}
	e.addBlock(b.Node, after, e.blockSymbol(b.Target), "."+string(b.Role))
	e.layout[b.Target].predsChanged = true
	if attached := (branch{dbg: e.positionFor(b), loop: e.takeLoopHint(b)}); attached != (branch{}) {
		e.setBranch(b.Node, attached)
	}
}

func (e *editor) addBlock(n, after graph.Node, base syntax.Symbol, suffix string) {
	e.NewBlocks = append(e.NewBlocks, e.freshName(base, suffix, ^body.Value(n)))
	e.result.NewBlocks = e.NewBlocks
	link := &e.first
	if after != graph.None {
		link = &e.layout[after].next
	}
	next := *link
	if *link = n; next != graph.None {
		e.layout[next].prev = n
	}
	e.layout = append(e.layout, place{prev: after, next: next})
}

func (e *editor) removeBlock(n graph.Node) {
	at := &e.layout[n]
	if e.layout[at.prev].next = at.next; at.next != graph.None {
		e.layout[at.next].prev = at.prev
	}
	e.renumber = e.renumber || e.number(n) >= 0
}

func (e *editor) Redirect(edge graph.Edge, to graph.Node) {
	e.layout[edge.From].succsChanged = true
	e.layout[edge.To].predsChanged, e.layout[to].predsChanged = true, true
	if v := e.Terminator(edge.From); e.Instrs[v].Op == syntax.OpCallBr && edge.Index > 0 {
		e.redirectArguments(v, edge.To, to)
	}
}

// redirectArguments serves the callbr of LLVM 14 and older, which has no "!i"
// constraints, and jumps to blockaddress arguments that must match its labels.
func (e *editor) redirectArguments(callbr body.Value, from, to graph.Node) {
	text := e.current(callbr)
	if strings.Contains(text, `!i"`) {
		return
	}
	var out string
	at := int32(0)
	for address, place := range syntax.AddressesIn(text) {
		if address == (syntax.BlockAddress{Function: e.Func.Symbol, Block: e.blockSymbol(from)}) {
			out, at = out+text[at:place.Start]+"%"+e.blockSymbol(to).Spelling(), place.End
		}
	}
	e.replaceText(callbr, out+text[at:])
}

func (e *editor) CutOff(n graph.Node) {
	if e.isNew(n) {
		return // it is written by its successors
	}
	for _, succ := range e.Func.SuccsOf(n) {
		e.layout[succ].predsChanged = true
	}
	v := e.Terminator(n)
	if e.Instrs[v].Op == syntax.OpCatchSwitch {
		e.Refuse(v, "this dead catchswitch unwinds into a loop, and its handlers cannot do without it")
	}
	if e.Instrs[v].Uses != 0 {
		with := e.Constant("none")
		if !e.IsToken(v) {
			with = e.Undefined(v)
		}
		e.replaceUses(v, with)
	}
	in := &e.Instrs[v]
	e.replaceText(v, "unreachable"+attach("!dbg", e.Func.Spell(e.Func.Blocks[n].Dbg)))
	e.renumber = e.renumber || in.Number >= 0
	in.Number, in.State = -1, in.State&^body.HasName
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
	if !e.Func.HasLocations() {
		return ""
	}
	if l, ok := e.a.Loops().LoopOf(b.Target); ok && b.Role == canon.Preheader {
		for edge := range l.BackEdges() {
			if start := e.Func.Module.LoopStart(e.loopHint(edge.From)); start != "" {
				return start
			}
		}
	}
	if e.isNew(b.Target) {
		return e.branches[b.Target].dbg
	}
	values := e.Blocks[b.Target].Values
	for _, v := range values[:len(values)-1] {
		if op := e.Instrs[v].Op; op != syntax.OpPhi && op != syntax.OpDebug {
			return e.Reparse(v).Attachment("!dbg")
		}
	}
	return e.Func.Spell(e.Func.Blocks[b.Target].Dbg)
}

// loopHint returns the llvm.loop node on the terminator of n, or "".
func (e *editor) loopHint(n graph.Node) string {
	if e.isNew(n) {
		return e.branches[n].loop
	}
	if v := e.Terminator(n); e.Instrs[v].State&body.Edited != 0 {
		return e.Reparse(v).Attachment("!llvm.loop")
	}
	return e.Func.Spell(e.Func.Blocks[n].Loop)
}

func (e *editor) dropLoopHint(n graph.Node) {
	if e.isNew(n) {
		e.setBranch(n, branch{dbg: e.branches[n].dbg})
	} else if v := e.Terminator(n); e.loopHint(n) != "" {
		e.replaceText(v, e.without(v, func(name string) bool { return name == "!llvm.loop" }))
	}
}

// takeLoopHint returns the llvm.loop for b, if it has become a latch, and takes
// it off the latches before it.
func (e *editor) takeLoopHint(b canon.Block) (taken string) {
	preds := e.Graph.Preds(b.Node)
	switch {
	case b.Role == canon.Latch:
		for _, latch := range slices.Compact(slices.Sorted(slices.Values(preds))) {
			if hint := e.loopHint(latch); hint != "" {
				taken = hint
				e.dropLoopHint(latch)
			}
		}
	case b.Role == canon.DedicatedExit && len(preds) == 1 && e.Graph.Marks(b.Target)&graph.LandingPad == 0:
		isSoleLatch := func(n graph.Node) bool {
			l, ok := e.a.Loops().LoopOf(n)
			if ok && l.IsLatch(n) {
				_, ok = l.Latch()
				return ok
			}
			return false
		}
		if hint := e.loopHint(preds[0]); hint != "" && isSoleLatch(b.Node) {
			if taken = hint; !isSoleLatch(preds[0]) {
				e.dropLoopHint(preds[0])
			}
		}
	}
	return taken
}

func (e *editor) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	e.addBlock(n, e.layout[slices.Min(routes)].prev, syntax.Symbol{}, "dispatch")
	e.dispatched = true
	selector := e.newPhi(n, syntax.Symbol{}, "dispatch.target", "i32")
	for i, route := range routes {
		e.SetIncoming(selector, route, e.Constant(strconv.Itoa(choice[i])))
	}
	e.setBranch(n, branch{dbg: e.branches[routes[0]].dbg, selector: selector})
}
