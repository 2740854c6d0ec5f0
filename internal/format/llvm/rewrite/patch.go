package rewrite

import (
	"strconv"
	"strings"
)

// A patcher makes a new text out of an old one, from front to back. What has not
// changed is not even copied: long runs of the old text become parts of the new.
type patcher struct {
	old     string
	newline string
	parts   []string
	fresh   []byte // the part being written
	// The old text before at has been kept or skipped. That from kept on follows fresh.
	kept, at int32
}

const (
	minRun  = 256      // a shorter run of the old text is cheaper to copy than to refer to
	maxPart = 63 << 10 // a huge function needs no huge buffer; with one more line, this fills whole pages
)

// keep writes the old text up to pos, unless that has been passed.
func (p *patcher) keep(pos int32) { p.at = max(p.at, pos) }

// skip leaves out the old text up to pos.
func (p *patcher) skip(pos int32) {
	p.flush()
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
		p.parts = append(p.parts, run)
		return
	}
	p.fresh = append(p.fresh, run...)
	if len(p.fresh) >= maxPart {
		p.endPart()
	}
}

func (p *patcher) endPart() {
	if len(p.fresh) > 0 {
		p.parts, p.fresh = append(p.parts, string(p.fresh)), p.fresh[:0]
	}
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

// startLine ends the line, unless it is empty.
func (p *patcher) startLine() {
	p.flush()
	if n := len(p.fresh); n > 0 && p.fresh[n-1] != '\n' || n == 0 && !strings.HasSuffix(p.parts[len(p.parts)-1], "\n") {
		p.write(p.newline)
	}
}

// finish returns the new text.
func (p *patcher) finish() []string {
	p.flush()
	p.endPart()
	return p.parts
}
