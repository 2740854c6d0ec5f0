package rewrite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// The methods of canon.Optimizer.

// isConditional reports whether n ends in a two-way br.
func (e *editor) isConditional(n graph.Node) bool {
	return e.endsIn(n, syntax.OpBr) && len(e.Graph.Succs(n)) == 2 && !e.Failed()
}

// condition returns the operand that the two-way branch of n tests.
func (e *editor) condition(n graph.Node) body.Arg {
	v := e.Terminator(n)
	if operands := e.Operands(v); len(operands) == 1 {
		return e.Arg(operands[0].Value)
	}
	return e.Decode(v).Args[0]
}

func (e *editor) ResolveBranch(n graph.Node, index int) bool {
	if !e.isConditional(n) {
		return false
	}
	var cond string
	if e.IsParsed(n) {
		cond = e.condition(n).Text
	} else {
		p := e.PeekTerminator(n)
		cond = p.Slice(p.Args[0].Text)
	}
	if cond != "undef" && cond != "poison" {
		return false
	}
	v := e.Terminator(n)
	text := e.CurrentText(v)
	p := e.Parse(v, text)
	if e.Failed() {
		return false
	}
	at := p.Args[0].Text
	e.Replace(v, text[:at.Start]+strconv.FormatBool(index == 0)+text[at.End:])
	return true
}

// FoldPhi lets undef and poison take the phi's one other value. undef may not
// become poison, so then that value must be known not to be.
func (e *editor) FoldPhi(v body.Value) (with body.Value, ok bool) {
	undef, poison := body.None, body.None
	for _, incoming := range e.Entries(v) {
		switch {
		case incoming == v || incoming == with:
		case e.IsConstant(incoming) && e.Text(incoming) == "undef":
			undef = incoming
		case e.IsConstant(incoming) && e.Text(incoming) == "poison":
			poison = incoming
		case with != body.None:
			return body.None, false
		default:
			with = incoming
		}
	}
	if with == body.None {
		return cmp.Or(undef, poison), true
	}
	return with, undef == body.None || e.NeverPoison(e.Arg(with))
}

func (e *editor) ExitTest(n graph.Node) (others []body.Value, ok bool) {
	if !e.isConditional(n) {
		return nil, false
	}
	cond := e.condition(n).Value
	instructions := e.current(n)
	if !slices.Contains(instructions, cond) || e.Op(cond) != syntax.OpCompare {
		return nil, false
	}
	return slices.DeleteFunc(instructions, func(v body.Value) bool {
		return v == cond || e.Op(v) == syntax.OpDebug || e.Op(v).IsTerminator()
	}), true
}

// Hoist drops the metadata and attributes that held only where v was.
func (e *editor) Hoist(v body.Value, n graph.Node) {
	text := e.without(v, func(name string) bool { return name != "!dbg" })
	if e.Op(v) == syntax.OpCall {
		text = withoutPoisonGuards(text)
	}
	e.Replace(v, text)
	e.moveTo(v, n)
}

// withoutPoisonGuards returns a call less the attributes that forbid poison.
func withoutPoisonGuards(call string) string {
	var kept []byte
	at := int32(0)
	for l := syntax.Lex(call); l.Kind != syntax.EOF; {
		end, isGuard := l.PrevEnd, l.Kind == syntax.Word && body.ForbidsPoison(l.Text())
		takesSize := isGuard && !l.Is("noundef")
		l.Next()
		if takesSize && l.Accept('(') && l.Accept(syntax.Word) {
			l.Accept(')')
		}
		if isGuard {
			kept, at = syntax.AppendApart(kept, call[at:end]), l.PrevEnd
		}
	}
	return string(syntax.AppendApart(kept, call[at:]))
}

// FoldBranch joins the two conditions with "or" or "and". The second must not
// add poison where the first decided alone, so that is mostly a select.
func (e *editor) FoldBranch(n, pred graph.Node) bool {
	if !e.Complete() || !e.isConditional(pred) {
		return false
	}
	first, second := e.condition(pred), e.condition(n)
	if len(e.Uses(second.Value)) != 1 || e.Func.Module.IsAddressed(e.Func.Symbol, e.BlockSymbol(n)) {
		return false
	}
	theirs := 1 - slices.Index(e.Graph.Succs(pred), n)
	ours := slices.Index(e.Graph.Succs(n), e.Graph.Succs(pred)[theirs])
	weights := attach("!prof", e.foldWeights(pred, theirs, n, ours))
	if theirs != ours {
		first = e.negate(first, pred)
	}
	last := e.Terminator(n)
	for _, v := range e.current(n) {
		if v != last {
			e.moveTo(v, pred)
		}
	}

	a, b := first.Text, second.Text
	text := [...]string{"select i1 " + a + ", i1 true, i1 " + b, "select i1 " + a + ", i1 " + b + ", i1 false"}[ours]
	if e.ImpliesPoison(second, first) {
		text = [...]string{"or", "and"}[ours] + " i1 " + a + ", " + b
	}
	dbg := attach("!dbg", e.Func.Spell(e.Func.Dbg(pred)))
	both := e.insert(pred, syntax.Symbol{}, "or.cond", text+dbg)
	hint := attach("!llvm.loop", cmp.Or(e.loopHint(n), e.loopHint(pred)))
	e.Replace(e.Terminator(pred), "br i1 "+e.Spell(both)+", label %then, label %else"+dbg+weights+hint)
	e.Remove(last, body.None)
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
		if node := e.Func.Module.Tuple(e.Attachment(e.Terminator(n), "!prof")); len(node) >= 3 && node[0] == `!"branch_weights"` {
			for i, member := range node[len(node)-2:] {
				l := syntax.Lex(member)
				l.Next() // its type
				weight, _ := strconv.ParseInt(l.Text(), 10, 64)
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
	if v := cond.Value; e.Op(v) == syntax.OpCompare && e.hasOneUse(v) {
		text := e.CurrentText(v)
		p := e.Parse(v, text)
		end := int(p.Flags.End)
		start := syntax.WordStart(text, end) // the predicate is the last flag
		if word := opposite(p.Slice(p.Word), text[start:end]); word != "" {
			e.Replace(v, text[:start]+word+text[end:])
			return cond
		}
	}
	return e.Arg(e.insert(n, e.Symbol(cond.Value), ".not", "xor i1 "+cond.Text+", true"))
}

// hasOneUse counts debug records too.
func (e *editor) hasOneUse(v body.Value) bool {
	count := 0
	for range e.Users(v) {
		count++
		if count > 1 {
			break
		}
	}
	return count == 1
}
