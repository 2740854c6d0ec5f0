//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// reach is how much text one step of skip reads.
const reach = 32 + width - 1

// skip returns how many bytes of text cannot start a match, and how many of those
// are '\n'. It stops at the first place that f lets through, or once fewer than
// reach bytes are left, which must not be so at the start. It reads only text.
//
//go:noescape
func skip(f *filter, text string) (skipped, lines int)
