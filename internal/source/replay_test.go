package source

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReplay(t *testing.T) {
	const limit = 10_000
	for _, size := range []int{0, 10, headSize, headSize + limit, 5 * limit} {
		text := strings.Repeat("0123456", size)[:size]
		path := filepath.Join(t.TempDir(), "x")
		if err := os.WriteFile(path, []byte("read before"+text), 0o666); err != nil {
			t.Fatal(err)
		}
		for _, first := range []int{0, size / 7, size} {
			regular, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer regular.Close()
			io.CopyN(io.Discard, regular, int64(len("read before")))
			for kind, r := range map[string]io.Reader{"file": regular, "stream": io.MultiReader(strings.NewReader(text))} {
				file := New("x", r)
				again := file.Replay(limit)
				io.CopyN(io.Discard, file.Raw(), int64(first))
				second := again()
				if gone := kind == "stream" && first > headSize+limit; gone != (second == nil) {
					t.Errorf("a %s of %d bytes, after %d: got %v", kind, size, first, second)
				} else if !gone {
					if got, err := second.Bytes(); err != nil || string(got) != text {
						t.Errorf("a %s of %d bytes, after %d: got %d bytes, %v", kind, size, first, len(got), err)
					}
				}
			}
		}
	}
}
