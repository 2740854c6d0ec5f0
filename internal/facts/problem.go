package facts

import (
	"slices"

	"github.com/gyre/gyre/canon"
	"github.com/gyre/gyre/graph"
)

// Problems says why l is not in simplified form.
func (l Loop) Problems() []canon.Problem {
	if !l.HasForm() {
		return nil
	}
	all := l.f.allProblems()
	if len(all) == 0 || l.f.firstProblem[l.Header] == 0 {
		return nil
	}
	own := all[l.f.firstProblem[l.Header]-1:]
	end := 1
	for end < len(own) && own[end].Header == l.Header {
		end++
	}
	return own[:end]
}

// HasDedicatedExits reports whether only l leads to its exits.
func (l Loop) HasDedicatedExits() bool {
	return !slices.ContainsFunc(l.Problems(), func(p canon.Problem) bool { return p.Kind == canon.SharedExit })
}

// allProblems lists those of all loops. A loop's own follow each other.
func (f *Function) allProblems() []canon.Problem {
	return f.problems.get(func() []canon.Problem {
		all := canon.Problems(f.Analysis)
		if len(all) > 0 {
			f.firstProblem = append(f.firstProblem[:0], make([]int32, f.Graph().Len())...)
		}
		for i, p := range slices.Backward(all) {
			f.firstProblem[p.Header] = int32(i + 1)
		}
		return all
	})
}

// An Entering says why a loop has no preheader.
type Entering uint8

const (
	// AtEntry: the function starts at the header.
	AtEntry Entering = iota
	// FromSeveral: several blocks outside the loop lead to the header.
	FromSeveral
	// FromNoHoist: one block does, but nothing can be hoisted into it.
	FromNoHoist
	// FromBranch: one block does, but it has other edges too.
	FromBranch
)

// Entering says why l has no preheader, and names the one block that enters it, if any.
func (l Loop) Entering() (Entering, graph.Node) {
	g := l.f.Graph()
	pred, ok := l.natural().Predecessor()
	switch {
	case l.Header == g.Entry():
		return AtEntry, graph.None
	case !ok:
		return FromSeveral, graph.None
	case g.Marks(pred)&graph.NoHoist != 0:
		return FromNoHoist, pred
	}
	return FromBranch, pred
}

// Explain completes a sentence that begins with the label of n, and says why it has a mark.
func (f *Function) Explain(n graph.Node, mark graph.Mark) string { return f.code.Explain(n, mark) }
