package native

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/internal/testenv"
)

// A workshop is a folder in which a test builds its inputs. It starts with the
// files of testdata/programs.
type workshop struct {
	*testing.T
	dir string
}

func newWorkshop(t *testing.T) workshop {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs compilers")
	}
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("it wants the tools of Linux on x86-64")
	}
	t.Parallel()
	w := workshop{t, t.TempDir()}
	if err := os.CopyFS(w.dir, os.DirFS("testdata/programs")); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w workshop) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.dir, name)
}

// run runs commands, separated by " && ", and returns the output of the last. Each
// may start with settings of the environment.
func (w workshop) run(commands string) (output string) {
	w.Helper()
	for command := range strings.SplitSeq(commands, " && ") {
		words, env := strings.Fields(command), os.Environ()
		for strings.Contains(words[0], "=") {
			words, env = words[1:], append(env, words[0])
		}
		var complaints strings.Builder
		cmd := exec.Command(testenv.Tool(w, words[0]), words[1:]...)
		cmd.Dir, cmd.Env, cmd.Stderr = w.dir, env, &complaints
		out, err := cmd.Output()
		if err != nil {
			w.Fatalf("%s: %v\n%s%s", command, err, out, &complaints)
		}
		output = string(out)
	}
	return output
}

func (w workshop) bytes(name string) []byte {
	w.Helper()
	data, err := os.ReadFile(w.path(name))
	if err != nil {
		w.Fatal(err)
	}
	return data
}

func (w workshop) tryToRead(name string) (*ir.Module, error) {
	return Read(source.FromString(w.path(name), string(w.bytes(name))), ir.Options{Workers: 2})
}

func (w workshop) read(name string) *ir.Module {
	w.Helper()
	module, err := w.tryToRead(name)
	if err != nil {
		w.Fatal(err)
	}
	return module
}

// load returns the functions of a file, each with its graph and loops.
func (w workshop) load(name string) (functions []analysed) {
	w.Helper()
	for _, code := range w.read(name).Functions {
		functions = append(functions, analyse(w.T, code))
	}
	return functions
}
