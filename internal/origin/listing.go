package origin

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/source"
)

// A Routine is a function as it is written. A compiled function may have loops of
// several, through inlining.
type Routine struct {
	Path     string // of its file, as it can be opened; "" if that is not there
	Function string
}

// A Line is one line of a routine.
type Line struct {
	Routine int // its index in the Listing
	Number  int
}

// A Listing finds the source lines of one compiled function's loops. It takes in
// the routines that they were written in, and no others, so that a loop is not
// listed with all that was inlined into it.
type Listing struct {
	Routines []Routine

	f     *facts.Function
	owns  func(source.Location) bool
	index map[routineKey]int
}

type routineKey struct{ file, directory, function string }

func routineOf(at source.Location) routineKey { return routineKey{at.File, at.Directory, at.Function} }

// NewListing returns an empty Listing. owns is Owner.Owns, or what stands for it.
func NewListing(f *facts.Function, owns func(source.Location) bool) *Listing {
	return &Listing{f: f, owns: owns}
}

// Lead returns the frame of a position that a report names: the innermost in the
// user's own code, or else the innermost.
func (l *Listing) Lead(at source.Location) source.Location {
	frames := at.Frames()
	own := slices.IndexFunc(frames, func(at source.Location) bool { return at.Line > 0 && l.owns(at) })
	return frames[max(own, 0)]
}

// Add takes in a loop at a position, and returns the lines of its statement: in
// its Lead, and then in the library, if it was inlined from one.
func (l *Listing) Add(at source.Location) []Line {
	return slices.Compact([]Line{l.add(l.Lead(at)), l.add(at)})
}

func (l *Listing) add(at source.Location) Line {
	i, ok := l.index[routineOf(at)]
	if !ok {
		if l.index == nil {
			l.index = make(map[routineKey]int)
		}
		i = len(l.Routines)
		l.index[routineOf(at)] = i
		l.Routines = append(l.Routines, Routine{strings.Clone(l.find(at.Path())), strings.Clone(at.Function)})
	}
	return Line{i, at.Line}
}

// find looks for a source file. If the input does not say where its compiler ran,
// that was most likely in the input's folder, or else in the working one.
func (l *Listing) find(path string) string {
	candidates := []string{path}
	if !filepath.IsAbs(path) && !l.f.IsSource() {
		candidates = []string{filepath.Join(filepath.Dir(l.f.File()), path), path}
	}
	if i := slices.IndexFunc(candidates, source.IsExcerptable); i >= 0 {
		return candidates[i]
	}
	return ""
}

// Lines returns the lines of the Routines that some positions are on, or were inlined
// at: each once, and in order.
func (l *Listing) Lines(positions ...*source.Location) (lines []Line) {
	add := func(at source.Location) {
		if i, ok := l.index[routineOf(at)]; ok && at.Line > 0 {
			lines = append(lines, Line{i, at.Line})
		}
	}
	for _, at := range positions {
		if at == nil {
			continue
		}
		add(*at)
		for _, site := range at.InlinedAt {
			add(site)
		}
	}
	slices.SortFunc(lines, CompareLines)
	return slices.Compact(lines)
}

// Heat adds up, for each line of the Routines, the Total of the instructions that have it
// among their Lines. Recursion can count a sample for two of them, so 1 is the limit.
func (l *Listing) Heat(heat *FunctionHeat) map[Line]float64 {
	shares := make(map[Line]float64)
	for n := range l.f.Graph().Nodes() {
		instructions := heat.Instructions(n)
		if instructions == nil {
			continue
		}
		for i, at := range l.f.InstructionLocations(n) {
			for _, line := range l.Lines(at) {
				if share := instructions[i].Total; share > 0 {
					shares[line] = min(shares[line]+share, 1)
				}
			}
		}
	}
	return shares
}

// CompareLines orders lines by routine and number.
func CompareLines(a, b Line) int { return cmp.Or(a.Routine-b.Routine, a.Number-b.Number) }
