package body

import (
	"math/big"
	"slices"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/loops"
)

// What instructions may do: trap, converge or touch memory. Where gyre knows
// less than LLVM, it assumes that they may.

// callHas reports whether a call, or the function that it names, has one of attrs.
func (b *Body) callHas(call Decoded, attrs ...string) bool {
	m, callee := b.Func.Module, call.Args[0].Text
	return m.HasAttribute(call.attrs, attrs...) || callee[0] == '@' && m.HasAttribute(m.CalleeAttributes(callee), attrs...)
}

// IsConvergent also takes a GPU intrinsic for convergent if its attributes are left
// out, unless it only reads an id.
func (b *Body) IsConvergent(call Decoded) bool {
	callee := call.Args[0].Text
	return b.callHas(call, "convergent") || callee[0] == '@' && module.IsGPUIntrinsic(callee[1:]) && b.Func.Module.CalleeAttributes(callee) == "" &&
		!strings.Contains(callee, ".id") && !strings.Contains(callee, ".sreg.")
}

// isPureIntrinsic knows the common intrinsics that only compute a value. LLVM
// prints their attributes, but people leave them out.
func isPureIntrinsic(callee string) bool {
	name, ok := strings.CutPrefix(callee, "@llvm.")
	if name, _, _ = strings.Cut(name, "."); !ok {
		return false
	}
	switch name {
	case "smax", "smin", "umax", "umin", "abs", "ctpop", "ctlz", "cttz", "bswap", "bitreverse", "fshl", "fshr",
		"sadd", "uadd", "ssub", "usub", "smul", "umul", "scmp", "ucmp", "fabs", "sqrt", "fma", "fmuladd", "copysign",
		"minnum", "maxnum", "minimum", "maximum", "floor", "ceil", "trunc", "round", "rint", "sin", "cos", "pow", "exp", "log":
		return true
	}
	return false
}

func (b *Body) touchesNoMemory(call Decoded) bool {
	return isPureIntrinsic(call.Args[0].Text) || b.callHas(call, "memory(none)", "readnone")
}

func (b *Body) IsSpeculatable(call Decoded) bool {
	return call.Word != "musttail" && b.touchesNoMemory(call) && !b.callHas(call, "convergent") &&
		(isPureIntrinsic(call.Args[0].Text) || b.callHas(call, "speculatable"))
}

// DividesSafely reports whether the divisor is a constant other than 0 and, for
// a signed division, -1.
func DividesSafely(d Decoded) bool {
	divisor, typ := d.Args[1], d.Args[0].Type
	if divisor.Value != None {
		return false
	}
	if l := syntax.Lex(divisor.Text); l.AcceptWord("splat") && l.Accept('(') {
		typ, divisor.Text = l.Slice(l.Type()), l.Text()
	}
	n, ok := new(big.Int).SetString(divisor.Text, 10)
	width := syntax.SymbolOf(typ[1:]).Number
	if !ok || width <= 0 || width > 1<<16 {
		return false
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	if n.Mod(n, modulus).Sign() == 0 {
		return false
	}
	return d.Word[0] == 'u' || n.Add(n, big.NewInt(1)).Cmp(modulus) != 0
}

// Parallel tells which loops of f are declared parallel. A loop is parallel if it has an llvm.loop
// node, and that covers every instruction in it that may touch memory.
func Parallel(f *module.Function, a *gyre.Analysis) (func(loops.Loop) bool, error) {
	parallel := make(map[loops.Loop]bool)
	var err error
	if slices.ContainsFunc(f.Blocks, func(b module.Block) bool { return b.Loop != 0 }) {
		err = With(f, a.Graph(), func(b *Body) {
			for l := range a.Loops().All() {
				parallel[l] = b.isParallel(l)
			}
		})
	}
	return func(l loops.Loop) bool { return parallel[l] }, err
}

func (b *Body) isParallel(l loops.Loop) bool {
	m, latches := b.Func.Module, slices.Collect(l.Latches())
	id := b.Func.Blocks[latches[0]].Loop
	members := m.Tuple(b.Func.Spell(id))
	if len(members) == 0 || members[0] != b.Func.Spell(id) ||
		slices.ContainsFunc(latches, func(n graph.Node) bool { return b.Func.Blocks[n].Loop != id }) {
		return false
	}
	var groups []string
	for _, member := range members[1:] {
		if hint := m.Tuple(member); len(hint) > 0 && hint[0] == `!"llvm.loop.parallel_accesses"` && groups == nil {
			groups = hint[1:]
		}
	}
	for n := range l.Blocks() {
		for _, v := range b.Blocks[n].Values {
			if !b.TouchesMemory(v) {
				continue
			}
			p := b.Reparse(v)
			group := p.Attachment("!llvm.access.group")
			inGroup := slices.ContainsFunc(append(m.Tuple(group), group), func(g string) bool { return slices.Contains(groups, g) })
			if !inGroup && !slices.Contains(m.Tuple(p.Attachment("!llvm.mem.parallel_loop_access")), members[0]) {
				return false
			}
		}
	}
	return true
}

// TouchesMemory reports whether v may read or write memory.
func (b *Body) TouchesMemory(v Value) bool {
	switch b.Instrs[v].Op {
	case syntax.OpLoad, syntax.OpStore, syntax.OpFence, syntax.OpCmpXchg, syntax.OpAtomicRMW, syntax.OpVAArg, syntax.OpCatchRet, syntax.OpUnknown:
		return true
	case syntax.OpFuncletPad:
		return b.Decode(v).Word == "catchpad"
	case syntax.OpCall, syntax.OpInvoke, syntax.OpCallBr:
		return !b.touchesNoMemory(b.Decode(v))
	}
	return false
}
