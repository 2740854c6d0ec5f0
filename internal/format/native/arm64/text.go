package arm64

import (
	"strconv"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"
)

// Text returns the instruction that code starts with, or "" if it is not known.
func (Set) Text(code []byte, address uint64) string {
	decoded, err := arm64asm.Decode(code)
	if err != nil {
		return ""
	}
	text := strings.TrimSpace(arm64asm.GNUSyntax(decoded))
	for _, arg := range decoded.Args {
		if offset, ok := arg.(arm64asm.PCRel); ok {
			if decoded.Op == arm64asm.ADRP {
				address &^= 0xfff
			}
			text = strings.Replace(text, offset.String(), "0x"+strconv.FormatUint(address+uint64(offset), 16), 1)
		}
	}
	return text
}
