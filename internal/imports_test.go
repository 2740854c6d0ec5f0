package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/gyre/gyre"

// layers says which internal packages each may import, beside the public ones and
// those below its own folder. A reader stands for each folder of internal/format.
var layers = map[string][]string{
	"reader":    {"source", "ir", "symbol", "mangled", "dotquote", "dense", "ordered", "gofunc", "reaching", "testenv", "graphtest"},
	"format":    {"ir"},
	"ir":        {"source"},
	"triptest":  {"ir"},
	"input":     {"source", "ir"},
	"remarks":   {"source"},
	"profile":   {"source", "symbol"},
	"facts":     {"source", "ir", "ordered", "dense"},
	"transform": {"source", "ir", "facts"},
	"origin":    {"source", "ir", "symbol", "mangled", "facts", "remarks", "profile"},
	"render":    {"source", "ir", "symbol", "mangled", "dotquote", "facts", "remarks", "origin", "dense"},
	"cli":       {"source", "ir", "symbol", "mangled", "facts", "remarks", "origin", "profile", "format", "input", "output", "ordered", "transform", "render"},
}

// helpers are the internal packages that know nothing of the command, and so may
// serve the library too.
var helpers = []string{"dense", "lazy", "tree", "gofunc", "reaching", "graphtest", "testenv"}

// unitOf returns the top folder of an internal package, or its own for a reader.
func unitOf(dir string) (unit, layer string) {
	parts := strings.Split(strings.TrimPrefix(dir, "internal/"), "/")
	if parts[0] == "format" && len(parts) > 1 {
		return "format/" + parts[1], "reader"
	}
	return parts[0], parts[0]
}

// allowed reports whether the package in one folder of the module may import another.
func allowed(from, imported string) bool {
	to, isOurs := strings.CutPrefix(imported, module+"/")
	isLibrary := !slices.Contains([]string{"internal", "cmd", "bench", "examples"}, strings.Split(from, "/")[0])
	if !isOurs {
		isStandard := imported == module || !strings.Contains(strings.Split(imported, "/")[0], ".")
		return isStandard || !isLibrary || from == "gossa"
	}
	if !strings.HasPrefix(to, "internal/") {
		return true
	}
	toUnit, toLayer := unitOf(to)
	switch {
	case isLibrary:
		return slices.Contains(helpers, toUnit)
	case !strings.HasPrefix(from, "internal/"):
		return strings.HasPrefix(from, "bench") || from == "cmd/gyre" && toUnit == "cli"
	}
	unit, layer := unitOf(from)
	if toLayer == "reader" {
		return toUnit == unit || unit == "format"
	}
	return toUnit == unit || slices.Contains(layers[layer], toUnit) || slices.Contains(helpers, unit) && slices.Contains(helpers, toUnit)
}

// llvmLayers are the parts of the LLVM reader. Each may import only those before it.
var llvmLayers = []string{"scan", "syntax", "module", "body", "rewrite"}

func pointsUpward(from, imported string) bool {
	const reader = "internal/format/llvm"
	to, ok := strings.CutPrefix(imported, module+"/"+reader)
	rank := slices.Index(llvmLayers, strings.TrimPrefix(from, reader+"/"))
	return ok && rank >= 0 && !slices.Contains(llvmLayers[:rank], strings.TrimPrefix(to, "/"))
}

func TestImportRules(t *testing.T) {
	files := 0
	err := filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		from := path.Dir(strings.TrimPrefix(filepath.ToSlash(name), "../"))
		for _, spec := range file.Imports {
			if imported, _ := strconv.Unquote(spec.Path.Value); !allowed(from, imported) || pointsUpward(from, imported) {
				t.Errorf("%s may not import %s", name, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRulesForbid(t *testing.T) {
	for from, to := range map[string]string{
		"internal/format/dot":  module + "/internal/format/llvm",
		"internal/cli":         module + "/internal/format/dot",
		"internal/facts":       module + "/internal/render/words",
		"internal/render/text": module + "/internal/format",
		"canon":                module + "/internal/ir",
		"loops":                "golang.org/x/tools/go/ssa",
	} {
		if allowed(from, to) {
			t.Errorf("%s is allowed to import %s", from, to)
		}
	}
}
