package source

import (
	"path"
	"path/filepath"
	"strings"
)

// Path returns the clean path of l's file, with forward slashes: File, below
// Directory if it is relative.
func (l Location) Path() string {
	if l.File == "" || strings.HasPrefix(l.File, "<") { // such as <stdin>
		return l.File
	}
	file := filepath.ToSlash(l.File)
	if l.Directory == "" || isAbsolute(file) {
		if strings.Contains(file, "://") { // a script's URL
			return file
		}
		return path.Clean(file)
	}
	return path.Join(filepath.ToSlash(l.Directory), file)
}

// isAbsolute knows the paths of all systems, since an input may come from another.
func isAbsolute(file string) bool {
	return strings.HasPrefix(file, "/") || strings.HasPrefix(file, `\\`) || len(file) > 2 && file[1] == ':'
}

// From returns l with a File that opens from the given folder: its Path, relative
// to the folder if it lies below it.
func (l Location) From(folder string) Location {
	l.File, l.Directory = l.Path(), ""
	if below, ok := strings.CutPrefix(l.File, filepath.ToSlash(folder)+"/"); ok && folder != "" {
		l.File = below
	}
	return l
}

// Frames returns l and then the sites that it was inlined at, each by itself.
func (l Location) Frames() []Location {
	sites := l.InlinedAt
	l.InlinedAt = nil
	return append([]Location{l}, sites...)
}

// Clone returns a copy of l that shares no memory with the input.
func (l Location) Clone() *Location {
	frames := l.Frames()
	for i := range frames {
		at := &frames[i]
		at.File, at.Directory, at.Function = strings.Clone(at.File), strings.Clone(at.Directory), strings.Clone(at.Function)
	}
	frames[0].InlinedAt = frames[1:]
	return &frames[0]
}
