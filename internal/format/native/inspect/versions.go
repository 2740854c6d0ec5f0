package inspect

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/format/native/isa"
	"github.com/gyre/gyre/internal/source"
)

// maxCompared bounds the loops that each is compared with.
const maxCompared = 64

// siblings returns the other innermost loops near l that have the same parent.
func (e *examiner) siblings(l *loop) (found []*loop) {
	parent, _ := l.Parent()
	for _, other := range e.innermost[max(l.index-maxCompared/2, 0):min(l.index+maxCompared/2, len(e.innermost))] {
		if theirs, _ := other.Parent(); other != l && theirs == parent {
			found = append(found, other)
		}
	}
	return found
}

// findVersions finds the scalar loop that runs in place of a vectorised one when its
// guard fails, where that is not the remainder too.
func (e *examiner) findVersions(l *loop) {
	if !l.Vectorized || l.Remainder || e.debug == nil {
		return
	}
	for _, other := range e.siblings(l) {
		if !other.Vectorized && other.Main == other.Header() && e.areCopies(l, other) {
			other.Main = l.Header()
		}
	}
}

// tellApart marks as Exact the loops that share a line with another loop of the source.
// Any other column is better ignored, as it may differ from copy to copy.
func (e *examiner) tellApart() {
	byLine := make(map[debuginfo.Position][]*loop)
	for _, l := range e.innermost {
		if at := e.lineOfTest(l); at.Line != 0 && !l.Remainder {
			byLine[at] = append(byLine[at], l)
		}
	}
	for _, onLine := range byLine {
		for _, l := range onLine {
			isAnother := func(other *loop) bool { return other != l && !e.areCopies(l, other) }
			l.Exact = slices.ContainsFunc(onLine[:min(len(onLine), maxCompared)], isAnother)
		}
	}
}

// statementOf returns the position of a vectorised loop where its test shows that
// better than the rest of its code does, and otherwise nil.
func (e *examiner) statementOf(l *loop) *source.Location {
	latch, ok := l.Latch()
	if !ok || e.debug == nil || len(l.accesses) == 0 {
		return nil
	}
	test := e.debug.At(e.Blocks[latch].Last())
	if slices.ContainsFunc(l.accesses, func(a access) bool { return e.debug.At(a.pc) == test }) {
		return e.lostStatement(l, test)
	}
	// GCC's unroll-and-jam leaves marks of the outer statement in the inner loop. But a
	// test that is written above all of the body is the loop's own statement.
	for _, a := range l.accesses {
		at, ok := e.debug.Within(e.debug.At(a.pc), test.Scope)
		if !ok || at.File != test.File || at.Line <= test.Line {
			return nil
		}
	}
	return e.debug.Location(test)
}

// lostStatement is for a loop whose branch has no position of its own, and so has that
// of the last operation in its body. The tests of the count that come before and after
// the loop still have the position of its statement.
func (e *examiner) lostStatement(l *loop, own debuginfo.Position) *source.Location {
	if !l.ScalarTail {
		return nil
	}
	outer, isNested := l.Parent()
	testsIn := func(blocks []graph.Node) (tests []debuginfo.Position) {
		for _, n := range blocks {
			if isNested && (outer.IsLatch(n) || outer.IsExiting(n)) { // which tests the outer loop's count
				continue
			}
			if at := e.debug.At(e.Blocks[n].Last()); e.Blocks[n].Flow == isa.Branch && at.Line != 0 {
				tests = append(tests, at)
			}
		}
		return tests
	}
	after := testsIn(e.copiesAfter(l))
	for _, at := range testsIn(e.dominators(l, 3)) {
		if at.Scope == own.Scope && at.File == own.File && at.Line < own.Line && slices.Contains(after, at) {
			return e.debug.Location(at)
		}
	}
	return nil
}
