package inspect

import (
	"path"
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/native/debuginfo"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

// An examiner finds what has been done to the innermost loops of a function.
//
// Machine code has no mark on a vectorised or unrolled loop. What shows it is the
// code around it: the count of iterations is split into a multiple of the step and a
// rest, and the same operations of the source stand there again, for the rest.
type examiner struct {
	*evaluation
	debug     *debuginfo.Unit // nil if there is none
	innermost []*loop         // in the order of the layout
	byHeader  map[graph.Node]*loop
}

// A loop is an innermost one.
type loop struct {
	loops.Loop
	ir.Treatment
	index    int          // in examiner.innermost
	blocks   []graph.Node // in the order of the layout
	strides  strides
	steps    []stride // of the registers that it carries
	accesses []access
	profile  *profile // once it is needed
	// scalar has the instructions after a vectorised loop that do its work for one iteration.
	scalar []*instruction
}

// Examine implements ir.Examiner. debug is nil if the function has no positions.
func (c *Code) Examine(a *gyre.Analysis, debug *debuginfo.Unit) map[graph.Node]ir.Treatment {
	e := &examiner{evaluation: c.evaluate(a), debug: debug, byHeader: make(map[graph.Node]*loop)}
	defer e.release()
	treatments := make(map[graph.Node]ir.Treatment, a.Loops().Len())
	for rank, n := range e.layout {
		l, ok := a.Loops().LoopOf(n)
		if !ok || l.Header() != n {
			continue
		}
		treatments[n] = ir.Treatment{Main: n}
		if l.IsInnermost() {
			e.addLoop(&loop{Loop: l, Treatment: treatments[n], blocks: e.layout[rank:][:l.NumBlocks()]})
		}
	}
	if !e.isAsWritten() {
		e.findTreatments()
	}
	for _, l := range e.innermost {
		treatments[l.Header()] = l.Treatment
	}
	return treatments
}

func (e *examiner) addLoop(l *loop) {
	l.index = len(e.innermost)
	e.innermost, e.byHeader[l.Header()] = append(e.innermost, l), l
	e.findStrides(l)
	l.Fixed, l.Vector = e.hasFixedCount(l), e.vectorOfWork(l)
}

// isAsWritten reports whether the function comes from an assembler or from Go's
// compiler, which neither vectorise nor unroll.
func (e *examiner) isAsWritten() bool {
	if e.debug == nil {
		return false
	}
	at := e.debug.Location(e.debug.At(e.Function.Entry()))
	return at != nil && slices.Contains([]string{".go", ".s", ".S", ".asm"}, path.Ext(at.File))
}

func (e *examiner) findTreatments() {
	// Each step needs the one before for all loops, since it compares them.
	for _, step := range []func(*loop){e.findVector, e.findUnrolling, e.findRemainders, e.findPrologue, e.findVersions, e.findShape} {
		for _, l := range e.innermost {
			step(l)
		}
	}
	if e.debug != nil {
		e.tellApart()
	}
}

// findShape works out the figures of l, now that its remainders are known.
func (e *examiner) findShape(l *loop) {
	switch {
	case l.Vectorized:
		l.Step = e.stepOfVectors(l)
		l.Vector = e.vectorOfBody(l)
		l.Guarded = !l.Remainder && e.isGuarded(l)
		l.Statement = e.statementOf(l)
	case l.Main == l.Header():
		e.findStraight(l)
	}
}
