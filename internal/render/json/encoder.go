// Package json writes the reports for programs, one object a line.
//
// It writes piece by piece rather than marshalling, because one function's answer
// can be far larger than memory.
package json

import (
	stdjson "encoding/json"
	"strconv"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/render/words"
	"github.com/gyre/gyre/internal/source"
)

// An encoder writes values. Block names are those of f.
type encoder struct {
	*words.Writer
	f *facts.Function
}

// open starts the object of a function, with the members that all have.
func open(w *words.Writer, f *facts.Function) encoder {
	e := encoder{w, f}
	e.WriteString(`{"file":`)
	e.string(f.File())
	e.key("function").string(f.Name())
	if f.Phase() != "" {
		e.key("phase").string(f.Phase())
	}
	if f.Pass() != "" {
		e.key("pass").string(f.Pass())
	}
	if address, ok := f.Address(); ok {
		e.key("address").string(words.Address(address))
		e.key("unresolved").addresses(f.Unresolved()...)
	}
	return e
}

// close ends the object of a line.
func (e encoder) close() { e.WriteString("}\n") }

// key writes the start of any member of an object but the first.
func (e encoder) key(name string) encoder {
	out := append(e.AvailableBuffer(), `,"`...)
	out = append(out, name...)
	e.Write(append(out, `":`...))
	return e
}

// comma writes a comma before item i of a list, unless it is the first.
func (e encoder) comma(i int) {
	if i > 0 {
		e.WriteByte(',')
	}
}

func (e encoder) null()           { e.WriteString("null") }
func (e encoder) int(n int)       { e.Write(strconv.AppendInt(e.AvailableBuffer(), int64(n), 10)) }
func (e encoder) bool(b bool)     { e.WriteString(strconv.FormatBool(b)) }
func (e encoder) string(s string) { e.Write(appendString(e.AvailableBuffer(), s)) }

func appendString(out []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := stdjson.Marshal(s) // a string cannot fail
			return append(out, quoted...)
		}
	}
	out = append(out, '"')
	out = append(out, s...)
	return append(out, '"')
}

func (e encoder) stringOrNull(s string) {
	if s == "" {
		e.null()
	} else {
		e.string(s)
	}
}

// list writes items, each with write.
func list[T any](e encoder, items []T, write func(T)) {
	e.WriteByte('[')
	for i, item := range items {
		e.comma(i)
		write(item)
	}
	e.WriteByte(']')
}

func (e encoder) addresses(addresses ...uint64) {
	list(e, addresses, func(address uint64) { e.string(words.Address(address)) })
}

func (e encoder) block(n graph.Node) {
	if n == graph.None {
		e.null()
	} else {
		e.string(e.f.BlockName(n))
	}
}

func (e encoder) blocks(nodes []graph.Node) {
	e.WriteByte('[')
	for i, n := range nodes {
		e.comma(i)
		e.string(e.f.BlockName(n))
	}
	e.WriteByte(']')
}

// openNested starts the object of a loop or cycle.
func (e encoder) openNested(header, parent graph.Node, depth int) {
	e.WriteString(`{"header":`)
	e.block(header)
	e.key("parent").block(parent)
	e.key("depth").int(depth)
}

func (e encoder) location(l *source.Location) {
	if l == nil {
		e.null()
		return
	}
	e.WriteString(`{"file":`)
	e.string(l.File)
	e.key("line").int(l.Line)
	e.key("column").int(l.Column)
	if len(l.InlinedAt) > 0 {
		e.key("inlined_at").locations(l.InlinedAt)
	}
	e.WriteByte('}')
}

func (e encoder) locations(locations []source.Location) {
	list(e, locations, func(l source.Location) { e.location(&l) })
}
