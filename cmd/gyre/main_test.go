package main

import (
	"cmp"
	"flag"
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the expected output in the scripts")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"gyre": main}) }

// TestScripts runs testdata/*.txtar. A script finds the repository at $ROOT,
// and "needs TOOL" skips it where that tool is missing, or fails it in CI.
func TestScripts(t *testing.T) {
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	goCache, err := exec.Command("go", "env", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Values["T"] = env.T()
			env.Setenv("ROOT", root+"/../..")
			env.Setenv("GOCACHE", string(goCache[:len(goCache)-1]))
			env.Setenv("RUSTUP_HOME", cmp.Or(os.Getenv("RUSTUP_HOME"), os.Getenv("HOME")+"/.rustup"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs":  needs,
			"status": status,
		},
	})
}

func needs(ts *testscript.TestScript, _ bool, tools []string) {
	for _, tool := range tools {
		if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
			ts.Fatalf("%s is not installed", tool)
		} else if err != nil {
			ts.Value("T").(testscript.T).Skip(tool + " is not installed")
		}
	}
}

// status N COMMAND... runs a command and wants it to exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}
