//go:build !purego

package scan

import "testing"

// The other tests reach the code for AVX2 only at the end of a text, if there is AVX-512.
func TestWithoutWideVectors(t *testing.T) {
	if !hasWideVectors {
		t.Skip("without AVX-512, the other tests have done this")
	}
	hasWideVectors = false
	defer func() { hasWideVectors = true }()
	t.Run("definition", TestFindMatchesItsDefinition)
	t.Run("plain text", TestVectorsSkipPlainText)
}
