package words

import (
	"bufio"
	"io"
	"iter"

	"github.com/gyre/gyre/graph"
)

// Options are the flags that change a report.
type Options struct {
	Color       bool
	Terminal    bool // the output is a terminal
	Frontiers   bool
	Trips       bool
	PerBackEdge bool
}

// A Writer takes reports on one function after another. Write errors show in Flush.
type Writer struct {
	*bufio.Writer
	Options
	nodes []graph.Node          // scratch
	keep  func(graph.Node) bool // appends to nodes
}

// NewWriter returns a Writer on w.
func NewWriter(w io.Writer, options Options) *Writer {
	out := &Writer{Writer: bufio.NewWriterSize(w, 64<<10), Options: options}
	out.keep = func(n graph.Node) bool {
		out.nodes = append(out.nodes, n)
		return true
	}
	return out
}

// Failed reports whether a write has failed, so that a long report can stop.
func (w *Writer) Failed() bool {
	_, err := w.Write(nil)
	return err != nil
}

// Put writes parts as they are.
func (w *Writer) Put(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// Collect lists nodes in space that the next call reuses. It is small enough to be
// inlined, so that the sequence need not be allocated.
func (w *Writer) Collect(nodes iter.Seq[graph.Node]) []graph.Node {
	w.nodes = w.nodes[:0]
	nodes(w.keep)
	return w.nodes
}

// Heading escapes text and sets it off.
func (w *Writer) Heading(text string) string { return w.styled("1", text) }

// Faint escapes text and tones it down.
func (w *Writer) Faint(text string) string { return w.styled("2", text) }

// Warning escapes text and colours it.
func (w *Writer) Warning(text string) string { return w.styled("33", text) }

func (w *Writer) styled(code, text string) string {
	if !w.Color || text == "" {
		return Printable(text)
	}
	return "\x1b[" + code + "m" + Printable(text) + "\x1b[0m"
}
