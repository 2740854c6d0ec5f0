package gosrc

import (
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/internal/ir"
)

// Options are the flags of this format. They are its ir.Loader too.
type Options struct {
	Tags  string // build tags, separated by commas
	Tests bool
}

// Format is Go source, as packages or as one file.
func Format() *ir.Format {
	o := new(Options)
	return &ir.Format{
		Name:       "go",
		Title:      "Go",
		Extensions: []string{".go"},
		Offers:     ir.Counting,
		Resembles:  func(start string) bool { return strings.HasPrefix(start, "package ") },
		Mistaken:   "this is Go, not %s; use --from go",
		// Plain .go files come with their package, or are those that the Go tool ignores.
		InFolder: func(name string, _ bool) bool { return name[0] != '.' && filepath.Ext(name) != ".go" },
		Flags: func(flags *pflag.FlagSet) {
			flags.StringVar(&o.Tags, "tags", "", "Go: a comma-separated `list` of build tags")
			flags.BoolVar(&o.Tests, "tests", false, "Go: include test files")
		},
		Read:   o.Read,
		Loader: o,
	}
}
