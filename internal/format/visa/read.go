// Package visa reads .visaasm, the text form of Intel's virtual GPU instruction
// set, and divides it into the blocks that the Intel Graphics Compiler does.
package visa

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

const notVISA = "not vISA text, which has a .kernel or .global_function line before its code; " +
	"IGC_ShaderDumpEnable=1 ocloc compile writes .visaasm files"

// maxLines limits the lines of a file that are not blank or comments.
const maxLines = 4_000_000

// A file is one input, with its comments blanked.
type file struct {
	name, text string
	Options
}

// A unit is a kernel or a global function, with its subroutines.
type unit struct {
	*file
	name       string
	at         span
	decls      []span
	statements []statement // by instruction number
	routines   []*routine
	blocks     []*block // by block number
}

// A span is part of a line of the file.
type span struct {
	text         string
	line, offset int
}

// A statement is a label or an instruction.
type statement struct {
	span
	label     string // if it is one
	predicate span
	op        string // with its suffixes
	size      span   // inside the parentheses of (M1, 8)
	operands  span
	source    *source.Location // what FILE and LOC last said
}

// A routine is the entry of a unit, or a subroutine.
type routine struct {
	name        string
	at          span
	first       int // statement
	entry, exit *block
}

// Read reads the units of one file.
func (o *Options) Read(src *source.File, _ ir.Options) (*ir.Module, error) {
	text, err := io.ReadAll(src.Text())
	if err != nil {
		return nil, err
	}
	f := &file{name: src.Name, Options: *o}
	unclosed := blankComments(text)
	f.text = string(text)
	units, err := f.parse()
	if unclosed >= 0 && len(units) > 0 {
		err = f.errorAt(span{offset: unclosed}, "this comment has no end")
	}
	if err != nil {
		return nil, err
	}
	module := new(ir.Module)
	for _, u := range units {
		if err := u.buildBlocks(); err != nil {
			return nil, err
		}
		module.Functions = append(module.Functions, u.functions()...)
	}
	return module, nil
}

// blankComments turns comments into spaces. It returns the offset of one that
// does not end, or -1.
func blankComments(text []byte) (unclosed int) {
	var state byte // the last byte of what opened a string or a comment
	for i, c := range text {
		next := byte(0)
		if i+1 < len(text) {
			next = text[i+1]
		}
		switch {
		case c == '\n':
			if state != '*' {
				state = 0
			}
		case state == '*' && c == '*' && next == '/':
			state, text[i], text[i+1] = 0, ' ', ' '
		case state == '*' || state == '/':
			text[i] = ' '
		case c == '"':
			state ^= '"'
		case state == 0 && c == '/' && (next == '/' || next == '*'):
			state, unclosed, text[i], text[i+1] = next, i, ' ', ' '
		}
	}
	if state != '*' {
		return -1
	}
	return unclosed
}

func (f *file) errorAt(at span, format string, args ...any) error {
	return source.ErrorAt(f.name, f.text, at.offset, fmt.Sprintf(format, args...))
}

// from drops the first n bytes of s, and the spaces after them.
func (s span) from(n int) span {
	rest := strings.TrimLeftFunc(s.text[n:], unicode.IsSpace)
	return span{rest, s.line, s.offset + len(s.text) - len(rest)}
}

// word splits s at its first space or byte of stops.
func (s span) word(stops string) (word string, rest span) {
	end := strings.IndexFunc(s.text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(stops, r) })
	if end < 0 {
		end = len(s.text)
	}
	return s.text[:end], s.from(end)
}

// group splits off a leading "(…)", and returns what is inside.
func (f *file) group(s span) (inside, rest span, err error) {
	if !strings.HasPrefix(s.text, "(") {
		return span{"", s.line, s.offset}, s, nil
	}
	end := strings.IndexByte(s.text, ')')
	if end < 0 {
		return s, s, f.errorAt(s, "this parenthesis is not closed")
	}
	return span{strings.TrimSpace(s.text[:end]), s.line, s.offset}.from(1), s.from(end + 1), nil
}

// A parser divides lines into units, routines and statements.
type parser struct {
	*file
	units  []*unit
	*unit  // the last of units
	source source.Location
	shared *source.Location // a copy of source, once that is whole
}

func (f *file) parse() ([]*unit, error) {
	p, number, offset, filled := &parser{file: f}, 0, 0, 0
	for text := range strings.Lines(f.text) {
		number++
		line := span{strings.TrimRightFunc(text, unicode.IsSpace), number, offset}.from(0)
		offset += len(text)
		if line.text == "" {
			continue
		}
		var err error
		if filled++; filled > maxLines {
			err = f.errorAt(line, "more than the limit of %d lines of code; split the file", maxLines)
		} else if strings.HasPrefix(line.text, ".") {
			err = p.directive(line)
		} else {
			err = p.code(line)
		}
		if err != nil {
			return p.units, err
		}
	}
	if p.unit == nil {
		return nil, &source.Error{File: f.name, Message: notVISA}
	}
	return p.units, nil
}

func (p *parser) directive(line span) error {
	keyword, rest := line.word(`"`)
	name := strings.Trim(rest.text, `"`)
	switch {
	case keyword == ".kernel" || keyword == ".global_function":
		p.unit = &unit{file: p.file, name: name, at: line}
		p.units, p.source, p.shared = append(p.units, p.unit), source.Location{}, nil
	case keyword == ".version" || keyword == ".funcdecl":
	case p.unit == nil:
		return p.errorAt(line, notVISA)
	case keyword == ".decl":
		p.decls = append(p.decls, rest)
	case keyword == ".function":
		p.routines = append(p.routines, &routine{name: name, at: line, first: len(p.statements)})
	}
	return nil
}

func (p *parser) code(line span) (err error) {
	if p.unit == nil {
		return p.errorAt(line, notVISA)
	}
	if p.routines == nil { // the entry needs no .function
		p.routines = []*routine{{name: p.unit.name, at: p.at}}
	}
	if name, rest := line.word(":("); name != "" && strings.HasPrefix(rest.text, ":") {
		p.statements = append(p.statements, statement{span: line, label: name})
		if line = rest.from(1); line.text == "" {
			return nil
		}
	}
	s, rest := statement{span: line}, line
	if s.predicate, rest, err = p.group(rest); err != nil {
		return err
	}
	opAt := rest
	if s.op, rest = rest.word(`("`); !isOpcode(s.op) {
		return p.errorAt(opAt, "expected an instruction, a label or a directive")
	}
	s.op = strings.ToLower(s.op)
	if s.size, s.operands, err = p.group(rest); err != nil {
		return err
	}
	switch s.op {
	case "file":
		p.source.File = strings.Trim(s.operands.text, `"`)
	case "loc":
		if p.source.Line, err = strconv.Atoi(s.operands.text); err != nil {
			return p.errorAt(s.operands, "expected a line number")
		}
	}
	if s.isDebug() {
		if p.shared = nil; p.source.File != "" && p.source.Line > 0 {
			p.shared = new(p.source)
		}
	}
	s.source = p.shared
	p.statements = append(p.statements, s)
	return nil
}

func isOpcode(word string) bool {
	return word != "" && isLetter(word[0]) && !strings.ContainsFunc(word, func(r rune) bool {
		return r > unicode.MaxASCII || !isLetter(byte(r)) && !isDigit(byte(r)) && r != '_' && r != '.'
	})
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// isDebug reports whether s only gives a source position.
func (s *statement) isDebug() bool { return s.op == "file" || s.op == "loc" }

// opcode is the operation without its suffixes.
func (s *statement) opcode() string {
	opcode, _, _ := strings.Cut(s.op, ".")
	return opcode
}

// lanes reads "M5_NM, 16" or "16".
func (s *statement) lanes() (first, count int, ok bool) {
	size := s.size.text
	if mask, rest, found := strings.Cut(size, ","); found {
		if k, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(mask), "M"), "_NM")); err == nil && mask[0] == 'M' && 0 < k && k <= 8 {
			first = 4 * (k - 1)
		}
		size = strings.TrimSpace(rest)
	}
	count, err := strconv.Atoi(size)
	return first, count, err == nil && 0 < count && count <= maxLanes
}
