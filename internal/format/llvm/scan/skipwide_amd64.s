//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// VPERMB looks up 64 bytes in a table of 64, and VPERMI2B in one of 128. Only
// registers from Z16 on are used, which need no VZEROUPPER.

DATA wideConstants<>+0(SB)/4, $0x7f7f7f7f
DATA wideConstants<>+4(SB)/4, $0x0a0a0a0a
GLOBL wideConstants<>(SB), RODATA|NOPTR, $8

// func skipWide(f *filter, text string) (skipped, lines int)
TEXT ·skipWide(SB), NOSPLIT, $0-40
	MOVQ f+0(FP), AX
	MOVQ text_base+8(FP), SI
	MOVQ text_len+16(FP), DX
	LEAQ -const_wideReach(SI)(DX*1), DX // the last address at which a step fits
	XORL BX, BX                         // lines

	VMOVDQU64    filter_wide+wideFilter_first(AX), Z16
	VMOVDQU64    filter_wide+wideFilter_first+64(AX), Z17
	VMOVDQU64    filter_wide+wideFilter_second(AX), Z18
	VMOVDQU64    filter_wide+wideFilter_second+64(AX), Z19
	VMOVDQU64    filter_wide+wideFilter_third(AX), Z20
	VMOVDQU64    filter_wide+wideFilter_fourth(AX), Z21
	VPBROADCASTD wideConstants<>+0(SB), Z22 // 127
	VPBROADCASTD wideConstants<>+4(SB), Z23 // '\n'

step:
	PREFETCHT0 2048(SI) // the processor's own prefetching ends at each page

	// Z24 to Z27 = the text from each of four bytes on, DI = a bit for each '\n'.
	VMOVDQU64 (SI), Z24
	VMOVDQU64 1(SI), Z25
	VMOVDQU64 2(SI), Z26
	VMOVDQU64 3(SI), Z27
	VPCMPEQB  Z23, Z24, K1
	KMOVQ     K1, DI

	// CX = a bit for each byte where all four allow the same pattern.
	VPMINUB    Z22, Z24, Z24
	VPERMI2B   Z17, Z16, Z24
	VPERMI2B   Z19, Z18, Z25
	VPERMB     Z20, Z26, Z26
	VPERMB     Z21, Z27, Z27
	VPTERNLOGD $0x80, Z27, Z26, Z25 // the AND of the three
	VPTESTMB   Z25, Z24, K2
	KMOVQ      K2, CX
	TESTQ      CX, CX
	JNZ        found

	POPCNTQ DI, DI
	ADDQ    DI, BX
	ADDQ    $64, SI
	CMPQ    SI, DX
	JLS     step
	JMP     done

found:
	// Go to the lowest bit of CX, and count the lines below it.
	TZCNTQ  CX, CX
	ADDQ    CX, SI
	BZHIQ   CX, DI, DI
	POPCNTQ DI, DI
	ADDQ    DI, BX

done:
	SUBQ text_base+8(FP), SI
	MOVQ SI, skipped+24(FP)
	MOVQ BX, lines+32(FP)
	RET
