package llvm

import (
	"strings"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/source"
)

// BlockText returns the lines of a block, without its label, comments that
// stand alone and debug records.
func (f *function) BlockText(n graph.Node) []string {
	if f.Text == "" || int(n) >= len(f.Blocks) {
		return nil
	}
	end := int32(len(f.Text) - 1)
	if int(n)+1 < len(f.Blocks) {
		end = f.Offsets[n+1].Start
	}
	text := f.Text[f.Offsets[n].Start:end]
	lines := make([]string, 0, strings.Count(text, "\n"))
	p := syntax.Parser{Lexer: syntax.Lex(text)}
	p.Accept(syntax.Label)
	if !strings.Contains(text, "dbg") && !strings.Contains(text, "*/") { // so whole lines are all there is to drop
		return appendCode(lines, text[p.Tok.Start:])
	}
	for !p.Op.IsTerminator() {
		start := p.Tok.Start
		if syntax.Catch(p.Instruction) != nil {
			return appendCode(lines, text[start:])
		}
		if p.Op != syntax.OpDebug {
			lines = appendCode(lines, text[start:syntax.LineEnd(text, p.PrevEnd)])
		}
	}
	return lines
}

func appendCode(lines []string, code string) []string {
	for line := range strings.Lines(code) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != ';' && !strings.HasPrefix(line, "uselistorder") {
			lines = append(lines, line)
		}
	}
	return lines
}

// LocateInstructions reads the !dbg attachment on each line of a block.
func (f *function) LocateInstructions(n graph.Node) []*source.Location {
	if !f.HasLocations() {
		return nil
	}
	lines := f.BlockText(n)
	positions := make([]*source.Location, len(lines))
	for i, line := range lines {
		if !strings.Contains(line, "!dbg") {
			continue
		}
		syntax.Catch(func() {
			l := syntax.Lex(line)
			for l.Kind != syntax.EOF && l.Text() != "!dbg" {
				l.Next()
			}
			if l.Accept(syntax.Meta) {
				positions[i] = f.Module.Location(attachedNode(l, line))
			}
		})
	}
	return positions
}

// attachedNode returns the reference that l is at, or else the rest of the line,
// which starts with a node that is written in place.
func attachedNode(l syntax.Lexer, line string) string {
	if text := l.Text(); len(text) > 1 && syntax.IsDigit(text[1]) {
		return text
	}
	return line[l.Tok.Start:]
}
