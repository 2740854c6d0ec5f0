// Package llvmtest has the samples, generated programs and tools that the tests
// of the LLVM reader share.
package llvmtest

import (
	"bytes"
	"embed"
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/testenv"
)

//go:embed testdata/*.ll
var testdata embed.FS

// Samples returns the files of testdata by name.
func Samples(t testing.TB) map[string]string {
	paths, _ := fs.Glob(testdata, "testdata/*.ll")
	if len(paths) == 0 {
		t.Fatal("no samples")
	}
	all := make(map[string]string)
	for _, path := range paths {
		text, err := testdata.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[filepath.Base(path)] = string(text)
	}
	return all
}

// Respace writes the tokens of text with gap between them, and no comments.
func Respace(text, gap string) string {
	var out strings.Builder
	for l := syntax.Lex(text); l.Kind != syntax.EOF; l.Next() {
		if l.PrevEnd != l.Tok.Start {
			out.WriteString(gap)
		}
		out.WriteString(l.Text())
	}
	return out.String()
}

// Tool runs one of LLVM's programs on input, and returns all that it writes.
// Under -short it skips the test.
func Tool(t *testing.T, name, input string, args ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs " + name)
	}
	cmd := exec.Command(testenv.Tool(t, name), args...)
	var out bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &out
	if err := cmd.Run(); err != nil {
		t.Fatalf("%s %v: %v\n%.2000s", name, args, err, &out)
	}
	return out.String()
}

// Program returns generated SSA, with names or with numbers.
func Program(t *testing.T, seed uint64, functions int, computed bool) string {
	passes := []string{"-passes=mem2reg", "-passes=function(mem2reg),strip"}[seed%2]
	return Tool(t, "opt-22", Generate(rand.New(rand.NewPCG(seed, 0)), functions, computed), "-S", passes)
}
