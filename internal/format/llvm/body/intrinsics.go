package body

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// What LLVM knows of an intrinsic by its name, whatever its declaration says.

// intrinsic returns the name of one without its "llvm.", or "" for any other function.
func intrinsic(callee string) string {
	name, ok := strings.CutPrefix(callee, "llvm.")
	if !ok {
		return ""
	}
	return name
}

// isPureIntrinsic knows the common intrinsics that only compute a value. LLVM
// prints their attributes, but people leave them out.
func isPureIntrinsic(callee string) bool {
	family, _, _ := strings.Cut(intrinsic(callee), ".")
	switch family {
	case "smax", "smin", "umax", "umin", "abs", "ctpop", "ctlz", "cttz", "bswap", "bitreverse", "fshl", "fshr",
		"sadd", "uadd", "ssub", "usub", "smul", "umul", "scmp", "ucmp", "fabs", "sqrt", "fma", "fmuladd", "copysign",
		"minnum", "maxnum", "minimum", "maximum", "floor", "ceil", "trunc", "round", "rint", "sin", "cos", "pow", "exp", "log":
		return true
	}
	return false
}

// convergentFamilies holds, by target, how the names of LLVM 22's convergent intrinsics start.
var convergentFamilies = map[string][]string{
	"amdgcn": strings.Fields(`ballot call cluster.load.b cooperative cs. cvt.scale. ds.append ds.atomic ds.bpermute ds.consume
		ds.gws ds.load ds.permute ds.read ds.swizzle endpgm fcmp flat.load global.load.monitor global.load.tr icmp iglp
		image.getlod image.sample init. inverse mfma mov. permlane readfirstlane readlane s.barrier s.bitreplicate s.cluster
		s.get.barrier s.get.named s.quadmask s.wakeup s.wqm sched. set. smfmac strict. swmmac tensor unreachable update
		wave.barrier wave.reduce wave.shuffle wmma wqm.vote writelane wwm`),
	"nvvm": strings.Fields(`activemask bar cp.async.bulk cp.async.mbarrier elect exit ldmatrix match mbarrier nanosleep pm.
		redux setmaxnreg shfl stmatrix tcgen05 vote wgmma`),
	"dx":           {"group.memory", "load.", "store.", "wave."},
	"spv":          {"group.memory", "wave."},
	"r600":         {"group."},
	"experimental": {"convergence."},
	"is":           {"constant"},
}

func isConvergentIntrinsic(callee string) bool {
	target, name, _ := strings.Cut(intrinsic(callee), ".")
	return slices.ContainsFunc(convergentFamilies[target], func(start string) bool { return strings.HasPrefix(name, start) })
}

// mayBeConvergentIntrinsic covers those of later versions: any intrinsic of a
// GPU that does more than read an id.
func mayBeConvergentIntrinsic(callee string) bool {
	switch target, _, _ := strings.Cut(intrinsic(callee), "."); target {
	case "amdgcn", "nvvm", "dx", "spv":
		return !strings.Contains(callee, ".id") && !strings.Contains(callee, ".sreg.")
	}
	return false
}

// IsLifetimeMarker reports whether v calls llvm.lifetime.start or llvm.lifetime.end.
func (b *Body) IsLifetimeMarker(v Value) bool {
	const maxNames = 8 // or a call with many allocas would be parsed once for each
	return b.parsed(v).count <= maxNames && strings.HasPrefix(b.Callee(v), "llvm.lifetime.")
}

// needsDefinition reports whether the verifier wants callee to be given an alloca
// or a callbr itself, at most through casts, and so never a phi of one.
func needsDefinition(callee string) bool {
	name := intrinsic(callee)
	return name == "gcroot" || name == "stackprotector" || name == "localescape" || strings.HasPrefix(name, "callbr.landingpad")
}

// checkReplaceable refuses the function if user cannot take another value in place of v.
func (b *Body) checkReplaceable(v, user Value) {
	switch b.Op(v) {
	case syntax.OpAlloca, syntax.OpCallBr, syntax.OpCast, syntax.OpGEP:
	default:
		return
	}
	if !b.searchedCalls {
		b.searchedCalls, b.mayNeedDefinitions = true, b.mayMention(needsDefinition)
	}
	if !b.mayNeedDefinitions {
		return
	}
	seen := map[Value]bool{user: true}
	for work := []Value{user}; len(work) > 0; work = work[1:] {
		if callee := b.Callee(work[0]); needsDefinition(callee) {
			b.Refuse(v, b.Spell(v)+" would have to be replaced, but @"+syntax.Brief(callee)+" needs it as it is")
			return
		}
		if op := b.Op(work[0]); op != syntax.OpCast && op != syntax.OpGEP {
			continue
		}
		for next := range b.Users(work[0]) {
			const maxSeen = 64 // casts of an alloca are few
			if !seen[next] && len(seen) < maxSeen {
				seen[next], work = true, append(work, next)
			}
		}
	}
}
