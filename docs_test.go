package gyre_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The Go code in the README and the tutorial must be code that the tests compile.
func TestDocsShowRealCode(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.NewReplacer("\t", "", "\r", "").Replace(string(text))
	}
	paths, _ := filepath.Glob("examples/tiny*/*.go")
	var compiled string
	for _, path := range append(paths, "example_test.go") {
		compiled += read(path)
	}
	for _, page := range []string{"README.md", "docs/tutorial.md"} {
		blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s shows no Go", page)
		}
		for _, block := range blocks {
			if !strings.Contains(compiled, block[1]) {
				t.Errorf("%s shows code that is in no example:\n%s", page, block[1])
			}
		}
	}
}
