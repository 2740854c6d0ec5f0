// Package ir is what a reader gives to the commands: formats, and functions
// described so that no command needs to know their format.
package ir

import (
	"io"
	"io/fs"

	"github.com/spf13/pflag"

	"github.com/gyre/gyre/internal/source"
)

// A Format is all that the command knows of one kind of input. It holds the
// values of its own flags, so each run of the command makes its own. Only Name,
// Title and Read are required.
type Format struct {
	Name       string   // for --from
	Title      string   // for people, such as "LLVM IR"
	Extensions []string // in lower case, with the dot; output gets the first
	Offers     Ability

	// Magic reports whether a file that starts with head has this format,
	// whatever its name.
	Magic func(head []byte) bool
	// Resembles reports whether text that begins with start may have this format.
	Resembles func(start string) bool
	// Mistaken is what to say if such text was taken for another format, whose
	// Title replaces the %s.
	Mistaken string
	// Advice says how to get this format from files that people are likely to
	// try, by their extension.
	Advice map[string]string
	// InFolder reports whether a folder stands for its file of this name, which has
	// one of the Extensions, and whether a Loader has claimed that folder too.
	// If it is nil, all files count but hidden ones.
	InFolder func(name string, claimed bool) bool
	// InBuild reports whether DIR/... stands for a file with one of the Extensions
	// whose text begins with start. If it is nil, no such file counts.
	InBuild func(start string) bool
	// ForPositions says how to get source positions into this format, and ForRemarks
	// how to get the compiler's remarks. Each is a sentence.
	ForPositions, ForRemarks string

	Flags      func(*pflag.FlagSet)
	CheckFlags func() error

	Read   func(*source.File, Options) (*Module, error)
	Loader Loader
}

// An Ability is a set of the Features that commands and flags depend on.
type Ability uint8

const (
	Rewriting Ability = 1 << iota // Features.Rewriter and Module.Write
	Values                        // Features.Values
	Counting                      // Features.Trips
	Referring                     // Features.Variables
)

// A Loader finds its inputs by pattern, as the Go tool finds packages.
type Loader interface {
	// Claim returns the pattern for an argument, if it is the loader's. info is nil
	// if there is no such file or folder. typed says that some format knows the
	// argument's extension, or has advice for it.
	Claim(arg string, info fs.FileInfo, typed bool) (pattern string, ok bool)
	// Joins reports whether two patterns can be loaded together.
	Joins(a, b string) bool
	// Load may return the functions that it could read beside an error.
	Load(patterns []string, options Options) (*Module, error)
}

// Options are what the command asks of every reader.
type Options struct {
	Workers int
	// Instructions is set if the command needs more than graphs and positions:
	// BlockText, Module.Write, and the Features that look at instructions.
	Instructions bool
	// Rewrite is set if the command's output is Module.Write. A reader then
	// refuses an input that it cannot write back whole.
	Rewrite bool
	// OnlyCycles is set if the command says nothing of the blocks of a function that
	// has no cycle. Without Instructions, a reader may then keep only its entry.
	OnlyCycles bool
	Progress   io.Writer // a terminal to show progress on, or nil
}

// A Module is all that one input holds.
type Module struct {
	Functions []Function
	Seas      []Sea
	// Notes name whatever the reader left out that could hold a loop.
	Notes []*source.Error
	// Sources, unless it is nil, lists the source files that the input was made
	// from, as positions without a line.
	Sources func() []source.Location
	// Program, unless it is nil, returns the linked program or library that the input
	// is, or nil if it is none.
	Program func() Program
	// Write, if the input can be rewritten, writes it with the changes that its
	// Rewriters have made.
	Write func(io.Writer) error
}
