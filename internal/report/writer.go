// Package report says what the analyses found about a function, as text or JSON.
package report

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/ir"
)

// A Subject is a function with the analysis that its Load has filled.
type Subject struct {
	ir.Function
	*gyre.Analysis
}

// Options are the flags that change a report.
type Options struct {
	Color       bool
	Terminal    bool // the output is a terminal
	Frontiers   bool
	Trips       bool
	PerBackEdge bool
}

// A Writer writes reports on one function after another, and counts what they
// tell. Write errors show in Flush.
type Writer struct {
	*bufio.Writer
	Options
	Tally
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

// failed reports whether a write has failed, so that a long report can stop.
func (w *Writer) failed() bool {
	_, err := w.Write(nil)
	return err != nil
}

func (w *Writer) put(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// Heading escapes text and sets it off.
func (w *Writer) Heading(text string) string { return w.styled("1", text) }

// Faint escapes text and tones it down.
func (w *Writer) Faint(text string) string { return w.styled("2", text) }

func (w *Writer) warning(text string) string { return w.styled("33", text) }

func (w *Writer) styled(code, text string) string {
	if !w.Color || text == "" {
		return Printable(text)
	}
	return "\x1b[" + code + "m" + Printable(text) + "\x1b[0m"
}

// Printable escapes what a terminal would act on rather than show.
func Printable(text string) string {
	hidden := func(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }
	if !strings.ContainsFunc(text, hidden) {
		return text
	}
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if part := text[:size]; hidden(r) {
			quoted := strconv.QuoteToASCII(part)
			b.WriteString(quoted[1 : len(quoted)-1])
		} else {
			b.WriteString(part)
		}
		text = text[size:]
	}
	return b.String()
}

// Count joins a number and a noun, such as "1 loop" or "9,598 loops".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ry"):
		noun = noun[:len(noun)-1] + "ies"
	default:
		noun += "s"
	}
	return grouped(n) + " " + noun
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// A text report names at most listShown blocks of a list, and counts at most
// listCounted, so that neither its size nor its time is quadratic.
const (
	listShown   = 6
	listCounted = 10_000
)

// list gives "no exit", "exit %a" or "9 exits: %a, %b and 7 more", unescaped.
func (s Subject) list(noun string, nodes iter.Seq[graph.Node]) string {
	counted := listCounted
	if s.Graph().Len() > listCounted {
		counted = 10 * listShown
	}
	var labels []string
	count := 0
	for n := range nodes {
		if count++; count <= listShown {
			labels = append(labels, s.BlockLabel(n))
		} else if count > counted {
			return "over " + Count(counted, noun) + ": " + strings.Join(labels, ", ") + ", …"
		}
	}
	switch {
	case count == 0:
		return "no " + noun
	case count == 1:
		return noun + " " + labels[0]
	case count > listShown:
		return Count(count, noun) + ": " + strings.Join(labels, ", ") + " and " + grouped(count-listShown) + " more"
	}
	return Count(count, noun) + ": " + strings.Join(labels, ", ")
}

// where gives the place of block n in the input.
func (s Subject) where(n graph.Node) string {
	if line := s.Line(n); line > 0 {
		return s.File() + ":" + strconv.Itoa(line)
	}
	return s.File()
}

func (w *Writer) title(s Subject) {
	w.put(w.Heading(s.Title()), "  ", w.Faint(s.where(s.Graph().Entry())), "\n")
}

// maxIndent is the depth past which a tree stops moving right.
const maxIndent = 16

// An Outline draws the lines of a tree whose items come in preorder.
type Outline struct {
	stems []string // by level
	depth int
}

// Item returns what stands before the first line of the next item. Its depth
// is 1 at the top, and last says that it has no later sibling.
func (o *Outline) Item(depth int, last bool) string {
	o.depth = depth
	o.stems = o.stems[:min(depth, maxIndent)-1]
	branch, stem := "├─ ", "│  "
	if last {
		branch, stem = "└─ ", "   "
	}
	if depth >= maxIndent {
		branch, stem = "┆ depth "+strconv.Itoa(depth)+": ", "┆  "
	}
	lead := strings.Join(o.stems, "") + branch
	o.stems = append(o.stems, stem)
	return lead
}

// Detail returns what stands before each further line of the current item.
func (o *Outline) Detail(hasChildren bool) string {
	if hasChildren && o.depth < maxIndent {
		return strings.Join(o.stems, "") + "│ "
	}
	return strings.Join(o.stems, "") + "  "
}
