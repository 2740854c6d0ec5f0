// Package tree is the ordered, editable tree under dominator trees, loop
// forests and cycle forests.
//
// Between edits, nodes are numbered so that ancestry is an interval test. An
// edit only marks that numbering dirty. Queries then climb a few steps and
// fall back on a link-cut tree, and renumber once they have paid for it, so no
// mix of edits and queries costs more than logarithmic amortised time each.
package tree

import (
	"sync"
	"sync/atomic"

	"github.com/gyre/gyre/internal/dense"
)

const (
	// Root is the node that every tree has. It is nobody's child, so it also
	// ends lists of children.
	Root int32 = 0
	// Detached is the parent of a node that has none.
	Detached int32 = -1

	shortClimb = 24
)

type node struct {
	parent             int32
	first, last        int32 // children
	next, prev         int32 // siblings
	start, size, depth int32 // valid while the tree is not dirty
}

// A Tree may be queried concurrently, but not during an edit.
type Tree struct {
	nodes []node
	dirty atomic.Bool
	debt  atomic.Int64 // the cost of slow queries since the last edit

	mu    sync.Mutex // guards paths and renumbering
	paths linkCut
}

// Build makes t a tree of n nodes. order starts with Root and lists parents
// before children, siblings in order; order[parents[i]] is the parent of
// order[i]. Nodes not listed are detached.
func (t *Tree) Build(n int, order, parents []int32) {
	nodes := dense.Zeroed(t.nodes, n)
	t.nodes, t.paths = nodes, t.paths[:0]
	if t.dirty.Load() {
		t.dirty.Store(false)
	}
	for i := len(order) - 1; i > 0; i-- {
		id, up := order[i], order[parents[i]]
		x, p := &nodes[id], &nodes[up]
		x.size++
		p.size += x.size
		x.start = p.size // for now, how far before its parent's end it starts
		x.parent, x.next, p.first = up, p.first, id
	}
	nodes[Root].parent = Detached
	nodes[Root].size++
	for _, id := range order[1:] {
		x := &nodes[id]
		p := &nodes[x.parent]
		x.start, x.depth = p.start+p.size-x.start, p.depth+1
		x.prev, p.last = p.last, id
	}
	for id, next := 1, int32(len(order)); int(next) < n; id++ {
		if nodes[id].size == 0 {
			nodes[id] = node{parent: Detached, start: next, size: 1}
			next++
		}
	}
}

// Len returns the number of nodes, detached ones included.
func (t *Tree) Len() int { return len(t.nodes) }

// Parent returns the parent of x, or Detached.
func (t *Tree) Parent(x int32) int32 { return t.nodes[x].parent }

// First returns the first child of x, or Root.
func (t *Tree) First(x int32) int32 { return t.nodes[x].first }

// Next returns the sibling after x, or Root.
func (t *Tree) Next(x int32) int32 { return t.nodes[x].next }

// After returns the node after x in a preorder walk of top's subtree, or Root
// when the walk is over.
func (t *Tree) After(x, top int32) int32 {
	if first := t.nodes[x].first; first != Root {
		return first
	}
	for ; x != top; x = t.nodes[x].parent {
		if next := t.nodes[x].next; next != Root {
			return next
		}
	}
	return Root
}

// Span returns the preorder numbers of x's subtree. It renumbers a dirty tree.
func (t *Tree) Span(x int32) (start, end int32) {
	if t.dirty.Load() {
		t.renumber()
	}
	n := &t.nodes[x]
	return n.start, n.start + n.size
}

// Contains reports whether a is b or an ancestor of b.
func (t *Tree) Contains(a, b int32) bool {
	if t.dirty.Load() {
		return t.containsDirty(a, b)
	}
	x := &t.nodes[a]
	return uint32(t.nodes[b].start-x.start) < uint32(x.size)
}

func (t *Tree) containsDirty(a, b int32) bool {
	t.charge()
	above := t.nodes[a].parent
	for x, steps := b, 0; steps < shortClimb; x, steps = t.nodes[x].parent, steps+1 {
		if x == a || x == above || x == Detached {
			return x == a
		}
	}
	return t.commonFar(a, b) == a
}

// Depth returns the number of proper ancestors of x.
func (t *Tree) Depth(x int32) int {
	if !t.dirty.Load() {
		return int(t.nodes[x].depth)
	}
	t.charge()
	for up, depth := t.nodes[x].parent, 0; depth < shortClimb; up, depth = t.nodes[up].parent, depth+1 {
		if up == Detached {
			return depth
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.linked().depth(x)
}

// Top returns the highest node that contains x, other than Root.
func (t *Tree) Top(x int32) int32 {
	for range shortClimb {
		if t.nodes[x].parent <= Root {
			return x
		}
		x = t.nodes[x].parent
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if top := t.linked().ancestor(x, 0); top != Root {
		return top
	}
	return t.paths.ancestor(x, 1)
}

// Common returns the deepest node that contains both a and b, or Detached.
func (t *Tree) Common(a, b int32) int32 {
	if !t.dirty.Load() {
		for x, y, steps := a, b, 0; steps < shortClimb; steps++ {
			if x == Detached || t.Contains(x, b) {
				return x
			}
			if y == Detached || t.Contains(y, a) {
				return y
			}
			x, y = t.nodes[x].parent, t.nodes[y].parent
		}
		return t.commonFar(a, b)
	}
	t.charge()
	switch pa, pb := t.nodes[a].parent, t.nodes[b].parent; {
	case a == b || a == pb:
		return a
	case b == pa || pa == pb:
		return pa
	}
	return t.commonFar(a, b)
}

func (t *Tree) commonFar(a, b int32) int32 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.linked().common(a, b)
}

// linked returns the link-cut tree, which is made when first needed.
func (t *Tree) linked() linkCut {
	if len(t.paths) == 0 {
		t.paths = append(dense.Resize(t.paths, len(t.nodes)+slot)[:0], splay{}, splay{size: 1})
		for i := range t.nodes {
			t.paths = append(t.paths, splay{up: t.nodes[i].parent + slot, size: 1})
		}
	}
	return t.paths
}

// charge counts one slow query, and renumbers when that has become cheaper.
func (t *Tree) charge() {
	if t.debt.Add(4) > int64(len(t.nodes))+32 {
		t.renumber()
	}
}

func (t *Tree) renumber() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.dirty.Load() {
		return
	}
	nodes, next := t.nodes, int32(0)
	for top := range int32(len(nodes)) {
		if nodes[top].parent != Detached {
			continue
		}
		for x, depth := top, int32(0); ; {
			nodes[x].start, nodes[x].depth = next, depth
			next++
			if first := nodes[x].first; first != Root {
				x, depth = first, depth+1
				continue
			}
			nodes[x].size = 1
			for x != top && nodes[x].next == Root {
				x, depth = nodes[x].parent, depth-1
				nodes[x].size = next - nodes[x].start
			}
			if x == top {
				break
			}
			x = nodes[x].next
		}
	}
	t.dirty.Store(false)
}
