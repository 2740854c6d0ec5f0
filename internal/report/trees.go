package report

import (
	"iter"
	"slices"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

// drawTree visits a forest in preorder, and draws its lines. item finishes the
// line that has been started, and may add more.
func drawTree[T comparable](w *Writer, roots iter.Seq[T], children func(T) iter.Seq[T], item func(x T, detail func() string)) {
	type entry struct {
		x     T
		depth int
		last  bool
	}
	var stack []entry
	push := func(siblings iter.Seq[T], depth int) bool {
		base := len(stack)
		for x := range siblings {
			stack = append(stack, entry{x: x, depth: depth})
		}
		if slices.Reverse(stack[base:]); len(stack) > base {
			stack[base].last = true
		}
		return len(stack) > base
	}
	var outline Outline
	for push(roots, 1); len(stack) > 0 && !w.failed(); {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		w.WriteString(outline.Item(e.depth, e.last))
		hasChildren := push(children(e.x), e.depth+1)
		item(e.x, func() string { return outline.Detail(hasChildren) })
	}
}

// cyclePosition gives the first source position among some entries of c, or else
// the place of its header in the input, escaped.
func (s Subject) cyclePosition(c cycles.Cycle) string {
	var first *source.Location
	if f, ok := s.Function.(ir.BlockLocator); ok {
		tries := 16
		for n := range c.Entries() {
			if at := f.LocateBlock(n); at != nil && (first == nil || at.File == first.File && at.Line < first.Line) {
				first = at
			}
			if tries--; tries == 0 {
				break
			}
		}
	}
	return position(first, s.where(c.Header()))
}

// CyclesText draws the cycle forest, if there is one.
func (w *Writer) CyclesText(s Subject) error {
	if s.Cycles().Len() == 0 {
		return nil
	}
	w.WithLoops++
	w.title(s)
	drawTree(w, s.Cycles().TopLevel(), cycles.Cycle.Children, func(c cycles.Cycle, detail func() string) {
		w.count(c.Depth(), nil)
		w.put(w.Heading("cycle "+s.BlockLabel(c.Header())), "  ", s.cyclePosition(c), "  ", Count(len(c.Blocks()), "block"), "\n")
		if !c.IsReducible() {
			w.Regions++
			w.put(detail(), w.warning("irreducible, "+s.list("entry", c.Entries())), "\n")
		}
		w.put(detail(), Printable(s.list("own block", slices.Values(c.OwnBlocks()))), "\n")
	})
	w.WriteByte('\n')
	return nil
}

// DomText draws the dominator and post-dominator trees.
func (w *Writer) DomText(s Subject) error {
	if s.Graph().Len() == 0 {
		return nil
	}
	w.title(s)
	w.domTree(s, s.Dom(), "dominators", "frontier:")
	unreachable := func(yield func(graph.Node) bool) {
		for n := range s.Graph().Nodes() {
			if !s.Dom().Has(n) && !yield(n) {
				return
			}
		}
	}
	for range unreachable {
		w.put(w.Faint(s.list("unreachable block", unreachable)), "\n")
		break
	}
	w.domTree(s, s.PostDom(), "post-dominators", "depends on")
	w.WriteByte('\n')
	return nil
}

func (w *Writer) domTree(s Subject, t *dom.Tree, name, frontierName string) {
	w.put(name, "\n")
	drawTree(w, t.Roots(), t.Children, func(n graph.Node, _ func() string) {
		w.WriteString(Printable(s.BlockLabel(n)))
		if w.Frontiers {
			lead := "  " + w.Faint(frontierName) + " "
			for _, f := range t.Frontier(n) {
				w.put(lead, Printable(s.BlockLabel(f)))
				lead = ", "
			}
		}
		w.WriteByte('\n')
	})
}
