package view_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gyre/gyre/internal/cli"
)

// view runs the command, and returns the path of what it wrote.
func view(t testing.TB, name string, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	status := cli.Run(append([]string{"view", "-o", path}, args...), cli.Streams{Out: t.Output(), Err: t.Output()})
	if status != 0 {
		t.Fatalf("gyre view %v: exit status %d", args, status)
	}
	return path
}

// find is a script for the first element of a kind that holds some text.
func find(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].find(el => el.textContent.includes(%q))`, selector, text)
}

// texts is a script for the text of the visible elements of a kind.
func texts(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(el => el.getClientRects().length).map(el => el.textContent).join(' | ')`, selector)
}

func (b *browser) expectDetails(parts ...string) {
	b.Helper()
	for _, part := range parts {
		b.expect(fmt.Sprintf(`(text => text.includes(%q) || text)($('details').textContent)`, part), "true")
	}
}

// loopsInARow writes a function of about n blocks.
func loopsInARow(t testing.TB, n int) string {
	var text strings.Builder
	text.WriteString("digraph row {\n")
	for i := 0; i < n; i += 5 {
		fmt.Fprintf(&text, "%d -> %d -> %d -> %d -> %d; %[2]d -> %[4]d; %[5]d -> %[2]d; %[2]d -> %[6]d\n", i, i+1, i+2, i+3, i+4, i+5)
	}
	text.WriteString("}\n")
	return write(t, "row.dot", text.String())
}

func write(t testing.TB, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	err := os.WriteFile(path, []byte(text), 0o666)
	if err != nil {
		t.Fatal(err)
	}
	return path
}
