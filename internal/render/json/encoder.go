// Package json writes the reports for programs, one object a line.
//
// It writes piece by piece rather than marshalling, because one function's answer
// can be far larger than memory.
package json

import (
	"encoding/binary"
	stdjson "encoding/json"
	"strconv"
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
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
	e.raw(`{"file":`)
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
func (e encoder) close() { e.Put("}\n") }

// raw writes JSON as it is. Like key, it is inlined, so that a constant costs a
// few stores.
func (e encoder) raw(text string) { e.Pending = append(e.Pending, text...) }

// key writes the start of any member of an object but the first.
func (e encoder) key(name string) encoder {
	e.Pending = append(append(append(e.Pending, `,"`...), name...), `":`...)
	return e
}

// comma writes a comma before item i of a list, unless it is the first.
func (e encoder) comma(i int) {
	if i > 0 {
		e.raw(",")
	}
}

func (e encoder) null() { e.raw("null") }

func (e encoder) int(n int) {
	if uint(n) < 10 {
		e.Pending = append(e.Pending, '0'+byte(n))
	} else {
		e.Pending = strconv.AppendInt(e.Pending, int64(n), 10)
	}
}

func (e encoder) bool(b bool) {
	if b {
		e.raw("true")
	} else {
		e.raw("false")
	}
}

func (e encoder) string(s string) {
	e.Pending = appendString(e.Pending, s)
	e.Spill()
}

// isPlain has the bytes that stand for themselves in a string.
var isPlain = func() (table [256]bool) {
	for c := ' '; c <= '~'; c++ {
		table[c] = c != '"' && c != '\\'
	}
	return table
}()

// isPlainText reports whether s has only plain bytes.
func isPlainText[Text string | []byte](s Text) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if !isPlain[s[i]] {
				return false
			}
		}
		return true
	}
	faults := notPlain(binary.LittleEndian.Uint64([]byte(s[len(s)-8:]))) // the others may overlap these
	for ; len(s) > 8; s = s[8:] {
		faults |= notPlain(binary.LittleEndian.Uint64([]byte(s[:8])))
	}
	return faults == 0
}

// notPlain is 0 unless one of eight bytes is below ' ', above '~', '"' or '\\'.
func notPlain(w uint64) uint64 {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	return (w | (w - ' '*ones) | (w + ones) | ((w ^ '"'*ones) - ones) | ((w ^ '\\'*ones) - ones)) & tops
}

// appendString is quickest for a few plain bytes, which most strings are.
func appendString[Text string | []byte](out []byte, s Text) []byte {
	if n := len(s); uint(n-1) < 4 {
		// These are all its bytes, some perhaps twice. So no branch depends on the
		// length, which for the names of blocks cannot be predicted.
		a, b, c, d := s[0], s[dense.Count(n > 1)], s[2*dense.Count(n > 2)], s[n-1]
		if isPlain[a] && isPlain[b] && isPlain[c] && isPlain[d] {
			end := len(out) + n + 2
			out = append(out, '"', a, b, c, d, 0)
			out[end-1] = '"'
			return out[:end]
		}
	}
	if isPlainText(s) {
		return append(append(append(out, '"'), s...), '"')
	}
	quoted, _ := stdjson.Marshal(strings.Clone(string(s))) // a string cannot fail; the copy keeps s off the heap
	return append(out, quoted...)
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
	e.raw("[")
	for i, item := range items {
		e.comma(i)
		write(item)
	}
	e.raw("]")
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
	e.raw("[")
	for i, n := range nodes {
		e.comma(i)
		e.string(e.f.BlockName(n))
	}
	e.raw("]")
}

// openNested starts the object of a loop or cycle.
func (e encoder) openNested(header, parent graph.Node, depth int) {
	e.raw(`{"header":`)
	e.block(header)
	e.key("parent").block(parent)
	e.key("depth").int(depth)
}

func (e encoder) location(l *source.Location) {
	if l == nil {
		e.null()
		return
	}
	e.openLocation(*l)
	if len(l.InlinedAt) > 0 {
		e.key("inlined_at").locations(l.InlinedAt)
	}
	e.raw("}")
}

func (e encoder) openLocation(l source.Location) {
	e.raw(`{"file":`)
	e.string(l.File)
	e.key("line").int(l.Line)
	e.key("column").int(l.Column)
	if l.Directory != "" {
		e.key("directory").string(l.Directory)
	}
}

func (e encoder) locations(locations []source.Location) {
	list(e, locations, func(l source.Location) { e.location(&l) })
}
