package llvm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
)

// The methods of canon.Optimizer.

// condition returns the operand that the two-way branch of n tests.
func (e *editor) condition(n graph.Node) (cond decodedArg, ok bool) {
	v := e.terminator(n)
	in := &e.values[v]
	if in.op != opBr || len(e.g.Succs(n)) != 2 {
		return cond, false
	}
	if in.count == 1 {
		return e.arg(e.used(in.first)), true
	}
	return e.decode(v).args[0], true
}

func (e *editor) ResolveBranch(n graph.Node, index int) bool {
	cond, ok := e.condition(n)
	if !ok || cond.text != "undef" && cond.text != "poison" {
		return false
	}
	v := e.terminator(n)
	text := e.current(v)
	e.p.lexer = lex(text)
	e.p.instruction()
	at := e.p.args[0].text
	e.replaceText(v, text[:at.start]+strconv.FormatBool(index == 0)+text[at.end:])
	return true
}

// FoldPhi lets undef and poison take the phi's one other value. undef may not
// become poison, so then that value must be known not to be.
func (e *editor) FoldPhi(v value) (with value, ok bool) {
	undef, poison := none, none
	for _, i := range e.phi(v).entries {
		o := &e.operands[i]
		switch in := &e.values[e.used(i)]; {
		case o.role == deadUse || o.value == v || o.value == with:
		case in.op == opConstant && in.text == "undef":
			undef = o.value
		case in.op == opConstant && in.text == "poison":
			poison = o.value
		case with != none:
			return none, false
		default:
			with = o.value
		}
	}
	if with == none {
		return cmp.Or(undef, poison), true
	}
	return with, undef == none || e.neverPoison(e.arg(with), 0)
}

func (e *editor) ExitTest(n graph.Node) (others []value, ok bool) {
	cond, ok := e.condition(n)
	if in := &e.values[cond.value]; !ok || in.op != opCompare || in.block != n {
		return nil, false
	}
	e.list = e.list[:0]
	e.instructions(n, func(v value, inPlace bool) {
		if op := e.values[v].op; v != cond.value && op != opDebug && !op.isTerminator() && !(inPlace && e.isGone(v)) {
			e.list = append(e.list, v)
		}
	})
	return e.list, true
}

func (e *editor) Speculatable(v value) (operands []value, ok bool) {
	switch e.values[v].op {
	case opBinary, opDivide, opCompare, opUnary, opCast, opSelect, opGEP, opExtractValue, opInsert, opExtractElement, opShuffle, opCall:
	default:
		return nil, false
	}
	d := e.decode(v)
	if d.op == opDivide && !dividesSafely(d) || d.op == opCall && !e.f.module.isSpeculatable(d) {
		return nil, false
	}
	for _, a := range d.args {
		if a.value != none {
			operands = append(operands, a.value)
		} else if strings.Contains(a.text, "div ") || strings.Contains(a.text, "rem ") { // old constant expressions can trap
			return nil, false
		}
	}
	return operands, true
}

// Hoist drops the metadata and attributes that held only where v was.
func (e *editor) Hoist(v value, n graph.Node) {
	text := e.without(v, func(name string) bool { return name != "!dbg" })
	if e.values[v].op == opCall {
		var kept []byte
		at := int32(0)
		for l := lex(text); l.kind != tEnd; l.next() {
			if l.is("noundef") {
				kept, at = append(kept, text[at:l.prevEnd]...), l.tok.end
			}
		}
		text = string(kept) + text[at:]
	}
	e.replaceText(v, text)
	e.moveTo(v, n)
}

// FoldBranch joins the two conditions with "or" or "and". The second must not
// add poison where the first decided alone, so that is mostly a select.
func (e *editor) FoldBranch(n, pred graph.Node) bool {
	first, ok := e.condition(pred)
	second, _ := e.condition(n)
	if !ok || len(e.Uses(second.value)) != 1 || e.f.module.isAddressed(e.f.name, e.blockSymbol(n)) {
		return false
	}
	theirs := 1 - slices.Index(e.g.Succs(pred), n)
	ours := slices.Index(e.g.Succs(n), e.g.Succs(pred)[theirs])
	weights := attach("!prof", e.foldWeights(pred, theirs, n, ours))
	if theirs != ours {
		first = e.negate(first, pred)
	}
	last := e.terminator(n)
	var rest []value
	e.instructions(n, func(v value, inPlace bool) {
		if v != last && !(inPlace && e.isGone(v)) {
			rest = append(rest, v)
		}
	})
	for _, v := range rest {
		e.moveTo(v, pred)
	}

	a, b := first.text, second.text
	text := [...]string{"select i1 " + a + ", i1 true, i1 " + b, "select i1 " + a + ", i1 " + b + ", i1 false"}[ours]
	if e.impliesPoison(second, first, 0) {
		text = [...]string{"or", "and"}[ours] + " i1 " + a + ", " + b
	}
	dbg := attach("!dbg", e.f.spell(e.f.blocks[pred].dbg))
	both := e.insert(pred, symbol{}, "or.cond", text+dbg)
	hint := attach("!llvm.loop", cmp.Or(e.loopHint(n), e.loopHint(pred)))
	e.replaceText(e.terminator(pred), "br i1 "+e.spell(both)+", label %then, label %else"+dbg+weights+hint)
	e.remove(last, none)
	e.removeBlock(n)
	for _, succ := range e.g.Succs(n) {
		e.layout[succ].predsChanged = true
	}
	return true
}

// foldWeights returns the branch weights of the folded branch, if pred or n has
// any. Their edges to the common block have the indexes theirs and ours.
func (e *editor) foldWeights(pred graph.Node, theirs int, n graph.Node, ours int) string {
	known := false
	weightsOf := func(n graph.Node, common int) (toCommon, toOther float64) {
		weights := [2]float64{1, 1}
		if node := e.f.module.tuple(e.reparse(e.terminator(n)).attachment("!prof")); len(node) >= 3 && node[0] == `!"branch_weights"` {
			for i, member := range node[len(node)-2:] {
				weight, _ := strconv.ParseInt(strings.TrimSpace(strings.TrimPrefix(member, "i32")), 10, 64)
				weights[i], known = float64(uint32(weight)), true
			}
		}
		return weights[common], weights[1-common]
	}
	first, through := weightsOf(pred, theirs)
	second, onward := weightsOf(n, ours)
	if !known {
		return ""
	}
	var weights [2]float64
	weights[ours], weights[1-ours] = first*(second+onward)+through*second, through*onward
	for max(weights[0], weights[1]) > math.MaxUint32 {
		weights[0], weights[1] = weights[0]/2, weights[1]/2
	}
	return fmt.Sprintf(`!{!"branch_weights", i32 %d, i32 %d}`, int32(uint32(weights[0])), int32(uint32(weights[1])))
}

var opposites = [...][2]string{
	{"eq", "ne"}, {"slt", "sge"}, {"sgt", "sle"}, {"true", "false"}, {"ord", "uno"}, {"oeq", "une"}, {"one", "ueq"},
	{"olt", "uge"}, {"ole", "ugt"}, {"ogt", "ule"}, {"oge", "ult"},
}

// opposite returns the predicate of icmp or fcmp that holds when word does not.
func opposite(compare, word string) string {
	pairs := opposites[:]
	if compare == "icmp" {
		pairs = append(pairs[:3:3], [2]string{"ult", "uge"}, [2]string{"ugt", "ule"})
	}
	for _, pair := range pairs {
		if i := slices.Index(pair[:], word); i >= 0 {
			return pair[1-i]
		}
	}
	return ""
}

// negate returns the opposite of the condition of n's branch.
func (e *editor) negate(cond decodedArg, n graph.Node) decodedArg {
	if cond.text == "true" || cond.text == "false" {
		return decodedArg{text: opposite("fcmp", cond.text)}
	}
	if v := cond.value; e.values[v].op == opCompare && len(e.Uses(v)) == 1 && e.operands[e.values[v].uses].next == 0 {
		text := e.current(v)
		e.p.lexer = lex(text)
		e.p.instruction()
		end := int(e.p.flags.end)
		start := wordStart(text, end)
		if word := opposite(e.p.slice(e.p.word), text[start:end]); word != "" {
			e.replaceText(v, text[:start]+word+text[end:])
			return cond
		}
	}
	return e.arg(e.insert(n, e.symbol(cond.value), ".not", "xor i1 "+cond.text+", true"))
}

func (e *editor) Convergent() (blocks []graph.Node) {
	m := e.f.module
	if !m.mentionsConvergent() && !strings.Contains(e.f.text, "vergent") {
		return nil
	}
	for v := range e.values {
		if in := &e.values[v]; (in.op == opCall || in.op == opInvoke || in.op == opCallBr) && m.isConvergent(e.decode(value(v))) {
			blocks = append(blocks, in.block)
		}
	}
	return slices.Compact(blocks)
}
