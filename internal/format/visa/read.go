// Package visa reads .visaasm, the text form of Intel's virtual GPU instruction
// set, and divides it into the blocks that the Intel Graphics Compiler does.
package visa

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/internal/source"
)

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
	simdSize   int // 0 if no attribute gives it
	decls      []declaration
	statements []statement // by instruction number
	routines   []*routine
	blocks     []*block // by block number
	dropped    []*block // those left out that branch backwards, and so may close a loop
}

// A scope is a pair of braces, such as IGC puts around inline assembly. Variables
// are local to it, and labels are not. The nil scope is the whole unit.
type scope struct {
	parent *scope
	at     span
	depth  int
}

// A declaration is what follows .decl.
type declaration struct {
	span
	scope *scope
}

// A statement is a label or an instruction.
type statement struct {
	span
	label     string // if it is one
	predicate span
	op        string // with its suffixes
	size      span   // inside the parentheses of (M1, 8)
	operands  span
	scope     *scope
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
	text, err := src.ReadText(maxText)
	if err != nil {
		return nil, err
	}
	code := []byte(text)
	unclosed := blankComments(code)
	f := &file{name: src.Name, text: string(code), Options: *o}
	units, err := f.parse()
	if unclosed >= 0 && len(units) > 0 {
		err = f.errorAt(span{offset: unclosed}, "this comment has no end")
	}
	if err != nil {
		return nil, err
	}
	module := new(ir.Module)
	var dropped []*block
	for _, u := range units {
		if err := u.buildBlocks(); err != nil {
			return nil, err
		}
		module.Functions = append(module.Functions, u.functions()...)
		dropped = append(dropped, u.dropped...)
	}
	if len(dropped) > 0 {
		module.Notes = []*source.Error{f.noteDropped(dropped)}
	}
	return module, nil
}

func (f *file) noteDropped(blocks []*block) *source.Error {
	message := "this backward branch may close a loop, but is left out, since nothing reaches it"
	if len(blocks) > 1 {
		message += fmt.Sprintf("; %d more like it", len(blocks)-1)
	}
	return &source.Error{File: f.name, Line: blocks[0].last.line, Message: message}
}

func (f *file) errorAt(at span, format string, args ...any) error {
	return source.ErrorAt(f.name, f.text, at.offset, fmt.Sprintf(format, args...))
}

// isDebug reports whether s only gives a source position.
func (s *statement) isDebug() bool { return s.op == "file" || s.op == "loc" }

// opcode is the operation without its suffixes.
func (s *statement) opcode() string {
	opcode, _, _ := strings.Cut(s.op, ".")
	return opcode
}

// stops reports whether execution does not go on after s, though it is no branch.
func (s *statement) stops() bool {
	return s.predicate.text == "" && (strings.HasSuffix(s.opcode(), "_eot") || strings.Contains(s.op, ".noreturn"))
}

// lanes reads "M5_NM, 16" or "16".
func (s *statement) lanes() (first, count int, ok bool) {
	size := s.size.text
	if mask, rest, found := strings.Cut(size, ","); found {
		digits, isMask := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(mask), "_NM"), "M")
		if k := small(digits); isMask && 0 < k && k <= 8 {
			first = 4 * (k - 1) // Mk starts at the kth group of four lanes
		}
		size = strings.TrimSpace(rest)
	}
	count, err := strconv.Atoi(size)
	return first, count, err == nil && 0 < count && count <= maxLanes
}
