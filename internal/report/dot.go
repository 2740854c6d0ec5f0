package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

// A drawing stays within what Graphviz can parse and a reader can take in.
const (
	maxClusterDepth = 100
	maxDrawnLines   = 40  // of a block
	maxDrawnWidth   = 120 // in characters
)

// A drawing is a function on its way to DOT.
type drawing struct {
	*Writer
	Subject
	ids         []string // by node, in quotes
	irreducible []bool   // by node: it is in an irreducible region
	callsAt     map[graph.Node][]ir.CallLoop
}

// LoopsDOT draws the function as a digraph, with its loops as nested clusters.
// Back edges are blue, and the blocks of irreducible regions red.
func (w *Writer) LoopsDOT(s Subject) error {
	items, err := w.describeLoops(s)
	if err != nil {
		return err
	}
	d, g := newDrawing(w, s), s.Graph()
	w.put("digraph ", dotID(s.Name()), " {\n")
	w.put("\tgraph [label=", dotLabel(s.Title()), ", labelloc=t, labeljust=l, fontname=Helvetica];\n")
	w.put("\tnode [shape=box, style=filled, fillcolor=white, fontname=Courier, fontsize=10];\n")
	if g.Has(g.Entry()) {
		w.put("\t", d.ids[g.Entry()], ";\n") // being first makes it the entry when read again
	}
	for n := range g.Nodes() {
		if s.Loops().Depth(n) == 0 {
			d.node(n, 0)
		}
	}
	open := 0
	closeTo := func(depth int) {
		for ; open > depth; open-- {
			w.put(dotIndent(open-1), "}\n")
		}
	}
	for item := range items {
		if item.call != nil || w.failed() {
			continue
		}
		if item.level <= maxClusterDepth {
			closeTo(item.level - 1)
			d.openLoop(item)
			open++
		}
		for n := range item.loop.OwnBlocks() {
			d.node(n, open)
		}
	}
	closeTo(0)
	for n := range g.Nodes() {
		for _, succ := range g.Succs(n) {
			w.put("\t", d.ids[n], " -> ", d.ids[succ])
			if l, _ := s.Loops().LoopOf(succ); l != (loops.Loop{}) && l.Header() == succ && l.Contains(n) {
				w.put(` [color="#1f5fbf", penwidth=2, constraint=false]`) // or dot may rank the latch first
			}
			w.put(";\n")
		}
	}
	w.put("}\n")
	return nil
}

func newDrawing(w *Writer, s Subject) drawing {
	size := s.Graph().Len()
	d := drawing{w, s, make([]string, size), make([]bool, size), make(map[graph.Node][]ir.CallLoop)}
	taken := make(map[string]bool, size)
	for n := range s.Graph().Nodes() {
		id := dotID(s.BlockName(n))
		for taken[id] { // as with LLVM's %1 and %"1"
			id = id[:len(id)-1] + "#" + strconv.Itoa(int(n)) + `"`
		}
		d.ids[n], taken[id] = id, true
	}
	for _, region := range s.Regions() {
		for _, n := range region.Blocks() {
			d.irreducible[n] = true
		}
	}
	if f, ok := s.Function.(ir.CallLooper); ok {
		for _, call := range f.CallLoops() {
			d.callsAt[call.Block] = append(d.callsAt[call.Block], call)
		}
	}
	return d
}

func (d drawing) openLoop(item loopItem) {
	header := item.loop.Header()
	lines := []string{"loop " + d.BlockLabel(header)}
	if location := d.Locate(item.loop); location != nil {
		lines = append(lines, location.String())
	}
	if d.Trips {
		lines = append(lines, TripLines(item.trips)[0])
	}
	fill := [...]string{"#d3e3f8", "#eaf2fd"}[item.level%2]
	fmt.Fprintf(d, "%ssubgraph cluster_loop_%d {\n", dotIndent(item.level-1), header)
	fmt.Fprintf(d, "%sgraph [label=%s, fontsize=11, style=\"rounded,filled\", color=\"#1f5fbf\", fillcolor=%q];\n",
		dotIndent(item.level), dotLabel(lines...), fill)
}

// node declares n. If it runs loops that are calls, they are a cluster around it.
func (d drawing) node(n graph.Node, depth int) {
	if calls := d.callsAt[n]; len(calls) > 0 {
		var lines []string
		for _, call := range calls {
			lines = append(lines, call.Kind+" loop", "its body is "+call.Body)
		}
		fmt.Fprintf(d, "%ssubgraph cluster_call_%d {\n", dotIndent(depth), n)
		d.put(dotIndent(depth+1), "graph [label=", dotLabel(lines...), `, fontsize=11, style="rounded,dashed", color="#1f5fbf"];`, "\n")
		defer d.put(dotIndent(depth), "}\n")
		depth++
	}
	text := d.BlockText(n)
	if more := len(text) - maxDrawnLines; more > 1 { // the terminator stays
		text = slices.Concat(text[:maxDrawnLines-1], []string{"… " + grouped(more) + " more …"}, text[len(text)-1:])
	}
	lines := []string{d.BlockLabel(n) + ":"}
	for _, line := range text {
		lines = append(lines, "  "+line)
	}
	d.put(dotIndent(depth), d.ids[n], " [label=", dotLabel(lines...))
	if d.irreducible[n] {
		d.put(`, color="#c0392b", fillcolor="#fdecea"`)
	} else if d.Graph().Search().Index(n) < 0 {
		d.put(`, style=dashed, fontcolor=gray40`)
	}
	d.put("];\n")
}

func dotIndent(depth int) string { return strings.Repeat("\t", min(depth+1, maxIndent)) }

func clipped(text string, width int) string {
	for i := range text {
		if width--; width < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// dotID quotes a name. DOT does not decode \\ in one, but needs it before a quote.
func dotID(name string) string {
	const maxID = 1000
	name = Printable(strings.ReplaceAll(clipped(name, maxID), `\`, `\\`))
	return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
}

var labelEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// dotLabel quotes lines as a label that shows them as they are, flush left.
func dotLabel(lines ...string) string {
	var b strings.Builder
	b.WriteByte('"')
	for _, line := range lines {
		b.WriteString(labelEscaper.Replace(clipped(Printable(strings.ReplaceAll(line, "\t", " ")), maxDrawnWidth)))
		b.WriteString(`\l`)
	}
	b.WriteByte('"')
	return b.String()
}
