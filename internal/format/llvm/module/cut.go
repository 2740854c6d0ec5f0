package module

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unsafe"

	"github.com/gyre/gyre/internal/format/llvm/scan"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A piece is one cut of the text, with the outcome of its skim.
type piece struct {
	text   string
	buffer *[]byte // holds text, if that is only on loan
	index  int
	last   bool
	err    error // of reading
	chunk  *chunk
	fault  *syntax.Fault
}

// A cutter divides a text into pieces of about one size. Each cut is at a line
// that looks like the start of a top-level entity.
type cutter interface {
	// start returns the first bytes of the text, and whether they are all of it.
	start() (text string, whole bool)
	next() piece
	// join returns two successive texts as one. first is lasting, and so is the result.
	join(first, second string) string
}

var errTooLarge = fmt.Errorf("a function or constant is larger than the limit of %d MiB", maxEntity>>20)

// A mappedCutter cuts a text that is in memory, and copies none of it.
type mappedCutter struct {
	rest string
	size int
}

func (c *mappedCutter) start() (string, bool) { return c.rest, true }

func (c *mappedCutter) next() piece {
	end := nextEntity(c.rest[:min(len(c.rest), maxEntity+1)], c.size)
	if end > maxEntity {
		return piece{err: errTooLarge}
	}
	text := c.rest[:end]
	c.rest = c.rest[end:]
	return piece{text: text, last: c.rest == ""}
}

func (c *mappedCutter) join(first, second string) string {
	return unsafe.String(unsafe.StringData(first), len(first)+len(second)) // they lie side by side
}

// A streamCutter reads a text into buffers.
type streamCutter struct {
	text   io.Reader
	size   int
	lends  bool   // a piece is needed only until it is in the module
	rest   []byte // read, but after the last cut
	err    error  // what ended the text
	joined strings.Builder
}

var buffers = sync.Pool{New: func() any { return new([]byte) }}

// view returns b as text, which is valid until b is written again.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

func (c *streamCutter) start() (string, bool) {
	c.rest = c.fill(c.rest, min(c.size, startSize+1))
	return string(c.rest), c.err != nil
}

// fill reads until buffer has the given length, or the text ends.
func (c *streamCutter) fill(buffer []byte, length int) []byte {
	if length > cap(buffer) {
		room := max(length, min(2*len(buffer), maxEntity+c.size))
		buffer = append(make([]byte, 0, room), buffer...) // unlike slices.Grow, this touches no page that a small input leaves unused
	}
	for len(buffer) < length && c.err == nil {
		var n int
		n, c.err = c.text.Read(buffer[len(buffer):length])
		buffer = buffer[:len(buffer)+n]
	}
	return buffer
}

func (c *streamCutter) next() piece {
	buffer := buffers.Get().(*[]byte)
	text := append((*buffer)[:0], c.rest...)
	end := len(text)
	for from := c.size; end == len(text) && c.err == nil; from = len(text) {
		if len(text) > maxEntity {
			return piece{err: errTooLarge}
		}
		text = c.fill(text, from+c.size/8+1)
		end = nextEntity(view(text), from)
	}
	if c.err != nil && c.err != io.EOF {
		return piece{err: c.err}
	}
	*buffer = text
	c.rest = append(c.rest[:0], text[end:]...)
	p := piece{text: view(text[:end]), buffer: buffer, last: c.err != nil && end == len(text)}
	if !c.lends {
		p.text = strings.Clone(p.text)
		p.giveBack()
	}
	return p
}

// giveBack ends the loan of p's text, if it is one.
func (p *piece) giveBack() {
	if p.buffer != nil && cap(*p.buffer) <= 4*ChunkSize {
		buffers.Put(p.buffer)
	}
	p.buffer = nil
}

// join takes linear time in all when each result is the next call's first.
func (c *streamCutter) join(first, second string) string {
	if unsafe.StringData(first) != unsafe.StringData(c.joined.String()) {
		c.joined.Reset()
		c.joined.WriteString(first)
	}
	c.joined.Grow(len(second))
	c.joined.WriteString(second)
	return c.joined.String()
}

var entityLines = sync.OnceValue(func() *scan.Matcher {
	return scan.New(func(byte) bool { return false }, "\ndef", "\n!", "\n@")
})

// nextEntity returns the start of the first line after from that looks like the
// definition of a function, a global or a metadata node, or else len(text).
func nextEntity(text string, from int) int {
	for at := from; at < len(text); {
		at, _ = entityLines().Find(text, at)
		at++
		if at >= len(text) {
			break
		}
		line := text[at:]
		if strings.HasPrefix(line, "define ") {
			return at
		}
		if after := line[syntax.WordEnd(line, 1):]; line[0] != 'd' && strings.HasPrefix(strings.TrimPrefix(after, " "), "=") {
			return at
		}
	}
	return len(text)
}
