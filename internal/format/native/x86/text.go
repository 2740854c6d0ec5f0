package x86

import (
	"strconv"
	"strings"

	"golang.org/x/arch/x86/x86asm"
)

// Text returns the instruction that code starts with in AT&T syntax, or "" if it
// is not sure of it.
func (Set) Text(code []byte, address uint64) string {
	var in inst
	if !in.parse(code) {
		return ""
	}
	code = code[:in.len]
	if text := in.ownText(code); text != "" {
		return text
	}
	decoded, ok := in.decodeFully(code)
	if !ok || strings.HasPrefix(decoded.Op.String(), "VPMOVM2") { // whose mask x86asm loses
		return ""
	}
	if in.flow.IsDirect() {
		// The printer takes address 0, where an object file starts, for an unknown one.
		target := address + uint64(in.len) + uint64(in.immediate(code))
		mnemonic, _, _ := strings.Cut(x86asm.GNUSyntax(decoded, 0, nil), " .")
		return mnemonic + " 0x" + strconv.FormatUint(target, 16)
	}
	return strings.TrimSpace(strings.Replace(x86asm.GNUSyntax(decoded, 0, nil), ",%eiz)", ")", 1)) // which is no index
}

// ownText spells the instructions that x86asm lacks or mistakes.
func (in *inst) ownText(code []byte) string {
	switch {
	case string(code) == "\xf3\x0f\x1e\xfa":
		return "endbr64"
	case in.encoding == vex && in.opcodeMap == map0F && in.opcode == 0x77:
		return [...]string{"vzeroupper", "vzeroall"}[in.vectorLen]
	}
	return ""
}

// decodeFully asks x86asm for an instruction, and checks the answer against in.
func (in *inst) decodeFully(code []byte) (decoded x86asm.Inst, ok bool) {
	// It reads only two bits of EVEX's map, and no prefix before VEX.
	if in.encoding != legacy && (in.opcodeMap > map0F3A || code[0]&0xfe != 0xc4 && code[0] != 0x62) {
		return decoded, false
	}
	decoded, err := x86asm.Decode(code, 64)
	if err != nil || decoded.Op == 0 || decoded.Len != len(code) {
		return decoded, false
	}
	if in.encoding == legacy {
		return decoded, true
	}
	decoded.Prefix = x86asm.Prefixes{} // the printer would take the bytes of VEX for a segment or a size
	for i, arg := range decoded.Args {
		if m, isMemory := arg.(x86asm.Mem); isMemory && in.isRIPRelative() {
			m.Base = x86asm.RIP
			decoded.Args[i] = m
		}
	}
	return decoded, true
}
