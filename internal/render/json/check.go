package json

import (
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// Violation writes one object of the check command.
func Violation(w *words.Writer, f *facts.Function, v facts.Violation) {
	e := open(w, f)
	e.key("line").int(v.At.Line)
	if v.At.File != f.File() {
		e.key("line_file").string(v.At.File)
	}
	e.key("form").string(string(v.Form))
	e.key("message").string(w.Violation(f, v))
	e.close()
}
