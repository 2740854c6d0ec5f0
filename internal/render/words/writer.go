package words

import (
	"io"
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
)

// Options are the flags that change a report.
type Options struct {
	Color       bool
	Terminal    bool // the output is a terminal
	Frontiers   bool
	Trips       bool
	PerBackEdge bool
	Why         bool   // say in sentences why a loop is not in simplified form
	Folder      string // the working folder, from which paths are shown
	// ShortNames gives the functions of one input their short names, by title.
	ShortNames map[string]string
}

// A Writer takes reports on one function after another. Write errors show in Flush.
type Writer struct {
	Options
	// Pending is the text that has yet to be written. A hot path may append to it,
	// which costs less than a call, if it calls Spill or Failed now and then.
	Pending []byte

	out   io.Writer
	err   error
	nodes []graph.Node          // scratch
	keep  func(graph.Node) bool // appends to nodes
}

// spillSize is how much text is worth a write.
const spillSize = 64 << 10

// NewWriter returns a Writer on w.
func NewWriter(w io.Writer, options Options) *Writer {
	out := &Writer{Options: options, Pending: make([]byte, 0, 2*spillSize), out: w}
	out.keep = func(n graph.Node) bool {
		out.nodes = append(out.nodes, n)
		return true
	}
	return out
}

// Reset drops any text and any error, and makes w write to out.
func (w *Writer) Reset(out io.Writer) { w.Pending, w.out, w.err = w.Pending[:0], out, nil }

// Flush writes what is pending, and returns the first error of any write.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.Pending) > 0 {
		_, w.err = w.out.Write(w.Pending)
	}
	w.Pending = w.Pending[:0]
	return w.err
}

// Spill writes what is pending, if that is much.
func (w *Writer) Spill() {
	if len(w.Pending) >= spillSize {
		w.Flush()
	}
}

// Failed reports whether a write has failed, so that a long report can stop.
func (w *Writer) Failed() bool {
	w.Spill()
	return w.err != nil
}

func (w *Writer) Write(p []byte) (int, error) {
	for part := range slices.Chunk(p, spillSize) {
		w.Pending = append(w.Pending, part...)
		w.Spill()
	}
	return len(p), w.err
}

func (w *Writer) WriteString(s string) (int, error) {
	w.Put(s)
	return len(s), w.err
}

func (w *Writer) WriteByte(c byte) error {
	w.Pending = append(w.Pending, c)
	w.Spill()
	return w.err
}

// Put writes parts as they are.
func (w *Writer) Put(parts ...string) {
	for _, part := range parts {
		w.Pending = append(w.Pending, part...)
	}
	w.Spill()
}

// Escape makes Printable what has been appended to Pending from an offset on.
func (w *Writer) Escape(from int) {
	if text := w.Pending[from:]; !isPlainASCII(text) {
		w.Pending = append(w.Pending[:from], Printable(string(text))...)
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
