package report

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// A loopItem is a natural loop or a call loop, with all that is said about it.
type loopItem struct {
	loop     loops.Loop
	call     *ir.CallLoop
	parent   loops.Loop
	level    int // its depth within the function
	depth    int // and counting the loops around that
	problems []canon.Problem
	trips    ir.Trips
}

// describeLoops returns the loops of s in preorder, and counts them as they
// are read. A call loop comes first among its siblings.
func (w *Writer) describeLoops(s Subject) (iter.Seq[loopItem], error) {
	forest := s.Loops()
	var trips map[graph.Node]ir.Trips
	if counter, ok := s.Function.(ir.TripCounter); w.Trips && !ok {
		return nil, &source.Error{File: s.File(), Message: "--trips works on LLVM IR and Go only"}
	} else if w.Trips && forest.Len() > 0 {
		var err error
		if trips, err = counter.Trips(s.Analysis); err != nil {
			return nil, err
		}
	}
	calls := s.callLoops()
	if forest.Len() > 0 || len(calls) > 0 {
		w.WithLoops++
	}
	return func(yield func(loopItem) bool) {
		emit := func(item loopItem) bool {
			item.depth = item.level
			if f, ok := s.Function.(ir.CallLooper); ok && item.call != nil {
				item.depth += f.OuterDepthAt(item.call.Block)
			} else if ok {
				item.depth += f.OuterDepthAt(item.loop.Header())
			}
			w.count(item.depth, item.problems)
			return yield(item)
		}
		callsIn := func(l loops.Loop, level int) bool {
			for _, call := range calls[l] {
				unknown := ir.Trips{Why: "the function that is called decides"}
				if !emit(loopItem{call: &call, parent: l, level: level + 1, trips: unknown}) {
					return false
				}
			}
			return true
		}
		if !callsIn(loops.Loop{}, 0) {
			return
		}
		problems := canon.Problems(s.Analysis)
		for l := range forest.All() {
			n := 0
			for n < len(problems) && problems[n].Header == l.Header() {
				n++
			}
			item := loopItem{loop: l, level: l.Depth(), problems: problems[:n], trips: trips[l.Header()]}
			item.parent, _ = l.Parent()
			if problems = problems[n:]; !emit(item) || !callsIn(l, item.level) {
				return
			}
		}
	}, nil
}

// callLoops groups the call loops by the natural loop around them.
func (s Subject) callLoops() (calls map[loops.Loop][]ir.CallLoop) {
	if f, ok := s.Function.(ir.CallLooper); ok {
		calls = make(map[loops.Loop][]ir.CallLoop)
		for _, call := range f.CallLoops() {
			l, _ := s.Loops().LoopOf(call.Block)
			calls[l] = append(calls[l], call)
		}
	}
	return calls
}

// reducible is Cycles().IsReducible, which needs no search of its own if every
// back edge closes a natural loop.
func (s Subject) reducible() bool {
	forest := s.Loops()
	for _, e := range s.Graph().Search().BackEdges() {
		if l, ok := forest.LoopOf(e.To); !ok || l.Header() != e.To || !l.Contains(e.From) {
			return s.Cycles().IsReducible()
		}
	}
	return true
}

// LoopsText draws the loops and irreducible regions, if there are any.
func (w *Writer) LoopsText(s Subject) error {
	items, err := w.describeLoops(s)
	if err != nil {
		return err
	}
	regions := s.Regions()
	calls := s.callLoops()
	children := func(l loops.Loop, inner iter.Seq[loops.Loop]) int {
		n := len(calls[l])
		for range inner {
			n++
		}
		return n
	}
	left := []int{children(loops.Loop{}, s.Loops().TopLevel()) + len(regions)} // by level: items to come
	if left[0] == 0 {
		return nil
	}
	w.title(s)
	var outline Outline
	for item := range items {
		left = left[:item.level]
		left[item.level-1]--
		w.WriteString(outline.Item(item.level, left[item.level-1] == 0))
		if item.call != nil {
			w.put(w.Heading(item.call.Kind+" loop"), "  ", position(item.call.Location, s.where(item.call.Block)), "\n")
			w.put(outline.Detail(false), "called in ", Printable(s.BlockLabel(item.call.Block)), "; its body is ", Printable(item.call.Body), "\n")
			continue
		}
		left = append(left, children(item.loop, item.loop.Children()))
		w.loopText(s, item, outline.Detail(left[item.level] > 0))
	}
	for i, c := range regions {
		w.Regions++
		w.put(outline.Item(1, i == len(regions)-1), w.warning("irreducible region"), "  ", s.cyclePosition(c),
			"  ", Count(len(c.Blocks()), "block"), "\n", outline.Detail(false), Printable(s.list("entry", c.Entries())), "\n")
	}
	w.WriteByte('\n')
	return nil
}

// position gives a source position, or else the fallback, escaped.
func position(l *source.Location, fallback string) string {
	if l == nil {
		return Printable(fallback)
	}
	return Printable(l.String())
}

func (w *Writer) loopText(s Subject, item loopItem, lead string) {
	l, location := item.loop, s.Locate(item.loop)
	w.put(w.Heading("loop "+s.BlockLabel(l.Header())), "  ", position(location, s.where(l.Header())), "  ", Count(l.NumBlocks(), "block"))
	if item.depth > item.level {
		fmt.Fprintf(w, ", depth %d", item.depth)
	}
	w.WriteByte('\n')
	if location != nil && len(location.InlinedAt) > 0 {
		var sites []string
		for _, site := range location.InlinedAt {
			sites = append(sites, site.String())
		}
		if len(sites) > 3 {
			sites = []string{sites[0], "… " + grouped(len(sites)-2) + " more …", sites[len(sites)-1]}
		}
		w.put(lead, w.Faint("inlined at "+strings.Join(sites, " ← ")), "\n")
	}
	var parts []string
	if preheader, ok := l.Preheader(); ok {
		parts = append(parts, "preheader "+s.BlockLabel(preheader))
	}
	parts = append(parts, s.list("latch", l.Latches()), s.list("exit", l.Exits()))
	separator := " · "
	if len(strings.Join(parts, separator)) > 90 {
		separator = "\n" + lead
	}
	for i := range parts {
		parts[i] = Printable(parts[i])
	}
	w.put(lead, strings.Join(parts, separator), "\n")
	if w.Trips {
		for _, line := range TripLines(item.trips) {
			w.put(lead, Printable(line), "\n")
		}
	}
	if w.PerBackEdge {
		for latch := range l.Latches() {
			w.put(lead, Printable("back edge from "+s.BlockLabel(latch)+": "+s.list("block", slices.Values(l.Body(latch)))), "\n")
		}
	}
	for _, p := range item.problems {
		verdict := ""
		if p.Fixable() {
			verdict = w.Faint(" (can be mended)")
		}
		w.put(lead, w.warning("! "+s.Why(p)), verdict, "\n")
	}
}

// TripLines says in words how often a loop runs, unescaped.
func TripLines(t ir.Trips) []string {
	var lines []string
	switch {
	case t.Formula == "1":
		lines = append(lines, "runs once")
	case t.Formula != "":
		lines = append(lines, "runs "+t.Formula+" times")
	case t.AtMost != "":
		lines = append(lines, "runs at most "+t.AtMost+" times: "+t.Why)
	default:
		lines = append(lines, "trip count unknown: "+t.Why)
	}
	for _, v := range t.Induction {
		line := v.Name + " starts at " + v.Start + ", steps by " + v.Step
		if v.Bound != "" {
			line += ", is tested against " + v.Bound
		}
		lines = append(lines, line)
	}
	return lines
}

// LoopsLLVM writes what opt -passes='print<loops>' does.
func (w *Writer) LoopsLLVM(s Subject) error {
	style, name := loops.Style{Block: s.BlockLabel}, s.Name()
	if f, ok := s.Function.(ir.Annotator); ok {
		parallel, err := f.Parallel(s.Analysis)
		if err != nil {
			return err
		}
		style.Prefix = func(l loops.Loop) string {
			if parallel(l) {
				return "Parallel "
			}
			return ""
		}
		if strings.Trim(name, "0123456789") == "" && s.Title() == "@"+name {
			name = "" // a numbered function has no name
		}
	}
	if w.Terminal {
		name = Printable(name)
		style.Block = func(n graph.Node) string { return Printable(s.BlockLabel(n)) }
	}
	w.put("Loop info for function '", name, "':\n")
	_ = s.Loops().Print(w.Writer, style) // Flush reports it
	return nil
}
