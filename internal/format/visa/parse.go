package visa

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

const notVISA = "not vISA text, which has a .kernel or .global_function line before its code; " +
	"IGC_ShaderDumpEnable=1 ocloc compile writes .visaasm files"

// A parser divides lines into units, routines and statements.
type parser struct {
	*file
	units  []*unit
	*unit  // the last of units
	open   *scope
	source source.Location
	shared *source.Location // a copy of source, once that is whole
	quotas struct{ items, names, routines quota }
}

func (f *file) parse() ([]*unit, error) {
	p := &parser{file: f}
	p.quotas.items = quota{what: "instructions, labels and directives", limit: maxItems}
	p.quotas.names = quota{what: "names", limit: maxNames}
	p.quotas.routines = quota{what: "kernels and functions", limit: maxRoutines}
	for line := range lines(f.text) {
		if err := p.line(line); err != nil {
			return p.units, err
		}
	}
	if p.unit == nil {
		return nil, &source.Error{File: f.name, Message: notVISA}
	}
	return p.units, p.allClosed()
}

func (p *parser) line(line span) (err error) {
	if len(line.text) > maxLine && p.unit == nil {
		return p.foreign(line)
	}
	if len(line.text) > maxLine {
		return p.errorAt(line, "this line is longer than the limit of %d MiB", maxLine>>20)
	}
	count := 0
	for range names(line.text) {
		count++
	}
	if err := p.spend(&p.quotas.names, count, line); err != nil {
		return err
	}
	for line.text != "" && err == nil {
		if err := p.spend(&p.quotas.items, 1, line); err != nil {
			return err
		}
		line, err = p.item(line)
	}
	return err
}

func (p *parser) foreign(at span) error {
	err := source.ErrorAt(p.file.name, p.text, at.offset, notVISA)
	err.Foreign = true
	return err
}

// item reads the brace, label, directive or instruction that starts a line.
func (p *parser) item(line span) (rest span, err error) {
	if p.unit == nil && line.text[0] != '.' {
		return line, p.foreign(line)
	}
	if line.text[0] == '{' || line.text[0] == '}' {
		return line.from(1), p.brace(line)
	}
	if name, after := line.word(`:("`); name != "" && name[0] != '.' && strings.HasPrefix(after.text, ":") {
		p.add(statement{span: line, label: name})
		return after.from(1), nil
	}
	end := itemEnd(line.text)
	if line.text[0] == '.' {
		return line.from(end), p.directive(line.upTo(end))
	}
	return line.from(end), p.instruction(line.upTo(end))
}

// itemEnd returns the index of the first brace that closes a scope, rather than
// a list such as attrs={…}, or else the length of the line.
func itemEnd(line string) int {
	depth, inString := 0, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return len(line)
}

func (p *parser) brace(at span) error {
	switch {
	case at.text[0] == '}' && p.open == nil:
		return p.errorAt(at, "this brace closes no scope")
	case at.text[0] == '}':
		p.open = p.open.parent
	case p.open == nil:
		p.open = &scope{at: at, depth: 1}
	case p.open.depth == maxNesting:
		return p.errorAt(at, "scopes are nested more than %d deep", maxNesting)
	default:
		p.open = &scope{parent: p.open, at: at, depth: p.open.depth + 1}
	}
	return nil
}

func (p *parser) allClosed() error {
	if p.open != nil {
		return p.errorAt(p.open.at, "this brace is not closed")
	}
	return nil
}

func (p *parser) directive(line span) error {
	keyword, rest := line.word(`"`)
	switch {
	case keyword == ".kernel" || keyword == ".global_function":
		p.unit = &unit{file: p.file, name: unquote(rest.text), at: line}
		p.units, p.source, p.shared = append(p.units, p.unit), source.Location{}, nil
		return cmp.Or(p.allClosed(), p.spend(&p.quotas.routines, 1, line))
	case keyword == ".version" || keyword == ".funcdecl":
	case p.unit == nil:
		return p.foreign(line)
	case keyword == ".decl":
		p.decls = append(p.decls, declaration{rest, p.open})
	case keyword == ".function":
		p.routines = append(p.routines, &routine{name: unquote(rest.text), at: line, first: len(p.statements)})
		return p.spend(&p.quotas.routines, 1, line)
	case keyword == ".file" || keyword == ".loc": // other spellings of two instructions
		return p.debug(statement{span: line, op: keyword[1:], operands: rest})
	case keyword == ".kernel_attr":
		if size, ok := strings.CutPrefix(squeeze(rest.text), "SimdSize="); ok {
			p.simdSize = small(size)
		}
	}
	return nil
}

func (p *parser) add(s statement) {
	if p.routines == nil { // the entry needs no .function
		p.routines = []*routine{{name: p.unit.name, at: p.at}}
	}
	s.scope, s.source = p.open, p.shared
	if len(p.statements) == cap(p.statements) {
		p.statements = slices.Grow(p.statements, len(p.statements)) // append would add only a quarter
	}
	p.statements = append(p.statements, s)
}

func (p *parser) instruction(line span) (err error) {
	s := statement{span: line}
	var opAt, rest span
	s.predicate, opAt, err = p.group(line)
	if err != nil {
		return err
	}
	s.op, rest = opAt.word(`("`)
	if !isOpcode(s.op) {
		return p.errorAt(opAt, "expected an instruction, a label or a directive")
	}
	s.op = strings.ToLower(s.op)
	if strings.HasSuffix(s.op, ".") { // the suffix is an expression, as in raw_sendg.(1+2)
		_, rest, err = p.group(rest)
		if err != nil {
			return err
		}
	}
	s.size, s.operands, err = p.group(rest)
	switch {
	case err != nil:
		return err
	case s.isDebug():
		return p.debug(s)
	case s.opcode() == "switchjmp":
		if err := p.spend(&p.quotas.items, len(switchLabels(s.operands.text)), line); err != nil {
			return err
		}
	}
	p.add(s)
	return nil
}

// debug adds an instruction that gives the file or the line of those after it.
func (p *parser) debug(s statement) error {
	if s.op == "file" {
		p.source.File = unquote(s.operands.text)
	} else {
		line, err := strconv.Atoi(s.operands.text)
		if err != nil {
			return p.errorAt(s.operands, "expected a line number")
		}
		p.source.Line = line
	}
	p.shared = nil
	if p.source.File != "" && p.source.Line > 0 {
		p.shared = new(p.source)
	}
	p.add(s)
	return nil
}

// isOpcode accepts such as mov, cmp.lt, rt_write_3d.<LRTW> and sample_unorm.R.8-full.
func isOpcode(word string) bool {
	opcode, suffixes, _ := strings.Cut(word, ".")
	holdsOnly := func(text, punctuation string) bool {
		return !slices.ContainsFunc([]byte(text), func(c byte) bool { return !isNamePart(c) && strings.IndexByte(punctuation, c) < 0 })
	}
	return opcode != "" && isLetter(opcode[0]) && holdsOnly(opcode, "") && holdsOnly(suffixes, ".<>-")
}

// switchLabels returns the labels in the last parentheses of a switchjmp, which
// commas or spaces separate.
func switchLabels(operands string) []string {
	open := strings.LastIndexByte(operands, '(')
	if open < 0 || !strings.HasSuffix(operands, ")") {
		return nil
	}
	return strings.Fields(strings.ReplaceAll(operands[open+1:len(operands)-1], ",", " "))
}
