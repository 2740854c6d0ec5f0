package graph

import (
	"iter"
	"sync/atomic"

	"github.com/gyre/gyre/internal/dense"
)

// A Search is a depth-first search from the entry, first successor first.
// Unreachable nodes are in none of its orders. It and its slices are
// read-only, and valid until the graph changes.
type Search struct {
	visits    []visit // by node
	pre, post []Node
	back      []Edge
	ranging   atomic.Int32 // the ranges over post that are in progress
}

type visit struct {
	rank   int32 // position in preorder, from 1; 0 if not reached
	end    int32 // the rank after its last descendant's; 0 until it is finished
	parent Node
	resume int32 // where its parent's successors go on, while it is being searched
}

// Search returns the depth-first search of g, which runs once per version.
func (g *Graph) Search() *Search {
	if !g.searched.Current(g.version) {
		g.searched.Refresh(g.version, g.runSearch)
	}
	return &g.search
}

func (g *Graph) runSearch() {
	s := &g.search
	if s.ranging.Load() > 0 {
		s.post = nil // those ranges keep the old array
	}
	visits := dense.Zeroed(s.visits, g.Len())
	pre, post := dense.Resize(s.pre, g.Len()), dense.Resize(s.post, g.Len())
	s.visits, s.pre, s.post, s.back = visits, pre, post, s.back[:0]
	if g.Len() == 0 {
		return
	}
	spans, targets := g.succs.spans[:len(visits)], g.succs.nodes
	pre, post = pre[:len(visits)], post[:len(visits)]
	n, started, finished := g.entry, 1, 0
	pre[0], visits[n] = n, visit{rank: 1, parent: None}
	at := spans[n].start
	for {
		if at != spans[n].end {
			to := targets[at]
			at++
			if v := &visits[to]; v.rank == 0 {
				pre[started] = to
				started++
				v.rank, v.parent, v.resume = int32(started), n, at
				n, at = to, spans[to].start
			} else if v.end == 0 {
				g.addBackEdge(n, at-1)
			}
			continue
		}
		v := &visits[n]
		v.end, post[finished] = int32(started+1), n
		finished++
		n, at = v.parent, v.resume
		if n == None {
			break
		}
	}
	s.pre, s.post = s.pre[:started], s.post[:started]
}

// addBackEdge lists the edge out of n that is at the given place among all edges.
func (g *Graph) addBackEdge(n Node, at int32) {
	s := &g.search
	if len(s.back) == cap(s.back) {
		// Make room at once for all edges but the tree's, if every node is reached.
		s.back = dense.Reserve(s.back, max(len(g.succs.nodes)-g.Len(), len(s.back))+1)
	}
	s.back = append(s.back, Edge{n, g.succs.nodes[at], int(at - g.succs.spans[n].start)})
}

// Preorder returns the nodes in the order that the search reached them, like
// LLVM's depth_first.
func (s *Search) Preorder() []Node { return s.pre }

// Postorder returns the nodes in the order that the search finished them, like
// LLVM's post_order.
func (s *Search) Postorder() []Node { return s.post }

// ReversePostorder yields the nodes so that every edge but a back edge leads
// to a later one, like LLVM's ReversePostOrderTraversal. Each comes after its
// dominators, but what follows a loop can come amid its blocks; the Layout of
// package loops keeps them together. The sequence is fixed when the range starts,
// so the graph may be edited meanwhile.
func (s *Search) ReversePostorder() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		s.ranging.Add(1)
		defer s.ranging.Add(-1)
		post := s.post
		for i := len(post) - 1; i >= 0 && yield(post[i]); i-- {
		}
	}
}

// BackEdges returns the edges that lead to an ancestor of their source in the
// search tree. Every reachable cycle has one. In a reducible graph they are
// exactly the back edges of the natural loops.
func (s *Search) BackEdges() []Edge { return s.back }

// Index returns the position of n in Preorder, or -1 if n is unreachable.
func (s *Search) Index(n Node) int { return int(s.visits[n].rank) - 1 }

// Parent returns the node from which the search reached n.
func (s *Search) Parent(n Node) (parent Node, ok bool) {
	if v := &s.visits[n]; v.rank > 1 {
		return v.parent, true
	}
	return None, false
}

// IsAncestor reports whether a is b or lies above b in the search tree. It is
// false if either is unreachable.
func (s *Search) IsAncestor(a, b Node) bool {
	v := &s.visits[a]
	return uint32(s.visits[b].rank-v.rank) < uint32(v.end-v.rank)
}
