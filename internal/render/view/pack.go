package view

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"io"
	"sync"
)

// chunkSize is how much is compressed together. One function alone compresses
// badly, and the script has to unpack a whole chunk to get at it.
const chunkSize = 256 << 10

// A span is a part of what a packer was given: its offset and its length.
type span [2]int64

// A packer cuts one long text into chunks, and writes each as an element of the page.
// It compresses several at once. The cuts depend on nothing but the text.
type packer struct {
	out     io.Writer
	ahead   int   // how many chunks may be under way
	size    int64 // of the text so far
	chunk   *chunk
	waiting []*chunk // oldest first
	err     error
}

type chunk struct {
	text, deflated bytes.Buffer
	element        []byte
	deflater       *flate.Writer
	done           sync.WaitGroup
}

func newPacker(out io.Writer, workers int) *packer {
	return &packer{out: out, ahead: workers, chunk: new(chunk)}
}

func (p *packer) Write(text []byte) (int, error) {
	p.size += int64(len(text))
	for rest := text; len(rest) > 0; {
		room := min(len(rest), chunkSize-p.chunk.text.Len())
		p.chunk.text.Write(rest[:room])
		rest = rest[room:]
		if p.chunk.text.Len() == chunkSize {
			p.cut()
		}
	}
	return len(text), p.err
}

// add is Write for text that is found by its span. An error shows in flush.
func (p *packer) add(text []byte) span {
	start := p.size
	p.Write(text)
	return span{start, p.size - start}
}

func (p *packer) cut() {
	p.chunk.done.Go(p.chunk.pack)
	p.waiting = append(p.waiting, p.chunk)
	if len(p.waiting) > p.ahead {
		p.chunk = p.writeOldest()
	} else {
		p.chunk = new(chunk)
	}
}

// writeOldest returns the chunk that it has written, emptied.
func (p *packer) writeOldest() *chunk {
	c := p.waiting[0]
	p.waiting = p.waiting[1:]
	c.done.Wait()
	if p.err == nil {
		_, p.err = p.out.Write(c.element)
	}
	c.text.Reset()
	return c
}

// flush ends the text, and returns the first error of any write.
func (p *packer) flush() error {
	p.cut()
	for len(p.waiting) > 0 {
		p.writeOldest()
	}
	return p.err
}

// pack cannot fail, as it writes only to memory.
func (c *chunk) pack() {
	if c.deflater == nil {
		c.deflater, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	c.deflated.Reset()
	c.deflater.Reset(&c.deflated)
	c.deflater.Write(c.text.Bytes())
	c.deflater.Close()
	c.element = append(c.element[:0], "<script type=text/plain>"...)
	c.element = base64.StdEncoding.AppendEncode(c.element, c.deflated.Bytes())
	c.element = append(c.element, "</script>\n"...)
}
