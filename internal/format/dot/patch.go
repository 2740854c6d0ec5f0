package dot

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// A patcher collects changes to a text, and lays new statements out like their
// neighbours. Patches do not overlap; those at one place keep their order.
type patcher struct {
	text, newline string
	patches       []patch
}

type patch struct {
	span
	text string
}

func (p *patcher) slice(s span) string { return p.text[s.start:s.end] }

func (p *patcher) replace(s span, text string) { p.patches = append(p.patches, patch{s, text}) }

func (p *patcher) insert(at int32, text string) { p.replace(span{at, at}, text) }

// indentation returns the space before offset at, if nothing else is on its line.
func (p *patcher) indentation(at int32) (space string, ok bool) {
	before := strings.TrimRight(p.text[:at], " \t")
	return p.text[len(before):at], strings.HasSuffix(before, "\n")
}

// insertBefore puts a statement before the one that starts at the given offset.
func (p *patcher) insertBefore(at int32, statement string) {
	gap := " "
	if space, ok := p.indentation(at); ok {
		gap = p.newline + space
	}
	p.insert(at, statement+";"+gap)
}

// insertAfter puts statements after s, on lines of their own if s has one.
func (p *patcher) insertAfter(s *statement, statements []string) {
	if len(statements) == 0 {
		return
	}
	space, startsLine := p.indentation(s.start)
	rest := strings.TrimLeft(p.text[s.stop:], " \t")
	if startsLine && strings.HasPrefix(rest, "//") {
		rest = rest[strings.IndexAny(rest, "\r\n"):] // the graph's closing brace is on a later line
	}
	at, lead, gap := s.stop, "", " "
	if startsLine && (rest[0] == '\r' || rest[0] == '\n') {
		at, gap = int32(len(p.text)-len(rest)), p.newline+space
	} else if s.stop == s.end {
		lead = ";"
	}
	p.insert(at, lead+gap+strings.Join(statements, ";"+gap)+";")
}

// insertAtEnd puts statements before the closing brace at the given offset.
func (p *patcher) insertAtEnd(brace int32, statements []string) {
	if len(statements) == 0 {
		return
	}
	outer, ok := p.indentation(brace)
	if !ok {
		p.insert(brace, " "+strings.Join(statements, "; ")+"; ")
		return
	}
	at := brace - int32(len(outer))
	above := strings.TrimRight(p.text[:at], " \t\r\n")
	above = above[strings.LastIndexByte(above, '\n')+1:]
	space := above[:len(above)-len(strings.TrimLeft(above, " \t"))]
	p.insert(at, space+strings.Join(statements, ";"+p.newline+space)+";"+p.newline)
}

func (p *patcher) write(w io.Writer) error {
	slices.SortStableFunc(p.patches, func(a, b patch) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	out := joiner{w: w}
	var done int32
	for _, patch := range p.patches {
		out.write(p.text[done:patch.start])
		out.write(patch.text)
		done = patch.end
	}
	out.write(p.text[done:])
	return out.err
}

// A joiner writes pieces of text, and keeps the names at their edges apart: without
// its attributes, "a[k=v]b" must not become one name.
type joiner struct {
	w          io.Writer
	endsInWord bool
	err        error
}

func (j *joiner) write(piece string) {
	if piece == "" || j.err != nil {
		return
	}
	if j.endsInWord && isWordByte(piece[0]) && !strings.HasPrefix(piece, "->") {
		piece = " " + piece
	}
	j.endsInWord = isWordByte(piece[len(piece)-1])
	_, j.err = io.WriteString(j.w, piece)
}
