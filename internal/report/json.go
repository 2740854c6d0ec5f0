package report

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/dom"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
	"github.com/gyre/gyre/loops"
)

// JSON is written piece by piece rather than marshalled, because one
// function's answer can be far larger than memory.

func (w *Writer) string(s string) { w.Write(appendString(w.AvailableBuffer(), s)) }

func appendString(out []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(s) // a string cannot fail
			return append(out, quoted...)
		}
	}
	return append(append(append(out, '"'), s...), '"')
}

func appendComma(out []byte, i int) []byte {
	if i > 0 {
		out = append(out, ',')
	}
	return out
}

// key writes the start of any member of an object but the first.
func (w *Writer) key(name string) *Writer {
	w.Write(append(append(append(w.AvailableBuffer(), `,"`...), name...), `":`...))
	return w
}

func (w *Writer) int(n int)   { w.Write(strconv.AppendInt(w.AvailableBuffer(), int64(n), 10)) }
func (w *Writer) bool(b bool) { w.WriteString(strconv.FormatBool(b)) }

func (w *Writer) stringOrNull(s string) {
	if s == "" {
		w.WriteString("null")
	} else {
		w.string(s)
	}
}

// comma writes a comma before item i of a list, unless it is the first.
func (w *Writer) comma(i int) { w.Write(appendComma(w.AvailableBuffer(), i)) }

func (w *Writer) block(s Subject, n graph.Node) {
	if n == graph.None {
		w.WriteString("null")
	} else {
		w.string(s.BlockName(n))
	}
}

func (w *Writer) blocks(s Subject, nodes []graph.Node) {
	w.WriteByte('[')
	for i, n := range nodes {
		w.Write(appendString(appendComma(w.AvailableBuffer(), i), s.BlockName(n)))
	}
	w.WriteByte(']')
}

// collect lists nodes in scratch space. It is small enough to be inlined, so
// that the sequence need not be allocated.
func (w *Writer) collect(nodes iter.Seq[graph.Node]) []graph.Node {
	w.nodes = w.nodes[:0]
	nodes(w.keep)
	return w.nodes
}

func (w *Writer) open(s Subject) {
	w.WriteString(`{"file":`)
	w.string(s.File())
	w.key("function").string(s.Name())
	if f, ok := s.Function.(ir.Phased); ok {
		w.key("phase").string(f.Phase())
	}
}

// LoopsJSON writes the loop forest as one line of JSON.
func (w *Writer) LoopsJSON(s Subject) error {
	if _, hasCalls := s.Function.(ir.CallLooper); !hasCalls && !w.Trips && len(s.Graph().Search().BackEdges()) == 0 {
		w.open(s) // as most functions are
		w.WriteString(`,"reducible":true,"loops":[]}` + "\n")
		return nil
	}
	return w.forestJSON(s)
}

func (w *Writer) forestJSON(s Subject) error {
	items, err := w.describeLoops(s)
	if err != nil {
		return err
	}
	w.open(s)
	w.key("reducible").bool(len(s.Regions()) == 0)
	w.key("loops").WriteByte('[')
	i := 0
	for item := range items {
		if w.comma(i); w.failed() {
			break
		}
		if i++; item.call != nil {
			w.callLoopJSON(s, item)
		} else {
			w.loopJSON(s, item)
		}
	}
	w.WriteString("]}\n")
	return nil
}

func (w *Writer) openLoop(s Subject, header graph.Node, item loopItem) {
	w.WriteString(`{"header":`)
	w.block(s, header)
	parent := graph.None
	if item.parent != (loops.Loop{}) {
		parent = item.parent.Header()
	}
	w.key("parent").block(s, parent)
	w.key("depth").int(item.depth)
}

func (w *Writer) loopJSON(s Subject, item loopItem) {
	l := item.loop
	w.openLoop(s, l.Header(), item)
	w.key("block_count").int(l.NumBlocks())
	w.key("own_blocks").blocks(s, w.collect(l.OwnBlocks()))
	w.key("latches").blocks(s, w.collect(l.Latches()))
	w.key("back_edges").int(l.NumBackEdges())
	w.key("exiting").blocks(s, w.collect(l.ExitingBlocks()))
	w.key("exits").blocks(s, w.collect(l.Exits()))
	preheader, _ := l.Preheader()
	w.key("preheader").block(s, preheader)
	shared := slices.ContainsFunc(item.problems, func(p canon.Problem) bool { return p.Kind == canon.SharedExit })
	w.key("dedicated_exits").bool(!shared)
	w.key("simplified").bool(len(item.problems) == 0)
	w.key("problems").WriteByte('[')
	for i, p := range item.problems {
		w.comma(i)
		w.put(`{"kind":"`, p.Kind.String(), `"`)
		w.key("fixable").bool(p.Fixable())
		w.key("why").string(s.Why(p))
		w.WriteByte('}')
	}
	w.WriteByte(']')
	w.key("location").location(s.Locate(l))
	w.extrasJSON(s, item)
}

func (w *Writer) callLoopJSON(s Subject, item loopItem) {
	w.openLoop(s, item.call.Block, item)
	w.key("kind").string(item.call.Kind)
	w.key("body").string(item.call.Body)
	w.WriteString(`,"block_count":0,"own_blocks":[],"latches":[],"back_edges":0,"exiting":[],"exits":[]` +
		`,"preheader":null,"dedicated_exits":true,"simplified":true,"problems":[]`)
	w.key("location").location(item.call.Location)
	w.extrasJSON(s, item)
}

// extrasJSON writes the members that flags ask for, and ends the loop's object.
func (w *Writer) extrasJSON(s Subject, item loopItem) {
	if w.Trips {
		w.tripsJSON(item.trips)
	}
	if w.PerBackEdge {
		w.key("bodies").WriteByte('[')
		if i := 0; item.call == nil {
			for latch := range item.loop.Latches() {
				if w.comma(i); w.failed() {
					break
				}
				w.WriteString(`{"latch":`)
				w.block(s, latch)
				w.key("blocks").blocks(s, item.loop.Body(latch))
				w.WriteByte('}')
				i++
			}
		}
		w.WriteByte(']')
	}
	w.WriteByte('}')
}

func (w *Writer) tripsJSON(t ir.Trips) {
	if w.key("trip_count").WriteString(t.Count); t.Count == "" {
		w.WriteString("null")
	}
	w.key("trip_formula").stringOrNull(t.Formula)
	w.key("trip_bound").stringOrNull(t.AtMost)
	w.key("trip_unknown").stringOrNull(t.Why)
	w.key("induction").WriteByte('[')
	for i, v := range t.Induction {
		w.comma(i)
		w.WriteString(`{"name":`)
		w.string(v.Name)
		w.key("start").string(v.Start)
		w.key("step").string(v.Step)
		w.key("bound").stringOrNull(v.Bound)
		w.WriteByte('}')
	}
	w.WriteByte(']')
}

func (w *Writer) location(l *source.Location) {
	if l == nil {
		w.WriteString("null")
		return
	}
	w.WriteString(`{"file":`)
	w.string(l.File)
	w.key("line").int(l.Line)
	w.key("column").int(l.Column)
	if len(l.InlinedAt) > 0 {
		w.key("inlined_at").WriteByte('[')
		for i := range l.InlinedAt {
			w.comma(i)
			w.location(&l.InlinedAt[i])
		}
		w.WriteByte(']')
	}
	w.WriteByte('}')
}

// CyclesJSON writes the cycle forest as one line of JSON.
func (w *Writer) CyclesJSON(s Subject) error {
	w.open(s)
	w.key("reducible").bool(s.Cycles().IsReducible())
	w.key("cycles").WriteByte('[')
	i := 0
	for c := range s.Cycles().All() {
		if w.comma(i); w.failed() {
			break
		}
		w.WriteString(`{"header":`)
		w.block(s, c.Header())
		parent := graph.None
		if p, ok := c.Parent(); ok {
			parent = p.Header()
		}
		w.key("parent").block(s, parent)
		w.key("depth").int(c.Depth())
		w.key("entries").blocks(s, w.collect(c.Entries()))
		w.key("own_blocks").blocks(s, c.OwnBlocks())
		w.WriteByte('}')
		i++
	}
	w.WriteString("]}\n")
	return nil
}

// DomJSON writes dominators and post-dominators as one line of JSON.
func (w *Writer) DomJSON(s Subject) error {
	w.open(s)
	parents := func(t *dom.Tree, n graph.Node) {
		idom, _ := t.Idom(n)
		w.block(s, idom)
	}
	w.key("idom").byBlock(s, s.Dom(), parents)
	w.key("ipdom").byBlock(s, s.PostDom(), parents)
	if w.Frontiers {
		frontiers := func(t *dom.Tree, n graph.Node) { w.blocks(s, t.Frontier(n)) }
		w.key("frontiers").byBlock(s, s.Dom(), frontiers)
		w.key("control_dependence").byBlock(s, s.PostDom(), frontiers)
	}
	w.WriteString("}\n")
	return nil
}

// byBlock writes an object with a member for each block of t.
func (w *Writer) byBlock(s Subject, t *dom.Tree, value func(*dom.Tree, graph.Node)) {
	w.WriteByte('{')
	i := 0
	for n := range s.Graph().Nodes() {
		if t.Has(n) && !w.failed() {
			w.comma(i)
			w.block(s, n)
			w.WriteByte(':')
			value(t, n)
			i++
		}
	}
	w.WriteByte('}')
}
