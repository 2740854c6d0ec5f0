package dot

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dotquote"
)

// write writes the text with the changes of all rewrites.
func (f *file) write(w io.Writer) error {
	t := &patcher{text: f.text, newline: "\n"}
	if first, _, _ := strings.Cut(f.text, "\n"); strings.HasSuffix(first, "\r") {
		t.newline = "\r\n"
	}
	for _, p := range f.graphs {
		if slices.ContainsFunc(p.functions, func(fn *function) bool { return fn.rewritten }) {
			(&writer{part: p, patcher: t}).patchGraph()
		}
	}
	return t.write(w)
}

// A writer turns the changes to the functions of one graph into patches.
//
// In DOT, where a node is first mentioned decides its default attributes, and
// each mention puts it in the subgraphs around. Patches keep both for old nodes.
type writer struct {
	*part
	*patcher
	targets []graph.Node // by edge: where it leads now, or None if it is gone
	news    map[*function]*news
}

// news holds the added nodes of one function, in their order.
type news struct {
	ids    []string // in quotes
	placed []bool   // its statements have been written
	atEnd  []string // statements for the end of the function
}

func (w *writer) patchGraph() {
	w.findTargets()
	w.chooseIDs()
	for i := range w.statements { // inner ones come first
		w.patchStatement(&w.statements[i])
	}
	for _, fn := range w.functions {
		if !fn.rewritten {
			continue
		}
		news := w.news[fn]
		for i, placed := range news.placed {
			if !placed {
				news.atEnd = append(news.atEnd, w.describe(fn, graph.Node(len(fn.nodes)+i), "")...)
			}
		}
		if (fn.additions.IsNew(fn.entry) || !fn.entryGiven) && fn.defaultEntry() != fn.entry {
			w.insertBefore(fn.node(0).top, w.id(fn, fn.entry)) // as the first node it is the entry again
		}
		w.insertAtEnd(fn.body.end, news.atEnd)
	}
}

func (w *writer) findTargets() {
	w.targets = make([]graph.Node, len(w.edges))
	seen := make([]int, len(w.nodes)) // by node: how many of its out-edges
	for i, e := range w.edges {
		if w.isDecoration(i) {
			w.targets[i] = w.local[e.head.node]
			continue
		}
		succs := w.functionOf(e.tail.node).succs[w.local[e.tail.node]]
		switch {
		case int(e.original) != i:
			w.targets[i] = w.targets[e.original]
		case len(succs) == 0:
			w.targets[i] = graph.None
		default:
			w.targets[i] = succs[seen[e.tail.node]]
			seen[e.tail.node]++
		}
	}
}

var idCleaner = strings.NewReplacer(`"`, "_", `\`, "_", "\n", "_", "\r", "_")

func (w *writer) chooseIDs() {
	w.news = make(map[*function]*news)
	taken, tries := make(map[string]bool), make(map[string]int)
	isTaken := func(id string) bool {
		_, old := w.index[id]
		return old || taken[id]
	}
	for _, fn := range w.functions {
		w.news[fn] = &news{placed: make([]bool, len(fn.additions.Added))}
		for _, added := range fn.additions.Added {
			stem := idCleaner.Replace(fn.node(added.Base).id) + added.Suffix
			id := stem
			for isTaken(id) {
				tries[stem]++
				id = stem + "." + strconv.Itoa(tries[stem])
			}
			taken[id] = true
			w.news[fn].ids = append(w.news[fn].ids, `"`+w.encode(id)+`"`)
		}
	}
}

// id returns the id of n as it is written.
func (w *writer) id(fn *function, n graph.Node) string {
	if i := int(n) - len(fn.nodes); i >= 0 {
		return w.news[fn].ids[i]
	}
	return w.slice(fn.node(n).first)
}

// describe returns the statements that give the new node n its label and edges.
// If head is not empty, it is how to write the only successor.
func (w *writer) describe(fn *function, n graph.Node, head string) (statements []string) {
	added := fn.additions.Of(n)
	id := w.id(fn, n)
	if fn.BlockLabel(added.Base) != fn.node(added.Base).id {
		statements = append(statements, id+" [label="+w.encode(dotquote.Label(fn.BlockLabel(n)))+"]")
	} else if len(fn.succs[n]) == 0 {
		statements = append(statements, id)
	}
	for i, succ := range fn.succs[n] {
		text, choice := id+" -> "+cmp.Or(head, w.id(fn, succ)), fn.choices[n]
		if choice == dispatches {
			choice = i + 1
		}
		if choice > 0 {
			text += " [label=" + strconv.Itoa(choice) + "]"
		}
		// No default may turn a new edge into a decoration.
		risks := w.edgeDefaults & w.dialect.decoration()
		if risks&(invisible|dashed) != 0 {
			text += " [style=solid]"
		}
		if risks&unconstrained != 0 {
			text += " [constraint=true]"
		}
		statements = append(statements, text)
	}
	return statements
}

func (w *writer) isChanged(i int32) bool { return w.targets[i] != w.local[w.edges[i].head.node] }

func (w *writer) patchStatement(s *statement) {
	// A changed subgraph has more nodes than its edges were meant for.
	changed := s.compound != nil && slices.ContainsFunc(s.compound.subgraphs, func(o *subgraph) bool { return o.changed })
	inPlace := s.compound == nil
	for i := s.edges.start; i < s.edges.end; i++ {
		changed = changed || w.isChanged(i)
		inPlace = inPlace && w.targets[i] != graph.None
	}
	if !changed {
		return
	}
	for in := s.in; in != nil && !in.changed; in = in.parent {
		in.changed = true
	}
	var after []string
	if !inPlace {
		after = w.dissolve(s)
	}
	for i := s.edges.start; i < s.edges.end; i++ {
		if !w.isChanged(i) || w.targets[i] == graph.None {
			continue
		}
		more, mentioned := w.place(s, i)
		after = append(after, more...)
		if !inPlace {
			continue
		}
		head := w.edges[i].head
		text, first := w.id(w.functionOf(head.node), w.targets[i]), w.nodes[head.node].first
		if i < s.edges.end-1 { // the chain goes on from the old head
			text += w.slice(s.attributes) + "; " + w.slice(head.span)
		} else if !mentioned && (first.start == head.start || first.start < s.opened) {
			after = append(after, w.slice(first))
		}
		w.replace(head.span, text)
	}
	w.insertAfter(s, after)
}

// dissolve leaves only the operands of s, and returns a statement for each edge.
func (w *writer) dissolve(s *statement) (statements []string) {
	if s.compound != nil {
		for _, arrow := range s.compound.arrows {
			w.replace(arrow, strings.TrimRight(w.slice(span{arrow.start, arrow.end - 2}), " \t")+";")
		}
	}
	w.replace(s.attributes, "")
	for i := s.edges.start; i < s.edges.end; i++ {
		e := w.edges[i]
		if s.compound == nil {
			w.replace(span{e.tail.end, e.head.start}, "; ")
		}
		head := w.slice(e.head.span)
		if w.targets[i] == graph.None {
			continue
		} else if w.isChanged(i) {
			head = w.id(w.functionOf(e.head.node), w.targets[i])
		}
		statements = append(statements, w.slice(e.tail.span)+" -> "+head+w.slice(s.attributes))
	}
	return statements
}

// place returns the statements of the new nodes on the way from the tail of edge
// i to its old head, unless they have a place already, and whether they mention
// that head. A dispatch node, which leads elsewhere too, is left for the end.
func (w *writer) place(s *statement, i int32) (statements []string, mentioned bool) {
	head := w.edges[i].head
	fn := w.functionOf(head.node)
	news := w.news[fn]
	for n := w.targets[i]; int(n) >= len(fn.nodes) && !news.placed[int(n)-len(fn.nodes)] && len(fn.succs[n]) == 1; n = fn.succs[n][0] {
		spelling := ""
		mentioned = fn.succs[n][0] == w.local[head.node]
		if mentioned {
			spelling = w.slice(head.span)
		}
		news.placed[int(n)-len(fn.nodes)] = true
		statements = append(statements, w.describe(fn, n, spelling)...)
		if s.start < fn.body.start || s.start > fn.body.end { // it must join its function's cluster
			news.atEnd = append(news.atEnd, w.id(fn, n))
		}
	}
	return statements, mentioned
}
