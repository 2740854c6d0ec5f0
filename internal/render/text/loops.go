package text

import (
	"slices"
	"strconv"

	"github.com/gyre/gyre/cycles"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// Loops draws the loops and irreducible regions, if there are any.
func Loops(w *words.Writer, f *facts.Function) error {
	regions := f.Regions()
	if f.NumLoops()+len(regions) == 0 {
		return nil
	}
	title(w, f)
	if sea := f.Sea(); sea != nil && sea.Note != "" {
		w.Put(w.Faint("("+sea.Note+")"), "\n")
	}
	unresolved(w, f)
	tree[facts.Loop]{
		roots:     f.TopLevel(),
		children:  func(l facts.Loop, yield func(facts.Loop) bool) { l.Children()(yield) },
		item:      func(l facts.Loop, lead func() string) { loop(w, f, l, lead()) },
		continued: len(regions) > 0,
	}.draw(w)
	tree[cycles.Cycle]{
		roots: slices.Values(regions),
		item: func(c cycles.Cycle, lead func() string) {
			w.Put(w.Warning("irreducible region"), "  ", cyclePosition(w, f, c), "  ", words.Count(len(c.Blocks()), "block"), "\n")
			w.Put(lead(), words.Printable(words.List(f, "entry", c.Entries())), "\n")
		},
	}.draw(w)
	w.WriteByte('\n')
	return nil
}

func unresolved(w *words.Writer, f *facts.Function) {
	if jumps := f.Unresolved(); len(jumps) > 0 {
		w.Put(w.Warning("! "+words.Count(len(jumps), "indirect jump")+" with unknown targets, first at "+words.Address(jumps[0])), "\n")
	}
}

func loop(w *words.Writer, f *facts.Function, l facts.Loop, lead string) {
	location := l.Location()
	w.Put(w.Heading(words.LoopName(f, l)), "  ", words.Printable(w.Position(f, location, l.Header)))
	size(w, l)
	tags(w, l)
	w.Put("\n")
	if l.Kind == facts.Sea && f.Sea().Nodes[l.Header].Source != "" {
		w.Put(lead, w.Faint(f.Sea().Nodes[l.Header].Source), "\n")
	}
	if location != nil && len(location.InlinedAt) > 0 {
		w.Put(lead, w.Faint(w.InlinedAt(location.InlinedAt...)), "\n")
	}
	parts(w, f, l, lead)
	if w.Trips {
		for _, line := range words.TripLines(l.Trips()) {
			w.Put(lead, words.Printable(line), "\n")
		}
	}
	if w.PerBackEdge {
		for latch := range l.Latches() {
			body := words.List(f, "block", slices.Values(l.Body(latch)))
			w.Put(lead, words.Printable("back edge from "+f.BlockLabel(latch)+": "+body), "\n")
		}
	}
	if !w.Why {
		return
	}
	for _, p := range l.Problems() {
		w.Put(lead, w.Warning("! "+words.Why(f, p)))
		if p.Fixable() {
			w.Put(w.Faint(words.CanBeFixed))
		}
		w.WriteByte('\n')
	}
}

// tags names the problems of a loop, unless sentences will.
func tags(w *words.Writer, l facts.Loop) {
	problems := l.Problems()
	if w.Why || len(problems) == 0 {
		return
	}
	list := append(make([]byte, 0, 64), '[')
	for i, p := range problems {
		if i > 0 {
			list = append(list, ", "...)
		}
		list = append(list, words.Tag(p)...)
	}
	w.Put("  ", w.Faint(string(append(list, ']'))))
}

func size(w *words.Writer, l facts.Loop) {
	if l.Kind == facts.Call {
		return
	}
	noun := "block"
	if l.Kind == facts.Sea {
		noun = "node"
	}
	w.Put("  ")
	w.Pending = words.AppendCount(w.Pending, l.Size(), noun)
	if l.Kind == facts.Natural && l.Depth() > l.Level() {
		w.Put(", depth ", strconv.Itoa(l.Depth()))
	}
}

// parts writes the lines that say what a loop is made of.
func parts(w *words.Writer, f *facts.Function, l facts.Loop, lead string) {
	var lines []string
	switch l.Kind {
	case facts.Natural:
		blockLists(w, f, l, lead)
	case facts.Call:
		lines = []string{"called in " + f.BlockLabel(l.Header) + "; its body is " + l.Call().Body}
	case facts.Sea:
		nodes := l.Nodes()
		lines = slices.Concat(
			opcodes(f, "header:", nodes.HeaderNodes()),
			opcodes(f, "body:  ", nodes.OwnBody()),
			opcodes(f, "exits: ", nodes.ExitNodes()))
	}
	for _, line := range lines {
		w.Put(lead, words.Printable(line), "\n")
	}
}

// blockLists writes the preheader, latches and exits: on one line if they fit, and
// otherwise each on its own. A function can have a million loops, so it allocates nothing.
func blockLists(w *words.Writer, f *facts.Function, l facts.Loop, lead string) {
	const width, dot = 90, " · "
	var space [2 * width]byte
	lists, ends := space[:0], make([]int, 0, 3)
	if preheader := l.Preheader(); preheader != graph.None {
		lists = append(append(lists, "preheader "...), f.BlockLabel(preheader)...)
		ends = append(ends, len(lists))
	}
	latches, exits := l.FirstLatchesAndExits(words.ListLimit(f))
	lists = words.AppendList(lists, f, "latch", latches)
	ends = append(ends, len(lists))
	lists = words.AppendList(lists, f, "exit", exits)
	ends = append(ends, len(lists))

	fits := len(lists)+len(dot)*(len(ends)-1) <= width
	start := 0
	for i, end := range ends {
		switch {
		case i == 0:
			w.Put(lead)
		case fits:
			w.Put(dot)
		default:
			w.Put("\n", lead)
		}
		from := len(w.Pending)
		w.Pending = append(w.Pending, lists[start:end]...)
		w.Escape(from)
		start = end
	}
	w.Put("\n")
}
