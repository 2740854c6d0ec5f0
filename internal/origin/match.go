package origin

import (
	"math"
	"slices"

	"github.com/gyre/gyre/internal/symbol"
)

// A pair is one source loop in two builds. Either may be nil.
type pair struct{ before, after *Loop }

// A scope is a function of a file, in terms that moved lines and other folders leave alone.
type scope struct{ file, function string }

// A matcher finds the same source loops in two builds.
type matcher struct {
	files   map[*Loop]string
	byFile  map[string]*shifts
	isOuter map[*Loop]bool
}

// shifts count how far loops may have moved down, over all pairs in one function that
// have the same column. The true distances are those that many pairs agree on.
type shifts struct {
	counts map[int]int
	most   int
}

func (s *shifts) add(before, after []*Loop) {
	if len(before)*len(after) > maxAligned {
		return
	}
	if s.counts == nil {
		s.counts = make(map[int]int)
	}
	for _, a := range before {
		for _, b := range after {
			if a.Location != nil && a.Location.Column == b.Location.Column {
				lines := b.Location.Line - a.Location.Line
				s.counts[lines]++
				s.most = max(s.most, s.counts[lines])
			}
		}
	}
}

// share is 1 for the commonest distance, and less for others.
func (s *shifts) share(lines int) float64 { return float64(s.counts[lines]) / float64(max(s.most, 1)) }

// usual returns the commonest distance, and of several the least.
func (s *shifts) usual() (lines int) {
	found := false
	for other, count := range s.counts {
		if count == s.most && (!found || other < lines) {
			lines, found = other, true
		}
	}
	return lines
}

// match pairs the loops of two builds, which are in the order of Group. Within a
// function the order of loops is taken to stay, and the rest is judged by likeness.
func match(before, after []*Loop) (pairs []pair) {
	m := matcher{files: nameFiles(before, after), byFile: make(map[string]*shifts), isOuter: make(map[*Loop]bool)}
	for _, l := range slices.Concat(before, after) {
		m.isOuter[l] = l.Fate().Outer
	}
	scopes, old := m.byScope(before)
	_, current := m.byScope(after)
	for _, s := range scopes {
		if m.byFile[s.file] == nil {
			m.byFile[s.file] = new(shifts)
		}
		m.byFile[s.file].add(old[s], current[s])
	}
	paired := make(map[*Loop]*Loop)
	for _, s := range scopes {
		for _, p := range m.align(old[s], current[s]) {
			paired[p.before], paired[p.after] = p.after, p.before
		}
	}
	m.pairRenamed(before, after, paired)
	for _, l := range before {
		pairs = append(pairs, pair{l, paired[l]})
	}
	for _, l := range after {
		if paired[l] == nil {
			pairs = append(pairs, pair{nil, l})
		}
	}
	return pairs
}

func (m *matcher) byScope(loops []*Loop) (order []scope, grouped map[scope][]*Loop) {
	grouped = make(map[scope][]*Loop)
	for _, l := range loops {
		s := scope{m.files[l], l.Function}
		if l.Location != nil {
			s.function = symbol.Short(l.Function) // as it stands for all instances of a template
		}
		if grouped[s] == nil {
			order = append(order, s)
		}
		grouped[s] = append(grouped[s], l)
	}
	return order, grouped
}

// maxAligned limits the pairs of one function that are weighed against each other.
const maxAligned = 1 << 20

// likeness is positive for two loops of one function that may be the same. A distance
// counts for more if the function's other loops have it than if the file's do.
func (m *matcher) likeness(a, b *Loop, inFunction *shifts, sameCount bool) float64 {
	score := 1.0
	if m.isOuter[a] == m.isOuter[b] {
		score += 0.5
	}
	if a.Location == nil {
		return score
	}
	lines := b.Location.Line - a.Location.Line
	inFile := m.byFile[m.files[a]].share(lines)
	if a.Location.Column == b.Location.Column {
		score += 2
	} else if max(inFile, inFunction.share(lines)) < 0.5 && !sameCount {
		return math.Inf(-1)
	}
	if len(a.Via) == len(b.Via) {
		score++
	}
	return score + 3*inFunction.share(lines) + inFile
}

// align returns the pairs in order whose likeness has the greatest sum.
func (m *matcher) align(before, after []*Loop) (pairs []pair) {
	// The same columns in the same order are the same loops, however they have moved.
	sameColumn := func(a, b *Loop) bool { return a.Location != nil && a.Location.Column == b.Location.Column }
	if slices.EqualFunc(before, after, sameColumn) || len(before)*len(after) > maxAligned {
		for i := range min(len(before), len(after)) {
			pairs = append(pairs, pair{before[i], after[i]})
		}
		return pairs
	}
	var inFunction shifts
	inFunction.add(before, after)
	likeness := func(a, b *Loop) float64 { return m.likeness(a, b, &inFunction, len(before) == len(after)) }
	// best[i][j] is the greatest sum for before[i:] and after[j:].
	best := make([][]float64, len(before)+1)
	best[len(before)] = make([]float64, len(after)+1)
	for i, a := range slices.Backward(before) {
		best[i] = make([]float64, len(after)+1)
		for j, b := range slices.Backward(after) {
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+likeness(a, b))
		}
	}
	for i, j := 0, 0; i < len(before) && j < len(after); {
		switch best[i][j] {
		case best[i+1][j+1] + likeness(before[i], after[j]):
			pairs = append(pairs, pair{before[i], after[j]})
			i++
			j++
		case best[i+1][j]:
			i++
		default:
			j++
		}
	}
	return pairs
}

// pairRenamed pairs the loops that are left and have moved as most of their file has.
// Their function has a new name, or two compilers spell it differently.
func (m *matcher) pairRenamed(before, after []*Loop, paired map[*Loop]*Loop) {
	usual := make(map[string]int)
	for file, s := range m.byFile {
		usual[file] = s.usual()
	}
	left := make(map[line]*Loop)
	for _, l := range after {
		if paired[l] == nil && l.Location != nil {
			left[line{m.files[l], l.Location.Line, l.nesting}] = l
		}
	}
	for _, l := range before {
		if paired[l] != nil || l.Location == nil {
			continue
		}
		key := line{m.files[l], l.Location.Line + usual[m.files[l]], l.nesting}
		if twin := left[key]; twin != nil {
			paired[l], paired[twin] = twin, l
			delete(left, key)
		}
	}
}
