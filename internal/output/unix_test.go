//go:build unix

package output

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/gyre/gyre/internal/testenv"
)

const nobody = 65534

// TestMain lets the test binary stand in for the command. It then writes "new"
// to $OUTPUT_PATH, says "writing", and finishes when its input ends.
func TestMain(m *testing.M) {
	path := os.Getenv("OUTPUT_PATH")
	if path == "" {
		os.Exit(m.Run())
	}
	if os.Getenv("OUTPUT_UNPRIVILEGED") != "" && os.Getuid() == 0 {
		if syscall.Setgid(nobody) != nil || syscall.Setuid(nobody) != nil {
			os.Exit(3)
		}
	}
	err := Write(path, os.Stdout, func(w io.Writer) error {
		io.WriteString(w, "new")
		fmt.Fprintln(os.Stderr, "writing")
		_, err := io.Copy(io.Discard, os.Stdin)
		return err
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

// shell returns a command that runs script in path's folder, with the stand-in as $0.
func shell(t *testing.T, path, script string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(testenv.Tool(t, "sh"), "-c", script, self)
	cmd.Dir = filepath.Dir(path)
	return cmd
}

func stat(t *testing.T, path string) fs.FileInfo {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info
}

func TestDescriptorsAreAddedTo(t *testing.T) {
	scripts := []string{
		`OUTPUT_PATH=/dev/stdout "$0" >>out; printf . >>out`,
		`{ printf old; OUTPUT_PATH=/dev/stdout "$0"; printf .; } >out`,
		`{ printf old >&7; OUTPUT_PATH=/dev/fd/7 "$0"; printf . >&7; } 7>out`,
		`ln -s /dev/fd/7 link; OUTPUT_PATH=link "$0" 7>>out; printf . >>out`,
		`OUTPUT_PATH=/dev/fd/7 "$0" 7>&1 | cat >>out; printf . >>out`,
	}
	if runtime.GOOS == "linux" {
		scripts = append(scripts,
			`OUTPUT_PATH=/proc/self/fd/7 "$0" 7>>out; printf . >>out`,
			`OUTPUT_PATH=/proc/thread-self/fd/1 "$0" >>out; printf . >>out`,
			`exec 7>>out; OUTPUT_PATH=/proc/$$/fd/7 "$0"; printf . >&7`)
	}
	for _, script := range scripts {
		t.Run(script, func(t *testing.T) {
			path := oldFile(t, 0o644)
			must(t, shell(t, path, script).Run())
			wantText(t, path, "oldnew.")
		})
	}
}

func TestDescriptorThatWasNotInherited(t *testing.T) {
	path := oldFile(t, 0o644)
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	must(t, err)
	defer file.Close()
	wantError(t, Write(fmt.Sprint("/dev/fd/", file.Fd()), nil, text("new")), "bad file descriptor")
	wantText(t, path, "old")
}

func TestNamedPipeStays(t *testing.T) {
	path := oldFile(t, 0o644)
	must(t, shell(t, path, `mkfifo pipe; cat pipe >out & OUTPUT_PATH=pipe "$0"; wait; test -p pipe`).Run())
	wantText(t, path, "new")
}

func TestModeFromTheStart(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o640, 0o666, 0o755} {
		path := oldFile(t, mode)
		must(t, Write(path, nil, func(io.Writer) error {
			drafts, err := filepath.Glob(filepath.Join(filepath.Dir(path), ".gyre-*"))
			if len(drafts) != 1 || stat(t, drafts[0]).Mode() != mode {
				t.Errorf("the drafts %q do not have mode %v", drafts, mode)
			}
			return err
		}))
		if got := stat(t, path).Mode(); got != mode {
			t.Errorf("mode %v became %v", mode, got)
		}
	}
}

func TestSymbolicLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("a/b", 0o777))
	for link, target := range map[string]string{"short": "a/b", "a/b/second": "../out", "first": "short/../b/second", "loop": "loop"} {
		must(t, os.Symlink(target, link))
	}
	for _, contents := range []string{"while it dangles", "once it does not"} {
		must(t, Write("first", nil, text(contents)))
		wantText(t, "a/out", contents)
		if stat(t, "first").Mode().Type() != fs.ModeSymlink || stat(t, "a/b/second").Mode().Type() != fs.ModeSymlink {
			t.Error("a link was replaced")
		}
	}
	wantError(t, Write("loop", nil, text("new")), "too many levels")
	wantNames(t, ".", "a", "first", "loop", "short")
}

func TestHardLinks(t *testing.T) {
	path := oldFile(t, 0o644)
	must(t, os.Link(path, path+"2"))
	must(t, Write(path, nil, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		wantText(t, path, "old") // it may be the input, and still be needed
		return nil
	}))
	must(t, Write(path, nil, text("new")))
	wantText(t, path+"2", "new")
	wantNames(t, filepath.Dir(path), "out", "out2")
}

func TestOwnerIsKept(t *testing.T) {
	path := oldFile(t, 0o640)
	if os.Chown(path, nobody, nobody) != nil {
		t.Skip("only root can give a file away")
	}
	must(t, Write(path, nil, text("new")))
	wantText(t, path, "new")
	if got := stat(t, path).Sys().(*syscall.Stat_t); got.Uid != nobody || got.Gid != nobody {
		t.Errorf("the owner is now %d:%d", got.Uid, got.Gid)
	}
}

// When root runs this test, the file is also another owner's.
func TestWithoutPrivilege(t *testing.T) {
	for _, c := range []struct {
		folder, file fs.FileMode
		name, want   string
	}{
		{0o777, 0o666, "out", "new"},
		{0o555, 0o666, "out", "new"},
		{0o555, 0o666, "other", "old"},
		{0o777, 0o464, "out", "old"},
	} {
		path := oldFile(t, c.file)
		folder := filepath.Dir(path)
		owner := stat(t, path).Sys().(*syscall.Stat_t).Uid
		must(t, os.Chmod(folder, c.folder))
		said, err := shell(t, path, `TMPDIR=/tmp OUTPUT_UNPRIVILEGED=1 OUTPUT_PATH=`+c.name+` "$0"`).CombinedOutput()
		must(t, os.Chmod(folder, 0o755))
		if refused := c.want == "old"; refused != (err != nil) || refused != strings.Contains(string(said), "permission denied") {
			t.Errorf("%v: %v: %s", c, err, said)
		}
		wantText(t, path, c.want)
		wantNames(t, folder, "out")
		if got := stat(t, path).Sys().(*syscall.Stat_t).Uid; got != owner {
			t.Errorf("%v: the owner is now %d", c, got)
		}
	}
}

func TestNoRoom(t *testing.T) {
	path := oldFile(t, 0o644)
	said, err := shell(t, path, `ulimit -f 0; OUTPUT_PATH=out "$0"`).CombinedOutput()
	if err == nil || !strings.Contains(string(said), "cannot write out: file too large") {
		t.Errorf("%v: %s", err, said)
	}
	wantText(t, path, "old")
	wantNames(t, filepath.Dir(path), "out")
}

// signalWhileWriting starts cmd, and sends it the signals once its draft exists.
func signalWhileWriting(t *testing.T, cmd *exec.Cmd, signals ...syscall.Signal) (status int) {
	t.Helper()
	_, err := cmd.StdinPipe()
	must(t, err)
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	_, err = bufio.NewReader(stderr).ReadString('\n')
	must(t, err)
	for _, s := range signals {
		must(t, cmd.Process.Signal(s))
	}
	cmd.Wait()
	return cmd.ProcessState.ExitCode()
}

func TestSignalsRemoveTheDraft(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if signal.Ignored(s) {
			continue // and so it is in the child
		}
		path := oldFile(t, 0o644)
		if status := signalWhileWriting(t, shell(t, path, `OUTPUT_PATH=out exec "$0"`), s); status != 128+int(s) {
			t.Errorf("%v: exit status %d", s, status)
		}
		wantText(t, path, "old")
		wantNames(t, filepath.Dir(path), "out")
	}
}

func TestIgnoredHangupStaysIgnored(t *testing.T) {
	cmd := shell(t, oldFile(t, 0o644), `trap "" HUP; OUTPUT_PATH=out exec "$0"`)
	if status := signalWhileWriting(t, cmd, syscall.SIGHUP, syscall.SIGTERM); status != 128+int(syscall.SIGTERM) {
		t.Errorf("exit status %d, but only the second signal should have ended it", status)
	}
}
