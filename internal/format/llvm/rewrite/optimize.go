package rewrite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The methods of canon.Optimizer.

// condition returns the operand that the two-way branch of n tests.
func (e *editor) condition(n graph.Node) (cond body.Arg, ok bool) {
	v := e.Terminator(n)
	in := &e.Instrs[v]
	if in.Op != syntax.OpBr || len(e.Graph.Succs(n)) != 2 {
		return cond, false
	}
	if in.Count == 1 {
		return e.Arg(e.Used(in.First)), true
	}
	return e.Decode(v).Args[0], true
}

func (e *editor) ResolveBranch(n graph.Node, index int) bool {
	cond, ok := e.condition(n)
	if !ok || cond.Text != "undef" && cond.Text != "poison" {
		return false
	}
	v := e.Terminator(n)
	text := e.current(v)
	e.Parser.Lexer = syntax.Lex(text)
	e.Parser.Instruction()
	at := e.Parser.Args[0].Text
	e.replaceText(v, text[:at.Start]+strconv.FormatBool(index == 0)+text[at.End:])
	return true
}

// FoldPhi lets undef and poison take the phi's one other value. undef may not
// become poison, so then that value must be known not to be.
func (e *editor) FoldPhi(v body.Value) (with body.Value, ok bool) {
	undef, poison := body.None, body.None
	for _, i := range e.Phi(v).Entries {
		o := &e.Operands[i]
		switch in := &e.Instrs[e.Used(i)]; {
		case o.Role == body.DeadUse || o.Value == v || o.Value == with:
		case in.Op == syntax.OpConstant && in.Text == "undef":
			undef = o.Value
		case in.Op == syntax.OpConstant && in.Text == "poison":
			poison = o.Value
		case with != body.None:
			return body.None, false
		default:
			with = o.Value
		}
	}
	if with == body.None {
		return cmp.Or(undef, poison), true
	}
	return with, undef == body.None || e.NeverPoison(e.Arg(with), 0)
}

func (e *editor) ExitTest(n graph.Node) (others []body.Value, ok bool) {
	cond, ok := e.condition(n)
	if in := &e.Instrs[cond.Value]; !ok || in.Op != syntax.OpCompare || in.Block != n {
		return nil, false
	}
	e.list = e.list[:0]
	e.instructions(n, func(v body.Value, inPlace bool) {
		if op := e.Instrs[v].Op; v != cond.Value && op != syntax.OpDebug && !op.IsTerminator() && !(inPlace && e.isGone(v)) {
			e.list = append(e.list, v)
		}
	})
	return e.list, true
}

func (e *editor) Speculatable(v body.Value) (operands []body.Value, ok bool) {
	switch e.Instrs[v].Op {
	case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpUnary, syntax.OpCast, syntax.OpSelect, syntax.OpGEP, syntax.OpExtractValue, syntax.OpInsert, syntax.OpExtractElement, syntax.OpShuffle, syntax.OpCall:
	default:
		return nil, false
	}
	d := e.Decode(v)
	if d.Op == syntax.OpDivide && !body.DividesSafely(d) || d.Op == syntax.OpCall && !e.IsSpeculatable(d) {
		return nil, false
	}
	for _, a := range d.Args {
		if a.Value != body.None {
			operands = append(operands, a.Value)
		} else if strings.Contains(a.Text, "div ") || strings.Contains(a.Text, "rem ") { // old constant expressions can trap
			return nil, false
		}
	}
	return operands, true
}

// Hoist drops the metadata and attributes that held only where v was.
func (e *editor) Hoist(v body.Value, n graph.Node) {
	text := e.without(v, func(name string) bool { return name != "!dbg" })
	if e.Instrs[v].Op == syntax.OpCall {
		var kept []byte
		at := int32(0)
		for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
			if l.Is("noundef") {
				kept, at = append(kept, text[at:l.PrevEnd]...), l.Tok.End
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
	if !ok || len(e.Uses(second.Value)) != 1 || e.Func.Module.IsAddressed(e.Func.Symbol, e.blockSymbol(n)) {
		return false
	}
	theirs := 1 - slices.Index(e.Graph.Succs(pred), n)
	ours := slices.Index(e.Graph.Succs(n), e.Graph.Succs(pred)[theirs])
	weights := attach("!prof", e.foldWeights(pred, theirs, n, ours))
	if theirs != ours {
		first = e.negate(first, pred)
	}
	last := e.Terminator(n)
	var rest []body.Value
	e.instructions(n, func(v body.Value, inPlace bool) {
		if v != last && !(inPlace && e.isGone(v)) {
			rest = append(rest, v)
		}
	})
	for _, v := range rest {
		e.moveTo(v, pred)
	}

	a, b := first.Text, second.Text
	text := [...]string{"select i1 " + a + ", i1 true, i1 " + b, "select i1 " + a + ", i1 " + b + ", i1 false"}[ours]
	if e.ImpliesPoison(second, first, 0) {
		text = [...]string{"or", "and"}[ours] + " i1 " + a + ", " + b
	}
	dbg := attach("!dbg", e.Func.Spell(e.Func.Blocks[pred].Dbg))
	both := e.insert(pred, syntax.Symbol{}, "or.cond", text+dbg)
	hint := attach("!llvm.loop", cmp.Or(e.loopHint(n), e.loopHint(pred)))
	e.replaceText(e.Terminator(pred), "br i1 "+e.Spell(both)+", label %then, label %else"+dbg+weights+hint)
	e.remove(last, body.None)
	e.removeBlock(n)
	for _, succ := range e.Graph.Succs(n) {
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
		if node := e.Func.Module.Tuple(e.Reparse(e.Terminator(n)).Attachment("!prof")); len(node) >= 3 && node[0] == `!"branch_weights"` {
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
func (e *editor) negate(cond body.Arg, n graph.Node) body.Arg {
	if cond.Text == "true" || cond.Text == "false" {
		return body.Arg{Text: opposite("fcmp", cond.Text)}
	}
	if v := cond.Value; e.Instrs[v].Op == syntax.OpCompare && len(e.Uses(v)) == 1 && e.Operands[e.Instrs[v].Uses].Next == 0 {
		text := e.current(v)
		e.Parser.Lexer = syntax.Lex(text)
		e.Parser.Instruction()
		end := int(e.Parser.Flags.End)
		start := syntax.WordStart(text, end)
		if word := opposite(e.Parser.Slice(e.Parser.Word), text[start:end]); word != "" {
			e.replaceText(v, text[:start]+word+text[end:])
			return cond
		}
	}
	return e.Arg(e.insert(n, e.Symbol(cond.Value), ".not", "xor i1 "+cond.Text+", true"))
}

func (e *editor) Convergent() (blocks []graph.Node) {
	m := e.Func.Module
	if !m.MentionsConvergent() && !strings.Contains(e.Func.Text, "vergent") {
		return nil
	}
	for v := range e.Instrs {
		if in := &e.Instrs[v]; (in.Op == syntax.OpCall || in.Op == syntax.OpInvoke || in.Op == syntax.OpCallBr) && e.IsConvergent(e.Decode(body.Value(v))) {
			blocks = append(blocks, in.Block)
		}
	}
	return slices.Compact(blocks)
}
