package sea

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gyre/gyre/graph"
)

// A Loop is a comparable handle to one loop of a [Forest]. The zero Loop stands
// for no loop, and every method but String panics on it.
type Loop struct {
	f *Forest
	i int32
}

func (l Loop) record() *record { return &l.f.loops[l.i] }

// Header returns the loop's node of kind [Header].
func (l Loop) Header() graph.Node { return l.f.shape.loops[l.record().rank].node }

// String names l by its header.
func (l Loop) String() string {
	if l.f == nil {
		return "invalid loop"
	}
	return fmt.Sprint("loop at ", l.Header())
}

// Number counts loops from 0, in the order that a breadth-first walk from the
// end meets one of their header or exit nodes. It is V8's number for the loop.
func (l Loop) Number() int { return int(l.f.shape.loops[l.record().rank].number) }

// Parent returns the deepest other loop that holds the Header of l.
func (l Loop) Parent() (parent Loop, ok bool) { return l.f.found(l.record().parent) }

// Depth returns 1 for a top-level loop, and one more for each level of nesting.
func (l Loop) Depth() int { return int(l.record().depth) }

// Children yields the loops directly inside l.
func (l Loop) Children() iter.Seq[Loop] { return l.f.siblings(l.i+1, l.record().after) }

// Contains reports whether n is in l or a loop inside it, in constant time.
func (l Loop) Contains(n graph.Node) bool {
	inner, ok := l.f.LoopOf(n)
	return ok && l.ContainsLoop(inner)
}

// ContainsLoop reports whether inner is l or lies inside it, in constant time.
func (l Loop) ContainsLoop(inner Loop) bool {
	return inner.f == l.f && l.i <= inner.i && inner.i < l.record().after
}

// Nodes returns the HeaderNodes, the Body and the ExitNodes.
func (l Loop) Nodes() []graph.Node { return l.span(l.record().start, l.record().end) }

// HeaderNodes returns the Header and its phis.
func (l Loop) HeaderNodes() []graph.Node { return l.span(l.record().start, l.record().body) }

// Body returns the OwnBody, and then the Nodes of each child.
func (l Loop) Body() []graph.Node { return l.span(l.record().body, l.record().exit) }

// OwnBody returns the nodes of l that are neither its header or exit nodes nor
// in a deeper loop.
func (l Loop) OwnBody() []graph.Node { return l.span(l.record().body, l.record().children) }

// ExitNodes returns the exit markers of l. A loop without a back edge has none.
func (l Loop) ExitNodes() []graph.Node { return l.span(l.record().exit, l.record().end) }

func (l Loop) span(start, end int32) []graph.Node { return l.f.members[start:end:end] }

// Marks explains why nodes are in l or not. It yields the nodes that have the
// loop's backward mark: its header and exit nodes, and all that a back edge or
// exit node depends on. Beside each it says whether it has the forward mark too,
// by depending on the header. Each range takes time linear in the whole graph.
//
// A node of an inner loop can lack the marks of l, and l still contains it.
func (l Loop) Marks() iter.Seq2[graph.Node, bool] {
	return func(yield func(graph.Node, bool) bool) {
		s, own := l.f.shape, l.record().rank
		backward, forward := make([]bool, len(s.nodes)), make([]bool, len(s.nodes))
		for _, n := range s.order {
			if s.nodes[n].loop == own {
				backward[n] = true
				for _, in := range s.back(n) {
					backward[in] = true
				}
			}
		}
		for _, n := range slices.Backward(s.order) {
			if v := &s.nodes[n]; backward[n] && (v.loop != own || v.group != headers) {
				for _, in := range s.forward(n) {
					backward[in] = true
				}
			}
		}
		for _, n := range s.order {
			if backward[n] {
				forward[n] = n == l.Header() || slices.ContainsFunc(s.forward(n), func(in graph.Node) bool { return forward[in] })
				if !yield(n, forward[n]) {
					return
				}
			}
		}
	}
}
