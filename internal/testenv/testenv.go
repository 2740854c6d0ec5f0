// Package testenv finds the outside programs that some tests compare gyre with.
package testenv

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Tool returns the path of the first of names that is installed. If none is,
// it skips the test, or fails it when CI=true.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	stop := t.Skipf
	if os.Getenv("CI") == "true" {
		stop = t.Fatalf
	}
	stop("%s is not installed", strings.Join(names, " or "))
	return ""
}
