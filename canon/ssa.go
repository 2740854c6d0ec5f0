package canon

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// definitions is the part of [SSA] that does not depend on how edges pass values.
type definitions[V comparable] interface {
	Values(n graph.Node) []V
	Phis(n graph.Node) []V
	BlockOf(v V) (n graph.Node, ok bool)
	Uses(v V) []Use[V]
	SetUse(u Use[V], v V)
	Undefined(like V) V
	AddPhi(n graph.Node, like V, role Role) V
	ReplacePhi(phi, with V)
}

// A form is the rest: a phiForm or a paramForm.
type form[V comparable] interface {
	entries
	// incoming returns the value that e passes to phi, and setIncoming changes it.
	incoming(phi V, e graph.Edge) V
	setIncoming(phi V, e graph.Edge, v V)
}

// ssa is the values of an IR that has them.
type ssa[V comparable] struct {
	*Transformer
	definitions[V]
	form[V]
	hasParams bool
	hoister   Hoister[V]   // or nil
	unwinder  Unwinder[V]  // or nil
	optimizer Optimizer[V] // or nil

	convergent map[loops.Loop]bool // the loops that hold such a call; nil until it is asked for
	merger[V]
	closer[V]

	phis []V // scratch
}

func (s *ssa[V]) begin() { s.convergent, s.farExits, s.closing = nil, nil, s.KeepLCSSA }

// phisOf returns the phis of n, in scratch space that the client does not touch.
func (s *ssa[V]) phisOf(n graph.Node) []V {
	s.phis = append(s.phis[:0], s.Phis(n)...)
	return s.phis
}

func (s *ssa[V]) addPhi(n graph.Node, like V, role Role) V {
	s.result.PhisAdded++
	return s.AddPhi(n, like, role)
}

func (s *ssa[V]) replacePhi(phi, with V) {
	s.result.PhisRemoved++
	delete(s.isReopened, phi)
	s.ReplacePhi(phi, with)
}

func (s *ssa[V]) movePad(pad graph.Node, copies []graph.Node) {
	if s.unwinder != nil {
		s.unwinder.MovePad(pad, copies)
	}
}

func (s *ssa[V]) tidyPhis(n graph.Node) {
	if s.KeepLCSSA && len(s.g.Preds(n)) > 0 {
		return
	}
	for _, phi := range s.phisOf(n) {
		if v, ok := s.onlyValue(n, phi); ok {
			s.replacePhi(phi, v)
		}
	}
}

// onlyValue returns the one value that phi, in block n, takes apart from itself.
func (s *ssa[V]) onlyValue(n graph.Node, phi V) (only V, ok bool) {
	only = phi
	if s.hasParams && n == s.g.Entry() { // the caller passes one too
		return only, false
	}
	for e := range s.g.InEdges(n) {
		if v := s.incoming(phi, e); only == phi {
			only = v
		} else if v != phi && v != only {
			return only, false
		}
	}
	if only == phi {
		only = s.Undefined(phi)
	}
	return only, true
}

// fold replaces a phi of a header if it is trivial, and reports whether it did.
func (s *ssa[V]) fold(header graph.Node, phi V) bool {
	v, ok := s.onlyValue(header, phi)
	dominates := ok // for it comes along every way in
	if !ok && s.optimizer != nil {
		v, ok = s.optimizer.FoldPhi(phi)
	}
	if !ok {
		return false
	}
	if def, ok := s.BlockOf(v); ok {
		if def == header || !s.reaches(v, def, header) || !dominates && !s.a.Dom().Dominates(def, header) {
			return false
		}
		if l, ok := s.a.Loops().LoopOf(def); ok && s.KeepLCSSA && !l.Contains(header) {
			return false
		}
	}
	s.replacePhi(phi, v)
	return true
}

// reaches reports whether v is available in n, which its block def dominates.
func (s *ssa[V]) reaches(v V, def, n graph.Node) bool {
	index, onEdge := s.resultEdge(v)
	if !onEdge {
		return true
	}
	doms, to := s.a.Dom(), s.g.Succs(def)[index]
	return doms.Dominates(to, n) && !slices.ContainsFunc(s.g.Preds(to), func(pred graph.Node) bool {
		return pred != def && doms.Has(pred) && !doms.Dominates(to, pred)
	})
}

func (s *ssa[V]) resultEdge(v V) (index int, ok bool) {
	if s.unwinder == nil {
		return 0, false
	}
	return s.unwinder.ResultEdge(v)
}

func (s *ssa[V]) foldPhis(n graph.Node) {
	for _, phi := range s.phisOf(n) {
		s.fold(n, phi)
	}
}

func (s *ssa[V]) resolveBranch(n graph.Node, index int) bool {
	return s.optimizer != nil && s.optimizer.ResolveBranch(n, index)
}

// outerEdges looks for a phi that some back edges leave as it is. Those form the
// inner loop, in which it is invariant.
func (s *ssa[V]) outerEdges(l loops.Loop) []graph.Edge {
	header := l.Header()
	if len(s.Phis(header)) == 0 || s.holdsConvergent(l) {
		return nil
	}
	for _, phi := range s.phisOf(header) {
		if s.fold(header, phi) {
			continue
		}
		var edges []graph.Edge
		for e := range s.g.InEdges(header) {
			if s.incoming(phi, e) != phi || !l.Contains(e.From) {
				edges = append(edges, e)
			}
		}
		if 1 < len(edges) && len(edges) < len(s.g.Preds(header)) {
			return edges
		}
	}
	return nil
}

func (s *ssa[V]) holdsConvergent(l loops.Loop) bool {
	if s.optimizer != nil && s.convergent == nil {
		s.convergent = make(map[loops.Loop]bool)
		for _, n := range s.optimizer.Convergent() {
			for l, ok := s.a.Loops().LoopOf(n); ok && !s.convergent[l]; l, ok = l.Parent() {
				s.convergent[l] = true
			}
		}
	}
	return s.convergent[l]
}

// mustClose reports whether a block that splits edges needs a phi for each of their
// target's, to keep loop-closed form.
func (s *ssa[V]) mustClose(edges []graph.Edge) bool {
	return s.KeepLCSSA && slices.ContainsFunc(edges, func(e graph.Edge) bool {
		l, ok := s.a.Loops().LoopOf(e.From)
		return ok && !l.Contains(e.To)
	})
}

// valuesOf returns the values of t, which must be of type V.
func valuesOf[V comparable](t *Transformer) *ssa[V] {
	s, ok := t.values.(*ssa[V])
	if !ok {
		panic(fmt.Sprintf("canon: the Transformer has no values of type %v", reflect.TypeFor[V]()))
	}
	return s
}
