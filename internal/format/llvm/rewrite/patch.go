package rewrite

import (
	"strconv"

	"github.com/gyre/gyre/internal/format/llvm/syntax"
)

// A patcher makes a new text out of an old one, from front to back. What has not
// changed is not even copied: long runs of the old text become parts of the new.
type patcher struct {
	old     string
	newline string
	out     *moduleWriter // receives the parts; if it is nil, they are collected
	parts   []string
	partEnd byte   // the last byte of the last part
	fresh   []byte // the part being written
	// The old text before at has been kept or skipped. That from kept on follows fresh.
	kept, at int32
}

const (
	minRun  = 256      // a shorter run of the old text is cheaper to copy than to refer to
	maxPart = 64 << 10 // so that a huge function needs no huge buffer
)

// keep writes the old text up to pos, unless that has been passed.
func (p *patcher) keep(pos int32) { p.at = max(p.at, pos) }

// skip leaves out the old text up to pos.
func (p *patcher) skip(pos int32) {
	p.separateFrom(p.old[pos:])
	p.kept, p.at = pos, pos
}

func (p *patcher) flush() {
	if p.kept == p.at && len(p.fresh) < maxPart {
		return
	}
	run := p.old[p.kept:p.at]
	p.kept = p.at
	if len(run) >= minRun {
		p.endPart()
		p.partEnd = run[len(run)-1]
		if p.out != nil {
			p.out.write(run, false)
		} else {
			p.parts = append(p.parts, run)
		}
		return
	}
	p.fresh = append(p.fresh, run...)
	if len(p.fresh) >= maxPart {
		p.endPart()
	}
}

func (p *patcher) endPart() {
	if len(p.fresh) == 0 {
		return
	}
	p.partEnd = p.fresh[len(p.fresh)-1]
	if p.out != nil {
		p.out.writeBytes(p.fresh)
	} else {
		p.parts = append(p.parts, string(p.fresh))
	}
	p.fresh = p.fresh[:0]
}

func (p *patcher) write(texts ...string) {
	p.flush()
	for _, text := range texts {
		p.fresh = append(p.fresh, text...)
	}
}

func (p *patcher) writeNumber(prefix string, n int64) {
	p.write(prefix)
	p.fresh = strconv.AppendInt(p.fresh, n, 10)
}

// writeApart is write for text that starts a token.
func (p *patcher) writeApart(text string) {
	p.separateFrom(text)
	p.write(text)
}

// separateFrom writes a space if next would otherwise continue the last token.
func (p *patcher) separateFrom(next string) {
	if syntax.RunsInto(p.lastByte(), next) {
		p.write(" ")
	}
}

// lastByte returns the last that has been written or kept.
func (p *patcher) lastByte() byte {
	p.flush()
	if n := len(p.fresh); n > 0 {
		return p.fresh[n-1]
	}
	return p.partEnd
}

// startLine ends the line, unless it is empty.
func (p *patcher) startLine() {
	if p.lastByte() != '\n' {
		p.write(p.newline)
	}
}

// finish hands on what is left.
func (p *patcher) finish() {
	p.flush()
	p.endPart()
}
