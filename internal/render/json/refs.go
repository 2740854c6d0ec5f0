package json

import (
	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/words"
)

// Refs writes definitions and uses.
func Refs(w *words.Writer, f *facts.Function) error {
	variables, err := f.Variables()
	if err != nil {
		return err
	}
	e := open(w, f)
	list(e.key("variables"), variables, e.variable)
	e.close()
	return nil
}

func (e encoder) variable(v ir.Variable) {
	e.WriteString(`{"name":`)
	e.string(v.Name)
	e.key("kind").string(v.Kind)
	e.key("address_taken").bool(v.AddressTaken)
	list(e.key("defs"), v.Defs, func(d defuse.Def) {
		e.openSite(d.Site)
		e.key("first").int(d.First)
		e.key("last").int(d.Last)
		e.key("unique").bool(d.Unique)
		e.WriteByte('}')
	})
	list(e.key("uses"), v.Uses, func(at defuse.Site) {
		e.openSite(at)
		e.WriteByte('}')
	})
	e.WriteByte('}')
}

func (e encoder) openSite(at defuse.Site) {
	e.WriteString(`{"instruction":`)
	e.int(at.Instruction)
	e.key("block").block(at.Block)
	e.key("loop").block(e.f.HeaderAround(at.Block))
}
