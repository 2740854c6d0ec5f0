//go:build !purego

package scan

const hasVectors = true // every arm64 has NEON

// reach is how much text one step of skip reads.
const reach = 16 + width - 1

// skip is described in skip_amd64.go.
//
//go:noescape
func skip(f *filter, text string) (skipped, lines int)
