package rewrite

import "strconv"

// A patcher makes a new text out of an old one, from front to back. What has not
// changed is not even copied: long runs of the old text become parts of the new.
type patcher struct {
	old      string
	newline  string
	out      *moduleWriter // receives the parts; if it is nil, they are collected
	parts    []string
	endsLine bool   // the last part does
	fresh    []byte // the part being written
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
		p.endsLine = run[len(run)-1] == '\n'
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
	p.endsLine = p.fresh[len(p.fresh)-1] == '\n'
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

// startLine ends the line, unless it is empty.
func (p *patcher) startLine() {
	p.flush()
	if n := len(p.fresh); n > 0 && p.fresh[n-1] != '\n' || n == 0 && !p.endsLine {
		p.write(p.newline)
	}
}

// finish hands on what is left.
func (p *patcher) finish() {
	p.flush()
	p.endPart()
}
