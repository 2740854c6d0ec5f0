// Package text writes the reports for people.
package text

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// maxIndent is the depth past which a tree stops moving right.
const maxIndent = 16

// A tree says how to draw a forest.
type tree[T any] struct {
	roots    iter.Seq[T]
	children func(T) iter.Seq[T] // nil for a flat list
	// item finishes the line that has been started. Each further line that it
	// writes starts with what lead returns.
	item func(x T, lead func() string)
	// continued is set if another tree follows, whose roots are siblings of these.
	continued bool
}

// draw writes the forest in preorder.
func (t tree[T]) draw(w *words.Writer) {
	type entry struct {
		x     T
		depth int32
		last  bool
	}
	var stack []entry
	push := func(siblings iter.Seq[T], depth int32, closed bool) (pushed bool) {
		base := len(stack)
		for x := range siblings {
			stack = append(stack, entry{x: x, depth: depth})
		}
		if len(stack) == base {
			return false
		}
		slices.Reverse(stack[base:])
		stack[base].last = closed
		return true
	}
	var lines outline
	lead := lines.lead
	push(t.roots, 1, !t.continued)
	for len(stack) > 0 && !w.Failed() {
		e := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		lines.start(w, int(e.depth), e.last)
		lines.hasChildren = t.children != nil && push(t.children(e.x), e.depth+1, true)
		t.item(e.x, lead)
	}
}

// An outline draws the lines to the left of a tree's items.
type outline struct {
	stems       []string // by depth
	depth       int
	hasChildren bool
}

// start writes what stands before the first line of the next item. Its depth is 1
// at the top, and last says that it has no later sibling.
func (o *outline) start(w *words.Writer, depth int, last bool) {
	o.depth = depth
	o.stems = o.stems[:min(depth, maxIndent)-1]
	w.Put(o.stems...)
	switch {
	case depth >= maxIndent:
		w.Put("┆ depth ", strconv.Itoa(depth), ": ")
		o.stems = append(o.stems, "┆  ")
	case last:
		w.Put("└─ ")
		o.stems = append(o.stems, "   ")
	default:
		w.Put("├─ ")
		o.stems = append(o.stems, "│  ")
	}
}

// lead returns what stands before each further line of the current item.
func (o *outline) lead() string {
	if o.hasChildren && o.depth < maxIndent {
		return strings.Join(o.stems, "") + "│ "
	}
	return strings.Join(o.stems, "") + "  "
}

// title writes the line above a function's tree.
func title(w *words.Writer, f *facts.Function) {
	place := f.Start()
	if f.Sea() != nil {
		place += "  " + f.Phase()
	}
	if f.Pass() != "" {
		place += "  after " + f.Pass()
	}
	w.Put(w.Heading(f.Title()), "  ", w.Faint(place), "\n")
}
