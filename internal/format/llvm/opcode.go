package llvm

// An opcode tells instructions apart as far as their syntax, their type or a
// transform needs. It also covers the values that are not instructions.
type opcode uint8

const (
	opUnknown opcode = iota

	opBr // the terminators, up to opCleanupRet
	opSwitch
	opIndirectBr
	opRet
	opUnreachable
	opResume // from here on, nothing can be hoisted into their blocks
	opInvoke
	opCallBr
	opCatchSwitch
	opCatchRet
	opCleanupRet

	opPhi
	opBinary // one that cannot trap
	opDivide
	opCompare
	opUnary // fneg and freeze
	opCast
	opSelect
	opGEP
	opExtractValue
	opInsert // insertvalue and insertelement
	opExtractElement
	opShuffle
	opCall
	opAlloca
	opLoad
	opStore
	opFence
	opCmpXchg
	opAtomicRMW
	opVAArg
	opLandingPad
	opFuncletPad // catchpad and cleanuppad
	opDebug      // a debug record, or a call of llvm.dbg.*

	opArgument
	opConstant
)

func (op opcode) isTerminator() bool { return opBr <= op && op <= opCleanupRet }

var terminatorNames = [...]string{
	opBr: "br", opSwitch: "switch", opIndirectBr: "indirectbr", opRet: "ret", opUnreachable: "unreachable",
	opResume: "resume", opInvoke: "invoke", opCallBr: "callbr", opCatchSwitch: "catchswitch",
	opCatchRet: "catchret", opCleanupRet: "cleanupret",
}

func opcodeOf(word string) opcode {
	switch word {
	case "br":
		return opBr
	case "switch":
		return opSwitch
	case "indirectbr":
		return opIndirectBr
	case "ret":
		return opRet
	case "unreachable":
		return opUnreachable
	case "resume":
		return opResume
	case "invoke":
		return opInvoke
	case "callbr":
		return opCallBr
	case "catchswitch":
		return opCatchSwitch
	case "catchret":
		return opCatchRet
	case "cleanupret":
		return opCleanupRet
	case "phi":
		return opPhi
	case "add", "sub", "mul", "shl", "lshr", "ashr", "and", "or", "xor", "fadd", "fsub", "fmul", "fdiv", "frem":
		return opBinary
	case "udiv", "sdiv", "urem", "srem":
		return opDivide
	case "icmp", "fcmp":
		return opCompare
	case "fneg", "freeze":
		return opUnary
	case "trunc", "zext", "sext", "fptrunc", "fpext", "fptoui", "fptosi", "uitofp", "sitofp",
		"ptrtoint", "ptrtoaddr", "inttoptr", "bitcast", "addrspacecast":
		return opCast
	case "select":
		return opSelect
	case "getelementptr":
		return opGEP
	case "extractvalue":
		return opExtractValue
	case "insertvalue", "insertelement":
		return opInsert
	case "extractelement":
		return opExtractElement
	case "shufflevector":
		return opShuffle
	case "call", "tail", "musttail", "notail":
		return opCall
	case "alloca":
		return opAlloca
	case "load":
		return opLoad
	case "store":
		return opStore
	case "fence":
		return opFence
	case "cmpxchg":
		return opCmpXchg
	case "atomicrmw":
		return opAtomicRMW
	case "va_arg":
		return opVAArg
	case "landingpad":
		return opLandingPad
	case "catchpad", "cleanuppad":
		return opFuncletPad
	}
	return opUnknown
}

// isTypeWord reports whether a type can start with word.
func isTypeWord(word string) bool {
	if len(word) > 1 && (word[0] == 'i' || word[0] == 'b') && isDigit(word[1]) {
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
	return isDigit(word[0]) || word[0] == '-' || word[0] == '+' ||
		len(word) > 2 && word[1:3] == "0x" || opcodeOf(word) != opUnknown
}
