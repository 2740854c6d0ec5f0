package body

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// What instructions may do: trap, converge or touch memory. Where gyre knows
// less than LLVM, it assumes that they may.

// callHas reports whether a call, or the function that it names, has one of attrs.
func (b *Body) callHas(call Decoded, attrs ...string) bool {
	m := b.Func.Module
	return m.HasAttribute(call.attrs, attrs...) || call.Callee != "" && m.HasAttribute(m.CalleeAttributes(call.Args[0].Text), attrs...)
}

// TouchesMemory reports whether v may read or write memory.
func (b *Body) TouchesMemory(v Value) bool {
	switch b.Op(v) {
	case syntax.OpLoad, syntax.OpStore, syntax.OpFence, syntax.OpCmpXchg, syntax.OpAtomicRMW, syntax.OpVAArg, syntax.OpCatchRet, syntax.OpUnknown:
		return true
	case syntax.OpFuncletPad:
		return b.Decode(v).Word == "catchpad"
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr:
		return b.callTouchesMemory(b.Decode(v))
	}
	return false
}

func (b *Body) callTouchesMemory(call Decoded) bool {
	return !isPureIntrinsic(call.Callee) && !b.callHas(call, "memory(none)", "readnone")
}

// Convergent returns the blocks with a convergent call.
func (b *Body) Convergent() (blocks []graph.Node) {
	byName := func(callee string) bool { return isConvergentIntrinsic(callee) || mayBeConvergentIntrinsic(callee) }
	// A keyword has one spelling, so it cannot hide from this search.
	if !b.Func.Module.MentionsConvergent() && !strings.Contains(b.Func.Text, "vergent") && !b.mayMention(byName) {
		return nil
	}
	b.Complete()
	for n := range graph.Node(len(b.blocks)) {
		if slices.ContainsFunc(b.Parsed(n), func(v Value) bool { return b.Op(v).IsCall() && b.isConvergent(b.Decode(v)) }) {
			blocks = append(blocks, n)
		}
	}
	return blocks
}

// isConvergent also suspects a GPU's intrinsic whose attributes are left out.
func (b *Body) isConvergent(call Decoded) bool {
	return b.callHas(call, "convergent") || isConvergentIntrinsic(call.Callee) ||
		mayBeConvergentIntrinsic(call.Callee) && b.Func.Module.CalleeAttributes(call.Args[0].Text) == ""
}

// Speculatable reports whether v may run where it did not before: it cannot trap
// and touches no memory. If so it returns the values that v uses.
func (b *Body) Speculatable(v Value) (operands []Value, ok bool) {
	switch b.Op(v) {
	case syntax.OpBinary, syntax.OpDivide, syntax.OpCompare, syntax.OpUnary, syntax.OpCast, syntax.OpSelect, syntax.OpGEP,
		syntax.OpExtractValue, syntax.OpInsert, syntax.OpExtractElement, syntax.OpShuffle, syntax.OpCall:
	default:
		return nil, false
	}
	d := b.Decode(v)
	if b.Failed() || d.Op == syntax.OpDivide && !dividesSafely(d) || d.Op == syntax.OpCall && !b.isSpeculatableCall(d) {
		return nil, false
	}
	for _, a := range d.Args {
		if a.Value != None {
			operands = append(operands, a.Value)
		} else if canTrap(a.Text) {
			return nil, false
		}
	}
	return operands, true
}

func (b *Body) isSpeculatableCall(call Decoded) bool {
	return call.Word != "musttail" && !b.callTouchesMemory(call) && !b.callHas(call, "convergent") && !isConvergentIntrinsic(call.Callee) &&
		(isPureIntrinsic(call.Callee) || b.callHas(call, "speculatable"))
}

// canTrap reports whether a constant divides, as those of old versions can.
func canTrap(constant string) bool {
	return slices.ContainsFunc(syntax.Words(constant), func(word string) bool { return syntax.OpcodeOf(word) == syntax.OpDivide })
}

// dividesSafely reports whether the divisor is a constant other than 0 and, for
// a signed division, -1.
func dividesSafely(d Decoded) bool {
	divisor, typ := d.Args[1].Text, d.Args[0].Type
	if d.Args[1].Value != None {
		return false
	}
	l := syntax.Lex(divisor)
	if l.AcceptWord("splat") && l.Accept('(') {
		typ = l.Text()
		l.Next()
		divisor = l.Text()
	}
	n, ok := new(big.Int).SetString(divisor, 10)
	width, err := strconv.ParseUint(strings.TrimPrefix(typ, "i"), 10, 16)
	if !ok || err != nil {
		return false
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	if n.Mod(n, modulus).Sign() == 0 {
		return false
	}
	return d.Word[0] == 'u' || n.Add(n, big.NewInt(1)).Cmp(modulus) != 0
}
