// Package paste finds the LLVM IR in what people paste: logs of passes, sessions
// with prompts and banners, and IR whose names were demangled. It divides such a
// text into pieces of plain IR, line for line, and leaves those to the reader.
//
// It looks at lines, which the reader never does. So that this cannot hide
// anything, whatever it leaves out is in a note, and a line that seems to be part
// of a function is never left out: it is an error.
package paste

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/gyre/gyre/internal/source"
)

const (
	maxPiece  = 512 << 20 // bytes
	maxPieces = 250_000
	// The reader limits each piece, and these limit all together.
	maxFunctions, maxEntities = 4_000_000, 20_000_000
	// maxNoise limits the bytes that are skipped in a row, so that a file of another kind is soon refused.
	maxNoise = 16 << 20
)

// ErrNoIR says that a text is neither IR nor a log.
var ErrNoIR = errors.New("this text holds no LLVM IR")

// A place is where in the text a line lies.
type place uint8

const (
	outside place = iota
	afterBanner
	inEntity // the line before was part of one, which this one may continue
	inFunction
	inFragment
	inMachineIR
	inDiff
)

type divider struct {
	Summary
	draft
	yield func(Piece)
	line  int
	place place
	noise int // bytes skipped since the last line of IR or of a dump

	pieces, functions, entities int

	found  bool   // some IR, or a banner
	layout string // of the last module
}

// Divide calls yield with each piece of a file's text, in order. The Summary
// is of use even beside an error.
func Divide(name string, text io.Reader, yield func(Piece)) (*Summary, error) {
	d := &divider{Summary: Summary{file: name}, draft: draft{start: 1}, yield: yield}
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), maxPiece)
	lines.Split(scanWholeLines)
	for lines.Scan() {
		d.line++
		// This saves a copy of each line. What outlives the call is cloned.
		line := unsafe.String(unsafe.SliceData(lines.Bytes()), len(lines.Bytes()))
		if err := cmp.Or(d.take(line), d.checkLimits()); err != nil {
			return &d.Summary, err
		}
	}
	switch err := lines.Err(); {
	case err == bufio.ErrTooLong:
		return &d.Summary, d.tooLarge()
	case err != nil:
		return &d.Summary, err
	case !d.found:
		return &d.Summary, ErrNoIR
	}
	d.flush()
	return &d.Summary, nil
}

// scanWholeLines is bufio.ScanLines, but keeps the line ends.
func scanWholeLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, _, err = bufio.ScanLines(data, atEOF)
	if advance > 0 {
		line = data[:advance]
	}
	return advance, line, err
}

func (d *divider) errorf(format string, args ...any) error {
	return &source.Error{File: d.file, Line: d.line, Message: fmt.Sprintf(format, args...)}
}

func (d *divider) tooLarge() error {
	return d.errorf("one module of a log or a paste is larger than the limit of %d MiB", maxPiece>>20)
}

func (d *divider) checkLimits() error {
	switch {
	case len(d.text) > maxPiece:
		return d.tooLarge()
	case d.pieces > maxPieces:
		return d.errorf("more than the limit of %d dumps; choose some with -print-changed or -filter-print-funcs", maxPieces)
	case d.functions > maxFunctions || d.entities > maxEntities:
		return d.errorf("more than the limit of %d functions or %d other definitions", maxFunctions, maxEntities)
	case d.noise > maxNoise && !d.found:
		return ErrNoIR
	case d.noise > maxNoise:
		return d.errorf("more than the limit of %d MiB in a row is not LLVM IR", maxNoise>>20)
	}
	return nil
}

// take handles one line, with its line end.
func (d *divider) take(raw string) error {
	line := strings.TrimSpace(raw)
	if line == "" && (d.place != afterBanner || !isDiff(raw)) {
		d.noise += len(raw)
		d.add(raw)
		return nil
	}
	if banner, ok := parseBanner(line); ok {
		return d.takeBanner(banner, raw)
	}
	switch d.place {
	case inFunction:
		return d.takeBody(raw, line)
	case afterBanner:
		if isDiff(raw) {
			d.leaveOut(inDiff, &d.diffs)
			return nil
		}
		if strings.HasPrefix(line, "(loop: ") { // the end of the banner, under -print-loop-func-scope
			d.add("\n")
			return nil
		}
	case inEntity:
		if d.continuesEntity(line) {
			d.addCode(raw)
			d.open = isOpen(line)
			return nil
		}
	case inFragment, inMachineIR, inDiff:
		if d.continuesOmission(raw, line) {
			d.noise = 0
			d.add("\n")
			return nil
		}
	}
	d.place = outside
	return d.takeOutside(raw, line)
}

// isDiff reports whether the first line of a dump is that of a diff.
func isDiff(raw string) bool {
	return hasAnyPrefix(raw, "+", "-", "\x1b[", " \n", " \r\n", " # Machine code")
}

func (d *divider) takeBanner(b Banner, raw string) error {
	isComment := raw[0] == ';'
	if !isComment || d.hasCode {
		d.depart("this is a log of passes")
	}
	d.endPiece()
	d.found, d.noise, d.place = true, 0, afterBanner
	d.banner = Banner{Pass: strings.Clone(b.Pass), Before: b.Before}
	switch {
	case startsFunction(b.rest): // the old pass manager omits a line end
		return d.take(b.rest + "\n")
	case isComment:
		d.add(raw)
	default:
		d.add("\n")
	}
	return nil
}

// takeBody handles a line of a function. Only a compiler's message is skipped
// there. If one has a terminator in it, either choice could change the graph.
func (d *divider) takeBody(raw, line string) error {
	switch {
	case !mayBeDiagnostic(raw, line) || !isDiagnostic(line):
		d.addToFunction(raw)
	case hasTerminator(line):
		return d.errorf("cannot tell whether this line is a compiler's message or part of the function")
	default:
		d.skip(raw)
	}
	return nil
}

func (d *divider) addToFunction(raw string) {
	d.place = inFunction
	if endsFunction(strings.TrimSpace(d.addCode(raw))) {
		d.place = outside
	}
}

// continuesEntity allows for constants and nodes that are written over several lines.
func (d *divider) continuesEntity(line string) bool {
	if startsFunction(line) || startsEntity(line) {
		return false
	}
	return d.open || hasAnyPrefix(line, "}", "]", ")")
}

// continuesOmission reports whether line belongs to the dump that is being left out.
func (d *divider) continuesOmission(raw, line string) bool {
	if startsFunction(line) || startsModule(line) {
		return false
	}
	switch d.place {
	case inMachineIR:
		if strings.HasPrefix(line, "# End machine code") {
			d.place = outside
		}
		return true
	case inDiff:
		return hasAnyPrefix(raw, " ", "+", "-", "\x1b[")
	}
	return hasAnyPrefix(raw, " ", ";") || strings.HasSuffix(code(line), ":") && !isDiagnostic(line)
}

func (d *divider) takeOutside(raw, line string) error {
	switch {
	case !d.hasCode && (line == "; Preheader:" || line == "; Loop:"):
		d.yield(Piece{Line: d.line, Banner: d.banner})
		d.pieces++
		d.leaveOut(inFragment, &d.fragments)
	case strings.HasPrefix(line, "# Machine code for function "):
		d.leaveOut(inMachineIR, &d.machine)
	case startsFunction(line):
		d.divideBefore(line)
		d.addToFunction(raw)
		d.found, d.hasFunction = true, true
		d.functions++
	case line[0] == ';':
		d.divideBefore(line)
		d.add(raw)
	case startsEntity(line):
		d.takeEntity(raw, line)
	case isBinary(line):
		return d.errorf("this is binary data, not LLVM IR")
	case d.isPartOfFunction(raw, line):
		return d.errorf("this line seems to be part of a function whose 'define' is missing or does not start its line")
	default:
		d.interrupted = d.interrupted || !isDiagnostic(line)
		d.skip(raw)
	}
	return nil
}

// isPartOfFunction reports whether a line outside any function shows that one is damaged.
func (d *divider) isPartOfFunction(raw, line string) bool {
	switch {
	case line == "}":
		return d.hasCode && d.skipped.last != d.line-1
	case strings.HasPrefix("define", raw): // and the text ends here
		return true
	case strings.Contains(line, "define") && hasDefine(line):
		return true
	}
	mayHaveTerminator := strings.Contains(line, "br ") || strings.Contains(line, "re") || strings.Contains(line, "label %")
	return mayHaveTerminator && hasTerminator(line)
}

func (d *divider) takeEntity(raw, line string) {
	d.divideBefore(line)
	switch {
	case startsModule(line):
		d.found, d.hasHeader, d.layout = true, true, ""
	case isTarget(line):
		if !d.hasHeader {
			d.layout = ""
		}
		d.found, d.hasHeader = true, true
		if len(d.layout)+len(line) < 4096 { // it is repeated for every dump
			d.layout += strings.Clone(code(line)) + " "
		}
	case line[0] == '!' || strings.HasPrefix(line, "attributes"):
		d.hasTables = true
	}
	d.addCode(raw)
	d.entities++
	d.place, d.open = inEntity, isOpen(line)
}

func (d *divider) add(raw string) { d.text = append(d.text, raw...) }

// addCode returns the line as the reader gets it.
func (d *divider) addCode(raw string) string {
	if quoted := quoteNames(raw); quoted != raw {
		d.depart("the names in this IR are demangled")
		raw = quoted
	}
	d.add(raw)
	d.hasCode, d.interrupted, d.noise = true, false, 0
	return raw
}

func (d *divider) skip(raw string) {
	d.depart("this line is not LLVM IR")
	d.skipped.add(d.line)
	d.noise += len(raw)
	d.add("\n")
}

// leaveOut starts a dump that is not a whole function of LLVM IR.
func (d *divider) leaveOut(p place, count *tally) {
	d.depart("this is a log of passes")
	count.add(d.line)
	d.place, d.found = p, true
	d.add("\n")
}
