package inspect

import (
	"slices"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/format/llvm/body"
	"github.com/gyre/gyre/internal/format/llvm/module"
	"github.com/gyre/gyre/internal/format/llvm/syntax"
	"github.com/gyre/gyre/internal/ir"
	"github.com/gyre/gyre/loops"
)

// An examiner looks at the loops of one function.
type examiner struct {
	*body.Body
	forest      *loops.Forest
	all         []*loop
	byHeader    map[graph.Node]*loop
	locatedCode map[position]bool // the positions in loops whose node has one
}

// A loop is one compiled loop, with what has been found out so far.
type loop struct {
	loops.Loop
	hints
	ir.Treatment
	counters []counter
	// leftOver is the count of unrolling, if the loop runs what unrolling has left over.
	leftOver int
}

// hints are what a loop's llvm.loop node says.
type hints struct {
	// processed: the vectoriser has made this loop, or has left it as the remainder.
	processed bool
	// lost: the node is not in the text, as in a log of passes.
	lost bool
	// noRuntimeUnroll is on every vector epilogue, and on some other loops too.
	noRuntimeUnroll bool
	noUnroll        bool
	located         bool
}

// Examine says what has been done to each loop of f, by header. It also outlines f,
// unless that cannot be parsed.
func Examine(f *module.Function, a *gyre.Analysis) (treatments map[graph.Node]ir.Treatment, o *Outline, err error) {
	treatments = make(map[graph.Node]ir.Treatment, a.Loops().Len())
	err = body.With(f, a.Graph(), func(b *body.Body) {
		o = outline(b)
		skipped := f.Module.HasAttribute(f.Module.CalleeAttributes("@"+f.Symbol.Spelling()), "optnone")
		e := examiner{Body: b, forest: a.Loops(), byHeader: make(map[graph.Node]*loop)}
		for l := range a.Loops().All() {
			e.add(l)
		}
		for _, l := range e.all {
			e.findUnrolled(l)
		}
		for _, l := range e.all { // in reverse postorder, so a main loop is done before its remainder
			e.findVectorMain(l)
		}
		for _, l := range e.all {
			l.Guarded = l.Vectorized && !l.Remainder && e.isGuarded(l)
			l.Exact = l.located || l.Vectorized && !l.Remainder && !e.hasLocatedTwin(l)
			l.Skipped = skipped
			treatments[l.Header()] = l.Treatment
		}
	})
	return treatments, o, err
}

// add finds what one loop shows by itself.
func (e *examiner) add(natural loops.Loop) {
	l := &loop{Loop: natural, hints: e.hintsOf(natural)}
	l.Main = l.Header()
	l.counters = e.countersOf(natural)
	l.Fixed = slices.ContainsFunc(l.counters, func(c counter) bool { return e.isFixed(natural, c) })
	l.leftOver = e.leftOverCount(l)
	e.findVector(l)
	e.all = append(e.all, l)
	e.byHeader[l.Header()] = l
}

func (e *examiner) hintsOf(l loops.Loop) (h hints) {
	m := e.Func.Module
	for latch := range l.Latches() {
		node := e.Func.Spell(e.Func.LoopNode(latch))
		if node == "" {
			continue
		}
		members := m.Tuple(node)
		h.lost = len(members) == 0
		h.located = m.LoopStart(node) != ""
		for _, member := range members[min(len(members), 1):min(len(members), maxHints)] {
			switch e.hintName(member) {
			case "llvm.loop.isvectorized":
				h.processed = true
			case "llvm.loop.unroll.runtime.disable":
				h.noRuntimeUnroll = true
			case "llvm.loop.unroll.disable":
				h.noUnroll = true
			}
		}
		break
	}
	return h
}

// maxHints keeps a long node that many loops share from costing each of them.
const maxHints = 32

// hintName returns the name in a node such as !{!"llvm.loop.isvectorized", i32 1}.
func (e *examiner) hintName(node string) string {
	members := e.Func.Module.Tuple(node)
	if len(members) == 0 {
		return ""
	}
	l := syntax.Lex(members[0])
	if l.Accept(syntax.Meta) && l.Kind == syntax.String {
		return syntax.Unquote(l.Text())
	}
	return ""
}

// hasDebugInfo reports whether the branch of a loop's header has a position.
func (e *examiner) hasDebugInfo(l *loop) bool { return e.Func.Dbg(l.Header()) != 0 }

// hasLocatedTwin reports whether some of the code of l is also in a loop whose node
// still has a position. If not, l is a loop of its own: the vectoriser has dropped the
// position from its node, but its preheader has one on the same statement.
func (e *examiner) hasLocatedTwin(l *loop) bool {
	if e.locatedCode == nil {
		e.locatedCode = make(map[position]bool)
		for _, other := range e.all {
			if other.located {
				e.addPositions(other, e.locatedCode)
			}
		}
	}
	return e.hasPositionIn(l, e.locatedCode)
}
