package visa

import (
	"errors"

	"github.com/gyre/gyre/internal/ir"
)

// Read reads one input.
func Read(src ir.Source) (*ir.Module, error) { return nil, errors.ErrUnsupported }
