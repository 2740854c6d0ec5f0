package input

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// treeRoot returns DIR if arg is DIR/... and that is a folder.
func treeRoot(arg string) (root string, ok bool) {
	root, ok = strings.CutSuffix(filepath.ToSlash(arg), "/...")
	if !ok {
		return "", false
	}
	info, err := os.Stat(root)
	return root, err == nil && info.IsDir()
}

// expandTree returns what a Loader has claimed of DIR/..., and the files below DIR that
// a compiler has written.
func (c *Chooser) expandTree(root string, claimed []Input) []Input {
	files, hasPackages, faults := c.walk(root)
	var inputs []Input
	for _, path := range files {
		// Among packages, test data is no part of the build, and a binary is made of them.
		if hasPackages && isIgnoredByLoaders(root, path) {
			continue
		}
		if f := c.builtFormat(path, !hasPackages); f != nil {
			inputs = append(inputs, c.built(path, f))
		}
	}
	switch {
	case hasPackages:
		return append(claimed, inputs...)
	case len(inputs)+len(faults) > 0:
		return append(inputs, faults...)
	}
	return []Input{{Path: root, err: &source.Error{File: root, Message: "there is nothing below this folder that gyre reads; see 'gyre --help'"}}}
}

// walk lists the regular files below root, but not those in hidden folders, and says
// whether a Loader claims any folder.
func (c *Chooser) walk(root string) (files []string, hasPackages bool, faults []Input) {
	for folders := []string{root}; len(folders) > 0; {
		folder := folders[len(folders)-1]
		folders = folders[:len(folders)-1]
		entries, err := list(folder)
		if err != nil {
			faults = append(faults, Input{Path: folder, err: source.In(folder, err)})
		}
		if info, err := os.Stat(folder); err == nil && !hasPackages && !isIgnoredByLoaders(root, folder) {
			hasPackages = c.claim(folder, info) != nil
		}
		first := len(folders)
		for _, entry := range entries {
			switch path := filepath.Join(folder, entry.Name()); {
			case entry.Name()[0] == '.':
			case entry.IsDir():
				folders = append(folders, path)
			case entry.Type().IsRegular():
				files = append(files, path)
			}
		}
		slices.Reverse(folders[first:])
	}
	return files, hasPackages, faults
}

// isIgnoredByLoaders knows the folders that a wildcard of packages passes over.
func isIgnoredByLoaders(root, path string) bool {
	below, _ := filepath.Rel(root, path)
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(below), "/"), func(part string) bool {
		return part == "testdata" || part == "vendor" || strings.HasPrefix(part, "_")
	})
}

// builtFormat returns the format of a file that a compiler has written, or nil for any
// other. One that cannot be opened counts by its name, so that the fault is reported.
func (c *Chooser) builtFormat(path string, byMagic bool) *ir.Format {
	named := c.OfPath(path)
	if named != nil && (!c.allows(named) || named.InBuild == nil && c.Forced == nil) {
		named = nil
	}
	if named == nil && !byMagic {
		return nil
	}
	file, err := peek(path)
	if err != nil {
		return named
	}
	if f := c.withMagic(file.Head()); f != nil && c.allows(f) {
		return f
	}
	if named != nil && (named.InBuild == nil || named.InBuild(file.Start())) {
		return named
	}
	return nil
}

// built returns the input for a file that builtFormat has accepted.
func (c *Chooser) built(path string, format *ir.Format) Input {
	return Input{Path: path, format: format, byChance: c.OfPath(path) != format}
}

// peek returns a file of which only the head can be read.
func peek(path string) (*source.File, error) {
	raw, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer raw.Close()
	contents, err := decompress(path, raw)
	if err != nil {
		return nil, err
	}
	return source.New(path, contents), nil
}

// list returns the entries of a folder by name. Names that start with a number come in
// its order, as a compiler numbers the dumps of its passes.
func list(folder string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(folder)
	digits := func(e fs.DirEntry) int { return len(e.Name()) - len(strings.TrimLeft(e.Name(), "0123456789")) }
	number := func(e fs.DirEntry) string { return strings.TrimLeft(e.Name()[:digits(e)], "0") }
	first := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return digits(e) > 0 })
	if first >= 0 {
		numbered := entries[first:] // they are together, being sorted by name
		if end := slices.IndexFunc(numbered, func(e fs.DirEntry) bool { return digits(e) == 0 }); end >= 0 {
			numbered = numbered[:end]
		}
		slices.SortStableFunc(numbered, func(a, b fs.DirEntry) int {
			return cmp.Or(len(number(a))-len(number(b)), strings.Compare(number(a), number(b)))
		})
	}
	return entries, err
}
