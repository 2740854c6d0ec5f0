//go:build unix && (amd64 || arm64)

package source

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gyre/gyre/internal/ordered"
)

var large = strings.Repeat("some text\n", minMapped/5)

// open returns a file on disk with the given contents, of which skip bytes have been read.
func open(t *testing.T, contents string, skip int64) *File {
	path := filepath.Join(t.TempDir(), "input")
	check(t, os.WriteFile(path, []byte(contents), 0o600))
	file, err := os.Open(path)
	check(t, err)
	_, err = file.Seek(skip, io.SeekStart)
	check(t, err)
	f := New(path, file)
	t.Cleanup(func() {
		f.Close()
		file.Close()
	})
	return f
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestMappedIsWhatTextStreams(t *testing.T) {
	for _, c := range []struct {
		name, contents string
		skip           int64
		mapped         bool
	}{
		{"plain", large, 0, true},
		{"byte-order mark", "\ufeff" + large + "\xff", 0, true},
		{"small", "text", 0, false},
		{"UTF-16", "\xff\xfe" + large, 0, false},
		{"big-endian UTF-16", "\xfe\xff" + large, 0, false},
		{"partly read, as standard input may be", large, 3, false},
	} {
		f := open(t, c.contents, c.skip)
		text, ok := f.Mapped()
		f.Release(text[len(text)/3:])
		streamed, err := f.ReadText(MaxSize)
		if err != nil || ok != c.mapped || ok && text != streamed {
			t.Errorf("%s: mapped is %v, with %d bytes of %d; error %v", c.name, ok, len(text), len(streamed), err)
		}
		data, err := open(t, c.contents, c.skip).Bytes()
		if err != nil || string(data) != c.contents[c.skip:] {
			t.Errorf("%s: other bytes, or error %v", c.name, err)
		}
	}
}

func TestGuard(t *testing.T) {
	for _, c := range []struct {
		name   string
		meddle func(path string)
		want   string
	}{
		{"untouched", func(string) {}, ""},
		{"emptied", func(path string) { check(t, os.Truncate(path, 0)) }, "the file changed"},
		{"shorter within a page", func(path string) { check(t, os.Truncate(path, int64(len(large)-1))) }, "the file changed"},
		{"written again", func(path string) {
			check(t, os.WriteFile(path, []byte(strings.ToUpper(large)), 0o600))
			check(t, os.Chtimes(path, time.Time{}, time.Now().Add(time.Minute))) // the clock may be coarse
		}, "the file changed"},
		{"moved and emptied", func(path string) {
			check(t, os.Rename(path, path+"2"))
			check(t, os.Truncate(path+"2", 0))
		}, "the file was cut short"},
		{"replaced", func(path string) {
			check(t, os.WriteFile(path+"2", nil, 0o600))
			check(t, os.Rename(path+"2", path))
		}, ""},
	} {
		for _, elsewhere := range []bool{false, true} {
			f := open(t, large, 0)
			text, _ := f.Mapped()
			c.meddle(f.Name)
			lines := 0
			count := func() { lines = strings.Count(text, "\n") }
			err := f.Guard(func() error {
				if elsewhere {
					ordered.Together(func() {}, count)
				} else {
					count()
				}
				return nil
			})
			if c.want == "" && (err != nil || lines != minMapped/5) || c.want != "" && (err == nil || !strings.Contains(err.Error(), c.want)) {
				t.Errorf("%s: %d lines and error %v, want %q", c.name, lines, err, c.want)
			}
		}
	}
}

func TestGuardHidesNoOtherPanic(t *testing.T) {
	f := open(t, large, 0)
	f.Mapped()
	defer func() {
		if got := recover(); got != "a bug" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = f.Guard(func() error { panic("a bug") })
}
