// Package text writes the reports for people.
package text

import (
	"iter"
	"slices"
	"strconv"

	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// maxIndent is the depth past which a tree stops moving right.
const maxIndent = 16

// A tree says how to draw a forest.
type tree[T any] struct {
	roots    iter.Seq[T]
	children func(x T, yield func(T) bool) // nil for a flat list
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
	var depth int32
	add := func(x T) bool { // made once, since it escapes
		stack = dense.Push(stack, entry{x: x, depth: depth})
		return true
	}
	// order makes the entries from base on pop in the order that they were added.
	order := func(base int, closed bool) (added bool) {
		if len(stack) == base {
			return false
		}
		slices.Reverse(stack[base:])
		stack[base].last = closed
		return true
	}
	var lines outline
	lead := lines.lead
	depth = 1
	t.roots(add)
	order(0, !t.continued)
	for len(stack) > 0 && !w.Failed() {
		base := len(stack) - 1
		e := stack[base]
		stack = stack[:base]
		lines.start(w, int(e.depth), e.last)
		if t.children != nil {
			depth = e.depth + 1
			t.children(e.x, add)
		}
		lines.hasChildren = order(base, true)
		t.item(e.x, lead)
	}
}

// An outline draws the lines to the left of a tree's items.
type outline struct {
	stems       []byte         // one for each depth
	ends        [maxIndent]int // where the stem for each depth ends
	depth       int
	hasChildren bool
	lastLead    string
}

// start writes what stands before the first line of the next item. Its depth is 1
// at the top, and last says that it has no later sibling.
func (o *outline) start(w *words.Writer, depth int, last bool) {
	o.depth = depth
	o.stems = o.stems[:o.ends[min(depth, maxIndent)-1]]
	w.Pending = append(w.Pending, o.stems...)
	switch {
	case depth >= maxIndent:
		w.Pending = append(w.Pending, "┆ depth "...)
		w.Pending = append(strconv.AppendInt(w.Pending, int64(depth), 10), ": "...)
		o.stems = append(o.stems, "┆  "...)
		return
	case last:
		w.Pending = append(w.Pending, "└─ "...)
		o.stems = append(o.stems, "   "...)
	default:
		w.Pending = append(w.Pending, "├─ "...)
		o.stems = append(o.stems, "│  "...)
	}
	o.ends[depth] = len(o.stems)
}

// lead returns what stands before each further line of the current item.
func (o *outline) lead() string {
	end := "  "
	if o.hasChildren && o.depth < maxIndent {
		end = "│ "
	}
	if lead := append(o.stems, end...); string(lead) != o.lastLead { // it is mostly that of the item before
		o.lastLead = string(lead)
	}
	return o.lastLead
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
	w.Put(w.Heading(w.Title(f)), "  ", w.Faint(place), "\n")
}
