package remarks

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func read(t *testing.T, text string) (string, error) {
	path := filepath.Join(t.TempDir(), "k.opt.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	all, err := Read(path)
	var lines []string
	for _, r := range all {
		lines = append(lines, fmt.Sprintf("%d %v %s %d %s%v", r.Kind, r.At, r.Function, r.Count, r.Callee, r.Reasons))
	}
	return strings.Join(lines, "\n"), err
}

func TestYAML(t *testing.T) {
	text, err := os.ReadFile("../../examples/kernels/k.opt.yaml")
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		fmt.Sprintf("%d examples/kernels/k.c:14:3 zero 0 memset[]", Replaced),
		fmt.Sprintf("%d examples/kernels/k.c:32:3 dot4 4 []", FullyUnrolled),
		fmt.Sprintf("%d examples/kernels/k.c:9:3 saxpy 8 []", Vectorized),
		fmt.Sprintf("%d examples/kernels/k.c:20:3 sum 0 [cannot prove it is safe to reorder floating-point operations]", NotVectorized),
		fmt.Sprintf("%d examples/kernels/k.c:26:3 decode 0 [call instruction cannot be vectorized instruction cannot be vectorized]", NotVectorized),
	}
	for _, variant := range []string{string(text), "\ufeff" + strings.ReplaceAll(string(text), "\n", " \r\n")} {
		if got, err := read(t, variant); got != strings.Join(want, "\n") {
			t.Errorf("got %v\n%s", err, got)
		}
	}
}

func TestNotesOfRustc(t *testing.T) {
	got, err := read(t, `   Compiling grid v0.1.0
note: /src/r.rs:60:16 loop-vectorize (analysis): loop not vectorized: could not determine number of loop iterations
note: /src/r.rs:59:12 loop-vectorize (missed): loop not vectorized

note: /src/r.rs:4:19 loop-vectorize (success): vectorized loop (vectorization width: 4, interleaved count: 1)
note: /src/r.rs:4:19 inline (success): 'a' inlined into 'b'
`)
	want := fmt.Sprintf("%d /src/r.rs:59:12  0 [could not determine number of loop iterations]\n%d /src/r.rs:4:19  4 []", NotVectorized, Vectorized)
	if got != want {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestTextOfClang(t *testing.T) {
	got, err := read(t, `k.c:3:36: remark: Transformed loop-strided store in a function into a call to llvm.memset.p0.i64() intrinsic [-Rpass=loop-idiom]
    3 |   for (int i = 0; i < n; i++) p[i] = 0;
k.c:3:3: remark: Loop deleted because it is invariant [-Rpass=loop-delete]
k.c:5:1: warning: unused variable 'x' [-Wunused-variable]
k.c:9:3: remark: vectorized loop (vectorization width: 4, interleaved count: 2) [-Rpass=loop-vectorize]
k.c:21:36: remark: loop not vectorized: unsafe dependent memory operations in loop
Backward loop carried data dependence. [-Rpass-analysis=loop-vectorize]
k.c:21:3: remark: loop not vectorized [-Rpass-missed=loop-vectorize]
`)
	want := fmt.Sprintf("%d k.c:3:3  0 memset[]\n%d k.c:9:3  4 []\n%d k.c:21:3  0 [unsafe dependent memory operations in loop]", Replaced, Vectorized, NotVectorized)
	if got != want {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	const other = "--- !Passed\nPass: inline\n...\n"
	for text, want := range map[string]string{
		other + "--- !Passed\nPass: loop-delete\n":                   "k.opt.yaml:4: this remark is cut short",
		other + "--- !Passed\nPass: loop-delete\nDebugLoc: { [\n...": "k.opt.yaml:4: this remark is broken",
		"define void @f()": "k.opt.yaml: this is neither",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
