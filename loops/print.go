package loops

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
)

// String names l by its header.
func (l Loop) String() string {
	if !l.Valid() {
		return "invalid loop"
	}
	return fmt.Sprintf("loop at %d", l.Header())
}

// String returns what Print writes with the zero Style.
func (f *Forest) String() string {
	var b strings.Builder
	_ = f.Print(&b, Style{}) // a Builder does not fail
	return b.String()
}

// A Style supplies the words that [Forest.Print] does not know. Each may be nil.
type Style struct {
	Block  func(graph.Node) string // a block's name; by default its number
	Prefix func(Loop) string       // what stands before a loop, such as "Parallel "
}

// Print writes one line for each loop, as opt -passes='print<loops>' does. Each
// line lists all of a loop's blocks, so a deep nest makes quadratic text.
func (f *Forest) Print(w io.Writer, style Style) error {
	if f.Len() == 0 {
		return nil
	}
	if style.Block == nil {
		style.Block = func(n graph.Node) string { return strconv.Itoa(int(n)) }
	}
	finished := make([]int, f.g.Len())
	for i, n := range f.g.Search().Postorder() {
		finished[n] = i
	}
	out := bufio.NewWriter(w)
	for _, top := range slices.Backward(slices.Collect(f.TopLevel())) {
		for l := range top.Walk(Preorder) {
			out.WriteString(strings.Repeat("    ", l.Depth()-1))
			if style.Prefix != nil {
				out.WriteString(style.Prefix(l))
			}
			fmt.Fprintf(out, "Loop at depth %d containing: ", l.Depth())
			blocks := slices.SortedFunc(l.Blocks(), func(a, b graph.Node) int { return finished[b] - finished[a] })
			for i, n := range blocks {
				if i > 0 {
					out.WriteByte(',')
				}
				out.WriteString(style.Block(n))
				if n == l.Header() {
					out.WriteString("<header>")
				}
				if l.IsLatch(n) {
					out.WriteString("<latch>")
				}
				if l.IsExiting(n) {
					out.WriteString("<exiting>")
				}
			}
			if err := out.WriteByte('\n'); err != nil {
				return err
			}
		}
	}
	return out.Flush()
}
