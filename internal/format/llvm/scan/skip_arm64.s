//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// VTBL looks up 16 bytes in a table of 16.

// WORDS keeps in V16 the words that table allows for the halves in V20.
#define WORDS(table) \
	VTBL V20.B16, [table.B16], V20.B16; \
	VAND V20.B16, V16.B16, V16.B16

// COUNT adds the bytes of V19, each 0 or 1, to the lines in V11.
#define COUNT \
	VUADDLV V19.B16, V19; \
	VADD    V19, V11

// func skip(f *filter, text string) (skipped, lines int)
TEXT ·skip(SB), NOSPLIT, $0-40
	MOVD f+0(FP), R0
	MOVD text_base+8(FP), R1
	MOVD text_len+16(FP), R2
	ADD  R1, R2
	SUB  $const_reach, R2 // the last address at which a step fits
	MOVD R1, R3           // the address of this step

	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16] // plain and first
	VLD1   (R0), [V4.B16, V5.B16, V6.B16, V7.B16]   // second, third and fourth
	VMOVI  $15, V8.B16                              // the low half of a byte
	VMOVI  $10, V9.B16                              // '\n'
	VMOVI  $0, V10.B16
	VMOVI  $0, V11.B16                              // lines

step:
	// V16 and V17 = the halves of the text, V19 = 1 at each '\n'.
	FMOVQ (R3), F21
	VAND  V8.B16, V21.B16, V16.B16
	VUSHR $4, V21.B16, V17.B16
	VCMEQ V9.B16, V21.B16, V19.B16
	VUSHR $7, V19.B16, V19.B16

	// V18 is not 0 at a stop.
	VTBL  V16.B16, [V0.B16], V18.B16
	VTBL  V17.B16, [V1.B16], V20.B16
	VAND  V20.B16, V18.B16, V18.B16
	VCMEQ V10.B16, V18.B16, V18.B16

	// V16 = the words that may start at each byte, going by it and the next three.
	VTBL  V16.B16, [V2.B16], V16.B16
	VMOV  V17.B16, V20.B16
	WORDS(V3)
	FMOVQ 1(R3), F21
	VAND  V8.B16, V21.B16, V20.B16
	WORDS(V4)
	VUSHR $4, V21.B16, V20.B16
	WORDS(V5)
	FMOVQ 2(R3), F21
	VAND  V8.B16, V21.B16, V20.B16
	WORDS(V6)
	FMOVQ 3(R3), F21
	VAND  V8.B16, V21.B16, V20.B16
	WORDS(V7)

	// R4 and R5 = the bytes that have either.
	VORR V18.B16, V16.B16, V16.B16
	VMOV V16.D[0], R4
	VMOV V16.D[1], R5
	ORR  R4, R5, R6
	CBNZ R6, found

	COUNT
	ADD $16, R3
	CMP R2, R3
	BLS step
	B   done

found:
	// R4 = the index of the first such byte. CLZ gives 64 for none.
	RBIT R4, R4
	CLZ  R4, R4
	RBIT R5, R5
	CLZ  R5, R5
	ADD  $64, R5
	CMP  $64, R4
	CSEL EQ, R5, R4, R4
	LSR  $3, R4
	ADD  R4, R3

	// Count the lines where a byte's index minus R4 is negative.
	VMOVQ $0x0706050403020100, $0x0f0e0d0c0b0a0908, V20
	VDUP  R4, V21.B16
	VSUB  V21.B16, V20.B16, V20.B16
	VUSHR $7, V20.B16, V20.B16
	VAND  V20.B16, V19.B16, V19.B16
	COUNT

done:
	SUB  R1, R3
	MOVD R3, skipped+24(FP)
	VMOV V11.D[0], R4
	MOVD R4, lines+32(FP)
	RET
