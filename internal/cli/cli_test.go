package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// gyre runs the command in process, and returns what it prints and its exit status.
func gyre(stdin string, args ...string) (stdout, stderr string, status int) {
	var out, complaints strings.Builder
	status = Run(args, Streams{In: strings.NewReader(stdin), Out: &out, Err: &complaints})
	return out.String(), complaints.String(), status
}

// outputOf wants the command to succeed, or to find violations.
func outputOf(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, status := gyre("", args...)
	if status > statusViolation {
		t.Fatalf("gyre %v: exit status %d\n%s", args, status, stderr)
	}
	return stdout
}

// objects decodes one value from each line.
func objects[T any](t *testing.T, text string) (all []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v in %s", err, line)
		}
		all = append(all, value)
	}
	return all
}

func TestTextOfAnotherFormatIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"digraph { a -> b }": "<stdin>:1:1: this is a DOT graph, not LLVM IR; use --from dot\n",
		`{"function": 1}`:    "<stdin>:1:1: this is JSON, not LLVM IR; for a V8 trace use --from turbofan\n",
		".version 3.6\n":     "<stdin>:1:1: this is vISA, not LLVM IR; use --from visa\n",
		"package p\n":        "<stdin>:1:1: this is Go, not LLVM IR; use --from go\n",
		"\x1f\x8b\x08\x00":   "<stdin>:1:1: this is gzip data; name the file .gz, or pipe it through gunzip\n",
	} {
		if stdout, stderr, status := gyre(text, "loops"); stdout != "" || stderr != want || status != statusFailure {
			t.Errorf("%q: exit status %d, and %q", text, status, stdout+stderr)
		}
	}
}

func TestPathsOpenFromTheWorkingFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	here, _ := os.Getwd()
	for directory, want := range map[string]string{here + "/build/..": "src/x.c:4", "/elsewhere": "/elsewhere/src/x.c:4"} {
		directory = filepath.ToSlash(directory)
		module := `define void @f() { br label %h  h: br label %h, !dbg !0 }
!0 = !DILocation(line: 4, scope: !DISubprogram(name: "f", file: !DIFile(filename: "src/x.c", directory: "` + directory + `")))`
		if stdout, _, _ := gyre(module, "loops"); !strings.Contains(stdout, "  "+want+"  ") {
			t.Errorf("want %s in\n%s", want, stdout)
		}
		if stdout, _, _ := gyre(module, "loops", "--format", "json"); !strings.Contains(stdout, `{"file":"src/x.c","line":4,"column":0,"directory":"`+directory+`"}`) {
			t.Errorf("want the file and its directory in\n%s", stdout)
		}
	}
}

func TestGzipMayBePaddedButNotCut(t *testing.T) {
	var member bytes.Buffer
	z := gzip.NewWriter(&member)
	fmt.Fprintln(z, "digraph { a -> a }")
	z.Close()
	whole := member.String()
	for contents, want := range map[string]string{
		whole + strings.Repeat("\x00", 999): "1 loop in 1 function",
		whole + whole:                       "2 loops in 2 functions",
		whole[:len(whole)-3]:                "cut short",
		whole + "\x00junk after the data":   "invalid header",
	} {
		path := filepath.Join(t.TempDir(), "g.dot.gz")
		if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
		if stdout, stderr, _ := gyre("", "loops", path); !strings.Contains(stdout+stderr, want) {
			t.Errorf("want %q in %q", want, stdout+stderr)
		}
	}
}

func TestANoteThatManyFilesShareIsCounted(t *testing.T) {
	dir := t.TempDir()
	for i := range 10 {
		if err := os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".ll")), nil, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	_, stderr, status := gyre("", "loops", dir)
	const last = "2.ll: the input is empty; did the compiler fail?\ngyre: in 7 more places: the input is empty; did the compiler fail?\n"
	if status != 0 || strings.Count(stderr, "\n") != mostRepeats+1 || !strings.HasSuffix(stderr, last) {
		t.Errorf("exit status %d, and\n%s", status, stderr)
	}
}
