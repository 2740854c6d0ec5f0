package tree

// Grow adds detached nodes until the tree has n.
func (t *Tree) Grow(n int) {
	for len(t.nodes) < n {
		t.nodes = append(t.nodes, node{parent: Detached, start: int32(len(t.nodes)), size: 1})
		if len(t.paths) > 0 {
			t.paths = append(t.paths, splay{up: Detached + slot, size: 1})
		}
	}
}

// Move makes x, with its subtree, the last child of parent, or detaches it.
// parent must not be in that subtree.
func (t *Tree) Move(x, parent int32) { t.MoveBefore(x, parent, Root) }

// MoveBefore is Move, but puts x before next, a child of parent other than x.
func (t *Tree) MoveBefore(x, parent, next int32) {
	t.dirty.Store(true)
	t.debt.Store(0)
	if len(t.paths) > 0 {
		t.paths.move(x, parent)
	}
	t.unlink(x)
	n := &t.nodes[x]
	n.parent = parent
	if parent == Detached {
		return
	}
	p := &t.nodes[parent]
	if p.first == Root {
		p.first, n.prev = x, x
		return
	}
	after := &t.nodes[t.wrap(next, p)]
	n.prev, n.next, after.prev = after.prev, next, x
	if next == p.first {
		p.first = x
	} else {
		t.nodes[n.prev].next = x
	}
}

// wrap returns next, or at the end of p's list of children its start.
func (t *Tree) wrap(next int32, p *node) int32 {
	if next == Root {
		return p.first
	}
	return next
}

func (t *Tree) unlink(x int32) {
	n := &t.nodes[x]
	if n.parent == Detached {
		return
	}
	p := &t.nodes[n.parent]
	t.nodes[t.wrap(n.next, p)].prev = n.prev
	if p.first == x {
		p.first = n.next
	} else {
		t.nodes[n.prev].next = n.next
	}
	n.next = Root
}

// Dissolve detaches x and puts its children in its place.
func (t *Tree) Dissolve(x int32) {
	for child := t.First(x); child != Root; child = t.First(x) {
		t.MoveBefore(child, t.Parent(x), x)
	}
	t.Move(x, Detached)
}
