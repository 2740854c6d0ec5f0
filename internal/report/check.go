package report

import (
	"fmt"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// Forms are the forms that a function can be required to be in.
type Forms struct{ Reducible, Simplified, LCSSA bool }

// Check writes one line for each way in which s falls short of forms.
func (w *Writer) Check(s Subject, forms Forms, asJSON bool) error {
	violation := func(form string, line int, message string) {
		w.Violations++
		if asJSON {
			w.open(s)
			w.key("line").int(line)
			w.key("form").string(form)
			w.key("message").string(message)
			w.WriteString("}\n")
			return
		}
		fmt.Fprintf(w, "%s:%d: in %s, %s\n", Printable(s.File()), max(line, 1), Printable(s.Title()), Printable(message))
	}
	if forms.Reducible {
		for _, c := range s.Regions() {
			violation("reducible", s.Line(c.Header()), "irreducible region with "+s.list("entry", c.Entries()))
		}
	}
	if forms.Simplified {
		for _, p := range canon.Problems(s.Analysis) {
			violation("simplified", s.Line(p.Header), "loop "+s.BlockLabel(p.Header)+" is not simplified: "+s.Why(p))
		}
	}
	if forms.LCSSA {
		f, ok := s.Function.(ir.ValueTracker)
		if !ok {
			return &source.Error{File: s.File(), Message: "--require lcssa works on LLVM IR only"}
		}
		escapes, err := f.Escapes(s.Analysis)
		for _, e := range escapes {
			violation("lcssa", e.Line, e.Value+" is used outside loop "+s.BlockLabel(e.Header)+" without an LCSSA phi at its exit")
		}
		return err
	}
	return nil
}
