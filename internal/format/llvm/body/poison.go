package body

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Where values can be poison. That decides whether undef may fold into a value,
// and whether two conditions need a select to be joined.

// Arg returns v as an operand.
func (b *Body) Arg(v Value) Arg {
	if b.Instrs[v].Op == syntax.OpConstant {
		return Arg{Text: b.Instrs[v].Text}
	}
	return Arg{Text: b.Spell(v), Value: v}
}

// makesPoison reports whether d may give poison from operands that are not.
func makesPoison(d Decoded) bool {
	switch d.Op {
	case syntax.OpCompare:
		return len(d.Flags) > 1
	case syntax.OpBinary:
		return len(d.Flags) > 0 || strings.Contains(d.Word, "sh")
	case syntax.OpCast:
		return len(d.Flags) > 0 || strings.HasPrefix(d.Word, "fpto") || d.Word == "addrspacecast"
	case syntax.OpDivide, syntax.OpSelect, syntax.OpUnary, syntax.OpGEP, syntax.OpExtractValue:
		return len(d.Flags) > 0
	}
	return true
}

func (b *Body) NeverPoison(a Arg, depth int) bool {
	if a.Value == None {
		return !strings.Contains(a.Text, "poison") && (!strings.Contains(a.Text, "(") || strings.HasPrefix(a.Text, "splat"))
	}
	if b.poisonIsUndefined(a.Value) {
		return true
	}
	in := &b.Instrs[a.Value]
	const maxDepth = 4
	switch d := b.Decode(a.Value); {
	case d.Op == syntax.OpArgument:
		text := b.Func.Text[b.Instrs[a.Value-1].End:in.End]
		return strings.Contains(text, " noundef") || strings.Contains(text, " dereferenceable")
	case d.Op == syntax.OpAlloca || d.Word == "freeze" || d.Has("noundef"):
		return true
	case d.Op == syntax.OpLoad:
		return b.Parser.Attachment("!noundef") != ""
	case depth == maxDepth:
		return false
	case d.Op == syntax.OpPhi:
		entries := b.Phi(a.Value).Entries
		return len(entries) <= 8 && !slices.ContainsFunc(entries, func(i int32) bool {
			o := &b.Operands[i]
			return o.Role != DeadUse && b.Used(i) != a.Value && !b.NeverPoison(b.Arg(o.Value), depth+1)
		}) && b.isPlainPhi(a.Value)
	default:
		return !makesPoison(d) && !slices.ContainsFunc(d.Args, func(a Arg) bool { return !b.NeverPoison(a, depth+1) })
	}
}

// isPlainPhi reports whether phi v has no fast-math flags, which can give poison.
func (b *Body) isPlainPhi(v Value) bool {
	b.Decode(v)
	return b.Parser.Flags.Start == b.Parser.Flags.End
}

// ImpliesPoison reports whether then is poison whenever given is.
func (b *Body) ImpliesPoison(given, then Arg, depth int) bool {
	if b.NeverPoison(given, 0) || given.Value != None && b.spreadsPoison(given.Value, then.Value, 0) {
		return true
	}
	if depth == 2 || given.Value == None {
		return false
	}
	d := b.Decode(given.Value)
	return !makesPoison(d) && !slices.ContainsFunc(d.Args, func(a Arg) bool { return !b.ImpliesPoison(a, then, depth+1) })
}

// spreadsPoison reports whether to is from, or computed straight from it.
func (b *Body) spreadsPoison(from, to Value, depth int) bool {
	if from == to || to == None || depth == 2 {
		return from == to
	}
	d := b.Decode(to)
	switch d.Op {
	case syntax.OpSelect:
		d.Args = d.Args[:min(1, len(d.Args))]
	case syntax.OpExtractValue: // both results of an overflow intrinsic are poison together
		other := b.Decode(from)
		return other.Op == syntax.OpExtractValue && len(d.Args) == 1 && len(other.Args) == 1 && other.Args[0].Value == d.Args[0].Value &&
			b.Instrs[d.Args[0].Value].Op == syntax.OpCall && strings.Contains(b.Decode(d.Args[0].Value).Args[0].Text, ".with.overflow.")
	case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpCast, syntax.OpGEP:
	default:
		return false
	}
	return slices.ContainsFunc(d.Args, func(a Arg) bool { return b.spreadsPoison(from, a.Value, depth+1) })
}

// poisonIsUndefined reports whether a branch on v, or on something computed from
// it, is sure to follow soon. A program in which v is poison then has no meaning.
func (b *Body) poisonIsUndefined(v Value) bool {
	if b.Instrs[v].State&Moved != 0 {
		return false
	}
	tainted := []Value{v}
	isTainted := func(a Arg) bool { return slices.Contains(tainted, a.Value) }
	n, next := b.Instrs[v].Block, v+1
	if n == graph.None {
		n, next = 0, b.Blocks[0].Values[0]
	} else if b.Instrs[v].Op.IsTerminator() {
		return false
	}
	visited := []graph.Node{n}
	for budget := 32; budget > 0; budget-- {
		if int(n) < len(b.Blocks) && next <= b.Terminator(n) {
			user := next
			if next++; b.Instrs[user].State&(Deleted|Moved) != 0 {
				continue
			}
			switch op := b.Instrs[user].Op; op {
			case syntax.OpBr, syntax.OpSwitch:
				if in := &b.Instrs[user]; in.Count > 0 && slices.Contains(tainted, b.Used(in.First)) {
					return true
				}
			case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpCast, syntax.OpGEP:
				if slices.ContainsFunc(b.Decode(user).Args, isTainted) {
					tainted = append(tainted, user)
				}
			case syntax.OpPhi, syntax.OpDebug, syntax.OpLoad, syntax.OpAlloca, syntax.OpSelect, syntax.OpUnary, syntax.OpExtractValue, syntax.OpInsert, syntax.OpExtractElement, syntax.OpShuffle:
			default: // it may not go on to the next
				return false
			}
		} else if succs := b.Graph.Succs(n); len(succs) != 1 || slices.Contains(visited, succs[0]) {
			return false
		} else if n, visited = succs[0], append(visited, succs[0]); int(n) < len(b.Blocks) {
			next = b.Blocks[n].Values[0]
		}
	}
	return false
}
