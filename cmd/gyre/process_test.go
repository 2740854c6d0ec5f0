package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func gyre(t *testing.T, input []byte, args ...string) string {
	t.Helper()
	cmd := exec.Command("gyre", args...) // testscript.Main has put it on PATH
	cmd.Stdin = bytes.NewReader(input)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("gyre %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestEncodings(t *testing.T) {
	for kind, text := range map[string]string{
		"llvm": "define void @\"é\"() {\n  br label %a\na:\n  br label %a\n}\n",
		"dot":  "digraph é {\n  s -> a\n  a -> a\n}\n",
		"go":   "package p\n\nfunc é() {\n  for {\n  }\n}\n",
	} {
		want := gyre(t, []byte(text), "loops", "--from", kind, "--format", "llvm")
		file := filepath.Join(t.TempDir(), "x."+strings.Replace(kind, "llvm", "ll", 1))
		if !strings.Contains(want, "é") || !strings.Contains(want, "Loop at depth 1") {
			t.Fatalf("%s gives\n%s", kind, want)
		}
		crlf := strings.ReplaceAll(text, "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, variant := range []string{crlf, "\ufeff" + text, little, big, strings.TrimSpace(text), strings.ReplaceAll(text, "  ", "\t")} {
			if got := gyre(t, []byte(variant), "loops", "--from", kind, "--format", "llvm"); got != want {
				t.Errorf("%q gives\n%s", variant, got)
			}
			if err := os.WriteFile(file, []byte(variant), 0o666); err != nil {
				t.Fatal(err)
			}
			if got := gyre(t, nil, "loops", file, "--format", "llvm"); got != want {
				t.Errorf("a file of %q gives\n%s", variant, got)
			}
		}
	}
}

// nest returns a function with loops nested to the given depth.
func nest(depth int) []byte {
	text := []byte("define void @f(i1 %c) {\n  br label %h0\n")
	for i := range depth {
		text = fmt.Appendf(text, "h%d: br label %%h%d\nt%[2]d: br i1 %%c, label %%h%[1]d, label %%t%[1]d\n", i, i+1)
	}
	return fmt.Appendf(text, "h%d: br label %%t%[1]d\nt0: ret void\n}\n", depth)
}

func TestDeepNestGivesLinearText(t *testing.T) {
	for _, command := range []string{"loops", "cycles", "dom"} {
		if small, large := len(gyre(t, nest(200), command)), len(gyre(t, nest(2000), command)); large > 12*small {
			t.Errorf("%s: %d bytes at depth 200, but %d at depth 2000", command, small, large)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	var complaint bytes.Buffer
	cmd := exec.Command("gyre", "loops")
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(nest(2000)), writer, &complaint
	if err := cmd.Run(); complaint.Len() > 0 {
		t.Errorf("%v: %s", err, &complaint)
	}
}

func TestOutputKeepsLinkAndMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "ziel ü.ll"), filepath.Join(dir, "link.ll")
	if err := os.WriteFile(target, nest(2), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	gyre(t, nil, "simplify", link, "-o", link)
	gyre(t, nil, "check", "--require", "simplified", target)
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the target is now %v: %v", info.Mode(), err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 || entries[0].Type() != os.ModeSymlink {
		t.Errorf("the folder now holds %v", entries)
	}
}
