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

// Print writes one line for each loop, as opt -passes='print<loops>' does: the
// last top-level loop first, but children in order. Each line lists all of a
// loop's blocks, in ReversePostorder, so a deep nest makes quadratic text.
func (f *Forest) Print(w io.Writer, style Style) error {
	if f.Len() == 0 {
		return nil
	}
	out := bufio.NewWriter(w)
	for _, top := range slices.Backward(slices.Collect(f.TopLevel())) {
		if err := top.print(out, style); err != nil {
			return err
		}
	}
	return out.Flush()
}

// Print writes the lines of [Forest.Print] for l and the loops inside it. That of
// l is not indented.
func (l Loop) Print(w io.Writer, style Style) error {
	out := bufio.NewWriter(w)
	if err := l.print(out, style); err != nil {
		return err
	}
	return out.Flush()
}

func (l Loop) print(out *bufio.Writer, style Style) error {
	if style.Block == nil {
		style.Block = func(n graph.Node) string { return strconv.Itoa(int(n)) }
	}
	for inner := range l.Walk(Preorder) {
		out.WriteString(strings.Repeat("    ", inner.Depth()-l.Depth()))
		if style.Prefix != nil {
			out.WriteString(style.Prefix(inner))
		}
		fmt.Fprintf(out, "Loop at depth %d containing: ", inner.Depth())
		for i, n := range inner.search() {
			if i > 0 {
				out.WriteByte(',')
			}
			out.WriteString(style.Block(n))
			if n == inner.Header() {
				out.WriteString("<header>")
			}
			if inner.IsLatch(n) {
				out.WriteString("<latch>")
			}
			if inner.IsExiting(n) {
				out.WriteString("<exiting>")
			}
		}
		if err := out.WriteByte('\n'); err != nil {
			return err
		}
	}
	return nil
}
