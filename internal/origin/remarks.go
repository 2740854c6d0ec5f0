package origin

import (
	"path"
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/mangled"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/source"
)

// A spot is a line of any file of some name. A remark has no directory.
type spot struct {
	base string
	line int
}

func spotOf(at source.Location) spot { return spot{path.Base(at.Path()), at.Line} }

// A candidate is a copy that a remark may be about.
type candidate struct {
	loop *Loop
	copy *Copy // nil for a loop that only remarks tell of
	at   source.Location
}

// AddRemarks gives each remark to its loop, and adds the loops that are gone. It also
// returns how many remarks found a compiled loop.
func AddRemarks(loops []*Loop, all []remarks.Remark, owner *Owner) (more []*Loop, matched int) {
	bySpot := make(map[spot][]candidate)
	files := make(map[string][]source.Location) // a position in each, by its base name
	for _, l := range loops {
		for _, c := range l.Copies() {
			if c.Location != nil {
				bySpot[spotOf(*c.Location)] = append(bySpot[spotOf(*c.Location)], candidate{l, c, *c.Location})
				for _, at := range c.Location.Frames() {
					base := spotOf(at).base
					if !slices.ContainsFunc(files[base], func(other source.Location) bool { return other.File == at.File }) {
						files[base] = append(files[base], at)
					}
				}
			}
		}
	}
	var strays []remarks.Remark
	for _, r := range all {
		l, known := choose(bySpot[spotOf(r.At)], r)
		if !known && r.Kind == remarks.NotVectorized {
			strays = append(strays, r)
		}
		if !known && r.Kind != remarks.NotVectorized {
			at := inKnownFile(r.At, files[spotOf(r.At).base])
			l = &Loop{Location: &at, Function: mangled.Readable(r.Function), Own: owner.Owns(at)}
			bySpot[spotOf(at)] = append(bySpot[spotOf(at)], candidate{loop: l, at: at})
			loops = append(loops, l)
		}
		if l != nil {
			l.Remarks = append(l.Remarks, r)
			matched += min(len(l.Places), 1)
		}
	}
	// Only now are all loops known that are gone, whose code may open another.
	strays = slices.DeleteFunc(strays, func(r remarks.Remark) bool {
		_, known := choose(bySpot[spotOf(r.At)], r)
		return known
	})
	matched += addByOpening(loops, strays)
	// A loop that was vectorised, and of which neither code nor a remark says more, is
	// in a function that this input does not have.
	loops = slices.DeleteFunc(loops, func(l *Loop) bool { return len(l.Places) == 0 && len(l.Fate().Gone) == 0 })
	Sort(loops)
	return loops, matched
}

// InSources drops the loops that only remarks tell of, if they are in none of the
// input's source files: a folder of remarks may cover more than the input does.
func InSources(loops []*Loop, sources []source.Location) []*Loop {
	if len(sources) == 0 {
		return loops
	}
	bases := make(map[string]bool)
	for _, file := range sources {
		bases[spotOf(file).base] = true
	}
	return slices.DeleteFunc(loops, func(l *Loop) bool { return len(l.Places) == 0 && !bases[spotOf(*l.Location).base] })
}

// inKnownFile gives a remark's position the directory that it lacks, if only one of
// some files can be its own.
func inKnownFile(at source.Location, files []source.Location) source.Location {
	files = slices.DeleteFunc(slices.Clone(files), func(file source.Location) bool { return !EndsWith(file.Path(), at.Path()) })
	if len(files) > 0 && !slices.ContainsFunc(files, func(file source.Location) bool { return file.Path() != files[0].Path() }) {
		at.File, at.Directory = files[0].File, files[0].Directory
	}
	return at
}

// choose returns the loop that r is about. It is nil but known if several may be.
//
// A remark has only a loop's innermost position, which all users of a library's loop
// share, so there it must be in the same function too.
func choose(candidates []candidate, r remarks.Remark) (l *Loop, known bool) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool {
		elsewhere := c.copy != nil && len(c.loop.Via) > 0 && r.Function != "" && c.copy.In.Name != r.Function
		return elsewhere || !EndsWith(c.at.Path(), r.At.Path()) && !EndsWith(r.At.Path(), source.Location{File: c.at.File}.Path())
	})
	for _, prefer := range []func(candidate) bool{
		func(c candidate) bool { return c.at.Column == r.At.Column },
		func(c candidate) bool { return c.copy != nil && c.copy.In.Name == r.Function },
		func(c candidate) bool {
			return c.copy != nil && c.loop.isVectorizedAnywhere() == (r.Kind == remarks.Vectorized)
		},
	} {
		if slices.ContainsFunc(candidates, prefer) {
			candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return !prefer(c) })
		}
	}
	if len(candidates) == 0 {
		return nil, false
	}
	first := candidates[0]
	isEnd := r.Kind != remarks.Vectorized && r.Kind != remarks.NotVectorized
	if isEnd && first.at.Column != r.At.Column && (first.copy == nil || first.copy.Exact) {
		return nil, false // another loop of that line
	}
	if isEnd && len(first.loop.Via) > 0 || slices.ContainsFunc(candidates, func(c candidate) bool { return c.loop != first.loop }) {
		return nil, true // of some user of a library's loop, and nothing says which
	}
	return first.loop, true
}

func (l *Loop) isVectorizedAnywhere() bool {
	return slices.ContainsFunc(l.Places, (*Place).IsVectorized)
}

// EndsWith reports whether a clean path ends with the whole parts of another, which
// may start by leaving some folder.
func EndsWith(file, end string) bool {
	for strings.HasPrefix(end, "../") {
		end = end[len("../"):]
	}
	return file == end || strings.HasSuffix(file, "/"+end)
}
