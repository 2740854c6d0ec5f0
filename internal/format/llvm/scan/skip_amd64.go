//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

var hasWideVectors = cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI

// These say how much text one step of skip reads, and one of skipWide.
const (
	reach     = 32 + width - 1
	wideReach = 64 + width - 1
)

// skip returns how many bytes of text cannot start a match, and how many of those
// are '\n'. It stops at the first place that f lets through, or once too little is
// left for a step. There must be reach bytes at the start. It reads only text.
//
//go:noescape
func skip(f *filter, text string) (skipped, lines int)

// skipWide is skip with AVX-512, for wideReach bytes or more. skip goes there if it can.
//
//go:noescape
//lint:ignore U1000 the assembly calls it
func skipWide(f *filter, text string) (skipped, lines int)
