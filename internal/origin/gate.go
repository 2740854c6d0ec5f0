package origin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gyre/gyre/internal/source"
)

// A Target names loops that must be vectorised.
type Target struct {
	File string // the end of a path
	// The loops are on the first of these lines that has any.
	Line, LastLine int
}

// ParseTarget reads FILE:LINE.
func ParseTarget(text string) (Target, error) {
	colon := strings.LastIndexByte(text, ':')
	line, err := strconv.Atoi(text[colon+1:])
	if colon <= 0 || err != nil || line < 1 {
		return Target{}, fmt.Errorf("%q is not FILE:LINE, as in kernel.c:42", text)
	}
	return Target{File: source.Location{File: text[:colon]}.Path(), Line: line, LastLine: line}, nil
}

// A Failure is a target that is not met.
type Failure struct {
	Target
	Loop *Loop // that is not vectorised everywhere; nil if there is no loop
	// Nearest is, if there is no loop, the closest in that file, or nil if it has none.
	Nearest *source.Location
}

// Gate returns the ways in which loops fall short of a target.
func Gate(loops []*Loop, t Target, folder string) (failures []Failure) {
	var found []*Loop
	for line := t.Line; line <= t.LastLine && found == nil; line++ {
		found = loopsAt(loops, t, line, folder)
	}
	if found == nil {
		return []Failure{{Target: t, Nearest: nearest(loops, t, folder)}}
	}
	// Of a nest on one line, only the innermost loops can be meant.
	if inner := slices.DeleteFunc(slices.Clone(found), func(l *Loop) bool { return l.Fate().Outer }); len(inner) > 0 {
		found = inner
	}
	for _, l := range found {
		if !l.Fate().Vectorized() {
			failures = append(failures, Failure{Target: t, Loop: l})
		}
	}
	return failures
}

func (t Target) isIn(at source.Location, folder string) bool {
	file := at.Path()
	return EndsWith(file, t.File) || source.Location{File: file, Directory: folder}.Path() == t.File
}

// loopsAt returns the loops of a line, with the library's loops that are written on it.
func loopsAt(loops []*Loop, t Target, line int, folder string) (found []*Loop) {
	matches := func(at source.Location) bool { return at.Line == line && t.isIn(at, folder) }
	for _, l := range loops {
		if l.Location != nil && (matches(*l.Location) || slices.ContainsFunc(l.Via, matches)) {
			found = append(found, l)
		}
	}
	return found
}

func nearest(loops []*Loop, t Target, folder string) (best *source.Location) {
	distance := func(at *source.Location) int { return max(at.Line-t.Line, t.Line-at.Line) }
	for _, l := range loops {
		if l.Location != nil && t.isIn(*l.Location, folder) && (best == nil || distance(l.Location) < distance(best)) {
			best = l.Location
		}
	}
	return best
}

// Position returns that of the loop, or else of the target.
func (f Failure) Position() source.Location {
	if f.Loop != nil {
		return *f.Loop.Location
	}
	return source.Location{File: f.File, Line: f.Line}
}
