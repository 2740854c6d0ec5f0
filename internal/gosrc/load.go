package gosrc

import (
	"errors"

	"github.com/gyre/gyre/internal/ir"
)

// Load reads the Go packages or files that patterns name.
func Load(patterns []string, options ir.Options) (*ir.Module, error) {
	return nil, errors.ErrUnsupported
}

// Read reads one Go file from a stream.
func Read(src ir.Source) (*ir.Module, error) { return nil, errors.ErrUnsupported }
