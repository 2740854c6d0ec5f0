package canon

import (
	"slices"

	"github.com/gyre/gyre/graph"
	"github.com/gyre/gyre/loops"
)

// ssa is the values of an IR that has them.
type ssa[V comparable] struct {
	*Transformer
	SSA[V]
	unwinder  Unwinder[V]  // or nil
	optimizer Optimizer[V] // or nil

	convergent map[loops.Loop]bool // the loops that hold such a call; nil until it is asked for
	merger[V]
	closer[V]

	phis, incoming []V // scratch
	preds          []graph.Node
}

func (s *ssa[V]) begin() { s.convergent, s.farExits = nil, nil }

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
	s.ReplacePhi(phi, with)
}

func (s *ssa[V]) enter(header, entry graph.Node) {
	for _, phi := range s.phisOf(header) {
		s.SetIncoming(phi, entry, s.Undefined(phi))
	}
}

func (s *ssa[V]) moveEntries(b Block, preds []graph.Node) {
	phis := s.phisOf(b.Target)
	if len(phis) == 0 {
		return
	}
	s.preds = distinct(s.preds[:0], preds)
	closes := s.KeepLCSSA && slices.ContainsFunc(s.preds, func(pred graph.Node) bool {
		l, ok := s.a.Loops().LoopOf(pred)
		return ok && !l.Contains(b.Target)
	})
	for _, phi := range phis {
		s.incoming = s.incoming[:0]
		same := true
		for _, pred := range s.preds {
			s.incoming = append(s.incoming, s.Incoming(phi, pred))
			same = same && s.incoming[len(s.incoming)-1] == s.incoming[0]
			s.RemoveIncoming(phi, pred)
		}
		v := s.incoming[0]
		if !same || closes {
			v = s.addPhi(b.Node, phi, b.Role)
			for i, pred := range s.preds {
				s.SetIncoming(v, pred, s.incoming[i])
			}
		}
		s.SetIncoming(phi, b.Node, v)
	}
}

func (s *ssa[V]) movePad(pad graph.Node, copies []graph.Node) {
	if s.unwinder != nil {
		s.unwinder.MovePad(pad, copies)
	}
}

func (s *ssa[V]) dropEntries(n, pred graph.Node) {
	for _, phi := range s.phisOf(n) {
		s.RemoveIncoming(phi, pred)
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
	for _, pred := range s.g.Preds(n) {
		if v := s.Incoming(phi, pred); only == phi {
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

func (s *ssa[V]) foldHeaderPhis(l loops.Loop) {
	for _, phi := range s.phisOf(l.Header()) {
		s.fold(l.Header(), phi)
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
			if s.Incoming(phi, e.From) != phi || !l.Contains(e.From) {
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
