package gosrc

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Claim takes what the Go tool can read by name: wildcards, import paths, folders
// with Go files, and those files.
func (*Options) Claim(arg string, info fs.FileInfo, typed bool) (pattern string, ok bool) {
	switch {
	case isWildcard(arg, info, typed):
		if below, _, _ := strings.Cut(filepath.ToSlash(arg), "/..."); isFolder(below) {
			return localPattern(arg), true
		}
		return arg, true
	case info == nil:
		return arg, mayBeImportPath(arg, typed)
	case info.IsDir():
		return localPattern(arg), holdsGoFile(arg)
	}
	return arg, goToolReads(arg) && !hasEarlyNUL(arg)
}

// Joins lets packages be loaded together, and the files of one folder.
func (*Options) Joins(a, b string) bool {
	return isFile(a) == isFile(b) && (!isFile(a) || filepath.Dir(a) == filepath.Dir(b))
}

// isFile reports whether the Go tool takes pattern for the name of a file.
// A package's path may end in .go too.
func isFile(pattern string) bool {
	if !strings.HasSuffix(pattern, ".go") {
		return false
	}
	info, err := os.Stat(pattern)
	return err == nil && !info.IsDir()
}

// isWildcard reports whether arg is a pattern such as ./... . Windows takes that
// for a folder.
func isWildcard(arg string, info fs.FileInfo, typed bool) bool {
	return strings.HasSuffix(arg, "...") || info == nil && strings.Contains(arg, "...") && !typed
}

// mayBeImportPath tells a package from a mistyped file name, for an argument that
// is not on disk. Packages can have names such as github.com/nats-io/nats.go.
func mayBeImportPath(arg string, typed bool) bool {
	if arg == "" || isLocal(arg) {
		return false
	}
	if host, _, ok := strings.Cut(arg, "/"); ok && strings.Contains(host, ".") && !isFolder(host) {
		return true
	}
	return !typed
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func holdsGoFile(folder string) bool {
	entries, _ := os.ReadDir(folder) // whoever lists it next says why it cannot be read
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() && goToolReads(e.Name()) })
}

// isLocal reports whether the Go tool takes path for one on disk.
func isLocal(path string) bool {
	return filepath.IsAbs(path) || build.IsLocalImport(filepath.ToSlash(path))
}

func localPattern(path string) string {
	if isLocal(path) {
		return path
	}
	return "." + string(filepath.Separator) + path
}

// goToolReads reports whether the Go tool accepts a file of this name.
func goToolReads(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, ".go") && name[0] != '_' && name[0] != '.'
}

// hasEarlyNUL reports whether a file starts as UTF-16 text or binary data do. The
// Go tool reads neither.
func hasEarlyNUL(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false // the Go tool says why
	}
	defer file.Close()
	var head [64]byte
	n, _ := file.Read(head[:])
	return slices.Contains(head[:n], 0)
}
