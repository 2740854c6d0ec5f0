package rewrite

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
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

func (e *editor) AddBlock(b canon.Block) {
	if b.Role == canon.Route { // all uses will be needed, and parsing is fastest before any edit
		e.Complete()
	}
	after := b.After
	if after == graph.None {
		after = e.layout[b.Target].prev
	}
	e.addBlock(b.Node, after, e.BlockSymbol(b.Target), suffixOf(b.Role))
	e.layout[b.Target].predsChanged = true
	attached := branch{dbg: e.positionFor(b)}
	attached.loop = e.takeLoopHint(b)
	if attached != (branch{}) {
		e.setBranch(b.Node, attached)
	}
}

// suffixOf is "." and role, without an allocation for the common ones.
func suffixOf(role canon.Role) string {
	switch role {
	case canon.Preheader:
		return "." + string(canon.Preheader)
	case canon.DedicatedExit:
		return "." + string(canon.DedicatedExit)
	}
	return "." + string(role)
}

func (e *editor) addBlock(n, after graph.Node, base syntax.Symbol, suffix string) {
	e.NameBlock(base, suffix)
	link := &e.first
	if after != graph.None {
		link = &e.layout[after].next
	}
	next := *link
	*link = n
	if next != graph.None {
		e.layout[next].prev = n
	}
	e.layout = dense.Push(e.layout, place{prev: after, next: next})
}

func (e *editor) removeBlock(n graph.Node) {
	at := e.layout[n]
	e.layout[at.prev].next = at.next
	if at.next != graph.None {
		e.layout[at.next].prev = at.prev
	}
	e.lostNumber = e.lostNumber || e.BlockNumber(n) >= 0
}

// endsIn reports whether n is a block of the input with the given terminator.
func (e *editor) endsIn(n graph.Node, op syntax.Opcode) bool {
	return !e.IsNew(n) && e.Func.Blocks[n].Terminator == op
}

func (e *editor) Redirect(edge graph.Edge, to graph.Node) {
	e.layout[edge.From].succsChanged = true
	e.layout[edge.To].predsChanged, e.layout[to].predsChanged = true, true
	if edge.Index > 0 && e.endsIn(edge.From, syntax.OpCallBr) {
		e.redirectArguments(e.Terminator(edge.From), edge.To, to)
	}
}

// redirectArguments serves the callbr of LLVM 14 and older, which has no "!i"
// constraints, and jumps to blockaddress arguments that must match its labels.
func (e *editor) redirectArguments(callbr body.Value, from, to graph.Node) {
	text := e.CurrentText(callbr)
	if e.Failed() || hasLabelConstraint(e.Decode(callbr).Args[0].Text) {
		return
	}
	var out string
	at := int32(0)
	for address, place := range syntax.AddressesIn(text) {
		if address == (syntax.BlockAddress{Function: e.Func.Symbol, Block: e.BlockSymbol(from)}) {
			out, at = out+text[at:place.Start]+"%"+e.BlockSymbol(to).Spelling(), place.End
		}
	}
	e.Replace(callbr, out+text[at:])
}

// hasLabelConstraint looks at inline assembly, whose last token is its list of constraints.
func hasLabelConstraint(asm string) bool {
	var constraints string
	for l := syntax.Lex(asm); l.Kind != syntax.EOF; l.Next() {
		if l.Kind == syntax.String {
			constraints = syntax.Unquote(l.Text())
		}
	}
	return slices.Contains(strings.Split(constraints, ","), "!i")
}

func (e *editor) CutOff(n graph.Node) {
	if e.IsNew(n) {
		return // it is written by its successors
	}
	for _, succ := range e.Func.SuccsOf(n) {
		e.layout[succ].predsChanged = true
	}
	v := e.Terminator(n)
	if e.Op(v) == syntax.OpCatchSwitch {
		e.Refuse(v, "this dead catchswitch unwinds into a loop, and its handlers cannot do without it")
	}
	if e.Op(v).IsCall() && e.IsUsed(v) {
		with := e.Constant("none")
		if !e.IsToken(v) {
			with = e.Undefined(v)
		}
		e.ReplaceUses(v, with)
	}
	e.Replace(v, "unreachable"+attach("!dbg", e.Func.Spell(e.Func.Dbg(n))))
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
	if e.IsNew(b.Target) {
		return e.branches[b.Target].dbg
	}
	for _, v := range e.Instructions(b.Target) {
		if op := e.Op(v); op != syntax.OpPhi && op != syntax.OpDebug && !op.IsTerminator() {
			return e.Attachment(v, "!dbg")
		}
	}
	return e.Func.Spell(e.Func.Dbg(b.Target))
}

// loopHint returns the llvm.loop node on the terminator of n, or "".
func (e *editor) loopHint(n graph.Node) string {
	if e.IsNew(n) {
		return e.branches[n].loop
	}
	if e.IsParsed(n) && e.Is(e.Terminator(n), body.Edited) {
		return e.Attachment(e.Terminator(n), "!llvm.loop")
	}
	return e.Func.Spell(e.Func.LoopNode(n))
}

func (e *editor) dropLoopHint(n graph.Node) {
	if e.IsNew(n) {
		e.setBranch(n, branch{dbg: e.branches[n].dbg})
		return
	}
	v := e.Terminator(n)
	e.Replace(v, e.without(v, func(name string) bool { return name == "!llvm.loop" }))
}

// takeLoopHint returns the llvm.loop for b, if it has become a latch, and takes
// it off the latches before it.
func (e *editor) takeLoopHint(b canon.Block) (taken string) {
	preds := e.Graph.Preds(b.Node)
	switch {
	case b.Role == canon.Latch:
		e.nodes = append(e.nodes[:0], preds...)
		slices.Sort(e.nodes)
		for _, latch := range slices.Compact(e.nodes) {
			if hint := e.loopHint(latch); hint != "" {
				taken = hint
				e.dropLoopHint(latch)
			}
		}
	case b.Role == canon.DedicatedExit && len(preds) == 1 && e.Graph.Marks(b.Target)&graph.LandingPad == 0:
		hint := e.loopHint(preds[0])
		if hint == "" || !e.isSoleLatch(b.Node) {
			return ""
		}
		taken = hint
		if !e.isSoleLatch(preds[0]) {
			e.dropLoopHint(preds[0])
		}
	}
	return taken
}

func (e *editor) isSoleLatch(n graph.Node) bool {
	l, ok := e.a.Loops().LoopOf(n)
	if ok && l.IsLatch(n) {
		_, ok = l.Latch()
		return ok
	}
	return false
}

func (e *editor) AddDispatch(n graph.Node, targets, routes []graph.Node, choice []int) {
	e.addBlock(n, e.layout[slices.Min(routes)].prev, syntax.Symbol{}, "dispatch")
	e.dispatched = true
	selector := e.addPhi(n, syntax.Symbol{}, "dispatch.target", "i32", "")
	for i, route := range routes {
		e.SetIncoming(selector, route, e.Constant(strconv.Itoa(choice[i])))
	}
	e.setBranch(n, branch{dbg: e.branches[routes[0]].dbg, selector: selector})
}
