// Package x86 reads x86-64 instructions, through AVX-512.
package x86

import (
	"encoding/binary"

	"github.com/gyre/gyre/internal/format/native/isa"
)

// Set is the isa.Set of x86-64.
type Set struct{}

const maxLen = 15

// A window is long enough for parse to look at any field of an instruction that
// has maxLen prefixes, and so to check the length only once, at the end.
type window = [32]byte

// An encoding is the kind of prefix that selects an instruction's opcode map.
type encoding uint8

const (
	legacy encoding = iota
	vex             // or AMD's XOP
	evex
)

// The opcode maps, numbered as VEX and EVEX number them.
const (
	mapOneByte = iota
	map0F
	map0F38
	map0F3A
)

// The bits of a REX prefix.
const (
	rexB = 1 << iota
	rexX
	rexR
	rexW
)

// An inst is an instruction split into its fields.
type inst struct {
	encoding  encoding
	opcodeMap uint8
	opcode    uint8
	rex       uint8
	selector  uint8 // 0x66, 0xf2 or 0xf3, as a prefix or within VEX; or 0
	short     bool  // there is an operand-size prefix
	segment   bool  // there is an FS or GS prefix
	vectorLen uint8 // 0, 1 or 2 for 128, 256 or 512 bits
	vvvv      uint8 // the extra register of VEX

	hasModRM   bool
	modRM, sib uint8
	dispSize   uint8
	immSize    uint8
	len        uint8
	flow       isa.Flow
}

// Decode implements isa.Set.
//
// This is the fast path, for an instruction with at most a REX prefix and a regular
// form. It avoids branches, which the mix of instructions makes unpredictable.
func (Set) Decode(code []byte, address uint64) isa.Inst {
	if len(code) < len(window{}) {
		return decodeAny(code, address)
	}
	w := (*window)(code)
	head := binary.LittleEndian.Uint64(w[:])
	hasREX := bit(head&0xf0 == 0x40)
	isWide := bit(head&0xf8 == 0x48)
	head >>= 8 * hasREX
	isEscaped := bit(uint8(head) == 0x0f)
	head >>= 8 * isEscaped
	opcode, modRM, sib := uint8(head), uint8(head>>8), uint8(head>>16)
	f := maps[isEscaped&1][opcode]
	if f&(isPrefix|irregular) != 0 || f == xx {
		switch {
		case isEscaped != 0:
			return decodeAny(code, address)
		case opcode&0xf8 == 0xb8:
			f = 4 << isWide
		case opcode == 0xc7 && modRM != 0xf8:
			f = mz
		default:
			return decodeAny(code, address)
		}
	}
	hasOperand := uint64(f/hasModRM) & 1
	hasBareIndex := bit(modRM&0xc7 == 4) & bit(sib&7 == 5) & hasOperand
	immediate := uint64(f & immediateSize)
	size := hasREX + isEscaped + 1 + uint64(operandSizes[modRM])*hasOperand + 4*hasBareIndex + immediate
	in := isa.Inst{Len: uint8(size), Flow: isa.Flow(f >> 8)}
	isRelative := bit(modRM&0xc7 == 5) & hasOperand
	switch {
	case in.Flow.IsDirect():
		offset := int32(binary.LittleEndian.Uint32(w[(size-immediate)&15:]))
		unused := (32 - 8*immediate) & 31
		in.Target = address + size + uint64(offset<<unused>>unused)
	case isRelative|hasBareIndex != 0:
		offset := int32(binary.LittleEndian.Uint32(w[(size-immediate-4)&15:]))
		in.Target = (address+size)*isRelative + uint64(offset)
	case mayPad[opcode]:
		return decodeAny(code, address)
	}
	return in
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func decodeAny(code []byte, address uint64) isa.Inst {
	var in inst
	if !in.parse(code) {
		return isa.Inst{Len: 1, Flow: isa.Invalid, Padding: len(code) > 0 && code[0] == 0}
	}
	out := isa.Inst{Len: in.len, Flow: in.flow}
	next := address + uint64(in.len)
	switch {
	case in.flow.IsDirect():
		out.Target = next + uint64(in.immediate(code))
	case in.dispSize == 4 && in.mod() == 0:
		out.Target = uint64(in.displacement(code))
		if in.isRIPRelative() {
			out.Target += next
		}
	default:
		out.Padding = in.isPadding()
	}
	return out
}

func (in *inst) isPadding() bool {
	if in.opcodeMap == mapOneByte {
		return in.opcode == 0xcc || in.opcode == 0x90 && in.rex&rexB == 0 || in.opcode == 0 && in.modRM == 0
	}
	return in.opcodeMap == map0F && in.opcode == 0x1f
}

// parse fills in, and reports whether code starts with a whole instruction.
func (in *inst) parse(code []byte) bool {
	var w *window
	if len(code) >= len(window{}) {
		w = (*window)(code)
	} else {
		w = new(window)
		copy(w[:], code)
	}

	at := uint8(0)
	f := oneByte[w[0]]
	for f&isPrefix != 0 {
		in.addPrefix(w[at])
		at++
		if at == maxLen {
			return false
		}
		f = oneByte[w[at]]
	}
	in.opcode = w[at]
	at++
	if f&irregular != 0 {
		f, at = in.parseIrregular(w, at)
	}
	if f&hasModRM != 0 {
		in.hasModRM = true
		in.modRM = w[at]
		at++
		if mod := in.mod(); mod != 3 {
			base := in.modRM & 7
			if base == 4 {
				in.sib = w[at]
				at++
				base = in.sib & 7
			}
			if mod == 2 || mod == 0 && base == 5 {
				in.dispSize = 4
			} else {
				in.dispSize = mod
			}
		}
	}
	in.immSize = uint8(f & immediateSize)
	if in.short && f&shrinks != 0 && in.rex&rexW == 0 {
		in.immSize = 2
	}
	in.len = at + in.dispSize + in.immSize
	in.flow = isa.Flow(f >> 8)
	return in.flow != isa.Invalid && in.len <= maxLen && int(in.len) <= len(code)
}

func (in *inst) addPrefix(prefix byte) {
	if prefix&0xf0 == 0x40 {
		in.rex = prefix
		return
	}
	in.rex = 0 // which counts only right before the opcode
	switch prefix {
	case 0x66:
		in.short = true
		if in.selector == 0 {
			in.selector = prefix
		}
	case 0xf2, 0xf3:
		in.selector = prefix
	case 0x64, 0x65:
		in.segment = true
	}
}

// parseIrregular returns the form of an instruction that its first opcode byte
// does not decide, and the offset after its last opcode byte.
func (in *inst) parseIrregular(w *window, at uint8) (form, uint8) {
	next := w[at]
	extension := next >> 3 & 7
	switch in.opcode {
	case 0x0f:
		return in.parseEscape(w, at)
	case 0xc4, 0xc5, 0x62:
		return in.parseVector(w, at)
	case 0x8f:
		if extension&3 != 0 {
			return in.parseVector(w, at)
		}
		return mr, at
	case 0xa0, 0xa1, 0xa2, 0xa3: // mov with an absolute address
		for _, prefix := range w[:at] {
			if prefix == 0x67 {
				return 4, at
			}
		}
		return 8, at
	case 0xc7:
		if next == 0xf8 { // xbegin, whose target is where an abort goes
			return b4 | hasModRM, at
		}
		return mz, at
	case 0xc8: // enter
		return 3, at
	case 0xcd:
		if next == 0x29 { // Windows's fast fail
			return tr | ib, at
		}
		return ib, at
	case 0xf6, 0xf7:
		if extension >= 2 {
			return mr, at
		}
		if in.opcode == 0xf6 { // test
			return mb, at
		}
		return mz, at
	case 0xff:
		switch extension {
		case 2, 3:
			return form(isa.IndirectCall)<<8 | mr, at
		case 4, 5:
			return form(isa.IndirectJump)<<8 | mr, at
		case 7:
			return xx, at
		}
		return mr, at
	}
	if in.rex&rexW != 0 { // mov of an immediate to a register
		return 8, at
	}
	return iz, at
}

// parseEscape reads the opcode after 0F.
func (in *inst) parseEscape(w *window, at uint8) (form, uint8) {
	in.opcodeMap, in.opcode = map0F, w[at]
	switch in.opcode {
	case 0x38:
		in.opcodeMap, in.opcode = map0F38, w[at+1]
		return mr, at + 2
	case 0x3a:
		in.opcodeMap, in.opcode = map0F3A, w[at+1]
		return mb, at + 2
	case 0x78:
		if in.selector != 0 { // extrq and insertq
			return mr | 2, at + 1
		}
		return mr, at + 1
	}
	return twoByte[in.opcode], at + 1
}

// parseVector reads the rest of a VEX, XOP or EVEX prefix, and the opcode.
func (in *inst) parseVector(w *window, at uint8) (form, uint8) {
	escape := in.opcode
	first, last := w[at], w[at+1] // last holds W, vvvv, L and pp
	in.encoding = vex
	in.rex = ^first>>5 | last>>7*rexW
	in.opcodeMap = first & 0x1f
	in.vectorLen = last >> 2 & 1
	switch escape {
	case 0xc5:
		last = first
		in.rex &= rexR
		in.opcodeMap = map0F
		in.vectorLen = last >> 2 & 1
		at++
	case 0x62:
		in.encoding = evex
		in.opcodeMap &= 7
		in.vectorLen = min(w[at+2]>>5&3, 2)
		if w[at+2]&0x10 != 0 && w[at+4]>>6 == 3 { // the length bits hold a rounding mode
			in.vectorLen = 2
		}
		at += 3
	default:
		at += 2
	}
	in.vvvv = ^last >> 3 & 15
	in.selector = [4]uint8{0, 0x66, 0xf3, 0xf2}[last&3]
	in.opcode = w[at]
	return in.vectorForm(escape == 0x8f), at + 1
}

func (in *inst) vectorForm(xop bool) form {
	switch {
	case xop && in.opcodeMap == 8:
		return mb
	case xop && in.opcodeMap == 9:
		return mr
	case xop && in.opcodeMap == 10:
		return mr | 4
	case xop:
		return xx
	case in.opcodeMap == map0F && in.opcode == 0x77: // vzeroupper and vzeroall
		return no
	case in.opcodeMap == map0F && twoByte[in.opcode] == mb, in.opcodeMap == map0F3A:
		return mb
	case in.opcodeMap == map0F, in.opcodeMap == map0F38:
		return mr
	case in.encoding == evex && (in.opcodeMap == 5 || in.opcodeMap == 6): // half precision
		return mr
	}
	return xx
}

func (in *inst) mod() uint8 { return in.modRM >> 6 }

// extension is the part of the opcode that some instructions keep in ModRM.
func (in *inst) extension() uint8 { return in.modRM >> 3 & 7 }

func (in *inst) hasMemory() bool { return in.hasModRM && in.mod() != 3 }

func (in *inst) isRIPRelative() bool { return in.modRM&0xc7 == 5 }

func (in *inst) immediate(code []byte) int64 { return signed(code[in.len-in.immSize : in.len]) }

func (in *inst) displacement(code []byte) int64 {
	end := in.len - in.immSize
	return signed(code[end-in.dispSize : end])
}

func signed(field []byte) int64 {
	switch len(field) {
	case 1:
		return int64(int8(field[0]))
	case 2:
		return int64(int16(binary.LittleEndian.Uint16(field)))
	case 4:
		return int64(int32(binary.LittleEndian.Uint32(field)))
	case 8:
		return int64(binary.LittleEndian.Uint64(field))
	}
	return 0
}
