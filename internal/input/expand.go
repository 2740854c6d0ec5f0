package input

import (
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// A Chooser finds the inputs that arguments stand for.
type Chooser struct {
	Formats
	Forced *ir.Format // by --from, or nil
	Stdin  io.Reader
}

// An Input is one thing to read: a file, standard input, or a Loader's patterns.
type Input struct {
	Path string // "-" for standard input; the first pattern, if there are any

	chooser  *Chooser
	format   *ir.Format // by its name or --from; nil if only magic bytes can tell
	byChance bool       // nobody has named it: it lies in a folder, and has known magic bytes
	patterns []string
	err      error // why there is nothing to read
}

// IsFile reports whether in is one file or stream, rather than what a Loader finds.
func (in Input) IsFile() bool { return in.patterns == nil }

// Expand returns the inputs of all arguments. Patterns that follow each other are
// loaded together where their Loader allows it.
func (c *Chooser) Expand(args []string) (inputs []Input) {
	for _, arg := range args {
		for _, in := range c.expand(arg) {
			in.chooser = c
			if last := len(inputs) - 1; last >= 0 && in.joins(inputs[last]) {
				inputs[last].patterns = append(inputs[last].patterns, in.patterns...)
			} else {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

func (in Input) joins(before Input) bool {
	return !in.IsFile() && !before.IsFile() && in.format == before.format && in.format.Loader.Joins(in.Path, before.Path)
}

func (c *Chooser) expand(arg string) []Input {
	format := cmp.Or(c.Forced, c.OfPath(arg))
	info, err := os.Stat(arg)
	if arg == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return []Input{{Path: arg, format: cmp.Or(format, c.Formats[0])}}
	}
	claimed := c.claim(arg, info)
	root, isTree := treeRoot(arg)
	switch {
	case isTree:
		return c.expandTree(root, claimed)
	case err == nil && info.IsDir():
		return c.expandFolder(arg, claimed)
	case claimed != nil:
		return claimed
	case err != nil:
		return []Input{{Path: arg, err: source.In(arg, err)}}
	}
	return []Input{{Path: arg, format: format}}
}

// claim returns the input of the Loader that takes arg, if one does.
func (c *Chooser) claim(arg string, info fs.FileInfo) []Input {
	typed := c.OfPath(arg) != nil || c.advice(arg) != ""
	for _, f := range c.Formats {
		if f.Loader == nil || !c.allows(f) {
			continue
		}
		if pattern, ok := f.Loader.Claim(arg, info, typed); ok {
			return []Input{{Path: pattern, format: f, patterns: []string{pattern}}}
		}
	}
	return nil
}

func (c *Chooser) allows(f *ir.Format) bool { return c.Forced == nil || c.Forced == f }

// expandFolder returns what a Loader has claimed of a folder, and its files of
// known kinds.
func (c *Chooser) expandFolder(folder string, claimed []Input) []Input {
	entries, err := list(folder)
	if err != nil {
		return []Input{{Path: folder, err: source.In(folder, err)}}
	}
	inputs := claimed
	for _, entry := range entries {
		f := c.OfPath(entry.Name())
		if !entry.IsDir() && f != nil && c.allows(f) && inFolder(f, entry.Name(), claimed != nil) {
			inputs = append(inputs, Input{Path: filepath.Join(folder, entry.Name()), format: f})
		}
	}
	if len(inputs) == 0 { // then it may be a folder of programs, or of objects
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if !entry.Type().IsRegular() || entry.Name()[0] == '.' {
				continue
			}
			if f := c.builtFormat(path, true); f != nil {
				inputs = append(inputs, c.built(path, f))
			}
		}
	}
	if len(inputs) == 0 {
		message := "this folder holds no " + c.extensions() + " file (subfolders are not searched; for all that is below it, add /...)"
		return []Input{{Path: folder, err: &source.Error{File: folder, Message: message}}}
	}
	return inputs
}

func inFolder(f *ir.Format, name string, claimed bool) bool {
	if f.InFolder != nil {
		return f.InFolder(name, claimed)
	}
	return name[0] != '.'
}
