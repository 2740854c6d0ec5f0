package origin

import (
	"slices"
	"strings"

	"github.com/gyre/gyre/internal/facts"
	"github.com/gyre/gyre/internal/remarks"
	"github.com/gyre/gyre/internal/source"
)

// openingOf returns the first few positions in the header of l, without their callers.
func openingOf(f *facts.Function, l facts.Loop) (opening []source.Location) {
	const most = 8
	for _, at := range f.InstructionLocations(l.Header) {
		isSame := func(other source.Location) bool { return other.Line == at.Line && other.Column == at.Column }
		if at == nil || at.Line == 0 || len(opening) == most || slices.ContainsFunc(opening, isSame) {
			continue
		}
		opening = append(opening, source.Location{File: strings.Clone(at.File), Directory: strings.Clone(at.Directory), Line: at.Line, Column: at.Column})
	}
	return opening
}

// addByOpening gives each remark to the loop that opens at its line and column, if
// only one does, and returns how many have found one.
func addByOpening(loops []*Loop, strays []remarks.Remark) (matched int) {
	bySpot := make(map[spot][]candidate)
	for _, l := range loops {
		for _, c := range l.Copies() {
			for _, at := range c.opening {
				// A position in a library that the body calls may be that of any other loop.
				if at.File == l.Location.File && at.Line >= l.Location.Line {
					bySpot[spotOf(at)] = append(bySpot[spotOf(at)], candidate{l, c, at})
				}
			}
		}
	}
	for _, r := range strays {
		candidates := slices.DeleteFunc(slices.Clone(bySpot[spotOf(r.At)]), func(c candidate) bool {
			return r.Function != "" && c.copy.In.Name != r.Function || c.at.Column != r.At.Column
		})
		if l, _ := choose(candidates, r); l != nil {
			l.Remarks = append(l.Remarks, r)
			matched++
		}
	}
	return matched
}
