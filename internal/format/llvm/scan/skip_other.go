//go:build purego || !(amd64 || arm64)

package scan

const (
	hasVectors = false
	reach      = width
)

// skip is described in skip_amd64.go. Skipping nothing is always right.
func skip(*filter, string) (skipped, lines int) { return 0, 0 }
