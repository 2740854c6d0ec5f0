package report

import "errors"

// LoopsDOT draws the function with its loops as nested clusters.
func (w *Writer) LoopsDOT(s Subject) error { return errors.ErrUnsupported }
