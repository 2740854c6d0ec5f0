package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

// TestMain lets the test binary stand in for the linter.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_LOOPLINT") != "" {
		main()
	}
	m.Run()
}

func TestAnalyzer(t *testing.T) {
	if testing.Short() {
		t.Skip("loads packages")
	}
	analysistest.Run(t, analysistest.TestData(), analyzer, "a")
}

func TestAsVetTool(t *testing.T) {
	if testing.Short() {
		t.Skip("runs go vet")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.mod": "module m\ngo 1.26\n",
		"m.go":   "package m\nfunc f(n int) {\n\tfor range n {\n\t\tdefer f(0)\n\t}\n}\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	vet := exec.Command("go", "vet", "-vettool="+self, "./...")
	vet.Dir, vet.Env = dir, append(os.Environ(), "RUN_AS_LOOPLINT=1")
	out, err := vet.CombinedOutput()
	if want := "m.go:4:3: defer in the loop at line 3"; err == nil || !strings.Contains(string(out), want) {
		t.Errorf("go vet ended with %v and wrote:\n%s\nwant a failure and %q", err, out, want)
	}
}
