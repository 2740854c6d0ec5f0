package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gyre/gyre/defuse"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// loopAround returns the header of the innermost loop around n, or graph.None.
func (s Subject) loopAround(n graph.Node) graph.Node {
	if l, ok := s.Loops().LoopOf(n); ok {
		return l.Header()
	}
	return graph.None
}

// RefsJSON writes definitions and uses as one line of JSON.
func (w *Writer) RefsJSON(s Subject, variables []ir.Variable) {
	site := func(i int, at defuse.Site) {
		w.comma(i)
		w.WriteString(`{"instruction":`)
		w.int(at.Instruction)
		w.key("block").block(s, at.Block)
		w.key("loop").block(s, s.loopAround(at.Block))
	}
	w.open(s)
	w.key("variables").WriteByte('[')
	for i, v := range variables {
		w.comma(i)
		w.WriteString(`{"name":`)
		w.string(v.Name)
		w.key("kind").string(v.Kind)
		w.key("address_taken").bool(v.AddressTaken)
		w.key("defs").WriteByte('[')
		for i, d := range v.Defs {
			site(i, d.Site)
			w.key("first").int(d.First)
			w.key("last").int(d.Last)
			w.key("unique").bool(d.Unique)
			w.WriteByte('}')
		}
		w.WriteByte(']')
		w.key("uses").WriteByte('[')
		for i, at := range v.Uses {
			site(i, at)
			w.WriteByte('}')
		}
		w.WriteString("]}")
	}
	w.WriteString("]}\n")
}

// RefsText lists each variable's definitions and uses.
func (w *Writer) RefsText(s Subject, variables []ir.Variable) {
	const usesPerLine = 6
	site := func(at defuse.Site) string {
		return "$" + strconv.Itoa(at.Instruction) + " in " + Printable(s.BlockLabel(at.Block))
	}
	w.title(s)
	if len(variables) == 0 {
		w.WriteString("no variables\n")
	}
	var outline Outline
	for i, v := range variables {
		w.put(outline.Item(1, i == len(variables)-1), w.Heading(v.Name), "  ", w.Faint(v.Kind), "  ",
			Count(len(v.Defs), "definition"), ", ", Count(len(v.Uses), "use"), "\n")
		lead := outline.Detail(false)
		if v.AddressTaken {
			w.put(lead, w.warning("! its address is taken, so it may change without being named"), "\n")
		}
		for _, d := range v.Defs {
			fmt.Fprintf(w, "%s%s writes bytes %d-%d", lead, site(d.Site), d.First, d.Last)
			if d.Unique {
				w.WriteString(", unique")
			}
			if header := s.loopAround(d.Block); header != graph.None {
				w.put(", inside loop ", Printable(s.BlockLabel(header)))
			}
			w.WriteByte('\n')
		}
		for uses := range slices.Chunk(v.Uses, usesPerLine) {
			separator := lead + "read by "
			for _, at := range uses {
				w.put(separator, site(at))
				separator = ", "
			}
			w.WriteByte('\n')
		}
	}
	w.WriteByte('\n')
}
