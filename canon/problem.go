package canon

import (
	"fmt"
	"iter"

	"github.com/gyre/gyre"
	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/internal/dense"
	"github.com/gyre/gyre/loops"
)

// A Kind is a way of falling short of a canonical form.
type Kind uint8

// The first three kinds keep a loop out of simplified form.
const (
	NoPreheader Kind = iota + 1
	SeveralBackEdges
	SharedExit
	Irreducible

	// These are reported only by the transform that a mark has stopped.
	UnsplitEdge  // by SplitEdge and SplitCriticalEdges; its Header is graph.None
	SeveralExits // by UnifyExits
	Uncopyable   // by Clone, Peel and Rotate
)

// String returns a name such as "no-preheader".
func (k Kind) String() string {
	switch k {
	case NoPreheader:
		return "no-preheader"
	case SeveralBackEdges:
		return "several-back-edges"
	case SharedExit:
		return "shared-exit"
	case Irreducible:
		return "irreducible"
	case UnsplitEdge:
		return "unsplit-edge"
	case SeveralExits:
		return "several-exits"
	case Uncopyable:
		return "uncopyable"
	}
	return fmt.Sprintf("Kind(%d)", uint8(k))
}

// A Problem is one reason why a loop or cycle is not canonical.
type Problem struct {
	Kind   Kind
	Header graph.Node // of the loop or cycle
	Block  graph.Node // whose in-edges need splitting: the header, an exit or an entry

	// Obstacle is the node whose Mark, graph.NoRedirect or graph.NoSplit, keeps
	// the problem from being fixed. Without one it is graph.None. If Mark is 0 but
	// there is an Obstacle, that defines a token which would have to pass through a phi.
	Obstacle graph.Node
	Mark     graph.Mark
}

// Fixable reports whether nothing stands in the way of fixing p.
func (p Problem) Fixable() bool { return p.Obstacle == graph.None }

// Error describes p by node numbers.
func (p Problem) Error() string {
	text := fmt.Sprintf("%v at node %d", p.Kind, p.Block)
	switch {
	case p.Mark == graph.NoRedirect:
		text += fmt.Sprintf(": the edges out of node %d cannot be redirected", p.Obstacle)
	case p.Mark == graph.NoSplit:
		text += fmt.Sprintf(": node %d cannot be split", p.Obstacle)
	case p.Kind > Irreducible && !p.Fixable():
		text += fmt.Sprintf(": no phi may carry a value of node %d", p.Obstacle)
	}
	return text
}

// Problems says why loops are not in simplified form, in the order of
// Forest.All. A loop has at most one problem of each kind: of several shared
// exits it names one that cannot be fixed, or else the first.
func Problems(a *gyre.Analysis) []Problem {
	g, forest := a.Graph(), a.Loops()
	if forest.Len() == 0 {
		return nil
	}
	var marks graph.Mark
	for n := range g.Nodes() {
		marks |= g.Marks(n)
	}
	mayBeBlocked := marks&(graph.NoRedirect|graph.NoSplit) != 0
	var problems []Problem
	for l := range forest.All() {
		problems = dense.Reserve(problems, len(problems)+3) // append alone leaves much garbage
		header := l.Header()
		entering := problem(NoPreheader, header, header)
		if _, ok := l.Preheader(); !ok {
			if mayBeBlocked {
				entering = entering.blockedBy(g, enteringEdges(g, l))
			}
			problems = append(problems, entering)
		}
		if _, ok := l.Latch(); !ok {
			p := problem(SeveralBackEdges, header, header)
			if mayBeBlocked {
				p = p.blockedBy(g, l.BackEdges())
			}
			if p.Fixable() { // as in LLVM, merging waits for a preheader
				p.Obstacle, p.Mark = entering.Obstacle, entering.Mark
			}
			problems = append(problems, p)
		}
		if p, ok := sharedExit(g, l, mayBeBlocked); ok {
			problems = append(problems, p)
		}
	}
	if len(problems) == 0 {
		return nil
	}
	return problems
}

func problem(kind Kind, header, block graph.Node) Problem {
	return Problem{Kind: kind, Header: header, Block: block, Obstacle: graph.None}
}

// blockedBy returns p with the first obstacle to splitting edges off p.Block.
func (p Problem) blockedBy(g *graph.Graph, edges iter.Seq[graph.Edge]) Problem {
	if g.Marks(p.Block)&graph.NoSplit != 0 {
		p.Obstacle, p.Mark = p.Block, graph.NoSplit
		return p
	}
	if g.Marks(p.Block)&graph.LandingPad != 0 {
		edges = g.InEdges(p.Block)
	}
	for e := range edges {
		if g.Marks(e.From)&graph.NoRedirect != 0 {
			p.Obstacle, p.Mark = e.From, graph.NoRedirect
			break
		}
	}
	return p
}

func enteringEdges(g *graph.Graph, l loops.Loop) iter.Seq[graph.Edge] {
	return func(yield func(graph.Edge) bool) {
		for e := range g.InEdges(l.Header()) {
			if !l.Contains(e.From) && !yield(e) {
				return
			}
		}
	}
}

func sharedExit(g *graph.Graph, l loops.Loop, mayBeBlocked bool) (first Problem, found bool) {
	var shared map[graph.Node]bool
	for exit := range l.SharedExits() {
		if !found {
			first, found = problem(SharedExit, l.Header(), exit), true
			if !mayBeBlocked {
				break
			}
			shared = make(map[graph.Node]bool)
		}
		shared[exit] = true
	}
	if shared != nil {
		for e := range l.ExitEdges() {
			if !shared[e.To] {
				continue
			}
			one := func(yield func(graph.Edge) bool) { yield(e) }
			if p := problem(SharedExit, l.Header(), e.To).blockedBy(g, one); !p.Fixable() {
				return p, true
			}
		}
	}
	return first, found
}
