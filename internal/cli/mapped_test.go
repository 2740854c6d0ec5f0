//go:build unix && (amd64 || arm64)

package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// largeModule writes a file that is large enough to be mapped. Each function but the first has
// a loop with a position, which simplify both changes and complains of.
func largeModule(t *testing.T) (path, text string) {
	var b strings.Builder
	noise := make([]byte, 1<<20) // so that compressed output starts before the input has been read
	rand.NewChaCha8([32]byte{}).Read(noise)
	fmt.Fprintf(&b, "define void @noise() {\n  call void asm \"%x\", \"\"()\n  ret void\n}\n", noise)
	for i := range 4000 {
		fmt.Fprintf(&b, `define void @f%d(ptr %%p, i1 %%c) {
  indirectbr ptr %%p, [label %%a, label %%b]
a:
  br i1 %%c, label %%a, label %%b, !dbg !%[1]d
b:
  br i1 %%c, label %%d, label %%end
d:
  br i1 %%c, label %%d, label %%end
end:
  ret void
}
!%[1]d = !DILocation(line: 1)
`, i)
	}
	path = filepath.Join(t.TempDir(), "large.ll")
	if err := os.WriteFile(path, []byte(b.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	return path, b.String()
}

// A truncator empties a file when it is first written to.
type truncator struct {
	said bytes.Buffer
	path string
}

func (w *truncator) Write(p []byte) (int, error) {
	if w.said.Len() == 0 && w.path != "" {
		if err := os.Truncate(w.path, 0); err != nil {
			return 0, err
		}
	}
	return w.said.Write(p)
}

func TestAFileThatShrinksIsAnError(t *testing.T) {
	for _, c := range []struct {
		command  string
		onStderr bool // the file shrinks at the first note, and otherwise at the first output
	}{
		{"loops --format json", false},
		{"loops --trips", false},
		{"simplify", true},
		{"simplify", false},
		{"view", false},
	} {
		for _, jobs := range []string{"-j1", "-j4"} {
			path, _ := largeModule(t)
			out, notes := &truncator{path: path}, &truncator{}
			if c.onStderr {
				out.path, notes.path = "", path
			}
			status := Run(append(strings.Fields(c.command), jobs, path), Streams{nil, out, notes})
			said := notes.said.String()
			if status != statusFailure || !strings.Contains(said, "large.ll: the file changed while it was being read") {
				t.Errorf("%s %s: status %d, after …%s", c.command, jobs, status, said[max(0, len(said)-200):])
			}
		}
	}
}

func TestAMappedFileCanBeRewrittenInPlace(t *testing.T) {
	for _, linked := range []bool{false, true} { // a file with two names is not simply replaced
		path, text := largeModule(t)
		if linked {
			if err := os.Link(path, path+"2"); err != nil {
				t.Fatal(err)
			}
		}
		var want, notes bytes.Buffer
		Run([]string{"simplify"}, Streams{strings.NewReader(text), &want, &notes})
		status := Run([]string{"simplify", path, "-o", path}, Streams{nil, &notes, &notes})
		got, err := os.ReadFile(path)
		if status != 0 || err != nil || !bytes.Equal(got, want.Bytes()) || len(got) <= len(text) {
			t.Errorf("status %d, error %v, and %d bytes in place of %d", status, err, len(got), want.Len())
		}
	}
}
