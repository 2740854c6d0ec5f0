package llvm

import (
	"math/big"
	"slices"
	"strings"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// What instructions may do: trap, converge or touch memory. Where gyre knows
// less than LLVM, it assumes that they may.

// callHas reports whether a call, or the function that it names, has one of attrs.
func (m *module) callHas(call decoded, attrs ...string) bool {
	callee := call.args[0].text
	return m.hasAttribute(call.attrs, attrs...) || callee[0] == '@' && m.hasAttribute(m.calleeAttributes(callee), attrs...)
}

// isConvergent also takes a GPU intrinsic for convergent if its attributes are left
// out, unless it only reads an id.
func (m *module) isConvergent(call decoded) bool {
	callee := call.args[0].text
	return m.callHas(call, "convergent") || callee[0] == '@' && isGPUIntrinsic(callee[1:]) && m.calleeAttributes(callee) == "" &&
		!strings.Contains(callee, ".id") && !strings.Contains(callee, ".sreg.")
}

func isGPUIntrinsic(name string) bool {
	return slices.ContainsFunc([]string{"llvm.amdgcn.", "llvm.nvvm.", "llvm.dx.", "llvm.spv.", "llvm.experimental.convergence."},
		func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

func (m *module) mentionsConvergent() bool {
	m.convergentOnce.Do(func() {
		m.hasConvergent = m.hasConvergent ||
			slices.ContainsFunc(m.functions, func(f *function) bool { return strings.Contains(f.text[:f.blocks[0].start], "vergent") }) ||
			slices.ContainsFunc(m.declarations, func(text string) bool {
				_, name, _ := strings.Cut(text, "@")
				return isGPUIntrinsic(name)
			})
	})
	return m.hasConvergent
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

func (m *module) touchesNoMemory(call decoded) bool {
	return isPureIntrinsic(call.args[0].text) || m.callHas(call, "memory(none)", "readnone")
}

func (m *module) isSpeculatable(call decoded) bool {
	return call.word != "musttail" && m.touchesNoMemory(call) && !m.callHas(call, "convergent") &&
		(isPureIntrinsic(call.args[0].text) || m.callHas(call, "speculatable"))
}

// dividesSafely reports whether the divisor is a constant other than 0 and, for
// a signed division, -1.
func dividesSafely(d decoded) bool {
	divisor, typ := d.args[1], d.args[0].typ
	if divisor.value != none {
		return false
	}
	if l := lex(divisor.text); l.acceptWord("splat") && l.accept('(') {
		typ, divisor.text = l.slice(l.typ()), l.text()
	}
	n, ok := new(big.Int).SetString(divisor.text, 10)
	width := symbolOf(typ[1:]).number
	if !ok || width <= 0 || width > 1<<16 {
		return false
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(width))
	if n.Mod(n, modulus).Sign() == 0 {
		return false
	}
	return d.word[0] == 'u' || n.Add(n, big.NewInt(1)).Cmp(modulus) != 0
}

// Parallel implements ir.Annotator. A loop is parallel if it has an llvm.loop
// node, and that covers every instruction in it that may touch memory.
func (f *function) Parallel(a *gyre.Analysis) (func(loops.Loop) bool, error) {
	parallel := make(map[loops.Loop]bool)
	var err error
	if slices.ContainsFunc(f.blocks, func(b block) bool { return b.loop != 0 }) {
		err = f.withBody(a.Graph(), func(b *body) {
			for l := range a.Loops().All() {
				parallel[l] = b.isParallel(l)
			}
		})
	}
	return func(l loops.Loop) bool { return parallel[l] }, err
}

func (b *body) isParallel(l loops.Loop) bool {
	m, latches := b.f.module, slices.Collect(l.Latches())
	id := b.f.blocks[latches[0]].loop
	members := m.tuple(b.f.spell(id))
	if len(members) == 0 || members[0] != b.f.spell(id) ||
		slices.ContainsFunc(latches, func(n graph.Node) bool { return b.f.blocks[n].loop != id }) {
		return false
	}
	var groups []string
	for _, member := range members[1:] {
		if hint := m.tuple(member); len(hint) > 0 && hint[0] == `!"llvm.loop.parallel_accesses"` && groups == nil {
			groups = hint[1:]
		}
	}
	for n := range l.Blocks() {
		for _, v := range b.blocks[n].values {
			if !b.touchesMemory(v) {
				continue
			}
			p := b.reparse(v)
			group := p.attachment("!llvm.access.group")
			inGroup := slices.ContainsFunc(append(m.tuple(group), group), func(g string) bool { return slices.Contains(groups, g) })
			if !inGroup && !slices.Contains(m.tuple(p.attachment("!llvm.mem.parallel_loop_access")), members[0]) {
				return false
			}
		}
	}
	return true
}

func (b *body) touchesMemory(v value) bool {
	switch b.values[v].op {
	case opLoad, opStore, opFence, opCmpXchg, opAtomicRMW, opVAArg, opCatchRet, opUnknown:
		return true
	case opFuncletPad:
		return b.decode(v).word == "catchpad"
	case opCall, opInvoke, opCallBr:
		return !b.f.module.touchesNoMemory(b.decode(v))
	}
	return false
}
