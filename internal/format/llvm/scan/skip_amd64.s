//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// VPSHUFB looks up 32 bytes in a table of 16. It takes the low half of each as the
// index, and gives 0 for a byte that is not ASCII. That is right for the first
// byte of a word; but any byte may follow a short word, so the others are masked.

DATA constants<>+0(SB)/4, $0x0f0f0f0f
DATA constants<>+4(SB)/4, $0x0a0a0a0a
GLOBL constants<>(SB), RODATA|NOPTR, $8

// func skip(f *filter, text string) (skipped, lines int)
TEXT ·skip(SB), NOSPLIT, $0-40
	CMPB ·hasWideVectors(SB), $0
	JEQ  narrow
	CMPQ text_len+16(FP), $const_wideReach
	JLT  narrow
	JMP  ·skipWide(SB)

narrow:
	MOVQ f+0(FP), AX
	MOVQ text_base+8(FP), SI
	MOVQ text_len+16(FP), DX
	LEAQ -const_reach(SI)(DX*1), DX // the last address at which a step fits
	XORL BX, BX                     // lines

	VBROADCASTI128 filter_plain+nibbles_low(AX), Y0
	VBROADCASTI128 filter_plain+nibbles_high(AX), Y1
	VBROADCASTI128 filter_first+nibbles_low(AX), Y2
	VBROADCASTI128 filter_first+nibbles_high(AX), Y3
	VBROADCASTI128 filter_second+nibbles_low(AX), Y4
	VBROADCASTI128 filter_second+nibbles_high(AX), Y5
	VBROADCASTI128 filter_third(AX), Y6
	VBROADCASTI128 filter_fourth(AX), Y7
	VPBROADCASTD   constants<>+0(SB), Y8 // the low half of a byte
	VPBROADCASTD   constants<>+4(SB), Y9 // '\n'
	VPXOR          Y10, Y10, Y10

step:
	PREFETCHT0 2048(SI) // the processor's own prefetching ends at each page

	// Y11 = the text, Y12 = its high halves, DI = a bit for each '\n'.
	VMOVDQU   (SI), Y11
	VPSRLW    $4, Y11, Y12
	VPAND     Y8, Y12, Y12
	VPCMPEQB  Y9, Y11, Y13
	VPMOVMSKB Y13, DI

	// Y13 is not 0 at a stop.
	VPSHUFB  Y11, Y0, Y13
	VPSHUFB  Y12, Y1, Y14
	VPAND    Y14, Y13, Y13
	VPCMPEQB Y10, Y13, Y13

	// Y11 = the words that may start at each byte, going by it and the next three.
	VPSHUFB Y11, Y2, Y11
	VPSHUFB Y12, Y3, Y12
	VPAND   Y12, Y11, Y11
	VMOVDQU 1(SI), Y12
	VPAND   Y8, Y12, Y14
	VPSHUFB Y14, Y4, Y14
	VPAND   Y14, Y11, Y11
	VPSRLW  $4, Y12, Y12
	VPAND   Y8, Y12, Y12
	VPSHUFB Y12, Y5, Y14
	VPAND   Y14, Y11, Y11
	VPAND   2(SI), Y8, Y14
	VPSHUFB Y14, Y6, Y14
	VPAND   Y14, Y11, Y11
	VPAND   3(SI), Y8, Y14
	VPSHUFB Y14, Y7, Y14
	VPAND   Y14, Y11, Y11

	// CX = a bit for each byte that has either.
	VPOR      Y13, Y11, Y11
	VPCMPEQB  Y10, Y11, Y11
	VPMOVMSKB Y11, CX
	XORL      $-1, CX
	JNZ       found

	POPCNTL DI, DI
	ADDQ    DI, BX
	ADDQ    $32, SI
	CMPQ    SI, DX
	JLS     step
	JMP     done

found:
	// Go to the lowest bit of CX, and count the lines below it.
	TZCNTL  CX, CX
	ADDQ    CX, SI
	BZHIL   CX, DI, DI
	POPCNTL DI, DI
	ADDQ    DI, BX

done:
	VZEROUPPER
	SUBQ text_base+8(FP), SI
	MOVQ SI, skipped+24(FP)
	MOVQ BX, lines+32(FP)
	RET
