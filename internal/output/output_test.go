package output

import (
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile makes a file "out" that holds "old", alone in its folder.
func oldFile(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	must(t, os.WriteFile(path, []byte("old"), mode))
	must(t, os.Chmod(path, mode))
	return path
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %.40q, want %.40q (%v)", path, got, want, err)
	}
}

func wantNames(t *testing.T, folder string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), ".gyre-") {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestStandardOutput(t *testing.T) {
	var out strings.Builder
	must(t, Write("", &out, text("a")))
	must(t, Write("-", &out, text("b")))
	if out.String() != "ab" {
		t.Errorf("got %q", &out)
	}
}

func TestCreateAndReplace(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, contents := range []string{"first", "and the second", ""} {
		must(t, Write("out", nil, text(contents)))
		wantText(t, "out", contents)
		wantNames(t, ".", "out")
	}
}

func TestCompressed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.GZ")
	must(t, Write(path, nil, text("new")))
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	z, err := gzip.NewReader(file)
	must(t, err)
	if got, err := io.ReadAll(z); err != nil || string(got) != "new" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestFailureLeavesEverything(t *testing.T) {
	path := oldFile(t, 0o644)
	failure := errors.New("failed half way")
	for _, name := range []string{path, path + ".new"} {
		err := Write(name, nil, func(w io.Writer) error {
			w.Write(make([]byte, 1<<20))
			return failure
		})
		if !errors.Is(err, failure) {
			t.Errorf("got the error %v", err)
		}
	}
	wantText(t, path, "old")
	wantNames(t, filepath.Dir(path), "out")
}

func TestRefusals(t *testing.T) {
	path := oldFile(t, 0o444)
	folder := filepath.Dir(path)
	wantError(t, Write(path, nil, text("new")), "cannot write "+path+": the file is read-only")
	for _, name := range []string{folder, filepath.Join(folder, "no", "out"), filepath.Join(folder, "no") + "/", filepath.Join(path, "out")} {
		wantError(t, Write(name, nil, text("new")), "cannot write "+name)
	}
	wantText(t, path, "old")
	wantNames(t, folder, "out")
}

// A cramped file is on a disk that has room for only so many of its bytes.
type cramped struct {
	resizable
	room int64
}

func (c cramped) Write(p []byte) (int, error) {
	at, _ := c.Seek(0, io.SeekCurrent)
	n, err := c.resizable.Write(p[:min(int64(len(p)), c.room-at)])
	if n < len(p) {
		err = errors.New("the disk is full")
	}
	return n, err
}

func TestOverwriteOnFullDisk(t *testing.T) {
	for contents, want := range map[string]string{"": "", "ab": "ab", "abc": "abc", "abcde": "abcde", "abcdef": "old"} {
		path := oldFile(t, 0o644)
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		must(t, err)
		err = overwrite(cramped{file, 5}, strings.NewReader(contents))
		must(t, file.Close())
		if (err == nil) != (contents == want) {
			t.Errorf("%q: got the error %v", contents, err)
		}
		wantText(t, path, want)
	}
}
