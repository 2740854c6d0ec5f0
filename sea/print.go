package sea

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
)

// A Style supplies the words that a [Forest] does not know. Each may be nil.
type Style struct {
	Node   func(graph.Node) string // a node's name, which follows a #; by default its number
	Opcode func(graph.Node) string // for PrintMarks; by default none
}

func (s Style) name(n graph.Node) string {
	if s.Node == nil {
		return strconv.Itoa(int(n))
	}
	return s.Node(n)
}

// String returns what Print writes with the zero Style.
func (f *Forest) String() string {
	var b strings.Builder
	_ = f.Print(&b, Style{}) // a Builder does not fail
	return b.String()
}

// Print writes one line for each loop, with its header, body and exit nodes, as
// at the end of V8's --trace-turbo-loop. Like V8 it counts depths from 0. Each
// line lists all of a loop's nodes, so a deep nest makes quadratic text.
func (f *Forest) Print(w io.Writer, style Style) error {
	out := bufio.NewWriter(w)
	list := func(prefix string, nodes []graph.Node) {
		for _, n := range nodes {
			out.WriteString(prefix)
			out.WriteString(style.name(n))
		}
	}
	for l := range f.All() {
		fmt.Fprintf(out, "%sLoop depth = %d ", strings.Repeat("  ", l.Depth()-1), l.Depth()-1)
		list(" H#", l.HeaderNodes())
		list(" B#", l.Body())
		list(" E#", l.ExitNodes())
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return out.Flush()
}

// PrintMarks writes the table with which --trace-turbo-loop starts. It has a row
// for each reached node, and a column for each loop by its Number: < for the
// backward mark alone, and X for both (see [Loop.Marks]). The loops' headers follow.
//
// The table is held in memory first, in a quarter of the size of its text.
func (f *Forest) PrintMarks(w io.Writer, style Style) error {
	const (
		symbols        = " <X"
		backward, both = 1, 2
	)
	stride := (f.Len() + 3) / 4 // four marks to a byte
	table, headers := make([]uint8, stride*len(f.position)), make([]graph.Node, f.Len())
	for l := range f.All() {
		column := l.Number()
		headers[column] = l.Header()
		for n, forward := range l.Marks() {
			mark := uint8(backward)
			if forward {
				mark = both
			}
			table[int(n)*stride+column/4] |= mark << (column % 4 * 2)
		}
	}

	out, row := bufio.NewWriter(w), make([]byte, f.Len())
	for n := range graph.Node(len(f.position)) {
		if !f.Reached(n) {
			continue
		}
		for column := range row {
			row[column] = symbols[table[int(n)*stride+column/4]>>(column%4*2)&3]
		}
		fmt.Fprintf(out, "%s #%s", row, style.name(n))
		if style.Opcode != nil {
			out.WriteString(":" + style.Opcode(n))
		}
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	for column, header := range headers {
		fmt.Fprintf(out, "Loop %d headed at #%s\n", column, style.name(header))
	}
	return out.Flush()
}
