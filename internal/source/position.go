package source

import (
	"errors"
	"io/fs"
	"strconv"
	"strings"
)

// A Location is a position in source code.
type Location struct {
	File string
	// Directory is where the compiler ran, if the input says so. A relative File
	// starts there.
	Directory    string
	Line, Column int // Column is 0 if unknown
	// Function is the function that this position was written in, in readable
	// form and as fully qualified as the input allows, or "".
	Function  string
	InlinedAt []Location // the call sites, innermost first
}

// String formats l as file:line:column.
func (l Location) String() string {
	text := l.File + ":" + strconv.Itoa(l.Line)
	if l.Column != 0 {
		text += ":" + strconv.Itoa(l.Column)
	}
	return text
}

// An Error is a fault in an input, or a note on a part of it that was left out.
// Line and Column count from 1, Column in bytes; Line is 0 for the whole file.
type Error struct {
	File         string
	Line, Column int
	Message      string
	// Foreign is set if the input does not even start as its format does, so that
	// another format may know better what to say.
	Foreign bool
	// Unsupported is set if the input is sound, but of a kind that its reader does not
	// take, such as a program for another architecture.
	Unsupported bool
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return Location{File: e.File, Line: e.Line, Column: e.Column}.String() + ": " + e.Message
}

// ErrorAt returns a fault at an offset in the text of a file.
func ErrorAt(file, text string, offset int, message string) *Error {
	before := text[:offset]
	return &Error{
		File:    file,
		Line:    1 + strings.Count(before, "\n"),
		Column:  offset - strings.LastIndexByte(before, '\n'),
		Message: message,
	}
}

// In makes err a fault of the named file, unless it is a fault of an input already.
func In(file string, err error) error {
	if _, ok := errors.AsType[*Error](err); ok {
		return err
	}
	if inPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = inPath.Err
	}
	return &Error{File: file, Message: err.Error()}
}
