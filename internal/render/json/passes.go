package json

import (
	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

// Passes writes an object for each change that a pass has made to a loop.
func Passes(w *words.Writer, histories []origin.History) {
	e := encoder{Writer: w}
	for _, h := range histories {
		for _, s := range h.Steps {
			for _, c := range s.Changes {
				e.openChange(c)
				e.key("function").string(h.Name)
				e.key("pass").string(s.Pass)
				e.key("unseen_passes").int(s.Unseen)
				e.key("message").string(e.Step(c))
				e.close()
			}
		}
	}
}
