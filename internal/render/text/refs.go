package text

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/render/words"
)

// Refs lists each variable's definitions and uses.
func Refs(w *words.Writer, f *facts.Function) error {
	variables, err := f.Variables()
	if err != nil {
		return err
	}
	title(w, f)
	if len(variables) == 0 {
		w.WriteString("no variables\n")
	}
	item := func(v ir.Variable, lead func() string) { variable(w, f, v, lead()) }
	tree[ir.Variable]{roots: slices.Values(variables), item: item}.draw(w)
	w.WriteByte('\n')
	return nil
}

func variable(w *words.Writer, f *facts.Function, v ir.Variable, lead string) {
	const usesPerLine = 6
	site := func(at defuse.Site) string {
		return "$" + strconv.Itoa(at.Instruction) + " in " + words.Printable(f.BlockLabel(at.Block))
	}
	w.Put(w.Heading(v.Name), "  ", w.Faint(v.Kind), "  ", words.Count(len(v.Defs), "definition"), ", ", words.Count(len(v.Uses), "use"), "\n")
	if v.AddressTaken {
		w.Put(lead, w.Warning("! its address is taken, so it may change without being named"), "\n")
	}
	for _, d := range v.Defs {
		fmt.Fprintf(w, "%s%s writes bytes %d-%d", lead, site(d.Site), d.First, d.Last)
		if d.Unique {
			w.WriteString(", unique")
		}
		if header := f.HeaderAround(d.Block); header != graph.None {
			w.Put(", inside loop ", words.Printable(f.BlockLabel(header)))
		}
		w.WriteByte('\n')
	}
	for uses := range slices.Chunk(v.Uses, usesPerLine) {
		separator := lead + "read by "
		for _, at := range uses {
			w.Put(separator, site(at))
			separator = ", "
		}
		w.WriteByte('\n')
	}
}
