package report

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/sea"
)

// SeaLoops writes the loops of a sea of nodes in the given format.
func (w *Writer) SeaLoops(f ir.Blockless, format string) error {
	if w.Trips || w.PerBackEdge || format == "llvm" {
		return errors.New("--trips, --per-back-edge and --format llvm have no meaning for a sea of nodes")
	}
	s, err := f.Sea()
	if err != nil {
		return err
	}
	w.WithLoops += min(s.Len(), 1)
	for l := range s.All() {
		w.count(l.Depth(), nil)
	}
	switch format {
	case "v8":
		return w.seaV8(s)
	case "json":
		w.seaJSON(f, s)
	case "dot":
		w.seaDOT(f, s)
	default:
		w.seaText(f, s)
	}
	return nil
}

func (w *Writer) seaText(f ir.Blockless, s *ir.Sea) {
	if s.Len() == 0 {
		return
	}
	w.put(w.Heading(f.Title()), "  ", w.Faint(f.File()+"  "+f.Phase()), "\n")
	if s.Note != "" {
		w.put(w.Faint("("+s.Note+")"), "\n")
	}
	drawTree(w, s.TopLevel(), sea.Loop.Children, func(l sea.Loop, detail func() string) {
		header, lead := s.Nodes[l.Header()], detail()
		w.put(w.Heading("loop #"+strconv.Itoa(header.ID)), "  ",
			position(header.Location, f.File()+":"+strconv.Itoa(f.Line(l.Header()))), "  ", Count(len(l.Nodes()), "node"), "\n")
		if header.Source != "" {
			w.put(lead, w.Faint(header.Source), "\n")
		}
		if header.Location != nil && len(header.Location.InlinedAt) > 0 {
			var sites []string
			for _, site := range header.Location.InlinedAt {
				sites = append(sites, site.String())
			}
			w.put(lead, w.Faint("inlined at "+strings.Join(sites, " ← ")), "\n")
		}
		w.opcodes(s, lead, "header:", l.HeaderNodes())
		w.opcodes(s, lead, "body:  ", l.OwnBody())
		w.opcodes(s, lead, "exits: ", l.ExitNodes())
	})
	w.WriteByte('\n')
}

// opcodes says how many of nodes have each opcode, the most frequent first.
func (w *Writer) opcodes(s *ir.Sea, lead, heading string, nodes []graph.Node) {
	const width = 80
	counts := make(map[string]int)
	for _, n := range nodes {
		counts[s.Nodes[n].Opcode]++
	}
	line := heading
	for i, opcode := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], strings.Compare(a, b))
	}) {
		item := " " + grouped(counts[opcode]) + " " + Printable(opcode)
		if i > 0 {
			line += ","
		}
		if i > 0 && len(line)+len(item) > width {
			w.put(lead, line, "\n")
			line = strings.Repeat(" ", len(heading))
		}
		line += item
	}
	if len(nodes) > 0 {
		w.put(lead, line, "\n")
	}
}

func (w *Writer) seaJSON(f ir.Blockless, s *ir.Sea) {
	name := func(n graph.Node) { w.string(strconv.Itoa(s.Nodes[n].ID)) }
	list := func(key string, nodes []graph.Node) {
		w.key(key).WriteByte('[')
		for i := range nodes {
			w.comma(i)
			name(nodes[len(nodes)-1-i])
		}
		w.WriteByte(']')
	}
	w.WriteString(`{"file":`)
	w.string(f.File())
	w.key("function").string(f.Name())
	w.key("phase").string(f.Phase())
	w.key("loops").WriteByte('[')
	for i, l := range slices.Collect(s.All()) {
		w.comma(i)
		w.WriteString(`{"header":`)
		name(l.Header())
		w.key("parent")
		if parent, ok := l.Parent(); ok {
			name(parent.Header())
		} else {
			w.WriteString("null")
		}
		w.key("depth").int(l.Depth())
		w.key("node_count").int(len(l.Nodes()))
		list("header_nodes", l.HeaderNodes())
		list("own_nodes", l.OwnBody())
		list("exit_nodes", l.ExitNodes())
		w.key("location").location(s.Nodes[l.Header()].Location)
		w.WriteByte('}')
	}
	w.WriteString("]}\n")
}

// maxMarks limits the table of --format v8, which takes two bits a mark to hold.
const maxMarks = 1 << 31

// seaV8 writes what node --trace-turbo-loop does.
func (w *Writer) seaV8(s *ir.Sea) error {
	if int64(s.Len())*int64(len(s.Nodes)) > maxMarks {
		return fmt.Errorf("--format v8 would be a table of %s by %s, past the limit of 2 GiB; use --format json",
			Count(len(s.Nodes), "node"), Count(s.Len(), "loop"))
	}
	stride := (s.Len() + 3) / 4
	table, headers := make([]uint8, stride*len(s.Nodes)), make([]graph.Node, s.Len())
	for l := range s.All() {
		k := l.Number()
		headers[k] = l.Header()
		for n, forward := range l.Marks() {
			mark := uint8(1)
			if forward {
				mark = 2
			}
			table[int(n)*stride+k/4] |= mark << (k % 4 * 2)
		}
	}
	row := make([]byte, s.Len())
	for n, node := range s.Nodes {
		if s.Reached(graph.Node(n)) && !w.failed() {
			for k := range row {
				row[k] = " <X"[table[n*stride+k/4]>>(k%4*2)&3]
			}
			fmt.Fprintf(w, "%s #%d:%s\n", row, node.ID, Printable(node.Opcode))
		}
	}
	for k, header := range headers {
		fmt.Fprintf(w, "Loop %d headed at #%d\n", k, s.Nodes[header].ID)
	}
	list := func(prefix string, nodes []graph.Node) {
		for _, n := range nodes {
			w.WriteString(prefix)
			w.int(s.Nodes[n].ID)
		}
	}
	for l := range s.All() {
		if w.failed() {
			break
		}
		fmt.Fprintf(w, "%sLoop depth = %d ", strings.Repeat("  ", l.Depth()-1), l.Depth()-1)
		list(" H#", l.HeaderNodes())
		list(" B#", l.Body())
		list(" E#", l.ExitNodes())
		w.WriteByte('\n')
	}
	return nil
}

// seaDOT draws every live node, with loops as nested clusters and control in bold.
func (w *Writer) seaDOT(f ir.Blockless, s *ir.Sea) {
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	quote := func(text string) string { return `"` + escape.Replace(Printable(text)) + `"` }
	control := make(map[int]bool)
	draw := func(n graph.Node) {
		node, style := s.Nodes[n], ""
		if node.Control {
			control[node.ID], style = true, ", shape=box, style=bold"
		}
		fmt.Fprintf(w, "  n%d [label=%s, tooltip=%s%s];\n", node.ID, quote(f.BlockLabel(n)), quote(node.Label), style)
	}
	fmt.Fprintf(w, "digraph %s {\n  label=%s;\n  labelloc=t;\n", quote(f.Title()), quote(f.Title()+", "+f.Phase()))
	for n := range graph.Node(len(s.Nodes)) {
		if _, inLoop := s.LoopOf(n); !inLoop && s.Reached(n) {
			draw(n)
		}
	}
	open := 0
	for l := range s.All() {
		w.WriteString(strings.Repeat("  }\n", open+1-l.Depth()))
		header := s.Nodes[l.Header()]
		open = l.Depth()
		label := "loop #" + strconv.Itoa(header.ID)
		if header.Location != nil {
			label += "  " + header.Location.String()
		}
		fmt.Fprintf(w, "  subgraph cluster_%d {\n  label=%s;\n", header.ID, quote(label))
		for _, n := range slices.Concat(l.HeaderNodes(), l.OwnBody(), l.ExitNodes()) {
			draw(n)
		}
	}
	w.WriteString(strings.Repeat("  }\n", open))
	for n, node := range s.Nodes {
		for _, in := range node.Inputs {
			if !s.Reached(graph.Node(n)) {
				break
			}
			style := "color=gray60"
			if node.Control && control[in] {
				style = "style=bold"
			}
			fmt.Fprintf(w, "  n%d -> n%d [%s];\n", in, node.ID, style)
		}
	}
	w.WriteString("}\n")
}
