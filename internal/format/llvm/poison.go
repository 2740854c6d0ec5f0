package llvm

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/graph"
)

// Where values can be poison. That decides whether undef may fold into a value,
// and whether two conditions need a select to be joined.

// arg returns v as an operand.
func (b *body) arg(v value) decodedArg {
	if b.values[v].op == opConstant {
		return decodedArg{text: b.values[v].text}
	}
	return decodedArg{text: b.spell(v), value: v}
}

// makesPoison reports whether d may give poison from operands that are not.
func makesPoison(d decoded) bool {
	switch d.op {
	case opCompare:
		return len(d.flags) > 1
	case opBinary:
		return len(d.flags) > 0 || strings.Contains(d.word, "sh")
	case opCast:
		return len(d.flags) > 0 || strings.HasPrefix(d.word, "fpto") || d.word == "addrspacecast"
	case opDivide, opSelect, opUnary, opGEP, opExtractValue:
		return len(d.flags) > 0
	}
	return true
}

func (b *body) neverPoison(a decodedArg, depth int) bool {
	if a.value == none {
		return !strings.Contains(a.text, "poison") && (!strings.Contains(a.text, "(") || strings.HasPrefix(a.text, "splat"))
	}
	if b.poisonIsUndefined(a.value) {
		return true
	}
	in := &b.values[a.value]
	const maxDepth = 4
	switch d := b.decode(a.value); {
	case d.op == opArgument:
		text := b.f.text[b.values[a.value-1].end:in.end]
		return strings.Contains(text, " noundef") || strings.Contains(text, " dereferenceable")
	case d.op == opAlloca || d.word == "freeze" || d.has("noundef"):
		return true
	case d.op == opLoad:
		return b.p.attachment("!noundef") != ""
	case depth == maxDepth:
		return false
	case d.op == opPhi:
		entries := b.phi(a.value).entries
		return len(entries) <= 8 && !slices.ContainsFunc(entries, func(i int32) bool {
			o := &b.operands[i]
			return o.role != deadUse && b.used(i) != a.value && !b.neverPoison(b.arg(o.value), depth+1)
		}) && b.isPlainPhi(a.value)
	default:
		return !makesPoison(d) && !slices.ContainsFunc(d.args, func(a decodedArg) bool { return !b.neverPoison(a, depth+1) })
	}
}

// isPlainPhi reports whether phi v has no fast-math flags, which can give poison.
func (b *body) isPlainPhi(v value) bool {
	b.decode(v)
	return b.p.flags.start == b.p.flags.end
}

// impliesPoison reports whether then is poison whenever given is.
func (b *body) impliesPoison(given, then decodedArg, depth int) bool {
	if b.neverPoison(given, 0) || given.value != none && b.spreadsPoison(given.value, then.value, 0) {
		return true
	}
	if depth == 2 || given.value == none {
		return false
	}
	d := b.decode(given.value)
	return !makesPoison(d) && !slices.ContainsFunc(d.args, func(a decodedArg) bool { return !b.impliesPoison(a, then, depth+1) })
}

// spreadsPoison reports whether to is from, or computed straight from it.
func (b *body) spreadsPoison(from, to value, depth int) bool {
	if from == to || to == none || depth == 2 {
		return from == to
	}
	d := b.decode(to)
	switch d.op {
	case opSelect:
		d.args = d.args[:min(1, len(d.args))]
	case opExtractValue: // both results of an overflow intrinsic are poison together
		source := b.decode(from)
		return source.op == opExtractValue && len(d.args) == 1 && len(source.args) == 1 && source.args[0].value == d.args[0].value &&
			b.values[d.args[0].value].op == opCall && strings.Contains(b.decode(d.args[0].value).args[0].text, ".with.overflow.")
	case opBinary, opDivide, opCompare, opCast, opGEP:
	default:
		return false
	}
	return slices.ContainsFunc(d.args, func(a decodedArg) bool { return b.spreadsPoison(from, a.value, depth+1) })
}

// poisonIsUndefined reports whether a branch on v, or on something computed from
// it, is sure to follow soon. A program in which v is poison then has no meaning.
func (b *body) poisonIsUndefined(v value) bool {
	if b.values[v].state&moved != 0 {
		return false
	}
	tainted := []value{v}
	isTainted := func(a decodedArg) bool { return slices.Contains(tainted, a.value) }
	n, next := b.values[v].block, v+1
	if n == graph.None {
		n, next = 0, b.blocks[0].values[0]
	} else if b.values[v].op.isTerminator() {
		return false
	}
	visited := []graph.Node{n}
	for budget := 32; budget > 0; budget-- {
		if int(n) < len(b.blocks) && next <= b.terminator(n) {
			user := next
			if next++; b.values[user].state&(deleted|moved) != 0 {
				continue
			}
			switch op := b.values[user].op; op {
			case opBr, opSwitch:
				if in := &b.values[user]; in.count > 0 && slices.Contains(tainted, b.used(in.first)) {
					return true
				}
			case opBinary, opDivide, opCompare, opCast, opGEP:
				if slices.ContainsFunc(b.decode(user).args, isTainted) {
					tainted = append(tainted, user)
				}
			case opPhi, opDebug, opLoad, opAlloca, opSelect, opUnary, opExtractValue, opInsert, opExtractElement, opShuffle:
			default: // it may not go on to the next
				return false
			}
		} else if succs := b.g.Succs(n); len(succs) != 1 || slices.Contains(visited, succs[0]) {
			return false
		} else if n, visited = succs[0], append(visited, succs[0]); int(n) < len(b.blocks) {
			next = b.blocks[n].values[0]
		}
	}
	return false
}
