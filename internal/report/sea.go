package report

import (
	"errors"

	"github.com/gyre/gyre/internal/ir"
)

// SeaLoops writes the loops of a sea of nodes in the given format.
func (w *Writer) SeaLoops(f ir.Blockless, format string) error { return errors.ErrUnsupported }
