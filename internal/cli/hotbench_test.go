package cli

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkExplain is for profiles of gyre itself. It runs on the files that $GYRE_BENCH
// lists, or else on a small example.
func BenchmarkExplain(b *testing.B) {
	files := filepath.SplitList(os.Getenv("GYRE_BENCH"))
	if len(files) == 0 {
		files = []string{"../../examples/kernels/k.ll"}
	}
	for b.Loop() {
		if status := Run(append([]string{"explain", "--all"}, files...), Streams{Out: io.Discard, Err: os.Stderr}); status != 0 {
			b.Fatalf("exit status %d", status)
		}
	}
}
