package syntax

// An Opcode tells instructions apart as far as their syntax, their type or a
// transform needs. It also covers the values that are not instructions.
type Opcode uint8

const (
	OpUnknown Opcode = iota

	OpBr // the terminators, up to OpCleanupRet
	OpSwitch
	OpIndirectBr
	OpRet
	OpUnreachable
	OpResume // from here on, nothing can be hoisted into their blocks
	OpInvoke
	OpCallBr
	OpCatchSwitch
	OpCatchRet
	OpCleanupRet

	OpPhi
	OpBinary // one that cannot trap
	OpDivide
	OpCompare
	OpUnary // fneg and freeze
	OpCast
	OpSelect
	OpGEP
	OpExtractValue
	OpInsert // insertvalue and insertelement
	OpExtractElement
	OpShuffle
	OpCall
	OpAlloca
	OpLoad
	OpStore
	OpFence
	OpCmpXchg
	OpAtomicRMW
	OpVAArg
	OpLandingPad
	OpFuncletPad // catchpad and cleanuppad
	OpDebug      // a debug record, or a call of llvm.dbg.*

	OpArgument
	OpConstant
)

func (op Opcode) IsTerminator() bool { return OpBr <= op && op <= OpCleanupRet }

var TerminatorNames = [...]string{
	OpBr: "br", OpSwitch: "switch", OpIndirectBr: "indirectbr", OpRet: "ret", OpUnreachable: "unreachable",
	OpResume: "resume", OpInvoke: "invoke", OpCallBr: "callbr", OpCatchSwitch: "catchswitch",
	OpCatchRet: "catchret", OpCleanupRet: "cleanupret",
}

func OpcodeOf(word string) Opcode {
	switch word {
	case "br":
		return OpBr
	case "switch":
		return OpSwitch
	case "indirectbr":
		return OpIndirectBr
	case "ret":
		return OpRet
	case "unreachable":
		return OpUnreachable
	case "resume":
		return OpResume
	case "invoke":
		return OpInvoke
	case "callbr":
		return OpCallBr
	case "catchswitch":
		return OpCatchSwitch
	case "catchret":
		return OpCatchRet
	case "cleanupret":
		return OpCleanupRet
	case "phi":
		return OpPhi
	case "add", "sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem":
		return OpBinary
	case "udiv", "sdiv", "urem", "srem":
		return OpDivide
	case "icmp", "fcmp":
		return OpCompare
	case "fneg", "freeze":
		return OpUnary
	case "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
		"ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast":
		return OpCast
	case "select":
		return OpSelect
	case "getelementptr":
		return OpGEP
	case "extractvalue":
		return OpExtractValue
	case "insertvalue", "insertelement":
		return OpInsert
	case "extractelement":
		return OpExtractElement
	case "shufflevector":
		return OpShuffle
	case "call", "tail", "musttail", "notail":
		return OpCall
	case "alloca":
		return OpAlloca
	case "load":
		return OpLoad
	case "store":
		return OpStore
	case "fence":
		return OpFence
	case "cmpxchg":
		return OpCmpXchg
	case "atomicrmw":
		return OpAtomicRMW
	case "va_arg":
		return OpVAArg
	case "landingpad":
		return OpLandingPad
	case "catchpad", "cleanuppad":
		return OpFuncletPad
	}
	return OpUnknown
}

// isTypeWord reports whether a type can start with word.
func isTypeWord(word string) bool {
	if len(word) > 1 && (word[0] == 'i' || word[0] == 'b') && IsDigit(word[1]) {
		return true
	}
	switch word {
	case "ptr", "void", "float", "double", "half", "bfloat", "fp128", "x86_fp80", "ppc_fp128",
		"x86_mmx", "x86_amx", "label", "metadata", "token", "target":
		return true
	}
	return false
}

// isConstantWord reports whether a constant can start with word.
func isConstantWord(word string) bool {
	switch word {
	case "true", "false", "null", "none", "undef", "poison", "zeroinitializer", "c", "asm",
		"splat", "blockaddress", "dso_local_equivalent", "no_cfi", "ptrauth":
		return true
	}
	return IsDigit(word[0]) || word[0] == '-' || word[0] == '+' ||
		len(word) > 2 && word[1:3] == "0x" || OpcodeOf(word) != OpUnknown
}

// IsCall reports whether op is call, invoke or callbr.
func (op Opcode) IsCall() bool { return op == OpCall || op == OpInvoke || op == OpCallBr }
