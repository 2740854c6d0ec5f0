package gosrc

import (
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/ir"
)

// A request is one run of the Go tool.
type request struct {
	dir      string // where it runs; empty for the working directory
	patterns []string
	overlay  map[string][]byte
}

func (l *loader) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(l.cwd, path)
}

// requests groups patterns by where the Go tool must run to find them: it
// refuses a folder that is in another module than its own, or in none.
func (l *loader) requests(patterns []string) (requests []request) {
	home, joinable := moduleRoot(l.cwd), false
	for _, pattern := range patterns {
		r := request{patterns: []string{pattern}}
		if isLocal(pattern) {
			path := l.absolute(pattern)
			switch root := moduleRoot(path); {
			case root == "":
				if files := l.filesIn(path); len(files) > 0 {
					requests, joinable = append(requests, request{dir: path, patterns: files}), false
					continue
				}
			case root != home:
				r = request{dir: root, patterns: []string{path}}
			}
		}
		if last := len(requests) - 1; joinable && requests[last].dir == r.dir {
			requests[last].patterns = append(requests[last].patterns, r.patterns...)
		} else {
			requests, joinable = append(requests, r), true
		}
	}
	return requests
}

// moduleRoot returns the nearest folder at or above path that has a go.mod, or "".
func moduleRoot(path string) string {
	for {
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
		path = filepath.Dir(path)
	}
}

// filesIn returns the Go files of a folder that the build tags select.
func (l *loader) filesIn(dir string) (files []string) {
	context := build.Default
	context.BuildTags = strings.Fields(strings.ReplaceAll(l.Tags, ",", " "))
	entries, _ := os.ReadDir(dir) // if there are none, the Go tool says why
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || filepath.Ext(name) != ".go" || !l.Tests && strings.HasSuffix(name, "_test.go") {
			continue
		}
		if match, err := context.MatchFile(dir, name); match || err != nil {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

// loadFiles returns the functions of some files in one folder. Like the Go tool
// it takes them as a package of their own. If they do not compile so, it takes
// them as a part of their folder's package.
func (l *loader) loadFiles(names []string) ([]ir.Function, error) {
	var paths []string
	for _, name := range names {
		if path := l.absolute(name); !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	dir := filepath.Dir(paths[0])
	alone, aloneErr := l.load(request{dir: dir, patterns: paths})
	if aloneErr == nil {
		return alone, nil
	}
	l.Tests = slices.ContainsFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") })
	siblings := l.filesIn(dir)
	if len(siblings) <= len(paths) || slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(siblings, path) }) {
		return nil, aloneErr
	}
	whole, err := l.load(l.requests([]string{dir})[0])
	if err != nil && moduleRoot(dir) == "" { // the files may have nothing to do with each other
		return nil, aloneErr
	}
	return slices.DeleteFunc(whole, func(f ir.Function) bool {
		fn := f.(*function).fn
		return !slices.Contains(paths, fn.Prog.Fset.File(fn.Pos()).Name()) && !slices.Contains(paths, l.absolute(f.File()))
	}), err
}
