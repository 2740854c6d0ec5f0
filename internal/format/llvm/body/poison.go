package body

import (
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// Where values can be poison. That decides whether undef may fold into a value,
// and whether two conditions need a select to be joined.

// makesPoison reports whether d may give poison from operands that are not.
func makesPoison(d Decoded) bool {
	switch d.Op {
	case syntax.OpCompare:
		return len(d.Flags) > 1
	case syntax.OpBinary:
		return len(d.Flags) > 0 || d.Word == "shl" || d.Word == "lshr" || d.Word == "ashr"
	case syntax.OpCast:
		return len(d.Flags) > 0 || strings.HasPrefix(d.Word, "fpto") || d.Word == "addrspacecast"
	case syntax.OpDivide, syntax.OpSelect, syntax.OpUnary, syntax.OpGEP, syntax.OpExtractValue:
		return len(d.Flags) > 0
	}
	return true
}

// NeverPoison reports whether a cannot be poison in a program that has a meaning.
func (b *Body) NeverPoison(a Arg) bool { return b.neverPoison(a, 0) }

func (b *Body) neverPoison(a Arg, depth int) bool {
	if a.Value == None {
		return isPlainConstant(a.Text)
	}
	if b.poisonIsUndefined(a.Value) {
		return true
	}
	const maxDepth, maxEntries = 4, 8
	switch d := b.Decode(a.Value); {
	case d.Op == syntax.OpArgument:
		param := b.params[a.Value-1]
		return slices.ContainsFunc(syntax.Words(b.Func.Text[param.Start:param.End]), ForbidsPoison)
	case d.Op == syntax.OpAlloca || d.Word == "freeze" || d.Has("noundef"):
		return true
	case d.Op == syntax.OpLoad:
		return b.Attachment(a.Value, "!noundef") != ""
	case depth == maxDepth:
		return false
	case d.Op == syntax.OpPhi:
		if len(d.Flags) > 0 || len(b.phi(a.Value).entries) > maxEntries { // fast-math flags can give poison
			return false
		}
		for _, incoming := range b.Entries(a.Value) {
			if incoming != a.Value && !b.neverPoison(b.Arg(incoming), depth+1) {
				return false
			}
		}
		return true
	default:
		return !makesPoison(d) && !slices.ContainsFunc(d.Args, func(a Arg) bool { return !b.neverPoison(a, depth+1) })
	}
}

// ForbidsPoison reports whether an attribute of a value makes it undefined
// behaviour for that value to be poison.
func ForbidsPoison(attribute string) bool {
	return attribute == "noundef" || attribute == "dereferenceable" || attribute == "dereferenceable_or_null"
}

// isPlainConstant reports whether a constant holds neither poison nor an expression.
func isPlainConstant(text string) bool {
	l := syntax.Lex(text)
	if l.AcceptWord("splat") {
		l.Accept('(')
	}
	for l.Kind != syntax.EOF && l.Kind != '(' && !l.Is("poison") {
		l.Next()
	}
	return l.Kind == syntax.EOF
}

// ImpliesPoison reports whether then is poison whenever given is.
func (b *Body) ImpliesPoison(given, then Arg) bool { return b.impliesPoison(given, then, 0) }

func (b *Body) impliesPoison(given, then Arg, depth int) bool {
	if b.NeverPoison(given) || given.Value != None && b.spreadsPoison(given.Value, then.Value, 0) {
		return true
	}
	if depth == 2 || given.Value == None {
		return false
	}
	d := b.Decode(given.Value)
	return !makesPoison(d) && !slices.ContainsFunc(d.Args, func(a Arg) bool { return !b.impliesPoison(a, then, depth+1) })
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
			strings.Contains(intrinsic(b.Callee(d.Args[0].Value)), ".with.overflow.")
	case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpCast, syntax.OpGEP:
	default:
		return false
	}
	return slices.ContainsFunc(d.Args, func(a Arg) bool { return b.spreadsPoison(from, a.Value, depth+1) })
}

// poisonIsUndefined reports whether a branch on v, or on something computed from
// it, is sure to follow soon. A program in which v is poison then has no meaning.
func (b *Body) poisonIsUndefined(v Value) bool {
	if b.Op(v).IsTerminator() || b.Is(v, Moved) {
		return false
	}
	tainted := []Value{v}
	isTainted := func(a Arg) bool { return slices.Contains(tainted, a.Value) }
	for user := range b.following(v) {
		switch b.Op(user) {
		case syntax.OpBr, syntax.OpSwitch:
			if operands := b.Operands(user); len(operands) > 0 && slices.Contains(tainted, operands[0].Value) {
				return true
			}
		case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpCast, syntax.OpGEP:
			if slices.ContainsFunc(b.Decode(user).Args, isTainted) {
				tainted = append(tainted, user)
			}
		case syntax.OpPhi, syntax.OpDebug, syntax.OpLoad, syntax.OpAlloca, syntax.OpSelect, syntax.OpUnary,
			syntax.OpExtractValue, syntax.OpInsert, syntax.OpExtractElement, syntax.OpShuffle:
		default: // it may not go on to the next
			return false
		}
	}
	return false
}

// following yields a few of the instructions that the input has after v, for as
// long as control has only one way to go.
func (b *Body) following(v Value) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		n := max(b.Block(v), 0) // an argument is followed by the entry
		rest := b.Instructions(n)
		if b.Op(v) != syntax.OpArgument {
			start := b.Span(v).Start
			rest = rest[sort.Search(len(rest), func(i int) bool { return b.instrs[rest[i]].span.Start > start }):]
		}
		visited := []graph.Node{n}
		for range 32 {
			if len(rest) > 0 {
				if !b.Is(rest[0], Deleted|Moved) && !yield(rest[0]) {
					return
				}
				rest = rest[1:]
				continue
			}
			succs := b.Graph.Succs(n)
			if len(succs) != 1 || slices.Contains(visited, succs[0]) {
				return
			}
			n = succs[0]
			rest, visited = b.Instructions(n), append(visited, n)
		}
	}
}
