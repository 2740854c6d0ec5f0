package compat

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
)

// maxMarks limits the table of --format v8, which takes two bits a mark to hold.
const maxMarks = 1 << 31

// V8 writes what node --trace-turbo-loop does.
func V8(w *words.Writer, f *facts.Function) error {
	s := f.Sea()
	if s == nil {
		return errors.New("--format v8 is for the sea of nodes of a TurboFan trace")
	}
	if int64(s.Len())*int64(len(s.Nodes)) > maxMarks {
		return fmt.Errorf("--format v8 would be a table of %s by %s, past the limit of 2 GiB; use --format json",
			words.Count(len(s.Nodes), "node"), words.Count(s.Len(), "loop"))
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
		if s.Reached(graph.Node(n)) && !w.Failed() {
			for k := range row {
				row[k] = " <X"[table[n*stride+k/4]>>(k%4*2)&3]
			}
			fmt.Fprintf(w, "%s #%d:%s\n", row, node.ID, words.Printable(node.Opcode))
		}
	}
	for k, header := range headers {
		fmt.Fprintf(w, "Loop %d headed at #%d\n", k, s.Nodes[header].ID)
	}
	list := func(prefix string, nodes []graph.Node) {
		for _, n := range nodes {
			w.Put(prefix, f.BlockName(n))
		}
	}
	for l := range s.All() {
		if w.Failed() {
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
