package x86

import (
	"encoding/hex"
	"testing"
)

// The expected texts are those of GNU objdump, or empty where x86asm would be wrong.
func TestText(t *testing.T) {
	for code, want := range map[string]string{
		"f30f1efa":           "endbr64",
		"c5f877":             "vzeroupper",
		"64488b042528000000": "mov %fs:0x28,%rax",
		"c4a164581cbf":       "vaddps (%rdi,%r15,4),%ymm3,%ymm3", // 0x64 is no prefix here
		"c4a165fe1cbf":       "vpaddd (%rdi,%r15,4),%ymm3,%ymm3",
		"c4c1796e0c24":       "vmovd (%r12),%xmm1",
		"62f27e2838e8":       "",
		"c5fc100510000000":   "vmovups 0x10(%rip),%ymm0",
		"62f16448581cbf":     "vaddps (%rdi,%rdi,4),%zmm3,%zmm3",
	} {
		bytes, _ := hex.DecodeString(code)
		if got := (Set{}).Text(bytes, 0x1000); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
