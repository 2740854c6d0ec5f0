package json

import (
	"strconv"

	"github.com/gyre/gyre/internal/origin"
	"github.com/gyre/gyre/internal/render/words"
)

// Hot writes an object for each source loop, with its shares and those of its copies.
// In a list by nest, each has its depth too.
func Hot(w *words.Writer, loops []origin.HotLoop, byNest bool) {
	e := encoder{Writer: w}
	for _, l := range loops {
		e.openSourceLoopWith(l.Loop, func(c *origin.Copy) { e.share(c.Share) })
		e.share(l.Share)
		if byNest {
			e.key("depth").int(l.Depth + 1)
		}
		e.close()
	}
}

// HotFunctions writes an object for each function.
func HotFunctions(w *words.Writer, functions []origin.HotFunction) {
	e := encoder{Writer: w}
	for _, f := range functions {
		e.raw(`{"file":`)
		e.string(f.File)
		e.key("function").string(f.Name)
		e.key("address").string(words.Address(f.Address))
		e.share(f.Share)
		e.key("in_loops").fraction(f.InLoops)
		e.close()
	}
}

func (e encoder) share(s origin.Share) {
	e.key("self").fraction(s.Self)
	e.key("total").fraction(s.Total)
}

func (e encoder) fraction(x float64) { e.Pending = strconv.AppendFloat(e.Pending, x, 'g', -1, 64) }
