package gosrc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/gyre/gyre/internal/source"
)

// Most builds leave out some files, such as those for other systems, and nobody
// wants to hear of them each time. A note is for where it would surprise: cgo is
// off, which a missing C compiler is enough for, or what the user has named
// gives nothing at all.

const (
	whyCgo      = "cgo is off; it needs CGO_ENABLED=1 and a C compiler"
	whyExcluded = "build constraints exclude it; see --tags, GOOS and GOARCH"
	whyTest     = "it is a test; see --tests"
)

func (l *loader) isCgoOff(r request) bool { return l.environment(r.dir).CgoEnabled == "0" }

// allLeftOut returns an error if r has only files that will not be built. The Go
// tool would say no more than that there are none.
func (l *loader) allLeftOut(r request) error {
	needsCgo := func(path string) bool { return l.isCgoOff(r) && importsC(path, r.overlay) }
	if slices.ContainsFunc(r.patterns, func(pattern string) bool { return !needsCgo(pattern) }) {
		return nil
	}
	files := slices.Concat(r.patterns, r.ignored)
	switch cgo := slices.IndexFunc(files, needsCgo); {
	case cgo >= 0:
		return &source.Error{File: l.show(files[cgo]), Message: "cannot be read, since " + whyCgo}
	case len(files) > 0:
		return &source.Error{File: l.show(r.dir), Message: "build constraints exclude all its Go files; see --tags, GOOS and GOARCH"}
	}
	return &source.Error{File: l.show(r.dir), Message: "its only Go files are tests; see --tests"}
}

// noteCgoFiles notes the files of pkgs that are left out because cgo is off.
func (l *loader) noteCgoFiles(pkgs []*packages.Package, r request) (files []string) {
	if !l.isCgoOff(r) {
		return nil
	}
	env, withCgo := l.environment(r.dir), build.Default
	withCgo.GOOS, withCgo.GOARCH, withCgo.CgoEnabled = env.GOOS, env.GOARCH, true
	withCgo.BuildTags = strings.Fields(strings.ReplaceAll(cmp.Or(l.Tags, flagValue(env.Flags, "tags")), ",", " "))
	for _, p := range pkgs {
		for _, path := range p.IgnoredFiles {
			if selected, _ := withCgo.MatchFile(filepath.Split(path)); selected && importsC(path, nil) {
				files = append(files, path)
			}
		}
	}
	l.noteFiles(files, whyCgo)
	return files
}

// noteEmptyPackage notes the files that are left out of a package without functions.
func (l *loader) noteEmptyPackage(p *packages.Package, noted []string) {
	excluded := slices.DeleteFunc(slices.Clone(p.IgnoredFiles), func(path string) bool {
		return !isGoFile(path) || isTestFile(path) && !l.Tests || slices.Contains(noted, path)
	})
	l.noteFiles(excluded, whyExcluded)
	if l.Tests || p.Dir == "" {
		return
	}
	var tests []string
	entries, _ := os.ReadDir(p.Dir) // the Go tool has just listed it
	for _, entry := range entries {
		if isTestFile(entry.Name()) && goToolReads(entry.Name()) {
			tests = append(tests, filepath.Join(p.Dir, entry.Name()))
		}
	}
	l.noteFiles(tests, whyTest)
}

// noteFiles adds one note for some files that are left out for one reason.
func (l *loader) noteFiles(paths []string, reason string) {
	if len(paths) == 0 {
		return
	}
	message := "left out, since " + reason
	if len(paths) > 1 {
		message = fmt.Sprintf("left out, with %d more like it, since %s", len(paths)-1, reason)
	}
	note := &source.Error{File: l.show(paths[0]), Message: message}
	if !slices.ContainsFunc(l.notes, func(earlier *source.Error) bool { return *earlier == *note }) {
		l.notes = append(l.notes, note)
	}
}

func isGoFile(path string) bool   { return strings.HasSuffix(path, ".go") }
func isTestFile(path string) bool { return strings.HasSuffix(path, "_test.go") }

func importsC(path string, overlay map[string][]byte) bool {
	if !isGoFile(path) {
		return false
	}
	text, ok := overlay[path]
	if !ok {
		text, _ = os.ReadFile(path) // the Go tool says why it cannot be read
	}
	file, err := parser.ParseFile(token.NewFileSet(), path, text, parser.ImportsOnly)
	return err == nil && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == `"C"` })
}
