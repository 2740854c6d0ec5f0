// Package input turns the command's arguments into inputs, and reads them:
// folders, gzip, and the choice of a format.
package input

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// Formats are those that a run knows. The first is that of standard input.
type Formats []*ir.Format

func (all Formats) find(match func(*ir.Format) bool) *ir.Format {
	if i := slices.IndexFunc(all, match); i >= 0 {
		return all[i]
	}
	return nil
}

// Named returns the format that --from calls name, or nil.
func (all Formats) Named(name string) *ir.Format {
	return all.find(func(f *ir.Format) bool { return f.Name == name })
}

// OfPath returns the format that the extension of path stands for, or nil.
func (all Formats) OfPath(path string) *ir.Format {
	return all.find(func(f *ir.Format) bool { return slices.Contains(f.Extensions, Extension(path)) })
}

// withMagic returns the format whose magic bytes head starts with, or nil.
func (all Formats) withMagic(head []byte) *ir.Format {
	return all.find(func(f *ir.Format) bool { return f.Magic != nil && f.Magic(head) })
}

// resembling returns a format that the text of file may have, or nil.
func (all Formats) resembling(file *source.File) *ir.Format {
	start := file.Start()
	return all.find(func(f *ir.Format) bool { return f.Resembles != nil && f.Resembles(start) })
}

// Names lists what --from accepts.
func (all Formats) Names() string {
	var names []string
	for _, f := range all {
		names = append(names, f.Name)
	}
	return strings.Join(names, ", ")
}

// Offering names the formats that have an ability, as in "LLVM IR and Go". If
// only one kind of file has it, its extension is given too.
func (all Formats) Offering(ability ir.Ability) string {
	var titles, extensions []string
	for _, f := range all {
		if f.Offers&ability == ability {
			titles = append(titles, f.Title)
			extensions = append(extensions, f.Extensions...)
		}
	}
	if len(extensions) == 1 {
		return titles[0] + " (" + extensions[0] + ")"
	}
	return enumerate(titles, "and")
}

func (all Formats) extensions() string {
	var extensions []string
	for _, f := range all {
		extensions = append(extensions, f.Extensions...)
	}
	return enumerate(extensions, "or")
}

func enumerate(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// advice says what to do with a file that people are likely to try, or is empty.
func (all Formats) advice(path string) string {
	for _, f := range all {
		if advice := f.Advice[Extension(path)]; advice != "" {
			return advice
		}
	}
	return ""
}

func (all Formats) unknownKind(path string) error {
	message := all.advice(path)
	if message == "" {
		message = fmt.Sprintf("cannot tell what kind of file this is; name it %s, or use --from", all.extensions())
	}
	return &source.Error{File: path, Message: message}
}

// Extension returns that of path in lower case, ignoring a final .gz.
func Extension(path string) string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))
}

// IsGzip reports whether path is the name of a compressed file.
func IsGzip(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".gz") }
