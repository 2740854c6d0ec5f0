package gosrc

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/gyre/gyre/internal/ir"
)

// A request is one run of the Go tool.
type request struct {
	dir      string // where it runs; empty for the working directory
	patterns []string
	overlay  map[string][]byte
	// ignored are the files that are left out, if patterns are the rest of a folder.
	ignored []string
}

func (r request) namesTestFile() bool { return slices.ContainsFunc(r.patterns, isTestFile) }

// hasWildcard reports whether r may find packages that the user has not named one by one.
func (r request) hasWildcard() bool {
	return slices.ContainsFunc(r.patterns, func(pattern string) bool {
		return strings.Contains(pattern, "...") || slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, pattern)
	})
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
				if files, ignored := l.folder(path); len(files) > 0 || holdsGoFile(path) {
					requests, joinable = append(requests, request{dir: path, patterns: files, ignored: ignored}), false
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

// folder asks the Go tool which files of a folder it would build, and which it
// leaves out. With modules off it does so for any folder.
func (l *loader) folder(dir string) (files, ignored []string) {
	if !isFolder(dir) {
		return nil, nil
	}
	config, err := l.config(request{dir: dir}, packages.NeedName|packages.NeedFiles)
	if err != nil {
		return nil, nil // the load that follows says why
	}
	config.Env = append(os.Environ(), "GO111MODULE=off", "GOWORK=off")
	pkgs, _ := packages.Load(config, ".")
	for _, p := range pkgs {
		files, ignored = append(files, p.GoFiles...), append(ignored, p.IgnoredFiles...)
	}
	files = slices.DeleteFunc(files, func(path string) bool { return !isGoFile(path) }) // the generated main of tests
	slices.Sort(files)
	slices.Sort(ignored)
	return slices.Compact(files), slices.Compact(ignored)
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
	l.Tests = slices.ContainsFunc(paths, isTestFile)
	siblings, _ := l.folder(dir)
	if len(siblings) <= len(paths) || slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(siblings, path) }) {
		return nil, aloneErr
	}
	l.notes = nil
	whole, err := l.load(l.requests([]string{dir})[0])
	if err != nil && moduleRoot(dir) == "" { // the files may have nothing to do with each other
		return nil, aloneErr
	}
	return slices.DeleteFunc(whole, func(f ir.Function) bool {
		fn := f.(*function).fn
		return !slices.Contains(paths, fn.Prog.Fset.File(fn.Pos()).Name())
	}), err
}
