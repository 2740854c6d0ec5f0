package dot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// A drawing is a function of blocks on its way to DOT. Back edges are blue, and
// the blocks of irreducible regions red.
type drawing struct {
	*words.Writer
	f           *facts.Function
	ids         []string // by node, in quotes
	irreducible []bool   // by node: it is in an irreducible region
	callsAt     map[graph.Node][]facts.Loop
}

func newDrawing(w *words.Writer, f *facts.Function) drawing {
	size := f.Graph().Len()
	d := drawing{w, f, make([]string, size), make([]bool, size), make(map[graph.Node][]facts.Loop)}
	taken := make(map[string]bool, size)
	for n := range f.Graph().Nodes() {
		id := quoteID(f.BlockName(n))
		for taken[id] { // as with LLVM's %1 and %"1"
			id = id[:len(id)-1] + "#" + strconv.Itoa(int(n)) + `"`
		}
		d.ids[n], taken[id] = id, true
	}
	for _, region := range f.Regions() {
		for _, n := range region.Blocks() {
			d.irreducible[n] = true
		}
	}
	for l := range f.CallLoops() {
		d.callsAt[l.Header] = append(d.callsAt[l.Header], l)
	}
	return d
}

func (d drawing) draw() {
	g := d.f.Graph()
	d.Put("digraph ", quoteID(d.f.Name()), " {\n")
	d.Put("\tgraph [label=", quoteLines(d.f.Title()), ", labelloc=t, labeljust=l, fontname=Helvetica];\n")
	d.Put("\tnode [shape=box, style=filled, fillcolor=white, fontname=Courier, fontsize=10];\n")
	if g.Has(g.Entry()) {
		d.Put("\t", d.ids[g.Entry()], ";\n") // being first makes it the entry when read again
	}
	for n := range g.Nodes() {
		if d.f.HeaderAround(n) == graph.None {
			d.block(n, 0)
		}
	}
	nest(d.Writer, d.f, d)
	for n := range g.Nodes() {
		for _, succ := range g.Succs(n) {
			d.Put("\t", d.ids[n], " -> ", d.ids[succ])
			if d.f.IsBackEdge(n, succ) {
				d.Put(` [color="#1f5fbf", penwidth=2, constraint=false]`) // or dot may rank the latch first
			}
			d.Put(";\n")
		}
	}
	d.Put("}\n")
}

// caption gives the lines of a loop's label: its name, more, and how often it runs.
func (d drawing) caption(l facts.Loop, more ...string) []string {
	lines := append([]string{words.LoopName(d.f, l)}, more...)
	if d.Trips {
		lines = append(lines, words.TripLines(l.Trips())[0])
	}
	return lines
}

func (d drawing) open(l facts.Loop) {
	var position []string
	if location := l.Location(); location != nil {
		position = append(position, d.At(*location))
	}
	fill := [...]string{"#d3e3f8", "#eaf2fd"}[l.Level()%2]
	fmt.Fprintf(d, "%ssubgraph cluster_loop_%d {\n", indent(l.Level()-1), l.Header)
	fmt.Fprintf(d, "%sgraph [label=%s, fontsize=11, style=\"rounded,filled\", color=\"#1f5fbf\", fillcolor=%q];\n",
		indent(l.Level()), quoteLines(d.caption(l, position...)...), fill)
}

func (d drawing) fill(l facts.Loop, depth int) {
	for n := range l.OwnBlocks() {
		d.block(n, depth)
	}
}

func (d drawing) close(depth int) { d.Put(indent(depth), "}\n") }

// block declares n. If it runs loops that are calls, they are a cluster around it.
func (d drawing) block(n graph.Node, depth int) {
	if len(d.callsAt[n]) == 0 {
		d.node(n, depth)
		return
	}
	var lines []string
	for _, l := range d.callsAt[n] {
		lines = append(lines, d.caption(l, "its body is "+l.Call().Body)...)
	}
	fmt.Fprintf(d, "%ssubgraph cluster_call_%d {\n", indent(depth), n)
	d.Put(indent(depth+1), "graph [label=", quoteLines(lines...), `, fontsize=11, style="rounded,dashed", color="#1f5fbf"];`, "\n")
	d.node(n, depth+1)
	d.close(depth)
}

func (d drawing) node(n graph.Node, depth int) {
	text := d.f.BlockText(n)
	if more := len(text) - maxDrawnLines; more > 1 { // the terminator stays
		text = slices.Concat(text[:maxDrawnLines-1], []string{"… " + words.Grouped(more) + " more …"}, text[len(text)-1:])
	}
	lines := []string{d.f.BlockLabel(n) + ":"}
	for _, line := range text {
		lines = append(lines, "  "+line)
	}
	d.Put(indent(depth), d.ids[n], " [label=", quoteLines(lines...))
	if d.irreducible[n] {
		d.Put(`, color="#c0392b", fillcolor="#fdecea"`)
	} else if !d.f.IsReachable(n) {
		d.Put(`, style=dashed, fontcolor=gray40`)
	}
	d.Put("];\n")
}

func indent(depth int) string { return strings.Repeat("\t", min(depth+1, maxIndent)) }
