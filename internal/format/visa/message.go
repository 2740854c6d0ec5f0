package visa

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Memory instructions name whole variables, so only the opcode says which
// operand is written, and how much of it.

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(text, p) })
}

// rawResult returns the index of the operand that a memory instruction writes,
// or -1. known is false for every other opcode.
func rawResult(opcode string, operands []span) (index int, known bool) {
	switch {
	case hasPrefix(opcode, "scatter", "svm_scatter", "qw_scatter", "svm_block_st", "oword_st", "media_st", "lsc_store", "lsc_ccs", "lsc_extended", "rt_write", "urb_write"):
		return -1, true
	case hasPrefix(opcode, "lsc_load", "lsc_atomic", "lsc_apndctr", "lsc_read", "raw_sendg", "dpas", "bdpas", "dnscl", "shfl_idx4"):
		return 0, true
	case opcode == "svm_atomic":
		return 1, true
	case hasPrefix(opcode, "gather", "svm_gather", "qw_gather", "svm_block_ld", "oword_ld", "media_ld", "dword_atomic", "typed_atomic", "raw_send", "resinfo", "sampleinfo", "sample_unorm", "avs", "vme_"),
		opcode == "sample", opcode == "load": // the old forms; sample_3d and its like have the result first
		return len(operands) - 1, true
	case hasPrefix(opcode, "sample", "load", "lod"):
		return slices.IndexFunc(operands, func(s span) bool { return isRaw(s.text) }), true
	}
	return -1, false
}

// defineRaw handles a result of the form V.N, V:d32x4 or V.N/LENGTH.
func (in instruction) defineRaw(at span, v *variable, rest string) error {
	start, shape, _ := strings.Cut(rest, ":")
	start = cmp.Or(strings.TrimPrefix(start, "."), "0")
	length, lengthOK := 0, true
	_, lanes, hasLanes := in.lanes()
	switch opcode := in.opcode(); {
	case hasPrefix(opcode, "raw_sendg"):
		end := max(closing(start), 0)
		end += max(strings.IndexByte(start[end:], '/'), 0)
		length, lengthOK = in.number(strings.TrimPrefix(start[end:], "/"))
		start = start[:end]
	case opcode == "lsc_read_state_info":
		length = 64
	case hasLanes:
		length = in.resultLength(lanes, v.element, shape)
	case in.size.text != "" && !hasPrefix(opcode, "vme_"):
		return in.badSize()
	}
	first, ok := in.number(start)
	if !ok || !lengthOK {
		return in.errorAt(at, "expected a destination such as V.0, with an offset up to %d", maxNumber)
	}
	in.define(v, first, cmp.Or(length, v.size-first))
	return nil
}

// resultLength returns how many bytes a memory instruction writes. If that is
// not known it returns 0, which stands for the rest of the variable.
func (in instruction) resultLength(lanes, element int, shape string) int {
	suffixes := append(strings.Split(in.op, "."), "", "")[1:]
	suffix := func(i int) int { return small(suffixes[min(i, len(suffixes)-1)]) }
	switch opcode := in.opcode(); {
	case hasPrefix(opcode, "gather4", "svm_gather4"):
		return 4 * lanes * min(len(suffixes[0]), 4)
	case opcode == "gather" || opcode == "gather_scaled":
		return 4 * lanes
	case opcode == "svm_gather": // a lane has at least four bytes to itself
		return max(suffix(0)*suffix(1), 4) * lanes
	case opcode == "qw_gather":
		return 8 * suffix(0) * lanes
	case hasPrefix(opcode, "oword_ld", "svm_block_ld"):
		return 16 * lanes
	case strings.HasSuffix(opcode, "_atomic") && slices.Contains(suffixes, "64"):
		return 8 * lanes
	case strings.HasSuffix(opcode, "_atomic"):
		return 4 * lanes
	case hasPrefix(opcode, "dpas"):
		return suffix(3) * lanes * element
	case hasPrefix(opcode, "lsc_"):
		return in.lscLength(lanes, shape)
	}
	return 0
}

// small reads a number up to 64, or returns 0.
func small(text string) int {
	if n, err := strconv.Atoi(text); err == nil && 0 <= n && n <= 64 {
		return n
	}
	return 0
}

// lscLength reads a shape such as d32, d8u32, d32x4 or d64x2t. Unless the data
// is transposed, each component starts a register.
func (in instruction) lscLength(lanes int, shape string) int {
	shape, transposed := strings.CutSuffix(shape, "t")
	data, vector, isVector := strings.Cut(shape, "x")
	components, bytes := 1, small(data[strings.LastIndexAny(data, "duc")+1:])/8
	if isVector {
		components = small(vector)
	}
	if transposed || components == 0 {
		return components * bytes * lanes
	}
	return (components-1)*in.wholeRegisters(bytes*lanes) + bytes*lanes
}
